"""From what was typed to plainly spelt words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.reader.names import Roster
from bot.reader.vocabulary import ENGLISH, KINDS, KNOWN_WORDS, Vocabulary, folded, vocabulary

_SYMBOLS = (
    # Phone keyboards turn quotes and dashes into those of their language, and two hyphens into one long dash.
    (r"[“”„‟«»‹›「」『』〝〞]", '"'),
    (r"[‐‑‒–—―−➖]", "-"),
    (r"➕", "+"),
    (r"(?<![^\s\"])'([^']+)'(?!\w)", r" \1 "),
    (r"<a?:\w+:\d+>|:[a-z_]{2,}:|<3|(?<!\w)[:;]-?[()DPp3](?!\w)", " , "),
    (r"<[-=]*>|[↔⇄⇆⇔⟷]", " <-> "),
    (r"(?:≥|>=) ?(?=\d)", " at least "),
    (r"(?<=\s)>(?=\d)", " more than "),
    (r"(?<=\s)<(?=[124-9])", " fewer than "),
    (r"(?<![\w+-])(\d+)\+(?= [a-zA-Z])", r" at least \1"),
    (r"(?i)\b(top|draw|bottom)(?=\d)", r"\1 "),
    (r"(?<![<=-])[-=]+>|[→➡⇒⟶➜➔]|(?<=\s)>+(?=\s)|(?<=[A-Za-z])>(?=\w)", " -> "),
    (r"(?i)^you (?:three|3)\b", "you all"),
    (r"(?i)\bw/o\b", " without "),
    (r"(?i)\bw/", " with "),
    (r"(?i)\bb/c\b", " because "),
    (r"(?i)(?<=[a-z]) \(\d+\)", ""),
    (r"(?<=\d)(?:[,.](?=\d{3}\b)|\s(?=000\b))", ""),
    (r"(?i)(?<=\d)(?=(?:pts?|points?|cards?)\b)", " "),
    (r"(?i)(?<=\d)'s\b", "s"),
    (r"(?i)(?<=s)'(?=\s)", "'s"),
    (r"-+(?=\d)", "-"),
    (r"(?<=\w)-(?=[^\W\d])", " "),
    (r"(?:×|(?<=\s)\*) ?(?=\d)|\b[xX] (?=\d)", " x"),
    (r"(?<=\d)×", "x"),
    (r"(?i)&|(?<=\bin)/(?=out\b)|(?<=\bout)/(?=in\b)", " and "),
    (r"❤", "♥"),
    (r"(?<=[♥♦♣♠])'?s\b", ""),
    (r"💯(?= ?(?:points|pts))", " 100 "),
    (r"🔟", " 10 "),
    (r"(?<=\d)(?=[♥♦♣♠])", " of "),
    (r"\b50[-/]50\b", " evenly "),
    (r"(?<!\w)1/2\b|1⁄2|\b50 ?%", " half "),
    (r"[*~\"]|(?<!\w)_+|_+(?!\w)|\|\|", " "),
    (r"(?<=\d)-(?=\d)", " through "),
    (r"[.!;\n]+(?!\d)", " . "),
    (r"(?: \. )?\?[ .?]*", " ? "),
)
_REWRITES = [(re.compile(pattern), plain) for pattern, plain in _SYMBOLS]
_LIST_NUMBER = re.compile(r"(?<!\S)[1-5]\)(?= )|(?m:^)[1-5]\.(?= )")
_PIECE = re.compile(r"<@!?\d+>|<->|->|(?<!\w)[+-]?\d+(?:[./]\d+)?(?![\w'])|\w+(?:'\w+)*|'s\b|[^\s']")
_COURT = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_MISSPELT_OWNERS = {"there": "their", "theyre": "their", "youre": "your"}
_SOUND_ALIKE = {"won": "1", "to": "2", "too": "2", "for": "4", "ate": "8"}
"""Numbers as dictation may write them."""
_OF_A_PILE = ("top", "bottom", "red", "black", "face", *(kind.removesuffix("s") + "s" for kind in KINDS))
_KEYS = "qwertyuiop asdfghjkl zxcvbnm"
_CONTRACTIONS = vocabulary(ENGLISH).respellings


class Spelt(NamedTuple):
    word: str
    typed: str


def pieces(text: str) -> list[Spelt]:
    """Words, numbers and signs, with a possessive's ending on its own."""
    text = folded(text)
    if _LIST_NUMBER.match(text):
        text = _LIST_NUMBER.sub(" . ", text)
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    # Card notation: "K♠", "all the Q's", "a K".
    text = re.sub(r"\b([AJQK])(?=[♥♦♣♠])", lambda letter: f"{_COURT[letter[1]]} of ", text)
    text = re.sub(r"\b((?:(?<=the )|(?<=all ))A|[JQK])'?s\b", lambda letter: f"{_COURT[letter[1]]}s", text)
    text = re.sub(r"(?:(?<=\ba )|(?<=\bun )|(?<=\buna ))[JQK]\b", lambda letter: _COURT[letter[0]], text)
    found = []
    for typed in _PIECE.findall(text):
        word = typed.casefold()
        if word.endswith("'s") and word not in _CONTRACTIONS:
            found += [Spelt(word[:-2].replace("'", ""), typed[:-2]), Spelt("'s", "'s")]
        else:
            found.append(Spelt(word if word in _CONTRACTIONS else word.replace("'", ""), typed))
    return [piece for piece in found if piece.word]


