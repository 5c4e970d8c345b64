"""Private replays that quote someone's words, kept up to date for as long as their tokens last."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord

from bot.discord.transport.errors import FAILURES
from bot.discord.transport.interaction_token import LIFETIME, InteractionToken, edited_by
from bot.domain.refusals import RefusedError
from bot.host.host import Host
from bot.host.table import Table
from bot.runtime.keyed_tasks import KeyedTasks
from bot.show.screen import Screen
from bot.store.database import StoreError

Render = Callable[[Table], Screen]


@dataclass
class _Open:
    token: InteractionToken
    render: Render
    revision: int


class OpenReplays:
    def __init__(self, host: Host, tasks: KeyedTasks) -> None:
        self._host, self._tasks = host, tasks
        self._open: dict[int, dict[int, _Open]] = {}
        """By table, then by message."""
        host.watchers.append(self._changed)

    async def watch(self, interaction: discord.Interaction, table: Table, render: Render) -> None:
        """Call this once the interaction's message shows `render(table)`."""
        if not any(words.text for words in table.words.values()):
            return
        message = edited_by(interaction) or (await interaction.original_response()).id
        replay = _Open(InteractionToken(interaction), render, table.state.revision)
        self._open.setdefault(table.id, {})[message] = replay
        # The words may have been struck while the message was on its way.
        self._changed(table)

    def _changed(self, table: Table) -> None:
        if table.id in self._open:
            self._tasks.soon(table.id, partial(self._refresh, table.id))

    async def _refresh(self, table_id: int) -> None:
        replays = self._open.get(table_id, {})
        with suppress(RefusedError, StoreError):
            table = await self._host.table(table_id)
            for message, replay in list(replays.items()):
                if replay.token.usable and replay.revision < table.state.revision:
                    screen = await asyncio.to_thread(replay.render, table)
                    # Its reader may have moved on to another step meanwhile.
                    if replays[message] is replay:
                        with suppress(*FAILURES):
                            await replay.token.edit(screen)
                            replay.revision = table.state.revision
        for message in [message for message, replay in replays.items() if not replay.token.usable]:
            del replays[message]
        if replays:
            self._tasks.later(table_id, LIFETIME.total_seconds(), partial(self._refresh, table_id))
        else:
            self._open.pop(table_id, None)
