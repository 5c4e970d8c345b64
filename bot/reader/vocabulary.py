"""The files of `languages/`, spelt out and indexed. en.toml explains their notation."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple

from bot.engine.anomie.joker.effects import Match
from bot.engine.cards import ACE, BLACK, JACK, JOKER_RANK, KING, QUEEN, RED, Suit

ENGLISH = "en"
_FOLDER = files(__package__).joinpath("languages")
LANGUAGES = tuple(sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if file.name.endswith(".toml")))
_LONGEST_ENDING = 6
_CHATTER = ("FILLER", "REMARK", "REASON", "HEDGE", "SWAY", "HINT", "WORD")
"""Typos for these are not corrected."""
# Unicode does not take these apart, but a keyboard that lacks them types them so.
_PLAIN_LETTERS = str.maketrans("ıłŁøØđĐðħ’‘‚‛ʼ′`´", "ilLoOdDdh''''''''") | str.maketrans(
    {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"}
)
_RANKS = {
    "joker": (JOKER_RANK,),
    "ace": (ACE,),
    "jack": (JACK,),
    "queen": (QUEEN,),
    "king": (KING,),
    "court": (JACK, QUEEN, KING),
    "powers": (JOKER_RANK, ACE, JACK, QUEEN, KING),
    "numbers": tuple(range(2, 11)),
    "even": (2, 4, 6, 8, 10),
    "odd": (3, 5, 7, 9),
} | {str(rank): (rank,) for rank in range(2, 11)}
_SUITS = {suit.name.lower(): (suit,) for suit in Suit} | {"red": RED, "black": BLACK}
KINDS = {name: Match(ranks=ranks) for name, ranks in _RANKS.items()} | {name: Match(_SUITS[name]) for name in _SUITS}
"""The senses that are kinds of card."""
Wording = tuple[str, ...]


class Sense(NamedTuple):
    """One thing that a word may mean."""

    kind: str
    """Its part of speech: a table of the vocabulary."""
    value: str = ""
    thing: Any = None
    """The seats of a name, the `Match` of a card, or the factor of "x3"."""


def sense_of(key: str) -> Sense:
    """From a key such as "PLACE in"."""
    kind, value = key.split()
    return Sense(kind, value)


def folded(text: str) -> str:
    """Without accents or fancy lettering, and with one kind of apostrophe."""
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN_LETTERS))
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))


class Vocabulary:
    def __init__(self, code: str, source: str) -> None:
        """`source` is the text of its file."""
        tables = tomllib.loads(source)
        spelling, self._irregular = tables.pop("spelling", {}), tables.pop("irregular", {})
        self.code, self.compounds = code, spelling.get("compounds", False)
        self.elisions = _items(spelling.get("elisions", ""))
        self._letters = [pair.split() for pair in _items(spelling.get("letters", ""))]
        slang = tables.pop("respell", {})
        self.respellings = {typed: tuple(plain.split()) for plain in slang for typed in _items(slang[plain])}
        self.senses: dict[Wording, list[Sense]] = defaultdict(list)
        for kind, table in tables.items():
            for value, wordings in table.items():
                for wording in dict.fromkeys(self._spelt_out(wordings)):
                    self.senses[wording].append(sense_of(value) if kind == "RARELY" else Sense(kind, value))
        self._openings = {wording[:length] for wording in self.senses for length in range(1, len(wording) + 1)}
        self.words = frozenset(word for wording in self.senses for word in wording)
        self.past_forms = frozenset(form for forms in self._irregular.values() for form in _items(forms))
        core = {word for wording, senses in self.senses.items() if senses[0].kind not in _CHATTER for word in wording}
        self.correctable = sorted(word for word in core | self.respellings.keys() if word.isalpha() and len(word) >= 4)
        self.stems = sorted(word[:-1] for word in core if word.endswith("*") and len(word) > 5)
        self.entries = lru_cache(maxsize=4096)(self._entries)

    def _spelt_out(self, wordings: str) -> Iterator[Wording]:
        for item in _items(wordings):
            for parts in product(*(part.split("|") for part in re.split(r"[{}]", item))):
                spellings = {"".join(parts): None}
                for letter, replacement in self._letters:
                    spellings |= dict.fromkeys([spelling.replace(letter, replacement) for spelling in spellings])
                for spelling in spellings:
                    plain = spelling if spelling.isascii() else folded(spelling).casefold()
                    yield from product(*map(self._forms, plain.split()))

    def _forms(self, word: str) -> list[str]:
        """Every inflection of a word marked +. It overgenerates, which also forgives "swaping"."""
        if len(word) == 1 or not word.endswith("+"):
            return [word]
        verb = word[:-1]
        forms = [verb, verb + ("es" if verb.endswith(("s", "x", "sh", "ch", "o")) else "s")]
        forms += [stem + ending for stem in (verb.removesuffix("e"), verb + verb[-1]) for ending in ("ed", "ing")]
        forms += [verb[:-1] + "ies", verb[:-1] + "ied"] if verb.endswith("y") else []
        return forms + _items(self._irregular.get(verb, ""))

    def _entries(self, word: str) -> list[str]:
        """The word itself and each stem of it that the file has."""
        stems = (f"{word[:end]}*" for end in range(len(word), max(len(word) - _LONGEST_ENDING, 2) - 1, -1))
        return [entry for entry in (word, *stems) if entry in self.words]

    def wordings(self, words: Sequence[str]) -> Iterator[tuple[int, list[Sense]]]:
        """The length and senses of each wording that these words begin with, shortest first."""
        starts: list[Wording] = [()]
        for length, word in enumerate(words, 1):
            starts = [
                more for start in starts for entry in self.entries(word) if (more := (*start, entry)) in self._openings
            ]
            if not starts:
                return
            yield length, [sense for start in starts for sense in self.senses.get(start, ())]

    def with_particle(self, verb: str, particle: str) -> list[Sense]:
        """What a verb means with this word at the end of its clause, as in "sit Jo out"."""
        return [sense for entry in self.entries(verb) for sense in self.senses.get((entry, "...", particle), ())]


@cache
def vocabulary(code: str) -> Vocabulary:
    """A language with no file is read as English."""
    if code not in LANGUAGES:
        return vocabulary(ENGLISH)
    return Vocabulary(code, _FOLDER.joinpath(f"{code}.toml").read_text(encoding="utf-8"))


def _items(wordings: str) -> list[str]:
    return [item.strip() for item in wordings.split(",") if item.strip()]


KNOWN_WORDS = vocabulary(ENGLISH).words
