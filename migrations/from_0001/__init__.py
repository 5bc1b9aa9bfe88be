"""Converting what revision 0001 stored. Like a migration, this imports nothing that may change, and never changes."""
