"""Erasing a member, a campaign or a server for good: its `extent`, and the `eraser` that carries it out."""
