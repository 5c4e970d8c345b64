"""A table's messages in its channel: what has just happened, and under it the board or the ending."""

from typing import Any

from msgspec.structs import replace

from bot.engine.contract import Wait
from bot.model import News, Notice, Status
from bot.show.face import AnyFace
from bot.show.lobby import lobby
from bot.show.notices import tell_notice
from bot.show.rating import STARS
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Divider, Picture, Row, Screen, Tone, row
from bot.show.text import listed, small

STORY_LENGTH = 1400
"""Characters of narration in one post, which leaves room for the largest board."""
_STARTED = Notice(News.STARTED)


def story(face: AnyFace, scene: Scene[Any], first: int, end: int) -> list[str]:
    """These lines of the log, in words. Nothing from before the deal is told."""
    lines: list[str] = []
    start = scene.log.index(_STARTED) if _STARTED in scene.log else len(scene.log)
    for happening in scene.log[max(first, start) : end]:
        if isinstance(happening, Notice):
            lines.append(tell_notice(face, scene, happening))
        else:
            lines += face.narrate(scene, happening)
    return lines


def next_post(face: AnyFace, scene: Scene[Any], first: int) -> int | None:
    """Where a post that starts at this line should end, or None if nothing since is worth one."""
    length = 0
    for line in range(first, len(scene.log)):
        more = sum(map(len, story(face, scene, line, line + 1)))
        if length and length + more > STORY_LENGTH:
            return line
        length += more
    finished = scene.state.status is Status.OVER and any(isinstance(h, tuple) for h in scene.log[first:])
    return len(scene.log) if length or finished else None


def past_post(face: AnyFace, scene: Scene[Any], first: int, end: int) -> Screen:
    """A post that is not the board: just its part of the story."""
    lines = story(face, scene, first, end) or [small(f"{face.title} carries on below.")]
    return Screen([*lines, *_moderate(scene)], face.accent)


def board_post(face: AnyFace, scene: Scene[Any], first: int, end: int) -> Screen:
    status = scene.state.status
    if status is Status.LOBBY:
        return lobby(face, scene)
    lines = story(face, scene, first, end)
    if status is Status.CLOSED:
        closing = lines or [f"## {face.title}", tell_notice(face, scene, _last_notice(scene))]
        again = small(f"Use `/{face.name}` to open a new table.")
        return Screen([*closing, again, *_moderate(scene)], face.accent)
    told: list[Block] = [*lines, Divider()] if lines else []
    if status is Status.OVER:
        return Screen([*told, *face.ending(scene), *_ending_buttons(face, scene), *_moderate(scene)], face.accent)

    main = row(
        Button("My hand", scene.lasting_tap("hand"), Tone.MAIN),
        Button("Rules", scene.lasting_tap("rules", face.name)),
        Button("Table", scene.lasting_tap("table")),
    )
    blocks = [*told, *face.board(scene), "", waiting(scene), *face.board_buttons(scene), main]
    blocks += _moderate(scene, any(prompt.wait in (Wait.BALLOT, Wait.REVIEW) for prompt in scene.prompts))
    for_moderator = any(awaited.prompt.seat is None for awaited in scene.awaited)
    return Screen(blocks, face.accent, tuple(_awaited_users(scene)), scene.moderator_role if for_moderator else None)


def without_pictures(screen: Screen) -> Screen:
    """For a channel where the bot may not attach files."""
    excuse = small("To show pictures here, I need the Attach Files permission.")
    return replace(screen, blocks=[excuse if isinstance(block, Picture) else block for block in screen.blocks])


def waiting(scene: Scene[Any]) -> str:
    """Who is awaited, and until when."""
    if scene.state.pause:
        return (
            f"⏸️ **Paused.** Play carries on <t:{scene.resumes}:R> at the latest." if scene.resumes else "⏸️ **Paused.**"
        )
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


def _ending_buttons(face: AnyFace, scene: Scene[Any]) -> list[Block]:
    harder = face.next_challenge(scene.view, scene.state.setup.options)
    return [
        row(
            Button("Rematch", scene.lasting_tap("rematch"), Tone.MAIN),
            Button(harder[0], scene.lasting_tap("rematch", "harder"), Tone.GOOD) if harder else None,
            Button("Replay", scene.lasting_tap("replay")),
        ),
        small("How was it? Ratings go into this server's playtest results."),
        row(*(Button(label, scene.lasting_tap("rate", str(n)), emoji=emoji) for n, (label, emoji) in STARS.items())),
    ]


def _moderate(scene: Scene[Any], open_question: bool = False) -> list[Row]:
    """Wherever someone's words are shown, or a move could be ruled on, a moderator can get at them."""
    return [row(Button("Moderate", scene.lasting_tap("mod"), emoji="🛡️"))] if scene.quoted or open_question else []
