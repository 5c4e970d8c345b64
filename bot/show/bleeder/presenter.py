"""Bleeder, as the table shows it."""

from bot.engine.bleeder.options import OPTIONS
from bot.engine.bleeder.view import View
from bot.engine.options import Options
from bot.show.bleeder import shift
from bot.show.bleeder.board import board, details, laid_bare, talk_buttons
from bot.show.bleeder.ending import ending, playtest_facts, progress
from bot.show.bleeder.hand import hand, moves
from bot.show.bleeder.lesson import LESSON
from bot.show.bleeder.rules import FOULS, OPTION_HELP, PAGES, amend, clashes, resolved
from bot.show.bleeder.story import narrate
from bot.show.language import N_, _
from bot.show.presenter import Presenter, Preset
from bot.show.scene import Scene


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
    lobby_lines = staticmethod(shift.lobby_lines)
    option_buttons = staticmethod(shift.option_buttons)
    narrate = staticmethod(narrate)
    board = staticmethod(board)
    board_buttons = staticmethod(talk_buttons)
    details = staticmethod(details)
    hand = staticmethod(hand)
    moves = staticmethod(moves)
    progress = staticmethod(progress)
    ending = staticmethod(ending)
    next_challenge = staticmethod(shift.next_challenge)
    laid_bare = staticmethod(laid_bare)
    playtest_facts = staticmethod(playtest_facts)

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
        return progress(scene.view)
