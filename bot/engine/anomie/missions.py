"""Secret missions: everyone who fulfils theirs wins."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from msgspec import Struct

from bot.engine.dice import Dice
from bot.engine.errors import MalformedError, excerpt


class Mission(StrEnum):
    ALL_BELOW_ZERO = "all_below_zero"
    NEIGHBOUR_LAST = "neighbour_last"
    TWO_THIRDS = "two_thirds"
    ALONE_BELOW_ZERO = "alone_below_zero"


CLASSIC = tuple(Mission)[:4]


class Finish(Struct, frozen=True):
    """The end of a game, from one mission holder's seat."""

    seat: int
    scores: Sequence[int]

    @property
    def mine(self) -> int:
        return self.scores[self.seat]

    @property
    def others(self) -> list[int]:
        return [score for seat, score in enumerate(self.scores) if seat != self.seat]


def neighbour(seat: int, seats: int) -> int:
    """The player on the left when missions were dealt, whatever Jokers do to the order of play."""
    return (seat + 1) % seats


TESTS: dict[Mission, Callable[[Finish], bool]] = {
    Mission.ALL_BELOW_ZERO: lambda end: max(end.scores) < 0,
    Mission.NEIGHBOUR_LAST: lambda end: end.scores[neighbour(end.seat, len(end.scores))] == min(end.scores),
    Mission.ALONE_BELOW_ZERO: lambda end: end.mine < 0 <= min(end.others),
}


def deal_missions(option: str, seats: int, dice: Dice) -> tuple[Mission, ...]:
    """A copy of each mission for every seat, so that none can be worked out by elimination."""
    kinds = CLASSIC if option == "classic" else tuple(Mission)
    return tuple(dice.shuffled(kinds * seats)[:seats])


def parse_mission(text: str) -> Mission:
    try:
        return Mission(text)
    except ValueError:
        raise MalformedError(f"There is no mission {excerpt(text)}; they are {', '.join(Mission)}.") from None


def fulfilled(missions: Sequence[Mission], scores: Sequence[int]) -> tuple[int, ...]:
    """The seats whose missions succeed."""
    done = {
        seat
        for seat, mission in enumerate(missions)
        if mission is not Mission.TWO_THIRDS and TESTS[mission](Finish(seat, scores))
    }
    # Every holder needs the same number of others, so they all succeed or none does.
    if 3 * len(done) >= 2 * (len(missions) - 1):
        done |= {seat for seat, mission in enumerate(missions) if mission is Mission.TWO_THIRDS}
    return tuple(sorted(done))
