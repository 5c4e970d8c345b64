"""What goes wrong for every table at once."""

import asyncio
import random
import sqlite3
import sys
from contextlib import closing, contextmanager, suppress

import psutil

from tests.loopback.faults import Fault

FAULTY_REQUESTS = 0.02


@contextmanager
def disk_full(bot):
    """Writes fail beyond a point that leaves room for the log, and that the database has long passed. Linux only."""
    import resource

    before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (bot.log_path.stat().st_size + 20_000, before[1]))
    try:
        yield
    finally:
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def database_locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


class GlobalFaults:
    def __init__(self, run):
        self._run, self._bot, self._discord = run, run.bot, run.discord
        self._chance = random.Random(run.seed)
        self._kills = asyncio.Queue()
        self._posted = asyncio.Event()
        self._armed = False
        self._one_at_a_time = asyncio.Lock()
        run.discord.messages.observers.append(self._kill_before_the_reply)

    def request_kill(self):
        self._kills.put_nowait(None)

    async def wait_for_kills(self):
        await self._kills.join()

    async def inject(self):
        self._discord.faults.sprinkle(FAULTY_REQUESTS, route="/channels|/webhooks|/interactions|/guilds|/applications")
        await asyncio.gather(self._kill_on_request(), self._inject_in_turn())

    async def _kill_on_request(self):
        while True:
            await self._kills.get()
            async with self._one_at_a_time:
                # Half of them come at the worst moment: Discord has made a message, and the bot has yet to hear.
                self._armed = self._chance.random() < 0.5
                self._posted.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._posted.wait(), 1 if self._armed else self._chance.uniform(0, 0.2))
                self._armed = False
                await self._bot.kill()
                self._run.counts["kill -9"] += 1
                await self._start_again()
            self._kills.task_done()

    def _kill_before_the_reply(self, change):
        if self._armed and change.kind == "create" and change.message.author.bot and not change.message.ephemeral:
            self._armed = False
            self._bot.process.kill()
            self._posted.set()

    async def _start_again(self):
        # With nobody else holding it open, the bot has to recover the database itself.
        self._run.database.close()
        await self._bot.start()

    async def _inject_in_turn(self):
        faults = [self.outage, self.gateway_dropped, self.tokens_expired, self.database_locked, self.sigterm]
        faults += [self.gateway_outage, self.started_in_an_outage, self.emojis_deleted, self.old_edits_refused]
        faults += [self.drawing_process_stopped, self.drawing_process_killed]
        faults += [self.disk_full] if sys.platform == "linux" else []
        while True:
            for fault in self._chance.sample(faults, len(faults)):
                await asyncio.sleep(self._chance.uniform(8, 20))
                async with self._one_at_a_time:
                    await fault()
                self._run.counts[fault.__name__.replace("_", " ")] += 1

    async def outage(self):
        seconds = self._chance.uniform(1, 6)
        self._discord.faults.outage(seconds, self._chance.choice((Fault.ERROR_503, Fault.ERROR_500, Fault.RESET)))
        await asyncio.sleep(seconds)

    async def gateway_dropped(self):
        self._discord.gateway.drop(resumable=self._chance.random() < 0.7)
        await self._discord.gateway.connected.wait()

    async def gateway_outage(self):
        self._discord.gateway.go_down(resumable=self._chance.random() < 0.5)
        await asyncio.sleep(self._chance.uniform(1, 4))
        self._discord.gateway.come_back()
        await self._discord.gateway.connected.wait()

    async def started_in_an_outage(self):
        await self._bot.kill()
        self._discord.faults.outage(1.5, Fault.ERROR_503)
        self._discord.gateway.go_down()
        asyncio.get_running_loop().call_later(2.5, self._discord.gateway.come_back)
        await self._start_again()

    async def emojis_deleted(self):
        emojis = self._discord.world.emojis
        for emoji in self._chance.sample(sorted(emojis), min(len(emojis), 5)):
            del emojis[emoji]

    async def old_edits_refused(self):
        messages = self._discord.messages
        before, messages.editable_seconds = messages.editable_seconds, 5
        await asyncio.sleep(2)
        messages.editable_seconds = before

    async def drawing_process_stopped(self):
        """It is resumed if the bot has not needed it meanwhile, or it would outlive the next kill."""
        for process in self._bot.drawing_processes():
            with suppress(psutil.NoSuchProcess):
                process.suspend()
                try:
                    await asyncio.sleep(4)
                finally:
                    process.resume()

    async def drawing_process_killed(self):
        for process in self._bot.drawing_processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()

    async def tokens_expired(self):
        self._discord.interactions.expire_tokens()

    async def database_locked(self):
        with database_locked(self._bot.database):
            await asyncio.sleep(1.5)

    async def disk_full(self):
        with disk_full(self._bot):
            await asyncio.sleep(1)

    async def sigterm(self):
        with suppress(TimeoutError):
            await self._bot.terminate(seconds=10)
        if self._bot.process.returncode and sys.platform != "win32":
            self._run.findings.append(f"SIGTERM: exit code {self._bot.process.returncode}")
        await self._start_again()
