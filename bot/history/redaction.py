"""Finding people's names in typed text, and putting their seats in their place."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from importlib.resources import files

from bot.domain.tables import TableState
from bot.domain.text import clean
from bot.reader.names import Roster
from bot.reader.vocabulary import KNOWN_WORDS, folded
from bot.show.names import seat_names

Label = Callable[[int | None], str]
"""What stands for a seat's player or, given None, for someone who had no one seat."""
_MENTION = r"<(?:@[!&]?|#|a?:\w+:|/[\w -]+:)(?P<id>\d+)>|(?P<bare_id>\d{15,})"
_WORD = r"(?P<word>[^\W\d_]+)(?:_?\d{1,14}(?!\d))?"
_REPEATS = re.compile(r"(.)(?=\1)")
_LISTS = {
    name: frozenset(folded(words).casefold().split())
    for name, words in tomllib.loads(files(__package__).joinpath("everyday_words.toml").read_text("utf-8")).items()
}
_EVERYDAY = KNOWN_WORDS.union(*(_LISTS[language] for language in ("en", "es", "de", "fr", "pt"))) - _LISTS["names"]


def seat_label(seat: int | None) -> str:
    """It is stored and exported, so it is the same in every language."""
    return "[someone]" if seat is None else f"Seat {seat + 1}"


def names_at(state: TableState) -> list[tuple[int, str]]:
    """Each person's id with each name that they have had at this table."""
    return [(user, name) for user, now in state.names.items() for name in (now, *state.former_names.get(user, ()))]


class Redactor:
    """Replaces names, their short forms and mentions. `only` limits it to whatever could mean that one user."""

    def __init__(
        self,
        names: Iterable[tuple[int, str]],
        seats: Mapping[int, int],
        only: int | None = None,
        label: Label = seat_label,
    ) -> None:
        self._seats, self._only, self._label = seats, only, label
        users: dict[str, set[int]] = defaultdict(set)
        for user, name in names:
            if plain := _plain(name):
                users[plain].add(user)
        longest_first = sorted(users, key=len, reverse=True)
        self._users = [users[name] for name in longest_first]
        self._roster = Roster(longest_first, [_key(name).split() for name in longest_first])
        whole = [f"(?P<name{n}>{_standing_alone(name)})" for n, name in enumerate(longest_first)]
        self._pattern = re.compile(f"{_MENTION}|@?(?:{'|'.join([*whole, _WORD])})", re.IGNORECASE)

    @classmethod
    def at(cls, state: TableState, label: Label = seat_label) -> "Redactor":
        """For everyone who has been at a table, computers included."""
        # Computers have no ids, so they are given ones that no user or forgotten person has.
        computers = {2**63 + n: n for n, seat in enumerate(state.seats) if seat.user is None}
        shown = seat_names(state)
        names = [*names_at(state), *((key, shown[n]) for key, n in computers.items())]
        return cls(names, state.sat | computers, label=label)

    def __call__(self, text: str) -> str:
        plain = _plain(text)
        redacted = self._pattern.sub(self._replacement, plain)
        # Erasing one person must leave alone any text that does not name them.
        return text if self._only and redacted == plain else redacted

    def _replacement(self, found: re.Match[str]) -> str:
        users = self._meant(found)
        if self._only and self._only not in users:
            return found[0]
        if not users:
            return self._label(None) if found[0].startswith("@") else found[0]
        seat, *others = {self._seats.get(user) for user in users}
        return self._label(None if others else seat)

    def _meant(self, found: re.Match[str]) -> set[int]:
        if number := found["id"] or found["bare_id"]:
            return {int(number[:20])}
        if re.match("['’]t\\b", found.string[found.end() :]):
            # "Don't" and "won't" name nobody.
            return set()
        word, roster = _key(found[found.lastgroup or 0]), self._roster
        if found["word"]:
            matches = roster.exactly(word)
        else:
            matches = roster.exactly(word) | {int(str(found.lastgroup).removeprefix("name"))}
        if word in _EVERYDAY:
            matches = matches if _used_as_name(found, whole=not found["word"]) else frozenset()
        elif not matches:
            matches = roster.loosely(word) or roster.exactly(word.removesuffix("s")) or self._drawn_out(word)
        return {user for match in matches for user in self._users[match]}

    def _drawn_out(self, word: str) -> frozenset[int]:
        """The names that differ from this word only in doubled letters, as Ana does from "Anna" and "Anaaa"."""
        single = _REPEATS.sub("", word)
        alike = (part for part in self._roster.parts if len(single) > 1 and _REPEATS.sub("", part) == single)
        return frozenset(match for part in alike for match in self._roster.parts[part])


def _used_as_name(found: re.Match[str], whole: bool) -> bool:
    """Whether an everyday word means the player here: "give will a card", but not "will play again"."""
    text, before, after = found[0], found.string[: found.start()].rstrip(), _key(found.string[found.end() :])
    previous, following = _key(before).rpartition(" ")[2], re.sub(r"\W.*", "", after.lstrip())
    if text.startswith("@") or text[-1].isdigit():
        return True
    if previous in _LISTS["before_no_name"]:
        return False
    if after.startswith("'s") or previous in _LISTS["before_a_name"]:
        return True
    # A sentence's first word has a capital anyway, so there only a whole name counts.
    if text.istitle() and (before[-1:] not in ".!?" or (whole and following not in _LISTS["after_no_name"])):
        return True
    return whole and following in _LISTS["after_a_name"]


def _plain(text: str) -> str:
    """Styled letters such as 𝐙 become plain ones, so that names match."""
    return clean(unicodedata.normalize("NFKC", text))


def _key(text: str) -> str:
    return folded(text).casefold()


def _standing_alone(name: str) -> str:
    """Matches "Al" but not "all". Many scripts have no spaces, so only Latin ends need a word boundary."""
    start, end = (folded(character).isascii() and character.isalnum() for character in (name[0], name[-1]))
    return r"(?<![a-zà-ž\d])" * start + re.escape(name) + r"(?![a-zà-ž\d])" * end
