"""Lazuur Avatars: pools of d6s in which each 5 or 6 is a hit."""
