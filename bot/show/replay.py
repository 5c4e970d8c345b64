"""/replay: choosing a finished game, and stepping through it."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct

from bot.domain.results import Finished
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import MENU_LENGTH, Block, Button, Choice, Divider, File, Menu, Screen, Tap, Tone, row
from bot.show.stats import variant_name
from bot.show.terminal import plain
from bot.show.text import duration, listed, shorten, small

TEXT_LENGTH = 3600
NOTE_LENGTH = 100


class Step(Struct, frozen=True):
    moves_made: int
    story: Sequence[str]


class Listing(Struct, frozen=True):
    finished: Finished
    names: Sequence[str]


def choose_game(presenters: Mapping[str, AnyPresenter], games: Sequence[Listing], now: float) -> Screen:
    if not games:
        return Screen(["No game has been finished lately in a channel that you can see. Play one, and come back."])
    choices = []
    for game in games:
        finished, presenter = game.finished, presenters[game.finished.result.game]
        label = f"{presenter.title}, {duration(max(now - finished.when, 1))} ago: {listed(game.names)}"
        note = variant_name(presenter, finished.result.variant).capitalize()
        choices.append(Choice(label, str(finished.table), shorten(note, NOTE_LENGTH)))
    intro = "Step through a finished game with every card face up. Only you see it."
    return Screen(["### Replay", intro, Menu("Choose a game", Tap("replay.open"), tuple(choices))])


def replay_screen(
    presenter: AnyPresenter,
    scene: Scene[Any],
    steps: Sequence[Step],
    number: int,
    board: Sequence[Block],
    bare: Sequence[Block],
) -> Screen:
    last, story = len(steps) - 1, steps[number].story
    if sum(len(block) for block in (*story, *board, *bare) if isinstance(block, str)) > TEXT_LENGTH:
        # Too long for one message. Drop the board's text, most of which the list of hidden cards repeats.
        board = [block for block in board if not isinstance(block, str)] if bare else board
    where = {0: "The deal", last: "The ending"}.get(number, f"Step {number} of {last - 1}")

    def go(label: str, to: int, tone: Tone = Tone.PLAIN) -> Button:
        # Two buttons can lead to one step, and the label keeps their ids apart.
        to = min(max(to, 0), last)
        return Button(label, scene.lasting_tap("replay", f"{to}.{label}"), tone, disabled=to == number)

    # The move comes last, so that on a phone it shares the screen with the buttons.
    blocks: list[Block] = [
        small(f"{presenter.title} replay"),
        *([*bare, Divider()] if bare else []),
        f"### {where}",
        *story,
        *board,
        row(go("First", 0), go("Back", number - 1), go("Next", number + 1, Tone.MAIN), go("Last", last)),
        Menu("Jump to…", scene.lasting_tap("replay"), _jump_choices(steps)),
        row(Button("Get the record", scene.lasting_tap("replay.record"))),
    ]
    return Screen(blocks, presenter.accent)


def record_screen(presenter: AnyPresenter, record: bytes, now: float) -> Screen:
    name = f"{presenter.name}-{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}.json"
    how = small(f"It holds the players' names. `freemove replay {name}` tells the game again.")
    return Screen([f"The record of this game of {presenter.title}:", File(name, record), how], presenter.accent)


def _jump_choices(steps: Sequence[Step]) -> tuple[Choice, ...]:
    """As many steps as a menu holds, evenly spaced."""
    last, gaps = len(steps) - 1, MENU_LENGTH - 1
    numbers = dict.fromkeys(last * part // gaps for part in range(gaps + 1))
    ends = {0: "The deal", last: "The ending"}
    return tuple(Choice(ends.get(n) or f"{n}. {plain(steps[n].story[:1])}", str(n)) for n in numbers)
