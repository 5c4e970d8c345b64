"""Ordering a text's candidates by a log-linear model. tools/train_ranker.py makes its weights."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Effect, Effects, HouseRule, Party
from bot.engine.anomie.joker.parts import inner, parties
from bot.reader.candidates import Candidates
from bot.reader.fits import Fit
from bot.reader.reading import Seating
from bot.reader.text import Text, Weights, unexplained
from bot.reader.vocabulary import ENGLISH, vocabulary
from bot.reader.words import EDGE

WEIGHTS_FILE = files(__package__).joinpath("weights.tsv")
THRESHOLD = "threshold"
"""The entry that holds the least confidence for reading outright."""
UNSURE = ("unsure",)
"""The features of a candidate that stands for every reading that was not found."""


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
    odds = probabilities([*(text.score(candidate.features) for candidate in found), text.score(unsure(text))])
    return sorted(zip(odds, found, strict=False), key=lambda pair: -pair[0])


def probabilities(scores: Sequence[float]) -> list[float]:
    most = max(scores)
    odds = [math.exp(score - most) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


def unsure(text: Text) -> tuple[str, ...]:
    return (*UNSURE, *(f"unsure {name}" for word in text.words for name in (word.kind, word.key)))


def candidates(text: Text, fits: Sequence[Fit[Effects]]) -> list[Candidate]:
    """No move, and one candidate for each different thing that the fits would do."""
    alike: dict[object, list[Fit[Effects]]] = {}
    for fit in fits:
        if set(fit.value) - {HouseRule()}:
            alike.setdefault(outcome(fit.value, text.table), []).append(fit)
    found = [Candidate((), 0, ("no move", *_leftovers(text, 0)))]
    for first, *others in alike.values():
        agreed = len({"slots" in fit.features for fit in (first, *others)}) > 1
        features = (*first.features, *_leftovers(text, first.used), *_whole(text, first), *["agreed"] * agreed)
        found.append(Candidate(first.value, first.used, features))
    return found


def _leftovers(text: Text, used: int) -> Iterator[str]:
    """Features for each unexplained word, by where it stands among the explained words of its own clause."""
    clause, before = 0, EDGE
    ends = [word.bit for word in text.words if word.can_be("BREAK", "AND")] + [1 << len(text.words)]
    for word in text.words:
        if word.can_be("BREAK", "AND") or not clause:
            clause = next(end for end in ends if end > word.bit) - word.bit
        if not word.bit & used:
            near = used & clause
            where = (
                "no move"
                if not used
                else ("apart", "after", "before", "amid")[bool(near & word.bit - 1) + 2 * (near > word.bit)]
            )
            yield from (*unexplained(word), f"{where} {word.kind}", f"{where} {word.key}")
            if word.kind in ("WORD", "FILLER", "REMARK", "VERB", "HINT"):
                yield from (f"{'left' if used else where} '{word.text}", f"{where} {word.kind} next to {before.key}")
        before = word


def _whole(text: Text, fit: Fit[Effects]) -> Iterator[str]:
    """Features for the mood of the text, and for players that the effects and the words do not share."""
    words, past = text.words, vocabulary(ENGLISH).past_forms
    yield from (f"move in {text.language}", f"move opens '{words[0].text}", f"{min(len(fit.value), 3)} moves")
    if any(word.text == "?" for word in words):
        yield from ("asks", f"asks '{words[0].text}")
    for before, word in zip([EDGE, *words], words, strict=False):
        if word.bit & fit.used and word.kind == "VERB" and (word.text in past or word.text.endswith("ed")):
            yield f"past {before.key}"
    if any(Party.ME in parties(effect) for effect in fit.value) and not any(word.has("me", "my") for word in words):
        yield from (f"unspoken me {word.key}" for word in words if not word.bit & fit.used and word.kind != "BREAK")


def outcome(effects: Effects, table: Seating) -> tuple[object, ...]:
    """The same for effects that differ only in how they are put."""
    return tuple(part for effect in effects for part in _parts(effect, table))


def _parts(effect: Effect, table: Seating) -> Iterator[object]:
    def seated(who: fx.Who | None) -> object:
        return frozenset(table.seats(who)) or who

    match effect:
        case fx.MoveCards():
            yield frozenset(
                (
                    replace(t.cards, place=fx.Place(t.cards.place.zone)),
                    seated(t.cards.place.who),
                    t.to.zone,
                    seated(t.to.who),
                    t.order,
                    t.landing,
                    t.face,
                    t.copy,
                    t.apiece and len(table.seats(t.to.who)) > 1,
                )
                for t in effect.transfers
            )
        case fx.SwapScores() | fx.SwapSeats():
            yield type(effect), frozenset(map(seated, (effect.who, effect.other)))
        case fx.Points() | fx.Skip() | fx.SetScore() | fx.Multiply() if seats := table.seats(effect.who):
            for seat in sorted(seats):
                yield replace(effect, who=(seat,))
        case fx.When() | fx.Dare():
            held = {"then" if isinstance(effect, fx.When) else "stake": ()}
            yield replace(effect, **held), outcome(inner(effect), table)
        case _:
            yield effect
