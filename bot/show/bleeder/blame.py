"""Which plays cost which wounds."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct

from bot.engine.bleeder.patient import Condition, Result
from bot.engine.bleeder.view import View
from bot.engine.cards import Card, Suit


class Cause(Enum):
    """The first thing that put a wound past saving."""

    ARTERY = auto()
    """Its heart was one of too many in a reveal. The plays are all of those hearts."""
    TOO_EARLY = auto()
    """Too many bandages came before its heart. The plays are those, up to the turn that lost it."""
    SAME_TURN = auto()
    """A bandage that it needed came with its heart. The plays are all of its wasted bandages."""
    UNDEALT = auto()
    """A set position held too few bandages for it. There are no plays."""


class Played(Struct, frozen=True):
    turn: int
    seat: int
    card: Card
    played_out: bool = False
    """Whether it came after Finish now, and so is nobody's fault."""


class Loss(Struct, frozen=True):
    rank: int
    cause: Cause
    plays: tuple[Played, ...]
    """By turn, then seat."""
    heart: Played
    """The play that opened the wound."""


def blame(view: View) -> list[Loss]:
    """Why each wound of a finished game failed to close, by rank."""
    history = [
        Played(reveal.turn, seat, card, played_out=reveal.turn >= (view.finished_early or view.turns + 1))
        for reveal in view.reveals
        for seat, card in enumerate(reveal.cards)
    ]
    return [
        _loss(view, rank, history)
        for rank, wound in sorted(view.wounds.items())
        if wound.condition in (Condition.OPEN, Condition.SET_ASIDE)
    ]


def _loss(view: View, rank: int, history: Sequence[Played]) -> Loss:
    hearts = [play for play in history if play.card.suit is Suit.HEARTS]
    heart = next(play for play in hearts if play.card.rank == rank)
    bandages = [play for play in history if play.card.rank == rank and play != heart]
    spare = len(bandages) - view.rules.bandages_to_close
    if spare < 0:
        return Loss(rank, Cause.UNDEALT, (), heart)

    # The first bandage that the wound could not do without.
    fatal_turn = bandages[spare].turn
    if fatal_turn >= heart.turn and view.reveals[heart.turn - 1].results[heart.seat] is Result.SET_ASIDE:
        return Loss(rank, Cause.ARTERY, tuple(play for play in hearts if play.turn == heart.turn), heart)
    cause = Cause.TOO_EARLY if fatal_turn < heart.turn else Cause.SAME_TURN
    return Loss(rank, cause, tuple(play for play in bandages if play.turn <= fatal_turn), heart)
