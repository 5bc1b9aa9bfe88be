"""The replies that games share: rolls, trackers, charts and fights."""
