"""The Aurora RPG Engine at the table."""
