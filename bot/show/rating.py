"""Rating a finished game."""

from bot.domain.results import Rating
from bot.show.language import N_, _
from bot.show.screen import Button, Form, Screen, Tap, Tone, row
from bot.show.text import escape, small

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
