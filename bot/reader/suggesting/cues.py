"""From a text to its cues: each word or set phrase, with the concepts that it may stand for."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.engine.anomie.joker.effects import Party, Who
from bot.reader.lexicon import ENGLISH, Lexicon, lexicon
from bot.reader.names import Roster, Seats
from bot.reader.reading import Seating
from bot.reader.spelling import Spelt, pieces, respelt
from bot.reader.things import KINDS
from bot.reader.words import roster_of

MAX_CUES = 40
"""Later words are ignored, which bounds the time that any text can take."""
LINKS = frozenset({"to", "under", "from", "of", "with", "at", "except"})
JOINTS = frozenset({"and", "then", "break"})
_BEFORE_A_NOUN = frozenset({"filler", "my", "their", "a", "all", "pile", "new", "extra", "top", "bottom"})
_PLACES = frozenset({"in", "out", "piles", "pile", "deck", "hand", "objective", "gone", "bigger_pile", "smaller_pile"})
_COURT = {"a": "ace", "j": "jack", "q": "queen", "k": "king"}


class Cue(NamedTuple):
    concepts: frozenset[str]
    """Empty for an unknown word."""
    number: int = 0
    who: Who | None = None
    """Whom a name stands for."""
    at: int = 0
    links: frozenset[str] = frozenset()
    """The concepts of the preposition or possessive that goes with it. They only affect ranking."""
    link_bit: int = 0

    @property
    def bit(self) -> int:
        return 1 << self.at

    def means(self, *concepts: str) -> bool:
        return not self.concepts.isdisjoint(concepts)


def cues_of(text: str, table: Seating, language: str) -> list[Cue]:
    roster, words = roster_of(table.names), lexicon(language)
    spelt = respelt(text, roster) if language == ENGLISH else list(_split(pieces(text), words, roster))
    cues = _numbers_joined(list(_looked_up(spelt, words, roster, table)))[:MAX_CUES]
    return _linked(_piles_told_apart([*map(_settled, cues, cues[1:]), *cues[-1:]]))


def _split(spelt: Sequence[Spelt], words: Lexicon, roster: Roster) -> Iterator[Spelt]:
    """With elisions and compounds taken apart, and typos corrected."""

    def known(word: str) -> bool:
        return words.knows(word) or bool(roster.exactly(word))

    for word, typed in spelt:
        elided = next((parts for parts in words.elided(word) if known(parts[1])), None)
        if known(word) and not (elided and "'" in typed and words.longest([word])[0]):
            yield Spelt(word, typed)
        elif elided and ("'" in typed or len(word) > 3):
            yield from (Spelt(elided[0], elided[0]), Spelt(elided[1], typed.rpartition("'")[2]))
        elif word.endswith("s") and roster.ends_a_name(word[:-1]):
            yield from (Spelt(word[:-1], typed), Spelt("'s", "'s"))
        else:
            yield from (Spelt(part, typed) for part in ((word,) if roster.loosely(word) else words.repaired(word)))


def _looked_up(spelt: Sequence[Spelt], words: Lexicon, roster: Roster, table: Seating) -> Iterator[Cue]:
    plain, start = [word for word, _ in spelt], 0
    shouted = not any(typed.islower() for _, typed in spelt)
    while start < len(plain):
        word, typed = spelt[start]
        length, concepts = words.longest(plain[start:])
        name_length, seats = roster.in_full(plain, start)
        if not (length or seats):
            name_length, seats = 1, _seats_named(word, roster, table)
        if not (length or seats):
            length, concepts = lexicon(ENGLISH).longest(plain[start:])
        if typed in ("IN", "OUT") and not shouted and word not in concepts:
            length, concepts = 1, frozenset({word})
        if len(seats) == 1 and name_length >= length:
            who = Party.ME if table.seat in seats else tuple(seats)
            yield Cue((concepts if name_length == length else frozenset()) | {"name"}, who=who)
            length = name_length
        elif typed in ("IN", "OUT") and not shouted:
            yield Cue(frozenset({word}))
        elif digits := next(filter(str.isdigit, concepts), None):
            yield Cue(concepts - {digits} | {"number"}, int(digits))
        elif particle := _particle(plain, start, words):
            yield Cue(particle[1])
            plain[particle[0]] = ""
        elif concepts and word != "'s":
            yield Cue(concepts)
        else:
            yield from _unlisted(Spelt(plain[start], typed))
        start += length or 1


def _seats_named(word: str, roster: Roster, table: Seating) -> Seats:
    seat = table.mentions.get(word.strip("<@!>")) if word.startswith("<@") else None
    return roster.loosely(word) if seat is None else frozenset({seat})


def _particle(plain: Sequence[str], start: int, words: Lexicon) -> tuple[int, frozenset[str]] | None:
    """Where the particle of this verb stands, and what the two mean together."""
    for end in range(start + 1, len(plain)):
        after = plain[end + 1 : end + 2]
        if not after or not after[0][-1:].isalnum() or not JOINTS.isdisjoint(words.longest(after)[1]):
            # In "take three from out" the last word is the pile.
            governed = plain[end] == "out" and not LINKS.isdisjoint(words.longest(plain[end - 1 : end])[1])
            concepts = None if governed else words.with_particle(plain[start], plain[end])
            return (end, concepts) if concepts else None
    return None


def _unlisted(piece: Spelt) -> Iterator[Cue]:
    """Figures, card letters, signs and unknown words."""
    word = piece.word
    if figure := re.fullmatch(r"([+x-]?)([0-9]{1,9})(x?)", word):
        if sign := figure[1] or figure[3]:
            yield Cue(frozenset({{"+": "gain", "-": "lose", "x": "times"}[sign], "sign"}))
        yield Cue(frozenset({"number"}), int(figure[2]))
    elif word == "'s":
        yield Cue(frozenset({"'s"}))
    elif word.removesuffix("s") in _COURT and piece.typed[0].isupper():
        yield Cue(frozenset({_COURT[word[0]]}))
    elif word not in ("", "@"):
        yield Cue(frozenset(() if word[0].isalnum() else {"break"}))


def _numbers_joined(cues: Sequence[Cue]) -> list[Cue]:
    """Join "twenty five", "treinta y dos", "fünfund zwanzig" and "two hundred"."""
    joined: list[Cue] = []
    for cue in cues:
        gap = 2 if len(joined) > 1 and joined[-1].means("and") else 1
        before = joined[-gap].number if joined else 0
        small, large = sorted((before, cue.number))
        if 0 < small < 10 and large >= 10 and large % 10 == 0 and (gap == 1 or before > 10):
            number = before * large if cue.number >= 100 else small + large
            joined[-gap:] = [cue._replace(number=number)]
        else:
            joined.append(cue)
    return joined


def _settled(cue: Cue, after: Cue) -> Cue:
    """Take "only Jo" as "nobody except Jo", and the "every" of "every queen" as no player."""
    if cue.means("only") and after.means("name", "i"):
        return Cue(frozenset({"nobody", "except"}))
    return cue._replace(concepts=cue.concepts - {"each"}) if cue.means("per") and after.means(*KINDS) else cue


def _piles_told_apart(cues: Sequence[Cue]) -> list[Cue]:
    """An "in" that leads up to something is a preposition, and any other is the pile."""
    told = []
    for at, (cue, after) in enumerate(zip(cues, [*cues[1:], Cue(frozenset({"break"}))], strict=False)):
        if cue.means("in") and cue.means("at"):
            leads_on = after.means(*_PLACES, "number", "name", "a", "my", "their", "filler") or not after.concepts
            follows_link = at and cues[at - 1].concepts <= LINKS and cues[at - 1].concepts
            cue = Cue(frozenset({"at" if leads_on and not follows_link else "in"}))
        told.append(cue._replace(at=at))
    return told


def _linked(cues: Sequence[Cue]) -> list[Cue]:
    """Give each cue the preposition before it, looking past articles and owners, or the possessive after it."""
    linked: list[Cue] = []
    link: Cue | None = None
    for cue, after in zip(cues, [*cues[1:], None], strict=False):
        if after and after.means("'s"):
            linked.append(cue._replace(links=frozenset({"of"}), link_bit=after.bit))
            continue
        governed = not cue.means("my")
        linked.append(cue._replace(links=link.concepts, link_bit=link.bit) if link and governed else cue)
        if cue.means(*LINKS) and not (link and cue.means("filler")):
            link = cue
        elif not cue.means(*_BEFORE_A_NOUN, "'s"):
            link = None
    return linked
