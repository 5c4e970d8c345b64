"""One person playing by DM, against the bot on the loopback server."""

import asyncio

from benchmarks.load.screens import controls, find, plays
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
        self._answered = None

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

    async def prefer(self, choice):
        screen = await (await self.discord.people.command(self.person, self.channel, "preferences")).reply()
        await self.discord.people.click(self.person, screen, find(controls(screen), "preferences", choice).id)

    async def open(self, game="bleeder", **options):
        await self.discord.people.command(self.person, self.channel, game, **options)
        await self.until(lambda: self.board)

    async def start(self, game="bleeder", **options):
        await self.open(game, **options)
        await self.tap(self.board, "Start")
        await self.until(lambda: offering(self.board, "hand") and self.dm and plays(self.dm))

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
        """Get to the last tap of a move, and return a call that makes it. A card that needs only one comes first."""
        hand = await self.until(self._unanswered)
        while not (last := next((each for each in plays(hand) if each.ends_move), None)):
            await self.discord.people.click(self.person, hand, (find(plays(hand), "look") or plays(hand)[0]).id)
            hand = await self.until(lambda old=hand: self._unanswered() and plays(self.dm) != plays(old) and self.dm)

        async def play():
            click = await self.discord.people.click(self.person, self.dm, last.id)
            self._answered = (last.tap.table, last.tap.prompt) if click.acknowledged else self._answered
            return click

        return play

    async def play(self):
        return await (await self.pick())()

    async def finish(self):
        """Play the last card, unless the game plays it."""
        await self.until(lambda: offering(self.board, "rematch") or self._unanswered())
        if not offering(self.board, "rematch"):
            await self.play()
        await self.until(lambda: offering(self.board, "rematch"))

    def _unanswered(self):
        offered = plays(self.dm) if self.dm else []
        return offered and (offered[0].tap.table, offered[0].tap.prompt) != self._answered and self.dm

    async def revealed(self, turns):
        """Wait for the board that follows this many turns, and check that each was told once, in order."""
        await self.until(lambda: len(self.plays) >= 4 * turns and offering(self.board, "hand"))
        story = "\n".join(post.text for post in self.channel.history())
        places = [story.index(f"**Turn {turn}.") for turn in range(1, turns + 1)]
        assert places == sorted(places)
        assert len(self.plays) == len(set(self.plays)) == 4 * turns
