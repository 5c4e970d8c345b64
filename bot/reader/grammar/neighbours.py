"""Ruling out the senses of words by their neighbours."""

from collections.abc import Sequence
from itertools import pairwise

from bot.reader.vocabulary import Sense
from bot.reader.words import COMMA, EDGE, NOMINAL, Word

_TEXT_SPEAK = {"2": "to", "4": "for"}


def settled(words: Sequence[Word]) -> list[Word]:
    """The words without their padding, and with fewer senses."""
    words = [word for word in _tenses_dropped(words) if word.kinds - {"HINT"} != {"FILLER"}]
    narrowed = [EDGE]
    for place, word in enumerate(words, 1):
        narrowed.append(_in_context(narrowed[-1], word, [*words[place : place + 2], EDGE, EDGE]))
    return narrowed[1:]


def _tenses_dropped(words: Sequence[Word]) -> list[Word]:
    """Put "I am going to draw" as "I draw", but leave the going in "my hand is going to Jo"."""
    kept = [EDGE]
    for word, after in pairwise([*words, EDGE]):
        if word.text == "going to" and not after.can_be("VERB", "MARK", "FILLER", "MUST"):
            kept += [Word("going", (Sense("VERB", "go"),)), Word("to", (Sense("PREP", "to"),))]
        elif word.text in ("going to", "allowed to", "about to") and kept[-1].means("VERB", "be"):
            kept.pop()
        elif word.text != "both" or after.kind != "PLAYER":
            kept.append(word)
    return kept[1:]


def _in_context(before: Word, word: Word, ahead: Sequence[Word]) -> Word:
    """Drop the senses that its neighbours rule out."""
    after = ahead[0]
    if word.text in (",", "-"):
        return _comma(before, word, ahead)
    if word.text in "♥♦♣♠" and after.kind == "BREAK" and before.kind not in ("QUALITY", "LINK", "NUMBER"):
        return word.meaning(COMMA)
    if word.kind == "NUMBER" and (other := _not_a_count(before, word, ahead)):
        return other
    if word.can_be("QUALITY") and word.can_be("MARK", "FILLER"):
        return (
            word.only("QUALITY") if after.kind in NOMINAL or before.text == "the" else word.meaning(*word.senses[::-1])
        )
    if before.text in ("the", "a", "an", "my", "your", "their", "next") and not word.can_be("PLAYER"):
        return word.only(*NOMINAL)
    if word.text in ("in", "out"):
        return _pile_or_particle(before, word, after)
    if before.means("VERB", "be") and word.means("PLACE", "gone"):
        return word.only("PLACE", "MARK")
    if word.text == "fine":
        return word.only("MARK") if before.kind == "NOUN" else word.only("VERB", "FILLER")
    if word.text == "one" and before.means("QUALITY", "new", "old", "other", "a extra", "extra", "second", "random"):
        return word.only("NOUN")
    if word.text == "and" and after.kind == "PREP" and before.kind == "PLACE":
        return word.meaning(*word.senses, Sense("FILLER"))
    if word.text == "all" and before.text == "to" and after.kind == "BREAK":
        return word.meaning(Sense("PLAYER", "each"))
    if word.text in ("all", "both") and before.kind != "BREAK" and after.can_be("VERB", "MARK"):
        return word.meaning(*word.senses, Sense("FILLER"))
    return word.only("FILLER") if word.text == "right" and before.kind == "BREAK" else word


def _comma(before: Word, word: Word, ahead: Sequence[Word]) -> Word:
    after = ahead[0]
    if word.text == "-" and after.kind == "NUMBER" and before.kind in ("PLAYER", "VERB"):
        # In "Jo - 5 points" it may be a dash or a minus.
        return word.meaning(Sense("SWAY"))
    listing = before.kind == after.kind and before.kind in ("PLAYER", "NOUN") and word.text == ","
    goes_on = any(later.text in (",", "and") for later in ahead[1:2]) or ahead[1].kind == "S"
    return word.meaning(Sense("AND", "and"), COMMA) if listing and goes_on else word.meaning(COMMA)


def _pile_or_particle(before: Word, word: Word, after: Word) -> Word:
    if before.kind in ("PREP", "LINK") and after.kind not in NOMINAL:
        return word.only("PLACE")
    leads_on = word.can_be("MARK") and after.text in ("the", "my", "a", "his", "her", "their")
    return word.only("LINK", "PREP", "MARK") if leads_on else word


def _not_a_count(before: Word, number: Word, ahead: Sequence[Word]) -> Word | None:
    """A number may be a rank, as in "the 7 of clubs", or a word, as in "my hand 2 Jo"."""
    after, rank = ahead[0], number.number or 0
    if number.text in _TEXT_SPEAK and before.can_be("NOUN", "PLACE") and after.can_be("PLAYER", "PLACE", "OWNER"):
        return number.meaning(*number.senses, Sense("PREP", _TEXT_SPEAK[number.text]))
    of_suit = after.text == "of" and ahead[1].means("NOUN", "hearts", "diamonds", "clubs", "spades")
    single = before.text in ("a", "an", "every", "each", "any", "for every", "for each", "per")
    counts = after.can_be(*NOMINAL, "WORD") and after.kind != "LINK"
    if 2 <= rank <= 10 and number.senses[0].value[0] != "+" and (of_suit or (single and not counts)):
        return number.meaning(Sense("NOUN", str(rank)))
    return None
