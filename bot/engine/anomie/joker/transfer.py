"""Moving cards: settle which, let players pick theirs, then lift and land them all at once."""

import math
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from bot.engine.anomie.joker.effects import MAX_CARDS, Face, Landing, MoveCards, Order, Take, Transfer, Zone
from bot.engine.anomie.joker.select import Selector, Slot
from bot.engine.anomie.joker.tracking import follow
from bot.engine.anomie.layout import NOBODY, Layout, Piece, Spot
from bot.engine.dice import Dice

_PILES = (Zone.IN, Zone.OUT)


class Parcel(Struct, frozen=True):
    """One place's share of a transfer."""

    transfer: int
    to: tuple[Spot, ...]
    slots: tuple[Slot, ...]
    picker: int | None = None
    wanted: int = 0
    """How many more `picker` must choose from `offered`."""
    offered: tuple[Slot, ...] = ()


def plan(effect: MoveCards, selector: Selector) -> tuple[Parcel, ...]:
    """What would move where. Nothing does if it would change a protected objective."""
    parcels: list[Parcel] = []
    claimed: set[Slot] = set()
    for number, transfer in enumerate(effect.transfers):
        cards = transfer.cards
        # A joker is never drawn as an objective: it is passed over where it lies.
        groups = selector.candidates(cards, jokers=transfer.to.zone is not Zone.OBJECTIVES)
        for group in filter(None, groups):
            owner = group[0].spot.seat
            to = tuple(selector.spots(transfer.to, owner))
            if not to:
                continue
            free = [slot for slot in group if slot not in claimed or transfer.copy]
            count = cards.count * (len(to) if transfer.apiece else 1)
            if cards.place.zone is Zone.NEW and cards.take not in (Take.ALL, Take.HALF):
                free = _enough_packs(free, count)
            rest = cards.rest and cards.take is not Take.PICKED
            # To keep one card of three is to pick the two that go.
            count = count if rest == cards.rest else max(len(free) - count, 0)
            # Once a game has used up its steps, chance picks instead.
            take = Take.RANDOM if cards.take is Take.PICKED and not selector.state.affords(count) else cards.take
            if take is Take.PICKED and len(free) > count > 0:
                selector.state.spend(count)
                picker = selector.seats(cards.picker, owner)[0]
                parcels.append(Parcel(number, to, (), picker, count, tuple(free)))
            else:
                parcels.append(Parcel(number, to, tuple(selector.take(free, take, count, rest) if count else ())))
                claimed.update(() if _makes_cards(transfer) else parcels[-1].slots)

    guarded = {Spot(Zone.OBJECTIVES, seat) for seat in selector.bounds.protected}
    for parcel in parcels:
        sources = () if effect.transfers[parcel.transfer].copy else (*parcel.slots, *parcel.offered)
        if not guarded.isdisjoint((*parcel.to, *(slot.spot for slot in sources))):
            return ()
    return tuple(parcels)


def carry_out(effect: MoveCards, parcels: Sequence[Parcel], selector: Selector) -> int:
    """Move the planned cards, and return how many."""
    layout, dice = selector.state.layout, selector.dice
    followers, disturbed = follow(effect, selector)
    room, may_make = MAX_CARDS - selector.bounds.cards_in_play, selector.bounds.may_make
    lifted: set[Slot] = set()
    emptied: set[Slot] = set()
    arrivals: list[tuple[Spot, list[Piece], Landing]] = []
    moved = 0

    for (number, to), slots in _pooled(parcels).items():
        transfer = effect.transfers[number]
        made = _makes_cards(transfer)
        seats = NOBODY if transfer.order is Order.SHUFFLED else followers[number]
        # Two pickers may have chosen the same card.
        slots = slots if made else [slot for slot in slots if slot not in lifted]
        if made or (transfer.cards.place.zone is Zone.GONE and transfer.to.zone is not Zone.BACK):
            slots = slots[: max(min(room, may_make) if made else room, 0)]
            room -= len(slots)
        if made:
            layout.made += [slot.piece.card for slot in slots]
            may_make -= len(slots)
        else:
            lifted.update(slots)
        moved += len(slots)

        cargo = _ordered(slots, transfer, dice)
        if transfer.to.zone is Zone.BACK:
            for slot, filler in zip(slots, cargo, strict=True):
                layout[slot.spot][slot.depth] = _landed(filler, slot.spot, transfer, seats)
            continue
        emptied.update(() if made else slots)
        for turn, spot in enumerate(to):
            pieces = [_landed(slot, spot, transfer, seats) for slot in cargo[turn :: len(to)]]
            if pieces:
                arrivals.append((spot, pieces, transfer.landing))

    for slot in sorted(emptied, key=lambda slot: -slot.depth):
        del layout[slot.spot][slot.depth]
    for spot, seats in disturbed.items():
        layout.lose_track(spot, seats)
    for spot, pieces, landing in arrivals:
        _land(layout, spot, pieces, landing, dice)
    return moved


def _enough_packs(one_pack: list[Slot], count: int) -> list[Slot]:
    packs = math.ceil(count / len(one_pack))
    return [slot._replace(depth=depth) for depth, slot in enumerate(one_pack * packs)]


def _pooled(parcels: Sequence[Parcel]) -> dict[tuple[int, tuple[Spot, ...]], list[Slot]]:
    """Cards of one transfer that are bound for the same places travel together."""
    pools: dict[tuple[int, tuple[Spot, ...]], list[Slot]] = defaultdict(list)
    for parcel in parcels:
        pools[parcel.transfer, parcel.to] += parcel.slots
    return pools


def _makes_cards(transfer: Transfer) -> bool:
    return transfer.copy or transfer.cards.place.zone is Zone.NEW


def _ordered(slots: list[Slot], transfer: Transfer, dice: Dice) -> list[Slot]:
    if transfer.order is Order.SHUFFLED:
        return dice.shuffled(slots)
    return slots[::-1] if transfer.order is Order.REVERSED else slots


def _landed(slot: Slot, spot: Spot, transfer: Transfer, followers: int) -> Piece:
    piece = slot.piece.kept_by(followers)
    if spot.seat is not None:
        return piece.held_by(spot.seat)
    down = transfer.face is Face.DOWN if transfer.face else piece.face_down or slot.spot.zone is Zone.OBJECTIVES
    return Piece(piece.card, piece.known, down and spot.zone in _PILES)


def _land(layout: Layout, spot: Spot, pieces: list[Piece], landing: Landing, dice: Dice) -> None:
    there = layout[spot]
    if landing is Landing.MIXED:
        there[:] = dice.shuffled(there + pieces)
        layout.lose_track(spot)
    elif landing is Landing.BOTTOM or spot.seat is not None:
        there += pieces
    else:
        there[:0] = pieces
