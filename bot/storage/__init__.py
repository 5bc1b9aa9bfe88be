"""The database: each server's records, and the journal of how they came to be."""
