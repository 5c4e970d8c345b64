"""Where a seat believes the cards to be, and where a move would take them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from bot.engine.anomie.joker.effects import MoveCards, Pile, Place, Take, Zone
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.layout import Spot
from bot.engine.anomie.moves import Add, Discard, Move, Pick, Play, Power, Propose, Run
from bot.engine.anomie.powers import REACH
from bot.engine.anomie.view import View
from bot.engine.cards import JACK, JOKER, QUEEN, Card

Stack = tuple[Card | None, ...]
"""Top first. None is a card that the seat has not seen."""
Table = dict[Spot, Stack]

IN, OUT, DECK, GONE = (Spot(zone) for zone in (Zone.IN, Zone.OUT, Zone.DECK, Zone.GONE))
PILES = {Pile.IN: IN, Pile.OUT: OUT}
MOST_WORK = 12_000
"""For one decision: the cards that its moves would shift, each counted once for every seat that scores it."""


class Shift(NamedTuple):
    cards: Stack
    source: Spot
    to: Spot


def hand(seat: int) -> Spot:
    return Spot(Zone.HAND, seat)


def objectives(seat: int) -> Spot:
    return Spot(Zone.OBJECTIVES, seat)


def remembered(view: View) -> Table:
    """The table as this seat knows it, with its own spree so far already made."""
    memory = view.memory
    table: Table = {IN: memory.piles[Pile.IN], OUT: memory.piles[Pile.OUT], DECK: memory.deck}
    # Cards on offer may come from a place that the seat cannot see.
    table[GONE] = memory.gone + (view.offer.cards if view.offer else ())
    for seat, public in enumerate(view.seats):
        table[hand(seat)] = _padded(public.open_hand or memory.hands[seat], public.cards)
        table[objectives(seat)] = _padded(memory.objectives[seat], public.objectives)
    if (joker := view.joker) and joker.stage is Stage.SPREE and joker.proposal:
        for trick in joker.proposal.effects:
            assert isinstance(trick, MoveCards)
            table = after(table, transferred(table, joker.seat, trick))
    return table


def unseen_cards(view: View, table: Table) -> Counter[Card]:
    return Counter(view.rules.pack(len(view.seats))) - Counter(filter(None, chain(*table.values())))


def after(table: Table, shifts: list[Shift]) -> Table:
    changed = dict(table)
    for cards, source, _ in shifts:
        left = list(changed[source])
        for card in cards:
            left.remove(card)
        changed[source] = tuple(left)
    for cards, _, to in shifts:
        changed[to] = cards + changed[to]
    return changed


def caused_by(view: View, table: Table, move: Move) -> list[Shift]:
    """The cards that a move would shift, all at once."""
    match move:
        case Play(seat, card, pile, power):
            laid = [Shift((card,), hand(seat), PILES[pile])]
            rank = view.laws.power_of(card)
            return laid + _powered(table, move, power, rank) if power and rank else laid
        case Discard(seat, pile):
            return _new_objective(table, seat, PILES[pile], laid=None)
        case Propose(seat, (MoveCards() as trick,)) | Add(seat, (MoveCards() as trick,)):
            return transferred(table, seat, trick)
        case Pick(_, card) if view.offer:
            source = next((spot for spot, cards in table.items() if card in cards and spot != GONE), GONE)
            return [Shift((card,), source, view.offer.to[0])]
    return []


def affordable(view: View, table: Table, moves: Iterable[Move]) -> Iterator[Move]:
    """The first of these moves, as many as can be weighed. Jokers can give a seat thousands."""
    work = 0
    for move in moves:
        yield move
        # A new objective means scoring the whole table afresh.
        cards = sum(30 if to.zone is Zone.OBJECTIVES else len(cards) for cards, _, to in caused_by(view, table, move))
        work += (cards + 2) * len(view.seats)
        if work > MOST_WORK:
            return


def transferred(table: Table, seat: int, trick: MoveCards) -> list[Shift]:
    """What a trick from the repertoire would shift. An unseen card is taken not to match."""
    shifts = []
    for transfer in trick.transfers:
        wanted, source = transfer.cards, _spot(transfer.cards.place, seat)
        cards = table[source]
        if wanted.match.suits or wanted.match.ranks:
            cards = tuple(card for card in cards if card and wanted.match.admits(card, face_down=False))
        if wanted.take is not Take.ALL:
            cards = cards[: wanted.count] if wanted.take is Take.TOP else cards[-wanted.count :]
        shifts.append(Shift(cards, source, _spot(transfer.to, seat)))
    return shifts


def _powered(table: Table, move: Play, power: Power, rank: int) -> list[Shift]:
    target = power.target
    if rank in (JACK, QUEEN):
        source, run = PILES[move.pile.opposite], power.run or Run(0, REACH[rank])
        taken = table[source][run.depth : run.depth + run.length]
        return [Shift(taken, source, PILES[move.pile] if target is None else hand(target))]
    assert target is not None
    if power.onto:
        return [Shift(table[hand(target)], hand(target), PILES[power.onto])]
    # The victim will pick the pile, and a card that they no longer score by usually goes OUT.
    return _new_objective(table, target, OUT, laid=move.card if target == move.seat else None)


def _new_objective(table: Table, seat: int, pile: Spot, laid: Card | None) -> list[Shift]:
    held = list(table[hand(seat)])
    if laid:
        held.remove(laid)
    for source, cards in ((DECK, table[DECK]), (hand(seat), held)):
        for card in cards:
            if card != JOKER:
                spot = objectives(seat)
                return [Shift(table[spot], spot, pile), Shift((card,), source, spot)]
    return []


def _spot(place: Place, seat: int) -> Spot:
    if place.who is None:
        return Spot(place.zone)
    return Spot(place.zone, place.who[0] if isinstance(place.who, tuple) else seat)


def _padded(known: tuple[Card, ...], size: int) -> Stack:
    return known + (None,) * (size - len(known))
