"""Anomie, by Cliff Hammett: two piles, secret objectives, and a Joker that can do anything."""
