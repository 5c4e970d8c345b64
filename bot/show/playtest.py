"""A server's playtest results: rating a finished game, and /export."""

from collections.abc import Mapping

from msgspec import Struct

from bot.domain.results import Rating
from bot.show.language import N_, _
from bot.show.screen import Block, Button, File, Form, Screen, Tone, row
from bot.show.tap import Tap
from bot.show.text import counted, escape, small

COMMENT_LENGTH = 500
STARS = {3: (N_("Fun"), "😄"), 2: (N_("So-so"), "😐"), 1: (N_("Not fun"), "🙁")}
EXPORTED = N_("This server's managers can export ratings and comments, with your seat in place of your name.")


def rating_screen(table: int, rating: Rating) -> Screen:
    choices = (
        Button(_(label), Tap("rate", table, arg=str(stars)), Tone.MAIN if stars == rating.stars else Tone.PLAIN, emoji)
        for stars, (label, emoji) in STARS.items()
    )
    thanks = _("Thank you.")
    if rating.stars:
        thanks = _("Thank you. Your rating is **{rating}**.").format(rating=_(STARS[rating.stars][0]))
    comment = ["> " + _("“{words}”").format(words=escape(rating.comment))] if rating.comment else []
    write = Button(_("Change my comment") if comment else _("Add a comment"), Tap("rate.write", table))
    remove = Button(_("Remove it"), Tap("rate.comment", table)) if comment else None
    return Screen([thanks, *comment, small(_(EXPORTED)), row(*choices), row(write, remove)])


def comment_form(table: int, rating: Rating) -> Form:
    return Form(
        # Translators: 45 characters at most.
        _("How did it play?"),
        Tap("rate.comment", table),
        # Translators: 45 characters at most.
        _("What worked, and what did not?"),
        # Translators: 100 characters at most.
        _("This server's managers can export it, without your name."),
        # Translators: an example of a comment, in 100 characters at most.
        _("The last few turns were tense, but the middle dragged."),
        COMMENT_LENGTH,
        rating.comment or "",
    )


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
