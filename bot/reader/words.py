"""From a text to the one stream of words that every later step reads."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie.fouls import Doubt
from bot.engine.anomie.joker.effects import Match, Party
from bot.engine.cards import RANK_MARKS, Suit
from bot.reader.names import Roster, Seats
from bot.reader.reading import Seating
from bot.reader.spelling import Spelt, pieces, respelt
from bot.reader.vocabulary import ENGLISH, LANGUAGES, Sense, Vocabulary, sense_of, vocabulary

COMMA, UNKNOWN = Sense("BREAK", "comma"), Sense("WORD", "word")
_SUIT_LETTERS = dict(zip("hdcs", Suit, strict=True))
# The "in" of these is a pile, though "in to" and "in with" are set phrases.
_PILE_TO_PILE = re.compile(r"(?:(?<=\bfrom )|(?<=\bof )|(?<=\boff ))in (?:to|with)\b|\bin with out\b|\bin to out$")
_ADVERB = re.compile(r"(?=.{7}).{2,}(?:(?:ful|ous|ent|ant|ical|ing|ed|ive|ate|less|ish|i)ly|mente?)")
_LAUGH = re.compile(r"(?:[mb][uw]+)?a?(?:[hj][aeio]+){2,}h?|(?:lo)+l|lmf?ao+")
_LEAD = 2
"""How many more words a language must know to be chosen over the table's own and English."""


