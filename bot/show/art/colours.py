"""Every colour that a picture uses."""

from bot.engine.cards import Suit

Colour = tuple[int, int, int]

TABLE = (16, 38, 51)
PANEL = (29, 58, 75)
SHADOW = (8, 22, 31)
LINE = (70, 104, 123)
MUTED = (160, 186, 200)
PAPER = (252, 248, 238)

GOLD = (255, 203, 82)
MINT = (104, 222, 176)
CORAL = (255, 142, 132)
BLOOD = (208, 36, 56)
CLOT = (104, 16, 34)
PLASTER = (255, 220, 170)
VIOLET = (112, 72, 200)
SKY = (126, 204, 255)
LILAC = (208, 176, 255)
BACK = (52, 112, 156)
INK = (22, 24, 34)

SUITS = {suit: BLOOD if suit.red else INK for suit in Suit}
"""Two colours, since Anomie scores by them. The suits of a colour are told apart by their shapes."""

GROUNDS = (TABLE, PANEL, PAPER, BLOOD)
"""The usual backgrounds. The palette has anti-aliasing shades for these; others use the nearest."""
_INKS = (SHADOW, LINE, MUTED, GOLD, MINT, CORAL, CLOT, PLASTER, VIOLET, SKY, LILAC, BACK, INK)
ALL = (*GROUNDS, *_INKS)
