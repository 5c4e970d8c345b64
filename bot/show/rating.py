"""Rating a finished game."""

from bot.domain.results import Rating
from bot.show.screen import Button, Form, Screen, Tap, Tone, row
from bot.show.text import escape, small

COMMENT_LENGTH = 500
STARS = {3: ("Fun", "😄"), 2: ("So-so", "😐"), 1: ("Not fun", "🙁")}
EXPORTED = "This server's managers can export ratings and comments, with your seat in place of your name."


def rating_screen(table: int, rating: Rating) -> Screen:
    choices = (
        Button(label, Tap("rate", table, arg=str(stars)), Tone.MAIN if stars == rating.stars else Tone.PLAIN, emoji)
        for stars, (label, emoji) in STARS.items()
    )
    thanks = f"Thank you. Your rating is **{STARS[rating.stars][0]}**." if rating.stars else "Thank you."
    comment = [f"> “{escape(rating.comment)}”"] if rating.comment else []
    write = Button("Change my comment" if comment else "Add a comment", Tap("rate.write", table))
    remove = Button("Remove it", Tap("rate.comment", table)) if comment else None
    return Screen([thanks, *comment, small(EXPORTED), row(*choices), row(write, remove)])


def comment_form(table: int, rating: Rating) -> Form:
    return Form(
        "How did it play?",
        Tap("rate.comment", table),
        "What worked, and what did not?",
        "This server's managers can export it, without your name.",
        "The last few turns were tense, but the middle dragged.",
        COMMENT_LENGTH,
        rating.comment or "",
    )
