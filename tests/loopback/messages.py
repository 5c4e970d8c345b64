"""Creating, editing and deleting messages, and telling the gateway, observers and waiters."""

import asyncio
import re
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from discord.utils import snowflake_time, utcnow

from tests.loopback import components, payloads
from tests.loopback.components import Json
from tests.loopback.errors import CannotAct, Code, Malformed, Refusal, require_form
from tests.loopback.gateway import DM_MESSAGES, GUILD_MESSAGES
from tests.loopback.limits import Throttled
from tests.loopback.model import (
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    SILENT,
    Attachment,
    Change,
    Channel,
    Message,
    Person,
    snowflake,
)
from tests.loopback.world import World

T = TypeVar("T")
FILE_LIMIT = 10 * 2**20
OLD_EDIT_WAIT = 600
ESCAPE = re.compile(r"\\[^\w\s]|\\_")
COMMAND_MENTION = re.compile(r"</([\w ]+):(\d+)>")
EVENTS = {"create": "MESSAGE_CREATE", "edit": "MESSAGE_UPDATE", "delete": "MESSAGE_DELETE"}


@dataclass(frozen=True, slots=True)
class Upload:
    """The `files[index]` part of a multipart body."""

    index: int
    filename: str
    data: bytes


async def until(check: Callable[[], T | None], *channels: Channel, seconds: float | None = 10) -> T:
    """Return `check()` once it is truthy, trying again whenever one of the channels changes."""
    changed = asyncio.Event()
    for channel in channels:
        channel.waiters.add(changed.set)
    try:
        async with asyncio.timeout(seconds):
            while not (found := check()):
                await changed.wait()
                changed.clear()
            return found
    finally:
        for channel in channels:
            channel.waiters.discard(changed.set)


