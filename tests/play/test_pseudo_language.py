"""Whole games, and all that can be tapped on the way, in a language that has no Latin letters.

Any English that shows has missed the catalogues. Each pseudo-message starts with a character of its own, which also
tells us where it is used, and so which of Discord's limits its real translations must fit.
"""

import gettext
import random
import re
from collections import Counter

import pytest

from bot.discord.interactions import click, game_cog
from bot.discord.transport import limits, payloads
from bot.domain.settings import Preferences, ServerSettings
from bot.show import language, setup
from bot.show.art import lettering
from bot.show.names import COMPUTERS
from tests.play.club import open_club, parts
from tools import catalogues

PSEUDO = "ru"
NAMES = ("Мика", "Йо", "Сэм", "Эл")
JOKERS = ("swap the piles", "every queen costs its player 4", "seize a hand", "first to sing gets 5 points", "гудок")
CYRILLIC = {code: 0x430 + code % 32 for code in (*range(65, 91), *range(97, 123))}
TAPS = 80
FIRST_MARK = 0x4E00
UNTRANSLATED = re.compile(
    r"<[@#t:]\S*>|`[^`]*`|/[a-z]+|https?://\S+|\S+\.(?:csv|json)|IN|OUT|Freemove|Bleeder|Anomie|English|Deutsch"
    rf"|\b{PSEUDO}\b|Español|Français|Português \(Brasil\)|{'|'.join((*COMPUTERS, *JOKERS))}"
)
NEVER_TAPPED = ("leave", "end", "remove", "pause", "forget", "open.", "rematch", "settings.check")
COMMANDS = ("help", "rules", "tutorial", "stats", "replay", "export", "settings", "preferences", "privacy", "daily")


class Pseudo(gettext.NullTranslations):
    def __init__(self):
        super().__init__()
        self.marks, self.limits = {}, set()

    def pgettext(self, context, message):
        return self.npgettext(context, message, None, 1)

    def gettext(self, message):
        return self.npgettext(None, message, None, 1)

    def ngettext(self, one, many, number):
        return self.npgettext(None, one, many, number)

    def npgettext(self, context, one, many, number):
        if len(one) == 1 or one.isdecimal() or one in map(language.own_name, language.LANGUAGES):
            return one
        mark = self.marks.setdefault((context, one, many), chr(FIRST_MARK + len(self.marks)))
        pieces = re.split(r"(\{[^}]*\}|<[^>]*>)", one if number == 1 else many)
        return mark + "".join(piece if n % 2 else piece.translate(CYRILLIC) for n, piece in enumerate(pieces))

    def note(self, text, limit):
        used = [key for key, mark in self.marks.items() if mark in text] if limit < limits.ALT_TEXT else []
        self.limits |= {(used[0], limit)} if len(used) == 1 else set()

    def too_long(self, code):
        real = language._translations(code)
        for (context, one, many), limit in self.limits:
            if many:
                text = real.npgettext(context, one, many, 2) if context else real.ngettext(one, many, 2)
            else:
                text = real.pgettext(context, one) if context else real.gettext(one)
            if limits.length(re.sub(r"\{[^}]*\}", "", text.partition("|")[0])) > limit:
                yield limit, text


@pytest.fixture
def pseudo(monkeypatch):
    pseudo, real, clip, glyph = Pseudo(), language._translations, limits.clip, lettering._glyph
    pseudo.drawn = []
    with_pseudo = (*language.LANGUAGES, PSEUDO)
    for module in (language, click, game_cog, setup):
        monkeypatch.setattr(module, "LANGUAGES", with_pseudo)
    monkeypatch.setattr(language, "_translations", lambda code: pseudo if code == PSEUDO else real(code))
    monkeypatch.setattr(payloads, "clip", lambda text, limit: pseudo.note(text, limit) or clip(text, limit))
    monkeypatch.setattr(lettering, "_glyph", lambda letter, size: pseudo.drawn.append(letter) or glyph(letter, size))
    return pseudo


@pytest.fixture(scope="module")
def extracted():
    return {(each.context, *(each.id if each.pluralizable else (each.id, None))) for each in catalogues.template()}


