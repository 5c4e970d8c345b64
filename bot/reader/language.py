"""Telling which language a text is in, by how many of its words each vocabulary knows."""

from bot.reader.lexicon import ENGLISH, LANGUAGES, lexicon
from bot.reader.reading import Seating
from bot.reader.spelling import pieces
from bot.reader.vocabulary import KNOWN_WORDS, RESPELLINGS
from bot.reader.words import roster_of

_LEAD = 2
"""How many more words a language must know to be chosen over the table's own and English."""


def language_of(text: str, table: Seating) -> str:
    roster, english, own = roster_of(table.names), lexicon(ENGLISH), lexicon(table.language)
    words = [word for word, _ in pieces(text) if word.isalpha() and not roster.exactly(word)]
    known = {ENGLISH: sum(word in KNOWN_WORDS or word in RESPELLINGS or english.knows(word) for word in words)}
    rivals = (own.code, *LANGUAGES) if len(words) - known[ENGLISH] >= _LEAD else (own.code,)
    for rival in (lexicon(code) for code in dict.fromkeys(rivals) if code != ENGLISH):
        count = sum(rival.knows(word) or any(rival.knows(rest) for _, rest in rival.elided(word)) for word in words)
        known[rival.code] = count
    # On a tie, one word that differs between the two, such as the French "pour", makes it the table's language.
    differs = any(own.longest([word])[1].isdisjoint(english.longest([word])[1]) for word in words)
    usual = max((own.code, ENGLISH) if differs else (ENGLISH, own.code), key=known.__getitem__)
    best = max(known, key=known.__getitem__)
    return best if known[best] >= known[usual] + _LEAD else usual
