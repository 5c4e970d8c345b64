"""/export"""

from collections.abc import Mapping

from msgspec import Struct

from bot.show.screen import Block, Button, File, Screen, Tap, row
from bot.show.text import counted, small

SOMEONE = "[someone]"
LIMIT = (
    "Mentions and ids are removed, and players' names become seats. A nickname unlike the name at the table, or the "
    "name of someone who was not playing, can remain: read the words and comments before you share them."
)


class Export(Struct, frozen=True):
    sheets: Mapping[str, bytes]
    games: int
    unreadable: int
    older: int
    """How many games did not fit."""
    oldest: int
    """The id of the last result that did."""


def seat_label(seat: int) -> str:
    return f"Seat {seat + 1}"


def export_screen(export: Export) -> Screen:
    if not export.games:
        return Screen(["No game has been finished in this server yet, so there is nothing to export."])
    blocks: list[Block] = [
        "### Playtest results",
        counted(export.games, "One game, with its Jokers and ratings.", "{n} games, with their Jokers and ratings."),
        *(File(f"freemove-{sheet}.csv", content) for sheet, content in export.sheets.items()),
        small(LIMIT),
    ]
    if export.unreadable:
        damaged = counted(export.unreadable, "One game's moves", "The moves of {n} games")
        blocks.append(f"⚠️ {damaged} could not be read, so some Jokers and comments may be missing.")
    if export.older:
        blocks.append(counted(export.older, "One older game did not fit.", "{n} older games did not fit."))
        blocks.append(row(Button("Export older games", Tap("export", arg=str(export.oldest)))))
    return Screen(blocks)
