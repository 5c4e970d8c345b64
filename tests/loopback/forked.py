"""`freemove run` as a real process that starts at once, because its imports were done before it was forked."""

import asyncio
import multiprocessing
import os
import sys
from functools import partial
from types import SimpleNamespace

import psutil

from bot import client
from bot.client import COGS, Freemove
from bot.discord.delivery import board, table_sync
from bot.discord.transport import card_emojis, errors, gateway
from bot.domain import tempo
from bot.domain.tables import Tempo
from bot.games import GAMES, presenters
from bot.host import lobby, scheduler
from bot.runtime import rate_limiter, render_pool
from bot.show.art.faces import digest
from bot.show.language import load_catalogues
from tests.loopback import launch
from tests.loopback.runner import BotProcess

COG_MODULES = [*(game.cog for game in GAMES.values()), *(cog.partition(":")[0] for cog in COGS)]
# These are cached, so the fork server does them once for every start.
load_catalogues()
presenters()
digest()
if sys.platform == "win32":
    CONTEXT = multiprocessing.get_context("spawn")
else:
    CONTEXT = multiprocessing.get_context("forkserver")
    CONTEXT.set_forkserver_preload([__name__, "bot.cli", "bot.commands.run", *COG_MODULES])


class ForkedBot(BotProcess):
    """Its retries come sooner, and a `live` table allows `turn` seconds a move. Other tempos are as they were.

    It uploads card emojis only if asked to, and paces itself for a global limit of `per_second` requests.
    Every table has the seed `deal`, if one is given.
    `gateway_constants` replaces those of `bot.discord.transport.gateway` at the next start.
    """

    def __init__(self, *args, turn=120, emojis=False, per_second=50, deal=None, env=None, **kwargs):
        super().__init__(*args, env={"FREEMOVE_CARD_EMOJIS": str(emojis)} | (env or {}), **kwargs)
        self._tuning = turn, per_second, deal
        self.gateway_constants = {"LONGEST_WAIT": 0.5, "CONNECT_SECONDS": 4}
        self.upload_seconds = board.UPLOAD_SECONDS

    async def _launch(self):
        self.log_path.touch()
        args = (
            self._folder,
            self.environment,
            self.log_path,
            *self._tuning,
            self.gateway_constants,
            self.upload_seconds,
        )
        process = CONTEXT.Process(target=_run, args=args, daemon=True)
        await asyncio.to_thread(process.start)
        return Child(process)


class Child:
    """As much of `asyncio.subprocess.Process` as `BotProcess` needs."""

    def __init__(self, process):
        self._process = process
        self.pid, self.kill, self.terminate = process.pid, process.kill, process.terminate

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110 (Windows cannot wait on a process's handle)
            await asyncio.sleep(0.01)
        return self.returncode


async def _identify_at_once(bot, shard_id, *, initial=False):
    """discord.py waits five seconds before each new session but the first."""


def _fork_the_first_drawing_process():
    """Spawning it costs more than all the rest of a start. Forking is safe only before there are threads or sockets."""
    methods = iter(["fork"])
    render_pool.get_context = lambda usual: multiprocessing.get_context(next(methods, usual))
    os.register_at_fork(after_in_child=_close_the_lock_file)


def _close_the_lock_file():
    for file in psutil.Process().open_files():
        if file.path.endswith(".lock"):
            os.close(file.fd)


def _run(folder, environment, log_path, turn, per_second, deal, gateway_constants, upload_seconds):
    # A daemon may not start the drawing process.
    multiprocessing.current_process().daemon = False
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.stdout = sys.stderr = log_path.open("a", encoding="utf-8", buffering=1)
    tempo.TIMEOUTS[Tempo.LIVE] = tempo.Timeouts(turn, 2 * turn, turn, pause=turn, idle=300, lobby_host=300)
    errors.SHORTEST_WAIT, errors.LONGEST_WAIT = 0.1, 1
    card_emojis.RETRY_SECONDS = scheduler.RETRY_SECONDS = table_sync.REPOST_DELAY = 0.5
    vars(gateway).update(gateway_constants)
    board.SLOW_SECONDS = min(board.SLOW_SECONDS, turn / 4)
    board.UPLOAD_SECONDS = upload_seconds
    render_pool.DRAW_SECONDS = 2
    rate_limiter.HARD_LIMIT = rate_limiter.HARD_LIMIT * per_second // 50
    client.RateLimiter = partial(client.RateLimiter, per_second=rate_limiter.PER_SECOND * per_second // 50)
    if deal:
        lobby.secrets = SimpleNamespace(token_hex=lambda _: deal, randbits=lobby.secrets.randbits)
    if sys.platform == "linux":
        _fork_the_first_drawing_process()
    Freemove.before_identify_hook = _identify_at_once
    sys.argv = ["freemove", "run"]
    launch.main()
