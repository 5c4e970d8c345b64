"""Keeps one player's hand current: in their DM, and in the private panel that they last opened."""

from collections import deque
from contextlib import suppress

import discord

from bot.discord.delivery import dm_requests
from bot.discord.delivery.context import Clicked, DeliveryContext
from bot.discord.transport.errors import FAILURES, transient
from bot.discord.transport.interaction_token import InteractionToken
from bot.discord.transport.picture_cache import PictureCache
from bot.domain.delivery_cursor import UNSETTLED, HandDM
from bot.domain.tables import Preferences
from bot.host import seating
from bot.runtime.rate_limiter import Urgency
from bot.show.panel import panel
from bot.show.screen import Screen


class HandMessage:
    """One message that shows a hand."""

    def __init__(self, posts: int = 0) -> None:
        self.posts = posts
        """How many posts the channel had when this panel appeared in it."""
        self.token: InteractionToken | None = None
        self.message: int | None = None
        self.shown: Screen | None = None
        """What it looks like, if we can be sure."""
        self.step = ""
        self.prompt: int | None = None
        """The prompt that was open at the last click. `step` belongs to it."""

    async def show_by_token(self, screen: Screen) -> bool:
        self.shown = None
        if self.token and (message := await self.token.edit(screen)):
            self.message, self.shown = message, screen
        return self.shown is not None


class Hands:
    def __init__(self, context: DeliveryContext, user: int) -> None:
        self.context = context
        self.user = user
        self.preferences: Preferences | None = None
        self.dm = HandMessage()
        self.private: HandMessage | None = None
        self._pictures = PictureCache()
        self._replaced: list[HandMessage] = []
        """Private panels that are to be deleted."""
        self._deleting: deque[int | None] = deque(maxlen=4)
        """The messages of the latest of those. A tap on one can cross with its deletion."""

    def hold(self, click: Clicked, step: str | None) -> None:
        """Show the hand in the private message that this click is on, or has just made."""
        message = None if click.placeholder else click.interaction.message
        if message and message.id in self._deleting and self.private:
            held = self.private
        else:
            held = self._panel_for(click, message)
            held.token = InteractionToken(click.interaction)
            if message and held.message != message.id:
                held.message, held.shown = message.id, None
        if step is not None or held.prompt != self._prompt():
            held.step = step or ""
        held.prompt = self._prompt()

    def hurry_if_needed(self) -> None:
        """A queued edit becomes urgent once its player is awaited or has clicked."""
        if self._prompt() is not None or (self.dm.token and self.dm.token.usable):
            self.context.limiter.hurry(self)

    async def refresh_private(self) -> None:
        await self._load_preferences()
        held = self.private
        if held and (token := held.token) and token.usable:
            screen = self._screen(held, in_dm=False)
            in_channel = token.interaction.guild_id is not None
            if in_channel and not token.interaction.app_permissions.attach_files:
                screen = screen.without_pictures()
            if in_channel and self._buried(held):
                await self._move_down(held, token, screen)
            elif screen != held.shown:
                await held.show_by_token(screen)
        while self._replaced:
            old = self._replaced.pop()
            if not (old.token and await old.token.delete()) and old.message in self._deleting:
                self._deleting.remove(old.message)

    async def refresh_dm(self) -> None:
        context, cursor = self.context, self.context.cursor
        wanted = (await self._load_preferences()).dms
        if self.user in cursor.unreachable:
            return
        try:
            if wanted:
                await self._update_dm()
            elif stored := cursor.letters.get(self.user):
                await dm_requests.delete(context, stored)
                cursor.dm_removed(self.user)
                self.dm = HandMessage()
        except discord.HTTPException as error:
            if transient(error):
                raise
            if context.table.state.live:
                await context.host.apply(context.table.id, seating.cannot_dm, self.user)
            cursor.dms_closed(self.user)

    async def warn(self, screen: Screen) -> None:
        """Send a DM of its own, if that can be done."""
        if (await self._load_preferences()).dms:
            await self.context.limiter.turn()
            with suppress(*FAILURES):
                await dm_requests.send(self.context, self.user, screen)

    def _panel_for(self, click: Clicked, message: discord.Message | None) -> HandMessage:
        cursor = self.context.cursor
        stored = cursor.letters.get(self.user)
        # A DM newer than the stored one was sent, but Discord's reply was lost.
        if message and not message.flags.ephemeral and not (stored and message.id < stored.message):
            cursor.dm_arrived(self.user, HandDM(message.channel.id, message.id))
            return self.dm
        if (old := self.private) and old.token:
            # A panel's message is unknown if Discord's answer to filling it was lost.
            if old.token.interaction is click.interaction or (message and old.message in (message.id, None)):
                return old
            self._replace(old)
        self.private = HandMessage(cursor.posts)
        return self.private

    def _replace(self, old: HandMessage) -> None:
        self._replaced.append(old)
        self._deleting.append(old.message)

    async def _load_preferences(self) -> Preferences:
        self.preferences = self.preferences or await self.context.store.preferences.get(self.user)
        return self.preferences

    def _prompt(self) -> int | None:
        table = self.context.table
        seat = table.state.seat_of(self.user)
        prompt = None if seat is None else table.prompt_for(seat)
        return prompt.id if prompt else None

    def _screen(self, held: HandMessage, in_dm: bool) -> Screen:
        context, state = self.context, self.context.table.state
        link = f"https://discord.com/channels/{state.guild}/{state.channel}" if in_dm else None
        scene = context.scene(self.user, preferences=self.preferences or Preferences(), link=link)
        return self._pictures.reuse(panel(context.presenter, scene, held.step if held.prompt == self._prompt() else ""))

    def _buried(self, held: HandMessage) -> bool:
        """Whether newer boards have pushed the panel up, and its player has a move that they have not begun."""
        # A follow-up to a placeholder that is not yet filled would take its place rather than go below it.
        filled = held.message is not None
        return filled and held.posts < self.context.cursor.posts and self._prompt() not in (None, held.prompt)

    async def _move_down(self, held: HandMessage, token: InteractionToken, screen: Screen) -> None:
        fresh = HandMessage(self.context.cursor.posts)
        if not (sent := await token.follow_up(screen)):
            return
        (fresh.token, fresh.message), fresh.shown = sent, screen
        # If they clicked meanwhile, they are using the old one.
        keep_old = self.private is not held or held.token is not token
        self._replace(fresh if keep_old else held)
        self.private = self.private if keep_old else fresh

    async def _update_dm(self) -> None:
        context, state, dm = self.context, self.context.table.state, self.dm
        stored, playing = context.cursor.letters.get(self.user), state.live and self.user in state.people
        if not (stored or playing):
            return
        screen = self._screen(dm, in_dm=True)
        if screen == dm.shown or await dm.show_by_token(screen):
            return
        await context.limiter.turn(Urgency.ONLOOKER if stored and self._prompt() is None else Urgency.PROMPT, key=self)
        # The wait may have been long.
        screen = self._screen(dm, in_dm=True)
        unsettled = stored is not None and stored.channel == UNSETTLED
        if stored and not unsettled and await dm_requests.edit(context, stored, screen):
            dm.shown = screen
        elif playing or unsettled:
            sent, current = await dm_requests.send_once(context, self.user, screen, replacing=stored)
            context.cursor.dm_arrived(self.user, sent)
            if current or await dm_requests.edit(context, sent, screen):
                dm.shown = screen
        else:
            context.cursor.dm_removed(self.user)
