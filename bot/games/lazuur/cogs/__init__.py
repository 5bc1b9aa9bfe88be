"""The commands and buttons that only Lazuur has."""
