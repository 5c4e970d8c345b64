"""The language that screens are being written in. It is a context variable, so each task has its own.

A language is a gettext catalogue in `locales/`, named by its Discord locale. English is the source, and has none.
"""

import gettext
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Literal, TypeVar

from babel import Locale
from babel.dates import format_date, format_timedelta
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

T = TypeVar("T")
ENGLISH = "en"
CATALOGUES = Path(__file__).parent / "locales"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po")))
_ELIDES = re.compile(r"\b(d|qu|lorsqu|puisqu)e (\**\{(\w+)\})", re.IGNORECASE)
_VOWEL = re.compile(r"\**[aàâeéèêiîoôœu]", re.IGNORECASE)

_current = ContextVar("language", default=ENGLISH)
current = _current.get


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """A stored language whose catalogue has since been removed is English."""
    token = _current.set(language if language in LANGUAGES else ENGLISH)
    try:
        yield
    finally:
        _current.reset(token)


def in_language(language: str, function: Callable[[], T]) -> T:
    """For a worker process or an executor, which the context does not reach."""
    with speaking(language):
        return function()


def for_locale(locale: object) -> str | None:
    """Our language for a Discord locale such as es-419, if we have one."""
    code = str(locale)
    return next((each for each in (code, code.partition("-")[0]) if each in LANGUAGES), None)


def own_name(language: str) -> str:
    """What its speakers call it."""
    name = "English" if language == ENGLISH else _locale(language).display_name or language
    return name[0].upper() + name[1:]


def _(message: str) -> str:
    # gettext keeps a catalogue's header under the empty message.
    return message and eliding(_translations(current()).gettext(message))


class _French(str):
    """A message in which "de {name}" becomes "d’Ana" as it is filled in."""

    __slots__ = ()

    def format(self, *args: object, **kwargs: object) -> str:
        def elided(found: re.Match[str]) -> str:
            value = args[int(found[3])] if found[3].isdecimal() else kwargs.get(found[3], "")
            return f"{found[1]}’{found[2]}" if _VOWEL.match(str(value)) else found[0]

        return _ELIDES.sub(elided, self).format(*args, **kwargs)


def eliding(message: str) -> str:
    return _French(message) if current() == "fr" and _ELIDES.search(message) else message


def N_(message: str) -> str:
    """Mark a constant for translation. It is translated with `_` when it is shown."""
    return message


def ngettext(one: str, many: str, number: int) -> str:
    return eliding(_translations(current()).ngettext(one, many, number))


def pgettext(context: str, message: str) -> str:
    return eliding(_translations(current()).pgettext(context, message))


def npgettext(context: str, one: str, many: str, number: int) -> str:
    return eliding(_translations(current()).npgettext(context, one, many, number))


def joined(items: Sequence[str], style: Literal["standard", "or"]) -> str:
    return format_list(items, style, _locale(current()))


def decimal(number: float, places: int = 1) -> str:
    # Adding zero turns a negative zero into a plain one.
    pattern = f"#,##0{'.' * bool(places)}{'0' * places}"
    return format_decimal(round(number, places) + 0.0, pattern, _locale(current())).replace("-", "−")


def ago(seconds: float) -> str:
    """For a menu, where Discord's timestamps do not work."""
    return format_timedelta(timedelta(seconds=-seconds), add_direction=True, locale=_locale(current()))


def day_name(unix: float) -> str:
    """The date in UTC, which a Discord timestamp would shift to the reader's zone."""
    return format_date(datetime.fromtimestamp(unix, UTC), "medium", locale=_locale(current()))


def load_catalogues() -> None:
    """Reading one takes a tenth of a second, which should not fall on someone's tap."""
    for language in LANGUAGES:
        _translations(language)


@cache
def _locale(language: str) -> Locale:
    """Our English is British, which has no comma before "and"."""
    return Locale.parse("en-GB" if language == ENGLISH else language, sep="-")


@cache
def _translations(language: str) -> gettext.NullTranslations:
    """Compiled in memory, so that no install needs a build step."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    compiled = BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
