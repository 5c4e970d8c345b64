"""/export"""

from collections.abc import Mapping

from msgspec import Struct

from bot.show.language import N_, _
from bot.show.screen import Block, Button, File, Screen, Tap, row
from bot.show.text import counted, small

LIMIT = N_(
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


def export_screen(export: Export) -> Screen:
    if not export.games:
        return Screen([_("No game has been finished in this server yet, so there is nothing to export.")])
    blocks: list[Block] = [
        "### " + _("Playtest results"),
        counted(export.games, "One game, with its Jokers and ratings.", "{n} games, with their Jokers and ratings."),
        *(File(f"freemove-{sheet}.csv", content) for sheet, content in export.sheets.items()),
        small(_(LIMIT)),
    ]
    if export.unreadable:
        damaged = counted(
            export.unreadable,
            "One game's moves could not be read, so some Jokers and comments may be missing.",
            "The moves of {n} games could not be read, so some Jokers and comments may be missing.",
        )
        blocks.append(f"⚠️ {damaged}")
    if export.older:
        blocks.append(counted(export.older, "One older game did not fit.", "{n} older games did not fit."))
        blocks.append(row(Button(_("Export older games"), Tap("export", arg=str(export.oldest)))))
    return Screen(blocks)


def busy_screen(before: int) -> Screen:
    again = Button(_("Try again"), Tap("export", arg=str(before)))
    return Screen([_("I am still making this server's last export. Try again once it has arrived."), row(again)])
