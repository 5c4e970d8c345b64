"""Cards in words."""

from bot.engine.cards import JOKER, parse_card
from bot.show.cards import MARK, card_button, card_list, card_name, spelled
from bot.show.tap import Tap

KING, TEN = parse_card("KS"), parse_card("10H")


def test_a_card_in_text_is_plain_and_can_be_found_to_swap_for_its_emoji():
    assert MARK.findall(f"**{card_list([KING, None, TEN])}** and a plain 7♥") == ["K♠\ufe0e", "10♥\ufe0e"]


def test_cards_are_spelled_out_only_while_that_is_asked_for():
    with spelled(True):
        assert card_list([KING, JOKER, TEN]) == "King of spades, Joker, 10 of hearts"
        button = card_button(KING, Tap("look"))
    assert (button.label, button.emoji) == ("King of spades", card_name(KING))
