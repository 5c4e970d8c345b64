"""Ordering a text's candidates by a log-linear model. tools/train_ranker.py makes its weights."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise, takewhile
from typing import NamedTuple

from bot.engine.anomie.joker.effects import Effects
from bot.engine.anomie.joker.parts import nested
from bot.reader.candidates import GAME_WORDS, Candidates
from bot.reader.fits import Fit
from bot.reader.frames.dares import is_outside_the_game
from bot.reader.joints import JOINTS
from bot.reader.outcome import outcome
from bot.reader.repairs import repaired
from bot.reader.text import Text, Weights, unexplained
from bot.reader.traits import traits
from bot.reader.vocabulary import ENGLISH, vocabulary
from bot.reader.words import EDGE

WEIGHTS_FILE = files(__package__).joinpath("weights.tsv")
THRESHOLD = "threshold"
"""The entry that holds the least confidence for reading outright."""
_HOPELESS = 6.5
"""A fit that is this far behind the best is not worth scoring in full."""
_SMALL_WORDS = ("the", "a", "to", "into", "of", "from", "with", "for", "that", "and", "their", "pile", "must")
_OPERATORS: tuple[str, ...] = ("not", "nobody", "except", "only", "if", "unless", "when", "whoever", "or", "forever")
_OPERATORS += ("hedge", "rest", "too", "before")
"""Any of these can turn a move into another, so leaving one out has a feature that they all share."""


class Candidate(NamedTuple):
    effects: Effects
    """Empty for no move, which is also a dare with no stake."""
    used: int
    features: tuple[str, ...]


@cache
def weights() -> Weights:
    lines = (line.split("\t") for line in WEIGHTS_FILE.read_text(encoding="utf-8").splitlines())
    return {feature: float(weight) for weight, *features in lines for feature in features}


def ranked(text: Text) -> list[tuple[float, Candidate]]:
    """Each with the probability that it is what was meant, best first."""
    found = candidates(text, Candidates(text).all())
    scores = [*(text.score(candidate.features) for candidate in found), text.score(unsure(text))]
    odds = [math.exp(score - max(scores)) for score in scores]
    return sorted(zip([each / sum(odds) for each in odds], found, strict=False), key=lambda pair: -pair[0])


def unsure(text: Text) -> tuple[str, ...]:
    """The features of a candidate that stands for every reading that was not found."""
    kinds = (word.key if word.has(*_OPERATORS, "proper") else word.kind for word in text.words)
    return "unsure", *(f"unsure {kind}" for kind in kinds), *(f"unsure of {word.key}" for word in text.words)


def candidates(text: Text, fits: Sequence[Fit[Effects]], margin: float = _HOPELESS) -> list[Candidate]:
    """No move, and one candidate for each different thing that the fits would do."""
    alike: dict[object, Fit[Effects]] = {}
    for fit in takewhile(lambda fit: fit.score > fits[0].score - margin, fits):
        if effects := repaired(fit.value, text.table):
            alike.setdefault(outcome(effects, text.table), fit._replace(value=effects))
    found = [Candidate((), 0, ("no move", _mix(text), *_leftovers(text, 0)))]
    for fit in (each._replace(used=_with_small_words(text, each.used)) for each in alike.values()):
        found.append(Candidate(fit.value, fit.used, (*fit.features, *_leftovers(text, fit.used), *_whole(text, fit))))
    return found


def _mix(text: Text) -> str:
    """How many of its words are the game's own, and how many are not."""
    inside, outside = sum(word.kind in GAME_WORDS for word in text.words), sum(map(is_outside_the_game, text.words))
    return f"no move of {min(inside, 6)} and {min(outside, 3)}"


def _with_small_words(text: Text, used: int) -> int:
    """An article or preposition is explained by the word that it leads to, and "'s" by the owner."""
    leads_on = False
    for word in reversed(text.words):
        small = word.has(*_SMALL_WORDS) and not word.has("in", "out", "plus", *_OPERATORS)
        used |= word.bit if (small and leads_on) or (word.kind == "S" and used & word.bit >> 1) else 0
        leads_on = bool(used & word.bit) or (leads_on and word.kind == "FILLER")
    return used


def _leftovers(text: Text, used: int) -> Iterator[str]:
    """Features for each unexplained word, by where it stands among the explained words of its own clause."""
    clause, reason, before = 0, False, EDGE
    ends = [word.bit for word in text.words if word.can_be(*JOINTS)] + [1 << len(text.words)]
    for word in text.words:
        if word.can_be(*JOINTS) or not clause:
            clause, reason = next(end for end in ends if end > word.bit) - word.bit, word.kind == "REASON"
        if used and reason and not used & clause:
            yield f"reason {word.kind}"
        elif not word.bit & used:
            near = used & clause
            earlier, later = bool(near & word.bit - 1), near > word.bit
            where = ("apart", "after", "before", "amid")[earlier + 2 * later] if used else "no move"
            yield from (*unexplained(word), f"{where} {word.kind}", f"{where} {word.key}")
            yield f"{'left' if used else where} {before.key} {bool(before.bit & used)} {word.key}"
            if used and word.has(*_OPERATORS):
                yield from ("left operator", f"{where} operator")
            if word.kind == "WORD" and before.bit & used:
                yield f"unknown after {before.kind}"
            if word.can_be("WORD", "FILLER", "REMARK", "VERB", "HINT", "EXCEPT", "SWAY"):
                yield f"{'left' if used else where} '{word.text}"
        before = word


def _whole(text: Text, fit: Fit[Effects]) -> Iterator[str]:
    """Features for the mood of the text, and for how much of it the effects explain."""
    words, past = text.words, vocabulary(ENGLISH).past_forms
    yield from (f"move in {text.language}", f"move opens {words[0].key}", f"{min(len(fit.value), 3)} moves")
    yield from ("past tense" for word in words if word.has("past"))
    # Each of these counts for more than the sum of its words' own features.
    lost = text.lost(fit.used)
    unknown = sum(word.kind == "WORD" for word in lost)
    yield from ("repeats" for one, other in pairwise(fit.value) if one == other)
    yield from (f"{one} then {other}" for one, other in pairwise(traits(effect)[0] for effect in nested(fit.value)))
    yield f"explains {min(fit.used.bit_count(), 8)}"
    yield f"lost {min(sum(word.can_be(*GAME_WORDS) for word in lost), 3)} unknown {min(unknown, 2)}"
    yield f"assumes {min(fit.features.count('assumed'), 3)} lost {bool(lost)}"
    if any(word.text == "?" for word in words):
        yield from ("asks", f"asks '{words[0].text}", f"asks {words[0].key}")
    for before, word in zip([EDGE, *words], words, strict=False):
        if word.bit & fit.used and word.kind == "VERB" and (word.text in past or word.text.endswith("ed")):
            yield f"past {before.key}"
        if word.has("be", "have"):
            yield f"move with '{word.text}"
