"""An interaction's life: three seconds to acknowledge it, then a token for fifteen minutes."""

import asyncio
import secrets
import time
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from tests.loopback import components, payloads
from tests.loopback.components import Json
from tests.loopback.errors import Code, Refusal, require_form
from tests.loopback.messages import Messages, Upload, existing, until
from tests.loopback.model import EPHEMERAL, LOADING, Channel, Message, Person, snowflake

TOKEN_PREFIX = "aW50ZXJhY3Rpb24"
"""So that a token can be recognised in a log."""


class Action(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    MODAL_SUBMIT = 5


class Callback(IntEnum):
    MESSAGE = 4
    THINKING = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    MODAL = 9


@dataclass(eq=False, slots=True)
class Interaction:
    """What came of a person's action. It goes on filling in as the bot uses its token."""

    action: Action
    person: Person
    channel: Channel
    source_id: int | None = None
    delivered: bool = False
    callback: Callback | None = None
    ack_seconds: float | None = None
    modal: Json | None = None
    original_id: int | None = None
    reply_ids: list[int] = field(default_factory=list)
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=lambda: TOKEN_PREFIX + secrets.token_hex(), repr=False)
    at: float = field(default_factory=time.monotonic)

    @property
    def acknowledged(self) -> bool:
        return self.callback is not None

    @property
    def replies(self) -> list[Message]:
        """The messages that the bot made or edited through this interaction, as they now stand."""
        found = map(self.channel.find, self.reply_ids)
        return [message for message in found if message and not message.loading]

    async def reply(self, seconds: float | None = 10) -> Message:
        """Wait for the first reply."""
        replies: list[Message] = await until(lambda: self.replies, self.channel, seconds=seconds)
        return replies[0]

    def note(self, message: Message) -> Message:
        if message.id not in self.reply_ids:
            self.reply_ids.append(message.id)
        return message


class Interactions:
    """The interactions whose tokens still work. Both time limits can be changed."""

    def __init__(self, messages: Messages) -> None:
        self.ack_seconds = 3.0
        self.token_seconds = 900.0
        self._messages = messages
        self._by_token: OrderedDict[str, Interaction] = OrderedDict()
        self._unanswered: dict[str, asyncio.Event] = {}

    def expire_tokens(self) -> None:
        """Age every acknowledged interaction past its fifteen minutes."""
        for token in self._by_token.keys() - self._unanswered.keys():
            del self._by_token[token]

    async def await_ack(self, interaction: Interaction) -> None:
        """Honour an interaction's token, and wait until it is acknowledged or too late."""
        self._by_token[interaction.token] = interaction
        answered = self._unanswered[interaction.token] = asyncio.Event()
        deadline = asyncio.get_running_loop().call_later(self.ack_seconds, answered.set)
        try:
            await answered.wait()
        finally:
            deadline.cancel()
            del self._unanswered[interaction.token]

    def find(self, token: str) -> Interaction | None:
        horizon = time.monotonic() - self.token_seconds
        while self._by_token and next(iter(self._by_token.values())).at <= horizon:
            self._by_token.popitem(last=False)
        return self._by_token.get(token)

    def webhook(self, token: str) -> Interaction:
        """The interaction behind a follow-up's token."""
        interaction = self.find(token)
        if interaction is None:
            raise Refusal(Code.INVALID_WEBHOOK_TOKEN)
        if not interaction.acknowledged:
            raise Refusal(Code.UNKNOWN_WEBHOOK)
        return interaction

    def acknowledge(self, token: str, body: Json, uploads: Sequence[Upload]) -> Json:
        """Take the first response. One that is refused leaves the interaction open."""
        interaction = self.find(token)
        if interaction and interaction.acknowledged:
            raise Refusal(Code.ALREADY_ACKNOWLEDGED)
        if interaction is None or (waited := time.monotonic() - interaction.at) > self.ack_seconds:
            raise Refusal(Code.UNKNOWN_INTERACTION)
        require_form(body.get("type") in list(Callback), "Unknown callback type")
        callback = Callback(body["type"])
        message = self._respond(interaction, callback, body.get("data") or {}, uploads)
        interaction.callback, interaction.ack_seconds = callback, waited
        if answered := self._unanswered.get(token):
            answered.set()

        summary: Json = {"id": str(interaction.id), "type": interaction.action}
        resource: Json = {"type": callback}
        if message:
            interaction.original_id = interaction.note(message).id
            summary["response_message_id"] = str(message.id)
            summary["response_message_loading"] = message.loading
            summary["response_message_ephemeral"] = message.ephemeral
            if not message.loading:
                resource["message"] = payloads.message(message)
        return {"interaction": summary, "resource": resource}

    def _respond(
        self, interaction: Interaction, callback: Callback, data: Json, uploads: Sequence[Upload]
    ) -> Message | None:
        channel, person = interaction.channel, interaction.person
        if callback is Callback.MESSAGE:
            return self._messages.create(channel, data, uploads, person)
        if callback is Callback.THINKING:
            flags = LOADING | ((data.get("flags") or 0) & EPHEMERAL)
            return self._messages.create(channel, {"flags": flags}, asker=person)
        if callback is Callback.MODAL:
            require_form(interaction.action is not Action.MODAL_SUBMIT, "A modal cannot answer a modal")
            require_form(1 <= len(data.get("components", ())) <= 5, "A modal has 1 to 5 components")
            components.check_lengths(data, {"title": 45, "custom_id": 100})
            components.number(data["components"])
            interaction.modal = data
            return None
        require_form(interaction.source_id, "There is no message to update")
        if callback is Callback.UPDATE:
            return self._messages.edit(existing(channel.find(interaction.source_id or 0)), data, uploads)
        interaction.original_id = interaction.source_id
        return None
