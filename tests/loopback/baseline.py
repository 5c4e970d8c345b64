"""The least that a discord.py bot can do: acknowledge every interaction. Benchmarks compare with it."""

import os

import discord
from discord import app_commands
from discord.ext import commands


class NoCommands(app_commands.CommandTree[commands.AutoShardedBot]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return False


class Baseline(commands.AutoShardedBot):
    def __init__(self) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True)
        super().__init__(commands.when_mentioned, intents=intents, shard_count=1, tree_cls=NoCommands)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer()


def main() -> None:
    Baseline().run(os.environ["DISCORD_TOKEN"])
