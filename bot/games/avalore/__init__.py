"""Avalore at the table."""
