"""What a command sees: records, characters, fights, who may know what, and the Game interface."""
