"""One game between computers, asked for their moves as the host asks them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from msgspec import Struct

from bot.engine.contract import AnyGame, Company, Move
from bot.engine.dice import Dice
from bot.lab.figures import Figure, Observation
from bot.players.contract import Player, Players


@dataclass
class Trial:
    """A game and what has happened in it."""

    game: AnyGame
    company: Company = field(default_factory=Company)
    moves: list[Move] = field(default_factory=list)
    events: list[Any] = field(default_factory=list)
    thinking: list[tuple[int, float]] = field(default_factory=list)
    """The seat and the seconds of each decision."""

    def __post_init__(self) -> None:
        self._start = self.game.copy()

    def replay(self) -> Iterator[AnyGame]:
        """The game as it stood after each move."""
        game = self._start.copy()
        for move in self.moves:
            game.play(move)
            yield game

    def play(self, move: Move) -> None:
        self.events += self.game.play(move)
        self.moves.append(move)

    def next_move(self, computers: Mapping[int, Player]) -> Move | None:
        """The move of the first awaited computer that has one."""
        game = self.game
        awaited = {prompt.seat for prompt in game.prompts()}
        for seat in sorted(seat for seat in computers if seat in awaited):
            view, dice = game.view(seat), Dice(game.seed, f"computer/{game.moves_made}/{seat}")
            began = perf_counter()
            move = computers[seat](view, self.events, self.company, dice)
            if move is not None:
                self.thinking.append((seat, perf_counter() - began))
                return move
        return None

    def run(self, computers: Mapping[int, Player]) -> None:
        """Play until the game is over or waits for a person."""
        while (move := self.next_move(computers)) is not None:
            self.play(move)


WIN_SHARE = Figure("win_share", "Share of wins", rate=True, per_player=True)


def observe_winners(trial: Trial, seats: list[int]) -> Iterator[Observation]:
    outcome = trial.game.outcome()
    assert outcome is not None
    for player, seat in enumerate(seats):
        yield Observation(WIN_SHARE, 1 / len(outcome.winners) if seat in outcome.winners else 0, player)


class HouseRule(Struct, frozen=True):
    text: str
    reading: str
    """What the text was taken to mean."""
    move: str
    """The move that makes it, before the first of a game's own."""


class Subject(Struct, frozen=True):
    """All that the lab needs to study a game."""

    players: Players
    observe: Callable[[Trial, list[int]], Iterator[Observation]] = observe_winners
    """From a finished game, and the seat of each of the players named."""
    charted: tuple[Figure, ...] = (WIN_SHARE,)
    read_rule: Callable[[str], HouseRule] | None = None
    """For a game that takes house rules. It raises MalformedError for a text that it cannot read outright."""
