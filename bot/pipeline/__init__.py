"""What every command passes through, from the server's lock to the commit."""
