"""From plainly spelt words to what each might mean."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.engine.anomie.joker.effects import Party
from bot.engine.cards import RANK_MARKS, Suit
from bot.reader.names import Roster, Seats
from bot.reader.reading import Doubt, Seating, UnreadableError
from bot.reader.spelling import Spelt, pieces, respelt
from bot.reader.things import Thing
from bot.reader.vocabulary import OPENINGS, SENSES, Sense

NOMINAL = ("NOUN", "PLACE", "QUALITY", "NUMBER")
_COMMA, _UNKNOWN = Sense("BREAK", "comma"), Sense("WORD", "word")
_SUIT_SIGNS = dict(zip("♥♦♣♠hdcs", [*Suit, *Suit], strict=True))
_ADVERB = re.compile(r".{2,}(?:ful|ous|ent|ant|ical|ing|ed|ive|ate|less|ish|i)ly")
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

    @property
    def kind(self) -> str:
        return self.senses[0].kind

    def can_be(self, *kinds: str) -> bool:
        return any(sense.kind in kinds for sense in self.senses)

    def means(self, kind: str, *values: str) -> bool:
        return any(sense.kind == kind and sense.value in values for sense in self.senses)

    def only(self, *kinds: str) -> "Word":
        """With just these senses, if it has any of them."""
        return Word(self.text, tuple(sense for sense in self.senses if sense.kind in kinds) or self.senses)


EDGE = Word("", (Sense("BREAK", "stop"),))


def words_of(text: str, table: Seating) -> list[Word]:
    roster = Roster(table.names, [[piece.word for piece in pieces(name)] for name in table.names])
    words = _numbers_joined(list(_looked_up(respelt(text, roster), roster, table)))
    words = _unknowns_joined([word for word in words if word.senses != (Sense("FILLER", "filler"),)])
    words = _holders_linked(words)
    settled = [EDGE]
    for place, word in enumerate(words):
        settled.append(_in_context(settled[-1], word, [*words[place + 1 : place + 7], EDGE, EDGE]))
    coin = any(word.means("DICE", "coin") for word in words)
    return [Word(word.text, (_UNKNOWN,)) if word.means("DICE", "side") and not coin else word for word in settled[1:]]


def _looked_up(spelt: Sequence[Spelt], roster: Roster, table: Seating) -> Iterator[Word]:
    plain = [piece.word for piece in spelt]
    # Capitals tell IN from in, unless the whole text is shouted.
    shouted = not any(piece.typed.islower() and len(piece.typed) > 2 for piece in spelt)
    piles = [piece.typed in ("IN", "OUT") and not shouted for piece in spelt]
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
            name_length, seats = roster.in_full(plain, start)
            if name_length > length or (seats and name_length == length):
                same = name_length == length
                length, senses = name_length, _player(seats, table) + senses * same
            elif length <= 1 and (seats := roster.loosely(word)) and (len(seats) == 1 or not senses):
                length, senses = 1, senses + _player(seats, table)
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
            senses = (Sense("MARK", senses[0].value),) if after_noun else ()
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


def _unlisted(piece: Spelt) -> tuple[Sense, ...]:
    """Numbers, card notation, signs and unknown words."""
    word = piece.word
    if re.fullmatch(r"[+-]?\d+", word):
        signs = ("signed",) if word[0] in "+-" else ()
        return (Sense("NUMBER", word, Thing(count=int(word)).marked(*signs)),)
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
    if any(letter.isdigit() for letter in word) or word in "%/^<>":
        return (Sense("SWAY", "sway"),)
    if not word[0].isalnum():
        return (_COMMA,)
    return (Sense("FILLER", "filler"),) if len(word) > 6 and _ADVERB.fullmatch(word) else (_UNKNOWN,)


def _numbers_joined(words: Sequence[Word]) -> list[Word]:
    """ "Twenty five", "two hundred" and "minus three" as one number each."""
    joined = [EDGE]
    for word in words:
        last, value = joined[-1], _number(word)
        before = _number(last)
        if value is None or word.text[0] in "+-":
            joined.append(word)
        elif before and word.text.isalpha() and value >= 100:
            joined[-1] = _renumbered(last, before * value)
        elif before and word.text.isalpha() and before % 10 == 0 and value < min(abs(before), 100):
            joined[-1] = _renumbered(last, before + (value if before > 0 else -value))
        elif last.text in ("minus", "negative", "plus") or (last.text in ("+", "-") and len(joined) == 2):
            signed = -value if last.text not in ("plus", "+") else value
            joined[-1] = Word(f"{signed:+}", _unlisted(Spelt(f"{signed:+}", "")))
        else:
            joined.append(word)
    return joined[1:]


def _unknowns_joined(words: Sequence[Word]) -> list[Word]:
    """ "The nearest active geyser" holds one unknown, not three."""
    joined = [EDGE, EDGE]
    for word in words:
        described = joined[-2].kind in ("QUALITY", "OWNER", "S")
        if described and word.senses == joined[-1].senses == (_UNKNOWN,) and not word.text.endswith("s"):
            joined[-1] = Word(f"{joined[-1].text} {word.text}", word.senses)
        else:
            joined.append(word)
    return joined[2:]


def _holders_linked(words: Sequence[Word]) -> list[Word]:
    """ "The cards that Jo is holding" as "the cards of Jo"."""
    linked = [EDGE] * 3
    for word, after in pairwise([*words, EDGE]):
        holds = word.means("VERB", "have") or word.text == "got"
        noun = -3 if linked[-2].text == "that" else -2
        if (
            holds
            and linked[-1].kind == "PLAYER"
            and linked[noun].kind == "NOUN"
            and after.kind not in (*NOMINAL, "OWNER")
        ):
            linked[noun + 1 :] = [Word("of", (Sense("LINK", "of"),)), linked[-1]]
        else:
            linked.append(word)
    return linked[3:]


def _number(word: Word) -> int | None:
    return int(word.senses[0].value) if word.kind == "NUMBER" else None


def _renumbered(word: Word, value: int) -> Word:
    text = f"{value:+}" if word.text[0] in "+-" else str(value)
    return Word(text, _unlisted(Spelt(text, text)))


def _in_context(before: Word, word: Word, ahead: Sequence[Word]) -> Word:
    """Drop the senses that its neighbours rule out."""
    after = ahead[0]
    if word.text in (",", "-"):
        listing = before.kind == after.kind and before.kind in ("PLAYER", "NOUN") and word.text == ","
        goes_on = any(later.text in (",", "and") for later in ahead[1:2]) or ahead[1].kind == "S"
        return Word(word.text, (Sense("AND", "and"), _COMMA) if listing and goes_on else (_COMMA,))
    if word.text in "♥♦♣♠" and after.kind == "BREAK" and before.kind not in ("QUALITY", "LINK", "NUMBER"):
        return Word(word.text, (_COMMA,))
    if (rank := _number(word)) and 2 <= rank <= 10 and word.text[0] != "+":
        of_suit = after.text == "of" and ahead[1].means("NOUN", "hearts", "diamonds", "clubs", "spades")
        single = before.text in ("a", "an", "every", "each", "any", "for every", "for each", "per")
        if of_suit or (single and not after.can_be(*NOMINAL, "WORD")):
            return Word(word.text, (Sense("NOUN", str(rank)),))
    if word.can_be("QUALITY") and word.can_be("MARK", "FILLER"):
        return word.only("QUALITY") if after.kind in NOMINAL or before.text == "the" else _reversed(word)
    if before.text in ("the", "a", "an", "my", "your", "their") and not word.can_be("PLAYER"):
        return word.only(*NOMINAL)
    if word.text in ("in", "out") and before.kind in ("PREP", "LINK") and after.kind not in NOMINAL:
        return word.only("PLACE")
    if word.text in ("in", "out") and word.can_be("MARK") and after.text in ("the", "my", "a", "his", "her", "their"):
        return word.only("LINK", "PREP", "MARK")
    if word.text == "one" and before.means("QUALITY", "new", "old", "other", "a extra", "extra", "second", "random"):
        return word.only("NOUN")
    if word.text == "and" and after.kind == "PREP" and before.kind == "PLACE":
        return Word(word.text, (*word.senses, Sense("FILLER")))
    if word.text in ("all", "both") and before.kind != "BREAK" and after.can_be("VERB", "MARK"):
        return Word(word.text, (*word.senses, Sense("FILLER")))
    if word.text == "right" and before.kind == "BREAK":
        return word.only("FILLER")
    return word


def _reversed(word: Word) -> Word:
    return Word(word.text, word.senses[::-1])
