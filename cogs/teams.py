"""Splitting a lobby into teams, and keeping its channel up to date with them."""

from contextlib import suppress
from functools import partial

from bot.client import Freemove
from bot.discord import access
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap
from bot.domain.refusals import RefusedError, Why
from bot.host import lobby, teams
from bot.host.scheduler import RETRY_SECONDS
from bot.host.table import Table
from bot.show.language import speaking
from bot.show.lobby import one_table_instead
from bot.show.refusals import ObstacleError
from bot.store.database import StoreError


class Teams(FreemoveCog):
    def __init__(self, bot: Freemove) -> None:
        super().__init__(bot)
        self._splitting: set[int] = set()
        self._reported: dict[int, tuple[str, list[int]]] = {}
        """Each live team's last progress and people. Most moves leave them as they were."""
        self.host.watchers.append(self._changed)

    @on_tap("split", Ack.UPDATE)
    async def split(self, click: Click) -> None:
        table = await self.table(click)
        self.host.check(table, lobby.start, click.person)
        if table.id in self._splitting:
            raise RefusedError(Why.OPENING)
        self._splitting.add(table.id)
        try:
            await self.publisher.track(table, click)
            await self._split(click, table)
        finally:
            self._splitting.remove(table.id)

    async def _split(self, click: Click, table: Table) -> None:
        state, interaction = table.state, click.interaction
        if obstacle := await access.obstacle_here(interaction):
            raise ObstacleError(obstacle)
        needed, threads = state.tables_needed(table.spec.game.seat_counts[-1]), list[int]()
        obstacle = await access.obstacle_here(interaction, new_thread=True)
        with suppress(RefusedError):
            for team in range(1, needed + 1) if needed > 1 and not obstacle else ():
                threads.append(await self.new_thread(interaction.channel, state.game, state.setup.language, team))
        if len(threads) > 1:
            await self.host.apply(table.id, teams.split, click.person, threads)
            return
        await self.host.apply(table.id, lobby.start, click.person)
        if needed > 1:
            await click.whisper(one_table_instead(obstacle))

    def _changed(self, table: Table) -> None:
        if table.state.parent and table.game:
            presenter, view = self.presenter(table), table.game.view()
            with speaking(table.state.setup.language):
                progress = presenter.progress(view)
                harder = table.game.over and presenter.next_challenge(view, table.state.setup.options)
            if not table.state.live or self._reported.get(table.id) != (progress, table.state.people):
                self.tasks.soon(table.id, partial(self._report, table, progress, harder[0] if harder else ""))

    async def _report(self, table: Table, progress: str, onwards: str) -> None:
        self._reported.pop(table.id, None)
        try:
            await self.host.apply(table.state.parent or 0, teams.report, table, progress, onwards)
        except StoreError:
            self.tasks.later(("again", table.id), RETRY_SECONDS, partial(self._report, table, progress, onwards))
        except RefusedError:
            return
        if table.state.live:
            self._reported[table.id] = progress, table.state.people
