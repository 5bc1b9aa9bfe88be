"""Lazuur Avatars at the table."""
