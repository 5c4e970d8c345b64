"""Check this channel: its test messages, and its report."""

from collections.abc import Mapping
from enum import Enum

from bot.engine.cards import JOKER
from bot.show.art import faces
from bot.show.cards import card_mark
from bot.show.language import N_, _
from bot.show.screen import Button, Picture, Screen, row
from bot.show.tap import Tap
from bot.show.text import small


class Step(Enum):
    POST = N_("Posting here")
    EDIT = N_("Editing a post")
    PICTURE = N_("Attaching a picture")
    KEEP = N_("Editing a post that has a picture")
    HISTORY = N_("Finding my own posts")
    THREADS = N_("Threads for more tables")
    DM = N_("Sending you a DM")
    TIDY = N_("Deleting my test messages")


DMS_CLOSED = N_("Allow direct messages in this server's Privacy Settings. **My hand** works without them.")
UPLOADS_RESTRICTED = N_("Discord has restricted uploads in this server. Games go on in words.")
NOT_DRAWN = N_("I could not draw it. Ask whoever runs the bot to look at its log.")
UNEXPLAINED = N_("Discord did not take it ({error}). Check again in a minute.")


def trial_message(edited: bool = False, picture: bool = False) -> Screen:
    text = _("This is a test, and I will delete it.")
    drawn = [Picture("check", text, faces.faces()[card_mark(JOKER)].png)] if picture else []
    return Screen([f"✅ {text}" if edited else text, *drawn])


def report(channel: int, faults: Mapping[Step, str | None]) -> Screen:
    """`faults` has each step that was tried, with its cure if it failed."""
    heading = _("Something in {channel} needs mending") if any(faults.values()) else _("{channel} is ready for games")
    lines = [
        f"❌ **{_(step.value)}**\n{small(cure)}" if (cure := faults[step]) else f"✅ {_(step.value)}"
        for step in Step
        if step in faults
    ]
    buttons = row(Button(_("Check again"), Tap("settings.check")), Button(_("Back"), Tap("settings")))
    return Screen([f"### {heading.format(channel=f'<#{channel}>')}", *lines, buttons])
