"""What a play is worth to its own player, found by trying it on what that seat may know."""

import sys
from typing import Any, NoReturn

from msgspec.structs import replace

from bot.engine.anomie import powers
from bot.engine.anomie.events import JokerLaid, Kinged, Proposal
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.parts import nested, parties
from bot.engine.anomie.joker.resolution import Firing
from bot.engine.anomie.joker.standing import count_turn
from bot.engine.anomie.layout import EVERYONE, Layout, Piece
from bot.engine.anomie.moves import Play
from bot.engine.anomie.scoring import worth
from bot.engine.anomie.state import State
from bot.engine.anomie.view import View


class _UnknownError(Exception):
    pass


class _Unknown:
    """Stands in for a card that the seat has not seen, or for dice. It can be moved about, but not looked at."""

    __hash__ = object.__hash__

    def __getattr__(self, _: object) -> NoReturn:
        raise _UnknownError

    __eq__ = __getattr__


_unknown: Any = _Unknown


def play_worth(view: View, play: Play) -> int | None:
    """How its player's score would change, with its power and the rules that it fires. None if they cannot know."""
    if is_rescaled(view):
        return None
    if not (view.in_force or play.power):
        return worth(play.card, play.pile, view.objectives, view.laws.values[play.seat])
    state = _as_known(view, play)
    points, unknowns = _standing(state, play.seat)
    try:
        if isinstance(lay := powers.lay(state, play), Kinged | JokerLaid):
            return None
        state.laid = (lay, *view.laid)
        firing = Firing(lay, tuple(count_turn(state, lay, made_before=sys.maxsize)))
        firing.advance(state, 0, _unknown())
        points_after, unknowns_after = _standing(state, play.seat)
        return None if firing.resolution or state.ended or unknowns_after != unknowns else points_after - points
    except _UnknownError:
        return None


def is_rescaled(view: View) -> bool:
    """Whether a Joker or a rule may multiply, fix, swap or pool this seat's score, so that a point is not a point."""

    def may_mean(who: fx.Who, made: Proposal) -> bool:
        if who in (fx.Party.ME, fx.Party.OTHERS):
            return (view.seat == made.seat) == (who is fx.Party.ME)
        return not isinstance(who, tuple) or view.seat in who

    return any(
        may_mean(who, made)
        for made in (*view.house_rules, *(verdict.proposal for verdict in view.verdicts if verdict.stands))
        for effect in nested(made.effects)
        if isinstance(effect, fx.ScoreChange) and not isinstance(effect, fx.Points)
        for who in parties(effect)
    )


def _unseen(count: int) -> list[Piece]:
    return [Piece(_unknown(), face_down=_unknown()) for _ in range(count)]


def _as_known(view: View, play: Play) -> State:
    """The piles as the seat remembers them. No hand's order is known, so only the card being laid is in one."""
    hands = [_unseen(seat.cards) for seat in view.seats]
    objectives = [_unseen(seat.objectives) for seat in view.seats]
    hands[play.seat][0], objectives[play.seat] = Piece(play.card), list(map(Piece, view.objectives))
    piles = {
        pile: [
            Piece(card, EVERYONE, (pile, depth) in view.memory.face_down) if card else _unseen(1)[0]
            for depth, card in enumerate(cards)
        ]
        for pile, cards in view.memory.piles.items()
    }
    return view.supposing(Layout(hands, objectives, _unseen(view.deck), piles, _unseen(view.gone)))


def _standing(state: State, seat: int) -> tuple[int, object]:
    """The seat's points from the cards that it knows, and all that its points from the others depend on."""
    layout, values = state.layout, state.laws.values
    known = {pile: [p for p in held if not isinstance(p.card, _Unknown)] for pile, held in layout.piles.items()}
    unknown = {(pile, hash(p)) for pile, held in layout.piles.items() for p in held if isinstance(p.card, _Unknown)}
    own = [held if other == seat else [] for other, held in enumerate(layout.objectives)]
    total = replace(state, layout=replace(layout, objectives=own, piles=known)).totals()[seat]
    return total, (unknown, values[seat], [piece.card for piece in own[seat]])
