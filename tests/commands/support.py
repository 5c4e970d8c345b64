"""Running `freemove` as an operator would."""

import asyncio
import os
from typing import NamedTuple

from bot.cli import main
from tests.loopback.runner import ROOT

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
