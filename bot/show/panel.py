"""A player's private panel: the same in a DM and behind My hand."""

from dataclasses import replace
from typing import Any

from bot.domain.limits import TABLES_PER_PERSON
from bot.domain.tables import Status
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Screen, Tone, above_controls, row, rows
from bot.show.text import small


def panel(presenter: AnyPresenter, scene: Scene[Any], step: str = "") -> Screen:
    state, heading = scene.state, f"### {presenter.title}"
    blocks: list[Block]
    if not state.live:
        ending = "The game is over." if state.status is Status.OVER else "This table has closed."
        blocks = [heading, f"{ending} See <#{state.channel}> for how it ended."]
    elif scene.seat is None:
        blocks = [heading, f"You no longer have a seat at the table in <#{state.channel}>."]
    elif state.pause:
        idle = presenter.hand(replace(scene, prompts=()), "")
        blocks = [*(block for block in idle if isinstance(block, str)), "⏸️ **The game is paused.**"]
    elif not state.seats[scene.seat].attended:
        back = Button("I'm back", scene.lasting_tap("hand"), Tone.MAIN)
        blocks = [heading, "You seemed to be away, so a computer is minding your seat.", row(back)]
    else:
        blocks = _with_deadline(presenter.hand(scene, step), scene)
    link = [row(Button("Go to the table", scene.link))] if scene.link else []
    screen = Screen([*blocks, *link], presenter.accent)
    return screen if scene.preferences.pictures else screen.without_pictures()


def _with_deadline(blocks: list[Block], scene: Scene[Any]) -> list[Block]:
    deadline = next((a.deadline for a in scene.awaited if a.prompt.seat == scene.seat), None)
    return blocks if deadline is None else above_controls(blocks, small(f"Time runs out <t:{deadline}:R>."))


def choose_table(scenes: list[tuple[AnyPresenter, Scene[Any]]]) -> Screen:
    """For someone who sits at several tables."""
    blocks: list[Block] = ["You are at more than one table. Which hand do you want?"]
    buttons = []
    for number, (presenter, scene) in enumerate(scenes[:TABLES_PER_PERSON], 1):
        blocks.append(f"**{number}.** {presenter.title} in <#{scene.state.channel}>")
        buttons.append(Button(f"{number}. {presenter.title}", scene.lasting_tap("hand")))
    return Screen([*blocks, *rows(buttons)])
