"""What is kept of the text that people type."""

import re
import unicodedata

_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u2065\u2800\u3164\uffa0\ufff0-\ufffc"
    "\U00013441\U00013442\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)
"""Characters that are drawn as nothing, though Unicode classes them as letters, symbols or unassigned."""
_JOINER = "\u200d"


def clean(text: str) -> str:
    """One line of visible characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    kept: list[str] = []
    marks = 0
    for character in _BLANK.sub("", " ".join(text.split())):
        category = unicodedata.category(character)
        # Stacks of accents spill over the lines around them.
        marks = marks + 1 if category in ("Mn", "Me") or character == _JOINER else 0
        hidden = category in ("Cc", "Cf", "Cs", "Co") and character != _JOINER
        if not hidden and marks <= (3 if kept else 0):
            kept.append(character)
    return " ".join("".join(kept).split())
