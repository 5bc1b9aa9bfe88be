"""Where dice come from, and the reading that every game's rolls share."""
