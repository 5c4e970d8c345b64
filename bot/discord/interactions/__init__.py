"""Inwards: routing a tap or a command, acknowledging it and answering it."""
