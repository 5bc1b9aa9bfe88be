"""What a command answers, as data. Each front end draws it in its own way."""
