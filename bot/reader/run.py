"""A run of words, and how they stand to one another."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import pairwise
from operator import or_

from bot.reader.words import EDGE, Word

_HELPERS = ("be", "have", "make", "want", "get", "go")
_SERIES = {"OWNER": "PLAYER", "LINK": "PLACE", "MARK": "PLACE"}


def bits(words: Sequence[Word]) -> int:
    return reduce(or_, [word.bit for word in words], 0)


class Run:
    def __init__(self, words: Sequence[Word], verb: Word = EDGE) -> None:
        """`verb` stands in if the words have none."""
        self.words = words
        self.concepts = frozenset[str]().union(*[word.concepts for word in words])
        self.verb = _main_verb(words, verb)
        self._indexes = {word.bit: at for at, word in enumerate(words)}

    def has(self, *concepts: str) -> bool:
        return not self.concepts.isdisjoint(concepts)

    def those(self, *concepts: str) -> list[Word]:
        """The first four words with any of these concepts, which bounds the work."""
        if self.concepts.isdisjoint(concepts):
            return []
        return [word for word in self.words if not word.concepts.isdisjoint(concepts)][:4]

    def index(self, word: Word) -> int:
        return self._indexes[word.bit]

    def before(self, word: Word) -> Word:
        """The nearest word on that side, not counting fillers."""
        return self._neighbours[0].get(word.bit, EDGE)

    def after(self, word: Word) -> Word:
        return self._neighbours[1].get(word.bit, EDGE)

    @cached_property
    def _neighbours(self) -> list[dict[int, Word]]:
        sides = []
        for words in (self.words, self.words[::-1]):
            nearest, side = EDGE, {}
            for word in words:
                side[word.bit] = nearest
                nearest = word if word.has("only", "top") or not word.has("filler", "the") else nearest
            sides.append(side)
        return sides

    @cached_property
    def ordinals(self) -> dict[int, str]:
        """Which of the run's players, places or numbers each word is."""
        series = defaultdict(list)
        for word in self.words:
            series[_SERIES.get(word.kind, word.kind)].append(word.bit)
        return {
            bit: f"{name} {min(at, 2)}/{min(len(like), 3)}"
            for name, like in series.items()
            for at, bit in enumerate(like)
        }

    def verb_of(self, word: Word) -> Word:
        """In "take Jo's hand and put it on OUT", each half has its own."""
        return self._verbs_by_word[word.bit]

    @cached_property
    def _verbs_by_word(self) -> dict[int, Word]:
        cuts = [at for at, word in enumerate(self.words) if at and word.can_be("BREAK", "AND")]
        verbs: dict[int, Word] = {}
        verb = self.verb
        for start, end in pairwise([0, *cuts, len(self.words)]):
            verb = _main_verb(self.words[start:end], verb) if cuts else verb
            verbs |= {word.bit: verb for word in self.words[start:end]}
        return verbs


def _main_verb(words: Sequence[Word], otherwise: Word) -> Word:
    """The first that is no mere helper. An unknown word will do where there is none."""
    verbs = [
        word
        for before, word in pairwise([EDGE, *words])
        if word.can_be("VERB")
        and (word.kind not in ("NOUN", "LINK", "S", "PLAYER") or (word.kind, before.kind) == ("NOUN", "PLAYER"))
    ]
    if verbs:
        return min(verbs, key=lambda verb: (verb.senses[0].value in _HELPERS, verb.kind != "VERB"))
    unknown = (word for word in words if word.kind in ("HINT", "WORD"))
    return next(unknown, otherwise) if otherwise is EDGE else otherwise
