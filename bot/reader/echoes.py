"""Ellipsis, as in "Sam too", "so does Al" and "and Jo 3": the clause before, with new words in place of their like."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from msgspec.structs import replace

from bot.reader.joints import DOING, has_a_verb, trimmed
from bot.reader.reading import MAY_TIE
from bot.reader.run import bits
from bot.reader.slots.mentions import Mention
from bot.reader.slots.slots import Slots
from bot.reader.vocabulary import Sense
from bot.reader.words import EDGE, Word

_ALIKE = (
    ("name", "me", "my", "they", "each", "others", *MAY_TIE, "left", "right"),
    ("number", "a", "twice", "thrice", "halved", "nothing", "times"),
    ("kind",),
    ("in", "out", "deck", "piles"),
    ("hand", "objective", "points", "card"),
    ("highest", "lowest", "top", "bottom"),
)
"""A word is replaced by another of the same group."""


class Echo(NamedTuple):
    words: list[Word]
    """The clause in full. Each new word has the bit of the one that it replaces."""
    replaced: int
    """Those bits."""
    used: int
    """The words that were said."""
    features: list[str]


def echoes(before: Slots, piece: Slots) -> Iterator[Echo]:
    verbs = [word for word in piece.words if has_a_verb([word])]
    if not _may_echo(before, piece, verbs):
        return
    turned = piece.those("opposite", "backwards", "mutual")
    model = _piles_turned(before.words) if turned else before.words
    marks = [word for word in piece.words if word.has("too", "same", "again") or word.text in ("neither", "nor")]
    marks += verbs + turned
    if doing := [word for word in piece.words if word.text in DOING and not marks]:
        # As in "Jo doesn't draw, I do".
        model, marks = [word for word in model if not word.has("not")], doing
    options = _replacements(before, piece, marked=bool(marks))
    for changes in islice(product(*options), 3 if options or marks else 0):
        swaps = {old.bit: replace(new, bit=old.bit, links=old.links or new.links) for old, new in changes}
        # A list is replaced as a whole.
        gone = next((each.used ^ each.word.bit for each in _lists(before) if each.word.bit in swaps), 0)
        words = [new for old, new in changes if old is EDGE]
        words += (swaps.get(word.bit, word) for word in model if not word.bit & gone)
        used = bits([new for _, new in changes] + marks)
        features = [f"echo {len(changes)} {bool(marks)} {bool(verbs)}", *(f"echo by {word.key}" for word in marks)]
        features += (f"echo leaves {word.kind}" for word in piece.words if not word.bit & used)
        for old, new in changes:
            features.append(f"echo {old.key} {old.links[:1]} {new.links[:1]}")
            features.append(f"echo {old.key} as {new.key} {old in trimmed(before.words)[:1]}")
        yield Echo(words, sum(swaps), used, features)


def _may_echo(before: Slots, piece: Slots, verbs: list[Word]) -> bool:
    """It has no verb of its own, and says "not" only as "neither does Jo" does."""
    repeats = {word.key for word in verbs} <= {word.key for word in before.words}
    denied = next((word for word in piece.those("not") if not word.has("too")), None)
    agrees = denied is None or (denied.text == "neither" and before.has("not", "nobody"))
    return repeats and agrees and (piece.has("too", "same") or not verbs or len(piece.words) <= len(before.words))


def _replacements(before: Slots, piece: Slots, marked: bool) -> list[list[tuple[Word, Word]]]:
    """For each new word, the old ones that it might replace."""
    fresh = [next((word for concept in group for word in piece.those(concept)), None) for group in _ALIKE]
    fresh[1] = _reckoned(before, piece) or fresh[1]
    for listed in _lists(piece)[:1]:
        sense = Sense("PLAYER", "name", listed.who)
        fresh[0] = replace(listed.word, senses=(sense,), concepts=frozenset({"name"}), bit=listed.used)
    options = [
        [(old, new) for old in before.those(*group)[:2] if new] for new, group in zip(fresh, _ALIKE, strict=True)
    ]
    if fresh[0] and marked and not any(word.kind == "PLAYER" and word.bit < before.verb.bit for word in before.words):
        # In "draw two, and Sam too", the subject that it replaces is unsaid.
        options[0].insert(0, (EDGE, fresh[0]))
    return [each for each in options if each]


def _reckoned(before: Slots, piece: Slots) -> Word | None:
    """A number in terms of the one before, as in "double that" and "one more than that"."""
    olds, news = before.those("number"), piece.those("number")
    words = piece.those("twice", "half", "halved", "extra", "fewer")[:1] + piece.those("it", "rolled", "that")[:1]
    if not olds or len(words) < 2:
        return None
    old, step = olds[0].number or 0, news[0].number or 0 if news else 0
    values = {"twice": 2 * old, "half": old // 2, "halved": old // 2, "extra": old + step, "fewer": old - step}
    value = next(value for concept, value in values.items() if words[0].has(concept))
    return replace(olds[0], text=str(value), senses=(Sense("NUMBER", str(value)),), bit=bits(words + news[:1]))


def _lists(slots: Slots) -> list[Mention]:
    return [each for each in slots.mentions if each.form.startswith("group")]


def _piles_turned(words: Sequence[Word]) -> list[Word]:
    """As in "and spades the other way"."""
    piles = [word for word in words if word.has("in", "out")]
    swaps = {old.bit: replace(new, bit=old.bit, links=old.links) for old, new in zip(piles, piles[::-1], strict=True)}
    return [swaps.get(word.bit, word) for word in words]
