"""Outcomes into words, laid out the same way in every game."""
