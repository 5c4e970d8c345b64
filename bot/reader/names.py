"""The ways that people type one another's names."""

import re
from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from bot.reader.vocabulary import ENGLISH, KNOWN_WORDS, folded, vocabulary

Seats = frozenset[int]
_LEET = {"0": "o", "1": "i", "3": "e", "4": "a"}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_PET_ENDINGS = re.compile(r"(.{3,}?)(?:(?<=(.))\2)?(?:y|ie|ey|o|ster)")


class Roster:
    """Which seats a run of words could name."""

    def __init__(self, names: Sequence[str], typed: Sequence[Sequence[str]]) -> None:
        """`typed` is each name split into words as a Joker's text would be."""
        self.whole: dict[tuple[str, ...], set[int]] = defaultdict(set)
        self.parts: dict[str, set[int]] = defaultdict(set)
        for seat, (name, words) in enumerate(zip(names, typed, strict=True)):
            spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", folded(name)).casefold()
            parts = re.findall(r"[^\W\d_]+", spaced.replace("'", ""))
            pieces = re.findall(r"[^\W\d_]+|\d+", spaced)
            bare = [word for word in words if word[0].isalnum()]
            unleeted = re.sub(r"[0134](?=[a-z])", lambda digit: _LEET[digit[0]], "".join(pieces))
            joined = ("".join(parts), "".join(pieces), unleeted, "".join(pieces).rstrip("0123456789"))
            for wording in (words, bare, parts, pieces, *([word] for word in joined)):
                if any(wording):
                    self.whole[tuple(wording)].add(seat)
            # "Müller" may be typed "Mueller".
            for part in {*parts, *re.findall(r"[^\W\d_]+", folded(name.casefold().translate(_UMLAUTS)))}:
                if len(part) > 1 and not _is_grammar(part):
                    self.parts[part].add(seat)
        self.longest = max(map(len, self.whole), default=0)

    def in_full(self, words: Sequence[str], start: int) -> tuple[int, Seats]:
        """The longest whole name that starts here: how many words it takes, and whose it is."""
        for length in range(min(self.longest, len(words) - start), 0, -1):
            if seats := self.whole.get(tuple(words[start : start + length])):
                return length, frozenset(seats)
        return 0, frozenset()

    def exactly(self, word: str) -> Seats:
        return frozenset(self.whole.get((word,)) or self.parts.get(word) or ())

    def starting_with(self, word: str) -> Seats:
        return frozenset(seat for part, seats in self.parts.items() if part.startswith(word) for seat in seats)

    def shortened_from(self, word: str) -> Seats:
        return frozenset(seat for part, seats in self.parts.items() if word.startswith(part) for seat in seats)

    def ends_a_name(self, word: str) -> bool:
        return word in self.parts or any(name[-1] == word for name in self.whole)

    def loosely(self, word: str) -> Seats:
        """By a part of a name or, for a word that means nothing else, a short, pet or mistyped form."""
        if (seats := self.exactly(word)) or word in KNOWN_WORDS or len(word) < 3:
            return seats
        pet = _PET_ENDINGS.fullmatch(word)
        stem = pet[1] if pet else word
        return frozenset(
            seat
            for part, seats in self.parts.items()
            if part.startswith(word) or part in (stem, word.removesuffix("e")) or _is_typo(word, part)
            for seat in seats
        )


def _is_typo(word: str, name: str) -> bool:
    # Mario is not Maria, so a changed letter counts only in a long name.
    if len(word) == len(name) and sorted(word) != sorted(name) and len(name) < 7:
        return False
    long_enough = len(name) >= 5 or len(word) == len(name)
    return long_enough and word[0] == name[0] and OSA.distance(word, name, score_cutoff=1) <= 1


def _is_grammar(word: str) -> bool:
    kinds = {sense.kind for sense in vocabulary(ENGLISH).senses.get((word,), ())}
    return not kinds.isdisjoint(("QUALITY", "LINK", "PREP", "AND", "OWNER", "PLAYER", "NUMBER", "MARK"))
