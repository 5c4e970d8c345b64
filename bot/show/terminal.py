"""Screens as plain text, for a terminal."""

import re
from collections.abc import Iterable

from bot.show.screen import Block

# People's own text has been escaped, so any other mark is ours.
_MARKUP = re.compile(r"\\(?P<literal>.)|^(?:#+|-#) |(?P<quote>^> )|[*`\u200b\ufe0e]", re.MULTILINE)


def plain(blocks: Iterable[Block]) -> str:
    """The words alone, without pictures, buttons or markdown."""
    text = "\n".join(block for block in blocks if isinstance(block, str))
    text = _MARKUP.sub(lambda mark: "    " if mark["quote"] else mark["literal"] or "", text)
    return "\n".join(line.rstrip() for line in text.splitlines())