class Messages:
    """Every message.

    `nonce_seconds` is how long an enforced nonce is remembered. The quota for editing messages older than
    `editable_seconds` is taken to be used up. A file's address expires after `link_seconds`.
    """

    def __init__(self, world: World, keep: int | None, keep_files: bool) -> None:
        self.observers: list[Callable[[Change], None]] = []
        self.nonce_seconds = 120.0
        self.editable_seconds = 3600.0
        self.link_seconds = 86400.0
        self._world = world
        self._keep = keep
        self._keep_files = keep_files
        self._nonces: OrderedDict[str, tuple[float, Channel, int]] = OrderedDict()

    def create(
        self, channel: Channel, body: Json, uploads: Sequence[Upload] = (), asker: Person | None = None
    ) -> Message:
        """Post as the bot. Only a reply to an asker's interaction can be ephemeral."""
        flags = (body.get("flags") or 0) & ~(0 if asker else EPHEMERAL)
        only_for = asker if flags & EPHEMERAL else channel.recipient
        message = Message(snowflake(), channel, self._world.bot, only_for, flags=flags)
        if not message.loading:
            message = self._fill(message, body, uploads)
            message = replace(message, notified=frozenset() if flags & SILENT else message.pinged)
            require_form(flags & SILENT or not ESCAPE.search(message.content), "A push notification shows backslashes")
        self._apply("create", message, body.get("nonce"))
        if body.get("enforce_nonce") and body.get("nonce"):
            self._nonces[str(body["nonce"])] = (time.monotonic(), channel, message.id)
        return message

    def already_sent(self, body: Json) -> Message | None:
        """The message that this body's enforced nonce made, if that is still remembered."""
        horizon = time.monotonic() - self.nonce_seconds
        while self._nonces and next(iter(self._nonces.values()))[0] <= horizon:
            self._nonces.popitem(last=False)
        if not body.get("enforce_nonce") or str(body.get("nonce")) not in self._nonces:
            return None
        _, channel, message_id = self._nonces[str(body["nonce"])]
        return existing(channel.find(message_id))

    def edit(self, message: Message, body: Json, uploads: Sequence[Upload] = ()) -> Message:
        _require_unarchived(message)
        if (utcnow() - snowflake_time(message.id)).total_seconds() > self.editable_seconds and not message.ephemeral:
            raise Throttled("user", OLD_EDIT_WAIT, code=Code.TOO_MANY_OLD_EDITS)
        flags = (message.flags & ~LOADING) | ((body.get("flags") or 0) & COMPONENTS_V2)
        edited = self._fill(replace(message, flags=flags, edited_at=utcnow()), body, uploads)
        self._apply("edit", edited)
        return edited

    def delete_as_bot(self, message: Message) -> None:
        _require_unarchived(message)
        self.delete(message)

    def delete(self, message: Message) -> None:
        """Delete as a moderator would, or dismiss an ephemeral message. It may be gone already."""
        if current := message.channel.find(message.id):
            self._apply("delete", current)

    def broken_pictures(self, message: Message) -> list[str]:
        """The addresses in its galleries that have expired, or whose file no message has any more."""
        channels = [
            message.channel,
            *(each for guild in self._world.guilds.values() for each in guild.channels.values()),
        ]
        holders = [message, *(post for channel in channels for post in channel.posted.values())]
        served = {file.url for each in holders for file in each.attachments}
        return [url for url in message.pictures if url not in served or int(url.split("ex=")[1], 16) <= time.time()]

    def say(self, person: Person, channel: Channel, text: str) -> Message:
        """Post a person's chat message."""
        if channel.deleted or channel.locked:
            raise CannotAct("The channel is deleted or locked")
        message = Message(snowflake(), channel, person, channel.recipient, text)
        self._apply("create", message)
        return message

    def _fill(self, message: Message, body: Json, uploads: Sequence[Upload]) -> Message:
        """Lay a request body over a message, checking the result."""
        attachments = self._attach(message, body.get("attachments"), uploads)
        content = body.get("content", message.content) or ""
        embeds = body.get("embeds", message.embeds) or []
        layout = body.get("components", message.components) or []
        if message.flags & COMPONENTS_V2:
            require_form(not content and not embeds, "A V2 message cannot have content or embeds")
            components.check_v2(layout)
        else:
            require_form(components.length(content) <= 2000, "More than 2000 characters of content")
            components.check_classic(layout)
        if not (content or embeds or layout or attachments):
            raise Malformed(Code.EMPTY_MESSAGE)
        components.number(layout)
        components.resolve_emojis(layout, self._world.emojis)
        links = {file.filename: {"url": file.url, "attachment_id": str(file.id)} for file in attachments}
        components.link_media(layout, links)
        filled = replace(message, content=content, embeds=embeds, components=layout, attachments=attachments)
        for name, command in COMMAND_MENTION.findall(filled.text):
            require_form(self._world.can_run(name, command), f"There is no command {name} to tap")
        return replace(filled, pinged=self._pinged(filled, body.get("allowed_mentions")))

    def _pinged(self, message: Message, allowed: Json | None) -> frozenset[int]:
        """A role is pinged only if it is mentionable, or the bot may mention everyone."""
        text, channel = message.text, message.channel
        any_role = channel.permissions(self._world.bot).mention_everyone
        roles = {role.id for role in channel.guild.roles if role.mentionable or any_role} if channel.guild else set()
        return _mentioned(text, "users", "!?", allowed) | (_mentioned(text, "roles", "&", allowed) & roles)

    def _attach(self, message: Message, listed: list[Json] | None, uploads: Sequence[Upload]) -> tuple[Attachment, ...]:
        """The old files that the body keeps, then the new ones."""
        described = {int(entry["id"]): entry.get("description") for entry in listed or ()}
        files = [file for file in message.attachments if listed is None or file.id in described]
        if described.keys() - {file.id for file in files} - {upload.index for upload in uploads}:
            raise Refusal(Code.INVALID_FORM_BODY, "Unknown attachment")
        named = {(int(entry["id"]), entry.get("filename")) for entry in listed or ()}
        require_form(listed is None or all((f.id, f.filename) in named for f in files), "A kept file needs its name")
        for upload in uploads:
            if message.channel.upload_refusal:
                raise Refusal(message.channel.upload_refusal)
            if len(upload.data) > FILE_LIMIT:
                raise Refusal(Code.REQUEST_TOO_LARGE)
            file_id = snowflake()
            url = (
                f"{self._world.url}/attachments/{file_id}/{upload.filename}?ex={int(time.time() + self.link_seconds):x}"
            )
            data = upload.data if self._keep_files else None
            alt_text = described.get(upload.index)
            files.append(Attachment(file_id, upload.filename, url, len(upload.data), alt_text, data))
        require_form(len(files) <= 10, "More than 10 files")
        return tuple(files)

    def _apply(self, kind: Literal["create", "edit", "delete"], message: Message, nonce: str | None = None) -> None:
        channel = message.channel
        if channel.deleted:
            raise Refusal(Code.UNKNOWN_CHANNEL)
        if kind == "create" and not message.ephemeral:
            self._reopen(channel)
        stored = channel.ephemeral if message.ephemeral else channel.posted
        stored.pop(message.id, None)
        if kind != "delete":
            stored[message.id] = message
        if self._keep is not None and len(stored) > self._keep:
            del stored[next(iter(stored))]

        if not message.ephemeral and channel.open_to(self._world.bot):
            data = {"id": str(message.id)} if kind == "delete" else payloads.message(message)
            data |= payloads.place(channel) | ({"nonce": nonce} if nonce else {})
            self._world.gateway.dispatch(EVENTS[kind], data, GUILD_MESSAGES if channel.guild else DM_MESSAGES)
        for wake in channel.waiters:
            wake()
        change = Change(kind, message, time.monotonic())
        for observer in self.observers:
            observer(change)

    def _reopen(self, channel: Channel) -> None:
        if channel.locked:
            raise Refusal(Code.THREAD_LOCKED)
        if channel.archived:
            self._world.set_thread(channel, archived=False)


def existing(message: Message | None) -> Message:
    if message is None:
        raise Refusal(Code.UNKNOWN_MESSAGE)
    return message


def _require_unarchived(message: Message) -> None:
    if message.channel.archived and not message.ephemeral:
        raise Refusal(Code.THREAD_ARCHIVED)


def _mentioned(text: str, kind: str, sigil: str, allowed: Json | None) -> frozenset[int]:
    mentioned = frozenset(map(int, re.findall(rf"<@{sigil}(\d+)>", text)))
    if allowed is None or kind in (allowed.get("parse") or ()):
        return mentioned
    return mentioned & frozenset(map(int, allowed.get(kind) or ()))
