"""From plainly spelt words to what each might mean."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.engine.anomie.joker.effects import Party
from bot.engine.cards import RANK_MARKS, Suit
from bot.reader.names import Roster, Seats
from bot.reader.reading import Doubt, Seating, UnreadableError
from bot.reader.spelling import Spelt, pieces, respelt
from bot.reader.things import Thing
from bot.reader.vocabulary import OPENINGS, SENSES, Sense

NOMINAL = ("NOUN", "PLACE", "QUALITY", "NUMBER")
COMMA, UNKNOWN = Sense("BREAK", "comma"), Sense("WORD", "word")
_SUIT_SIGNS = dict(zip("♥♦♣♠hdcs", [*Suit, *Suit], strict=True))
# The "in" of these is a pile, though "in to" and "in with" are set phrases.
_PILE_TO_PILE = re.compile(r"(?:(?<=\bfrom )|(?<=\bof )|(?<=\boff ))in (?:to|with)\b|\bin with out\b|\bin to out$")
_ADVERB = re.compile(r"(?=.{7}).{2,}(?:ful|ous|ent|ant|ical|ing|ed|ive|ate|less|ish|i)ly")
_LAUGH = re.compile(r"(?:[mb][uw]+)?a?(?:h[aeio]+){2,}h?|(?:lo)+l|lmf?ao+")
# Words that are more than one part of speech, beyond what the order of the vocabulary gives.
_ALSO = {
    "in": (Sense("PLACE", "in"),),
    "out": (Sense("PLACE", "out"),),
    "her": (Sense("PLAYER", "they"),),
    "they": (Sense("NOUN", "it"),),
    "them": (Sense("PLAYER", "they"),),
    "one": (Sense("NOUN", "one"),),
}


class Word(NamedTuple):
    """A word or set phrase, with its senses from the likeliest down."""

    text: str
    senses: tuple[Sense, ...]
    aside: bool = False
    """Whether it is part of a question or a memory."""

    @property
    def kind(self) -> str:
        return self.senses[0].kind

    def can_be(self, *kinds: str) -> bool:
        return any(sense.kind in kinds for sense in self.senses)

    def means(self, kind: str, *values: str) -> bool:
        return any(sense.kind == kind and sense.value in values for sense in self.senses)

    def only(self, *kinds: str) -> "Word":
        """With just these senses, if it has any of them."""
        return self._replace(senses=tuple(sense for sense in self.senses if sense.kind in kinds) or self.senses)


EDGE = Word("", (Sense("BREAK", "stop"),))


@lru_cache(maxsize=16)
def roster_of(names: tuple[str, ...]) -> Roster:
    return Roster(names, [[piece.word for piece in pieces(name)] for name in names])


def words_of(text: str, table: Seating) -> list[Word]:
    roster = roster_of(tuple(table.names))
    return list(_looked_up(respelt(text, roster), roster, table))


def _looked_up(spelt: Sequence[Spelt], roster: Roster, table: Seating) -> Iterator[Word]:
    plain = [piece.word for piece in spelt]
    # Capitals tell IN from in, unless the whole text is shouted.
    shouted = not any(piece.typed.islower() and len(piece.typed) > 2 for piece in spelt)
    piles = [piece.typed in ("IN", "OUT") and not shouted for piece in spelt]
    for pair in _PILE_TO_PILE.finditer(" ".join(plain)):
        piles[pair.string.count(" ", 0, pair.start())] = True
    start = 0
    senses: tuple[Sense, ...] = ()
    while start < len(plain):
        word = plain[start]
        if word == "@" or word.startswith("<@"):
            length, seats = _mentioned(plain, start, roster, table)
            senses = _player(seats, table)
        else:
            after_noun = any(sense.kind == "NOUN" for sense in senses)
            length, senses = _longest_wording(plain, piles, start, after_noun)
            idle = all(sense.kind in ("FILLER", "WORD", "REMARK", "SWAY") for sense in senses)
            name_length, seats = roster.in_full(plain, start)
            if name_length > length or (seats and name_length == length):
                same = name_length == length
                length, senses = name_length, _player(seats, table) + senses * same
            elif length <= 1 and (seats := roster.loosely(word)) and (len(seats) == 1 or idle):
                player = _player(seats, table)
                length, senses = 1, player + senses if idle else senses + player
            elif length == 1 and len(word) > 4 and not idle and len(seats := roster.starting_with(word)) == 1:
                # "Toast" may be short for toastmaster.
                senses += _player(seats, table)
            elif not length:
                length, senses = 1, _unlisted(spelt[start])
        yield Word(" ".join(plain[start : start + length]), senses)
        start += length


def _longest_wording(
    plain: Sequence[str], piles: Sequence[bool], start: int, after_noun: bool
) -> tuple[int, tuple[Sense, ...]]:
    best: tuple[int, tuple[Sense, ...]] = (0, ())
    for end in range(start + 1, len(plain) + 1):
        wording = tuple(plain[start:end])
        if wording not in OPENINGS:
            break
        senses = SENSES.get(wording, ()) + (_ALSO.get(wording[0], ()) if len(wording) == 1 else ())
        names_pile = wording[-1] in ("in", "out") and plain[end : end + 1] in (["pile"], ["piles"])
        if any(piles[start:end]) or names_pile:
            senses = tuple(sense for sense in senses if sense.kind == "PLACE")
        if senses and senses[0].kind == "AFTERWORD":
            kind, value = senses[0].value.split()
            senses = (Sense(kind, value),) if after_noun else ()
        if senses:
            best = (end - start, senses)
    return best


def _mentioned(plain: Sequence[str], start: int, roster: Roster, table: Seating) -> tuple[int, Seats]:
    if plain[start] != "@":
        seat = table.mentions.get(plain[start].strip("<@!>"))
        length, seats = 1, frozenset(() if seat is None else (seat,))
    else:
        length, seats = roster.in_full(plain, start + 1)
        following = "".join(plain[start + 1 : start + 2])
        if following in ("everyone", "here") and not seats:
            return 2, frozenset(range(len(table.names)))
        length, seats = (length + 1, seats) if seats else (2, roster.loosely(following))
    if not seats:
        raise UnreadableError(Doubt.UNKNOWN_NAME)
    return length, seats


def _player(seats: Seats, table: Seating) -> tuple[Sense, ...]:
    if seats == {table.seat}:
        return (Sense("PLAYER", "me"),)
    if len(seats) == 1:
        return (Sense("PLAYER", "name", Thing("player", owner=tuple(seats))),)
    if len(seats) == len(table.names):
        return (Sense("PLAYER", Party.EACH),)
    raise UnreadableError(Doubt.AMBIGUOUS_NAME)


def number_word(digits: str) -> Word:
    number = Thing(count=int(digits))
    return Word(digits, (Sense("NUMBER", digits, number.marked("signed") if digits[0] in "+-" else number),))


def _unlisted(piece: Spelt) -> tuple[Sense, ...]:
    """Numbers, card notation, signs and unknown words."""
    word = piece.word
    if re.fullmatch(r"[+-]?\d+", word):
        return number_word(word).senses
    if factor := re.fullmatch(r"x(\d+)|(\d+)x", word):
        return (Sense("MARK", "times", Thing(count=int(factor[1] or factor[2]))),)
    if die := re.fullmatch(r"1?d(\d+)", word):
        return (Sense("DICE", die[1]),)
    if re.fullmatch(r"([2-9]|10)s", word) and not piece.typed.endswith("S"):
        return (Sense("NOUN", word[:-1]),)
    if card := re.fullmatch(r"([2-9]|10|[ajqk])([hdcs])", word):
        thing = Thing("card", ranks=(RANK_MARKS.index(card[1].upper()),), suits=(_SUIT_SIGNS[card[2]],))
        return (Sense("NOUN", "card", thing),)
    if word in "♥♦♣♠":
        return (Sense("NOUN", _SUIT_SIGNS[word].name.lower()),)
    if any(letter.isdigit() for letter in word) or word in "%/^<>$£€":
        return (Sense("SWAY", "sway"),)
    if not word[0].isalnum():
        return (COMMA,)
    if _ADVERB.fullmatch(word) or _LAUGH.fullmatch(word):
        return (Sense("FILLER", "filler"),)
    return (UNKNOWN,)
