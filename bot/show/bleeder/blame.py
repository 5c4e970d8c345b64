"""Which plays cost which wounds, and which of them a player could have known better than to make."""

from collections.abc import Sequence
from enum import Enum

from msgspec import Struct

from bot.engine.bleeder.patient import BLEEDING, Result
from bot.engine.bleeder.view import Use, View
from bot.engine.cards import Card, Suit
from bot.show.language import N_

_BETTER = (Use.TREATS, Use.HARMLESS, Use.WASTED)
"""A heart does not count as a better choice, since there may have been no room for it."""


class Cause(Enum):
    """The first thing that put a wound past saving, and its line in the ending."""

    ARTERY = N_("Artery on turn {turn}: {cards}")
    TOO_EARLY = N_("⌛ Opened too late: {wounds}")
    UNLUCKY = N_("🎲 Bad luck, spare bandages wasted at once: {wounds}")
    OVERDUE = N_("⏱️ Not closed in time: {wounds}")
    UNDEALT = N_("🃏 Too few bandages were dealt: {wounds}")
    PLAYED_OUT = N_("⏩ Left when the game was finished early: {wounds}")


class Played(Struct, frozen=True):
    turn: int
    seat: int
    card: Card


class Loss(Struct, frozen=True):
    heart: Played
    cause: Cause
    at_fault: tuple[Played, ...] = ()
    """The plays whose player had a better choice and could know it: a heart without warning, or a bandage that the
    hints said would lose the wound."""


def blame(view: View) -> list[Loss]:
    """Why each wound of a finished game failed to close, by rank."""
    history = [Played(reveal.turn, seat, card) for reveal in view.reveals for seat, card in enumerate(reveal.cards)]
    hearts = sorted((play for play in history if play.card.suit is Suit.HEARTS), key=lambda play: play.card)
    return [_loss(view, heart, history) for heart in hearts if view.wounds[heart.card.rank].condition in BLEEDING]


def _loss(view: View, heart: Played, history: Sequence[Played]) -> Loss:
    rules, rank = view.rules, heart.card.rank
    bandages = [
        play for play in history if play.card.rank == rank and play.card.suit not in (Suit.HEARTS, rules.allergy)
    ]
    spare = len(bandages) - rules.needed(rank)
    if spare < 0:
        return Loss(heart, Cause.UNDEALT)

    def held(play: Played) -> list[Card]:
        """The cards that could have been played in its place."""
        return [later.card for later in history if later.seat == play.seat and later.turn > play.turn]

    # Whichever came first: the heart, or the first bandage that the wound could not do without.
    turn = min(heart.turn, bandages[spare].turn)
    if (
        view.finished_early
        and turn >= view.finished_early
        and not rules.overdue(rank, view.finished_early + rules.delay)
    ):
        return Loss(heart, Cause.PLAYED_OUT)
    if rules.overdue(rank, turn + rules.delay):
        return Loss(heart, Cause.OVERDUE)
    then, plays = view.before(turn), [play for play in history if play.turn == turn]
    if turn == heart.turn and view.reveals[turn - 1].results[heart.seat] is Result.SET_ASIDE:
        expected = then.rota if then.silent else view.announced[turn - 1]
        unexpected = (play for play in plays if play.card.suit is Suit.HEARTS and play.seat not in expected)
        rash = (play for play in unexpected if any(card.suit is not Suit.HEARTS for card in held(play)))
        return Loss(heart, Cause.ARTERY, tuple(rash) if then.prognosis.won is None else ())
    if bandages[spare].turn > heart.turn:
        return Loss(heart, Cause.OVERDUE)
    warned = then.use(bandages[spare].card)
    careless = (play for play in plays if play in bandages and any(then.use(card) in _BETTER for card in held(play)))
    return Loss(
        heart,
        Cause.UNLUCKY if warned is Use.WASTED else Cause.TOO_EARLY,
        tuple(careless) if warned is Use.LOSES else (),
    )
