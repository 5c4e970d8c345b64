"""The vocabulary files of `languages/`, which map each language's wordings to the same concepts."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.reader.names import folded
from bot.reader.vocabulary import SENSES

ENGLISH = "en"
_FOLDER = files(__package__).joinpath("languages")
LANGUAGES = tuple(sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if file.name.endswith(".toml")))
_LONGEST_ENDING = 6
_SHORTEST_PART = 3
"""Of a compound word."""
_SHORTEST_TYPO = 6

Wording = tuple[str, ...]


class Lexicon:
    def __init__(self, code: str, source: str) -> None:
        """`source` is the text of a vocabulary file."""
        self.code = code
        tables = tomllib.loads(source)
        grammar = tables["grammar"]
        self._elisions = _items(grammar.pop("elisions", ""))
        self._spellings = [pair.split() for pair in _items(grammar.pop("spellings", ""))]
        self._concepts: dict[Wording, set[str]] = defaultdict(set)
        self._particles: dict[tuple[str, str], set[str]] = defaultdict(set)
        for table in tables.values():
            for concept, wordings in table.items():
                for wording in self._spelt_out(wordings):
                    if wording[1:2] == ("...",):
                        self._particles[wording[0], wording[2]].add(concept)
                    else:
                        self._concepts[wording].add(concept)
        self._openings = {wording[:length] for wording in self._concepts for length in range(1, len(wording) + 1)}
        self._words = {word for wording in (*self._concepts, *self._particles) for word in wording}
        self._entries = lru_cache(maxsize=2048)(self._find_entries)
        self._long_words = sorted(word for word in self._words if len(word) >= _SHORTEST_TYPO and word.isalpha())

    def _spelt_out(self, wordings: str) -> Iterator[Wording]:
        for item in _items(wordings):
            if borrowed := re.fullmatch(r"<(\w+)\.(\w+)>", item):
                yield from _exact_wordings()[borrowed[1], borrowed[2]]
                continue
            for parts in product(*(part.split("|") for part in re.split(r"[{}]", item))):
                written = respelt = "".join(parts)
                for letter, replacement in self._spellings:
                    respelt = respelt.replace(letter, replacement)
                yield from {tuple(folded(spelling).casefold().split()) for spelling in (written, respelt)}

    def _find_entries(self, word: str) -> list[str]:
        """The word itself and each stem of it that the file has."""
        stems = (f"{word[:end]}*" for end in range(len(word), max(len(word) - _LONGEST_ENDING, 2) - 1, -1))
        return [entry for entry in (word, *stems) if entry in self._words]

    def knows(self, word: str) -> bool:
        return bool(self._entries(word))

    def longest(self, words: Sequence[str]) -> tuple[int, frozenset[str]]:
        """The longest wording that these words begin with: its length, and every concept that it may mean."""
        found: tuple[int, frozenset[str]] = (0, frozenset())
        wordings: list[Wording] = [()]
        for length, word in enumerate(words, 1):
            entries = self._entries(word)
            wordings = [longer for start in wordings for e in entries if (longer := (*start, e)) in self._openings]
            if not wordings:
                break
            if concepts := frozenset(concept for wording in wordings for concept in self._concepts.get(wording, ())):
                found = (length, concepts)
        return found

    def with_particle(self, verb: str, particle: str) -> frozenset[str]:
        """What a verb means with this word at the end of its clause, as in "sit Jo out"."""
        return frozenset(concept for e in self._entries(verb) for concept in self._particles.get((e, particle), ()))

    def elided(self, word: str) -> Iterator[tuple[str, str]]:
        """Each way to take this for a short word run into the next, as in "jechange"."""
        return ((short, word.removeprefix(short)) for short in self._elisions if word.startswith(short))

    def repaired(self, word: str) -> Wording:
        """An unknown word as the two parts of a compound, or as the word that it is a typo for, if it is either."""
        for cut in range(len(word) - _SHORTEST_PART, _SHORTEST_PART - 1, -1):
            if (word[:cut],) in self._concepts and len(word) > 6 and self.longest([word[cut:]])[0]:
                return word[:cut], word[cut:]
        typo = process.extractOne(word, self._long_words, scorer=OSA.distance, score_cutoff=1)
        return (typo[0] if typo else word,)


@cache
def lexicon(code: str) -> Lexicon:
    """A language with no vocabulary file is read as English."""
    if code not in LANGUAGES:
        return lexicon(ENGLISH)
    return Lexicon(code, _FOLDER.joinpath(f"{code}.toml").read_text(encoding="utf-8"))


def _items(wordings: str) -> list[str]:
    return [item.strip() for item in wordings.split(",") if item.strip()]


@cache
def _exact_wordings() -> dict[tuple[str, str], list[Wording]]:
    wordings = defaultdict(list)
    for wording, senses in SENSES.items():
        for sense in senses:
            wordings[sense.kind, sense.value].append(wording)
    return dict(wordings)
