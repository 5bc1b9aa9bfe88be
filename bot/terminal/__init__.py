"""The terminal front end: the same commands, rules and storage, with no token."""
