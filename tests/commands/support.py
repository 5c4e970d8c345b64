"""Running `freemove` as an operator would."""

import asyncio
import os
import random
from typing import NamedTuple

from bot.cli import main
from tests.chaos.screens import board_in, offering, taps
from tests.loopback.messages import until
from tests.loopback.runner import ROOT
from tests.play.club import leads_onwards

# Shaped like a real one, and put together here so that secret scanners do not take it for one.
TOKEN = ".".join(("M" * 26, "Gabcde", "s3cr3t_-" * 5))


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def complaint(self):
        """The one line on standard error, of a command that failed."""
        assert self.code != 0
        [line] = self.err.splitlines()
        return line


async def freemove(capsys, *words):
    """In a thread, so that a bot or a loopback Discord in this process keeps running."""
    capsys.readouterr()
    code = await asyncio.to_thread(main, [str(word) for word in words])
    return Outcome(code, *capsys.readouterr())


def launch_environment(server):
    return os.environ | {"PYTHONPATH": str(ROOT), "LOOPBACK_PORT": str(server.world.port)}


async def play_bleeder_alone(server, person, channel):
    """Tap at random in the DM until the game is over."""
    chance = random.Random(1)

    def over():
        return offering(board_in(channel), "rematch")

    await server.people.command(person, channel, "bleeder")
    lobby = await until(lambda: board_in(channel), channel)
    await server.people.click(person, lobby, offering(lobby, "start")[0])
    hand = None
    while True:
        await until(lambda seen=hand: over() or person.dm.history()[-1:] not in ([], [seen]), channel, person.dm)
        if over():
            return
        hand = person.dm.history()[-1]
        if choices := [key for key, tap in taps(hand).items() if leads_onwards(tap)]:
            await server.people.click(person, hand, chance.choice(choices))
