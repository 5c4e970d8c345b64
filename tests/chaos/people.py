"""Simulated people. They know only what their screens show, and try again when nothing seems to happen."""

import asyncio
import re
import time
from contextlib import suppress

from bot.show.tap import Tap
from tests.chaos.screens import board_in, offering, taps
from tests.loopback.errors import CannotAct
from tests.loopback.messages import until

MOVES = ("look", "do", "joker.lay", "joker.write", "joker.edit", "joker.propose", "joker.go")
JOKERS = (
    "swap the piles",
    "everyone pass your hand to the left",
    "everyone gives me a card",
    "I look at the top three cards of the deck",
    "I get 5 points",
    "shuffle IN",
    "every queen costs its player 4",
    "in 3 turns the IN pile explodes",
    "if my objective is red swap the piles",
    "first to post a cat pic gets 5 points",
    "seize a hand",
)
SONG = "everyone must hum tune{}"
"""Each is numbered, so that it can be looked for after it is struck."""
WAIT_SECONDS = 2


class User:
    def __init__(self, table, person):
        self.table, self.person, self.chance = table, person, table.chance
        self.people = table.discord.people

    async def tap(self, message, custom_id):
        """Use a button, or choose at random from a menu, and fill in any form that opens."""
        self.table.counts["taps in the Joker builder"] += ":joker.edit:" in custom_id
        self.table.counts["Jokers laid with their form"] += ":joker.lay:" in custom_id
        menu = message.controls[custom_id]
        if "options" in menu:
            chosen = self.chance.sample(menu["options"], self.chance.randint(1, menu.get("max_values", 1)))
            return await self.people.select(self.person, message, custom_id, *(option["value"] for option in chosen))
        clicks = 2 if self.table.happens("double clicks", 0.04) else 1
        click, *_ = await asyncio.gather(*(self.people.click(self.person, message, custom_id) for _ in range(clicks)))
        if click.modal:
            self.table.counts["typed Jokers"] += 1
            words = self.chance.choice([self.chance.choice(JOKERS), SONG.format(self.chance.randrange(10**6))])
            return await self.people.submit(click, {"text": words})
        return click

    async def follow(self, message, *verbs):
        """Tap something with one of these verbs, if it is on offer, and return the private answer, if one comes."""
        if offered := offering(message, *verbs):
            return await self.answer_to(await self.tap(message, self.chance.choice(offered)))
        return None

    async def command(self, name, **options):
        return await self.answer_to(await self.people.command(self.person, self.table.channel, name, **options))

    async def answer_to(self, interaction):
        with suppress(TimeoutError):
            return await interaction.reply(WAIT_SECONDS)

    async def watch(self, check):
        with suppress(TimeoutError):
            await until(check, self.table.channel, self.person.dm, seconds=WAIT_SECONDS)


class Player(User):
    def __init__(self, table, person):
        super().__init__(table, person)
        self.by_dm = self.chance.random() < 0.7
        self.quiet_until = 0
        self.seated = True
        self._acted = time.monotonic()

    async def choose_preferences(self):
        """Most go without pictures, since drawing them would take most of the run's time."""
        choices = ["pictures=off"] * (self.chance.random() < 0.7) + ["dms=off"] * self.table.happens("no DMs", 0.1)
        choices += ["confirm=on"] * self.table.happens("people who confirm every card", 0.15)
        for choice in choices:
            screen = await self.command("preferences")
            if button := next((each for each, tap in taps(screen).items() if tap.arg == choice), None):
                await self.tap(screen, button)

    async def play(self):
        while True:
            await asyncio.sleep(self.chance.uniform(0.01, 0.1))
            if self.seated and time.monotonic() > self.quiet_until:
                with suppress(CannotAct):
                    await self._step()

    async def sit_down(self):
        while not self.seated:
            with suppress(CannotAct):
                screen = await self.follow(board_in(self.table.channel), "table")
                self.seated = screen is not None and not offering(screen, "join")
                await self.follow(screen, "join")
            await asyncio.sleep(0.5)

    def panel(self):
        """The DM if they like DMs and have one, and otherwise the last hand that they were shown in the channel."""
        if self.by_dm and (dms := [dm for dm in self.person.dm.history() if "/channels/" in str(dm.components)]):
            return dms[-1]
        own = (message for message in reversed(self.table.channel.history(self.person)) if message.ephemeral)
        return next((message for message in own if offering(message, *MOVES)), None)

    async def _step(self):
        panel, board = self.panel(), board_in(self.table.channel)
        choices = {custom_id: _weight(panel, custom_id) for custom_id in offering(panel, *MOVES, "hand", "details")}
        by_dm = panel is not None and not panel.ephemeral
        wanted = board is not None and f"<@{self.person.id}>" in board.text
        if wanted and offering(board, "do") and self.table.happens("votes and signals on the board", 0.05):
            await self.tap(board, self.chance.choice(offering(board, "do")))
        elif choices:
            await self.tap(panel, *self.chance.choices(list(choices), list(choices.values())))
            self.table.tapped()
            self._acted = time.monotonic()
            await self.watch(lambda: panel.channel.find(panel.id) is not panel)
        elif not by_dm and offering(board, "hand") and (wanted or time.monotonic() > self._acted + 4 * WAIT_SECONDS):
            # Someone with a DM relies on it alone, so a stale one stops the game.
            self._acted = time.monotonic()
            await self.follow(board, "hand")
        else:
            await self.watch(lambda: self.panel() is not panel or board_in(self.table.channel) is not board)


def _weight(panel, custom_id):
    """How likely a control is to be chosen: a Joker most, then moves, and rarely signals, Back or giving up."""
    tap, label = Tap.parse(custom_id), panel.controls[custom_id].get("label", "")
    if tap.verb in ("joker.lay", "joker.propose") or any(word in label for word in ("Joker", "Write", "Ideas")):
        return 100
    if (
        re.match(r"say\.[^>]*$|add\.", tap.arg)
        or tap.arg in ("give_up", "undo")
        or tap.verb == "details"
        or label == "Back"
    ):
        return 1
    return 30 if tap.verb == "do" else 15


class Moderator(User):
    async def play(self):
        while True:
            await asyncio.sleep(self.chance.uniform(1, 6))
            with suppress(CannotAct):
                screen = await self.follow(board_in(self.table.channel), "mod")
                await self.follow(screen, "mod.strike", "mod.release", "mod.rule")
                # Striking asks first, in the same message.
                await self.watch(lambda screen=screen: offering(screen and screen.channel.find(screen.id), "mod.judge"))
                await self.follow(screen and screen.channel.find(screen.id), "mod.judge")
