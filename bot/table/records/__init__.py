"""What a server keeps, and the shapes in which it is stored.

A field that is added later needs a default. Any other change needs a migration.
"""
