"""Setting up tables and making moves at them."""

from contextlib import contextmanager

import pytest

from bot.engine.anomie import moves as mv
from bot.engine.anomie.game import Anomie
from bot.engine.bleeder.game import Bleeder
from bot.engine.errors import IllegalMoveError
from bot.games import presenters
from bot.show.refusals import foul_sentence


@contextmanager
def fouling(phrase):
    """Expect an illegal move, and this phrase in what its player would be told."""
    with pytest.raises(IllegalMoveError) as refusal:
        yield
    assert phrase in foul_sentence(refusal.value.foul, presenters().values())


def split(seats):
    """Turn "7H 2C | KS" into [["7H", "2C"], ["KS"]]."""
    return [cards.split() for cards in seats.split("|")]


def anomie(hands, objectives="7H | 9C | 4S | 10D", deck="", in_="", out="", seed=0, rules=1, **options):
    position = {"hands": split(hands), "objectives": split(objectives)}
    position |= {"deck": deck.split(), "in": in_.split(), "out": out.split()}
    return Anomie(len(position["hands"]), options, seed, position, rules)


def bleeder(hands, **options):
    return Bleeder(4, options, position={"hands": split(hands)})


def play(game, *moves):
    """Make moves, written or not, and return the last one's events."""
    return [game.play(game.parse_move(str(move))) for move in moves][-1]


def free_move(game, *effects, pile="out"):
    """The seat to move lays a Joker, and with no voters it stands."""
    seat = game.view().turn
    return play(game, f"{seat} play JOKER {pile} free", mv.Propose(seat, effects))


def where(game):
    """An Anomie position written as `anomie` takes it."""
    position = game.report()["position"]
    held = {key: " | ".join(" ".join(cards) for cards in position.pop(key)) for key in ("hands", "objectives")}
    position["in_"] = position.pop("in")
    return {key: " ".join(text.split()) for key, text in held.items()} | {
        key: " ".join(cards) for key, cards in position.items()
    }


def state_of(game):
    return {name: value for name, value in vars(game).items() if not name.startswith("_")}


def is_legal(game, move):
    try:
        game.copy().play(move)
    except IllegalMoveError:
        return False
    return True


def claims(game, seat):
    """The numbers of the dares on which this seat may make a claim now."""
    return tuple(d.number for d in game.view().dares if is_legal(game, mv.Claim(seat, d.number, d.seats[0])))
