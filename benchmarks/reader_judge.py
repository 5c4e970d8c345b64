"""Whether effects mean what a label does. They are played out in dealt positions, so the wording does not matter."""

import random
from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec.structs import replace

from benchmarks.reader_labels import Example
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import Effects, Party, Zone
from bot.engine.anomie.joker.parts import nested, players_in, with_players
from bot.engine.anomie.joker.select import bounds_of
from bot.engine.anomie.layout import full_deck
from bot.engine.anomie.moves import Play
from bot.engine.cards import JOKER, RANKS, Suit
from bot.engine.errors import IllegalMoveError
from bot.reader import Seating

POSITIONS = 8
HAND_SIZES = (2, 3, 4, 3)
_IN_FORCE = (fx.When((fx.Reverse(),), fx.Match(tuple(Suit), (0, *RANKS))), fx.Dare((fx.Reverse(),)))
"""So that any repeal is allowed."""


def seating(example: Example) -> Seating:
    known = bounds_of(position(len(example.names), 0).state, 0)
    return Seating(example.names, 0, {}, known.hand_sizes, known.pile_sizes, example.language)


def bounds(example: Example) -> Bounds:
    return replace(bounds_of(position(len(example.names), 0).state, 0), in_force=_IN_FORCE)


def is_right(effects: Effects, example: Example) -> bool:
    return not example.beyond and any(is_same(effects, meant, len(example.names)) for meant in example.meanings)


@cache
def is_same(one: Effects, other: Effects, seats: int) -> bool:
    if one == other or not (one and other):
        return one == other
    one, other = tuple(_seat_by_seat(one, seats)), tuple(_seat_by_seat(other, seats))
    if list(_as_data(one, seats)) != list(_as_data(other, seats)):
        return False
    stages = [_straight_after]
    if any(isinstance(effect, fx.When | fx.Forbid) for effect in nested(one + other)):
        stages.append(_played_on)
    deals = range(POSITIONS)
    return all(stage(one, seats, deal) == stage(other, seats, deal) for stage in stages for deal in deals)


def _seat_by_seat(effects: Effects, seats: int) -> Iterator[fx.Effect]:
    """Where several players draw, give or are limited, it does not matter who is first."""
    table = Seating(("",) * seats, 0)
    for effect in with_players(
        effects, {who: tuple(sorted(who)) for who in players_in(effects) if table.seats(who) == who}
    ):
        match effect:
            case fx.MoveCards(transfers=(one,)) if one.apiece and (drawers := table.seats(one.to.who)):
                alone = (replace(one, to=replace(one.to, who=(seat,))) for seat in sorted(drawers))
                yield from (fx.MoveCards((transfer,)) for transfer in alone)
            case fx.MoveCards(transfers=(one,)) if _is_a_collection(one, table):
                places = (replace(one.cards.place, who=(seat,)) for seat in sorted(table.seats(one.cards.place.who)))
                yield from (fx.MoveCards((replace(one, cards=replace(one.cards, place=place)),)) for place in places)
            case fx.LimitScore() if limited := table.seats(effect.who):
                yield from (replace(effect, who=(seat,)) for seat in sorted(limited))
            case _:
                yield effect


def _is_a_collection(transfer: fx.Transfer, table: Seating) -> bool:
    givers, takers = table.seats(transfer.cards.place.who), table.seats(transfer.to.who)
    one_place = transfer.to.zone in (Zone.IN, Zone.OUT, Zone.DECK, Zone.GONE) or len(takers) == 1
    return len(givers) > 1 and one_place and set(givers).isdisjoint(takers) and transfer.order is fx.Order.KEPT


def _hand_sizes(seats: int) -> tuple[int, ...]:
    return (*HAND_SIZES, *[1] * seats)[:seats]


@cache
def position(seats: int, deal: int) -> Anomie:
    """A game half played, with some cards face down and either pile the bigger."""
    dice = random.Random(deal)
    cards = [str(card) for card in full_deck(1) if card != JOKER]
    dice.shuffle(cards)
    objectives = [[cards.pop()] for _ in range(seats)]
    cards.insert(dice.randrange(len(cards)), str(JOKER))
    hands = [[cards.pop() for _ in range(size)] for size in _hand_sizes(seats)]
    piles = [[cards.pop() + "*" * (dice.random() < 0.25) for _ in range(size)] for size in (9, 12)]
    piles = piles[:: -1 if deal % 2 else 1]
    position = {"hands": hands, "objectives": objectives, "deck": cards, "in": piles[0], "out": piles[1]}
    return Anomie(seats, {"decks": 1}, deal, position)


def _rehearsed(effects: Effects, seats: int, deal: int) -> Anomie | None:
    try:
        playable = tuple(effect for effect in effects if not isinstance(effect, fx.Repeal)) or (fx.HouseRule(),)
        return position(seats, deal).rehearse(playable)
    except IllegalMoveError:
        return None


@lru_cache(maxsize=8192)
def _straight_after(effects: Effects, seats: int, deal: int) -> object:
    """The cards and scores, and everything else that a Joker can change. Refused effects stand for themselves."""
    if (game := _rehearsed(effects, seats, deal)) is None:
        return effects
    state = game.state
    laws = replace(state.laws, values=(), decrees=(), standing=(), values_changed=0)
    kinds = sorted({type(rule.effect).__name__ for rule in state.laws.standing})
    return _outcome(game), laws, kinds, state.order, set(state.standings), state.ended, state.declared_winners


@lru_cache(maxsize=1024)
def _played_on(effects: Effects, seats: int, deal: int) -> object:
    """The moves on offer at each turn, and the ending, when cards are laid at random with no power used."""
    if (game := _rehearsed(effects, seats, deal)) is None:
        return effects
    dice, offered = random.Random(deal), []
    # A rehearsal that empties seat 0's hand leaves it with no move, since nobody has drawn.
    while not game.over and (moves := game.legal_moves(game.prompts()[0].seat)):
        moves = sorted((move for move in moves if isinstance(move, Play) and not move.power), key=str) or moves[:1]
        offered.append(moves)
        game.play(dice.choice(moves))
    return offered, _outcome(game)


def _outcome(game: Anomie) -> object:
    report = game.report()
    for held in ("hands", "objectives"):
        report["position"][held] = [sorted(cards) for cards in report["position"][held]]
    return report["position"], report["scores"], set(game.state.glimpses)


def _as_data(effects: Effects, seats: int) -> Iterator[object]:
    """What the positions cannot tell apart: dares, repeals, take-backs, limits and a player yet to be chosen."""
    yield Party.CHOSEN in players_in(effects)
    yield fx.HouseRule() in effects
    for effect in with_players(effects, {Party.ME: (0,)}):
        match effect:
            case fx.Dare():
                dared = effect.who if isinstance(effect.who, tuple) else (1,)
                stake = with_players(effect.stake, {Party.ACTOR: dared})
                yield effect.who, effect.forfeit, effect.times, _straight_after(stake, seats, 0)
            case fx.When() if fx.HouseRule() in effect.then:
                yield effect.match, effect.pile, effect.times
            case fx.MoveCards() if effect.transfers[0].cards.place.zone is Zone.LAID:
                yield effect
            case fx.Repeal() | fx.LimitScore():
                yield effect
