"""A server's settings, and a person's preferences."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from bot.domain.settings import Preferences, ServerSettings
from bot.domain.tables import Setup
from bot.show.language import LANGUAGES, N_, _, own_name
from bot.show.presenter import AnyPresenter
from bot.show.screen import Button, Choice, Form, Menu, Screen, Tone, row, rows
from bot.show.setup import AUTOMATIC, options_screen
from bot.show.tap import Tap
from bot.show.text import channel_list, small

BLOCKED_LENGTH = 3000
PREFERENCES = {
    "dms": (N_("DMs"), N_("Your hand also comes by DM.")),
    "pictures": (N_("Pictures"), N_("Without them, your private screens say it all in words.")),
    "hints": (N_("Hints"), N_("Your hand says what each choice would do.")),
    "confirm": (N_("Confirming"), N_("Every card asks before it is played.")),
    "spell_cards": (N_("Card names"), N_("Cards are spelled out, as in “King of spades”.")),
    "leaderboard": (N_("Being listed"), N_("Leaderboards and standings show your name, in every server.")),
}


def preferences_screen(preferences: Preferences) -> Screen:
    lines, buttons = [], []
    for name, (label, meaning) in PREFERENCES.items():
        on = getattr(preferences, name)
        lines.append(f"{_setting(_(label), _switch(on))}\n{small(_(meaning))}")
        # The button says which way it goes, so a double tap does not undo itself.
        words = _("{preference} off") if on else _("{preference} on")
        tap = Tap("preferences", arg=f"{name}={'off' if on else 'on'}")
        buttons.append(Button(words.format(preference=_(label)), tap))
    languages = _language_menu("preferences", preferences.language, _("Language: the table's, or Discord's"))
    buttons.append(Button(_("Privacy"), Tap("privacy")))
    return Screen([f"### {_('Your preferences')}", *lines, languages, *rows(buttons, 2)])


def silent_role(role: int) -> str:
    mend = _("A ping does not reach {role}. In that role's settings, turn on **Allow anyone to @mention this role**.")
    return mend.format(role=_role(role))


def server_screen(
    settings: ServerSettings, presenters: Iterable[AnyPresenter], silent: Collection[int], automod: bool
) -> Screen:
    """`silent` is the roles that the bot's mention would not notify. `automod` is whether it can read those rules."""
    hold = settings.hold_words
    waits, keywords = _("Text with one of these always waits for a moderator."), _("So does an AutoMod keyword.")
    lines = [
        f"### {_('Server settings')}",
        _setting(_("Moderator role"), _role(settings.moderator_role)),
        small(_("Anyone who can manage messages or the server moderates too. Set it with `/settings moderator_role`.")),
        _setting(_("Lobby role"), _role(settings.lobby_role)),
        small(_("A lobby may ping it. Set it with `/settings lobby_role`.")),
        *(f"⚠️ {silent_role(role)}" for role in silent),
        _setting(_("Game channels"), channel_list(settings.channels) or _("any channel")),
        small(_("Add or remove one with `/settings game_channel`. Its threads count too.")),
        _setting(_("Time zone"), f"`{settings.time_zone}`"),
        small(_("The daily patient changes at its midnight. Set it with `/settings time_zone`.")),
        _setting(_("Hold Joker words"), _switch(hold)),
        small(_("The bot reposts what players type, past AutoMod. While this is on, it waits for a moderator.")),
        _setting(_("Blocked words"), str(len(settings.blocked_words))),
        small(f"{waits} {keywords}" if automod else waits),
    ]
    buttons = (
        Button(_("Check this channel"), Tap("settings.check"), Tone.MAIN),
        Button(_("Stop holding words") if hold else _("Hold words"), Tap("settings", arg=f"hold_words={not hold:d}")),
        Button(_("Blocked words"), Tap("settings.words")),
        *(Button(_("{game} defaults").format(game=_(p.title)), Tap("defaults", arg=f"{p.name}.")) for p in presenters),
        Button(_("Clear the role"), Tap("settings", arg="moderator_role")) if settings.moderator_role else None,
        Button(_("Clear the lobby role"), Tap("settings", arg="lobby_role")) if settings.lobby_role else None,
        Button(_("Allow every channel"), Tap("settings", arg="channels")) if settings.channels else None,
    )
    languages = _language_menu("settings", settings.language, _("Language: as in Discord"))
    return Screen([*lines, languages, *rows(filter(None, buttons), 2)])


def blocked_words_form(settings: ServerSettings) -> Form:
    # Translators: 100 characters at most.
    note = _("Put commas between them. A * stands for the rest of a word. For none, type only a comma.")
    # Translators: examples of blocked words, in 100 characters at most.
    example = _("darn, heck*, free nitro")
    title, text = _("Blocked words"), ", ".join(settings.blocked_words)
    return Form(title, Tap("settings.blocked"), title, note, example, BLOCKED_LENGTH, text)


def unknown_zone() -> str:
    return _("I do not know that time zone, so nothing has changed. Type a big city near you, and pick from the list.")


def defaults_screen(presenter: AnyPresenter, setup: Setup, focus: str) -> Screen:
    heading = _("This server's defaults for {game}").format(game=_(presenter.title))
    screen = options_screen(presenter, setup, Tap("defaults", arg=f"{presenter.name}."), heading, focus, ("language",))
    return screen if focus else replace(screen, blocks=[*screen.blocks, row(Button(_("Back"), Tap("settings")))])


def options_heading(presenter: AnyPresenter) -> str:
    return _("Options for this {game} table").format(game=_(presenter.title))


def _language_menu(verb: str, chosen: str | None, automatic: str) -> Menu:
    choices = [Choice(automatic, AUTOMATIC, chosen=chosen is None)]
    choices += [Choice(own_name(code), code, chosen=code == chosen) for code in LANGUAGES]
    return Menu(_("Language"), Tap(verb, arg="language="), tuple(choices))


def _setting(label: str, value: str) -> str:
    return _("**{label}:** {value}").format(label=label, value=value)


def _switch(on: bool) -> str:
    return _("on") if on else _("off")


def _role(role: int | None) -> str:
    return f"<@&{role}>" if role else _("no role")
