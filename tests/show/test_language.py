"""The catalogues are whole and sound. `make messages` brings them in step with the source."""

import re
from string import Formatter

import pytest

from bot.discord.transport import limits
from bot.games import presenters
from bot.show import guide
from bot.show.language import CATALOGUES, LANGUAGES, _, decimal, eliding, for_locale, speaking
from bot.show.text import counted, listed
from tools import catalogues

TRANSLATED = LANGUAGES[1:]
LITERAL = re.compile(r"`[^`]+`|(?<![\w/:])/[a-z]{4,}|<t:|<[@#]|\b(?:IN|OUT)\b")
"""Commands, mentions and the piles' names."""


@pytest.fixture(scope="module")
def source():
    return {(message.context, message.id) for message in catalogues.template() if message.id}


@pytest.fixture(scope="module", params=TRANSLATED)
def messages(request):
    return [message for message in catalogues.read(CATALOGUES / f"{request.param}.po") if message.id]


def pairs(messages):
    """Each English text with each of its translations. A singular is compared with the English plural."""
    for message in messages:
        for string in message.string if message.pluralizable else [message.string]:
            yield (message.id if message.pluralizable else (message.id,)), string


def placeholders(text):
    return {name for _literal, name, _form, _conversion in Formatter().parse(text) if name is not None}


def test_no_entry_is_missing_or_stale(source, messages):
    assert {(message.context, message.id) for message in messages} == source, "Run make messages."
    assert [english for english, string in pairs(messages) if not string] == []
    assert [message.id for message in messages if message.fuzzy] == []


def test_placeholders_are_kept(messages):
    """Only the count may be left out, as in "a day", or put in."""
    wrong = [
        string
        for english, string in pairs(messages)
        if string
        and placeholders(string) - ({"n"} if english[1:] else set())
        not in [placeholders(form) - ({"n"} if english[1:] else set()) for form in english]
    ]
    assert wrong == []


def test_commands_and_markup_are_kept(messages):
    wrong = [
        string
        for english, string in pairs(messages)
        if string and (set(LITERAL.findall(string)) != set(LITERAL.findall(english[-1])) or string.count("**") % 2)
    ]
    assert wrong == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_pages_fit_a_message(language):
    with speaking(language):
        screens = [guide.help_screen(presenters().values(), in_server=True)]
        screens += [
            guide.rules_screen(p, page, 0, None) for p in presenters().values() for page in range(len(p.rules) + 1)
        ]
    lengths = [sum(limits.length(block) + 1 for block in screen.blocks if isinstance(block, str)) for screen in screens]
    assert max(lengths) <= limits.MESSAGE_TEXT


@pytest.mark.parametrize(
    ("locale", "language"), [("en-GB", "en"), ("es-419", "es"), ("es-ES", "es"), ("pt-BR", "pt-BR"), ("ja", None)]
)
def test_a_discord_locale_finds_its_language(locale, language):
    assert for_locale(locale) == language


def test_lists_numbers_and_plurals_go_by_the_language():
    assert (listed(["A", "B", "C"]), decimal(-1234.56), decimal(-0.01)) == ("A, B and C", "−1,234.6", "0.0")
    with speaking("de"):
        assert (listed(["A", "B", "C"], "or"), decimal(1234.56)) == ("A, B oder C", "1.234,6")
    with speaking("fr"):
        assert [counted(n, "{n} card", "{n} cards") for n in (0, 2)] == ["0 carte", "2 cartes"]


def test_a_language_that_has_gone_is_english():
    with speaking("tlh"):
        assert _("Join") == "Join"


@pytest.mark.parametrize(("name", "expected"), [("Ana", "d’**Ana**"), ("Élise", "d’**Élise**"), ("Jo", "de **Jo**")])
def test_french_elides_before_a_name_and_leaves_typed_words_alone(name, expected):
    with speaking("fr"):
        sentence = eliding("La main de **{name}** : {words}").format(name=name, words="de Ana")
    assert sentence == f"La main {expected} : de Ana"


def test_only_french_elides_and_it_does_so_in_the_catalogue():
    for language, expected in (("fr", "d’Ana"), ("es", "de Ana")):
        with speaking(language):
            assert expected in _("Anomie: vote on {name}'s Joker.").format(name="Ana")
