"""A simulated server with the real bot in it, and people who know only what their screens show."""

import itertools
import random
import re
import secrets
from contextlib import asynccontextmanager
from types import SimpleNamespace
from unittest import mock

import discord
import simcord
from msgspec.structs import replace

from bot.client import create_bot
from bot.domain.tables import Status
from bot.host import lobby
from bot.settings import Settings
from bot.show.tap import Tap, move_and_step

NAMES = ("Mika", "Jo", "Sam_99", "Big Al")
ONWARDS = ("look", "do", "joker.lay", "joker.write", "joker.edit", "joker.go")
"""The verbs of a hand that can lead to a move."""


def parts(message):
    def walk(component):
        yield component
        for child in getattr(component, "children", ()):
            yield from walk(child)

    return [part for component in getattr(message, "message", message).components for part in walk(component)]


def text(message):
    """What a person reads, without the invisible marks after suits, and with commands as the source has them."""
    shown = "\n".join(p.content for p in parts(message) if isinstance(p, discord.TextDisplay))
    return re.sub(r"<(/[\w ]+):\d+>", r"`\1`", shown.replace("\ufe0e", ""))


def buttons(message):
    found = (p for p in parts(message) if isinstance(p, discord.Button) and p.custom_id and not p.disabled)
    return {button.label.replace("\ufe0e", ""): button.custom_id for button in found}


def taps_in(message, verb=None, arg=""):
    """The buttons with this verb whose `arg` starts so, whatever their wording or language."""
    found = (
        Tap.parse(p.custom_id)
        for p in parts(message)
        if isinstance(p, discord.Button) and p.custom_id and not p.disabled
    )
    return [tap for tap in found if verb in (None, tap.verb) and tap.arg.startswith(arg)]


def leads_onwards(tap):
    """Not a step back, a signal alone, Undo or Finish now."""
    move, step = move_and_step(tap.arg)
    aside = step is None and move.startswith(("say", "finish", "undo", "change"))
    return tap.verb in ONWARDS and not aside and (tap.verb, move) != ("look", "")


def menus(message):
    return [part for part in parts(message) if isinstance(part, discord.SelectMenu)]


def said(result):
    """The private answer to an interaction."""
    assert result.acknowledged
    answer = (result.followups or [result.response])[-1]
    assert answer.ephemeral
    return text(answer)


