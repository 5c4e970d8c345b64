"""The HTTP routes that the bot uses, under the path templates of Discord's schema."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tests.loopback import payloads
from tests.loopback.components import Json
from tests.loopback.errors import Code, Refusal, require_form
from tests.loopback.interactions import Interaction, Interactions
from tests.loopback.messages import Messages, Upload, existing
from tests.loopback.model import Channel, ChannelKind, Message, snowflake
from tests.loopback.world import World


@dataclass(frozen=True, slots=True)
class Call:
    """A request, read in full."""

    path: Mapping[str, str]
    query: Mapping[str, str]
    body: Any
    uploads: Sequence[Upload]


Handler = Callable[[Call], Json | list[Json] | None]


@dataclass(frozen=True)
class Routes:
    world: World
    messages: Messages
    interactions: Interactions

    def table(self) -> dict[str, Handler]:
        message = "/channels/{channel_id}/messages/{message_id}"
        webhook = "/webhooks/{webhook_id}/{webhook_token}"
        table: dict[str, Handler] = {
            "GET /users/@me": lambda _: payloads.user(self.world.bot),
            "GET /oauth2/applications/@me": lambda _: payloads.application(self.world.bot),
            "GET /gateway/bot": self.get_gateway,
            "GET /applications/{application_id}/commands": self.get_commands,
            "PUT /applications/{application_id}/commands": self.overwrite_commands,
            "GET /applications/{application_id}/emojis": self.get_emojis,
            "POST /applications/{application_id}/emojis": self.create_emoji,
            "POST /users/@me/channels": self.open_dm,
            "GET /guilds/{guild_id}/members/{user_id}": self.get_member,
            "GET /channels/{channel_id}": lambda call: payloads.channel(self._channel(call), self.world.bot),
            "POST /channels/{channel_id}/threads": self.create_thread,
            "GET /channels/{channel_id}/thread-members/{user_id}": self.get_thread_member,
            "GET /channels/{channel_id}/messages": self.get_history,
            "POST /channels/{channel_id}/messages": self.create_message,
            f"GET {message}": self.get_message,
            f"PATCH {message}": self.edit_message,
            f"DELETE {message}": self.delete_message,
            "POST /interactions/{interaction_id}/{interaction_token}/callback": self.callback,
            f"POST {webhook}": self.follow_up,
        }
        for reply in (webhook + "/messages/@original", webhook + "/messages/{message_id}"):
            table[f"GET {reply}"] = lambda call: payloads.message(self._reply(call)[1])
            table[f"PATCH {reply}"] = self.edit_reply
            table[f"DELETE {reply}"] = lambda call: self.messages.delete_as_bot(self._reply(call)[1])
        return table

    def get_gateway(self, _: Call) -> Json:
        starts = self.world.gateway.session_start_limit()
        return {"url": self.world.gateway_url, "shards": 1, "session_start_limit": starts}

    def get_commands(self, call: Call) -> Any:
        commands = self.world.commands
        return commands if _asks_for(call, "with_localizations") else _without_localizations(commands)

    def overwrite_commands(self, call: Call) -> list[Json]:
        ids = {command["name"]: command["id"] for command in self.world.commands}
        owner = {"application_id": str(self.world.bot.id), "version": str(snowflake())}
        self.world.commands = [
            {"description": "", **command, **owner, "id": ids.get(command["name"], str(snowflake()))}
            for command in call.body
        ]
        return self.world.commands

    def get_emojis(self, _: Call) -> Json:
        return {"items": [payloads.emoji(*each) for each in self.world.emojis.items()]}

    def create_emoji(self, call: Call) -> Json:
        name, emoji_id = call.body["name"], snowflake()
        require_form(re.fullmatch(r"\w{2,32}", name, re.ASCII), "An emoji's name is 2 to 32 letters, digits or _")
        require_form(len(call.body["image"]) * 3 // 4 <= 256 * 2**10, "An emoji is at most 256 KiB")
        if name in self.world.emojis.values() or name in self.world.refused_emojis:
            raise Refusal(Code.INVALID_FORM_BODY, "That name is taken, or that image is refused")
        self.world.emojis[emoji_id] = name
        return payloads.emoji(emoji_id, name)

    def get_thread_member(self, call: Call) -> Json:
        thread = self._channel(call)
        for person in thread.thread_members:
            if person.id == int(call.path["user_id"]):
                return payloads.thread_member(thread, person)
        raise Refusal(Code.UNKNOWN_MEMBER)

    def open_dm(self, call: Call) -> Json:
        person = self.world.people.get(int(call.body["recipient_id"]))
        if person is None:
            raise Refusal(Code.UNKNOWN_USER)
        # Closed DMs open without complaint: only the first message finds out.
        if person.dm_refusal is Code.OPENING_DMS_TOO_FAST:
            raise Refusal(person.dm_refusal)
        return payloads.channel(person.dm, self.world.bot)

    def get_member(self, call: Call) -> Json:
        guild = self.world.guilds.get(int(call.path["guild_id"]))
        if guild is None or self.world.bot.id not in guild.members:
            raise Refusal(Code.UNKNOWN_GUILD)
        member = guild.members.get(int(call.path["user_id"]))
        if member is None:
            raise Refusal(Code.UNKNOWN_MEMBER)
        return payloads.member(member)

    def create_thread(self, call: Call) -> Json:
        parent = self._channel(call)
        if parent.kind is not ChannelKind.TEXT:
            raise Refusal(Code.WRONG_CHANNEL_TYPE)
        require_form(1 <= len(call.body.get("name", "")) <= 100, "A thread's name must be 1 to 100 long")
        # Discord's default is a private thread, which takes a permission that the bot is never given.
        public = call.body.get("type") == ChannelKind.THREAD
        _require_permission(public and parent.permissions(self.world.bot).create_public_threads)
        return payloads.channel(self.world.add_thread(parent, call.body["name"]), self.world.bot)

    def get_history(self, call: Call) -> list[Json]:
        channel = self._channel(call)
        limit = int(call.query.get("limit", 50))
        require_form(1 <= limit <= 100, "The limit must be 1 to 100")
        # Discord does not refuse this: the channel just looks empty.
        if not channel.permissions(self.world.bot).read_message_history:
            return []
        ids = sorted(channel.posted)
        if "after" in call.query:
            page = [each for each in ids if each > int(call.query["after"])][:limit]
        elif "before" in call.query:
            page = [each for each in ids if each < int(call.query["before"])][-limit:]
        elif "around" in call.query:
            start = max(0, sum(each < int(call.query["around"]) for each in ids) - limit // 2)
            page = ids[start : start + limit]
        else:
            page = ids[-limit:]
        return [payloads.message(channel.posted[each]) for each in reversed(page)]

    def create_message(self, call: Call) -> Json:
        channel = self._channel(call)
        if person := channel.recipient:
            if person.dm_refusal:
                raise Refusal(person.dm_refusal)
            if not self.world.shares_a_guild(person):
                raise Refusal(Code.NO_MUTUAL_GUILD)
        may = channel.permissions(self.world.bot)
        _require_permission(may.send_messages_in_threads if channel.parent else may.send_messages)
        self._check_extras(channel, call)
        nonce = call.body.get("nonce")
        require_form(len(str(nonce)) <= 25, "A nonce is at most 25 long")
        message = self.messages.already_sent(call.body) or self.messages.create(channel, call.body, call.uploads)
        return payloads.message(message) | ({"nonce": nonce} if nonce else {})

    def get_message(self, call: Call) -> Json:
        if not self._channel(call).permissions(self.world.bot).read_message_history:
            raise Refusal(Code.MISSING_ACCESS)
        return payloads.message(self._message(call))

    def edit_message(self, call: Call) -> Json:
        message = self._message(call)
        if message.author is not self.world.bot:
            raise Refusal(Code.ANOTHER_USERS_MESSAGE)
        self._check_extras(message.channel, call)
        return payloads.message(self.messages.edit(message, call.body, call.uploads))

    def delete_message(self, call: Call) -> None:
        message = self._message(call)
        bot = self.world.bot
        _require_permission(message.author is bot or message.channel.permissions(bot).manage_messages)
        self.messages.delete_as_bot(message)

    def callback(self, call: Call) -> Json | None:
        response = self.interactions.acknowledge(call.path["interaction_token"], call.body, call.uploads)
        return response if _asks_for(call, "with_response") else None

    def follow_up(self, call: Call) -> Json:
        interaction = self.interactions.webhook(call.path["webhook_token"])
        original = interaction.channel.find(interaction.original_id or 0)
        if original and original.loading:
            message = self.messages.edit(original, call.body, call.uploads)
        else:
            message = self.messages.create(interaction.channel, call.body, call.uploads, interaction.person)
        return payloads.message(interaction.note(message))

    def edit_reply(self, call: Call) -> Json:
        interaction, message = self._reply(call)
        return payloads.message(interaction.note(self.messages.edit(message, call.body, call.uploads)))

    def _channel(self, call: Call) -> Channel:
        return self.world.reach(int(call.path["channel_id"]))

    def _message(self, call: Call) -> Message:
        return existing(self._channel(call).posted.get(int(call.path["message_id"])))

    def _reply(self, call: Call) -> tuple[Interaction, Message]:
        """A message that a token may touch: its original response or one of its follow-ups."""
        interaction = self.interactions.webhook(call.path["webhook_token"])
        message_id = int(call.path.get("message_id") or interaction.original_id or 0)
        if message_id != interaction.original_id and message_id not in interaction.reply_ids:
            raise Refusal(Code.UNKNOWN_MESSAGE)
        return interaction, existing(interaction.channel.find(message_id))

    def _check_extras(self, channel: Channel, call: Call) -> None:
        may = channel.permissions(self.world.bot)
        _require_permission(may.attach_files or not call.uploads)
        _require_permission(may.embed_links or not call.body.get("embeds"))


def _asks_for(call: Call, parameter: str) -> bool:
    return call.query.get(parameter, "").lower() in ("1", "true")


def _without_localizations(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_localizations(each) for key, each in value.items() if not key.endswith("_localizations")}
    return [_without_localizations(each) for each in value] if isinstance(value, list) else value


def _require_permission(held: bool) -> None:
    if not held:
        raise Refusal(Code.MISSING_PERMISSIONS)
