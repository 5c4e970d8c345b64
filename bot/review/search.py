"""The search for a line of play that closes so many wounds, by a team that sees every hand.

An extra bandage never hurts, so only the hearts and the bandages that close wounds need a turn; the other cards fill
the gaps. That makes it a scheduling problem. Turn by turn the search picks the hearts to play, and for each wound
either gives it up or picks the bandages and the turn by which they close it. Each bandage books the latest turn that
its seat has free, and a seat that plays no heart plays its most pressing bandage, which frees that booking.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from bot.engine.bleeder.game import SEATS, Bleeder
from bot.engine.bleeder.moves import Play
from bot.engine.bleeder.patient import Condition, count
from bot.engine.cards import Suit
from bot.engine.dice import Dice

FIRST_ATTEMPT = 200
"""Steps before the search starts again in another order, which is how it leaves a bad opening. Each is longer."""

# Bookings are one integer, with a lane of bits for each seat and a bit for each turn.
_LANE = 16
_LOWEST = sum(1 << _LANE * seat for seat in range(SEATS))
_HIGHEST = _LOWEST << _LANE - 1
_GROUPS = [group for size in range(1, SEATS + 1) for group in combinations(range(SEATS), size)]
_GROUP_LANES = [sum((1 << _LANE) - 1 << _LANE * seat for seat in group) for group in _GROUPS]


class OutOfStepsError(Exception):
    """The search stopped before it found a line or ruled one out."""


class _Job(NamedTuple):
    """Cards that must be played from the turn `first` to the turn `last`."""

    last: int
    first: int
    plays: tuple[Play, ...]


class _State(NamedTuple):
    booked: int
    losses: int
    """How many more wounds may be given up."""
    blood: int
    """How much more may drain."""
    jobs: tuple[_Job, ...]


class Search:
    """From the start of a turn. With `alive`, the patient's blood must last too."""

    def __init__(self, game: Bleeder, goal: int, alive: bool) -> None:
        self.steps = 0
        self._game, self._rules, self._end = game, game.rules, game.turns + 1
        self._counts_blood = bool(alive and game.rules.blood)
        plays = [Play(seat, card) for seat, hand in enumerate(game.hands) for card in hand]
        self._hearts = {play.card.rank: play for play in plays if play.card.suit is Suit.HEARTS}
        self._open = tuple(rank for rank, wound in game.wounds.items() if wound.condition is Condition.OPEN)
        self._cures = {rank: _cures(game, rank, plays) for rank in (*self._open, *self._hearts)}
        self._shares = {rank: _shares(cures) for rank, cures in self._cures.items() if cures}
        # A seat plays one card a turn, so a wound takes as many turns as one seat must play bandages.
        self._quickest = {rank: max(1, *shares[:SEATS]) for rank, shares in self._shares.items()}
        self._due = {
            rank: max(turn for turn in range(self._end) if not game.rules.overdue(rank, turn)) for rank in self._cures
        }
        self._order = sorted(self._hearts, key=lambda rank: (self._due[rank], -self._quickest.get(rank, 0)))
        losses = count(game.wounds, Condition.CLOSED) + len(self._cures) - goal
        set_aside = self._drain(game.turn, self._end) * count(game.wounds, Condition.SET_ASIDE)
        blood = (game.rules.blood or 0) - 1 - game.drained - set_aside if self._counts_blood else 0
        self._start = _State(0, losses, blood, ())
        self._failed: dict[tuple[int, frozenset[int], int, int], int] = {}
        """The most blood with which each position has been found hopeless."""
        self._needs = cache(self._least_needed)
        self._limit = 0

    def run(self, steps: int) -> list[Play] | None:
        """Every play to the end of the game, or None if there is no such line."""
        turn, dice = self._game.turn, Dice(0, "search")
        while self._limit < steps:
            self._limit = min(self._limit * 5 // 4 + FIRST_ATTEMPT, steps)
            try:
                for state in self._treat(self._open, turn, turn, self._start):
                    if found := self._play(turn, frozenset(self._hearts), state):
                        return self._line(found.jobs)
            except OutOfStepsError:
                self._order = sorted(dice.shuffled(self._order), key=self._due.__getitem__)
            else:
                return None
        raise OutOfStepsError

    def _play(self, turn: int, hearts: frozenset[int], state: _State) -> _State | None:
        booked, losses, blood, jobs = state
        key = turn, hearts, booked, losses
        if self._failed.get(key, -1) >= blood or not self._may_fit(turn, hearts, state):
            return None
        if not hearts:
            return state
        first = turn + self._rules.delay
        for opened, slots in self._openings(turn, hearts, state):
            job = _Job(turn, turn, tuple([self._hearts[rank] for rank in opened]))
            taken = booked | slots if first == turn else _advanced(booked | slots)
            artery = len(opened) > self._rules.safe_hearts
            for after in self._treat(opened, turn, self._end if artery else first, _State(taken, losses, blood, jobs)):
                taken = _advanced(after.booked) if first == turn else after.booked
                onward = _State(taken, after.losses, after.blood, (*after.jobs, job))
                if found := self._play(turn + 1, hearts.difference(opened), onward):
                    return found
        self._failed[key] = blood
        return None

    def _openings(self, turn: int, hearts: frozenset[int], state: _State) -> Iterator[tuple[tuple[int, ...], int]]:
        """Each set of hearts that could be played on this turn, and its bookings. Arteries come last."""
        slots = {rank: 1 << _LANE * self._hearts[rank].seat + turn for rank in self._order if rank in hearts}
        safe = self._rules.safe_hearts
        for size in (*range(safe, -1, -1), *range(safe + 1, min(state.losses, SEATS) + 1)):
            for opened in combinations(slots, size):
                taken = sum({slots[rank] for rank in opened})
                if taken.bit_count() == size and not taken & state.booked:
                    yield opened, taken

    def _treat(self, ranks: tuple[int, ...], turn: int, first: int, state: _State) -> Iterator[_State]:
        """Each way to close or give up these wounds, which bleed from `turn` and take bandages from `first`."""
        self.steps += 1
        if self.steps > self._limit:
            raise OutOfStepsError
        booked, losses, blood, jobs = state
        if losses < 0 or blood < 0:
            return
        if not ranks:
            yield state
            return
        rank, due = ranks[0], self._due[ranks[0]]
        # Unless blood counts, nothing is gained by promising to close it early.
        for last in range(first, min(due, turn + blood) + 1) if self._counts_blood else range(max(first, due), due + 1):
            for cure in self._cures[rank]:
                if taken := _book(booked, cure, first, last):
                    after = _State(taken, losses, blood - self._drain(turn, last), (*jobs, _Job(last, first, cure)))
                    yield from self._treat(ranks[1:], turn, first, after)
        if losses:
            after = _State(booked, losses - 1, blood - self._drain(turn, self._end), jobs)
            yield from self._treat(ranks[1:], turn, first, after)

    def _may_fit(self, turn: int, hearts: frozenset[int], state: _State) -> bool:
        needs = self._needs(turn, hearts, state.losses)
        if needs is None or needs[0] > state.blood:
            return False
        return all((state.booked & lanes).bit_count() <= room for lanes, room in needs[1])

    def _least_needed(self, turn: int, hearts: frozenset[int], losses: int) -> tuple[int, list[tuple[int, int]]] | None:
        """The least blood that these hearts drain, and the most turns that they leave free in each group of seats."""
        delay, left, saved = self._rules.delay, self._end - turn, max(len(hearts) - losses, 0)
        waits = {rank: delay + self._quickest[rank] - 1 for rank in hearts if self._cures[rank]}
        # The last turn on which each wound could be opened and still closed.
        latest = {rank: self._due[rank] - wait for rank, wait in waits.items() if self._due[rank] - wait >= turn}
        fitted = 0
        for last in sorted(latest.values()):
            fitted += fitted < self._rules.safe_hearts * (last - turn + 1)
        if fitted < saved:
            return None
        rooms = []
        shares = [self._shares[rank] for rank in latest]
        holders = [self._hearts[rank].seat for rank in hearts]
        for index, group in enumerate(_GROUPS):
            bandages = sum(sorted([share[index] for share in shares])[:saved])
            rooms.append((_GROUP_LANES[index], left * len(group) - bandages - sum(map(holders.count, group))))
        blood = sum(sorted(waits[rank] for rank in latest)[:saved]) + (len(hearts) - saved) * delay
        return self._drain(0, blood), rooms

    def _drain(self, opened: int, closed: int) -> int:
        return closed - opened if self._counts_blood else 0

    def _line(self, jobs: tuple[_Job, ...]) -> list[Play]:
        """Each seat plays whichever of its jobs is due first, or failing that a card that has none."""
        queue = [(job.first, play) for job in sorted(jobs, key=lambda job: job.last) for play in job.plays]
        needed = {play.card for _, play in queue}
        queue += [
            (0, Play(seat, card)) for seat in range(SEATS) for card in self._game.hands[seat] if card not in needed
        ]
        line = []
        for turn in range(self._game.turn, self._end):
            for seat in range(SEATS):
                index = next(i for i, (first, play) in enumerate(queue) if play.seat == seat and first <= turn)
                line.append(queue.pop(index)[1])
        return line


def _cures(game: Bleeder, rank: int, plays: list[Play]) -> tuple[tuple[Play, ...], ...]:
    """The sets of bandages that would close a wound, one for each way of sharing them among the seats."""
    useless = Suit.HEARTS, game.rules.allergy
    bandages = [play for play in plays if play.card.rank == rank and play.card.suit not in useless]
    cures = combinations(bandages, game.rules.needed(rank) - len(game.wounds[rank].bandages))
    return tuple({tuple(play.seat for play in cure): cure for cure in cures}.values())


def _shares(cures: tuple[tuple[Play, ...], ...]) -> list[int]:
    """The fewest of a wound's bandages that each group of seats must play."""
    return [min(sum(play.seat in group for play in cure) for cure in cures) for group in _GROUPS]


def _book(booked: int, plays: tuple[Play, ...], first: int, last: int) -> int | None:
    for play in plays:
        free = (2 << last) - (1 << first) << _LANE * play.seat & ~booked
        if not free:
            return None
        booked |= 1 << free.bit_length() - 1
    return booked


def _advanced(booked: int) -> int:
    """A turn later: each seat has played its earliest booking."""
    return booked & (booked | _HIGHEST) - _LOWEST
