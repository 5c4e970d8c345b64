"""Guilds, channels and people, and the gateway event that goes with each change to them."""

import secrets

from discord import Permissions

from tests.loopback import payloads
from tests.loopback.components import Json
from tests.loopback.errors import Code, Refusal
from tests.loopback.gateway import GUILDS, Gateway
from tests.loopback.model import Channel, ChannelKind, Guild, Member, Person, Role


class World:
    """Everything but the messages. Build it before the bot connects, or change it while it runs."""

    def __init__(self) -> None:
        self.port = 0
        self.token = secrets.token_urlsafe()
        self.bot = Person("Freemove", bot=True)
        self.people: dict[int, Person] = {}
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.commands: list[Json] = []
        self.emojis: dict[int, str] = {}
        """The names of the application's emojis. Discord sends no event when one is deleted."""
        self.refused_emojis: set[str] = set()
        self.gateway = Gateway(self.token, self._ready_payloads)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def gateway_url(self) -> str:
        return f"ws://127.0.0.1:{self.port}/"

    def can_run(self, name: str, command_id: str) -> bool:
        """A command with subcommands cannot be run by itself."""
        command = next((each for each in self.commands if each["id"] == command_id), {"name": None})
        children = [f"{command['name']} {each['name']}" for each in command.get("options") or () if each["type"] == 1]
        return name in (children or [command["name"]])

    def add_guild(self, name: str = "Guild", *, locale: str | None = None, commands_only: bool = False) -> Guild:
        """A new guild, with the bot in it unless only its commands were installed."""
        guild = Guild(name, locale, commands_only)
        self.guilds[guild.id] = guild
        if not commands_only:
            self.add_bot(guild)
        return guild

    def add_bot(self, guild: Guild) -> None:
        guild.members[self.bot.id] = Member(self.bot)
        self._announce(guild, "GUILD_CREATE", payloads.guild(guild, self.bot))

    def remove_bot(self, guild: Guild) -> None:
        self._announce(guild, "GUILD_DELETE", {"id": str(guild.id)})
        del guild.members[self.bot.id]

    def add_role(self, guild: Guild, name: str, *, mentionable: bool = False, **permissions: bool) -> Role:
        """A role granting permissions by their discord.py names, such as `manage_guild=True`."""
        role = Role(name, Permissions(**permissions), mentionable=mentionable)
        guild.roles.append(role)
        self._announce(guild, "GUILD_ROLE_CREATE", {"guild_id": str(guild.id), "role": payloads.role(role)})
        return role

    def delete_role(self, guild: Guild, role: Role) -> None:
        for holder in (guild, *guild.members.values()):
            holder.roles = [each for each in holder.roles if each is not role]
        self._announce(guild, "GUILD_ROLE_DELETE", {"guild_id": str(guild.id), "role_id": str(role.id)})

    def add_person(self, name: str, *guilds: Guild) -> Person:
        person = Person(name)
        self.people[person.id] = person
        self.channels[person.dm.id] = person.dm
        for guild in guilds:
            self.join(guild, person)
        return person

    def join(self, guild: Guild, person: Person) -> Member:
        return guild.members.setdefault(person.id, Member(person))

    def leave(self, guild: Guild, person: Person) -> None:
        del guild.members[person.id]

    def add_channel(self, guild: Guild, name: str = "cards", *, voice: bool = False) -> Channel:
        channel = Channel(name, ChannelKind.VOICE if voice else ChannelKind.TEXT, guild)
        self.channels[channel.id] = guild.channels[channel.id] = channel
        self._announce_channel("CHANNEL_CREATE", channel)
        return channel

    def add_thread(
        self, parent: Channel, name: str = "table", owner: Person | None = None, *, private: bool = False
    ) -> Channel:
        assert parent.guild, "A DM has no threads"
        kind = ChannelKind.PRIVATE_THREAD if private else ChannelKind.THREAD
        thread = Channel(name, kind, parent.guild, parent, owner=owner)
        self.channels[thread.id] = parent.guild.channels[thread.id] = thread
        self._announce_channel("THREAD_CREATE", thread, newly_created=True)
        return thread

    def add_to_thread(self, thread: Channel, person: Person) -> None:
        thread.thread_members.add(person)
        if person is self.bot:
            member = payloads.thread_member(thread, person)
            self._announce_channel("THREAD_CREATE", thread, member=member)
            self._announce_members(thread, added_members=[member])

    def remove_from_thread(self, thread: Channel, person: Person) -> None:
        thread.thread_members.remove(person)
        if person is self.bot:
            self._announce_members(thread, removed_member_ids=[str(person.id)])

    def set_thread(self, thread: Channel, *, archived: bool, locked: bool = False) -> None:
        thread.archived, thread.locked = archived, locked
        self._announce_channel("THREAD_UPDATE", thread)

    def set_bot_permissions(self, channel: Channel, **permissions: bool) -> None:
        self.set_permissions(channel, self.bot, **permissions)

    def set_permissions(self, channel: Channel, person: Person, **permissions: bool) -> None:
        """Take away (`attach_files=False`) or give back permissions. Threads share their parent's."""
        channel = channel.parent or channel
        denied = channel.denied.setdefault(person, Permissions.none())
        denied.update(**{name: not allowed for name, allowed in permissions.items()})
        self._announce_channel("CHANNEL_UPDATE", channel)

    def delete_channel(self, channel: Channel) -> None:
        """Delete a channel. Its threads go with it, with no event of their own."""
        assert channel.guild, "A DM cannot be deleted"
        self._announce_channel("THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel)
        threads = [each for each in channel.guild.channels.values() if each.parent is channel]
        for gone in (channel, *threads):
            del self.channels[gone.id], channel.guild.channels[gone.id]
            gone.deleted = True
            gone.posted.clear()
            gone.ephemeral.clear()
            for wake in gone.waiters:
                wake()

    def reach(self, channel_id: int) -> Channel:
        """A channel that the bot can see, or the refusal that it would get."""
        channel = self.channels.get(channel_id)
        if channel is None:
            raise Refusal(Code.UNKNOWN_CHANNEL)
        if not channel.open_to(self.bot):
            raise Refusal(Code.MISSING_ACCESS)
        return channel

    def shares_a_guild(self, person: Person) -> bool:
        return any(person.id in guild.members and self.bot.id in guild.members for guild in self.guilds.values())

    def _announce(self, guild: Guild, event: str, data: Json) -> None:
        if self.bot.id in guild.members:
            self.gateway.dispatch(event, data, GUILDS)

    def _announce_channel(self, event: str, channel: Channel, **extra: object) -> None:
        assert channel.guild
        if channel.kind is not ChannelKind.PRIVATE_THREAD or channel.open_to(self.bot):
            self._announce(channel.guild, event, payloads.channel(channel, self.bot) | extra)

    def _announce_members(self, thread: Channel, **change: object) -> None:
        assert thread.guild
        ids = {"id": str(thread.id), "guild_id": str(thread.guild.id), "member_count": len(thread.thread_members)}
        self._announce(thread.guild, "THREAD_MEMBERS_UPDATE", ids | change)

    def _ready_payloads(self) -> tuple[Json, list[Json]]:
        guilds = [guild for guild in self.guilds.values() if self.bot.id in guild.members]
        ready = {
            "v": 10,
            "user": payloads.user(self.bot),
            "application": {"id": str(self.bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "resume_gateway_url": self.gateway_url,
        }
        return ready, [payloads.guild(guild, self.bot) for guild in guilds]
