"""Telling remarks that can be skipped from words that might change the move."""

from collections.abc import Sequence
from itertools import pairwise

from bot.reader.reading import Doubt
from bot.reader.vocabulary import PAST_FORMS
from bot.reader.words import Word

_STATIVE = ("be", "have", "want", "look")
_VAGUE_NOUNS = ("it", "one", "game", "play", "turn", "order", "power", "pile", "gains")
_PARTICLES = ("up", "down", "over", "off", "back", "away", "out", "in")
_IDLE_MARKS = (*_PARTICLES, "not", "too", "again", "forever", "nothing", "together", "gone", "only", "negated")
_SUBJECTS = ("i", "he", "she", "they", "we", "you", "it", "that", "this", "nobody", "no one", "let us")
_NEEDS_NO_CARDS = ("skip", "swap", "shuffle", "copy", "replace", "deal", "dock", "tax", "draw")
_NARROWING = ("half", "top", "bottom", "red", "black", "random", "highest", "lowest", "old", "up", "down")


def opens_remark(before: Word, rest: Sequence[Word]) -> bool:
    """Whether a remark may start with these words, though no punctuation comes before them."""
    word, after = rest[0], rest[1:3]
    if word.can_be("REASON", "REMARK") or _is_flourish(rest):
        return True
    if word.kind == "WORD":
        if _any(after, "PLAYER", "PLACE") and not any(later.kind == "BREAK" for later in after[:1]):
            return False
        # After "three" or "hand" it may be what is counted or meant, as in "three shots".
        closed = before.kind in ("MARK", "PLAYER") or before.text in ("points", "objective", "objectives", "score")
        return closed or before.means("PLACE", "in", "out", "piles") or (before.kind == "PLACE" and bool(after))
    if word.kind == "PLAYER" and before.kind in ("NUMBER", "NOUN", "PLACE") and _any(after[:1], "VERB"):
        return True
    return word.text in _SUBJECTS and bool(after) and after[0].kind != "BREAK"


def _is_flourish(words: Sequence[Word]) -> bool:
    """As in "for cheating", "like a boss", "with a flourish"."""
    rest = [word for word in words[1:4] if word.kind not in ("QUALITY", "OWNER")]
    if not rest or words[0].text not in ("for", "like", "as", "with", "in", "by", "without", "instead of"):
        return False
    if words[0].text == "for" and rest[0].kind == "NOUN" and words[1].text == "the":
        return any(word.can_be("WORD") for word in rest[1:2])
    described = words[0].text in ("for", "without") or words[1].kind in ("QUALITY", "OWNER")
    return (described and rest[0].kind in ("WORD", "REMARK")) or words[1].text.endswith("ing")


def is_harmless(remark: Sequence[Word], moves: Sequence[Word], opening: bool) -> bool:
    """Whether words that are no move can be skipped. `moves` are those that were read as moves."""
    if remark[0].can_be("REASON") or (remark[0].text in ("for", "instead of") and _is_flourish(remark)):
        return True
    if [word.text for word in remark] == ["mine"] or (remark[0].text == "like" and _any(remark[1:2], "QUALITY")):
        return True
    opinion = any(word.can_be("REMARK") for word in remark)
    # After "arm wrestle", the loser is not whoever has fewest points.
    if not opinion and any(word.kind == "PLAYER" and word.text.endswith(("winner", "loser")) for word in moves):
        return False
    if sways(remark) or _any(remark, "MUST") or (_is_retraction(remark) and not opening):
        return False
    if _waives_a_draw(remark) or (opening and _sets_the_scene(remark, moves)):
        return True
    if _narrows(remark) and not opening:
        return False
    actions = [word for word in remark if _is_action(word)]
    things = [word for word in remark if _is_thing(word)]
    if actions and (things or any(word.means("NOUN", "turn") or word.kind == "OWNER" for word in remark)):
        return all(map(_is_past, actions)) and (opinion or remark[0].kind == "PLAYER")
    if things:
        return _is_comment(remark, opinion) or _is_echo(remark, things, moves)
    unknown = sum(word.can_be("WORD") for word in remark)
    if any(word.kind == "MARK" and word.senses[0].value not in _IDLE_MARKS for word in remark):
        return opinion or unknown > 1
    if actions:
        return opinion or _is_idle_action(remark, actions, moves)
    stative = any(word.means("VERB", *_STATIVE) for word in remark)
    added = any(word.means("MARK", "too", "again") or word.kind == "EXCEPT" for word in remark)
    return opinion or stative or not (added or (not unknown and _any(remark, "PLAYER", "OWNER", "PREP")))


def sways(remark: Sequence[Word]) -> bool:
    """Whether it puts a condition on a move, or puts it off: "next round", "each turn", "at the end"."""
    later = any(word.means("MARK", "finally") for word in remark) or any(
        word.means("QUALITY", "next", "all") and after.means("NOUN", "turn", "game") for word, after in pairwise(remark)
    )
    return _any(remark, "SWAY") or (later and not any(word.can_be("REMARK") for word in remark))


def denies(remark: Sequence[Word]) -> bool:
    return any(word.means("MARK", "not") for word in remark)


def _narrows(remark: Sequence[Word]) -> bool:
    """As in "only red", "at the bottom" and "and put one back", in which every word is the game's own."""
    if any(word.kind == "WORD" or word.can_be("REMARK") for word in remark):
        return False
    some = any(map(_is_action, remark)) and any(word.text == "one" for word in remark)
    return some or any(word.kind == "QUALITY" and word.senses[0].value in _NARROWING for word in remark)


