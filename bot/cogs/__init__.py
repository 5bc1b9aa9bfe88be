"""The commands and buttons that all games share, one file a subject."""
