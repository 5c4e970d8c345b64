"""A whole game, told from its deal to wherever its record stops. It is for the command line, so it stays in English."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import Block
from bot.show.text import listed


def retelling(presenter: AnyPresenter, scene: Scene[Any], deal: Sequence[Block], last: Sequence[Block]) -> list[Block]:
    """`deal` and `last` are the cards laid bare before the first move and after the last."""
    story = [
        line
        for move, events in scene.moves()
        for line in (*_arrivals(scene, move), *presenter.narrate(scene.at(move), events))
    ]
    blocks: list[Block] = [f"## {presenter.title}, with {listed(scene.credits)}", *_options(scene.state.setup.options)]
    blocks += ["", "### The deal", *deal, ""]
    blocks += ["### The play", *story, ""] if story else []
    if not scene.prompts:
        return [*blocks, *presenter.ending(scene), "", "### Details", *presenter.details(scene)]
    return [*blocks, "### The game is not over", *presenter.details(scene), *(["", *last] if scene.log else [])]


def _arrivals(scene: Scene[Any], move: int) -> list[str]:
    seats = [sitting.seat for sitting in scene.state.sittings if move and sitting.since == move]
    return [f"Seat {seat + 1} is now played by {scene.name_at(seat, move)}." for seat in seats]


def _options(options: Mapping[str, object]) -> list[str]:
    return [f"Options: {', '.join(f'{name}={value}' for name, value in options.items())}"] if options else []
