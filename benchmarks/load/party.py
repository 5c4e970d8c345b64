"""The people at one table. They play by DM, and know only what their screens show."""

import asyncio
import itertools
import random
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from benchmarks.load.rig import Rig
from benchmarks.load.screens import NOBODY, Control, choose, controls, find, newest, plays, story
from tests.loopback.interactions import Interaction
from tests.loopback.messages import until
from tests.loopback.model import Channel, Message, Person

T = TypeVar("T")
GAMES = ("bleeder", "anomie")
JOKER_MOVES = ("swap the piles", "everyone pass your hand to the left", "everyone gives me a card")
TIMEOUT = 100
"""Seconds to wait for a screen before the run fails. It is less than a turn's clock, so nobody is timed out."""
DEALT_AT_ONCE = 10
_serial = itertools.count()


class Party:
    def __init__(self, rig: Rig, game: str, people: int = 4, channel: Channel | None = None) -> None:
        world, number = rig.discord.world, next(_serial)
        self.rig, self.game = rig, game
        self.channel = channel or world.add_channel(world.add_guild())
        assert self.channel.guild
        self.people = [world.add_person(f"{name} {number}", self.channel.guild) for name in "ABCD"[:people]]
        self.table = 0
        self.moves = 0
        """In the current game."""
        self.ballots: list[Interaction] = []
        """Those of them that were votes."""
        self.stop_at = 0.0
        """When `keep_playing` ends."""
        self.unshown: dict[Person, float] = {}
        """When each move was made that the channel has yet to show."""
        self._ticks: set[Person] = set()
        self._answered: dict[Person, int | None] = {}
        self._board = Message(0, self.channel, NOBODY)
        self._options: dict[str, str | int] = {}
        self._chance = random.Random(number)

    @property
    def over(self) -> bool:
        return find(controls(self._board), "rematch") is not None

    async def deal(self, **options: str | int) -> None:
        """Open a lobby, join, start, and wait until everyone has a hand."""
        host, *guests = self.people
        self._options = options
        old_hands = {person: newest(person.dm).id for person in self.people}
        self.channel.waiters.add(self._watch_channel)
        self.rig.tally.clicks.append(await self.rig.discord.people.command(host, self.channel, self.game, **options))
        for guest in guests:
            await self._tap_lobby(guest, "join")
        await self._tap_lobby(host, "start")
        my_hand = await self.until(lambda: find(controls(self._board), "hand"))
        self.table, self.moves, self.ballots, self._answered = my_hand.tap.table, 0, [], {}
        await self.until(lambda: all(newest(person.dm).id != old for person, old in old_hands.items()))

    def leave(self) -> None:
        """Give up the channel to another party."""
        self.channel.waiters.discard(self._watch_channel)

    async def move(self, between_taps: float = 0) -> bool:
        """Wait until someone is awaited and make their move, with all its taps. False if the game is over."""
        await self.until(lambda: self.over or self._mover())
        if not (person := self._mover()):
            return False
        pinged, typed = person.id in self._board.pinged, False
        while True:
            # A notification is plain text for a moment.
            await self.until(lambda: plays(newest(person.dm)), person.dm)
            hand = newest(person.dm)
            control = choose(plays(hand), self._chance, typed)
            typed |= control.tap.verb == "joker.write"
            if control.ends_move:
                self.unshown[person] = time.monotonic()
                others = set(self._awaited()) - self.unshown.keys()
                self._ticks = self._ticks | {person} if others else self._ticks - {person}
            click = await self._tap(person, hand, control)
            if not click.acknowledged:
                self.unshown.pop(person, None)
                continue
            if control.tap.verb != "joker.write":
                await self._next_step(hand)
            if control.ends_move:
                break
            await asyncio.sleep(between_taps * self._chance.uniform(0.5, 1.5))
        tally = self.rig.tally
        tally.hand_delays.append(time.monotonic() - click.at)
        tally.moves += 1
        tally.unpinged += not pinged
        self.moves += 1
        self.ballots += [click] if control.tap.arg.startswith("vote.") else []
        self._answered[person] = control.tap.prompt
        return True

    async def finish_early(self) -> None:
        """Tap Finish now, if a lone player's board offers it."""
        if button := find(controls(self._board), "do", "finish"):
            await self._tap(self.people[0], self._board, button)
            await self.until(lambda: self.over)

    async def keep_playing(self, seconds: float, every: float, between_taps: float = 0) -> int:
        """Move on a fixed schedule, dealing again when a game ends. Returns how many moves were made."""
        start, made = time.monotonic(), 0
        due, self.stop_at = start + self._chance.uniform(0, every), start + seconds
        while True:
            await asyncio.sleep(min(due, self.stop_at) - time.monotonic())
            if time.monotonic() >= self.stop_at:
                return made
            if await self.move(between_taps):
                made += 1
                due += every
            else:
                await self.deal(**self._options)

    @property
    def untold(self) -> int:
        """How many of the moves not shown belong in the story. A tick is only tidying, and may wait behind the rest."""
        return len(self.unshown.keys() - self._ticks)

    async def channel_caught_up(self) -> None:
        """Wait for it. Whatever is never shown stays in `unshown`."""
        with suppress(TimeoutError):
            await self.until(lambda: not self.unshown, self.channel)

    async def until(self, check: Callable[[], T | None], *channels: Channel, seconds: float = TIMEOUT) -> T:
        """Watch these channels, or else all of the party's."""
        watched = channels or (self.channel, *(person.dm for person in self.people))
        try:
            return await until(check, *watched, seconds=seconds)
        except TimeoutError as error:
            error.add_note("\n\n".join(f"{newest(each).text}\n{list(newest(each).controls)}" for each in watched))
            raise

    def _mover(self) -> Person | None:
        """Someone whom the board asks for a move, and whose hand offers one."""
        # Nobody waits to see an answer ticked off, which may take long when no requests are spare.
        if self.unshown.keys() - self._ticks:
            return None
        for person in self._awaited():
            offered = plays(newest(person.dm))
            if not offered or person in self.unshown or offered[0].tap.prompt == self._answered.get(person):
                continue
            ballot = find(offered, "do", "vote.")
            if ballot is None or ballot.id in self._board.controls:
                return person
        return None

    def _awaited(self) -> list[Person]:
        text = self._board.text
        return [person for person in self.people if f"<@{person.id}>" in text]

    def _watch_channel(self) -> None:
        """A move is shown when the story goes on, or when its player is no longer awaited."""
        old, self._board, tally = self._board, newest(self.channel), self.rig.tally
        if self.unshown:
            same = old.id == self._board.id and story(old) == story(self._board)
            for person in self.unshown.keys() - (self._awaited() if same else []):
                delays = tally.tick_delays if person in self._ticks else tally.channel_delays
                delays.append(time.monotonic() - self.unshown.pop(person))

    async def _next_step(self, hand: Message) -> None:
        offered = plays(hand)
        await self.until(lambda: plays(newest(hand.channel)) != offered, hand.channel)

    async def _tap_lobby(self, person: Person, verb: str) -> None:
        button = await self.until(lambda: find(controls(self._board), verb))
        lobby = self._board
        await self._tap(person, lobby, button)
        await self.until(lambda: self._board is not lobby)

    async def _tap(self, person: Person, message: Message, control: Control) -> Interaction:
        people = self.rig.discord.people
        if control.values:
            click = await people.select(person, message, control.id, self._chance.choice(control.values))
        else:
            click = await people.click(person, message, control.id)
        self.rig.tally.clicks.append(click)
        if click.modal:
            # Nobody types so fast that the Joker has not been laid yet.
            await self.until(lambda: find(plays(newest(person.dm)), "joker.write"), person.dm)
            click = await people.submit(click, {"text": (words := self._chance.choice(JOKER_MOVES))})
            self.rig.tally.clicks.append(click)
            await self.until(lambda: words in newest(person.dm).text, person.dm)
        return click


async def deal_tables(
    rig: Rig, count: int, dealt: Callable[[Party], object] = lambda party: None, **options: str
) -> list[Party]:
    """Four people at each, and the games in turn."""
    parties = [Party(rig, GAMES[number % len(GAMES)]) for number in range(count)]
    waiting = iter(parties)

    async def dealer() -> None:
        for party in waiting:
            await party.deal(**options)
            dealt(party)

    await asyncio.gather(*(dealer() for _ in range(DEALT_AT_ONCE)))
    return parties
