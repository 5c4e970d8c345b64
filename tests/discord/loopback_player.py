"""One person playing by DM, against the bot on the loopback server."""

import asyncio

from tests.chaos.screens import board_in, offering, plays_in
from tests.loopback.messages import until

POST = r"^POST /channels/\{channel_id\}/messages"


async def eventually(check):
    """For what no message announces."""
    async with asyncio.timeout(10):
        while not check():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


class LoopbackPlayer:
    def __init__(self, discord, guild_locale=None):
        self.discord = discord
        guild = discord.world.add_guild(locale=guild_locale)
        self.channel = discord.world.add_thread(discord.world.add_channel(guild))
        self.person = discord.world.add_person("Jo", guild)

    @property
    def board(self):
        return board_in(self.channel)

    @property
    def dm(self):
        return next((dm for dm in reversed(self.person.dm.history()) if dm.controls), None)

    @property
    def plays(self):
        return [card for post in self.channel.history() for card in plays_in(post)]

    async def until(self, check):
        return await until(check, self.channel, self.person.dm)

    async def dm_with(self, label):
        return await self.until(lambda: self.dm and self.button(self.dm, label) and self.dm)

    async def open(self, game="bleeder", **options):
        await self.discord.people.command(self.person, self.channel, game, **options)
        await self.until(lambda: self.board)

    async def start(self, game="bleeder", **options):
        await self.open(game, **options)
        await self.tap(self.board, "Start")
        await self.until(lambda: offering(self.board, "hand") and offering(self.dm, "look"))

    async def start_posting(self):
        """Play the first turn, which is told on the first board. Each later turn gets a new post."""
        await self.start()
        await self.play()
        await self.revealed(1)

    async def end(self):
        question = await (await self.discord.people.command(self.person, self.channel, "table end")).reply()
        await self.discord.people.click(self.person, question, offering(question, "end")[0])

    async def tap(self, message, label):
        return await self.discord.people.click(self.person, message, self.button(message, label))

    def button(self, message, label):
        return next((key for key, button in message.controls.items() if button.get("label") == label), None)

    async def pick(self):
        """Tap a card."""
        hand = await self.until(lambda: offering(self.dm, "look") and not self.button(self.dm, "Back") and self.dm)
        button = offering(hand, "look")[0]
        await self.discord.people.click(self.person, hand, button)
        await self.dm_with("Lock in")

    async def play(self):
        await self.pick()
        return await self.tap(self.dm, "Lock in")

    async def finish(self):
        """Play the last card, unless the game plays it."""
        await self.until(lambda: offering(self.board, "rematch") or offering(self.dm, "look"))
        if not offering(self.board, "rematch"):
            await self.play()
        await self.until(lambda: offering(self.board, "rematch"))

    async def revealed(self, turns):
        """Wait for the board that follows this many turns, and check that each was told once, in order."""
        await self.until(lambda: len(self.plays) >= 4 * turns and offering(self.board, "hand"))
        story = "\n".join(post.text for post in self.channel.history())
        places = [story.index(f"**Turn {turn}.") for turn in range(1, turns + 1)]
        assert places == sorted(places)
        assert len(self.plays) == len(set(self.plays)) == 4 * turns
