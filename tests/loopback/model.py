"""The things that exist on Discord. Messages are snapshots; the rest change in place."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from typing import Literal

from discord import Permissions
from discord.utils import time_snowflake, utcnow

from tests.loopback.components import Json, texts, walk
from tests.loopback.errors import Code

EPHEMERAL = 1 << 6
LOADING = 1 << 7
SILENT = 1 << 12
COMPONENTS_V2 = 1 << 15

EVERYONE = Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
    create_public_threads=True,
    send_messages_in_threads=True,
    connect=True,
)

_serial = itertools.count()


def snowflake() -> int:
    """A new id, which holds the time and sorts after every earlier one."""
    return time_snowflake(utcnow()) + next(_serial)


class ChannelKind(IntEnum):
    TEXT = 0
    DM = 1
    VOICE = 2
    THREAD = 11
    PRIVATE_THREAD = 12


@dataclass(eq=False)
class Person:
    """An account. Set `dm_refusal` to close its DMs, and `name` to rename it."""

    name: str
    bot: bool = False
    dm_refusal: Code | None = None
    locale: str = "en-US"
    id: int = field(default_factory=snowflake)
    dm: Channel = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.dm = Channel(self.name, ChannelKind.DM, recipient=self)


@dataclass(eq=False)
class Role:
    name: str
    permissions: Permissions
    id: int = field(default_factory=snowflake)
    mentionable: bool = False


@dataclass(eq=False)
class Member:
    """A person in a guild. Change it freely: without the members intent, a bot gets no event."""

    person: Person
    nick: str | None = None
    roles: list[Role] = field(default_factory=list)
    timed_out_until: datetime | None = None


@dataclass(eq=False)
class Guild:
    name: str
    locale: str | None = None
    """Only a Community server has one. Discord reports en-US for any other."""
    commands_only: bool = False
    """Whether the application was installed without the bot scope."""
    id: int = field(default_factory=snowflake)
    roles: list[Role] = field(default_factory=list, repr=False)
    members: dict[int, Member] = field(default_factory=dict, repr=False)
    channels: dict[int, Channel] = field(default_factory=dict, repr=False)


@dataclass(eq=False)
class Channel:
    """A text or voice channel, a thread (it has a parent) or a DM (it has a recipient)."""

    name: str
    kind: ChannelKind
    guild: Guild | None = None
    parent: Channel | None = None
    recipient: Person | None = None
    owner: Person | None = None
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    upload_refusal: Code | None = None
    """The answer to every send or edit here that carries a file."""
    denied: dict[Person, Permissions] = field(default_factory=dict)
    thread_members: set[Person] = field(default_factory=set)
    id: int = field(default_factory=snowflake)
    # Both run from the least to the most recently changed.
    posted: dict[int, Message] = field(default_factory=dict, repr=False)
    ephemeral: dict[int, Message] = field(default_factory=dict, repr=False)
    waiters: set[Callable[[], None]] = field(default_factory=set, repr=False)

    def find(self, message_id: int) -> Message | None:
        """A message as it now stands."""
        return self.posted.get(message_id) or self.ephemeral.get(message_id)

    def history(self, reader: Person | None = None) -> list[Message]:
        """The messages, oldest first, with the reader's own ephemeral ones among them."""
        own = [message for message in self.ephemeral.values() if message.only_for is reader]
        return sorted([*self.posted.values(), *own], key=lambda message: message.id)

    def permissions(self, person: Person) -> Permissions:
        """What someone may do here. A thread follows its parent."""
        if self.guild is None:
            return EVERYONE
        member = self.guild.members.get(person.id)
        if member is None:
            return Permissions.none()
        granted = EVERYONE
        for role in member.roles:
            granted = granted | role.permissions
        if granted.administrator:
            return Permissions.all()
        granted = granted & ~(self.parent or self).denied.get(person, Permissions.none())
        return granted if granted.view_channel else Permissions.none()

    def open_to(self, person: Person) -> bool:
        """Whether someone can read it. Permissions do not show who is in a private thread."""
        may = self.permissions(person)
        if self.kind is ChannelKind.PRIVATE_THREAD and not may.manage_threads:
            return may.view_channel and person in self.thread_members
        return may.view_channel and (may.connect or self.kind is not ChannelKind.VOICE)


@dataclass(frozen=True, slots=True)
class Attachment:
    id: int
    filename: str
    url: str
    size: int
    description: str | None
    data: bytes | None = field(repr=False)


@dataclass(frozen=True, slots=True, eq=False)
class Message:
    """One version of a message. `only_for` is its one reader if it is ephemeral or in a DM."""

    id: int
    channel: Channel = field(repr=False)
    author: Person
    only_for: Person | None = None
    content: str = ""
    components: list[Json] = field(default_factory=list)
    embeds: list[Json] = field(default_factory=list)
    attachments: tuple[Attachment, ...] = ()
    flags: int = 0
    pinged: frozenset[int] = frozenset()
    """The users and roles for whom this version is highlighted."""
    notified: frozenset[int] = frozenset()
    """Those who were sent a notification. A silent message sends none, and nor does an edit."""
    edited_at: datetime | None = None

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self) -> bool:
        """Whether this is the "thinking" placeholder of a deferred reply."""
        return bool(self.flags & LOADING)

    @property
    def text(self) -> str:
        """The content and every text display, a line each."""
        return "\n".join(filter(None, [self.content, *texts(self.components)]))

    @property
    def pictures(self) -> list[str]:
        """The address of each picture that it shows."""
        return [item["media"]["url"] for part in walk(self.components) for item in part.get("items", ())]

    @property
    def controls(self) -> dict[str, Json]:
        """The buttons and selects, by custom id."""
        return {part["custom_id"]: part for part in walk(self.components) if "custom_id" in part}


@dataclass(frozen=True, slots=True)
class Change:
    """What an observer is told. `at` is on the clock of `time.monotonic`."""

    kind: Literal["create", "edit", "delete"]
    message: Message
    at: float
