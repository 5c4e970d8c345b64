"""/daily: the day's patient in one private message, and its result to share."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bot.domain.tempo import DAY
from bot.show.bleeder.shift import result_line
from bot.show.language import _, day_name
from bot.show.panel import panel
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Menu, Picture, Row, Screen, Tone, row
from bot.show.tap import Tap
from bot.show.text import counted, small


def playing_screen(presenter: AnyPresenter, scene: Scene[Any], step: str = "", detailed: bool = False) -> Screen:
    """The hand that a table would send, under the board's picture, since there is no channel to show that."""
    reveals, intro = scene.view.reveals, [small(_title(scene))]
    if not reveals and not step:
        rules = _("The same deal for everyone in this server, one try each. Only you see it, and there is no clock.")
        intro += [small(rules), presenter.opening_under(scene.state.setup.options)]
    elif not step and reveals[-1].artery:
        intro += presenter.narrate(scene, reveals[-1:])
    hand = [_redirected(block) for block in panel(presenter, scene, step, detailed).blocks]
    if scene.preferences.pictures and not detailed:
        # The picture has all that the hand's heading says.
        hand[:1] = [block for block in presenter.board(scene) if isinstance(block, Picture)]
    return Screen([*intro, *hand], presenter.accent)


def ending_screen(presenter: AnyPresenter, scene: Scene[Any], streak: int, shared: bool) -> Screen:
    pictures = scene.preferences.pictures
    ending = [small(_title(scene)), *presenter.ending(scene), *([] if pictures else presenter.details(scene))]
    share = Button(_("Share my result"), scene.lasting_tap("daily.share"), Tone.MAIN, disabled=shared)
    buttons = row(share, Button(_("Replay"), scene.lasting_tap("replay"), emoji="🎞️"))
    screen = Screen(
        [*ending, *_streak(streak), small(_next_patient(scene.state.daily or 0)), buttons], presenter.accent
    )
    return screen if pictures else screen.without_pictures()


def result_post(presenter: AnyPresenter, scene: Scene[Any], streak: int) -> Screen:
    """For the channel. It shows no card, rank or turn, and its button carries no table."""
    lines = [f"### {_title(scene)}", f"<@{scene.state.host}>", result_line(scene.view), *_streak(streak)]
    return Screen([*lines, row(Button(_("Play today's patient"), Tap("daily"), Tone.MAIN))], presenter.accent)


def already_tried(day: int) -> Screen:
    return Screen([_("You have had your try at today's patient."), small(_next_patient(day))])


def _title(scene: Scene[Any]) -> str:
    return "🚑 " + _("Daily patient · {date}").format(date=day_name((scene.state.daily or 0) * DAY))


def _streak(days: int) -> Sequence[str]:
    return ["🔥 " + counted(days, "Played {n} day in a row", "Played {n} days in a row")] if days > 1 else []


def _next_patient(day: int) -> str:
    # Translators: {when} reads "in 5 hours" or "2 days ago".
    return _("Next patient, and this one's replay: {when}").format(when=f"<t:{(day + 1) * DAY}:R>")


def _redirected(block: Block) -> Block:
    """A hand's controls go to the daily's own handlers, since a table's would post in a channel."""

    def redirect(tap: Tap) -> Tap:
        return replace(tap, verb=f"daily.{tap.verb}")

    if isinstance(block, Row):
        return row(*(replace(b, tap=redirect(b.tap)) if isinstance(b.tap, Tap) else b for b in block.buttons))
    return replace(block, tap=redirect(block.tap)) if isinstance(block, Menu) else block
