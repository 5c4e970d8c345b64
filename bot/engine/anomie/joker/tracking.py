"""Which seats can follow the cards that a Joker moves or shows. It errs towards forgetting."""

from collections import defaultdict

from bot.engine.anomie.joker.effects import BY_SCORE, Cards, MoveCards, Party, Place, Take, Transfer, Zone
from bot.engine.anomie.joker.select import Selector
from bot.engine.anomie.layout import EVERYONE, NOBODY, Spot, knowing_all


def follow(effect: MoveCards, selector: Selector) -> tuple[list[int], dict[Spot, int]]:
    """Who can follow each transfer's cards, and who keeps track of each place that it disturbs."""
    layout = selector.state.layout
    followers: list[int] = []
    disturbed: dict[Spot, int] = defaultdict(lambda: EVERYONE)
    for transfer in effect.transfers:
        sources = _possible(transfer.cards.place, selector)
        seats = EVERYONE
        if _unseen(transfer.cards) or transfer.to.who in BY_SCORE:
            seats = NOBODY
        elif _needs_every_card(transfer, selector) or not disturbed.keys().isdisjoint(sources):
            for spot in sources:
                seats &= disturbed[spot] & knowing_all(layout[spot])
        followers.append(seats)
        for spot in [] if transfer.copy else sources:
            disturbed[spot] &= seats
        if transfer.to.who in BY_SCORE:
            disturbed.update(dict.fromkeys(_possible(transfer.to, selector), NOBODY))
    return followers, disturbed


def tells_depth(cards: Cards) -> bool:
    """Whether being shown these cards also tells where each of them lies."""
    return not (_unseen(cards) or _sifted(cards))


def _possible(place: Place, selector: Selector) -> list[Spot]:
    """Every list that this place could be, for all that the table knows."""
    if place.zone is Zone.NEW:
        return []
    return selector.spots(Place(place.zone, Party.EACH) if place.who in BY_SCORE else place)


def _unseen(cards: Cards) -> bool:
    by_chance_or_choice = cards.take in (Take.RANDOM, Take.HALF, Take.PICKED)
    return by_chance_or_choice or cards.match.like is not None or cards.place.who in BY_SCORE


def _sifted(cards: Cards) -> bool:
    return bool(cards.match.suits or cards.match.ranks) or cards.take in (Take.HIGHEST, Take.LOWEST)


def _needs_every_card(transfer: Transfer, selector: Selector) -> bool:
    """Whether the choice of one card depends on the others, as with "the highest" but not "all hearts"."""
    cards = transfer.cards
    passes_jokers = transfer.to.zone is Zone.OBJECTIVES and cards.place.zone is not Zone.OBJECTIVES
    each_alone = cards.take is Take.ALL and len(selector.spots(transfer.to)) < 2
    return (_sifted(cards) or passes_jokers) and not each_alone
