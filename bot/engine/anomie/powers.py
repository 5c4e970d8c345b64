"""The Jack, Queen, King and Ace: which uses are legal, and what each does."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from bot.engine.anomie.events import Aced, Discarded, Jacked, JokerLaid, Kinged, Played, Queened
from bot.engine.anomie.fouls import TurnFoul
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import Cards, Effects, Face, MoveCards, Pile, Place, Transfer, Zone
from bot.engine.anomie.layout import EVERYONE, Piece, Spot, knowing_all
from bot.engine.anomie.moves import Play, Power, Run
from bot.engine.anomie.state import State
from bot.engine.anomie.turns import BOTH_PILES
from bot.engine.cards import ACE, JACK, JOKER, JOKER_RANK, KING, QUEEN, Card
from bot.engine.dice import Dice
from bot.engine.errors import IllegalMoveError

REACH = {JACK: 2, QUEEN: 3}
"""How many cards each takes from the opposite pile."""

_DECK = Spot(Zone.DECK)
_MISUSE = {
    JOKER_RANK: TurnFoul.BAD_JOKER,
    JACK: TurnFoul.BAD_JACK,
    QUEEN: TurnFoul.BAD_QUEEN,
    KING: TurnFoul.BAD_KING,
    ACE: TurnFoul.BAD_ACE,
}


def targets(state: State, seat: int | None, rank: int) -> tuple[int | None, ...]:
    """Whom this seat, or with None a borrower, could aim a power at; just None for a power with no target."""
    hands = state.layout.hands
    if rank in (QUEEN, ACE):
        return tuple([other for other, hand in enumerate(hands) if other != seat and (hand or rank == QUEEN)])
    if rank == KING:
        # The King itself has left its player's hand by then.
        return tuple([n for n, hand in enumerate(hands) if len(hand) > (n == seat) and n not in state.laws.protected])
    return (None,)


def as_effects(power: int, pile: Pile, victims: tuple[int, ...]) -> Effects:
    """What a borrowed Jack, Queen or Ace does from this pile, to each victim in turn."""
    here, hands = Place(Zone(pile)), [idioms.hand((victim,)) for victim in victims]
    if power == ACE:
        return tuple(MoveCards((Transfer(Cards(hand), here, face=Face.DOWN),)) for hand in hands)
    taken = idioms.top(Place(Zone(pile.opposite)), REACH[power])
    return tuple(idioms.move(taken, to) for to in (hands if power == QUEEN else [here]))


def runs(option: str, rank: int | None, size: int) -> Iterator[Run]:
    """The runs that a Jack or Queen could take from a pile of this size."""
    if option == "off" or rank not in REACH or not size:
        return
    for length in range(1, size + 1) if option == "any" else [min(REACH[rank], size)]:
        for depth in range(size - length + 1):
            yield Run(depth, length)


@cache
def plain_plays(seat: int, card: Card, piles: tuple[Pile, ...]) -> tuple[Play, ...]:
    """Every way to lay this card on these piles with no power."""
    return tuple(Play(seat, card, pile) for pile in piles)


def plays(state: State, seat: int, card: Card, piles: tuple[Pile, ...], option: str) -> Sequence[Play]:
    """Every way to lay this power card on these piles and use its power."""
    if (rank := state.laws.power_of(card)) is None:
        return ()
    aims = targets(state, seat, rank)
    if option == "off" or rank not in REACH:
        return _plays_without_runs(seat, card, rank, piles, aims)
    return [
        Play(seat, card, pile, Power(target, None, run))
        for pile in piles
        for target in aims
        for run in [*runs(option, rank, len(state.layout.piles[pile.opposite]))] or (None,)
    ]


@lru_cache(maxsize=1024)
def _plays_without_runs(
    seat: int, card: Card, rank: int, piles: tuple[Pile, ...], aims: tuple[int | None, ...]
) -> tuple[Play, ...]:
    ontos = BOTH_PILES if rank == ACE else (None,)
    return tuple(Play(seat, card, pile, Power(target, onto)) for pile in piles for target in aims for onto in ontos)


def check(state: State, move: Play, power: Power) -> None:
    if (rank := state.laws.power_of(move.card)) is None:
        raise IllegalMoveError(TurnFoul.NO_POWER)
    if power.target not in targets(state, move.seat, rank) or (power.onto is not None) != (rank == ACE):
        raise IllegalMoveError(_MISUSE[rank])
    if power.run and power.run not in runs(state.rules.runs, rank, len(state.layout.piles[move.pile.opposite])):
        raise IllegalMoveError(TurnFoul.BAD_RUN)


def lay(state: State, move: Play) -> Played:
    """Lay a checked card and use its power. One that is used as a Joker is held aside."""
    layout, power, laid = state.layout, move.power, (move.seat, move.card, move.pile)
    hand, rank = layout.hands[move.seat], power and state.laws.power_of(move.card)
    del hand[[piece.card for piece in hand].index(move.card)]
    if rank == JOKER_RANK:
        return JokerLaid(*laid)
    layout.piles[move.pile].insert(0, Piece(move.card, EVERYONE))
    if power is None:
        return Played(*laid)
    if power.target is None:
        taken = _take_run(state, move.pile.opposite, power.run or Run(0, REACH[JACK]))
        layout.piles[move.pile][:0] = taken
        return Jacked(*laid, tuple(piece.shown for piece in taken))
    if power.onto is not None:
        hand = layout.hands[power.target]
        layout.piles[power.onto][:0] = [piece.turned_down() for piece in hand]
        layout.hands[power.target] = []
        return Aced(*laid, power.target, power.onto, len(hand))
    if rank == QUEEN:
        taken = _take_run(state, move.pile.opposite, power.run or Run(0, REACH[QUEEN]))
        layout.hands[power.target] += [piece.held_by(power.target) for piece in taken]
        return Queened(*laid, power.target, tuple(piece.shown for piece in taken))
    return Kinged(*laid, power.target)


def replace_objective(state: State, seat: int, pile: Pile, dice: Dice) -> Discarded:
    """The second half of a King, once its victim has picked the pile."""
    layout = state.layout
    deck, hand, old = layout.deck, layout.hands[seat], layout.objectives[seat]
    if (depth := next(_not_jokers(deck), None)) is not None:
        # Whoever could not tell whether jokers were passed over cannot tell which card this is.
        layout.lose_track(_DECK, knowing_all(deck[: depth + 1]))
        new = deck.pop(depth)
    elif drawable := list(_not_jokers(hand)):
        new = Piece(hand.pop(dice.choice(drawable)).card)
        layout.lose_track(Spot(Zone.HAND, seat))
    else:
        return Discarded(seat, pile, 0, replaced=False)
    layout.piles[pile][:0] = [piece.turned_down() for piece in old]
    layout.objectives[seat] = [new.held_by(seat)]
    return Discarded(seat, pile, len(old), replaced=True)


def _take_run(state: State, pile: Pile, run: Run) -> list[Piece]:
    source = state.layout.piles[pile]
    span = slice(run.depth, run.depth + run.length)
    taken = [piece if piece.face_down else Piece(piece.card, EVERYONE) for piece in source[span]]
    del source[span]
    state.layout.notice_piles(open_piles=False)
    return taken


def _not_jokers(pieces: list[Piece]) -> Iterator[int]:
    return (index for index, piece in enumerate(pieces) if piece.card != JOKER)
