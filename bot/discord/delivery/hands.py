"""Keeps one player's hand current: in their DM, and in the private panel that they last opened."""

from collections import deque
from contextlib import suppress
from typing import Any

import discord

from bot.discord.delivery import dm_requests
from bot.discord.delivery.context import Clicked, DeliveryContext
from bot.discord.delivery.notifications import Notification
from bot.discord.transport.errors import FAILURES, Code, transient
from bot.discord.transport.interaction_token import InteractionToken
from bot.domain.delivery_cursor import UNSETTLED, HandDM
from bot.domain.settings import Preferences
from bot.domain.tables import Clearance, News, Notice
from bot.host import seating
from bot.runtime.rate_limiter import Urgency
from bot.show.lobby import table_link
from bot.show.panel import notification, panel
from bot.show.scene import Scene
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
        self.detailed = False
        self.built: tuple[object, Screen] | None = None
        """The last screen made for it, and what that was made from."""

    async def show_by_token(self, screen: Screen) -> bool:
        self.shown = None
        if self.token and (message := await self.token.edit(screen)):
            self.message, self.shown = message, screen
        return self.shown is not None


class Hands:
    def __init__(self, context: DeliveryContext, user: int) -> None:
        self.context = context
        self.user = user
        self.dm = HandMessage()
        self.private: HandMessage | None = None
        self._essence_shown: object = (None, True, [])
        self._replaced: list[HandMessage] = []
        """Private panels that are to be deleted."""
        self._deleting: deque[int | None] = deque(maxlen=4)
        """The messages of the latest of those. A tap on one can cross with its deletion."""

    def hold(self, click: Clicked, step: str | None, detailed: bool | None) -> None:
        """Show the hand in the private message that this click is on, or has just made."""
        message = None if click.placeholder else click.interaction.message
        if message and message.id in self._deleting and self.private:
            held = self.private
        else:
            held = self._panel_for(click, message)
            held.token = InteractionToken(click.interaction)
            if message and (held.message != message.id or step == ""):
                held.message, held.shown = message.id, None
        if step is not None or held.prompt != self._prompt():
            held.step = step or ""
        held.prompt = self._prompt()
        held.detailed = held.detailed if detailed is None else detailed
        self.context.tapped[self.user] = self.context.host.time.now()

    def dm_is_current(self) -> bool:
        return self.dm.built == (self._inputs(self.dm), self.dm.shown)

    def sink_panel(self) -> None:
        """Have the private panel sent again, so that it is the newest thing in the channel."""
        if self.private:
            self.private.posts, self.private.prompt = -1, None

    def hurry_if_needed(self) -> None:
        """A queued edit stops waiting for a spare request once it is needed, or can be made through a token."""
        if self.context.limiter.waiting(self) and (self._urgent() or (self.dm.token and self.dm.token.usable)):
            self.context.limiter.hurry(self)

    async def refresh_private(self) -> None:
        await self.context.preferences_of(self.user)
        held = self.private
        if held and (token := held.token) and token.usable:
            screen = self._screen(held, in_dm=False)
            in_channel = token.interaction.guild_id is not None
            if in_channel and not token.interaction.app_permissions.attach_files:
                screen = screen.in_words()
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
        try:
            if not (context.settings.dms and (await context.preferences_of(self.user)).dms):
                cursor.dm_unwanted(self.user)
                self.dm = HandMessage()
            elif self._has_dm() or (self.user not in cursor.unreachable and self._wants_dm()):
                await self._update_dm()
        except discord.HTTPException as error:
            if transient(error):
                raise
            if context.table.state.live:
                await context.host.apply(context.table.id, seating.cannot_dm, self.user)
            cursor.dm_refused(self.user)
            if self._has_dm():
                return await self.refresh_dm()
        return await dm_requests.delete_replaced(context, self.user)

    async def warn(self, text: str) -> None:
        """Send a DM of its own, if that can be done."""
        if await self.context.gets_dms(self.user):
            await self.context.limiter.turn()
            with suppress(*FAILURES):
                await dm_requests.send(self.context, self.user, text)

    def _panel_for(self, click: Clicked, message: discord.Message | None) -> HandMessage:
        cursor = self.context.cursor
        stored = cursor.letters.get(self.user)
        # A DM newer than the stored one was sent, but Discord's reply was lost.
        oldest = stored.message + (stored.channel == UNSETTLED) if stored else 0
        if message and not message.flags.ephemeral and message.id >= oldest:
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

    def _prompt(self) -> int | None:
        table = self.context.table
        seat = table.state.seat_of(self.user)
        prompt = None if seat is None else table.prompt_for(seat)
        return prompt.id if prompt else None

    def _scene(self, in_dm: bool) -> Scene[Any]:
        context, state = self.context, self.context.table.state
        gone = context.channel_gone or (not state.live and Notice(News.UNREACHABLE) in context.table.log)
        link = str(table_link(state).tap) if in_dm and not gone else None
        return context.scene(self.user, preferences=context.preferences.get(self.user) or Preferences(), link=link)

    def _inputs(self, held: HandMessage) -> tuple[str, object]:
        """The step that a hand is on, and all else that its screen is made from."""
        context = self.context
        table = (context.table.state.revision, context.host.time.uptime.lost, context.channel_gone)
        step = held.step if held.prompt == self._prompt() else ""
        return step, (table, context.preferences.get(self.user), held.detailed)

    def _screen(self, held: HandMessage, in_dm: bool) -> Screen:
        inputs = self._inputs(held)
        if not held.built or held.built[0] != inputs:
            held.built = inputs, panel(self.context.presenter, self._scene(in_dm), inputs[0], held.detailed, self.user)
        return held.built[1]

    def _essence(self) -> object:
        """What the DM must be right about. The rest of the table is only for following along."""
        table = self.context.table
        withheld = [
            (move, words.clearance) for move, words in table.words.items() if words.clearance != Clearance.SHOWN
        ]
        return self._prompt(), table.state.live and not table.state.pause, withheld

    def _owed(self) -> Notification | None:
        due = [] if self.user in self.context.cursor.unreachable else self.context.due()
        return next((each for each in due if each.user == self.user), None)

    def _urgent(self) -> bool:
        return self._essence() != self._essence_shown or self._owed() is not None

    def _buried(self, held: HandMessage) -> bool:
        """Whether newer boards have pushed the panel up, and its player has a move that they have not begun."""
        # A follow-up to a placeholder that is not yet filled would take its place rather than go below it.
        filled = held.message is not None
        return filled and held.posts < self.context.cursor.posts and self._prompt() not in (None, held.prompt)

    async def _move_down(self, held: HandMessage, token: InteractionToken, screen: Screen) -> None:
        fresh = HandMessage(self.context.cursor.posts)
        fresh.detailed = held.detailed
        if not (sent := await token.follow_up(screen)):
            return
        (fresh.token, fresh.message), fresh.shown = sent, screen
        # If they clicked meanwhile, they are using the old one.
        keep_old = self.private is not held or held.token is not token
        self._replace(fresh if keep_old else held)
        self.private = self.private if keep_old else fresh

    def _has_dm(self) -> bool:
        stored = self.context.cursor.letters.get(self.user)
        return stored is not None and stored.channel != UNSETTLED

    def _wants_dm(self) -> bool:
        """One that may have arrived has to be settled, even for someone who is no longer playing."""
        state, stored = self.context.table.state, self.context.cursor.letters.get(self.user)
        return (state.live and self.user in state.people) or (stored is not None and stored.channel == UNSETTLED)

    async def _update_dm(self) -> None:
        if not await self._update_for_free():
            urgent = self._urgent() or not self._has_dm()
            urgency = await self.context.limiter.turn(Urgency.PROMPT if urgent else Urgency.SPARE, key=self)
            # The wait may have been long.
            if await self._update_for_free():
                self.context.limiter.give_back(urgency)
            else:
                await self._update_by_request()

    async def _update_for_free(self) -> bool:
        if self._owed():
            return False
        screen, essence = self._screen(self.dm, in_dm=True), self._essence()
        if done := screen == self.dm.shown or await self.dm.show_by_token(screen):
            self._essence_shown = essence
        return done

    async def _update_by_request(self) -> None:
        """A notification is a new DM of plain text, which is then edited into the hand."""
        context, cursor, dm = self.context, self.context.cursor, self.dm
        if owed := self._owed():
            text = notification(context.presenter, self._scene(in_dm=True), owed.stamp.last_warning)
            await dm_requests.send_once(context, self.user, text)
            cursor.notified_of(owed.key, owed.stamp)
            dm.token = dm.shown = None
            await context.save()
            await context.limiter.turn()
        screen, essence = self._screen(dm, in_dm=True), self._essence()
        dm.shown = None
        stored = cursor.letters[self.user] if self._has_dm() else None
        if refusal := await dm_requests.edit(context, stored, screen) if stored else Code.UNKNOWN_MESSAGE:
            # A hand that is too old to edit is replaced even by the game's result.
            outdated = refusal is Code.TOO_MANY_OLD_EDITS and self.user in context.table.state.people
            if self.user in cursor.unreachable or not (outdated or self._wants_dm()):
                cursor.dm_unwanted(self.user)
                return
            current = await dm_requests.send_once(context, self.user, screen)
            dm.token = None
            if not current and await dm_requests.edit(context, cursor.letters[self.user], screen):
                return
        dm.shown, self._essence_shown = screen, essence
