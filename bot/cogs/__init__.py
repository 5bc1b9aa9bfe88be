"""The slash commands and buttons, one file a subject. `catalogue` finds every cog in this package."""