def _is_idle_action(remark: Sequence[Word], actions: Sequence[Word], moves: Sequence[Word]) -> bool:
    """A verb of the game with no cards to act on, as in "go fish", but not "give it to Dave"."""
    if all(map(_is_past, actions)) and remark[0].kind == "PLAYER":
        return True
    unknown = sum(word.kind == "WORD" for word in remark)
    if unknown > 1:
        return True
    if len(remark) == 1 and any(remark[0].senses[0] == said.senses[0] for said in moves):
        return True
    if _any(remark, "PREP", "LINK") or any(word.means("VERB", *_NEEDS_NO_CARDS) for word in actions):
        return False
    return bool(unknown) or not any(word.kind == "PLAYER" or word.means("NOUN", "it") for word in remark)


def _sets_the_scene(remark: Sequence[Word], moves: Sequence[Word]) -> bool:
    """Words that lead up to a move are free to name cards, unless they look like a move themselves."""
    if _names_a_stranger(remark) or _any(remark, "EXCEPT"):
        return False
    said = {word.senses[0][:2] for word in moves}
    fresh = [word for word in remark if _is_thing(word) and word.senses[0][:2] not in said]
    told = any(word.means("VERB", *_STATIVE) or _is_past(word) or word.can_be("REMARK") for word in remark)
    if any(map(_is_thing, remark)) and any(_is_action(word) and not _is_past(word) for word in remark):
        return False
    if _any(remark, "NUMBER"):
        return told and not fresh
    if told or not fresh:
        return not fresh or not (_any(remark, "PREP") or any(map(_is_action, remark)))
    return not _any(remark, "PLACE", "OWNER", "S") and remark[0].text != "on"


def _is_comment(remark: Sequence[Word], opinion: bool) -> bool:
    """An opinion of the cards, as in "my hand is pants"."""
    if [word.kind for word in remark] == ["PLAYER", "VERB", "NUMBER"]:
        return remark[1].means("VERB", "have")
    if _any(remark, "NUMBER", "DICE", "EXCEPT") or any(word.means("MARK", "too") for word in remark):
        return False
    if opinion:
        return True
    if not _any(remark, "WORD") or _names_a_stranger(remark):
        return False
    stative = any(word.means("VERB", *_STATIVE) and word.kind != "S" for word in remark)
    return stative and not _any(remark, "PREP", "LINK")


def _is_echo(remark: Sequence[Word], things: Sequence[Word], moves: Sequence[Word]) -> bool:
    """Words of the move said over again, as in "yes, the whole pile"."""
    said = {word.senses[0][:2] for word in moves}
    if not all(word.senses[0][:2] in said or word.means("NOUN", "card", "all card") for word in things):
        return False
    plain = ("QUALITY", "NOUN", "PLACE", "NUMBER", "LINK", "FILLER")
    extras = [word for word in remark if word.kind not in plain and word.text != "what"]
    narrowed = any(word.kind == "QUALITY" and not word.means("QUALITY", "the", "all", "a") for word in remark)
    return not extras and not narrowed


def _waives_a_draw(remark: Sequence[Word]) -> bool:
    """As in "he doesn't get a new one", which is so unless the move says otherwise."""
    denied = any(word.means("MARK", "not", "nothing") or word.text == "without" for word in remark)
    draws = any(word.means("VERB", "get", "draw", "replace") or word.means("QUALITY", "new") for word in remark)
    return denied and draws and not _any(remark, "PLACE", "NUMBER")


def _is_retraction(remark: Sequence[Word]) -> bool:
    """As in "no", "not Jo", "nah", "actually Jo's"."""
    if [word.kind for word in remark] == ["PLAYER", "S"]:
        return True
    rest = [word for word in remark if word.kind not in ("PLAYER", "OWNER", "S", "EXCEPT", "PREP", "LINK")]
    return bool(rest) and all(word.means("MARK", "not") or word.text in ("nah", "nope") for word in rest)


def doubt_about(words: Sequence[Word]) -> Doubt:
    """The likeliest reason that these words were not read."""
    known = not _any(words, "WORD", "SWAY")
    if any(word.aside for word in words):
        return Doubt.NOT_UNDERSTOOD
    if known and denies(words):
        return Doubt.NEGATION
    if _names_a_stranger(words) and any(map(_is_thing, words)):
        return Doubt.UNKNOWN_NAME
    return Doubt.INCOMPLETE if known and any(map(_is_action, words)) else Doubt.NOT_UNDERSTOOD


def _any(words: Sequence[Word], *kinds: str) -> bool:
    return any(word.kind in kinds for word in words)


def _names_a_stranger(words: Sequence[Word]) -> bool:
    return any(word.kind == "WORD" and after.kind == "S" for word, after in pairwise(words))


def _is_thing(word: Word) -> bool:
    kind, value, _ = word.senses[0]
    if word.can_be("REMARK") or word.text == "one":
        return False
    return (
        kind == "NUMBER"
        or (kind == "DICE" and value != "side")
        or (kind in ("PLACE", "NOUN") and value not in ("gone", *_VAGUE_NOUNS))
    )


def _is_past(word: Word) -> bool:
    verb = word.text.split()[0]
    return verb in PAST_FORMS or verb == "put" or (word.kind == "WORD" and verb.endswith("ed"))


def _is_action(word: Word) -> bool:
    return word.kind == "VERB" and word.senses[0].value not in _STATIVE and not word.can_be("REMARK")
