"""The buttons that only Aurora has."""