def respelt(spelt: Sequence[Spelt], language: Vocabulary, roster: Roster) -> list[Spelt]:
    """With slang written out, elisions and compounds taken apart, and typos corrected. Names are left alone."""
    words = ["", *(piece.word for piece in spelt), ""]
    return [
        Spelt(plain, piece.typed)
        for before, piece, after in zip(words, spelt, words[2:], strict=False)
        for plain in _plainly(before, piece, after, language, roster)
    ]


def _plainly(before: str, piece: Spelt, after: str, language: Vocabulary, roster: Roster) -> tuple[str, ...]:
    word, known = piece.word, language.entries(piece.word)
    if roster.exactly(word) or (len(word) > 1 and any(word in name for name in roster.whole)):
        return (word,)
    # With a Jack at the table, "jacks hand" is his.
    owns = after.startswith(("hand", "obj", "card", "score", "point"))
    if word.endswith("s") and (owns or not known) and roster.ends_a_name(word[:-1]):
        return (word[:-1], "'s")
    if owns and word in _MISSPELT_OWNERS:
        return (_MISSPELT_OWNERS[word],)
    if after in ("cards", "points") and word in _SOUND_ALIKE and language.code == ENGLISH:
        # In "trade my hand for points", it is no number.
        senses = language.senses.get((before,), ())
        goods = before.isdigit() or any(sense.kind in ("NOUN", "PLACE") for sense in senses[:1])
        return (word if goods else _SOUND_ALIKE[word],)
    if word == "its" and after in _OF_A_PILE:
        return ("the",)
    if word in language.respellings:
        return language.respellings[word]
    if (not known or ("'" in piece.typed and (word,) not in language.senses)) and (
        parts := _parts(word, language, roster)
    ):
        return parts
    if known or not word.isalpha() or word in KNOWN_WORDS or roster.loosely(word):
        return (word,)
    if corrected := _corrected(word, language):
        return language.respellings.get(corrected, (corrected,))
    return (word[:-1], "'s") if word.endswith("s") and roster.loosely(word[:-1]) else (word,)


def _parts(word: str, language: Vocabulary, roster: Roster) -> tuple[str, ...]:
    """Of a short word run into the next, as in "jéchange", or of a compound, as in "Minuspunkte"."""
    heads = [short for short in language.elisions if word.startswith(short) and len(word) > 2]
    if language.compounds and len(word) > 6:
        heads += [word[:cut] for cut in range(len(word) - 3, 2, -1) if (word[:cut],) in language.senses]
    splits = ((head, word.removeprefix(head)) for head in heads)
    return next((parts for parts in splits if language.entries(parts[1]) or roster.exactly(parts[1])), ())


def _corrected(word: str, language: Vocabulary) -> str | None:
    """The word of the game that this is a typo for. In a short word, a wrong letter counts only from the next key."""
    for stretch, letters in ((r"(.)\1{2,}", r"\1"), (r"(.)\1{2,}", r"\1\1"), (r"([aiouy])\1$", r"\1")):
        if language.entries(unstretched := re.sub(stretch, letters, word)):
            return unstretched
    edits = 2 if len(word) >= 9 else 1
    for meant, _, _ in process.extract(word, language.correctable, scorer=OSA.distance, score_cutoff=edits):
        swapped = sorted(word) == sorted(meant)
        dropped = len(meant) > len(word) and (len(word) >= 4 or meant.endswith("e") or not re.search("[aeiou]", word))
        doubled = set(word) == set(meant) and len(word) > len(meant)
        next_key = (a + b in _KEYS or b + a in _KEYS for a, b in zip(word, meant, strict=False))
        slipped = len(word) == len(meant) and any(next_key)
        # "Singing" is no typo for "slinging".
        near = not word.endswith(("ing", "ed", "er", "ers")) and (dropped or doubled or slipped or len(word) >= 7)
        if word[0] == meant[0] and (swapped or near):
            return meant
    for stem in language.stems:
        if len(word) > len(stem) and word[0] == stem[0] and sorted(word[: len(stem)]) == sorted(stem):
            return stem + word[len(stem) :]
    return None
