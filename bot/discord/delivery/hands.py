"""One player's hand: in their DM, and in the private panel that they last opened."""

import dataclasses
import hashlib
from collections import deque
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.discord.delivery.board import Board
from bot.discord.delivery.context import Clicked, DeliveryContext
from bot.discord.delivery.owner import Owner, Place
from bot.discord.delivery.plan import Content, Request, Wanted
from bot.discord.transport.errors import FAILURES, Code, transient
from bot.discord.transport.interaction_token import InteractionToken, edited_by
from bot.discord.transport.payloads import Link
from bot.domain.delivery_cursor import UNSETTLED, HandDM
from bot.domain.settings import Preferences
from bot.domain.tables import Clearance, News, Notice
from bot.host import clocks, seating
from bot.show.lobby import table_link
from bot.show.panel import panel
from bot.show.screen import Picture, Screen

UNFILLED = -1
"""Stands for the id of a panel that is still a placeholder."""
DELAY_SECONDS = 30
"""How long Discord may refuse to open a DM before its player is pointed to My hand."""


class Hand(Owner):
    def __init__(self, context: DeliveryContext, user: int) -> None:
        super().__init__(context)
        self.user = user
        self._step = ""
        self._tapped_prompt: int | None = None
        """The prompt that was open at the last tap. The step belongs to it."""
        self._detailed = False
        self._composed, self._prompt = context.cached(self._compose), context.cached(self._open_prompt)

    def _tapped(self, click: Clicked, step: str | None, detailed: bool | None) -> None:
        # A stale button's step names the cards of an earlier hand.
        step = step if click.tap.prompt in (None, self._prompt()) else None
        if step is not None or self._tapped_prompt != self._prompt():
            self._step = step or ""
        self._tapped_prompt = self._prompt()
        self._detailed = self._detailed if detailed is None else detailed

    def _open_prompt(self) -> int | None:
        table = self._context.table
        seat = table.state.seat_of(self.user)
        prompt = None if seat is None else table.prompt_for(seat)
        return prompt.id if prompt else None

    @property
    def _typing(self) -> bool:
        """A form is of no use once its player has nothing to answer."""
        if self._prompt() is None:
            self._context.typing.discard(self.user)
        return self.user in self._context.typing

    def _way_back(self) -> str | None:
        return None

    def _content(self, preferences: Preferences) -> Content:
        return self._composed(preferences, self._step if self._tapped_prompt == self._prompt() else "", self._detailed)

    def _compose(self, preferences: Preferences, step: str, detailed: bool) -> Content:
        """A hand must be right about its prompt and about withheld words. The rest is only for following along."""
        table, scene = (
            self._context.table,
            self._context.scene(self.user, preferences=preferences, link=self._way_back()),
        )
        screen = panel(self._context.presenter, scene, step, detailed, self.user)
        withheld = tuple(
            (move, each.clearance) for move, each in table.words.items() if each.clearance != Clearance.SHOWN
        )
        return Content(screen, frozenset({(self._prompt(), table.state.live and not table.state.pause, withheld)}))


