"""The thirteen wounds, and what one reveal does to them. All of it is public."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.bleeder.options import Rules
from bot.engine.cards import RANKS, Card, Suit


class Condition(Enum):
    UNOPENED = auto()
    OPEN = auto()
    CLOSED = auto()
    SET_ASIDE = auto()


class Wound(Struct, frozen=True):
    rank: int
    condition: Condition = Condition.UNOPENED
    seat: int | None = None
    """Who played the heart."""
    bandages: tuple[Card, ...] = ()
    wasted: tuple[Card, ...] = ()
    """Bandages of this rank that had no wound to go on."""


class Result(Enum):
    """What one revealed card did."""

    OPENED = auto()
    SET_ASIDE = auto()
    BANDAGED = auto()
    CLOSED = auto()
    SPARE = auto()
    WASTED = auto()


class Reveal(Struct, frozen=True):
    """One turn's four cards, by seat. It is also the event of their being turned over."""

    turn: int
    cards: tuple[Card, ...]
    results: tuple[Result, ...]

    @property
    def artery(self) -> bool:
        return Result.SET_ASIDE in self.results


Wounds = dict[int, Wound]


def unhurt() -> Wounds:
    return {rank: Wound(rank) for rank in RANKS}


def count(wounds: Wounds, *conditions: Condition) -> int:
    return sum(wound.condition in conditions for wound in wounds.values())


def treat(wounds: Wounds, cards: Sequence[Card], rules: Rules) -> tuple[Wounds, tuple[Result, ...]]:
    """The wounds after these cards are revealed together, and what each card did."""
    after = dict(wounds)
    hearts = [seat for seat, card in enumerate(cards) if card.suit is Suit.HEARTS]
    artery = len(hearts) > rules.safe_hearts
    for seat in hearts:
        rank = cards[seat].rank
        after[rank] = Wound(
            rank, Condition.SET_ASIDE if artery else Condition.OPEN, seat, (), wounds[rank].wasted
        )

    in_play = after if rules.same_turn_bandages else wounds
    results = []
    for card in cards:
        if card.suit is Suit.HEARTS:
            results.append(Result.SET_ASIDE if artery else Result.OPENED)
        else:
            sticks = in_play[card.rank].condition in (Condition.OPEN, Condition.CLOSED)
            after[card.rank], result = _bandage(after[card.rank], card, sticks, rules)
            results.append(result)
    return after, tuple(results)


def _bandage(wound: Wound, card: Card, sticks: bool, rules: Rules) -> tuple[Wound, Result]:
    if not sticks:
        return replace(wound, wasted=(*wound.wasted, card)), Result.WASTED
    bandages = (*wound.bandages, card)
    if len(bandages) < rules.bandages_to_close:
        return replace(wound, bandages=bandages), Result.BANDAGED
    result = Result.SPARE if wound.condition is Condition.CLOSED else Result.CLOSED
    return replace(wound, bandages=bandages, condition=Condition.CLOSED), result


class Prognosis(Struct, frozen=True):
    """How many wounds can end closed, judged from public cards alone."""

    sure: frozenset[int]
    """Closed, or open with enough bandages still to come: every card is played in the end."""
    lost: frozenset[int]
    """Set aside, or too short of bandages or turns ever to close."""
    most: int
    won: bool | None
    """None while the result is still open."""


def prognosis(wounds: Wounds, unplayed: Iterable[Card], rules: Rules) -> Prognosis:
    cards = list(unplayed)
    hearts = {card.rank for card in cards if card.suit is Suit.HEARTS}
    supply = Counter(card.rank for card in cards if card.suit is not Suit.HEARTS)
    closable = {r for r, w in wounds.items() if len(w.bandages) + supply[r] >= rules.bandages_to_close}
    sure = {r for r in closable if wounds[r].condition in (Condition.OPEN, Condition.CLOSED)}

    turns_to_open = max(len(cards) // 4 - (0 if rules.same_turn_bandages else 1), 0)
    hopeful = closable & hearts if turns_to_open else set()
    if len(cards) == 4 and hopeful:
        # The last four cards are known to all, so the last reveal is too.
        last, _ = treat(wounds, cards, rules)
        sure, hopeful = {r for r, w in last.items() if w.condition is Condition.CLOSED}, set()
    most = len(sure) + min(len(hopeful), turns_to_open * rules.safe_hearts)

    in_game = hearts | {r for r, w in wounds.items() if w.condition is not Condition.UNOPENED}
    at_worst, at_best = (rules.wins(closed, len(in_game)) for closed in (len(sure), most))
    return Prognosis(
        frozenset(sure), frozenset(in_game - sure - hopeful), most, at_best if at_best == at_worst else None
    )
