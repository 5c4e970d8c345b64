"""A real host and database with no Discord, on a clock that the test moves."""

import asyncio

import msgspec
import pytest
from msgspec.structs import replace

from bot.domain.refusals import RefusedError
from bot.domain.tables import Clearance, Notice, Person, Setup, Tempo, Words
from bot.drafting import proposing
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.moves import Propose
from bot.games import GAMES
from bot.host import lobby, play, seating
from bot.host.host import Host
from bot.store.store import Store
from tests.play.club import InOrder, rigged

MIKA, JO, SAM, AL = PEOPLE = [Person(n, name) for n, name in enumerate(("Mika", "Jo", "Sam", "Al"), 101)]
NEWCOMER, MODERATOR = Person(105, "Nia"), Person(106, "Max", moderator=True)
GUILD, CHANNEL = 1, 10
SPECS = {name: game.spec for name, game in GAMES.items()}
POSITIONS = {
    "anomie": {
        "hands": [["JOKER", "KS", "2C"], ["3C", "4C", "5C"], ["3D", "4D", "5D"], ["3H", "4H", "5H"]],
        "objectives": [["7H"], ["9C"], ["4S"], ["10D"]],
        "deck": ["6C", "6D", "6H", "6S", "8C", "8D"],
        "in": ["7S"],
        "out": ["8H", "9H"],
    },
    "bleeder": None,
}
SWAP = (idioms.swap(idioms.IN, idioms.OUT),)
TWO_MOVES = (*SWAP, *SWAP)
"""Computers abstain on it."""
BURN = (idioms.move(idioms.OUT, idioms.GONE),)


def adding(effects):
    return f"add {msgspec.json.encode(effects).decode()}"


class Harness:
    """People are seated in the order that they join, and computers after them."""

    def __init__(self, path, monkeypatch):
        self.path, self.wall, self.ticks = path, 1_800_000_000.0, 0.0
        self.id, self.host, self.told, self.pace = None, None, [], 0
        self._timers = []
        loop = asyncio.get_running_loop()
        call_at = loop.call_at

        def noted(*args, **kwargs):
            self._timers.append(call_at(*args, **kwargs))
            return self._timers[-1]

        monkeypatch.setattr(loop, "time", lambda: self.ticks)
        monkeypatch.setattr(loop, "call_at", noted)
        monkeypatch.setattr(lobby, "Dice", InOrder)

    async def boot(self):
        self.host = Host(Store(self.path), lambda: self.wall, self.pace)
        self.host.listener = self.told.append
        for name, spec in SPECS.items():
            self.host.offer(replace(spec, game=rigged(spec.game, POSITIONS[name])))
        await self.host.store.database.open()
        await self.host.start()
        await self.settle()

    async def shut(self):
        await self.host.close()
        await self.host.store.database.close()

    async def restart(self, downtime=0, pace=0):
        await self.shut()
        self.wall, self.pace = self.wall + downtime, pace
        await self.boot()

    async def settle(self):
        for _ in range(3):
            await asyncio.sleep(0)
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.gather(*others)

    async def wait(self, seconds):
        """Let time pass with the bot up, ringing each timer on the way."""
        end = self.ticks + seconds
        while self.ticks < end:
            self._timers = [timer for timer in self._timers if timer.when() > self.ticks and not timer.cancelled()]
            # A hair late, as real timers are.
            step = min([end, *(timer.when() for timer in self._timers)]) - self.ticks + 1e-4
            self.ticks, self.wall = self.ticks + step, self.wall + step
            await self.settle()

    @property
    def table(self):
        return next(table for table in reversed(self.told) if table.id == self.id)

    @property
    def state(self):
        return self.table.state

    def news(self, kind):
        """Whom each notice of this kind was about."""
        return [line.user for line in self.table.lines if isinstance(line, Notice) and line.news is kind]

    def moves(self):
        return [line for line in self.table.lines if isinstance(line, str)]

    def time_left(self):
        """Seconds by seat, as the board would show them."""
        on_the_wall = self.host.time.on_the_wall
        self.host.time.now()
        left = {prompt.seat: on_the_wall(clock.due) - self.wall for prompt, clock in self.table.ticking()}
        return pytest.approx(left, abs=1.01)

    async def do(self, action, *args):
        await self.host.apply(self.id, action, *args)
        await self.settle()

    async def refused(self, action, *args):
        """Why an action is refused, having checked that it changed nothing."""
        before = self.table
        with pytest.raises(RefusedError) as refusal:
            await self.do(action, *args)
        assert self.table is before
        return refusal.value.why

    async def at_once(self, *jobs):
        """Race these. Each gives the reason that it was refused, or None."""

        async def attempt(job):
            try:
                await (self.host.apply(self.id, *job) if isinstance(job, tuple) else job)
            except RefusedError as refusal:
                return refusal.why

        whys = await asyncio.gather(*map(attempt, jobs))
        await self.settle()
        return whys

    async def lobby(self, game="bleeder", people=4, tempo=Tempo.LIVE, invite_only=False, channel=CHANNEL, **options):
        setup = Setup(options, tempo, invite_only=invite_only)
        self.id = (await self.host.open(game, GUILD, channel, MIKA, setup)).id
        for person in PEOPLE[1:people]:
            await self.do(seating.join, person)

    async def start(self, game="bleeder", people=4, **setup):
        await self.lobby(game, people, **setup)
        await self.do(lobby.start, MIKA)

    def click(self, person, text=None, words=None):
        """What a button made just now would do: a move in notation without its seat, or else the first legal one."""
        seat, game = self.state.seat_of(person.id), self.table.game
        move = game.parse_move(f"{seat} {text}") if text else game.legal_moves(seat)[0]
        prompt = self.table.prompt_for(seat)
        return play.move, person, prompt and prompt.id, lambda view, company: [move], words

    async def move(self, person, text=None, words=None):
        await self.do(*self.click(person, text, words))

    async def lay_joker(self, people=4, **setup):
        await self.start("anomie", people, **setup)
        await self.move(MIKA, "play JOKER in free")

    async def propose(self, effects=SWAP, text="swap the piles", held=False):
        await self.do(
            proposing.propose,
            MIKA,
            self.table.prompt_for(0).id,
            Propose(0, effects),
            Words(MIKA.id, text, Clearance.HELD if held else Clearance.SHOWN),
        )

    async def play_out(self):
        while self.state.live:
            await self.move(PEOPLE[self.table.ticking()[0][0].seat])

    def on_disk(self):
        return b"".join(file.read_bytes() for file in self.path.parent.iterdir() if not file.name.endswith("-shm"))
