"""Telling remarks that can be skipped from words that might change the move."""

import itertools
from collections.abc import Sequence

from bot.reader.reading import Doubt
from bot.reader.words import Word

_STATIVE = ("be", "have", "want", "look")
_VAGUE_NOUNS = ("it", "one", "game", "play", "turn", "order", "power")
_IDLE_MARKS = (
    "not",
    "too",
    "again",
    "up",
    "down",
    "over",
    "off",
    "back",
    "away",
    "out",
    "in",
    "forever",
    "nothing",
    "together",
)
_SUBJECTS = ("i", "he", "she", "they", "we", "you", "it", "that", "this", "nobody", "no one")


def opens_remark(word: Word, after: Sequence[Word]) -> bool:
    """Whether a remark may start here with no punctuation before it."""
    if word.can_be("REASON", "REMARK"):
        return True
    if word.text == "for" and after:
        return after[0].kind in ("WORD", "REMARK") or after[0].text.endswith("ing")
    return word.text in _SUBJECTS and bool(after) and after[0].kind != "BREAK"


def is_harmless(words: Sequence[Word]) -> bool:
    """Whether words that are no move can be skipped without losing part of one."""
    first = words[0]
    opinion = any(word.can_be("REMARK") for word in words)
    if first.can_be("REASON") or (first.text == "for" and opens_remark(first, words[1:])):
        return not _has_action_on_things(words) or _is_past(words) or first.text.startswith(("so", "for"))
    if any(word.kind in ("SWAY", "MUST") for word in words) or (
        first.means("EXCEPT", "except") and len(words) < 5 and not opinion
    ):
        return False
    if _is_retraction(words) or _has_action_on_things(words):
        return opinion and not _is_retraction(words) and _is_past(words)
    things = [word for word in words if _is_thing(word)]
    if things:
        return opinion and not any(word.kind == "NUMBER" for word in things)
    if any(word.kind == "MARK" and word.senses[0].value not in _IDLE_MARKS for word in words):
        return opinion or sum(word.kind == "WORD" for word in words) > 1
    if opinion:
        return True
    acts = any(_is_action(word) for word in words)
    unknown = any(word.can_be("WORD") for word in words)
    players = any(word.kind in ("PLAYER", "OWNER") for word in words)
    stative = any(word.means("VERB", *_STATIVE) for word in words)
    return unknown or not (
        acts
        or (players and not stative)
        or (any(word.kind == "MARK" for word in words[:1]) and len(words) < 3 and first.text != "no")
    )


def doubt_about(words: Sequence[Word]) -> Doubt:
    """The likeliest reason that these words were not read."""
    if not any(map(_is_thing, words)):
        return Doubt.NOT_UNDERSTOOD
    if any(word.means("MARK", "not") for word in words):
        return Doubt.NEGATION
    if any(word.kind == "WORD" and after.kind == "S" for word, after in itertools.pairwise(words)):
        return Doubt.UNKNOWN_NAME
    known = not any(word.kind == "WORD" for word in words)
    return Doubt.INCOMPLETE if known and any(map(_is_action, words)) else Doubt.NOT_UNDERSTOOD


def _is_thing(word: Word) -> bool:
    kind, value, _ = word.senses[0]
    if word.can_be("REMARK"):
        return False
    return (
        kind in ("NUMBER", "DICE")
        or (kind == "PLACE" and value != "gone")
        or (kind == "NOUN" and value not in _VAGUE_NOUNS)
    )


def _is_action(word: Word) -> bool:
    return word.kind == "VERB" and word.senses[0].value not in _STATIVE and not word.can_be("REMARK")


def _has_action_on_things(words: Sequence[Word]) -> bool:
    objects = any(
        _is_thing(word) or word.means("NOUN", "it", "turn") or word.kind == "OWNER" for word in words[1:]
    )
    return objects and any(map(_is_action, words))


def _is_past(words: Sequence[Word]) -> bool:
    past = ("ed", "took", "gave", "stole", "put", "had", "was", "drew", "made")
    return all(word.text.endswith(past) for word in words if _is_action(word))


def _is_retraction(words: Sequence[Word]) -> bool:
    """ "No", "not Jo", "but not really"."""
    rest = [word for word in words if word.kind not in ("PLAYER", "OWNER", "S", "EXCEPT", "PREP", "LINK")]
    denials = [word for word in rest if word.means("MARK", "not") or word.text in ("nah", "nope", "wait")]
    return bool(denials) and len(denials) == len(rest)
