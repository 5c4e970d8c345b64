"""A server's AutoMod keyword rules. Reading them takes Manage Server, which the bot uses but never asks for."""

from contextlib import suppress

import discord

from bot.discord.transport.errors import FAILURES
from bot.domain.tempo import MINUTE
from bot.host.screening import Keywords


class AutoMod:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._known: dict[int, tuple[int, list[Keywords]]] = {}
        """By server, the minute in which its rules were last asked for, and the rules as last read."""

    async def keywords(self, guild_id: int) -> list[Keywords]:
        guild = self._client.get_guild(guild_id)
        if not (guild and guild.me and guild.me.guild_permissions.manage_guild):
            return []
        minute = int(discord.utils.utcnow().timestamp() // MINUTE)
        asked, rules = self._known.get(guild_id, (0, []))
        if asked != minute:
            with suppress(*FAILURES):
                triggers = [rule.trigger for rule in await guild.fetch_automod_rules() if _blocks_messages(rule)]
                rules = [Keywords(trigger.keyword_filter, trigger.allow_list) for trigger in triggers]
            self._known[guild_id] = minute, rules
        return rules


def _blocks_messages(rule: discord.AutoModRule) -> bool:
    return rule.enabled and any(action.type is discord.AutoModRuleActionType.block_message for action in rule.actions)
