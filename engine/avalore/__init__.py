"""Avalore: 2d10 checks, attacks, stealth and maneuvers."""
