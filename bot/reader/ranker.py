"""Ordering a text's candidates by a log-linear model. tools/train_ranker.py makes its weights."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise, takewhile
from typing import NamedTuple

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Effect, Effects, HouseRule, Party
from bot.engine.anomie.joker.parts import nested, parties, with_players
from bot.reader.candidates import GAME_WORDS, Candidates
from bot.reader.fits import Fit
from bot.reader.joints import JOINTS
from bot.reader.outcome import outcome
from bot.reader.reading import Seating
from bot.reader.text import Text, Weights, shape, unexplained
from bot.reader.vocabulary import ENGLISH, vocabulary
from bot.reader.words import EDGE

WEIGHTS_FILE = files(__package__).joinpath("weights.tsv")
THRESHOLD = "threshold"
"""The entry that holds the least confidence for reading outright."""
_HOPELESS = 6.5
"""A fit that is this far behind the best is not worth scoring in full."""
_SMALL_WORDS = ("the", "a", "to", "into", "of", "from", "with", "for", "that", "and", "their", "pile", "must")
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
    scores = [*(text.score(candidate.features) for candidate in found), text.score(unsure(text))]
    odds = [math.exp(score - max(scores)) for score in scores]
    return sorted(zip([each / sum(odds) for each in odds], found, strict=False), key=lambda pair: -pair[0])


def unsure(text: Text) -> tuple[str, ...]:
    """The features of a candidate that stands for every reading that was not found."""
    return "unsure", *(f"unsure {word.key if word.has(*_OPERATORS, 'proper') else word.kind}" for word in text.words)


def candidates(text: Text, fits: Sequence[Fit[Effects]], margin: float = _HOPELESS) -> list[Candidate]:
    """No move, and one candidate for each different thing that the fits would do."""
    alike: dict[object, list[Fit[Effects]]] = {}
    for fit in takewhile(lambda fit: fit.score > fits[0].score - margin, fits):
        if set(fit.value) - {HouseRule()} and not any(map(_is_pointless, nested(fit.value))):
            effects = tuple(_in_the_open(_among_others(effect, text.table)) for effect in fit.value)
            alike.setdefault(outcome(effects, text.table), []).append(fit._replace(value=effects))
    found = [Candidate((), 0, ("no move", *_leftovers(text, 0)))]
    for same in alike.values():
        agreed = len({"slots" in fit.features for fit in same}) > 1
        first = same[0]._replace(used=_with_small_words(text, same[0].used))
        features = (*first.features, *_leftovers(text, first.used), *_whole(text, first), *["agreed"] * agreed)
        found.append(Candidate(first.value, first.used, features))
    return found


def _is_pointless(effect: Effect) -> bool:
    """As it is to pay oneself, or be shown one's own hand."""
    if isinstance(effect, fx.Points):
        return effect.who == effect.payer
    return isinstance(effect, fx.Show) and effect.cards.place.who == effect.to != Party.EACH


def _among_others(effect: Effect, table: Seating) -> Effect:
    """Whoever takes a card from everyone, or gives one to everyone, is not among them."""
    transfers = effect.transfers if isinstance(effect, fx.MoveCards) else ()
    if len(transfers) != 1 or transfers[0].cards.take is fx.Take.ALL:
        return effect
    source, to = transfers[0].cards.place, transfers[0].to
    for one, many in ((source.who, to.who), (to.who, source.who)) if source.zone is to.zone else ():
        if many and len(table.seats(one)) == 1 and {*table.seats(one)} < {*table.seats(many)}:
            return with_players((effect,), {many: table.all_but([one], many)})[0]
    return effect


@lru_cache(maxsize=1024)
def _in_the_open(effect: Effect) -> Effect:
    """A move that would show who leads is put as a question about each player, which the preview warns of."""
    secret = next((who for who in parties(effect) if who in fx.BY_SCORE), None)
    if secret is None or isinstance(effect, fx.ScoreChange | fx.EndGame | fx.If | fx.Lasting):
        return effect
    return fx.ForEach((fx.If(fx.Is(Party.ACTOR, secret), with_players((effect,), {secret: Party.ACTOR})),))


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
            if used and word.has(*_OPERATORS):
                yield from ("left operator", f"{where} operator")
            if word.kind == "WORD" and before.bit & used:
                yield f"unknown after {before.kind}"
            if word.can_be("WORD", "FILLER", "REMARK", "VERB", "HINT", "EXCEPT", "SWAY"):
                yield f"{'left' if used else where} '{word.text}"
        before = word


def _whole(text: Text, fit: Fit[Effects]) -> Iterator[str]:
    """Features for the mood of the text, and for players that the effects and the words do not share."""
    words, past = text.words, vocabulary(ENGLISH).past_forms
    yield from (f"move in {text.language}", f"move opens {words[0].key}", f"{min(len(fit.value), 3)} moves")
    yield from ("past tense" for word in words if word.has("past"))
    # Each of these counts for more than the sum of its words' own features.
    lost = text.lost(fit.used)
    unknown = sum(word.kind == "WORD" for word in lost)
    yield from ("repeats" for one, other in pairwise(fit.value) if one == other)
    yield from (f"{one} then {other}" for one, other in pairwise(shape(effect)[0] for effect in nested(fit.value)))
    yield f"explains {min(fit.used.bit_count(), 8)}"
    stage = "slots" if "slots" in fit.features else "grammar"
    yield f"{stage} lost {min(sum(word.can_be(*GAME_WORDS) for word in lost), 3)} unknown {min(unknown, 2)}"
    yield f"{stage} assumes {min(fit.features.count('assumed'), 3)} lost {bool(lost)}"
    if any(word.text == "?" for word in words):
        yield from ("asks", f"asks '{words[0].text}", f"asks {words[0].key}")
    for before, word in zip([EDGE, *words], words, strict=False):
        if word.bit & fit.used and word.kind == "VERB" and (word.text in past or word.text.endswith("ed")):
            yield f"past {before.key}"
        if word.has("be", "have"):
            yield f"move with '{word.text}"
