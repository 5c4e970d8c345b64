"""Bleeder, as the table shows it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from bot.domain.refusals import RefusedError, Why
from bot.engine.bleeder.moves import Finish, Intent, Move, Play, Signal
from bot.engine.bleeder.options import DIFFICULTIES, OPTIONS
from bot.engine.bleeder.shift import PATIENTS
from bot.engine.bleeder.view import Event, View
from bot.engine.contract import Company
from bot.engine.options import Options
from bot.show.bleeder import bare, board, credit, ending, hand, lesson, rules, shift, story
from bot.show.bleeder.clashes import clashes
from bot.show.bleeder.fouls import FOULS
from bot.show.language import N_, _
from bot.show.presenter import Presenter, Preset
from bot.show.scene import Scene
from bot.show.screen import Block
from bot.show.text import counted


class BleederPresenter(Presenter[View]):
    name = "bleeder"
    title = N_("Bleeder")
    blurb = N_("Four paramedics, one patient. Play cards in secret, all at once, to close the wounds together.")
    opening = N_(
        "🚑 **A heart opens a wound.** Other cards of its rank bandage it. Say your plan, then play from **My hand**."
    )
    accent = 0xE5484D
    score_unit = N_("wounds closed")
    seat_counts = range(4, 5)
    options = OPTIONS
    option_help = rules.OPTION_HELP
    presets = (Preset(N_("Night shift"), {"patient": 1}, verb="shift"),)
    team_record = N_("Patients saved: {won} of {games}")
    rules = rules.PAGES
    lesson = lesson.LESSON
    fouls = FOULS

    def rounds(self, seats: int, options: Options) -> int:
        # Each of the 13 turns waits for the talk, and then for the slowest card.
        return 26

    def opening_under(self, options: Options) -> str:
        # Whoever is past the first patient knows the game, and needs the case instead.
        patient = int(options.get("patient", 1))
        return shift.briefing(patient)[0] if patient > 1 else super().opening_under(options)

    def lobby_lines(self, scene: Scene[Any]) -> list[Block]:
        patient = scene.state.setup.options.get("patient")
        return [*shift.briefing(int(patient))] if patient else []

    def clashes(self, options: Options) -> Iterable[str]:
        return clashes(options)

    def narrate(self, scene: Scene[View], events: Sequence[Event]) -> list[str]:
        return story.narrate(scene.names, events, partial(credit.players, scene))

    def board(self, scene: Scene[View]) -> list[Block]:
        return board.board(scene)

    def board_buttons(self, scene: Scene[View]) -> list[Block]:
        return board.talk_buttons(scene)

    def details(self, scene: Scene[View]) -> list[str]:
        return board.details(scene.view)

    def notification(self, scene: Scene[View]) -> str:
        view = scene.view
        return _("Your turn in Bleeder: turn {turn} of {turns}.").format(turn=view.turn, turns=view.turns)

    def result(self, scene: Scene[View]) -> str:
        closed = counted(scene.view.closed, "{n} wound closed", "{n} wounds closed")
        return f"{ending.verdict(scene.view)} ({closed})"

    def hand(self, scene: Scene[View], step: str) -> list[Block]:
        return hand.hand(scene, step)

    def moves(self, view: View, company: Company, arg: str) -> Sequence[Move]:
        assert view.seat is not None
        match arg.split("."):
            case ["play", index]:
                return [Play(view.seat, view.hand[int(index)])]
            case ["say", _intent, turn] if int(turn) != view.turn:
                raise RefusedError(Why.STALE)
            case ["say", intent, *_turn]:
                return [Signal(view.seat, Intent(intent))]
        return [Finish(view.seat)]

    def laid_bare(self, names: Sequence[str], views: Sequence[View], report: Mapping[str, Any]) -> list[Block]:
        return bare.laid_bare(names, views)

    def ending(self, scene: Scene[View]) -> list[Block]:
        return ending.ending(scene.view, scene.names, players=partial(credit.players, scene))

    def rematch_label(self, view: View) -> str:
        return _("Try again") if view.rules.patient and not view.prognosis.won else super().rematch_label(view)

    def next_challenge(self, view: View, options: Options) -> tuple[str, Options] | None:
        if patient := view.rules.patient:
            onwards = view.prognosis.won and patient + 1 in PATIENTS
            return (_("Next patient"), {"patient": patient + 1}) if onwards else None
        won, levels = view.rules, list(DIFFICULTIES)
        later = levels[levels.index(str(options.get("difficulty", levels[0]))) + 1 :]
        harder = [level for level in later if int(DIFFICULTIES[level]["wounds_to_close"]) > won.wounds_to_close]
        if not view.prognosis.won or won.as_printed or not harder:
            return None
        # Dials would override the new difficulty.
        kept = {name: value for name, value in options.items() if name not in DIFFICULTIES[harder[0]]}
        return _("Next level"), kept | {"difficulty": harder[0]}
