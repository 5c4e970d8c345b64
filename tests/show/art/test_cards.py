"""Drawn cards can be told apart."""

import pytest

from bot.engine.cards import JOKER, PACK, Card, Suit
from bot.show.art import colours, shapes
from bot.show.art.canvas import Canvas
from bot.show.art.cards import CHIP, LARGE, MEDIUM, MINI, sprite
from tests.show.art.support import opened


@pytest.mark.parametrize("size", [LARGE, MEDIUM, MINI, CHIP])
def test_no_two_cards_look_alike(size):
    def drawn(card):
        canvas = Canvas(size.height, size.width)
        canvas.place(sprite(card, size, colours.TABLE), 0, 0)
        return canvas.png()

    assert len({drawn(card) for card in (*PACK, JOKER, None)}) == 54
    for suit in Suit:
        assert colours.SUITS[suit] in [colour for _, colour in opened(drawn(Card(7, suit))).getcolors()]


def test_suits_differ_in_shape_and_come_in_the_two_colours_that_anomie_scores():
    assert len({shapes.mask_of(shapes.SUITS[suit], 20).tobytes() for suit in Suit}) == 4
    assert len(set(colours.SUITS.values())) == 2
    for suit, (red, green, blue) in colours.SUITS.items():
        assert (red > max(green, blue)) == suit.red
