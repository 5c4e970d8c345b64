"""Marking the words that ask or recall, as in "does Jo lose five?" and "Jo took my hand". They order no move."""

from collections.abc import Sequence
from itertools import pairwise

from bot.reader.vocabulary import PAST_FORMS, Sense
from bot.reader.words import EDGE, Word

_AUXILIARIES = ("do", "does", "did", "would", "should", "am", "is", "are", "was", "were", "has")
_CONDITIONS = ("once", "should", "were")
_LEAD_INS = ("how", "why", "what", "where", "who", "wait", "so", "but", "and")
_REQUESTS = ("can", "could", "may", "shall", "would", "will", "let us", "how about", "what about", "why do not")
_SUBJECTS = ("PLAYER", "OWNER", "NOUN", "PLACE")


def with_moods(words: Sequence[Word]) -> list[Word]:
    marked: list[Word] = []
    stretch: list[Word] = []
    for word in [*words, EDGE]:
        if word.kind != "BREAK":
            stretch.append(word)
            continue
        if any(first.text in _CONDITIONS and _is_subject(after) for first, after in pairwise(stretch[:2])):
            stretch[0] = Word(stretch[0].text, (Sense("HEDGE"),))
        asks = _is_inverted(stretch) or (word.text == "?" and _is_a_statement(stretch))
        marked += [said._replace(aside=asks or _recalls(stretch, at)) for at, said in enumerate(stretch)]
        marked.append(word)
        stretch = []
    return marked[:-1]


def _is_subject(word: Word) -> bool:
    return word.can_be(*_SUBJECTS) or word.text == "the"


def _is_inverted(stretch: Sequence[Word]) -> bool:
    """As in "does Jo lose" and "how do I swap", but not the request "would you draw"."""
    for word, after in pairwise(stretch):
        if word.text in _AUXILIARIES and _is_subject(after):
            return (word.text, after.text) != ("would", "you")
        if word.kind != "FILLER" and word.text not in _LEAD_INS:
            break
    return False


def _is_a_statement(stretch: Sequence[Word]) -> bool:
    """As "I can take it" is, while "can I take it" and "take it" are not."""
    verb = next((place for place, word in enumerate(stretch) if word.kind == "VERB"), 0)
    lead = stretch[:verb]
    requested = any(word.text in _REQUESTS and after.kind != "FILLER" for word, after in pairwise(lead))
    return any(word.kind in _SUBJECTS for word in lead) and not requested


def _recalls(stretch: Sequence[Word], place: int) -> bool:
    """Whether this word tells of the past. But "a dog ate it" and "it was eaten by a dog" are ways of making a move."""
    verb, after, said = stretch[place], [*stretch, EDGE][place + 1], {word.text for word in stretch}
    if not place or verb.kind != "VERB" or verb.text.split()[0] not in PAST_FORMS:
        return False
    if "already" in said or (verb.text in ("was", "were") and "by" not in said):
        return True
    if verb.means("VERB", "skip", "dock") and after.kind != "PLAYER":
        # "Jo skipped" and "Jo fined five" are headlines.
        return False
    lead = [EDGE, EDGE, *(word for word in stretch[:place] if word.senses[0].value not in ("filler", "have"))]
    return lead[-1].kind == "PLAYER" and lead[-2].kind not in ("VERB", "PREP", "LINK", "NOUN")