class Word(Struct, frozen=True, dict=True):
    """A word or set phrase, with its senses from the likeliest down."""

    text: str
    senses: tuple[Sense, ...]
    typed: str = ""
    bit: int = 0
    """1 shifted by its place in the text, so that a set of words is an int."""
    concepts: frozenset[str] = frozenset()
    """What its senses stand for, whatever their parts of speech."""
    key: str = ""
    """Its name in a feature, which it shares with every word that has the same senses."""
    ending: str = ""
    """What hints at its tense and person."""
    links: tuple[str, ...] = ()
    """The senses of the preposition or possessive that goes with it."""

    @cached_property
    def kind(self) -> str:
        return self.senses[0].kind

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(sense.kind for sense in self.senses)

    @property
    def number(self) -> int | None:
        return next((int(sense.value) for sense in self.senses if sense.kind == "NUMBER"), None)

    def has(self, *concepts: str) -> bool:
        return not self.concepts.isdisjoint(concepts)

    def can_be(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def means(self, kind: str, *values: str) -> bool:
        return any(sense.kind == kind and sense.value in values for sense in self.senses)

    def only(self, *kinds: str) -> "Word":
        """With just these senses, if it has any of them."""
        return self.meaning(*[sense for sense in self.senses if sense.kind in kinds] or self.senses)

    def meaning(self, *senses: Sense) -> "Word":
        return replace(self, senses=senses)


EDGE = Word("", (Sense("BREAK", "stop"),))


def joined(words: Sequence[Word], *senses: Sense) -> Word:
    return Word(" ".join(word.text for word in words), senses, " ".join(word.typed for word in words), words[0].bit)


@lru_cache(maxsize=16)
def roster_of(names: tuple[str, ...]) -> Roster:
    return Roster(names, [[piece.word for piece in pieces(name)] for name in names])


def words_of(text: str, table: Seating) -> tuple[str, list[Word]]:
    """With the language that they are in."""
    roster, spelt = roster_of(tuple(table.names)), pieces(text)
    language = _language_of([word for word, _ in spelt if word.isalpha() and not roster.exactly(word)], table)
    words = _numbers_joined(list(_looked_up(respelt(spelt, language, roster), language, roster, table)))
    for settled in (_name_or_word, _noun_or_verb):
        words = list(map(settled, [EDGE, *words], words, [*words[1:], EDGE]))
    return language.code, _corrections_made(words)


def _corrections_made(words: list[Word]) -> list[Word]:
    """Put "Jo draws 3, no wait, 5" as "Jo draws 5". It is a number or a name that is corrected."""
    marks = [at for at, word in enumerate(words) if word.means("HINT", "correction")]
    for end, new in enumerate(words[marks[-1] : marks[-1] + 3], marks[-1] + 1) if marks else ():
        like = [at for at, old in enumerate(words[: marks[0]]) if old.kind == new.kind]
        if like and new.kind in ("NUMBER", "PLAYER") and not any(word.can_be("VERB", "MARK") for word in words[end:]):
            return [*words[: like[-1]], new, *words[like[-1] + 1 : marks[0]], *words[end:]]
    return words


def _name_or_word(before: Word, word: Word, after: Word) -> Word:
    """With a Will or a Jack at the table, it is the player unless its neighbours say not: "I will go", "a jack"."""
    if not word.means("PLAYER", "name") or len(word.senses) == 1:
        return word
    if word.text in ("will", "may"):
        modal = (before.kind in ("PLAYER", "NOUN", "PLACE") and after.can_be("VERB")) or after.text == "i"
        return word.only("FILLER" if modal else "PLAYER")
    described = before.text in ("the", "a", "an", "every", "each", "any", "all", "red", "black") or after.text == "of"
    if described and word.can_be("NOUN") and after.kind != "S":
        return word.only("NOUN")
    acts = after.kind == "S" or (after.kind in ("VERB", "MUST", "BREAK") and not word.text.endswith("s"))
    return word.only("PLAYER") if acts and word.kind == "PLAYER" else word


def _noun_or_verb(before: Word, word: Word, after: Word) -> Word:
    """As "hand" is one in "my hand" and the other in "Jo hands me a card"."""
    if word.kind not in ("NOUN", "PLACE") or not word.can_be("VERB"):
        return word
    if before.kind in ("OWNER", "S") or before.text in ("the", "a"):
        return word.meaning(*(sense for sense in word.senses if sense.kind != "VERB"))
    led = before.kind in ("PLAYER", "BREAK", "AND", "MUST") and after.kind in ("PLAYER", "OWNER", "QUALITY", "NUMBER")
    goes = word.means("VERB", "go") and after.kind in ("PREP", "LINK", "MARK", "PLACE")
    return word.meaning(*sorted(word.senses, key=lambda sense: sense.kind != "VERB")) if led or goes else word


def _language_of(words: Sequence[str], table: Seating) -> Vocabulary:
    def known(language: Vocabulary) -> int:
        return sum(
            word in language.respellings
            or any(language.entries(word.removeprefix(short)) for short in ("", *language.elisions))
            for word in words
        )

    english, own = vocabulary(ENGLISH), vocabulary(table.language)
    counts = {language: known(language) for language in dict.fromkeys((own, english))}
    # On a tie it is the table's language, whose reading falls back on English word by word.
    usual = max(counts, key=counts.__getitem__)
    if len(words) - counts[usual] < _LEAD:
        return usual
    rival = max(map(vocabulary, LANGUAGES), key=known)
    return rival if known(rival) >= counts[usual] + _LEAD else usual


def _looked_up(spelt: Sequence[Spelt], language: Vocabulary, roster: Roster, table: Seating) -> Iterator[Word]:
    plain = [piece.word for piece in spelt]
    # Capitals tell IN from in, unless the whole text is shouted.
    shouted = not any(piece.typed.islower() and len(piece.typed) > 2 for piece in spelt)
    piles = [piece.typed in ("IN", "OUT") and not shouted for piece in spelt]
    for pair in _PILE_TO_PILE.finditer(" ".join(plain)):
        piles[pair.string.count(" ", 0, pair.start())] = True
    start = 0
    senses: tuple[Sense, ...] = ()
    while start < len(plain):
        word, after_noun = plain[start], any(sense.kind == "NOUN" for sense in senses)
        length, senses = _longest_wording(plain[start:], piles[start:], language, after_noun)
        if not (length or roster.loosely(word)) and language.code != ENGLISH:
            length, senses = _longest_wording(plain[start:], piles[start:], vocabulary(ENGLISH), after_noun)
        idle = all(sense.kind in ("FILLER", "WORD", "REMARK", "SWAY", "HINT") for sense in senses)
        name_length, seats = roster.in_full(plain, start)
        if word == "@" or word.startswith("<@"):
            length, seats = _mentioned(plain, start, roster, table)
            senses = _player(seats, table)
        elif name_length > length or (seats and name_length == length):
            length, senses = name_length, _player(seats, table) + senses * (name_length == length)
        elif length <= 1 and (seats := roster.loosely(word)) and (len(seats) == 1 or idle):
            length, senses = 1, _player(seats, table) + senses if idle else senses + _player(seats, table)
        elif length == 1 and len(word) > 4 and not idle and len(seats := roster.starting_with(word)) == 1:
            # "Toast" may be short for toastmaster.
            senses += _player(seats, table)
        elif not length:
            # "Samuel" may be Sam.
            seats = roster.shortened_from(word) if spelt[start].typed.istitle() else frozenset()
            length, senses = 1, _unlisted(spelt[start]) + (_player(seats, table) if len(seats) == 1 else ())
        typed = dict.fromkeys(piece.typed for piece in spelt[start : start + length])
        yield Word(" ".join(plain[start : start + length]), senses, " ".join(typed))
        start += length


def _longest_wording(
    plain: Sequence[str], piles: Sequence[bool], language: Vocabulary, after_noun: bool
) -> tuple[int, tuple[Sense, ...]]:
    length, best, hints = 0, list[Sense](), list[Sense]()
    for end, found in language.wordings(plain):
        if any(piles[:end]) or (plain[end - 1] in ("in", "out") and "".join(plain[end : end + 1]) in ("pile", "piles")):
            found = [sense for sense in found if sense.kind == "PLACE"]
        found = [
            sense_of(sense.value) if sense.kind == "AFTERWORD" else sense
            for sense in found
            if after_noun or sense.kind != "AFTERWORD"
        ]
        if found and (not best or any(sense.kind != "HINT" for sense in found)):
            length, best, hints = end, found, []
        else:
            hints += found
    if not length or (length == 1 and best[0].kind in ("VERB", "HINT")):
        ends = (word for word, after in zip(plain, [*plain[1:], "."], strict=True) if _ends_a_clause(after, language))
        hints += language.with_particle(plain[0], next(ends))
    return length or len(hints[:1]), tuple(dict.fromkeys(best + hints))


def _ends_a_clause(word: str, language: Vocabulary) -> bool:
    return not word[0].isalnum() or any(sense.kind in ("AND", "BREAK") for sense in language.senses.get((word,), ()))


def _mentioned(plain: Sequence[str], start: int, roster: Roster, table: Seating) -> tuple[int, Seats]:
    if plain[start] != "@":
        seat = table.mentions.get(plain[start].strip("<@!>"))
        return 1, frozenset(() if seat is None else (seat,))
    length, seats = roster.in_full(plain, start + 1)
    following = "".join(plain[start + 1 : start + 2])
    if seats:
        return length + 1, seats
    return 2, frozenset(range(len(table.names))) if following in ("everyone", "here") else roster.loosely(following)


def _player(seats: Seats, table: Seating) -> tuple[Sense, ...]:
    """A name that fits nobody, or several players, leaves the player open."""
    if seats == {table.seat}:
        return (Sense("PLAYER", "me"),)
    if len(seats) == 1:
        return (Sense("PLAYER", "name", tuple(seats)),)
    if len(seats) == len(table.names):
        return (Sense("PLAYER", Party.EACH),)
    return Sense("PLAYER", Party.CHOSEN), Sense("DOUBT", Doubt.AMBIGUOUS_NAME if seats else Doubt.UNKNOWN_NAME)


def _unlisted(piece: Spelt) -> tuple[Sense, ...]:
    """Numbers, card notation, signs and unknown words."""
    word = piece.word
    if re.fullmatch(r"[+-]?\d+", word):
        return (Sense("NUMBER", word),)
    if factor := re.fullmatch(r"x(\d+)|(\d+)x", word):
        return (Sense("MARK", "times", int(factor[1] or factor[2])),)
    if die := re.fullmatch(r"1?d(\d+)", word):
        return (Sense("DICE", die[1]),)
    if re.fullmatch(r"([2-9]|10)s", word) and not piece.typed.endswith("S"):
        return (Sense("NOUN", word[:-1]),)
    if card := re.fullmatch(r"([2-9]|10|[ajqk])([hdcs])", word):
        thing = Match((_SUIT_LETTERS[card[2]],), (RANK_MARKS.index(card[1].upper()),))
        return (Sense("NOUN", "card", thing),)
    if piece.typed in ("J", "Q", "K"):
        return (Sense("NOUN", "card", Match(ranks=(RANK_MARKS.index(piece.typed),))),)
    if any(letter.isdigit() for letter in word) or word in "^<>$£€":
        return (Sense("SWAY", "sway"),)
    if not word[0].isalnum():
        return (COMMA,)
    if _ADVERB.fullmatch(word) or _LAUGH.fullmatch(word):
        return (Sense("FILLER", "filler"),)
    return (Sense("WORD", "proper") if piece.typed.istitle() else UNKNOWN,)


def _numbers_joined(words: Sequence[Word]) -> list[Word]:
    """Join "twenty five", "treinta y dos", "fünfund zwanzig", "two hundred" and "minus three"."""
    found = [EDGE, EDGE]
    for word in words:
        gap = 2 if found[-1].can_be("AND") and _may_join(found[-2], found[-1]) else 1
        before, value, last = abs(found[-gap].number or 0), word.number or 0, found[-1]
        scaled = 0 < before < 100 <= value
        added = (before % 10 == 0 and 0 < value < min(before, 100 if before % 100 == 0 else 10)) or (
            found[-gap].text.endswith("und") and value % 10 == 0 and 0 < before < 10 < value
        )
        signed = last.text in ("minus", "negative", "plus") or (last.text in ("+", "-") and len(found) == 3)
        if word.text.isalpha() and (scaled or added):
            sign = found[-gap].senses[0].value.rstrip("0123456789")
            size = before * value if scaled else before + value
            found[-gap:] = [joined([*found[-gap:], word], Sense("NUMBER", f"{sign}{size}"))]
        elif signed and word.kind == "NUMBER" and word.text[0] not in "+-":
            found[-1] = joined([last, word], Sense("NUMBER", f"{'+' if last.text in ('plus', '+') else '-'}{value}"))
        else:
            found.append(word)
    return found[2:]


def _may_join(number: Word, link: Word) -> bool:
    """English has "a hundred and five", but its "twenty and five" is two numbers."""
    return (number.number or 0) >= (100 if link.text == "and" else 20)
