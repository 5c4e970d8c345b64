"""Bleeder games written a turn to a string."""

from unittest import mock

from bot.engine.bleeder.options import OPTIONS, PATIENTS
from bot.engine.options import check_options
from tests.engine.support import bleeder, play


def turn(game, cards):
    return play(game, *(f"{seat} play {card}" for seat, card in enumerate(cards.split())))


def played(*turns, stop=None, **options):
    """Deal each seat its column of these turns, and play them."""
    hands = zip(*map(str.split, turns), strict=True)
    game = bleeder("|".join(map(" ".join, hands)), **options)
    for cards in turns[:stop]:
        turn(game, cards)
    return game


def results(game):
    return " ".join(result.name.lower() for result in game.view().reveals[-1].results)


def case(safe_hearts=2, wounds_to_close=1, **complications):
    """While this lasts, patient 1 has these complications."""
    chosen = {name: getattr(value, "name", value) for name, value in complications.items() if value}
    options = {"safe_hearts": safe_hearts, "wounds_to_close": wounds_to_close, **chosen}
    return mock.patch.dict(PATIENTS, {1: check_options(OPTIONS, options)})
