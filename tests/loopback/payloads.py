"""The model as Discord's JSON."""

from discord.utils import snowflake_time

from tests.loopback.components import Json
from tests.loopback.model import EVERYONE, Attachment, Channel, ChannelKind, Guild, Member, Message, Person, Role


def user(person: Person) -> Json:
    return {
        "id": str(person.id),
        "username": f"user{person.id}",
        "global_name": person.name,
        "discriminator": "0",
        "avatar": None,
        "bot": person.bot,
    }


def application(bot: Person) -> Json:
    return {
        "id": str(bot.id),
        "name": bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(bot),
        "verify_key": "",
        "flags": 0,
    }


def role(role: Role) -> Json:
    return {
        "id": str(role.id),
        "name": role.name,
        "permissions": str(role.permissions.value),
        "mentionable": role.mentionable,
        "position": 0 if role.name == "@everyone" else 1,
    }


def member(member: Member) -> Json:
    return {
        "user": user(member.person),
        "nick": member.nick,
        "roles": [str(role.id) for role in member.roles],
        "joined_at": snowflake_time(member.person.id).isoformat(),
        "communication_disabled_until": member.timed_out_until and member.timed_out_until.isoformat(),
        "flags": 0,
    }


def channel(channel: Channel, bot: Person) -> Json:
    common = {"id": str(channel.id), "type": channel.kind.value}
    if channel.recipient:
        return common | {"recipients": [user(channel.recipient)]}
    assert channel.guild
    common |= {"guild_id": str(channel.guild.id), "name": channel.name}
    if channel.parent is None:
        overwrites = [
            {"id": str(person.id), "type": 1, "allow": "0", "deny": str(denied.value)}
            for person, denied in channel.denied.items()
        ]
        voice = {"bitrate": 64000, "user_limit": 0} if channel.kind is ChannelKind.VOICE else {}
        return common | voice | {"position": 0, "permission_overwrites": overwrites}
    return common | {
        "parent_id": str(channel.parent.id),
        "owner_id": str((channel.owner or bot).id),
        "message_count": len(channel.posted),
        "member_count": 1,
        "thread_metadata": {
            "archived": channel.archived,
            "locked": channel.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": snowflake_time(channel.id).isoformat(),
        },
    }


def guild(guild: Guild, bot: Person) -> Json:
    """A guild as a bot without privileged intents gets it: no other members, no archived threads."""
    channels = guild.channels.values()
    return {
        "id": str(guild.id),
        "name": guild.name,
        "preferred_locale": guild.locale or "en-US",
        "features": ["COMMUNITY"] if guild.locale else [],
        "roles": [role(each) for each in (Role("@everyone", EVERYONE, guild.id), *guild.roles)],
        "member_count": len(guild.members),
        "members": [member(guild.members[bot.id])],
        "channels": [channel(each, bot) for each in channels if not each.parent],
        "threads": [channel(each, bot) for each in channels if each.parent and not each.archived and each.open_to(bot)],
    }


def thread_member(thread: Channel, person: Person) -> Json:
    joined = snowflake_time(thread.id).isoformat()
    return {"id": str(thread.id), "user_id": str(person.id), "join_timestamp": joined, "flags": 0}


def emoji(emoji_id: int, name: str) -> Json:
    return {"id": str(emoji_id), "name": name, "roles": [], "animated": False, "available": True}


def attachment(file: Attachment) -> Json:
    return {
        "id": str(file.id),
        "filename": file.filename,
        "description": file.description,
        "size": file.size,
        "url": file.url,
        "proxy_url": file.url,
    }


def place(channel: Channel) -> Json:
    """The ids that say where something happened."""
    ids = {"channel_id": str(channel.id)}
    return ids | {"guild_id": str(channel.guild.id)} if channel.guild else ids


def message(message: Message) -> Json:
    """A message without its nonce, which Discord gives only at creation, or the files that a gallery shows."""
    return {
        "id": str(message.id),
        "channel_id": str(message.channel.id),
        "type": 0,
        "author": user(message.author),
        # Reading what people write takes a privileged intent.
        "content": message.content if message.author.bot or message.channel.recipient else "",
        "components": message.components,
        "embeds": message.embeds,
        "attachments": [attachment(file) for file in message.attachments if file.url not in message.pictures],
        "flags": message.flags,
        "timestamp": snowflake_time(message.id).isoformat(),
        "edited_timestamp": message.edited_at and message.edited_at.isoformat(),
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }
