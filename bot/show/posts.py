"""A table's messages in its channel: what has just happened, and under it the board, the ending or the teams."""

import dataclasses
import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from bot.domain.tables import News, Notice, Status, Team
from bot.engine.contract import Wait
from bot.show.language import _
from bot.show.lobby import hand_button, lobby, series_line
from bot.show.playtest import STARS
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Divider, Picture, Screen, Tone, above_controls, row, rows
from bot.show.story import story, tell_notice, why_closed
from bot.show.text import listed, small

STORY_LENGTH = 1400
"""Characters of narration in one post, which leaves room for the largest board."""
ROOM = 3700
"""Characters of story and board together, which leaves room for the lines around them."""
PLAIN_MOVE = 300
"""A story this short is not what crowds a message."""
SMALL_PRINT = re.compile(r"^-# .*\n?", re.MULTILINE)
_LINES_OVER_ENDING = 2
"""With more story than this, an ending would not fit a phone, so it keeps only the last move."""


def next_post(presenter: AnyPresenter, scene: Scene[Any], first: int) -> int | None:
    """Where a post that starts at this line should end, or None if there is nothing to tell."""
    log = scene.log
    finished = scene.state.status is Status.OVER and any(isinstance(h, tuple) for h in log[first:])
    length, newest, earlier = 0, None, list[Any]()
    for line, happening in enumerate(log[first:], first):
        if added := _length(story(presenter, scene, line, line + 1)):
            events = () if isinstance(happening, Notice) else happening
            # The ending takes the last move with it, so that it is the only new post.
            last = finished and line == len(log) - 1
            opens = events and earlier and not last and presenter.opens_post(scene, events, earlier)
            if opens and not _one_sentence(presenter, scene, line):
                return line
            newest, length = line if length else None, length + added
            # Moves can take less room told together than apart.
            if length > STORY_LENGTH:
                length = _length(story(presenter, scene, first, line + 1))
            if newest and length > STORY_LENGTH:
                return line
            earlier += events
    if finished and newest:
        tall = len(story(presenter, scene, first, len(log))) > _LINES_OVER_ENDING
        if tall or length + _length(presenter.ending(scene)) > ROOM:
            return newest
    return len(log) if length or finished else None


def _one_sentence(presenter: AnyPresenter, scene: Scene[Any], line: int) -> bool:
    """Whether this line and the one before are told together, as when a whole hand is laid at once."""
    return bool(story(presenter, scene, line - 1, line)) and len(story(presenter, scene, line - 1, line + 1)) == 1


def board_takes(presenter: AnyPresenter, scene: Scene[Any], first: int, end: int) -> bool:
    """Whether the board that tells these lines can take the rest of the log too. Endings and teams get new posts."""
    if next_post(presenter, scene, end) is None:
        return True
    ongoing = scene.state.status not in (Status.OVER, Status.SPLIT)
    return ongoing and next_post(presenter, scene, first) == len(scene.log)


def past_post(presenter: AnyPresenter, scene: Scene[Any], first: int, end: int) -> Screen:
    """A post that is not the board: just its part of the story."""
    lines = story(presenter, scene, first, end)
    return Screen(lines or [small(_("{game} carries on below.").format(game=_(presenter.title)))], presenter.accent)


def board_post(presenter: AnyPresenter, scene: Scene[Any], first: int, end: int) -> Screen:
    status = scene.state.status
    if status is Status.LOBBY:
        screen = lobby(presenter, scene)
        return replace(screen, blocks=[*screen.blocks, *rows(_moderate(scene))])
    lines = story(presenter, scene, first, end)
    if status is Status.CLOSED:
        closing = lines or [f"## {_(presenter.title)}", why_closed(presenter, scene)]
        again = small(_("Use `/{command}` to open a new table.").format(command=presenter.name))
        onwards: list[Block] = [*series_line(presenter, scene), *rows(next_game(presenter, scene))]
        return Screen([*closing, *(onwards or [again]), *rows(_moderate(scene))], presenter.accent)
    if status is Status.SPLIT:
        return Screen([*lines, *_teams(presenter, scene)], presenter.accent)
    told: list[Block] = [*lines, Divider()] if lines else []
    if status is Status.OVER:
        ending = _fitted(lines, _with_words(presenter, scene, presenter.ending(scene)))
        return Screen([*told, *ending, *_after_ending(presenter, scene)], presenter.accent)

    main = row(
        hand_button(scene.state),
        details_button(scene),
        Button(_("Rules"), scene.lasting_tap("rules", presenter.name)),
        Button(_("Table"), scene.lasting_tap("table")),
    )
    board = _fitted(lines, _with_words(presenter, scene, presenter.board(scene)))
    blocks = [*told, *board, *_warnings(presenter, scene), waiting(scene), *presenter.board_buttons(scene), main]
    blocks += rows(_moderate(scene))
    role = scene.moderator_role if any(awaited.prompt.seat is None for awaited in scene.awaited) else None
    return Screen(blocks, presenter.accent, tuple(_awaited_users(scene)), role)


def details_button(scene: Scene[Any]) -> Button:
    return Button(_("Details"), scene.lasting_tap("details"))


def next_game(presenter: AnyPresenter, scene: Scene[Any]) -> list[Button]:
    if scene.state.status is Status.CLOSED:
        # A series or a game night outlasts a table that closed early.
        carries_on = scene.state.series.games or scene.state.parent or scene.state.night
        return [Button(_("Rematch"), scene.lasting_tap("rematch"), Tone.MAIN)] if carries_on else []
    rematch = Button(presenter.rematch_label(scene.view), scene.lasting_tap("rematch"), Tone.MAIN)
    harder = None if scene.state.practice else presenter.next_challenge(scene.view, scene.state.setup.options)
    return [rematch, Button(harder[0], scene.lasting_tap("rematch", "harder"), Tone.GOOD)] if harder else [rematch]


def without_pictures(screen: Screen) -> Screen:
    """For a channel where the bot may not attach files."""
    if not any(isinstance(block, Picture) for block in screen.blocks):
        return screen
    excuse = small(_("To show pictures here, I need the Attach Files permission."))
    return replace(screen, blocks=above_controls(screen.in_words().blocks, excuse))


def waiting(scene: Scene[Any]) -> str:
    """Who is awaited, and until when."""
    if scene.state.pause and scene.resumes:
        return "⏸️ " + _("**Paused.** Play carries on {when} at the latest.").format(when=f"<t:{scene.resumes}:R>")
    if scene.state.pause:
        return "⏸️ " + _("**Paused.**")
    if not scene.state.people:
        return "💤 " + _("**Everyone is away,** so the game waits for a while. Tap **My hand** to carry on.")
    if not scene.awaited:
        return _("The computers are thinking.")
    role = scene.moderator_role
    who = listed([f"<@{user}>" for user in _awaited_users(scene)]) or (role and f"<@&{role}>")
    line = _("Waiting for {who}").format(who=who) if who else _("Waiting for a moderator")
    deadlines = [awaited.deadline for awaited in scene.awaited if awaited.deadline]
    return f"{line} · {time_left(min(deadlines))}" if deadlines else line


def time_left(deadline: int) -> str:
    return f"⏳ <t:{deadline}:R>"


def _warnings(presenter: AnyPresenter, scene: Scene[Any]) -> list[str]:
    """A last warning is shown until the next move, and is no part of the story."""
    awaited = _awaited_users(scene)
    notices = takewhile(lambda happening: isinstance(happening, Notice), reversed(scene.log))
    return [
        tell_notice(presenter, scene, notice)
        for notice in notices
        if isinstance(notice, Notice) and notice.news is News.REMINDED and notice.user in awaited
    ]


def _with_words(presenter: AnyPresenter, scene: Scene[Any], blocks: Sequence[Block]) -> list[Block]:
    """Give the first picture the words that stand in for it if it cannot be sent."""
    first = next((block for block in blocks if isinstance(block, Picture)), None)
    if first is None or first.words:
        return list(blocks)
    words = "\n".join(line for line in presenter.details(scene) if line not in blocks)
    worded = dataclasses.replace(first, words=words)
    return [worded if block is first else block for block in blocks]


