"""The commands that only Avalore has."""
