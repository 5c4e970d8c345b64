"""Which language each reply is in, on a Discord with real locales."""

import gettext
import re

import pytest

from bot.domain.settings import Preferences
from bot.show import language
from tests.chaos.screens import offering
from tests.discord.loopback_player import LoopbackPlayer


class Tagged(gettext.NullTranslations):
    """Marks every message with its language, whatever the catalogues hold."""

    def __init__(self, code):
        super().__init__()
        self._tag = "" if code == "en" else f"«{code}»"

    def gettext(self, message):
        return self._tag + message[: 100 - len(self._tag)] if "{" not in message else self._tag + message


@pytest.fixture(autouse=True)
def tagged(monkeypatch):
    monkeypatch.setattr(language, "_translations", Tagged)


def languages(message):
    return set(re.findall("«(.*?)»", message.text + str(message.controls))) or {"en"}


async def reply_to(table, message, verb):
    return await (await table.discord.people.click(table.person, message, offering(message, verb)[0])).reply()


async def command(table, name):
    return await (await table.discord.people.command(table.person, table.channel, name)).reply()


@pytest.mark.parametrize(("locale", "expected"), [("es-419", "es"), ("pt-BR", "pt-BR"), ("en-GB", "en"), ("ja", "en")])
async def test_a_private_reply_follows_the_discord_locale(discord, local_bot, locale, expected):
    table = LoopbackPlayer(discord)
    table.person.locale = locale
    assert languages(await command(table, "help")) == {expected}


@pytest.mark.parametrize("chosen", [None, "es"])
async def test_every_answer_at_a_table_is_in_its_language_unless_the_reader_chose_another(discord, local_bot, chosen):
    table = LoopbackPlayer(discord, guild_locale="de")
    table.person.locale = "fr"
    await local_bot.store.preferences.put(table.person.id, Preferences(language=chosen))
    await table.open()
    lobby = table.board
    await discord.people.click(table.person, lobby, offering(lobby, "start")[0])
    await table.until(lambda: offering(table.board, "hand") and table.dm)

    assert languages(table.board) == {"de"}
    assert languages(table.dm) == languages(await reply_to(table, table.board, "hand")) == {chosen or "de"}
    assert languages(await reply_to(table, table.board, "table")) == {chosen or "de"}
    refused = await discord.people.click(table.person, lobby, offering(lobby, "start")[0])
    refusal = await table.until(lambda: next((each for each in refused.replies if each.ephemeral), None))
    assert languages(refusal) == languages(await command(table, "help")) == {chosen or "de"}
    assert languages(await command(table, "rules")) == {chosen or "de"}


async def test_commands_are_described_in_each_language_and_not_sent_again_for_it(discord, local_bot):
    [hand] = [each for each in discord.world.commands if each["name"] == "hand"]
    assert hand["description_localizations"]["es-ES"] == "«es»" + hand["description"]
    assert not hand.get("name_localizations")
    await local_bot._sync_commands()
    assert discord.counts.by_route["PUT /applications/{application_id}/commands"] == 1