def _fitted(lines: Sequence[str], under: list[Block]) -> list[Block]:
    """What goes under a story gives way to it, because a story is told only once."""

    def crowded() -> bool:
        return _length(lines) > PLAIN_MOVE and _length([*lines, *under]) > ROOM

    if not crowded():
        return under
    kept = (SMALL_PRINT.sub("", block).strip() if isinstance(block, str) else block for block in under)
    under = list(filter(None, kept))
    while len(under) > 1 and crowded():
        under.pop()
    return [*under, small(_("There is no room for the rest here. **Details** has it."))]


def _length(blocks: Sequence[Block]) -> int:
    return sum(len(block) + 1 for block in blocks if isinstance(block, str))


def _awaited_users(scene: Scene[Any]) -> list[int]:
    seats = [scene.state.seats[a.prompt.seat] for a in scene.awaited if a.prompt.seat is not None]
    return [seat.user for seat in seats if seat.user is not None]


def _after_ending(presenter: AnyPresenter, scene: Scene[Any]) -> list[Block]:
    ratings = (Button(_(label), scene.lasting_tap("rate", str(n)), emoji=emoji) for n, (label, emoji) in STARS.items())
    asking: list[Block] = [small(_("How was it? Ratings go into this server's playtest results.")), row(*ratings)]
    return [
        *series_line(presenter, scene),
        row(*next_game(presenter, scene)),
        row(details_button(scene), Button(_("Replay"), scene.lasting_tap("replay")), *_moderate(scene)),
        *([] if scene.state.practice else asking),
    ]


def _moderate(scene: Scene[Any]) -> list[Button]:
    """Old posts have no buttons, so the board has this one for all the words typed at its table."""
    open_question = any(prompt.wait in (Wait.BALLOT, Wait.REVIEW) for prompt in scene.prompts)
    return [Button(_("Moderate"), scene.lasting_tap("mod"), emoji="🛡️")] if scene.words or open_question else []


def _teams(presenter: AnyPresenter, scene: Scene[Any]) -> list[Block]:
    teams = scene.state.teams
    done = all(team.done for team in teams)
    best = _best(teams) if done else []
    names = {team: _("Team {n}").format(n=number) for number, team in enumerate(teams, 1)}
    lines = [_team(scene, names[team], team, team in best and bool(team.winners)) for team in teams]
    if not done:
        rules = Button(_("Rules"), scene.lasting_tap("rules", presenter.name))
        late = small(_("To join late, open a team's thread and tap **Table**."))
        return [f"## {_(presenter.title)}", *lines, late, row(hand_button(scene.state), rules)]
    if not best:
        verdict = _("No team played to the end")
    elif len(best) == len(teams):
        verdict = _("It is a tie")
    else:
        verdict = _("Best of all: {teams}").format(teams=listed([names[team] for team in best]))
    harder = (Button(team.onwards, scene.lasting_tap("rematch", "harder"), Tone.GOOD) for team in teams if team.onwards)
    rematch = row(Button(_("Rematch"), scene.lasting_tap("rematch"), Tone.MAIN), next(harder, None))
    mixes = small(_("**Rematch** brings everyone back, in new teams."))
    return [f"## {verdict}", *lines, *series_line(presenter, scene), mixes, rematch]


def _best(teams: list[Team]) -> list[Team]:
    """A win comes before a score."""
    merits = {team: (bool(team.winners), team.score) for team in teams if team.score is not None}
    return [team for team, merit in merits.items() if merit == max(merits.values())]


def _team(scene: Scene[Any], name: str, team: Team, best: bool) -> str:
    solo = set(team.winners) != set(team.seats)
    people = listed([scene.names[n] + " 👑" * (solo and n in team.winners) for n in team.seats])
    progress = _("Ended early") if team.done and team.score is None else team.progress
    return "\n".join(filter(None, (f"{'🏆 ' * best}**{name}** · <#{team.channel}>", people, small(progress))))
