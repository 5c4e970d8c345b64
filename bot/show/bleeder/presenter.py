"""Bleeder, as the table shows it."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.engine.bleeder.options import OPTIONS, PATIENTS, SAVE_RATES, Rules, resolved
from bot.engine.bleeder.patient import TURN_SIZE, Result
from bot.engine.bleeder.view import View
from bot.engine.options import Options
from bot.show.bleeder import shift
from bot.show.bleeder.board import board, details, talk_buttons
from bot.show.bleeder.ending import ending, verdict
from bot.show.bleeder.hand import hand, moves
from bot.show.bleeder.lesson import LESSON
from bot.show.bleeder.rules import FOULS, OPTION_HELP, PAGES, amend, clashes
from bot.show.bleeder.story import narrate
from bot.show.cards import card_list, card_name
from bot.show.language import N_, _
from bot.show.presenter import Presenter, Preset
from bot.show.scene import Scene
from bot.show.screen import Block, Button
from bot.show.text import counted, small


class BleederPresenter(Presenter[View]):
    name = "bleeder"
    title = N_("Bleeder")
    blurb = N_("Four paramedics, one patient. Play cards in secret, all at once, to close the wounds together.")
    opening = N_("🚑 **A heart opens a wound.** Other cards of its rank bandage it. Play from **My hand**.")
    accent = 0xE5484D
    score_unit = N_("wounds closed")
    seat_counts = range(4, 5)
    options = OPTIONS
    option_help = OPTION_HELP
    presets = (Preset(N_("Night shift"), {"patient": 1}, verb="shift", undo=N_("Printed game")),)
    team_record = N_("Patients saved: {won} of {games}")
    rules = PAGES
    lesson = LESSON
    fouls = FOULS

    amend = staticmethod(amend)
    resolved = staticmethod(resolved)
    clashes = staticmethod(clashes)
    terms = staticmethod(shift.briefing)
    narrate = staticmethod(narrate)
    board = staticmethod(board)
    board_buttons = staticmethod(talk_buttons)
    details = staticmethod(details)
    hand = staticmethod(hand)
    moves = staticmethod(moves)
    ending = staticmethod(ending)

    def rounds(self, seats: int, options: Options) -> int:
        # Each of the 13 turns waits for the talk, and then for the slowest card.
        return 26

    def opening_under(self, options: Options) -> str:
        # Whoever has come to a patient knows the game, and needs the case instead.
        return "\n".join(shift.briefing(options)) or super().opening_under(options)

    def notification(self, scene: Scene[View]) -> str:
        view = scene.view
        return _("Your turn in Bleeder: turn {turn} of {turns}.").format(turn=view.turn, turns=view.turns)

    def result(self, scene: Scene[View]) -> str:
        return self.progress(scene.view)

    def lobby_lines(self, scene: Scene[Any]) -> list[Block]:
        options = scene.state.setup.options
        odds = SAVE_RATES.get(int(options.get("patient", 0)), scene.state.odds)
        if odds is None or not options:
            return []
        percent = 5 * round(20 * odds)
        sentence = {
            0: _("Sharp computers almost never save this patient."),
            100: _("Sharp computers nearly always save this patient."),
        }.get(percent, _("Sharp computers save this patient about {percent}% of the time."))
        lines = ["🤖 " + sentence.format(percent=percent)]
        if "patient" in options and len(options) > 1:
            lines.append(_("Your own options are kept, for when the patient is set to none."))
        return [small("\n".join(lines))]

    def option_buttons(self, scene: Scene[Any]) -> list[Button]:
        return [Button(_("Patients"), scene.lasting_tap("patients"))]

    def progress(self, view: View) -> str:
        stage = verdict(view) if view.over else _("Turn {turn} of {turns}").format(turn=view.turn, turns=view.turns)
        return f"{stage} ({counted(view.closed, '{n} wound closed', '{n} wounds closed')})"

    def next_challenge(self, view: View, options: Options) -> tuple[str, Options] | None:
        """There is one ladder, and the usual game is its first rung."""
        onwards = (view.rules.patient or 0) + 1
        if not view.prognosis.won or onwards not in PATIENTS or not (view.rules.patient or view.rules == Rules.of({})):
            return None
        return _("Next patient"), {"patient": onwards}

    def laid_bare(self, names: Sequence[str], views: Sequence[View], report: Mapping[str, Any]) -> list[Block]:
        return [
            (_("**{name}:** {cards}, with {card} locked in") if view.laid else _("**{name}:** {cards}")).format(
                name=name, cards=card_list(view.hand) or _("no cards"), card=card_name(view.laid)
            )
            for name, view in zip(names, views, strict=True)
        ]

    def playtest_facts(self, view: View) -> Mapping[str, Sequence[int | str | None]]:
        facts = {
            "arteries": sum(reveal.artery for reveal in view.reveals),
            "wasted_bandages": sum(reveal.results.count(Result.WASTED) for reveal in view.reveals),
            "certain_after": view.certain_after,
        }
        return {column: [value] * TURN_SIZE for column, value in facts.items()}
