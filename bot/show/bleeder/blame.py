"""Which plays cost which wounds, and which of them a player could have known better than to make."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct

from bot.engine.bleeder.patient import BLEEDING, Result
from bot.engine.bleeder.view import Use, View
from bot.engine.cards import Card, Suit

_BETTER = (Use.TREATS, Use.HARMLESS, Use.WASTED)
"""A heart does not count as a better choice, since there may have been no room for it."""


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
    OVERDUE = auto()
    """It was urgent, and its time ran out. There are no plays."""
    PLAYED_OUT = auto()
    """It was lost in the turns that were played for the table after Finish now. There are no plays."""


class Played(Struct, frozen=True):
    turn: int
    seat: int
    card: Card


class Loss(Struct, frozen=True):
    rank: int
    cause: Cause
    plays: tuple[Played, ...]
    """By turn, then seat."""
    heart: Played
    """The play that opened the wound."""
    at_fault: tuple[Played, ...] = ()
    """The plays whose player had a better choice and could know it: a heart without warning, or a bandage that the
    hints said would lose the wound."""
    unlucky: bool = False
    """Whether it was lost to several bandages at once, any one of which it could have spared."""


def blame(view: View) -> list[Loss]:
    """Why each wound of a finished game failed to close, by rank."""
    history = [Played(reveal.turn, seat, card) for reveal in view.reveals for seat, card in enumerate(reveal.cards)]
    return [_loss(view, rank, history) for rank, wound in view.wounds.items() if wound.condition in BLEEDING]


def bled_out(view: View) -> int | None:
    """The turn on which the patient's blood ran out, if it did."""
    return sum(bool(view.before(reveal.turn).blood) for reveal in view.reveals) if view.blood == 0 else None


def _loss(view: View, rank: int, history: Sequence[Played]) -> Loss:
    rules = view.rules
    hearts = [play for play in history if play.card.suit is Suit.HEARTS]
    heart = next(play for play in hearts if play.card.rank == rank)
    useless = (Suit.HEARTS, rules.allergy)
    bandages = [play for play in history if play.card.rank == rank and play.card.suit not in useless]
    spare = len(bandages) - rules.needed(rank)
    if spare < 0:
        return Loss(rank, Cause.UNDEALT, (), heart)

    def held(play: Played) -> list[Card]:
        """The cards that could have been played in its place."""
        return [each.card for each in history[4 * play.turn :] if each.seat == play.seat]

    # The first bandage that the wound could not do without.
    fatal_turn = bandages[spare].turn
    if rules.overdue(rank, min(fatal_turn, heart.turn) + rules.delay):
        return Loss(rank, Cause.OVERDUE, (), heart)
    if view.finished_early and min(fatal_turn, heart.turn) >= view.finished_early:
        return Loss(rank, Cause.PLAYED_OUT, (), heart)
    if fatal_turn >= heart.turn and view.reveals[heart.turn - 1].results[heart.seat] is Result.SET_ASIDE:
        then = view.before(heart.turn)
        expected = then.rota if then.silent else view.announced[heart.turn - 1]
        plays = tuple(play for play in hearts if play.turn == heart.turn)
        rash = (p for p in plays if p.seat not in expected and any(card.suit is not Suit.HEARTS for card in held(p)))
        return Loss(rank, Cause.ARTERY, plays, heart, tuple(rash) if then.prognosis.won is None else ())
    if fatal_turn > heart.turn:
        return Loss(rank, Cause.OVERDUE, (), heart)

    then, plays = view.before(fatal_turn), tuple(play for play in bandages if play.turn <= fatal_turn)
    warned = then.use(plays[-1].card)
    careless = (
        play for play in plays if play.turn == fatal_turn and any(then.use(card) in _BETTER for card in held(play))
    )
    cause = Cause.TOO_EARLY if fatal_turn < heart.turn else Cause.SAME_TURN
    return Loss(rank, cause, plays, heart, tuple(careless) if warned is Use.LOSES else (), warned is Use.WASTED)
