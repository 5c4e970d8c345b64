"""A team that reads nothing but the colours of its buttons."""

from random import Random
from statistics import fmean

import pytest

from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.view import Use
from bot.engine.contract import Company
from bot.review import save_rate
from bot.show.bleeder.hand import MOST_GROUPS
from bot.show.cards import MARK
from bot.show.screen import Caption, Row, Tone
from bot.show.tap import ONE_TAP, move_and_step
from tests.show.support import Sitting

HEARTS_FIRST = (Tone.MAIN, Tone.GOOD, Tone.PLAIN, Tone.BAD)
GREEN_FIRST = (Tone.GOOD, Tone.MAIN, Tone.PLAIN, Tone.BAD)


def take_a_turn(sitting, seat, liking, chance):
    """Tap any card of the best colour, and then Lock in if asked. Return how many taps that was."""
    game, presenter = sitting.game, sitting.presenter
    blocks = presenter.hand(sitting.scene(seat), "")
    cards = [b for block in blocks if isinstance(block, Row) for b in block.buttons if MARK.fullmatch(b.label)]
    assert len(cards) == len(game.hands[seat])
    tap = min(chance.sample(cards, len(cards)), key=lambda button: liking.index(button.tone)).tap
    arg, step = move_and_step(tap.arg) if tap.verb == "do" else ("", tap.arg)

    def do(arg):
        for move in presenter.moves(game.view(seat), Company(), arg.removeprefix(ONE_TAP)) if arg else ():
            sitting.log.append(tuple(game.play(move)))

    do(arg)
    if step is not None:
        do(
            next(block for block in presenter.hand(sitting.scene(seat), step) if isinstance(block, Row))
            .buttons[0]
            .tap.arg
        )
    return 1 if step is None else 2


def follow_the_colours(options, liking, games):
    """The share of games won, and the taps a turn."""
    wins, taps = [], []
    for seed in range(games):
        sitting, chance = Sitting(Bleeder(4, options, f"colours/{seed}")), Random(seed)
        while prompts := sitting.game.prompts():
            taps.append(take_a_turn(sitting, chance.choice(prompts).seat, liking, chance))
        wins.append(sitting.game.won)
    return fmean(wins), fmean(taps)


@pytest.mark.parametrize("liking", [HEARTS_FIRST, GREEN_FIRST])
def test_the_colours_win_the_printed_game_but_not_the_night_shift(liking):
    (printed, taps), (patient, more_taps) = (follow_the_colours(each, liking, 5) for each in ({}, {"patient": 8}))
    assert printed == 1
    assert patient <= save_rate((("patient", 8),), 5, "colours") / 2
    assert max(taps, more_taps) <= 1.6


def test_a_hand_with_every_kind_of_card_joins_its_green_groups():
    hands = ["7H 7C 2H 2C 9C 4S 5C", "4H 9D 2D 3C 3D 6C 6D", "9S 7D 2S 3S 5D 5S 6S", "3H 7S 9H 4C 4D 5H 6H"]
    game = Bleeder(4, {"wounds_to_close": 3, "deep": "3"}, position={"hands": [hand.split() for hand in hands]})
    for seat, card in enumerate(["7H", "3C", "9S", "4C"]):
        game.play(game.parse_move(f"{seat} play {card}"))
    for seat, card in enumerate(["5C", "6C", "7D", "4D"]):
        game.play(game.parse_move(f"{seat} play {card}"))
    view, sitting = game.view(0), Sitting(game)
    assert set(map(view.use, view.hand)) == set(Use) - {Use.NICKS}
    captions = [block for block in sitting.presenter.hand(sitting.scene(0), "") if isinstance(block, Caption)]
    assert "Treats a wound, or is harmless" in captions[0] and "Your plan" in captions[MOST_GROUPS]
