"""Bleeder's pictures, as PNG bytes. Each is pure, and safe to draw in several threads at once."""

from bot.show.bleeder.pictures.aftermath import ending
from bot.show.bleeder.pictures.holding import hand
from bot.show.bleeder.pictures.table import board

__all__ = ["board", "ending", "hand"]
