"""Removing names, mentions and ids from what was typed at a table."""

import re
import unicodedata

from bot.domain.tables import TableState
from bot.reader.names import Roster, folded
from bot.show.export import SOMEONE, seat_label
from bot.show.names import seat_names
from bot.show.text import clean

_MENTION = r"<(?:@[!&]?|#|a?:\w+:|/[\w -]+:)(?P<id>\d+)>|(?P<bare_id>\d{15,})"
_WORD = r"(?P<at>@?)(?P<word>[^\W\d_]+)(?:_?\d{1,14}(?!\d))?"


class Anonymiser:
    """Turns the names of one table's players into their seats."""

    def __init__(self, state: TableState) -> None:
        self._seats = {str(user): seat for user, seat in state.sat.items()}
        people = [
            (_tidy(name), state.sat.get(user))
            for user, latest in state.names.items()
            for name in (latest, *state.former_names.get(user, ()))
        ]
        self._people = [(name, seat) for name, seat in people if name]
        names = [name for name, _ in self._people]
        self._roster = Roster(names, [folded(name).casefold().split() for name in names])

        as_shown = [(_tidy(name), seat) for seat, name in enumerate(seat_names(state))]
        self._whole = sorted((entry for entry in as_shown + people if entry[0]), key=lambda entry: -len(entry[0]))
        whole = "|".join(f"(?P<name{n}>{_standing_alone(name)})" for n, (name, _) in enumerate(self._whole))
        self._pattern = re.compile(f"{_MENTION}|@?(?:{whole})|{_WORD}", re.IGNORECASE)

    def __call__(self, text: str) -> str:
        return self._pattern.sub(self._replacement, _tidy(text))

    def _replacement(self, found: re.Match[str]) -> str:
        if key := found["id"] or found["bare_id"]:
            return _label(self._seats.get(key))
        if not found["word"]:
            return next(_label(seat) for n, (_, seat) in enumerate(self._whole) if found[f"name{n}"])
        word = folded(found["word"]).casefold()
        matches = self._roster.loosely(word) or self._roster.exactly(word.removesuffix("s"))
        seats = {self._people[match][1] for match in matches}
        if len(seats) == 1:
            return _label(seats.pop())
        return SOMEONE if seats or found["at"] else found[0]


def _tidy(text: str) -> str:
    """Styled letters such as 𝐙 become plain ones, so that names match."""
    return clean(unicodedata.normalize("NFKC", text))


def _standing_alone(name: str) -> str:
    """Matches "Al" but not "all". Many scripts have no spaces, so only ASCII ends need a word boundary."""
    start, end = (character.isascii() and character.isalnum() for character in (name[0], name[-1]))
    return r"(?<![a-z\d])" * start + re.escape(name) + r"(?![a-z\d])" * end


def _label(seat: int | None) -> str:
    return SOMEONE if seat is None else seat_label(seat)
