"""A server's settings, and a person's preferences."""

from collections.abc import Iterable

from bot.domain.tables import Preferences, ServerSettings
from bot.show.presenter import AnyPresenter
from bot.show.screen import Button, Screen, Tap, row, rows
from bot.show.text import channel_list, small

PREFERENCES = {
    "dms": ("DMs", "Your hand is sent by DM as well as kept behind My hand."),
    "pictures": ("Pictures", "With pictures off, your private screens are text only."),
    "hints": ("Hints", "Your hand explains what each choice would do."),
}


def preferences_screen(preferences: Preferences) -> Screen:
    lines, buttons = [], []
    for name, (label, meaning) in PREFERENCES.items():
        on = getattr(preferences, name)
        lines.append(f"**{label}:** {'on' if on else 'off'}\n{small(meaning)}")
        # The button says which way it goes, so a double tap does not undo itself.
        tap = Tap("preferences", arg=f"{name}={'off' if on else 'on'}")
        buttons.append(Button(f"{label} off" if on else f"{label} on", tap))
    return Screen(["### Your preferences", *lines, *rows(buttons), row(Button("Privacy", Tap("privacy")))])


def server_screen(settings: ServerSettings, presenters: Iterable[AnyPresenter]) -> Screen:
    role, hold = settings.moderator_role, settings.hold_words
    return Screen(
        [
            "### This server's settings",
            f"**Moderator role:** {f'<@&{role}>' if role else 'none'}",
            small("Anyone who can manage messages moderates too. Name a role with `/settings moderator_role`."),
            f"**Game channels:** {channel_list(settings.channels) or 'any'}",
            small("Add or remove one with `/settings game_channel`. Its threads count too."),
            f"**Hold Joker words:** {'on' if hold else 'off'}",
            small(
                "What players type for a Joker is reposted by the bot, past AutoMod. While this is on, it waits for "
                "a moderator. If none comes in time, the table votes on the effect without the words."
            ),
            row(
                Button(
                    "Stop holding words" if hold else "Hold words",
                    Tap("settings", arg=f"hold_words={int(not hold)}"),
                ),
                Button("Clear the role", Tap("settings", arg="moderator_role")) if role else None,
                Button("Allow every channel", Tap("settings", arg="channels")) if settings.channels else None,
            ),
            *rows(
                Button(f"{presenter.title} defaults", Tap("defaults", arg=f"{presenter.name}."))
                for presenter in presenters
            ),
        ]
    )


def defaults_heading(presenter: AnyPresenter) -> str:
    return f"This server's defaults for {presenter.title}"


def options_heading(presenter: AnyPresenter) -> str:
    return f"Options for this {presenter.title} table"
