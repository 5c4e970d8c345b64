"""Secret missions: everyone who fulfils theirs wins."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from bot.engine.dice import Dice
from bot.engine.errors import MalformedError, excerpt
from bot.engine.position import check_per_seat


class Mission(StrEnum):
    ALL_BELOW_ZERO = "all_below_zero"
    NEIGHBOUR_LAST = "neighbour_last"
    TWO_THIRDS = "two_thirds"
    ALONE_BELOW_ZERO = "alone_below_zero"
    # The designer's four are above, ours below.
    NEIGHBOUR_FIRST = "neighbour_first"
    RUNNER_UP = "runner_up"
    LAST = "last"
    NEAREST_ZERO = "nearest_zero"
    IN_BETWEEN = "in_between"
    ABOVE_BOTH = "above_both"
    CLOSE_TO_NEIGHBOUR = "close_to_neighbour"
    ACROSS_ZERO = "across_zero"
    TIED = "tied"
    MOST_ABOVE_ZERO = "most_above_zero"


CLASSIC = tuple(Mission)[:4]
_MOST_SEATS = {Mission.RUNNER_UP: 6, Mission.NEIGHBOUR_FIRST: 8, Mission.MOST_ABOVE_ZERO: 8}
"""These of ours grow hopeless at larger tables, and are not dealt there. docs/playtests.md has the figures."""
CLOSE = 3
"""How many points apart two scores may be and still be close."""


class Finish:
    """The end of a game, from one mission holder's seat."""

    def __init__(self, seat: int, scores: Sequence[float]) -> None:
        self.seat, self.scores, self.mine = seat, scores, scores[seat]
        self.left, self.right = scores[neighbour(seat, len(scores))], scores[seat - 1]
        self.others = [*scores[:seat], *scores[seat + 1 :]]

    @property
    def from_neighbour(self) -> "Finish":
        return Finish(neighbour(self.seat, len(self.scores)), self.scores)


def neighbour(seat: int, seats: int) -> int:
    """The player on the left when missions were dealt, whatever Jokers do to the order of play."""
    return (seat + 1) % seats


def _last(end: Finish) -> float:
    return min(end.others) - end.mine


def _runner_up(end: Finish) -> float:
    *_, second, first = sorted(end.others)
    return min(first - end.mine - 1, end.mine - second)


def _between(value: float, one: float, other: float) -> float:
    return min(value - min(one, other), max(one, other) - value) - 1


MARGINS: dict[Mission, Callable[[Finish], float]] = {
    Mission.ALL_BELOW_ZERO: lambda end: -1 - max(end.scores),
    Mission.NEIGHBOUR_LAST: lambda end: _last(end.from_neighbour),
    Mission.ALONE_BELOW_ZERO: lambda end: min(-1 - end.mine, *end.others),
    Mission.NEIGHBOUR_FIRST: lambda end: end.left - max(end.from_neighbour.others),
    Mission.RUNNER_UP: _runner_up,
    Mission.LAST: _last,
    Mission.NEAREST_ZERO: lambda end: min(map(abs, end.others)) - abs(end.mine),
    Mission.IN_BETWEEN: lambda end: _between(end.mine, end.left, end.right),
    Mission.ABOVE_BOTH: lambda end: end.mine - max(end.left, end.right) - 1,
    Mission.CLOSE_TO_NEIGHBOUR: lambda end: CLOSE - abs(end.mine - end.left),
    Mission.ACROSS_ZERO: lambda end: _between(0, end.mine, end.left),
    Mission.TIED: lambda end: -min(abs(end.mine - other) for other in end.others),
    Mission.MOST_ABOVE_ZERO: lambda end: sorted(end.scores)[len(end.scores) // 4] - 1,
}
"""The points that a mission has to spare. It succeeds at zero or more, and computer players steer by it."""


def missions_in_play(option: str, seats: int, version: int) -> tuple[Mission, ...]:
    if option == "classic":
        return CLASSIC
    return tuple(mission for mission in Mission if version == 1 or seats <= _MOST_SEATS.get(mission, seats))


def deal_missions(option: str, seats: int, named: list[str] | None, dice: Dice, version: int) -> tuple[Mission, ...]:
    """`named` are those that a record's position gives."""
    if option == "off":
        if named:
            raise MalformedError("The position names missions, so the option missions must be classic or all.")
        return ()
    if named is None:
        # A copy of each mission for every seat, so that none can be worked out by elimination.
        return tuple(dice.shuffled(missions_in_play(option, seats, version) * seats)[:seats])
    check_per_seat("missions", len(named), seats)
    for unknown in (text for text in named if text not in tuple(Mission)):
        raise MalformedError(f"There is no mission {excerpt(unknown)}; they are {', '.join(Mission)}.")
    return tuple(map(Mission, named))


def fulfilled(missions: Sequence[Mission], scores: Sequence[int]) -> tuple[int, ...]:
    """The seats whose missions succeed."""
    done = {
        seat
        for seat, mission in enumerate(missions)
        if mission is not Mission.TWO_THIRDS and MARGINS[mission](Finish(seat, scores)) >= 0
    }
    # Every holder needs the same number of others, so they all succeed or none does.
    if 3 * len(done) >= 2 * (len(missions) - 1):
        done |= {seat for seat, mission in enumerate(missions) if mission is Mission.TWO_THIRDS}
    return tuple(sorted(done))
