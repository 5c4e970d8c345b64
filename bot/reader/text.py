"""A text being read: its words with what they may stand for, and what each is worth to a guess that explains it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import Effects, Who
from bot.reader.fits import Fit
from bot.reader.kinds import ranges_joined
from bot.reader.reading import Seating
from bot.reader.traits import traits
from bot.reader.vocabulary import ENGLISH, KINDS, Sense
from bot.reader.words import EDGE, Word, words_of

T = TypeVar("T")
Weights = Mapping[str, float]
_LINKS = ("PREP", "LINK", "EXCEPT")
_BEFORE_A_NOUN = ("FILLER", "QUALITY", "OWNER", "S")
_IDLE = ("FILLER", "BREAK", "AND", "S")
_LEXICAL = ("VERB", "WORD", "HINT", "SWAY", "FRAME", "REMARK")
"""Words of these kinds have features of their own, beside those of their senses."""


class Text:
    def __init__(self, typed: str, table: Seating, weights: Weights) -> None:
        self.table, self.weights = table, weights
        self.language, words = words_of(typed, table)
        self.words = list(_described(ranges_joined(words), self.language))
        named = {thing for word in words for _, _, thing in word.senses[:1] if isinstance(thing, tuple)}
        self.addressee: Who | None = named.pop() if len(named) == 1 else None
        """The one other player that it names, who may be "you"."""
        self._pairs: dict[object, Any] = {}
        self._worths = {0: 0.0} | {word.bit: -self.score(unexplained(word)) for word in self.words}

    def score(self, features: Sequence[str]) -> float:
        return sum(filter(None, map(self.weights.get, features)))

    def worth(self, used: int) -> float:
        if used not in self._worths:
            self._worths[used] = self._worths[used & -used] + self.worth(used & used - 1)
        return self._worths[used]

    def lost(self, used: int) -> list[Word]:
        return [word for word in self.words if not word.bit & used and word.kind not in _IDLE]

    def fit(self, value: T, used: int = 0, *features: str) -> Fit[T]:
        return Fit(value, (self.score(features) if features else 0) + self.worth(used), used, features)

    def extended(self, fit: Fit[object], value: T, used: int = 0, *features: str) -> Fit[T]:
        score = fit.score + self.score(features) + self.worth(used & ~fit.used)
        return Fit(value, score, fit.used | used, fit.features + features)

    def paired(self, fit: Fit[Effects], words: Sequence[Word], *features: str) -> Fit[Effects]:
        """With features that pair each trait of its first effect with each of these words."""
        own = traits(fit.value[0])
        whole = (*features, *own, " ".join(own))
        left = tuple(
            f"{own[0]} leaves {word.key}" for word in words if not word.bit & fit.used and word.kind not in _IDLE
        )
        score, found = fit.score + self.score(whole + left), fit.features + whole + left
        if (key := tuple((word.text, word.key) for word in words)) not in self._pairs:
            names = [word.key for word in words if word.kind not in _IDLE]
            names += (f"'{word.text}" for word in words if word.kind in _LEXICAL)
            self._pairs[key] = dict.fromkeys(names), {}
        names, known = self._pairs[key]
        for trait in own:
            if trait not in known:
                pairs = tuple([f"{trait}&{name}" for name in names])
                known[trait] = self.score(pairs), pairs
            score, found = score + known[trait][0], found + known[trait][1]
        return Fit(fit.value, score, fit.used, found)


def unexplained(word: Word) -> tuple[str, ...]:
    """The features of leaving a word out of a reading, wherever it stands."""
    return f"left {word.kind}", f"left {word.key}"


def _described(words: Sequence[Word], language: str) -> Iterator[Word]:
    """Give each word its bit, its concepts, and the preposition before it or the possessive after it."""
    link: Word | None = None
    for at, (word, after) in enumerate(zip(words, [*words[1:], EDGE], strict=False)):
        concepts = dict.fromkeys(concept for sense in word.senses for concept in _concepts(sense))
        governs = word.can_be(*_LINKS) and not (link and word.can_be("FILLER", "PLACE"))
        if "in" in concepts and governs:
            # An "in" that leads up to something is a preposition, and any other is the pile.
            governs = after.can_be("PLACE", "NOUN", "QUALITY", "NUMBER", "OWNER", "PLAYER", "WORD")
            concepts = {concept: None for concept in concepts if (concept == "in") != governs}
        owns = after.kind == "S"
        links = ("'s",) if owns else tuple(sense.value for sense in link.senses if sense.kind in _LINKS) if link else ()
        key = "+".join(list(concepts)[:3])
        ending = _ending(word.text.partition(" ")[0], language)
        key += f"-{ending}" * (word.kind == "WORD" and language == ENGLISH)
        yield replace(word, bit=1 << at, concepts=frozenset(concepts), key=key, ending=ending, links=links[:2])
        if governs or not (owns or word.can_be(*_BEFORE_A_NOUN) or "pile" in concepts):
            link = word if governs else None


def _ending(word: str, language: str) -> str:
    if language != ENGLISH:
        return f"{language} {word[-1:]}"
    return next((ending for ending in ("ing", "ed", "ss", "s") if word.endswith(ending)), "").replace("ss", "")


def _concepts(sense: Sense) -> list[str]:
    """What it stands for, whatever its part of speech."""
    kind, value, thing = sense
    match kind:
        case "NUMBER":
            return [{"+": "plus", "-": "minus"}[value[0]], "number", "signed"] if value[0] in "+-" else ["number"]
        case "OWNER" if value not in ("others", "chosen"):
            return {"me": ["my"], "you": ["their", "you"], "we": ["their", "we"]}.get(value, ["their"])
        case "DICE" if value.isdigit():
            return ["die"]
        case "LINK" | "MARK" | "VERB" if value in ("in", "out", "king"):
            return [f"{value}_{kind.lower()}"]
        case "NOUN" | "QUALITY" | "HINT" if value in KINDS or thing:
            return ["kind", *(["joker"] if value == "joker" else [])]
    return value.split()
