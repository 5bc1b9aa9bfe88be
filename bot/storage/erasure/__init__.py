"""Erasing a member, a campaign or a server for good: its `extent`, the `eraser`, and the `space` that it leaves."""