class Panel(Hand):
    """A private message that only tokens can reach. It has its own pictures, since a link could not be mended later."""

    def __init__(self, context: DeliveryContext, user: int) -> None:
        super().__init__(context, user)
        self._posts = 0
        """How many posts the channel had when it appeared."""
        self._to_delete: list[InteractionToken] = []
        self._deleting: deque[int | None] = deque(maxlen=4)
        """The latest panels to be replaced. A tap on one can cross with its deletion."""

    def tapped(self, click: Clicked, step: str | None, detailed: bool | None) -> None:
        """The hand is now in the private message that this click is on, or has just made."""
        old, message = self._token, edited_by(click.interaction)
        if old is None or not (old.interaction is click.interaction or (message and message in self._deleting)):
            # A panel's message is unknown if Discord's answer to filling it was lost.
            if not (old and message and old.message in (message, None)):
                self._retire(old)
                self._posts, self._step, self._detailed = self._context.cursor.posts, "", False
            if not (old and message and old.message == message) or step == "":
                self.doubt()
            self._token = InteractionToken(click.interaction)
        self._tapped(click, step, detailed)

    def bring_down(self) -> None:
        """Have it sent again, so that it is the newest thing in the channel."""
        self._posts, self._tapped_prompt = -1, None

    @property
    def buried(self) -> bool:
        """Whether newer boards have pushed it up, and its player has a move that they have not begun."""
        token = self._token
        # A follow-up to a placeholder that is not yet filled would take its place rather than go below it.
        if not (token and token.usable and token.message and token.interaction.guild_id) or self._typing:
            return False
        return self._posts < self._context.cursor.posts and self._prompt() not in (None, self._tapped_prompt)

    async def update(self) -> bool:
        await super().update()
        while self._to_delete:
            old = self._to_delete.pop()
            with suppress(*FAILURES):
                await old.delete()
                if old.usable:
                    continue
            if old.message in self._deleting:
                self._deleting.remove(old.message)
        return False

    def place(self) -> Place:
        return Place(0, (self._token and self._token.message) or UNFILLED, token_sends=True)

    async def wanted(self) -> Wanted | None:
        preferences = await self._context.store.preferences.get(self.user)
        if not (self._token and self._token.usable):
            return None
        content, interaction = self._content(preferences), self._token.interaction
        if interaction.guild_id and not interaction.app_permissions.attach_files:
            content = replace(content, screen=content.screen.in_words())
        return Wanted(content, self.buried)

    async def _send(self, request: Request, token: InteractionToken | None) -> None:
        assert request.content and token
        posts = self._context.cursor.posts
        if fresh := await token.follow_up(request.content.screen):
            # If they tapped meanwhile, they are using the old one.
            in_use = self._token is not token or self._typing
            self._retire(fresh if in_use else token)
            if not in_use:
                self._arrived(0, 0, request.content)
                self._token, self._posts = fresh, posts

    def _retire(self, token: InteractionToken | None) -> None:
        if token and token.usable:
            self._to_delete.append(token)
            self._deleting.append(token.message)


