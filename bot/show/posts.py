"""A table's messages in its channel: what has just happened, and under it the board or the ending."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bot.domain.tables import News, Notice, Status
from bot.engine.contract import Wait
from bot.show.lobby import lobby
from bot.show.notices import tell_notice
from bot.show.presenter import AnyPresenter
from bot.show.rating import STARS
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Divider, Picture, Row, Screen, Tone, row
from bot.show.text import listed, small

STORY_LENGTH = 1400
"""Characters of narration in one post, which leaves room for the largest board."""
ROOM = 3700
"""Characters of story and board together, which leaves room for the lines around them."""
PLAIN_MOVE = 300
"""A story this short is not what crowds a message."""
SMALL_PRINT = re.compile(r"^-# .*\n?", re.MULTILINE)
_STARTED = Notice(News.STARTED)


def story(presenter: AnyPresenter, scene: Scene[Any], first: int, end: int) -> list[str]:
    """These lines of the log, in words. Nothing from before the deal is told."""
    lines: list[str] = []
    start = scene.log.index(_STARTED) if _STARTED in scene.log else len(scene.log)
    events: list[Any] = []
    for happening in scene.log[max(first, start) : end]:
        if isinstance(happening, Notice):
            lines += [*presenter.narrate(scene, events), tell_notice(presenter, scene, happening)]
            events = []
        else:
            events += happening
    return lines + presenter.narrate(scene, events)


def next_post(presenter: AnyPresenter, scene: Scene[Any], first: int) -> int | None:
    """Where a post that starts at this line should end, or None if nothing since is worth one."""
    finished = scene.state.status is Status.OVER and any(isinstance(h, tuple) for h in scene.log[first:])
    length, newest = 0, None
    for line in range(first, len(scene.log)):
        with_it = _length(story(presenter, scene, first, line + 1))
        if length and with_it > length:
            if with_it > STORY_LENGTH:
                return line
            newest = line
        length = with_it
    if finished and newest and length + _length(presenter.ending(scene)) > ROOM:
        # The ending needs the room, so it takes only the last move with it.
        return newest
    return len(scene.log) if length or finished else None


def past_post(presenter: AnyPresenter, scene: Scene[Any], first: int, end: int) -> Screen:
    """A post that is not the board: just its part of the story."""
    lines = story(presenter, scene, first, end) or [small(f"{presenter.title} carries on below.")]
    return Screen([*lines, *_moderate(scene)], presenter.accent)


def board_post(presenter: AnyPresenter, scene: Scene[Any], first: int, end: int) -> Screen:
    status = scene.state.status
    if status is Status.LOBBY:
        return lobby(presenter, scene)
    lines = story(presenter, scene, first, end)
    if status is Status.CLOSED:
        closing = lines or [f"## {presenter.title}", tell_notice(presenter, scene, _last_notice(scene))]
        again = small(f"Use `/{presenter.name}` to open a new table.")
        return Screen([*closing, again, *_moderate(scene)], presenter.accent)
    told: list[Block] = [*lines, Divider()] if lines else []
    if status is Status.OVER:
        ending = _ending(presenter, scene, lines)
        return Screen([*told, *ending, *_ending_buttons(presenter, scene), *_moderate(scene)], presenter.accent)

    main = row(
        Button("My hand", scene.lasting_tap("hand"), Tone.MAIN),
        Button("Rules", scene.lasting_tap("rules", presenter.name)),
        Button("Table", scene.lasting_tap("table")),
    )
    board = presenter.board(scene)
    if _crowded(lines, board):
        board = [*_without_small_print(board), small("There is no room for the details here. **My hand** has them.")]
    blocks = [*told, *board, "", waiting(scene), *presenter.board_buttons(scene), main]
    blocks += _moderate(scene, any(prompt.wait in (Wait.BALLOT, Wait.REVIEW) for prompt in scene.prompts))
    for_moderator = any(awaited.prompt.seat is None for awaited in scene.awaited)
    role = scene.moderator_role if for_moderator else None
    return Screen(blocks, presenter.accent, tuple(_awaited_users(scene)), role)


def _ending(presenter: AnyPresenter, scene: Scene[Any], lines: Sequence[str]) -> list[Block]:
    ending = presenter.ending(scene)
    if not _crowded(lines, ending):
        return ending
    ending = _without_small_print(ending)
    while len(ending) > 1 and _crowded(lines, ending):
        ending.pop()
    return [*ending, small("There is no room for the rest here. **Replay** has it, under **Last**.")]


def _crowded(lines: Sequence[str], under: Sequence[Block]) -> bool:
    """Whether what goes under a story must give way to it. A story is told only once."""
    return _length(lines) > PLAIN_MOVE and _length([*lines, *under]) > ROOM


def _without_small_print(blocks: Sequence[Block]) -> list[Block]:
    kept = (SMALL_PRINT.sub("", block).strip() if isinstance(block, str) else block for block in blocks)
    return list(filter(None, kept))


def _length(blocks: Sequence[Block]) -> int:
    return sum(len(block) + 1 for block in blocks if isinstance(block, str))


def without_pictures(screen: Screen) -> Screen:
    """For a channel where the bot may not attach files."""
    excuse = small("To show pictures here, I need the Attach Files permission.")
    return replace(screen, blocks=[excuse if isinstance(block, Picture) else block for block in screen.blocks])


def waiting(scene: Scene[Any]) -> str:
    """Who is awaited, and until when."""
    if scene.state.pause:
        return "⏸️ **Paused.**" + (f" Play carries on <t:{scene.resumes}:R> at the latest." if scene.resumes else "")
    if not scene.state.people:
        return "💤 **Everyone is away,** so the game waits for a while. Tap **My hand** to carry on."
    if not scene.awaited:
        return "The computers are thinking."
    moderator = f"<@&{scene.moderator_role}>" if scene.moderator_role else "a moderator"
    who = listed([f"<@{user}>" for user in _awaited_users(scene)]) or moderator
    deadlines = [awaited.deadline for awaited in scene.awaited if awaited.deadline]
    return f"⏳ Waiting for {who}." + (f" Time runs out <t:{min(deadlines)}:R>." if deadlines else "")


def _awaited_users(scene: Scene[Any]) -> list[int]:
    seats = [scene.state.seats[a.prompt.seat] for a in scene.awaited if a.prompt.seat is not None]
    return [seat.user for seat in seats if seat.user is not None]


def _last_notice(scene: Scene[Any]) -> Notice:
    return next(happening for happening in reversed(scene.log) if isinstance(happening, Notice))


def _ending_buttons(presenter: AnyPresenter, scene: Scene[Any]) -> list[Block]:
    harder = presenter.next_challenge(scene.view, scene.state.setup.options)
    return [
        row(
            Button("Rematch", scene.lasting_tap("rematch"), Tone.MAIN),
            Button(harder[0], scene.lasting_tap("rematch", "harder"), Tone.GOOD) if harder else None,
            Button("Replay", scene.lasting_tap("replay"), emoji="🎞️"),
        ),
        small("How was it? Ratings go into this server's playtest results."),
        row(*(Button(label, scene.lasting_tap("rate", str(n)), emoji=emoji) for n, (label, emoji) in STARS.items())),
    ]


def _moderate(scene: Scene[Any], open_question: bool = False) -> list[Row]:
    """Wherever someone's words are shown, or a move could be ruled on, a moderator can get at them."""
    return [row(Button("Moderate", scene.lasting_tap("mod"), emoji="🛡️"))] if scene.quoted or open_question else []
