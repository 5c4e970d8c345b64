"""Whether effects mean what a label does. They are played out in dealt positions, so the wording does not matter."""

import random
from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import groupby

from msgspec.structs import replace

from benchmarks.reader_labels import Example
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import Effects, Party, Zone
from bot.engine.anomie.joker.idioms import DECK, top
from bot.engine.anomie.joker.parts import inner, nested, players_in, with_actor, with_players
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
    return Seating.of(example.names, bounds(example), example.language, {})


def bounds(example: Example) -> Bounds:
    return replace(bounds_of(position(len(example.names), 0).state, 0), in_force=_IN_FORCE)


def is_right(effects: Effects, example: Example) -> bool:
    return not example.beyond and any(is_same(effects, meant, len(example.names)) for meant in example.meanings)


@lru_cache(maxsize=1 << 18)
def is_same(one: Effects, other: Effects, seats: int) -> bool:
    if one == other or not (one and other):
        return one == other
    one, other = (_in_one_order(effects, seats) for effects in (one, other))
    if _pries(one) != _pries(other) or list(_as_data(one, seats)) != list(_as_data(other, seats)):
        return False
    # A condition may come out the same way in every position, so both of its branches are also tried.
    both_ask = all(any(isinstance(effect, fx.If) for effect in nested(effects)) for effects in (one, other))
    if both_ask and not is_same(_unconditional(one), _unconditional(other), seats):
        return False
    stages = [_straight_after]
    if any(isinstance(effect, fx.When | fx.Forbid) for effect in nested(one + other)):
        stages.append(_played_on)
    deals = range(POSITIONS)
    return all(stage(one, seats, deal) == stage(other, seats, deal) for stage in stages for deal in deals)


@lru_cache(maxsize=1024)
def _in_one_order(effects: Effects, seats: int) -> Effects:
    """Where several players draw, or put cards in one place, it does not matter who is first."""
    parts = _seat_by_seat(with_players(effects, {Party.ME: (0,)}), seats)
    runs = ((shared, list(run)) for shared, run in groupby(parts, _shared_place))
    return tuple(effect for shared, run in runs for effect in (sorted(run, key=_seats) if shared else run))


def _unconditional(effects: Effects) -> Effects:
    found: Effects = ()
    for effect in effects:
        match effect:
            case fx.If():
                found += _unconditional(inner(effect))
            case fx.When() | fx.ForEach():
                found += (replace(effect, then=_unconditional(effect.then)),)
            case fx.Dare():
                found += (replace(effect, stake=_unconditional(effect.stake)),)
            case _:
                found += (effect,)
    return found


def _shared_place(effect: fx.Effect) -> tuple[str, fx.Place] | None:
    """The deck that it draws from, or the place that it sends a hand's cards to."""
    match effect:
        case fx.MoveCards(transfers=[one]) if one.cards == top(DECK, one.cards.count) and one.to.who:
            return "from", DECK
        case fx.MoveCards(transfers=[one]) if one.cards.place.who:
            return "to", one.to
    return None


def _seats(effect: fx.Effect) -> list[str]:
    return [repr(each.cards.place.who or each.to.who) for each in getattr(effect, "transfers", ())]


def _seat_by_seat(effects: Effects, seats: int) -> Iterator[fx.Effect]:
    """Where several players draw, give or are limited, it does not matter who is first."""
    table = Seating(("",) * seats, 0)
    lists = {who: tuple(sorted(who)) for who in players_in(effects) if isinstance(who, tuple) and len(who) > 1}
    for effect in with_players(effects, lists):
        match effect:
            case fx.MoveCards(transfers=(one,)) if one.apiece and (drawers := table.seats(one.to.who)):
                alone = (replace(one, to=replace(one.to, who=(seat,))) for seat in sorted(drawers))
                yield from (fx.MoveCards((transfer,)) for transfer in alone)
            case fx.MoveCards(transfers=(one,)) if _is_a_collection(one, table):
                places = (replace(one.cards.place, who=(seat,)) for seat in sorted(table.seats(one.cards.place.who)))
                yield from (fx.MoveCards((replace(one, cards=replace(one.cards, place=place)),)) for place in places)
            case fx.MoveCards(transfers=(first, *more)) if more and _draws_may_follow(first, more):
                yield from _seat_by_seat(tuple(fx.MoveCards((each,)) for each in effect.transfers), seats)
            case fx.MoveCards(transfers=(one, other)) if one.to != other.to:
                yield fx.MoveCards(tuple(sorted((one, other), key=repr)))
            case fx.LimitScore() if limited := table.seats(effect.who):
                yield from (replace(effect, who=(seat,)) for seat in sorted(limited))
            case _:
                yield effect


def _draws_may_follow(first: fx.Transfer, more: list[fx.Transfer]) -> bool:
    out_of_reach = first.to != DECK or first.landing is fx.Landing.BOTTOM
    return out_of_reach and all(_shared_place(fx.MoveCards((each,))) == ("from", DECK) for each in more)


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
    """A few at a time, since one effect for each seat may be more than a Joker is allowed."""
    playable = tuple(effect for effect in effects if not isinstance(effect, fx.Repeal)) or (fx.HouseRule(),)
    batches = (playable[start : start + fx.MAX_EFFECTS] for start in range(0, len(playable), fx.MAX_EFFECTS))
    try:
        return reduce(Anomie.rehearse, batches, position(seats, deal))
    except IllegalMoveError:
        return None


@lru_cache(maxsize=8192)
def _straight_after(effects: Effects, seats: int, deal: int) -> object:
    """The cards and scores, and everything else that a Joker can change. Refused effects stand for themselves."""
    if (game := _rehearsed(effects, seats, deal)) is None:
        return effects
    return _outcome(game), sorted({type(rule.effect).__name__ for rule in game.state.laws.standing})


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
    report, state = game.report(), game.state
    for held in ("hands", "objectives"):
        report["position"][held] = [sorted(cards) for cards in report["position"][held]]
    laws = replace(state.laws, values=(), decrees=(), standing=(), values_changed=0)
    seen, ending = (set(state.glimpses), set(state.standings)), (state.ended, state.declared_winners)
    return report["position"], report["scores"], laws, state.order, seen, ending


@lru_cache(maxsize=1024)
def _pries(effects: Effects) -> set[fx.Who]:
    """Who picks from another's hand, and so sees it. A rehearsal picks the same cards whoever is asked."""
    moved = (each.cards for effect in nested(effects) for each in getattr(effect, "transfers", ()))
    picked = (cards for cards in moved if cards.take is fx.Take.PICKED and cards.place.who)
    return {cards.picker for cards in picked if cards.picker not in (Party.OWNER, cards.place.who)}


def _as_data(effects: Effects, seats: int) -> Iterator[object]:
    """What the positions cannot tell apart: dares, repeals, take-backs, limits and a player yet to be chosen."""
    yield Party.CHOSEN in players_in(effects)
    yield fx.HouseRule() in effects
    for effect in effects:
        match effect:
            case fx.Dare():
                yield effect.who, effect.forfeit, effect.times
                for actor in effect.who if isinstance(effect.who, tuple) else (1, seats - 1):
                    stake = with_actor(effect.stake, bounds_of(position(seats, 0).state, actor).seats)
                    yield _straight_after(stake, seats, 0)
            case fx.When() if fx.HouseRule() in effect.then:
                yield effect.match, effect.pile, effect.times
            case fx.MoveCards() if effect.transfers[0].cards.place.zone is Zone.LAID:
                yield effect
            case fx.Repeal() | fx.LimitScore():
                yield effect
