"""Anomie's pictures, as PNG bytes. Each is pure, and safe to draw in several threads at once."""

from bot.show.anomie.pictures.scoresheet import ending
from bot.show.anomie.pictures.table import Tabletop, board, height

__all__ = ["Tabletop", "board", "ending", "height"]
