"""The thirteen wounds, and what one reveal does to them. All of it is public."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.bleeder.options import Rules
from bot.engine.bleeder.schedule import TURN_SIZE, most_savable
from bot.engine.cards import KING, RANKS, Card, Suit

HEARTS = Suit.HEARTS


class Condition(Enum):
    UNOPENED = auto()
    OPEN = auto()
    CLOSED = auto()
    SET_ASIDE = auto()


TREATABLE = (Condition.OPEN, Condition.CLOSED)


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
    hearts = [seat for seat, card in enumerate(cards) if card.suit is HEARTS]
    artery = len(hearts) > rules.safe_hearts
    for seat in hearts:
        rank = cards[seat].rank
        after[rank] = Wound(rank, Condition.SET_ASIDE if artery else Condition.OPEN, seat, (), wounds[rank].wasted)

    in_play = after if rules.same_turn_bandages else wounds
    results = []
    for card in cards:
        if card.suit is HEARTS:
            results.append(Result.SET_ASIDE if artery else Result.OPENED)
        else:
            sticks = in_play[card.rank].condition in TREATABLE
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
    hearts = set()
    supply = [0] * (KING + 1)
    for rank, suit in cards:
        if suit is HEARTS:
            hearts.add(rank)
        else:
            supply[rank] += 1

    sure, hopeful, lost = [], [], []
    for rank, wound in wounds.items():
        closable = len(wound.bandages) + supply[rank] >= rules.bandages_to_close
        if closable and wound.condition in TREATABLE:
            sure.append(rank)
        elif closable and rank in hearts:
            hopeful.append(rank)
        elif wound.seat is not None or rank in hearts:
            lost.append(rank)

    savable = most_savable(len(hopeful), len(hearts), len(cards) - len(hearts), rules)
    if savable and len(cards) == TURN_SIZE:
        # The last four cards have no choice but to fall together.
        sure, hopeful, savable = sure + hopeful, [], 0
    most = len(sure) + savable
    in_game = len(sure) + len(hopeful) + len(lost)
    at_worst, at_best = rules.wins(len(sure), in_game), rules.wins(most, in_game)
    return Prognosis(
        frozenset(sure),
        frozenset(lost if savable else lost + hopeful),
        most,
        at_best if at_best == at_worst else None,
    )