class DM(Hand):
    """A notification is a new DM of plain text, which is then edited into the hand."""

    LASTING_REFUSALS = (*Owner.LASTING_REFUSALS, Code.UNKNOWN_CHANNEL)

    def __init__(self, context: DeliveryContext, user: int, board: Board) -> None:
        super().__init__(context, user)
        # After a restart, a hand that awaits nothing is only tidied.
        self._facts = frozenset({(None, True, ())})
        self._board = board
        self._links: list[Link] = []
        self._refunded: int | None = None
        self._reopened = False

    def tapped(self, click: Clicked, step: str | None, detailed: bool | None) -> bool:
        """Returns whether the click is on this DM."""
        message, place = None if click.placeholder else click.interaction.message, self.place()
        # A DM newer than the stored one was sent, but Discord's reply was lost.
        if not message or message.flags.ephemeral or message.id < place.message + place.unsettled:
            return False
        if message.id != place.message or step == "":
            self._arrived(message.channel.id, message.id, None)
        self._context.cursor.dms_opened(self.user)
        self._token = InteractionToken(click.interaction)
        self._tapped(click, step, detailed)
        return True

    def drop_dead_links(self) -> bool:
        """Returns whether it shows a file that the board no longer has."""
        if dead := any(link not in self._board.links for link in self._links):
            facts, self._links = self._facts, []
            self.doubt()
            self._facts = facts if self._prompt() is None else self._facts
        return dead

    async def update(self) -> bool:
        context, cursor = self._context, self._context.cursor
        if not await context.wants_dms(self.user):
            cursor.dm_unwanted(self.user)
        untidy = await super().update()
        for dm in () if self._typing else cursor.replaced.get(self.user, [])[:]:
            with suppress(discord.Forbidden, discord.NotFound):
                await context.sender.delete(dm.channel, dm.message)
            cursor.dm_deleted(self.user, dm)
        return untidy

    def place(self) -> Place:
        dm = self._context.cursor.hands.get(self.user)
        return Place(dm.channel, dm.message, dm.channel == UNSETTLED) if dm else Place(0, 0)

    def _way_back(self) -> str | None:
        context, state = self._context, self._context.table.state
        gone = context.channel_gone or (not state.live and Notice(News.UNREACHABLE) in context.table.log)
        return None if gone else str(table_link(state).tap)

    async def wanted(self) -> Wanted | None:
        context = self._context
        preferences, state = await context.store.preferences.get(self.user), context.table.state
        reachable = context.settings.dms and preferences.dms and self.user not in context.cursor.unreachable
        # A hand that is too old to edit is replaced even by the game's result.
        needed = self.user in state.people and (state.live or self._refusal == Code.TOO_MANY_OLD_EDITS)
        place = self.place()
        if place.channel and not self._refusal:
            return Wanted(self._content(preferences), reachable and bool(context.due(self.user)))
        if reachable and (needed or place.unsettled):
            return Wanted(None, new_message=True)
        if place.channel:
            context.cursor.dm_unwanted(self.user)
        return None

    async def _make(self, request: Request) -> None:
        context = self._context
        try:
            await super()._make(request)
        except discord.HTTPException as error:
            if error.code == Code.OPENING_DMS_TOO_FAST:
                await self._delayed()
            if transient(error):
                raise
            if (
                error.code in (Code.UNKNOWN_CHANNEL, Code.MISSING_ACCESS)
                and self.place().unsettled
                and not self._reopened
            ):
                # The stored channel is another bot's, if the token has changed.
                self._reopened = True
                return await context.store.dm_channels.delete(self.user)
            if context.table.state.live:
                await context.host.apply(context.table.id, seating.cannot_dm, self.user)
            context.cursor.dm_refused(self.user)

    async def _delayed(self) -> None:
        """Discord is rationing new DMs. The player's clock waits, and then they are pointed to My hand."""
        context, now = self._context, self._context.host.time.now()
        left = context.delayed.setdefault(self.user, now + DELAY_SECONDS) - now
        if left <= 0 and context.table.state.live:
            await context.host.apply(context.table.id, seating.cannot_dm, self.user)
        elif left > 0 and self._prompt() not in (None, self._refunded):
            self._refunded = self._prompt()
            await context.host.apply(context.table.id, clocks.refund_player, self.user, left)

    async def _begin_send(self) -> tuple[Place, str, Content]:
        context, channel = self._context, await self._context.dm_channel(self.user)
        preferences, owed = await context.store.preferences.get(self.user), context.due(self.user)[:1]
        old = context.cursor.begin_dm(self.user).message
        nonce = hashlib.blake2b(f"{context.table.id} {self.user} {old}".encode(), digest_size=12).hexdigest()
        content = context.notification(owed, in_dm=preferences) if owed else self._content(preferences)
        return Place(channel, old), nonce, content

    def _arrived(self, channel: int, message: int, content: Content | None) -> None:
        super()._arrived(channel, message, content)
        self._context.cursor.dm_arrived(self.user, HandDM(channel, message))
        self._context.delayed.pop(self.user, None)

    async def _as_sent(self, screen: Screen) -> Screen:
        """With the board's files in place of uploads. The last DM has its own, since nothing will mend it."""
        blocks, self._links = list(screen.blocks), []
        for place, block in enumerate(blocks if self._context.table.state.live else ()):
            if isinstance(block, Picture) and (link := await self._board.link_to(block)):
                blocks[place] = dataclasses.replace(link, alt=block.alt, words=block.words)
                self._links.append(link)
        return replace(screen, blocks=blocks)
