"""A text being read: its words with what they may stand for, and what each is worth to a guess that explains it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Effect
from bot.reader.fits import Fit
from bot.reader.ranges import ranges_joined
from bot.reader.reading import Seating
from bot.reader.things import KINDS
from bot.reader.vocabulary import Sense
from bot.reader.words import EDGE, Word, words_of

T = TypeVar("T")
Weights = Mapping[str, float]
_LINKS = ("PREP", "LINK", "EXCEPT")
_BEFORE_A_NOUN = ("FILLER", "QUALITY", "OWNER", "S")
_IDLE = ("FILLER", "BREAK", "AND", "S")
_PILES = (fx.Zone.IN, fx.Zone.OUT, fx.Zone.PILES, fx.Zone.BIGGER_PILE, fx.Zone.SMALLER_PILE)


class Text:
    def __init__(self, typed: str, table: Seating, weights: Weights) -> None:
        self.table, self.weights = table, weights
        self.language, words = words_of(typed, table)
        self.words = list(_described(ranges_joined(words)))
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
        return Fit(value, self.score(features) + self.worth(used), used, features)

    def extended(self, fit: Fit[object], value: T, used: int = 0, *features: str) -> Fit[T]:
        score = fit.score + self.score(features) + self.worth(used & ~fit.used)
        return Fit(value, score, fit.used | used, fit.features + features)

    def pairs(self, effect: Effect, used: int) -> Iterator[str]:
        """Features that pair an effect with each word that went into it."""
        kind, detail = shape(effect)
        yield from (kind, f"{kind} {detail}")
        for word in self.words:
            if word.bit & used and word.kind not in _IDLE:
                yield from (f"{kind}&{word.key}", f"{detail}&{word.key}")
                if word.kind in ("VERB", "WORD"):
                    yield f"{kind}&'{word.text}"


def unexplained(word: Word) -> tuple[str, ...]:
    """The features of leaving a word out of a reading, wherever it stands."""
    return f"left {word.kind}", f"left {word.key}"


def _described(words: Sequence[Word]) -> Iterator[Word]:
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
        yield replace(word, bit=1 << at, concepts=frozenset(concepts), key=key, links=links[:2])
        if governs or not (owns or word.can_be(*_BEFORE_A_NOUN) or "pile" in concepts):
            link = word if governs else None


def _concepts(sense: Sense) -> list[str]:
    """Slot filling goes by these, and leaves parts of speech to the grammar."""
    kind, value, thing = sense
    match kind:
        case "NUMBER":
            return [{"+": "plus", "-": "minus"}[value[0]], "number", "signed"] if value[0] in "+-" else ["number"]
        case "OWNER" if value not in ("each", "others"):
            return ["my" if value == "me" else "their"]
        case "DICE" if value.isdigit():
            return ["die"]
        case "LINK" | "MARK" | "VERB" if value in ("in", "out", "king"):
            return [f"{value}_{kind.lower()}"]
        case "NOUN" | "QUALITY" | "HINT" if value in KINDS or thing:
            return ["kind", *(["joker"] if value == "joker" else [])]
    return value.split()


def shape(effect: Effect) -> tuple[str, str]:
    """What kind of effect it is, and the detail that its words are most likely to tell."""
    name = type(effect).__name__.lower()
    match effect:
        case fx.MoveCards(transfers=transfers):
            ends = ((transfer.cards.place.zone, transfer.to.zone) for transfer in transfers[:2])
            cards, last = transfers[-1].cards, transfers[-1]
            manner = f"{' rest' * cards.rest}{' copy' * last.copy}{' sifted' * (cards.match != fx.ANY)}"
            return ",".join(
                ">".join("pile" if zone in _PILES else zone for zone in end) for end in ends
            ), f"{cards.take}{manner}"
        case fx.Points(amount=amount, payer=payer):
            return (
                f"{name}{'+' if amount > 0 else '-'}{' paid' * bool(payer)}",
                f"{_party(effect.who)}{' per' * bool(effect.per)}",
            )
        case fx.When():
            return name, f"{'once' if effect.times else 'always'}{' kind' * (effect.match != fx.ANY)}"
        case fx.ClosePile() | fx.Forbid():
            return name, f"{'a while' if effect.turns else 'for good'} {_party(effect.who)}"
        case fx.Dare():
            return (
                name,
                f"{'once' if effect.times else 'always'} forfeit={effect.forfeit} {_party(effect.who)}",
            )
        case fx.Show():
            return name, f"to {_party(effect.to)}"
    return name, _party(effect.who) if hasattr(effect, "who") else name


def _party(who: fx.Who | None) -> str:
    return "named" if isinstance(who, tuple) else str(who)
