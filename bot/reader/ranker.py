"""Ordering a text's candidates by a log-linear model. tools/train_ranker.py makes its weights."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Effect, Effects, HouseRule, Party
from bot.engine.anomie.joker.parts import inner, nested, parties, with_players
from bot.reader.candidates import GAME_WORDS, Candidates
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
_HOPELESS = 8
"""A fit that is this far behind the best is not worth scoring in full."""
_OPERATORS = ("not", "nobody", "except", "only", "if", "unless", "when", "whoever", "or", "forever", "hedge", "rest")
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
    odds = probabilities([*(text.score(candidate.features) for candidate in found), text.score(unsure(text))])
    return sorted(zip(odds, found, strict=False), key=lambda pair: -pair[0])


def probabilities(scores: Sequence[float]) -> list[float]:
    most = max(scores)
    odds = [math.exp(score - most) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


def unsure(text: Text) -> tuple[str, ...]:
    return (*UNSURE, *(f"unsure {name}" for word in text.words for name in (word.kind, word.key)))


def candidates(text: Text, fits: Sequence[Fit[Effects]], margin: float = _HOPELESS) -> list[Candidate]:
    """No move, and one candidate for each different thing that the fits would do."""
    alike: dict[object, list[Fit[Effects]]] = {}
    for fit in takewhile(lambda fit: fit.score > fits[0].score - margin, fits):
        if set(fit.value) - {HouseRule()} and not any(map(_is_pointless, nested(fit.value))):
            effects = tuple(map(_in_the_open, fit.value))
            alike.setdefault(outcome(effects, text.table), []).append(fit._replace(value=effects))
    found = [Candidate((), 0, ("no move", *_leftovers(text, 0)))]
    for first, *others in alike.values():
        agreed = len({"slots" in fit.features for fit in (first, *others)}) > 1
        features = (*first.features, *_leftovers(text, first.used), *_whole(text, first), *["agreed"] * agreed)
        found.append(Candidate(first.value, first.used, features))
    return found


def _is_pointless(effect: Effect) -> bool:
    """As it is to pay oneself, or be shown one's own hand."""
    if isinstance(effect, fx.Points):
        return effect.who == effect.payer
    return isinstance(effect, fx.Show) and effect.cards.place.who == effect.to != Party.EACH


@lru_cache(maxsize=1024)
def _in_the_open(effect: Effect) -> Effect:
    """A move that would show who leads is put as a question about each player, which the preview warns of."""
    secret = next((who for who in parties(effect) if who in fx.BY_SCORE), None)
    if secret is None or isinstance(effect, fx.ScoreChange | fx.EndGame | fx.If | fx.Lasting):
        return effect
    return fx.ForEach((fx.If(fx.Is(Party.ACTOR, secret), with_players((effect,), {secret: Party.ACTOR})),))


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
            if used and word.has(*_OPERATORS):
                yield from ("left operator", f"{where} operator")
            if word.kind == "WORD" and before.bit & used:
                yield f"unknown after {before.kind}"
            if word.can_be("WORD", "FILLER", "REMARK", "VERB", "HINT", "EXCEPT", "SWAY"):
                yield from (f"{'left' if used else where} '{word.text}", f"{where} {word.kind} next to {before.key}")
        before = word


def _whole(text: Text, fit: Fit[Effects]) -> Iterator[str]:
    """Features for the mood of the text, and for players that the effects and the words do not share."""
    words, past = text.words, vocabulary(ENGLISH).past_forms
    yield from (f"move in {text.language}", f"move opens '{words[0].text}", f"{min(len(fit.value), 3)} moves")
    # Each of these counts for more than the sum of its words' own features.
    lost = [word for word in words if not word.bit & fit.used and word.kind not in ("FILLER", "BREAK", "AND", "S")]
    unknown = sum(word.kind == "WORD" for word in lost)
    stage = "slots" if "slots" in fit.features else "grammar"
    yield f"{stage} lost {min(sum(word.can_be(*GAME_WORDS) for word in lost), 3)} unknown {min(unknown, 2)}"
    yield f"{stage} assumes {min(fit.features.count('assumed'), 3)} lost {bool(lost)}"
    if any(word.text == "?" for word in words):
        yield from ("asks", f"asks '{words[0].text}")
    for before, word in zip([EDGE, *words], words, strict=False):
        if word.bit & fit.used and word.kind == "VERB" and (word.text in past or word.text.endswith("ed")):
            yield f"past {before.key}"
        if word.has("be", "have"):
            yield f"move with '{word.text}"
    if lost and not any(word.has("me", "my") for word in words) and any(Party.ME in parties(e) for e in fit.value):
        yield from (f"unspoken me {word.key}" for word in words if not word.bit & fit.used and word.kind != "BREAK")


def outcome(effects: Effects, table: Seating) -> tuple[object, ...]:
    """The same for effects that differ only in how they are put."""
    return tuple(part for effect in effects for part in _parts(effect, table))


def _parts(effect: Effect, table: Seating) -> Iterator[object]:
    def seated(who: fx.Who | None) -> object:
        return frozenset(table.seats(who)) or who

    def sent(each: fx.Transfer) -> object:
        source, to = each.cards.place, each.to
        picker = Party.OWNER if each.cards.picker == source.who else each.cards.picker
        cards = replace(each.cards, place=fx.Place(source.zone), picker=picker)
        apiece = each.apiece and len(table.seats(to.who)) > 1
        return replace(each, cards=cards, to=fx.Place(to.zone), apiece=apiece), seated(source.who), seated(to.who)

    match effect:
        case fx.MoveCards(transfers=(draw,)) if draw.apiece and len(seats := table.seats(draw.to.who)) > 1:
            for seat in sorted(seats):
                yield from _parts(fx.MoveCards((replace(draw, to=replace(draw.to, who=(seat,))),)), table)
        case fx.MoveCards():
            yield frozenset(map(sent, effect.transfers))
        case fx.Points(payer=payer) if (payers := table.seats(payer)) and payer != payers[:1]:
            for seat in sorted(payers):
                yield from _parts(replace(effect, payer=(seat,)), table)
        case fx.SwapScores() | fx.SwapSeats():
            yield type(effect), frozenset(map(seated, (effect.who, effect.other)))
        case fx.Points() | fx.Skip() | fx.SetScore() | fx.Multiply() if seats := table.seats(effect.who):
            for seat in sorted(seats):
                yield replace(effect, who=(seat,))
        case fx.Show(cards=cards) if seats := table.seats(cards.place.who):
            for seat in sorted(seats):
                yield replace(effect, cards=replace(cards, place=replace(cards.place, who=(seat,))))
        case fx.When() | fx.ForEach():
            yield replace(effect, then=()), outcome(effect.then, table)
        case fx.Dare():
            yield replace(effect, stake=()), outcome(effect.stake, table)
        case fx.If():
            yield effect.condition, outcome(effect.then, table), outcome(effect.otherwise, table)
        case _:
            yield effect
