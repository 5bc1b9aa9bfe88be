"""The replies that games share: rolls, trackers and sheets."""
