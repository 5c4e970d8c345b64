"""/privacy"""

from collections.abc import Sequence

from msgspec import Struct

from bot.domain.limits import DAYS_KEPT_AFTER_REMOVAL
from bot.show.language import _
from bot.show.screen import Button, File, Screen, Tone, row
from bot.show.tap import Tap
from bot.show.text import counted, escape, listed, paragraphs, shorten, small

_NAMES_SHOWN, _NAME_LENGTH = 8, 32


class Held(Struct, frozen=True):
    """How much is stored about one person."""

    names: Sequence[str]
    tables: int
    typed: int
    ratings: int
    comments: int
    variants: int
    dailies: int
    statistics: bool
    preferences: bool
    """Or a place in a tutorial or the id of their DM channel."""


def privacy_screen(notice_url: str | None, held: Held, backups: int, model: bool) -> Screen:
    """`notice_url` is the operator's own notice. `backups` is how many daily ones are kept."""
    stored = [
        "### " + _("What is stored"),
        _(
            "Your Discord id and name, where you sat or queued, your moves, results and streaks, what you type for me, "
            "your ratings and your preferences. Discord passes me your DMs to me and messages that mention me: I "
            "ignore them and keep none. I cannot read the rest of your chat."
        ),
    ]
    seen = [
        _("**Who sees it**"),
        _(
            "People in the server where you played, and whoever runs the bot. The server's managers can export "
            "results, Joker words and comments, without names."
        ),
    ]
    if model:
        seen.append(
            _(
                "Joker words that I cannot read are sent to a language model chosen by whoever runs the bot, with "
                "seats in place of the players' names, and no cards or ids. That service may keep them."
            )
        )
    until = _("Until you erase it, or until {days} days after the server removes the bot.")
    kept = [_("**How long**"), until.format(days=DAYS_KEPT_AFTER_REMOVAL), *_backups(backups)]
    buttons = row(
        Button(_("Download my data"), Tap("privacy.download"), Tone.MAIN),
        Button(_("Forget me"), Tap("forget"), Tone.BAD),
        Button(_("Full notice"), notice_url) if notice_url else None,
    )
    return Screen([*paragraphs(stored, _about_you(held), seen, kept), buttons])


def download_screen(name: str, content: bytes) -> Screen:
    return Screen([_("All that I hold about you, in every server:"), File(name, content)])


def forget_screen() -> Screen:
    question = _(
        "Erase your name, id, words, comments, statistics, streaks, saved variants and preferences, in every server? "
        "You will leave any table that you are at. This cannot be undone."
    )
    buttons = row(
        Button(_("Erase them"), Tap("forget", arg="yes"), Tone.BAD),
        Button(_("Download my data"), Tap("privacy.download")),
        Button(_("Back"), Tap("privacy")),
    )
    return Screen([question, buttons])


def forgotten_screen(backups: int) -> Screen:
    done = _(
        "Done. Your games stay whole for the others, with a seat number for your name, even in what they typed there."
    )
    remains = [
        _("Messages already on Discord, and files that people have saved, may still show your name."),
        _("A table that is still playing keeps your id until it ends."),
        _("If you tried today's patient, a scrambled mark of that lasts until the day is over."),
        *_backups(backups),
    ]
    return Screen([done, small("\n".join(remains))])


def _backups(days: int) -> list[str]:
    kept = counted(
        days,
        "What is erased stays in backups for {n} more day: longer only if I am off or my data is damaged.",
        "What is erased stays in backups for up to {n} more days: longer only if I am off or my data is damaged.",
    )
    return [kept if days else _("I make no daily backups."), _("Whoever runs the bot may keep copies of their own.")]


def _about_you(held: Held) -> list[str]:
    names = [escape(shorten(name, _NAME_LENGTH)) for name in held.names[:_NAMES_SHOWN]]
    items = (
        (names, counted(len(names), "Your name: {names}", "Your names: {names}").format(names=listed(names))),
        (held.tables, counted(held.tables, "{n} table", "{n} tables")),
        (held.typed, counted(held.typed, "{n} text for a Joker or rule", "{n} texts for Jokers or rules")),
        (held.ratings, counted(held.ratings, "{n} rating", "{n} ratings")),
        (held.comments, counted(held.comments, "{n} comment", "{n} comments")),
        (held.variants, counted(held.variants, "{n} saved variant", "{n} saved variants")),
        (held.dailies, counted(held.dailies, "{n} daily patient", "{n} daily patients")),
        (held.statistics, _("Your statistics, leaderboard wins and furthest patient")),
        (held.preferences, _("Your preferences, tutorial progress or DM channel")),
    )
    lines = [f"- {line}" for any_held, line in items if any_held]
    return [_("**About you now**"), *(lines or [_("Nothing.")])]
