"""The bot's database, read from outside to check what the people were shown. It never guides their play."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from benchmarks.load.party import Party
from benchmarks.load.screens import newest
from bot.client import Freemove, create_bot
from bot.discord.delivery.scenes import scene_of
from bot.engine.bleeder.moves import Signal
from bot.host.table import Table
from bot.settings import Settings
from bot.show.panel import panel
from bot.show.screen import Row
from tests.loopback.model import Person


class Audit:
    def __init__(self, reader: Freemove) -> None:
        self._reader = reader

    async def table(self, party: Party) -> Table:
        return await self._reader.host.table(party.table)

    async def moves_lost(self, party: Party) -> int:
        """Moves that were made but not stored, or the other way round."""
        table = await self.table(party)
        # A signal is part of the move that it announces.
        stored = table.game.moves_made - sum(isinstance(each, Signal) for each in table.events()) if table.game else 0
        # A ballot can cross with the vote's early close. It is then refused, in a message of its own.
        refused = sum(bool(set(click.reply_ids) - {click.source_id}) for click in party.ballots)
        return abs(party.moves - refused - stored)

    async def stale_hands(self, party: Party, seconds: float) -> int:
        """How many DMs, after up to this long, lack a line or a button of the hand that the stored game calls for."""
        table, reader = await self.table(party), self._reader
        wanted = {}
        for person in party.people:
            screen = panel(reader.presenters[party.game], scene_of(reader.host, table, person.id))
            buttons = [button for block in screen.blocks if isinstance(block, Row) for button in block.buttons]
            wanted[person] = [block for block in screen.blocks if isinstance(block, str)]
            wanted[person] += [f"{button.tap} {button.label}" for button in buttons]

        def shown(person: Person) -> str:
            hand = newest(person.dm)
            return "\n".join([hand.text, *(f"{name} {part.get('label')}" for name, part in hand.controls.items())])

        def stale() -> int:
            return sum(any(line not in shown(person) for line in lines) for person, lines in wanted.items())

        with suppress(TimeoutError):
            await party.until(lambda: not stale(), seconds=seconds)
        return stale()


@asynccontextmanager
async def open_audit(database: Path) -> AsyncIterator[Audit]:
    """An unstarted bot does the reading. With its clocks off, it leaves deadlines out of a hand."""
    reader = create_bot(Settings(database=database, pace=0, clocks=False))
    await reader.store.database.open()
    try:
        await reader.load_cogs()
        yield Audit(reader)
    finally:
        await reader.close()
