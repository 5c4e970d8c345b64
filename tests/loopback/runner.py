"""A bot as a real process, to be started, stopped and killed."""

import asyncio
import contextlib
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, Self

import psutil

from tests.loopback.server import Loopback

ROOT = Path(__file__).parents[2]


class StartFailed(Exception):
    """The process exited, or ran out of time, before it connected. The message ends with its log."""


class BotProcess:
    """`freemove run` or the baseline. Its database and log are in `folder`, and outlive restarts."""

    def __init__(
        self,
        discord: Loopback,
        folder: Path,
        program: Literal["run", "baseline"] = "run",
        *,
        pace: float = 0,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.database = folder / "freemove.db"
        self.log_path = folder / f"{program}.log"
        self._gateway = discord.gateway
        self._folder = folder
        self.command: tuple[str | Path, ...] = (sys.executable, "-m", "tests.loopback.launch", program)
        self._process: asyncio.subprocess.Process | None = None
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("FREEMOVE_")},
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            "LOOPBACK_PORT": str(discord.world.port),
            "DISCORD_TOKEN": discord.world.token,
            "FREEMOVE_DATABASE": str(self.database),
            "FREEMOVE_PACE": f"{pace:g}",
            **(env or {}),
        }

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()

    @property
    def process(self) -> asyncio.subprocess.Process:
        """The latest process, for its `pid`, its `returncode` or to `wait()` on."""
        assert self._process, "The bot has not been started"
        return self._process

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    def drawing_processes(self) -> list[psutil.Process]:
        """There is one, except while it is being replaced."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.NoSuchProcess):
                found += [] if "resource_tracker" in " ".join(child.cmdline()) else [child]
        return found

    @property
    def log(self) -> str:
        """All that every start has printed so far."""
        return self.log_path.read_text(encoding="utf-8", errors="replace")

    async def start(self, seconds: float = 30) -> None:
        """Launch the process and wait until it has identified on the gateway."""
        assert not self.running, "The bot is already running"
        identifies = self._gateway.identifies
        self._process = await self._launch()
        connected = asyncio.create_task(self._gateway.wait_for_identify(identifies + 1))
        exited = asyncio.create_task(self._process.wait())
        done: set[asyncio.Task[object]] = set()
        try:
            done, _ = await asyncio.wait((connected, exited), timeout=seconds, return_when="FIRST_COMPLETED")
        finally:
            connected.cancel()
            exited.cancel()
            if connected not in done:
                await self.kill()
        if connected not in done:
            raise StartFailed(f"The bot never connected (exit {self._process.returncode}):\n{self.log[-4000:]}")

    async def _launch(self) -> asyncio.subprocess.Process:
        # Running in the folder keeps a developer's own .env out of reach.
        with self.log_path.open("ab") as log:
            return await asyncio.create_subprocess_exec(
                *self.command,
                cwd=self._folder,
                env=self.environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def terminate(self, seconds: float = 10) -> int:
        """Send SIGTERM (on Windows, a kill) and return the exit code. Too slow an exit is a TimeoutError."""
        self.process.terminate()
        try:
            return await asyncio.wait_for(self.process.wait(), seconds)
        finally:
            await self.kill()

    async def kill(self) -> None:
        """kill -9, if it is still running."""
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                self.process.kill()
            await self.process.wait()

    async def restart(self) -> None:
        """kill -9, then start again on the same database."""
        await self.kill()
        await self.start()
