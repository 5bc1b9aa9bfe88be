"""Rolls as any command takes them: reading one, macros, and presses that carry one on."""
