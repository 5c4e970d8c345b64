"""/daily: the day's patient in one private message, and its result to share."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.domain.results import DailyScore
from bot.domain.tempo import DAY
from bot.show.bleeder.shift import result_line, square_key
from bot.show.language import N_, _, day_name
from bot.show.panel import panel, redirected
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Row, Screen, Tone, row
from bot.show.stats import PLACES, medal, member_name
from bot.show.tap import Tap
from bot.show.text import counted, small

_PLAY = N_("Play today's patient")
_PLAYED = N_("You have had your try at today's patient.")


class Standings(Struct, frozen=True):
    """How a day stands, for one of its players."""

    scores: Sequence[DailyScore]
    streak: int
    shared: bool
    newcomer: bool
    ends: int | None
    """Unix time. None once the day is over."""


def playing_screen(
    presenter: AnyPresenter, scene: Scene[Any], step: str, detailed: bool, day: Standings | None
) -> Screen:
    """The hand that a table would send, and Rules, since there is no board to carry them. `day` is for the briefing."""
    blocks = panel(presenter, scene, step, detailed).blocks
    hand = redirected(blocks, lambda tap: replace(tap, verb=f"daily.{tap.verb}"))
    # With pictures, the hand ends on a row for Details.
    buttons = [*last.buttons] if scene.preferences.pictures and isinstance(last := hand.pop(), Row) else []
    buttons.append(Button(_("Rules"), scene.lasting_tap("daily.aside", f"rules.{presenter.name}")))
    notes = [_title(scene)]
    if day:
        notes += [_("One deal for all, one try each, no clock."), *_turnout(day.scores)]
        hand.insert(0, presenter.opening_under(scene.state.setup.options))
    if day and day.newcomer:
        notes.append(_("**New to Bleeder?** Tap **Tutorial** first."))
        buttons.append(Button(_("Tutorial"), Tap("daily.aside", arg=f"tutorial.{presenter.name}"), Tone.MAIN))
    return Screen([small("\n".join(notes)), *hand, row(*buttons)], presenter.accent)


def ending_screen(
    presenter: AnyPresenter, scene: Scene[Any], day: Standings, computers: DailyScore | None, again: bool
) -> Screen:
    """`again` is for someone who has come back to it."""
    pictures = scene.preferences.pictures
    blocks: list[Block] = [small(_title(scene)), *([_(_PLAYED)] if again else []), *presenter.ending(scene)]
    blocks += [*([] if pictures else presenter.details(scene)), *_result(scene, day.streak)]
    blocks += ["\n".join(_ranking(day.scores, scene.state.host, computers)), *_next_patient(day.ends)]
    replay = Button(_("Replay"), scene.lasting_tap("replay"), emoji="🎞️")
    buttons = row(
        Button(_("Share my result"), scene.lasting_tap("daily.share"), Tone.MAIN, disabled=day.shared),
        replay if day.ends else Button(_(_PLAY), Tap("daily"), Tone.GOOD),
    )
    screen = Screen([*blocks, buttons], presenter.accent)
    return screen if pictures else screen.without_pictures()


def result_post(presenter: AnyPresenter, scene: Scene[Any], streak: int) -> Screen:
    """For the channel. It shows no card, rank or turn, and its button carries no table."""
    lines = [f"### {_title(scene)}", f"<@{scene.state.host}>", *_result(scene, streak)]
    return Screen([*lines, row(Button(_(_PLAY), Tap("daily"), Tone.MAIN))], presenter.accent)


def already_tried(ends: int) -> Screen:
    return Screen([_(_PLAYED), *_next_patient(ends)])


def _title(scene: Scene[Any]) -> str:
    return "🚑 " + _("Daily patient · {date}").format(date=day_name((scene.state.daily or 0) * DAY))


def _result(scene: Scene[Any], streak: int) -> list[str]:
    days = ["🔥 " + counted(streak, "Played {n} day in a row", "Played {n} days in a row")] if streak > 1 else []
    return [result_line(scene.view), small(square_key()), *days]


def _turnout(scores: Sequence[DailyScore]) -> list[str]:
    # Translators: {won} and {played} count people, and {closed} counts wounds.
    turnout, won = _("So far {won} of {played} saved the patient. Best: {closed} closed."), sum(s.won for s in scores)
    return [turnout.format(won=won, played=len(scores), closed=max(s.closed for s in scores))] if scores else []


def _ranking(scores: Sequence[DailyScore], reader: int, computers: DailyScore | None) -> list[str]:
    """The first few and the reader. Someone who keeps off leaderboards is seen only by themselves."""

    def line(sign: str, name: str, score: DailyScore) -> str:
        closed = counted(score.closed, "{n} wound closed", "{n} wounds closed")
        return f"{sign} {name} · {closed} {'🎉' if score.won else '🕯️'}"

    listed = [score for score in scores if score.name is not None or score.user == reader]
    lines = [_("**In this server**")]
    for number, score in enumerate(listed):
        if number < PLACES or score.user == reader:
            name = _("**You**") if score.user == reader else member_name(score.user or 0, score.name or "")
            lines.append(line(medal(1 + sum(other.merit > score.merit for other in listed)), name, score))
    return [*lines, *([line("🤖", _("Computers alone"), computers)] if computers else [])]


def _next_patient(ends: int | None) -> list[str]:
    # Translators: {when} reads "in 5 hours" or "2 days ago".
    return [small(_("Next patient, and this one's replay: {when}").format(when=f"<t:{ends}:R>"))] if ends else []
