"""The files that people export and import."""
