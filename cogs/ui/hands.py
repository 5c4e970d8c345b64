"""Keeps one player's hand current: in their DM, and in the private panel that they last opened."""

from contextlib import suppress

import discord

from bot.host import seating
from bot.model import Preferences
from bot.show.panel import panel
from bot.show.screen import Screen
from bot.store.store import Letter
from cogs.ui.audience import Audience
from cogs.ui.click import Click
from cogs.ui.grip import Grip
from cogs.ui.layout import render
from cogs.ui.pacer import Urgency
from cogs.ui.trouble import SETBACKS, Code, passing


class Panel:
    """One message that shows a hand."""

    def __init__(self, grip: Grip | None = None, message: int | None = None) -> None:
        self.grip = grip
        self.message = message
        self.shown: Screen | None = None
        self.step = ""
        self.prompt: int | None = None
        """The prompt that was open at the last click. `step` belongs to it."""
        self.posts = 0
        """How many posts the channel had when this panel appeared in it."""


class Hands:
    def __init__(self, audience: Audience, user: int) -> None:
        self.audience = audience
        self.user = user
        self.preferences: Preferences | None = None
        self.dm = Panel()
        self.private: Panel | None = None
        self._replaced: list[Grip] = []

    def hold(self, click: Click, step: str | None) -> None:
        """Show the hand in the private message that this click is on, or has just made."""
        message = None if click.placeholder else click.interaction.message
        if message and not message.flags.ephemeral:
            held = self.dm
            self.audience.telling.letters[self.user] = Letter(message.channel.id, message.id)
            self.audience.telling.unreachable.discard(self.user)
        elif self.private and message and self.private.message == message.id:
            held = self.private
        else:
            self._replaced += [self.private.grip] if self.private and self.private.grip else []
            held = self.private = Panel()
            held.posts = self.audience.telling.posts
        if message and held.message != message.id:
            held.message, held.shown = message.id, None
        if step is not None or held.prompt != self._prompt():
            held.step = step or ""
        held.grip, held.prompt = Grip(click.interaction), self._prompt()

    async def refresh_private(self) -> None:
        await self._load_preferences()
        held = self.private
        if held and (grip := held.grip):
            screen = self._screen(held, in_dm=False)
            if not grip.interaction.app_permissions.attach_files and grip.interaction.guild_id:
                screen = screen.without_pictures()
            if grip.holds and grip.interaction.guild_id and self._buried(held):
                await self._move_down(held, grip, screen)
            elif screen != held.shown:
                held.message, held.shown = await grip.edit(screen), screen
        while self._replaced:
            await self._replaced.pop().delete()

    async def refresh_dm(self) -> None:
        await self._load_preferences()
        telling, state = self.audience.telling, self.audience.table.state
        letter = telling.letters.get(self.user)
        wanted = state.live and self.user in state.people and bool(self.preferences and self.preferences.dms)
        if self.user in telling.unreachable or not (letter or wanted):
            return
        screen = self._screen(self.dm, in_dm=True)
        if screen == self.dm.shown:
            return
        if self.dm.grip and await self.dm.grip.edit(screen):
            self.dm.shown = screen
            return
        await self.audience.pacer.turn(Urgency.COSMETIC if self._prompt() is None else Urgency.PROMPT)
        # The wait may have been long.
        screen = self._screen(self.dm, in_dm=True)
        try:
            if not (letter and await self._edit_letter(letter, screen)) and wanted:
                await self._send_letter(screen)
        except discord.HTTPException as error:
            if passing(error):
                raise
            await self._give_up_on_dms()
        self.dm.shown = screen

    async def warn(self, screen: Screen) -> None:
        """Send a DM of its own, if that can be done."""
        with suppress(*SETBACKS):
            await self.audience.pacer.turn()
            await self._send(screen)

    async def _load_preferences(self) -> None:
        self.preferences = self.preferences or await self.audience.bot.store.preferences.get(self.user)

    def _prompt(self) -> int | None:
        table = self.audience.table
        seat = table.state.seat_of(self.user)
        prompt = None if seat is None else table.prompt_for(seat)
        return prompt.id if prompt else None

    def _screen(self, held: Panel, in_dm: bool) -> Screen:
        audience, state = self.audience, self.audience.table.state
        link = f"https://discord.com/channels/{state.guild}/{state.channel}" if in_dm else None
        scene = audience.scene(self.user, preferences=self.preferences or Preferences(), link=link)
        return panel(audience.face, scene, held.step if held.prompt == self._prompt() else "")

    def _buried(self, held: Panel) -> bool:
        """Whether newer boards have pushed the panel up, and its player has a move that they have not begun."""
        return held.posts < self.audience.telling.posts and self._prompt() not in (None, held.prompt)

    async def _move_down(self, held: Panel, grip: Grip, screen: Screen) -> None:
        fresh = Panel()
        fresh.posts, fresh.shown = self.audience.telling.posts, screen
        try:
            fresh.grip, fresh.message = await grip.follow_up(screen)
        except discord.HTTPException as error:
            if passing(error):
                raise
            held.grip = None
            return
        # If they clicked meanwhile, they are using the old one.
        keep_old = self.private is not held or held.grip is not grip
        self._replaced.append(fresh.grip if keep_old else grip)
        self.private = self.private if keep_old else fresh

    async def _edit_letter(self, letter: Letter, screen: Screen) -> bool:
        message = self.audience.bot.get_partial_messageable(letter.channel).get_partial_message(letter.message)
        try:
            await message.edit(**(await render(screen)).as_edit)
        except discord.HTTPException as error:
            if error.code not in (Code.UNKNOWN_MESSAGE, Code.TOO_MANY_OLD_EDITS):
                raise
            del self.audience.telling.letters[self.user]
            return False
        return True

    async def _send_letter(self, screen: Screen) -> None:
        letter = self.audience.telling.letters[self.user] = await self._send(screen)
        self.dm.grip, self.dm.message = None, letter.message
        await self.audience.save()

    async def _send(self, screen: Screen) -> Letter:
        audience, bot = self.audience, self.audience.bot
        channel = await bot.store.dm_channels.get(self.user)
        if not channel:
            channel = (await bot.create_dm(discord.Object(self.user))).id
            await bot.store.dm_channels.put(self.user, channel)
            await audience.pacer.turn()
        sent = await bot.get_partial_messageable(channel).send(**(await render(screen)).as_new)
        return Letter(channel, sent.id)

    async def _give_up_on_dms(self) -> None:
        audience = self.audience
        audience.telling.unreachable.add(self.user)
        await audience.save()
        # The stored channel may be another bot's, if the token has changed.
        await audience.bot.store.dm_channels.delete(self.user)
        await audience.bot.host.apply(audience.table.id, seating.cannot_dm, self.user)
