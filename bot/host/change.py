"""A change to a table that is not yet committed. If it is refused halfway, it is simply dropped."""

from dataclasses import replace
from itertools import takewhile

import msgspec

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import News, Notice, Person, Status, TableState, Words
from bot.engine.contract import AnyGame, Move
from bot.host import sittings
from bot.host.table import Table

FORMER_NAMES = 10


class Change:
    def __init__(self, before: Table, now: float, lost: float = 0) -> None:
        self.before = before
        self.now = now
        self.lost = lost
        """How far Unix time is ahead of `now`, which is uptime."""
        self.state = msgspec.msgpack.decode(msgspec.msgpack.encode(before.state), type=TableState)
        self.table = replace(before, state=self.state, game=before.game and before.game.copy())
        self.require = self.table.require
        self.unfinished = False
        """Whether computers have more to do than one change had time for."""
        self.opened: list[Change] = []
        """The first changes of new tables, which are committed with this one or not at all."""

    @property
    def game(self) -> AnyGame:
        """The game, which must be under way."""
        self.require(Status.PLAYING)
        assert self.table.game is not None
        return self.table.game

    @property
    def empty(self) -> bool:
        before, after = self.before, self.table
        return (before.state, len(before.lines), before.words) == (after.state, len(after.lines), after.words)

    @property
    def clock_time(self) -> float:
        """What players' clocks read. They stand still during a pause."""
        return self.state.pause.since if self.state.pause else self.now

    @property
    def unix_time(self) -> float:
        return self.now + self.lost

    def open(self, table: Table) -> "Change":
        self.opened.append(Change(table, self.now, self.lost))
        return self.opened[-1]

    def require_host(self, person: Person, *statuses: Status, or_moderator: bool = False) -> None:
        self.require(*statuses)
        # A host who has left keeps the title while everyone else is away, but not the powers.
        hosting = person.id == self.state.host and self.state.seat_of(person.id) is not None
        if not hosting and not (or_moderator and person.moderator):
            raise RefusedError(Why.HOST_ONLY if self.state.host else Why.NOT_SEATED)
        self.heard_from(person)

    def seat_of(self, person: Person) -> int:
        seat = self.table.require_seat(person.id)
        self.heard_from(person)
        return seat

    def heard_from(self, person: Person) -> None:
        state = self.state
        state.touched = self.now
        if person.id == state.host:
            state.host_seen = self.now
        if person.name is not None and state.includes(person.id):
            if (old := state.names.get(person.id, person.name)) != person.name:
                state.former_names[person.id] = [*state.former_names.get(person.id, ()), old][-FORMER_NAMES:]
            state.names[person.id] = person.name

    def play(self, move: Move) -> None:
        game = self.game
        sittings.record(self.table)
        self.table.log += (tuple(game.play(move)),)
        sittings.count(self.state, move, game.moves_made - 1)
        self.table.lines += (str(move),)
        if game.over:
            self.state.status = Status.OVER
        self._skip_needless_review()

    def announce(self, news: News, user: int | None = None) -> None:
        notice = Notice(news, user)
        self.table.log += (notice,)
        self.table.lines += (notice,)

    def announce_once(self, news: News, user: int | None, *alike: News) -> None:
        """Announce it, unless this or the like has been said of them since the last move."""
        since_last_move = takewhile(lambda line: isinstance(line, Notice), reversed(self.table.lines))
        if {Notice(each, user) for each in (news, *alike)}.isdisjoint(since_last_move):
            self.announce(news, user)

    def set_words(self, move: int, words: Words) -> None:
        self.table.words = {**self.table.words, move: words}
        self._skip_needless_review()

    def close(self, news: News) -> None:
        """A game whose result is certain has that result, so that ending it erases no loss."""
        state = self.state
        if not state.live:
            return
        self.announce(news)
        if state.starts is not None and {*state.people, *state.queue} - {state.host}:
            self.announce(News.CALLED_OFF)
        for move in self.game.closing_moves() if state.status is Status.PLAYING and news is not News.FAULTY else ():
            self.play(move)
        if state.live:
            state.status = Status.CLOSED

    def _skip_needless_review(self) -> None:
        if self.table.needless_review():
            self.play(self.game.timeout_move(None))
