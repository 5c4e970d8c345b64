"""The wordings of vocabulary.toml, spelt out and indexed."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from itertools import product
from typing import NamedTuple

from bot.reader.things import Thing


class Sense(NamedTuple):
    """One thing that a word may mean."""

    kind: str
    """Its part of speech: a table of the vocabulary."""
    value: str = ""
    thing: Thing | None = None
    """What a name or a number stands for."""


_TABLES = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))
_IRREGULAR = _TABLES.pop("irregular")


def _items(wordings: str) -> list[str]:
    return [item.strip() for item in wordings.split(",")]


def _forms(word: str) -> list[str]:
    """Every inflection of a word marked +. It overgenerates, which also forgives "swaping"."""
    if len(word) == 1 or not word.endswith("+"):
        return [word]
    verb = word[:-1]
    stems = {verb.removesuffix("e"), verb + verb[-1]}
    forms = [verb, verb + ("es" if verb.endswith(("s", "x", "sh", "ch", "o")) else "s")]
    forms += [stem + ending for stem in sorted(stems) for ending in ("ed", "ing")]
    if verb.endswith("y"):
        forms += [verb[:-1] + "ies", verb[:-1] + "ied"]
    return forms + (_items(_IRREGULAR[verb]) if verb in _IRREGULAR else [])


def _spelt_out(wordings: str) -> Iterator[tuple[str, ...]]:
    for item in _items(wordings):
        for pieces in product(*(piece.split("|") for piece in re.split(r"[{}]", item))):
            yield from product(*map(_forms, "".join(pieces).split()))


def _index() -> dict[tuple[str, ...], tuple[Sense, ...]]:
    senses: dict[tuple[str, ...], dict[Sense, None]] = defaultdict(dict)
    for kind, table in _TABLES.items():
        for value, wordings in table.items():
            for wording in _spelt_out(wordings):
                senses[wording][Sense(kind, value)] = None
    return {wording: tuple(found) for wording, found in senses.items()}


RESPELLINGS = {
    slang: tuple(plain.split()) for plain, slangs in _TABLES.pop("respell").items() for slang in _items(slangs)
}
SENSES = _index()
OPENINGS = frozenset(wording[:length] for wording in SENSES for length in range(1, len(wording) + 1))
KNOWN_WORDS = frozenset(word for wording in SENSES for word in wording)
PAST_FORMS = frozenset(
    [word for word in KNOWN_WORDS if word.endswith("ed") and word not in ("feed", "need", "shed", "shred", "red")]
    + [form for forms in _IRREGULAR.values() for form in _items(forms)]
)
