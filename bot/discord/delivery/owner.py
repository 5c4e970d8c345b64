"""The owner of a message: it alone holds what is known of that message, and makes the requests that `plan` names."""

import asyncio
from typing import NamedTuple

import discord

from bot.discord.delivery.context import DeliveryContext
from bot.discord.delivery.plan import Content, Known, Request, Verb, Wanted, next_request
from bot.discord.transport import limits
from bot.discord.transport.errors import Code
from bot.discord.transport.interaction_token import InteractionToken
from bot.discord.transport.payloads import marker_for
from bot.runtime.rate_limiter import Urgency
from bot.show.screen import Screen


class Place(NamedTuple):
    """Where the cursor says that a message is. Its id is 0 if there is none."""

    channel: int
    message: int
    unsettled: bool = False
    token_sends: bool = False


class Owner:
    """A subclass says where its message is and what it should show, and records each step in the cursor."""

    LASTING_REFUSALS: tuple[Code, ...] = (Code.UNKNOWN_MESSAGE, Code.TOO_MANY_OLD_EDITS, Code.THREAD_ARCHIVED)

    def __init__(self, context: DeliveryContext) -> None:
        self._context = context
        self._token: InteractionToken | None = None
        self._screen: Screen | None = None
        self._facts: frozenset[object] = frozenset()
        self._refusal: int | None = None
        self._searched = False
        self._spent_nonces = 0
        self._editing: Content | None = None
        """What the edit under way will leave, unless something else touches the message meanwhile."""
        self._lock = asyncio.Lock()

    def place(self) -> Place:
        raise NotImplementedError

    async def wanted(self) -> Wanted | None:
        """None to leave the message as it is."""
        raise NotImplementedError

    def use_token(self, token: InteractionToken | None) -> None:
        self._token = token

    def doubt(self) -> None:
        """Assume nothing about what the message shows."""
        self._screen, self._facts, self._editing = None, frozenset(), None

    async def update(self) -> bool:
        """Make the requests that play needs, and those that cost nothing. Returns whether tidying is left."""
        async with self._lock:
            while (request := await self._next()) and (request.essential or request.by_token):
                if request.by_token:
                    await self._make(request)
                    continue
                async with self._context.limiter.turn(Urgency.PROMPT, self._next_counted) as request:
                    if request:
                        await self._make(request)
            return request is not None

    async def tidy(self) -> None:
        """Make one request with a turn that nothing else wants. That wait can be long, so `update` may overtake it."""
        if await self.update():
            async with self._context.limiter.turn(Urgency.SPARE, self._next_counted) as untidy, self._lock:
                if untidy and (request := await self._next()):
                    await self._make(request)

    async def _next(self) -> Request | None:
        wanted, place = await self.wanted(), self.place()
        editable, token = bool(place.message) and not self._refusal, bool(self._token and self._token.usable)
        known = Known(editable, self._screen, self._facts, place.unsettled, self._searched, token, place.token_sends)
        return next_request(wanted, known) if wanted else None

    async def _next_counted(self) -> Request | None:
        request = await self._next()
        return None if request and request.by_token else request

    async def _make(self, request: Request) -> None:
        token, self._searched = self._token if request.by_token else None, False
        if request.verb in (Verb.SEND, Verb.FIND):
            return await self._send(request, token)
        try:
            await self._change(request.content, token)
        except discord.HTTPException as error:
            if error.code not in self.LASTING_REFUSALS:
                raise
            self._refusal = error.code
        return None

    async def _change(self, content: Content | None, token: InteractionToken | None) -> bool:
        """Edit or delete. Until Discord answers, only the facts that are true either way are known."""
        (channel, message, *_), sender = self.place(), self._context.sender
        self._screen, self._editing = None, content
        if content:
            self._facts &= content.facts
            screen = await self._as_sent(content.screen)
            await (token.edit(screen) if token else sender.edit(channel, message, screen))
        else:
            await (token.delete() if token else sender.delete(channel, message))
        if (done := token is None or token.usable) and self._editing:
            self._screen, self._facts = self._editing.screen, self._editing.facts
        return done

    async def _send(self, request: Request, token: InteractionToken | None) -> None:
        """Send a new message, or look for one. Discord may answer a repeat with the first attempt."""
        context, sender, repeat = self._context, self._context.sender, self.place().unsettled
        (channel, after, *_), nonce, content = await self._begin_send()
        await context.save()
        screen, notifies, marker = content.screen, content.notifies, marker_for(nonce)
        nonce = ("~" * self._spent_nonces + nonce)[: limits.NONCE]
        try:
            if request.verb is Verb.FIND:
                found = await sender.find(channel, after, marker, screen)
                message, self._searched = found and found.id, not found
                notifies = notifies if found and found.content else []
            elif notifies:
                message = await sender.notify(channel, screen, nonce)
            elif token:
                message = await token.edit(screen, marker)
            else:
                message = await sender.send(channel, await self._as_sent(screen), nonce=nonce, marker=marker)
        except discord.NotFound as error:
            if error.code != Code.UNKNOWN_MESSAGE:
                raise
            # An earlier attempt arrived and has been deleted, so Discord refuses its nonce.
            message, self._spent_nonces = None, self._spent_nonces + 1
        if message:
            for key, stamp in notifies:
                context.cursor.notified_of(key, stamp)
            self._arrived(channel, message, None if repeat or notifies else content)
            await context.save()

    async def _begin_send(self) -> tuple[Place, str, Content]:
        """Record a new message as unsettled. Returns the place of the one before, its nonce and its content."""
        raise NotImplementedError

    def _arrived(self, channel: int, message: int, content: Content | None) -> None:
        """From now on this owns that message, whose content is given if it is certain."""
        self._token, self._refusal, self._spent_nonces, self._editing = None, None, 0, None
        self._screen, self._facts = (content.screen, content.facts) if content else (None, frozenset())

    async def _as_sent(self, screen: Screen) -> Screen:
        return screen
