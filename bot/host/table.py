"""A table as it was last committed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.domain.game_spec import GameSpec
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, Clock, Happening, Notice, Status, TableState, Words
from bot.domain.tempo import NIGHT_WAIT, TIMEOUTS, Timeouts
from bot.engine.contract import AnyGame, Company, Prompt, Wait
from bot.store.tables import Line, StoredTable


@dataclass(slots=True)
class Table:
    """Never altered once the host has published it, so it can be read without the lock."""

    spec: GameSpec
    state: TableState
    seed: str
    game: AnyGame | None = None
    lines: tuple[Line, ...] = ()
    log: tuple[Happening, ...] = ()
    """What everyone saw of each line."""
    words: Mapping[int, Words] = field(default_factory=dict)

    @classmethod
    def replayed(cls, spec: GameSpec, stored: StoredTable) -> "Table":
        table = cls(spec, stored.state, stored.seed, None, tuple(stored.lines), (), stored.words)
        game = table.game = table.dealt() if table.state.sat else None
        table.log = tuple(
            line if isinstance(line, Notice) else tuple(game.play(game.parse_move(line)) if game else ())
            for line in table.lines
        )
        return table

    def dealt(self) -> AnyGame:
        """The game before its first move."""
        state = self.state
        return self.spec.game(len(state.seats), state.setup.options, self.seed, rules=state.rules)

    @property
    def id(self) -> int:
        return self.state.id

    @property
    def moves(self) -> list[str]:
        return [line for line in self.lines if isinstance(line, str)]

    @property
    def timeouts(self) -> Timeouts:
        return TIMEOUTS[self.state.setup.tempo]

    @property
    def idle_limit(self) -> float:
        """How long it stays open with nothing happening. People drift in to a game night."""
        return max(self.timeouts.idle, NIGHT_WAIT if self.state.night and not self.game else 0)

    @property
    def running(self) -> bool:
        """Whether clocks tick and computers move, which needs at least one person present."""
        return self.state.status is Status.PLAYING and not self.state.pause and bool(self.state.people)

    @property
    def mentioned(self) -> set[int]:
        """Everyone whose id is stored with this table. A house rule's author may never have sat at it."""
        return self.state.mentioned | {words.author for words in self.words.values() if words.author > 0}

    def require(self, *statuses: Status) -> None:
        status = self.state.status
        if status not in statuses:
            why = {Status.LOBBY: Why.NOT_STARTED, Status.PLAYING: Why.STARTED}.get(status, Why.FINISHED)
            raise RefusedError(why, self.state)

    def require_seat(self, user: int) -> int:
        state, seat = self.state, self.state.seat_of(user)
        if seat is None:
            seatless = Why.SEAT_TAKEN if state.lost_seat(user) else Why.NOT_SEATED
            raise RefusedError(Why.BARRED if user in state.barred else seatless, state)
        return seat

    def events(self) -> list[Any]:
        return [event for happening in self.log if isinstance(happening, tuple) for event in happening]

    def prompts(self) -> Sequence[Prompt]:
        return self.game.prompts() if self.game and self.state.status is Status.PLAYING else ()

    def prompt_for(self, seat: int | None) -> Prompt | None:
        return next((prompt for prompt in self.prompts() if prompt.seat == seat), None)

    def for_computer(self, prompt: Prompt) -> bool:
        if prompt.seat is None:
            return False
        seat = self.state.seats[prompt.seat]
        covered = seat.covered is not None and (seat.covered == prompt.span or prompt.wait in (Wait.DRAFT, Wait.RACE))
        return covered or not seat.attended

    def needless_review(self) -> bool:
        """Whether the game is waiting for a moderator who has no words to release."""
        if not (review := self.prompt_for(None)):
            return False
        typed = (self.words.get(move) for move in review.quotes)
        return not any(words and words.clearance is Clearance.HELD for words in typed)

    def company(self) -> Company:
        covered = {prompt.seat for prompt in self.prompts() if self.for_computer(prompt)}
        people = frozenset(n for n, seat in enumerate(self.state.seats) if seat.attended)
        return Company(people - covered, self.state.seat_of(self.state.host), people & covered)

    def ticking(self) -> list[tuple[Prompt, Clock]]:
        """The prompts that people owe an answer to, with their clocks."""
        owed = [prompt for prompt in self.prompts() if not self.for_computer(prompt)] if self.running else []
        clocks = self.state.clocks
        return [(prompt, clock) for prompt in owed if (clock := clocks.get(clock_key(prompt.seat, prompt.wait)))]


def clock_key(seat: int | None, wait: Wait) -> str:
    return f"{seat} {wait.name.lower()}"
