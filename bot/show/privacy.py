"""/privacy"""

from bot.domain.limits import DAYS_KEPT_AFTER_REMOVAL
from bot.show.screen import Button, Screen, Tap, Tone, row
from bot.show.text import small

FORGET = Screen(
    [
        "Erase your name, your user id, your Joker words, your comments, your statistics and your preferences, in "
        "every server? You will leave any table that you are at. This cannot be undone.",
        row(Button("Erase them", Tap("forget", arg="yes"), Tone.BAD), Button("Back", Tap("privacy"))),
    ]
)
FORGOTTEN = Screen(
    [
        "Done. Other people's games stay whole, with a nameless seat where you sat.",
        small(
            "A table that is still playing keeps your user id until it ends. Messages already on Discord, and words "
            "that other people typed, may still show your name."
        ),
    ]
)


def privacy_screen(notice_url: str | None) -> Screen:
    """`notice_url` is the operator's own privacy notice, if they have given Discord one."""
    notice = (
        "### What is stored\n"
        "Your Discord user id and display name, your moves and results, what you type for a Joker, your ratings and "
        "comments, and your preferences. I cannot read what you say in a channel.\n\n"
        "**Who sees it**\n"
        "People in the server where you played, and whoever runs the bot. The server's managers can export results, "
        "Joker words and comments, without names.\n\n"
        "**How long**\n"
        f"Until you erase it, or until {DAYS_KEPT_AFTER_REMOVAL} days after the server removes the bot."
    )
    full_notice = Button("Full notice", notice_url) if notice_url else None
    return Screen([notice, row(Button("Forget me", Tap("forget"), Tone.BAD), full_notice)])
