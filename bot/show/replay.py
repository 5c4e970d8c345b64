"""/replay: choosing a finished game, and stepping through it."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct

from bot.domain.results import Finished
from bot.show.language import _, ago, pgettext
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import MENU_LENGTH, Block, Button, Choice, Divider, File, Menu, Screen, Tone, plain, row
from bot.show.stats import variant_name
from bot.show.tap import Tap
from bot.show.text import isolate, listed, shorten, small

TEXT_LENGTH = 3600
NOTE_LENGTH = 100


class Step(Struct, frozen=True):
    moves_made: int
    story: Sequence[str]
    change_of_seat: bool = False


class Listing(Struct, frozen=True):
    finished: Finished
    people: Sequence[str]
    typed: Mapping[int, str]
    """By move, the words that may be shown. House rules are the first moves."""


def choose_game(presenters: Mapping[str, AnyPresenter], games: Sequence[Listing], now: float) -> Screen:
    if not games:
        return Screen([_("No game has been finished lately in a channel that you can see. Play one, and come back.")])
    choices = []
    for game in games:
        finished, presenter = game.finished, presenters[game.finished.result.game]
        title = _(presenter.title) if finished.result.daily is None else _("Daily patient")
        label = f"{title}, {ago(max(now - finished.when, 1))}: {listed([isolate(name) for name in game.people])}"
        note = plain([variant_name(presenter, finished.result.variant, finished.result.house_rules, game.typed)])
        choices.append(Choice(label, str(finished.table), shorten(note, NOTE_LENGTH)))
    intro = _("Step through a finished game with every card face up. Only you see it.")
    return Screen(["### " + _("Replay"), intro, Menu(_("Choose a game"), Tap("replay.open"), tuple(choices))])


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
    where = _ends(last).get(number) or _("Step {number} of {steps}").format(number=number, steps=last - 1)

    def go(label: str, key: str, to: int, tone: Tone = Tone.PLAIN) -> Button:
        # Two buttons can lead to one step, and the key keeps their ids apart.
        to = min(max(to, 0), last)
        return Button(label, scene.lasting_tap("replay", f"{to}.{key}"), tone, disabled=to == number)

    # The move comes last, so that on a phone it shares the screen with the buttons.
    blocks: list[Block] = [
        small(_("{game} replay").format(game=_(presenter.title))),
        *([*bare, Divider()] if bare else []),
        f"### {where}",
        *story,
        *board,
        row(
            go(pgettext("replay step", "First"), "first", 0),
            go(_("Back"), "back", number - 1),
            go(_("Next"), "next", number + 1, Tone.MAIN),
            go(pgettext("replay step", "Last"), "last", last),
        ),
        Menu(_("Jump to…"), scene.lasting_tap("replay"), _jump_choices(steps)),
        row(Button(_("Get the record"), scene.lasting_tap("replay.record"))),
    ]
    return Screen(blocks, presenter.accent)


def record_screen(presenter: AnyPresenter, record: bytes, now: float) -> Screen:
    name = f"{presenter.name}-{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}.json"
    intro = _("The record of this game of {game}:").format(game=_(presenter.title))
    how = _("It holds the players' names, and how each voted. `freemove replay {file}` tells the game again.")
    return Screen([intro, File(name, record), small(how.format(file=name))], presenter.accent)


def _ends(last: int) -> dict[int, str]:
    return {0: _("The deal"), last: _("The ending")}


def _jump_choices(steps: Sequence[Step]) -> tuple[Choice, ...]:
    """As many steps as a menu holds, evenly spaced."""
    last, gaps = len(steps) - 1, MENU_LENGTH - 1
    numbers = dict.fromkeys(last * part // gaps for part in range(gaps + 1))
    ends = _ends(last)
    return tuple(Choice(ends.get(n) or f"{n}. {plain(steps[n].story[:1])}", str(n)) for n in numbers)
