"""Bleeder, as the table shows it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot.domain.refusals import RefusedError, Why
from bot.engine.bleeder.moves import Finish, Intent, Move, Play, Signal
from bot.engine.bleeder.options import DIFFICULTIES, OPTIONS
from bot.engine.bleeder.view import Event, View
from bot.engine.contract import Company
from bot.engine.options import Options
from bot.show.bleeder import bare, board, ending, hand, lesson, rules, story
from bot.show.bleeder.clashes import clashes
from bot.show.bleeder.fouls import FOULS
from bot.show.presenter import Presenter
from bot.show.scene import Scene
from bot.show.screen import Block


class BleederPresenter(Presenter[View]):
    name = "bleeder"
    title = "Bleeder"
    blurb = "Four paramedics, one patient. Play cards in secret, all at once, to close the wounds together."
    opening = (
        "🚑 **The patient is on the table.** A heart opens a wound; the other cards of its rank bandage it. "
        "Too many hearts in one turn nick an artery, so say what you mean to play."
    )
    accent = 0xE5484D
    score_unit = "wounds closed"
    seat_counts = range(4, 5)
    options = OPTIONS
    option_help = rules.OPTION_HELP
    rules = rules.PAGES
    lesson = lesson.LESSON
    fouls = FOULS

    def rounds(self, seats: int, options: Options) -> int:
        # Each of the 13 turns waits for the talk, and then for the slowest card.
        return 26

    def clashes(self, options: Options) -> Iterable[str]:
        return clashes(options)

    def narrate(self, scene: Scene[View], events: Sequence[Event]) -> list[str]:
        return story.narrate(scene.names, events)

    def board(self, scene: Scene[View]) -> list[Block]:
        return board.board(scene)

    def board_buttons(self, scene: Scene[View]) -> list[Block]:
        return board.talk_buttons(scene)

    def hand(self, scene: Scene[View], step: str) -> list[Block]:
        return hand.hand(scene, step)

    def moves(self, view: View, company: Company, arg: str) -> Sequence[Move]:
        assert view.seat is not None
        match arg.split("."):
            case ["play", index]:
                return [Play(view.seat, view.hand[int(index)])]
            case ["say", _, turn] if int(turn) != view.turn:
                raise RefusedError(Why.STALE)
            case ["say", intent, *_]:
                return [Signal(view.seat, Intent(intent))]
        return [Finish(view.seat)]

    def laid_bare(self, names: Sequence[str], views: Sequence[View], report: Mapping[str, Any]) -> list[Block]:
        return bare.laid_bare(names, views)

    def ending(self, scene: Scene[View]) -> list[Block]:
        return ending.ending(scene.view, scene.names, scene.plain_names)

    def next_challenge(self, view: View, options: Options) -> tuple[str, Options] | None:
        won, levels = view.rules, list(DIFFICULTIES)
        later = levels[levels.index(str(options.get("difficulty", levels[0]))) + 1 :]
        harder = [level for level in later if int(DIFFICULTIES[level]["wounds_to_close"]) > won.wounds_to_close]
        if not view.prognosis.won or won.as_printed or not harder:
            return None
        # Dials would override the new difficulty.
        kept = {name: value for name, value in options.items() if name not in DIFFICULTIES[harder[0]]}
        return "Next level", kept | {"difficulty": harder[0]}
