"""Kinds of card: suits, ranks, and ranges such as "2s to 5s". An Ace is in a range only where it is named."""

from collections.abc import Sequence

from bot.engine.anomie.joker.effects import Match
from bot.engine.cards import ACE, JOKER_RANK, KING, RANKS, Suit
from bot.reader.reading import need
from bot.reader.vocabulary import KINDS, Sense
from bot.reader.words import EDGE, Word, joined

_TWO = 2


def kind_of(word: Word) -> Match | None:
    if not word.has("kind"):
        return None
    return next(thing or KINDS[value] for _, value, thing in word.senses if value in KINDS or isinstance(thing, Match))


def merged(kinds: Sequence[Match]) -> Match:
    """As in "red kings and queens"."""
    suits, ranks = (
        dict.fromkeys(value for kind in kinds for value in getattr(kind, name)) for name in ("suits", "ranks")
    )
    return Match(tuple(suits), tuple(ranks))


def sparing(whole: Match, spared: Match) -> Match:
    """As in "face cards except kings"."""
    suits = tuple(suit for suit in whole.suits or Suit if suit not in spared.suits)
    ranks = tuple(rank for rank in whole.ranks or (JOKER_RANK, *RANKS) if rank not in spared.ranks)
    need(bool(spared.suits) != bool(spared.ranks) and suits and ranks)
    return Match(suits, whole.ranks) if spared.suits else Match(whole.suits, ranks)


def ranges_joined(words: Sequence[Word]) -> list[Word]:
    """With each range as one noun."""
    found, padded, start = [EDGE], [*words, *[EDGE] * 4], 0
    while start < len(words):
        length, ranks = _range(padded[start : start + 4])
        span, after = words[start : start + length], padded[start + length]
        if ranks and _is_of_cards(found[-1], span) and not after.means("NOUN", "card", "points", *KINDS):
            found.append(joined(span, Sense("NOUN", "card", Match(ranks=tuple(ranks)))))
            start += length
        else:
            found.append(words[start])
            start += 1
    return found[1:]


def _range(words: Sequence[Word]) -> tuple[int, Sequence[int]]:
    """How many of these words make a range, and its ranks."""
    first, second, third, fourth = words
    if first.text in ("from", "between") and third.text in ("to", "through", "and"):
        return 4, _between(_rank(second), _rank(fourth)) if (first.text, third.text) != ("from", "and") else ()
    if second.text in ("to", "through"):
        return 3, _between(_rank(first), _rank(third))
    if second.text in ("and", "or") and (rank := _rank(first)):
        return 3, _beyond(rank, third, inclusive=True)
    length = 3 if second.text == "a" else 2
    return length, _beyond(_rank(words[length - 1]), first, inclusive=False)


def _rank(word: Word) -> int | None:
    if word.kind == "NUMBER" and word.senses[0].value[0] not in "+-":
        number = int(word.senses[0].value)
        return number if _TWO <= number <= 10 else None
    ranks = KINDS.get(word.senses[0].value, Match()).ranks if word.kind == "NOUN" else ()
    return ranks[0] if len(ranks) == 1 else None


def _between(low: int | None, high: int | None) -> Sequence[int]:
    if not low or not high or low == high:
        return ()
    return (*range(low, KING + 1), ACE) if high == ACE else range(low, high + 1)


def _beyond(rank: int | None, direction: Word, inclusive: bool) -> Sequence[int]:
    if not rank or rank == ACE:
        return ()
    if direction.means("SWAY", "above"):
        return range(rank + (not inclusive), KING + 1)
    return range(_TWO, rank + inclusive) if direction.means("SWAY", "below") else ()


def _is_of_cards(before: Word, span: Sequence[Word]) -> bool:
    """As "cards 2 to 5" is, while "draw 2 to 5" is not, nor "my hand under a king"."""
    if span[0].kind == "NOUN":
        return True
    if before.can_be("PLACE"):
        return span[0].kind != "NUMBER" and all(word.kind != "NOUN" for word in span)
    described = before.means("QUALITY", "the", "all", "any") or before.means("LINK", "that")
    return described or before.means("NOUN", "card", "all card", *KINDS)
