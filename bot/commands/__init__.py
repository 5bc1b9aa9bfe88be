"""What a cog is made of: the decorator, option types, buttons, suggestions, and the reader of rolls."""