class Club:
    def __init__(self, env, settings, names):
        self.env, self.settings = env, settings
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.people = [self.member(name) for name in names]

    @property
    def bot(self):
        return self.env.bot

    @property
    def table(self):
        return self.bot.host.in_channel(self.channel.id)

    def member(self, name, **permissions):
        roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def _newest(self, channel, wanted):
        stored = self.env.backend.messages.get(channel.id, {})
        found = next((stored[key] for key in sorted(stored, reverse=True) if wanted(stored[key])), None)
        return found and simcord.results.to_discord_message(self.env, found)

    @property
    def board(self):
        return self._newest(self.channel, lambda m: m.visible_to(None) and m.author_id == self.bot.user.id)

    def private(self, person):
        """The newest message in the channel that only this person sees."""
        return self._newest(self.channel, lambda m: m.visible_to(person.id) and not m.visible_to(None))

    def dm(self, person):
        return self._newest(person.user.dm_channel, lambda m: m.visible_to(None))

    def channel_text(self):
        return "\n".join(map(text, self.channel.history()))

    def seated(self):
        """The people, in seat order. A computer's seat holds None."""
        by_id = {person.id: person for person in self.people}
        return [by_id.get(seat.user) for seat in self.table.state.seats]

    def awaited(self):
        lines = reversed(text(self.board).splitlines())
        mentioned = next(filter(None, (re.findall(r"<@\d+>", line) for line in lines)), [])
        return [person for person in self.people if person.mention in mentioned]

    async def click(self, person, message, tap):
        result = await (person if message.guild else person.user).click(message, custom_id=str(tap))
        assert result.acknowledged
        return result

    async def press(self, person, message, verb, arg=""):
        """Tap the first button with this verb."""
        return await self.click(person, message, taps_in(message, verb, arg)[0])

    async def tap(self, person, message, label):
        """For a test of the wording, or a card. Otherwise use `press`."""
        return await self.click(person, message, buttons(message)[label])

    async def choose(self, person, message, *labels):
        """Pick options by the start of their labels, in the first menu that has them."""
        for menu in menus(message):
            options = {option.label.replace("\ufe0e", ""): option.value for option in menu.options}
            values = [next((v for name, v in options.items() if name.startswith(label)), None) for label in labels]
            if None not in values:
                return await (person if message.guild else person.user).select(
                    message, values, custom_id=menu.custom_id
                )
        raise AssertionError(f"No menu offers {labels}")

    async def taps(self, person, *labels):
        """Tap through a person's DM."""
        for label in labels:
            result = await self.tap(person, self.dm(person), label)
        return result

    async def type(self, person, message, label, words):
        form = await self.tap(person, message, label)
        return await (person if message.guild else person.user).submit_modal(form, {"text": words})

    async def lobby(self, game, people=4, **options):
        await self.people[0].slash(self.channel, game, **options)
        for person in self.people[1:people]:
            await self.press(person, self.board, "join")

    async def start(self, game, people=4, **options):
        await self.lobby(game, people, **options)
        await self.press(self.people[0], self.board, "start")

    async def start_from(self, game, position, people=4, **options):
        """Start with set cards, and with the people seated in order and any computers after them."""
        spec = self.bot.host.specs[game]
        self.bot.host.offer(replace(spec, game=rigged(spec.game, position)))
        await self.lobby(game, people, **options)
        while len(self.table.state.seats) < len(position["hands"]):
            await self.press(self.people[0], self.board, "computer")
        dice, lobby.Dice = lobby.Dice, InOrder
        try:
            await self.press(self.people[0], self.board, "start")
        finally:
            lobby.Dice = dice

    async def move(self, person, chance, by_dm=True):
        """Make one tap, at random, towards whatever is being asked."""
        if not by_dm and not (self.private(person) and self.private(person).id > self.board.id):
            await self.press(person, self.board, "hand")
        panel = self.dm(person) if by_dm else self.private(person)
        actor = person.user if by_dm else person
        if taps_in(panel, "joker.propose"):
            return await self.press(person, panel, "joker.propose")
        if menus(panel):
            menu = chance.choice(menus(panel))
            return await actor.select(panel, [chance.choice(menu.options).value], custom_id=menu.custom_id)
        tap = chance.choice([tap for tap in taps_in(panel) if leads_onwards(tap)] or taps_in(panel, "look"))
        result = await self.click(person, panel, tap)
        if result.modal:
            words = chance.choice(["swap the piles", "honk", "everyone gives me a card"])
            return await actor.submit_modal(result, {"text": words})
        return result

    async def play_out(self, by_dm=True, seed=0):
        """Play to the end, and return the finished table."""
        chance, table_id = random.Random(seed), self.table.id
        for _ in range(2000):
            if not self.table:
                break
            await self.move(self.awaited()[0], chance, by_dm)
        table = await self.bot.host.table(table_id)
        assert table.state.status is Status.OVER
        return table

    async def forget(self, person):
        await person.slash(self.channel, "privacy")
        for _ in range(2):
            await self.press(person, self.private(person), "forget")

    async def restart(self, downtime=0):
        old, specs = self.bot, self.bot.host.specs
        await old.close()
        await self.env.advance_time(downtime)
        new = create_bot(self.settings)
        new.host.specs.update(specs)
        # Rigged games stay rigged.
        new.host.offer = lambda spec: None
        await self.env.restart_bot(new)


class InOrder:
    def __init__(self, *_):
        self.shuffled = list


def rigged(game, position):
    class Rigged(game):
        def _deal(self, _):
            game._deal(self, position)

    return Rigged


@asynccontextmanager
async def open_club(folder, names=NAMES, deals="club", **settings):
    """Each table's seed is `deals` and a count, so that a test plays the same cards every time."""
    settings = Settings(**{"database": folder / "freemove.db", "pace": 0, "card_emojis": False} | settings)
    seeds = (f"{deals} {n}" for n in itertools.count())
    chance = SimpleNamespace(token_hex=lambda _: next(seeds), randbits=secrets.randbits)
    async with simcord.run(create_bot(settings), settle_timeout=20) as env:
        try:
            club = Club(env, settings, names)
            await env.settle()
            with mock.patch.object(lobby, "secrets", chance):
                yield club
        finally:
            await env.bot.close()
