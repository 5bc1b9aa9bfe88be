"""What a cog is made of: the decorators, the types of option, and corrections."""
