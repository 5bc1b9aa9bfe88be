"""The commands and buttons that only Avalore has."""
