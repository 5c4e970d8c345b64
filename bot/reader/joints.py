"""Cutting a text into pieces at its joints."""

from collections.abc import Sequence
from itertools import chain, pairwise

from bot.reader.run import bits
from bot.reader.words import EDGE, Word

MAX_PIECES = 7
JOINTS = ("BREAK", "AND", "REASON")
_LISTS = (("name", "me"), ("kind", "card"), ("in", "out", "pile"))
_REFERRING = ("it", "rest", "keep", "new", "picked", "other", "again", "not", "one")
_OBJECTS = ("number", "hand", "objective", "points", "turn", "a")
DOING = ("do", "does")


def pieces_of(words: Sequence[Word]) -> list[list[Word]]:
    """Each begins at a joint. A list such as "Jo, Sam and Al" is not cut up."""
    cut: list[list[Word]] = [[]]
    for word, after in pairwise([*words, EDGE]):
        if trimmed(cut[-1]) and (word.can_be(*JOINTS) or _starts_afresh(cut[-1], word, after)):
            cut.append([])
        cut[-1].append(word)
    pieces = cut[:1]
    for piece in cut[1:]:
        item, last = _item(piece), pieces[-1][-1]
        called = item and piece is cut[-1] and item.kind == "PLAYER" and not piece[0].has("and")
        goes_on = called or (item and (last.kind == "S" or any(item.has(*like) and last.has(*like) for like in _LISTS)))
        listed = not piece[0].has("stop") and (goes_on or _item(pieces[-1]))
        if listed or len(pieces) == MAX_PIECES or not trimmed(piece):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return pieces


def _starts_afresh(piece: Sequence[Word], word: Word, after: Word) -> bool:
    """With no joint, as in "discard my hand to gain 5", "Jo draws 2 Sam draws 3", "Jo -2 Sam too", "skip Jo draw 2"."""
    first, last = trimmed(piece)[0], piece[-1]
    if word.text == "to":
        return after.kind == "VERB" and has_a_verb(piece[:-1])
    if word.has("before", "after") or word.means("PREP", "instead"):
        return has_a_verb(piece) and (after.kind == "PLAYER" or after.ending == "ing" or word.has("instead"))
    if word.text == "not" and after.kind in ("PLAYER", "PLACE", "NOUN"):
        return last.kind in ("PLAYER", "PLACE", "NOUN", "NUMBER") and has_a_verb(piece)
    if word.kind == "PLAYER" and not word.links and (after.kind == "VERB" or after.has("signed", "too")):
        return has_a_verb(piece[:-1]) or last.has("signed", "points")
    again = word.kind == first.kind and (word.kind == "VERB" or (word.kind == "NUMBER" and not after.has("kind")))
    again |= word.kind == "NUMBER" and after.kind in ("PREP", "LINK") and any(each.kind == "NUMBER" for each in piece)
    if word.has("kind") and last.has("in", "out", "twice", "thrice", "times", "nothing"):
        # As in "hearts to IN clubs to OUT".
        return any(each.has("kind") for each in piece)
    echoes = word.has("too", "same") and after.kind in ("PLAYER", "PREP")
    return (again or echoes or word.has("rest")) and last.kind in ("PLAYER", "NUMBER", "PLACE", "NOUN")


def _item(piece: Sequence[Word]) -> Word | None:
    """Its one word, if that could be part of a list."""
    words = [word for word in trimmed(piece) if word.kind not in ("FILLER", "QUALITY", "S") or word.text in DOING]
    echoes = any(word.has("same", "too") for word in piece) or piece[-1].has("a")
    return words[0] if len(words) == 1 and words[0].has(*chain(*_LISTS)) and not echoes else None


def trimmed(words: Sequence[Word]) -> Sequence[Word]:
    """Without the joints at either end."""
    inner = [at for at, word in enumerate(words) if not word.can_be("BREAK", "AND") or word.has("plus")]
    return words[inner[0] : inner[-1] + 1] if inner else ()


def has_a_verb(words: Sequence[Word]) -> bool:
    return any(word.kind == "VERB" and not word.has("be", "have") for word in words)


def is_one_move(pieces: Sequence[Sequence[Word]]) -> bool:
    """Whether they may be. Two that each have a verb and an object of their own are not."""
    whole = [piece for piece in pieces if has_a_verb(piece) and any(word.has(*_OBJECTS) for word in piece)]
    return len(whole) < 2 or any(word.has(*_REFERRING) for piece in pieces[1:] for word in piece)


def picking(words: Sequence[Word]) -> int:
    """The words of "pick a player", which say whom the next piece is about."""
    said = [word for word in words if word.has("pick", "picked", "chosen")]
    return bits(said) if len(said) == 2 and said[1].has("chosen") and not said[0].has("chosen") else 0
