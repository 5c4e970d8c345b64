"""Keeps one player's hand current: in their DM, and in the private panel that they last opened."""

from collections import deque
from contextlib import suppress

import discord

from bot.host import seating
from bot.model import Preferences
from bot.show.panel import panel
from bot.show.screen import Screen
from bot.store.store import Letter
from cogs.ui import letters
from cogs.ui.audience import Audience
from cogs.ui.click import Click
from cogs.ui.grip import Grip
from cogs.ui.pacer import Urgency
from cogs.ui.sketchbook import Sketchbook
from cogs.ui.trouble import FAILURES, passing


class Panel:
    """One message that shows a hand."""

    def __init__(self, posts: int = 0) -> None:
        self.posts = posts
        """How many posts the channel had when this panel appeared in it."""
        self.grip: Grip | None = None
        self.message: int | None = None
        self.shown: Screen | None = None
        """What it looks like, if we can be sure."""
        self.step = ""
        self.prompt: int | None = None
        """The prompt that was open at the last click. `step` belongs to it."""

    async def show_by_grip(self, screen: Screen) -> bool:
        self.shown = None
        if self.grip and (message := await self.grip.edit(screen)):
            self.message, self.shown = message, screen
        return self.shown is not None


class Hands:
    def __init__(self, audience: Audience, user: int) -> None:
        self.audience = audience
        self.user = user
        self.preferences: Preferences | None = None
        self.dm = Panel()
        self.private: Panel | None = None
        self._sketchbook = Sketchbook()
        self._replaced: list[Panel] = []
        """Private panels that are to be deleted."""
        self._doomed: deque[int | None] = deque(maxlen=4)
        """The messages of the latest of those. A tap on one can cross with its deletion."""

    def hold(self, click: Click, step: str | None) -> None:
        """Show the hand in the private message that this click is on, or has just made."""
        message = None if click.placeholder else click.interaction.message
        if message and message.id in self._doomed and self.private:
            held = self.private
        else:
            held = self._panel_for(click, message)
            held.grip = Grip(click.interaction)
            if message and held.message != message.id:
                held.message, held.shown = message.id, None
        if step is not None or held.prompt != self._prompt():
            held.step = step or ""
        held.prompt = self._prompt()

    def hurry_if_needed(self) -> None:
        """An edit that could wait no longer can, once its player is awaited or has clicked."""
        if self._prompt() is not None or (self.dm.grip and self.dm.grip.holds):
            self.audience.pacer.hurry(self)

    async def refresh_private(self) -> None:
        await self._load_preferences()
        held = self.private
        if held and (grip := held.grip) and grip.holds:
            screen = self._screen(held, in_dm=False)
            in_channel = grip.interaction.guild_id is not None
            if in_channel and not grip.interaction.app_permissions.attach_files:
                screen = screen.without_pictures()
            if in_channel and self._buried(held):
                await self._move_down(held, grip, screen)
            elif screen != held.shown:
                await held.show_by_grip(screen)
        while self._replaced:
            old = self._replaced.pop()
            if not (old.grip and await old.grip.delete()) and old.message in self._doomed:
                self._doomed.remove(old.message)

    async def refresh_dm(self) -> None:
        audience, telling = self.audience, self.audience.telling
        wanted = (await self._load_preferences()).dms
        if self.user in telling.unreachable:
            return
        try:
            if wanted:
                await self._update_letter()
            elif letter := telling.letters.get(self.user):
                await letters.delete(audience, letter)
                del telling.letters[self.user]
                self.dm = Panel()
        except discord.HTTPException as error:
            if passing(error):
                raise
            if audience.table.state.live:
                await audience.bot.host.apply(audience.table.id, seating.cannot_dm, self.user)
            telling.unreachable.add(self.user)

    async def warn(self, screen: Screen) -> None:
        """Send a DM of its own, if that can be done."""
        if (await self._load_preferences()).dms:
            await self.audience.pacer.turn()
            with suppress(*FAILURES):
                await letters.send(self.audience, self.user, screen)

    def _panel_for(self, click: Click, message: discord.Message | None) -> Panel:
        telling = self.audience.telling
        letter = telling.letters.get(self.user)
        # A DM that is newer than the letter we know of is one whose sending we never heard back about.
        if message and not message.flags.ephemeral and not (letter and message.id < letter.message):
            telling.letters[self.user] = Letter(message.channel.id, message.id)
            telling.unreachable.discard(self.user)
            return self.dm
        if (old := self.private) and old.grip:
            # A panel's message is unknown if Discord's answer to filling it was lost.
            if old.grip.interaction is click.interaction or (message and old.message in (message.id, None)):
                return old
            self._replace(old)
        self.private = Panel(telling.posts)
        return self.private

    def _replace(self, old: Panel) -> None:
        self._replaced.append(old)
        self._doomed.append(old.message)

    async def _load_preferences(self) -> Preferences:
        self.preferences = self.preferences or await self.audience.bot.store.preferences.get(self.user)
        return self.preferences

    def _prompt(self) -> int | None:
        table = self.audience.table
        seat = table.state.seat_of(self.user)
        prompt = None if seat is None else table.prompt_for(seat)
        return prompt.id if prompt else None

    def _screen(self, held: Panel, in_dm: bool) -> Screen:
        audience, state = self.audience, self.audience.table.state
        link = f"https://discord.com/channels/{state.guild}/{state.channel}" if in_dm else None
        scene = audience.scene(self.user, preferences=self.preferences or Preferences(), link=link)
        return self._sketchbook.reuse(panel(audience.face, scene, held.step if held.prompt == self._prompt() else ""))

    def _buried(self, held: Panel) -> bool:
        """Whether newer boards have pushed the panel up, and its player has a move that they have not begun."""
        # A follow-up to a placeholder that is not yet filled would take its place rather than go below it.
        filled = held.message is not None
        return filled and held.posts < self.audience.telling.posts and self._prompt() not in (None, held.prompt)

    async def _move_down(self, held: Panel, grip: Grip, screen: Screen) -> None:
        fresh = Panel(self.audience.telling.posts)
        if not (sent := await grip.follow_up(screen)):
            return
        (fresh.grip, fresh.message), fresh.shown = sent, screen
        # If they clicked meanwhile, they are using the old one.
        keep_old = self.private is not held or held.grip is not grip
        self._replace(fresh if keep_old else held)
        self.private = self.private if keep_old else fresh

    async def _update_letter(self) -> None:
        audience, state, dm = self.audience, self.audience.table.state, self.dm
        letter, playing = audience.telling.letters.get(self.user), state.live and self.user in state.people
        if not (letter or playing):
            return
        screen = self._screen(dm, in_dm=True)
        if screen == dm.shown or await dm.show_by_grip(screen):
            return
        await audience.pacer.turn(Urgency.ONLOOKER if letter and self._prompt() is None else Urgency.PROMPT, key=self)
        # The wait may have been long.
        screen = self._screen(dm, in_dm=True)
        unsettled = letter is not None and letter.channel == letters.UNSETTLED
        if letter and not unsettled and await letters.edit(audience, letter, screen):
            dm.shown = screen
        elif playing or unsettled:
            sent, current = await letters.send_once(audience, self.user, screen, replacing=letter)
            audience.telling.letters[self.user], dm.message = sent, sent.message
            if current or await letters.edit(audience, sent, screen):
                dm.shown = screen
        else:
            del audience.telling.letters[self.user]