class Explorer:
    """Taps whatever it has tapped least, knowing only the controls' ids."""

    def __init__(self, club):
        self.club, self.chance, self.tapped = club, random.Random(0), Counter()

    async def tap_something(self, person, message, avoiding=()):
        offers = [
            (part, option)
            for part in parts(message)
            if getattr(part, "custom_id", None) and not part.disabled
            for option in getattr(part, "options", [None])
            if not part.custom_id[3:].startswith((*NEVER_TAPPED, *avoiding))
            and "language" not in f"{part.custom_id}{option and option.value}"
        ]
        if not offers:
            return
        part, option = min(offers, key=lambda offer: (self._staleness(*offer), self.chance.random()))
        self.tapped[self._kind(part, option)] += 1
        actor = person if message.guild else person.user
        if option:
            result = await actor.select(message, [option.value], custom_id=part.custom_id)
        else:
            result = await actor.click(message, custom_id=part.custom_id)
        if result.modal:
            await actor.submit_modal(result, {"text": self.chance.choice(JOKERS)})

    def _staleness(self, part, option):
        """What moves the game on never gets very stale."""
        verb, label = kind = self._kind(part, option)
        back = label.endswith(("Back".translate(CYRILLIC), "Details".translate(CYRILLIC)))
        return (
            min(self.tapped[kind], 0.5) if verb in ("do", "look", "joker.propose") and not back else self.tapped[kind]
        )

    def _kind(self, part, option):
        return part.custom_id.split(":")[1], re.sub(r"[\dAJQK♥♦♣♠]", "", (option or part).label or "")

    async def wander(self, person, taps, avoiding=()):
        for _ in range(taps):
            if private := self.club.private(person):
                await self.tap_something(person, private, avoiding)

    async def play_out(self):
        club = self.club
        for _ in range(TAPS):
            if not club.table:
                return
            person = club.seated()[club.table.ticking()[0][0].seat]
            await self.tap_something(person, club.dm(person), avoiding=("preferences",))
            if self.chance.random() < 0.1:
                await self.tap_something(person, club.board)
                await self.wander(person, 2, avoiding=("preferences",))
        await club.bot.host.apply(club.table.id, time_out_to_the_end)
        await club.env.settle()


def time_out_to_the_end(change):
    while change.state.live:
        change.play(change.game.timeout_move(change.game.prompts()[0].seat))


def shown(body):
    if isinstance(body, dict):
        yield from (body[key] for key in ("content", "label", "description", "placeholder", "title") if body.get(key))
    for inner in body.values() if isinstance(body, dict) else body if isinstance(body, list) else ():
        yield from shown(inner)


@pytest.mark.parametrize("part", ["bleeder", "anomie", "commands"])
async def test_no_english_shows_and_every_translation_fits(tmp_path, pseudo, extracted, part):
    async with open_club(tmp_path, NAMES) as club:
        explorer, first = Explorer(club), len(club.env.http_requests)
        club.people[0] = host = club.member(NAMES[0], manage_guild=True, manage_messages=True)
        for person, pictures in zip(club.people, (True, False), strict=False):
            await club.bot.store.preferences.put(person.id, Preferences(language=PSEUDO, pictures=pictures))
        await club.bot.store.servers.put(club.guild.id, ServerSettings(language=PSEUDO))
        await {"bleeder": play_bleeder, "anomie": play_anomie, "commands": use_commands}[part](club, explorer, host)
        texts = {text for request in club.env.http_requests[first:] for text in shown(request.json)}

    assert len(texts) > 50
    english = {
        word
        for text in (*texts, "".join(pseudo.drawn))
        for word in re.findall(r".{0,20}[a-z]{2}.{0,20}", UNTRANSLATED.sub("", text))
    }
    assert not english, "\n".join(english)
    assert pseudo.limits
    assert set(pseudo.marks) - extracted == set()
    assert [fault for code in language.LANGUAGES[:-1] for fault in pseudo.too_long(code)] == []


async def start(club, explorer, game, **options):
    await club.people[0].slash(club.channel, game, **options)
    for person, verb in ((club.people[1], "join"), (club.people[0], "options"), (club.people[0], "start")):
        await person.click(club.board, custom_id=f"fm:{verb}:{club.table.id}::")


async def play_bleeder(club, explorer, host):
    await start(club, explorer, "bleeder", patient=9)
    await explorer.play_out()
    await afterwards(club, explorer, host)


async def play_anomie(club, explorer, host):
    await start(club, explorer, "anomie", joker_deal="each", length="short", missions="all")
    await explorer.play_out()
    await afterwards(club, explorer, host)


async def afterwards(club, explorer, host):
    for _ in range(5):
        await explorer.tap_something(host, club.board)
        await explorer.wander(host, 3)
    for command in ("stats", "replay", "privacy", "export"):
        await host.slash(club.channel, command)
        await explorer.wander(host, 2)


async def use_commands(club, explorer, host):
    for command in (*COMMANDS, "hand", "table show"):
        await host.slash(club.channel, command)
        await explorer.wander(host, 40 if command == "tutorial" else 8)
