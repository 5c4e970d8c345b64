"""Check this channel: make each kind of request that a game needs, with no fallback, and see what Discord says."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.discord import access
from bot.discord.transport import errors
from bot.discord.transport.attachments import attached_to
from bot.discord.transport.errors import Code
from bot.discord.transport.payloads import render
from bot.runtime.render_pool import NotDrawnError
from bot.show import channel_check as words
from bot.show import refusals
from bot.show.channel_check import Step, trial_message
from bot.show.language import _

_NEEDS = {
    Step.PICTURE: ("attach_files",),
    Step.HISTORY: ("read_message_history",),
    Step.THREADS: ("create_public_threads", "send_messages_in_threads"),
}


class ChannelCheck:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        self._faults: dict[Step, str | None] = {}
        self._sent: list[discord.Message] = []

    async def run(self, dms: bool, threads: bool) -> dict[Step, str | None]:
        """Each step that was tried, with its cure if it failed."""
        async with self._step(Step.POST):
            self._sent.append(await self._channel.send(**(await render(trial_message())).as_new, silent=True))
        if self._sent:
            await self._work_on(self._sent[0])
        if threads and isinstance(self._interaction.channel, discord.TextChannel | discord.Thread):
            self._faults[Step.THREADS] = self._missing_permissions(Step.THREADS)
        if dms:
            async with self._step(Step.DM):
                self._sent.append(await self._interaction.user.send(**(await render(trial_message())).as_new))
        for message in self._sent:
            async with self._step(Step.TIDY):
                with errors.ignoring(Code.UNKNOWN_MESSAGE):
                    await message.delete()
        return self._faults

    async def _work_on(self, post: discord.Message) -> None:
        async with self._step(Step.EDIT):
            await post.edit(**(await render(trial_message(edited=True))).as_edit)
        async with self._step(Step.PICTURE):
            post = await post.edit(**(await render(trial_message(edited=True, picture=True))).as_edit)
        for file in attached_to(post).values():
            async with self._step(Step.KEEP):
                await post.edit(**(await render(trial_message(picture=True), kept=file)).as_edit)
        async with self._step(Step.HISTORY):
            # Without the permission, Discord answers with no messages rather than an error.
            if not [message async for message in self._channel.history(limit=1)]:
                self._faults[Step.HISTORY] = refusals.missing_permissions([*_NEEDS[Step.HISTORY]], self._channel.id)

    @asynccontextmanager
    async def _step(self, step: Step) -> AsyncIterator[None]:
        self._faults.setdefault(step, None)
        try:
            yield
        except NotDrawnError:
            self._faults[step] = _(words.NOT_DRAWN)
        except errors.FAILURES as error:
            cure = await self._cure(step, error)
            self._faults[step] = cure or _(words.UNEXPLAINED).format(error=errors.describe(error))

    async def _cure(self, step: Step, error: Exception) -> str | None:
        if errors.transient(error):
            return None
        if errors.code_of(error) == Code.UPLOADS_RESTRICTED:
            return _(words.UPLOADS_RESTRICTED)
        if step is Step.POST:
            return await access.obstacle_here(self._interaction)
        return _(words.DMS_CLOSED) if step is Step.DM else self._missing_permissions(step)

    def _missing_permissions(self, step: Step) -> str | None:
        missing = access.lacking(self._interaction.app_permissions, _NEEDS.get(step, ()))
        return refusals.missing_permissions(missing, self._channel.id) if missing else None
