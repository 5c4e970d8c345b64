"""Many seeded games with the same players and options, spread over the cores."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pkgutil import resolve_name
from time import perf_counter

from msgspec import Struct

from bot.engine.errors import MalformedError, excerpt
from bot.engine.options import Options
from bot.games import GAMES
from bot.lab.figures import Difference, Estimate, Figure, Observation, Part
from bot.lab.trial import HouseRule, Subject, Trial
from bot.lab.workers import spread

MOVES = Figure("moves_per_game", "Moves a game")
THINKING = Figure("ms_per_decision", "Milliseconds a decision")
_Values = dict[tuple[Figure, Part], list[float]]
"""What one game gave."""


@dataclass(frozen=True)
class Experiment:
    game: str
    players: tuple[str, ...]
    options: Options
    games: int
    seed: str
    timed: bool = False
    """Whether to time decisions: the one figure that differs from run to run."""
    house_rules: tuple[HouseRule, ...] = ()

    def __post_init__(self) -> None:
        levels = self.subject.players
        for level in self.players:
            if level not in levels:
                raise MalformedError(f"There is no player {excerpt(level)}; the players are {', '.join(levels)}.")
        # A wrong option, rule or number of players is refused here, before any worker starts.
        self._begin(0)

    @property
    def subject(self) -> Subject:
        game = GAMES[self.game]
        return resolve_name(game.lab_subject) if game.lab_subject else Subject(game.spec.players)

    def without(self, swept: str | None) -> "Experiment":
        """The same deals without the house rules. With none, without the swept option, or else without any."""
        if self.house_rules:
            return replace(self, house_rules=())
        return replace(self, options={key: value for key, value in self.options.items() if swept not in (None, key)})

    def play(self, number: int) -> list[Observation]:
        """Play one of the games. Everyone moves along a seat from each game to the next."""
        count = len(self.players)
        seats = [(player + number) % count for player in range(count)]
        levels = dict(zip(seats, self.players, strict=True))
        trial = self._begin(number)
        trial.run({seat: self.subject.players[level] for seat, level in levels.items()})
        seen = [*self.subject.observe(trial, seats), Observation(MOVES, len(trial.moves))]
        if self.timed:
            seen += [Observation(THINKING, 1000 * seconds, levels[seat]) for seat, seconds in trial.thinking]
        return seen

    def _begin(self, number: int) -> Trial:
        kind = GAMES[self.game].spec.game
        game = kind(len(self.players), self.options, f"{self.seed}/{number}", rules=kind.rules_version)
        events = [event for rule in self.house_rules for event in game.play(kind.parse_move(rule.move))]
        # Chance follows a move's number. Counting from here gives a deal the same luck with the rules and without.
        game.moves_made = 0
        return Trial(game, events=events)


class Findings(Struct, frozen=True):
    experiment: Experiment
    figures: dict[Figure, dict[Part, Estimate]]
    seconds: float
    baseline: Experiment | None
    differences: dict[Figure, dict[Part, Difference]]
    """The experiment's figures less the baseline's, wherever both have one."""


def conduct(
    experiment: Experiment, workers: int | None, on_game: Callable[[], object], baseline: Experiment | None = None
) -> Findings:
    """Games are added up in their own order, so the number of workers changes nothing. None is one a core."""
    began = perf_counter()
    figures: dict[Figure, dict[Part, Estimate]] = {}
    differences: dict[tuple[Figure, Part], Difference] = defaultdict(Difference)
    compared: set[tuple[Figure, Part]] = set()
    with closing(spread(partial(_play_both, experiment, baseline), experiment.games, workers)) as games:
        for changed, plain in games:
            for (figure, part), values in changed.items():
                for value in values:
                    figures.setdefault(figure, {}).setdefault(part, Estimate(figure.rate)).add(value)
            compared.update(plain)
            for key in {*changed, *plain} if baseline else ():
                differences[key].add(changed[key], plain[key])
            on_game()
    in_order = {figure: dict(sorted(parts.items())) for figure, parts in figures.items()}
    shared = {
        figure: {part: differences[figure, part] for part in parts if (figure, part) in compared}
        for figure, parts in in_order.items()
    }
    return Findings(experiment, in_order, perf_counter() - began, baseline, shared)


def _play_both(experiment: Experiment, baseline: Experiment | None, number: int) -> tuple[_Values, _Values]:
    both: tuple[_Values, _Values] = defaultdict(list), defaultdict(list)
    for side, values in zip((experiment, baseline), both, strict=True):
        for figure, value, part in side.play(number) if side else ():
            values[figure, part].append(value)
    return both
