"""Tallybones: dice and trackers for Lazuur Avatars, the Aurora RPG Engine and Avalore."""
