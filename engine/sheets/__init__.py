"""Reading a sheet as people keep it. These modules find the entries, and a game's reader says what they mean."""
