"""One server's game, and the one path that every command and button takes."""
