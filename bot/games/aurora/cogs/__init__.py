"""The button that only Aurora has."""
