"""The thirteen wounds, what one reveal does to them, and how many can still close. All of it is public."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cache
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.bleeder.options import TURNS, Rules
from bot.engine.cards import KING, RANKS, Card, Suit

HEARTS = Suit.HEARTS
TURN_SIZE = 4


class Condition(Enum):
    UNOPENED = auto()
    OPEN = auto()
    CLOSED = auto()
    SET_ASIDE = auto()


TREATABLE = (Condition.OPEN, Condition.CLOSED)
BLEEDING = (Condition.OPEN, Condition.SET_ASIDE)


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
    REJECTED = auto()
    """A bandage of the suit that the patient is allergic to."""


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


def treat(wounds: Wounds, cards: Sequence[Card], rules: Rules, turn: int = 1) -> tuple[Wounds, tuple[Result, ...]]:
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
        elif card.suit is rules.allergy:
            results.append(Result.REJECTED)
        else:
            condition = in_play[card.rank].condition
            sticks = condition is Condition.CLOSED or (condition in TREATABLE and not rules.overdue(card.rank, turn))
            after[card.rank], result = _bandage(after[card.rank], card, sticks, rules)
            results.append(result)
    return after, tuple(results)


def _bandage(wound: Wound, card: Card, sticks: bool, rules: Rules) -> tuple[Wound, Result]:
    if not sticks:
        return replace(wound, wasted=(*wound.wasted, card)), Result.WASTED
    bandages = (*wound.bandages, card)
    if len(bandages) < rules.needed(card.rank):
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
    supply: tuple[int, ...]
    """By rank, the bandages still to come that can work."""


def prognosis(wounds: Wounds, unplayed: Iterable[Card], rules: Rules, turn: int = 1, drained: int = 0) -> Prognosis:
    """`turn` is the next to be revealed, and `drained` the blood lost so far."""
    cards = list(unplayed)
    hearts = set()
    supply = [0] * (KING + 1)
    for rank, suit in cards:
        if suit is HEARTS:
            hearts.add(rank)
        elif suit is not rules.allergy:
            supply[rank] += 1

    turns_left = len(cards) // TURN_SIZE
    sure, hopeful, lost = [], [], []
    racing: list[int] = []  # Open and closable, but only until a deadline.
    for rank, wound in wounds.items():
        closable = len(wound.bandages) + supply[rank] >= rules.needed(rank)
        if wound.condition is Condition.CLOSED:
            sure.append(rank)
        elif closable and wound.condition is Condition.OPEN and not rules.overdue(rank, turn):
            (racing if rules.overdue(rank, turn + turns_left - 1) else sure).append(rank)
        elif closable and rank in hearts and not rules.overdue(rank, turn + rules.delay):
            hopeful.append(rank)
        elif wound.seat is not None or rank in hearts:
            lost.append(rank)

    savable = _most_savable(len(hopeful), len(hearts), len(cards) - len(hearts), rules)
    if savable and len(cards) == TURN_SIZE:
        # The last four cards have no choice but to fall together.
        sure, hopeful, savable = sure + hopeful, [], 0
    most = len(sure) + len(racing) + savable
    in_game = len(sure) + len(racing) + len(hopeful) + len(lost)
    results = rules.wins(len(sure), in_game), rules.wins(most, in_game)
    must_win, may_win = all(results), any(results)
    if blood := rules.blood:
        # At worst every wound bleeds to the end. At best only those that are past saving do, and each new one once.
        must_win &= drained + (in_game - count(wounds, Condition.CLOSED)) * turns_left < blood
        may_win &= drained + len(set(lost) - hearts) * turns_left + len(hearts) * rules.delay < blood
    lost += [] if savable else hopeful
    return Prognosis(frozenset(sure), frozenset(lost), most, may_win if may_win == must_win else None, tuple(supply))


def _most_savable(hopeful: int, hearts: int, bandages: int, rules: Rules) -> int:
    """`hopeful` of these hearts have enough of these bandages to close them."""
    needed = rules.bandages_to_close
    pace = (rules.safe_hearts, needed, rules.same_turn_bandages)
    for saved in range(hopeful, 0, -1):
        if _fits(saved, hearts - saved, 0, bandages - saved * needed, pace):
            return saved
    return 0


@cache
def _fits(saved: int, doomed: int, due: int, spare: int, pace: tuple[int, int, bool]) -> bool:
    """Whether full turns can be made that open `saved` hearts safely, each before its own bandages.

    The turns are filled up with `doomed` hearts, bandages `due` to wounds opened here, and `spare` ones.
    """
    if not saved:
        return True
    safe_hearts, needed, same_turn = pace
    for opened in range(min(saved, safe_hearts), -1, -1):
        for dumped in range(min(doomed, safe_hearts - opened if opened else TURN_SIZE) + 1):
            gaps = TURN_SIZE - opened - dumped
            applied = min(gaps, due + opened * needed * same_turn)
            spare_left = spare - (gaps - applied)
            if spare_left >= 0 and _fits(
                saved - opened, doomed - dumped, due + opened * needed - applied, spare_left, pace
            ):
                return True
    return False


def best_case(rules: Rules) -> tuple[int, int]:
    """On the kindest deal: no more wounds than this can close, and a win drains no less blood than this."""

    def closable(needs: list[int], turns: int) -> list[int]:
        """The cheapest wounds that fit. Only hearts are of use before bandages work."""
        hearts = rules.safe_hearts * (turns - rules.delay)
        room = TURN_SIZE * turns - rules.delay * (TURN_SIZE - rules.safe_hearts)
        needs = sorted(needs)[:hearts]
        return [need for need, cards in zip(needs, accumulate(n + 1 for n in needs), strict=True) if cards <= room]

    ranks = [rank for rank in RANKS if rules.needed(rank) <= (2 if rules.allergy else 3)]
    in_time = closable([rules.needed(rank) for rank in ranks if rank in rules.urgent], rules.due)
    most = len(closable(in_time + [rules.needed(rank) for rank in ranks if rank not in rules.urgent], len(TURNS)))
    closed = min(most, len(RANKS) // 3) if rules.as_printed else most
    # The wounds that never close bleed least if they come last, four to a turn.
    return most, closed * rules.delay + sum(1 + n // TURN_SIZE for n in range(len(RANKS) - closed))
