"""Bring the catalogues in step with the source: `make messages`. With a language's code, also start its catalogue."""

import ast
import sys
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

from bot.show.language import CATALOGUES

KEYWORDS = {
    "_": None,
    "N_": None,
    "ngettext": (1, 2),
    "counted": (2, 3),
    "pgettext": ((1, "c"), 2),
    "npgettext": ((1, "c"), 2, 3),
}
HEADER = """\
# Freemove. Model-translated, and not yet checked by a native speaker.
# docs/contributing.md has the glossary, and says how to send a correction."""
ABOUT = {
    "project": "Freemove",
    "version": "",
    "msgid_bugs_address": "none",
    "last_translator": "a model",
    "language_team": "none",
}


def template() -> Catalog:
    """Every message in the source."""
    catalogue = Catalog()
    for path in sorted(CATALOGUES.parent.rglob("*.py")):
        code, place = BytesIO(_with_f_strings_opened(path)), [(path.relative_to(CATALOGUES.parent).as_posix(), None)]
        for _line, message, comments, context in extract("python", code, KEYWORDS, ["Translators:"], None, True):
            catalogue.add(message, locations=place, auto_comments=comments, context=context)
    return catalogue


def _with_f_strings_opened(path: Path) -> bytes:
    """Babel misses most calls inside f-strings, so each of their expressions is added as a line of its own."""
    code = path.read_text("utf-8")
    inside = (ast.unparse(node.value) for node in ast.walk(ast.parse(code)) if isinstance(node, ast.FormattedValue))
    return "\n".join((code, *inside)).encode()


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(path: Path, source: Catalog) -> None:
    if path.exists():
        catalogue = read(path)
    else:
        catalogue = Catalog(path.stem.replace("-", "_"), header_comment=HEADER, fuzzy=False, **ABOUT)
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        # Babel takes a percent sign for a placeholder.
        message.flags.discard("python-format")
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    messages = template()
    for each in {*CATALOGUES.glob("*.po"), *(CATALOGUES / f"{code}.po" for code in sys.argv[1:])}:
        update(each, messages)
