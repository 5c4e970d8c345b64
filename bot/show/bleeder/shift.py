"""The night shift: who each patient is, choosing one, and the way from one to the next."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.engine.bleeder.options import FINALE, PATIENTS, Rules
from bot.engine.bleeder.patient import Result
from bot.engine.bleeder.view import View
from bot.engine.options import Options
from bot.show.bleeder.rules import CASES, COMPLICATIONS, OPTION_HELP, in_force
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.screen import Button, Choice, Screen, row
from bot.show.setup import paged_menu
from bot.show.text import clean, listed, shorten, small


def patient_name(number: int) -> str:
    """After the finale the same people come back, in the same order, with new troubles."""
    visit, case = divmod(number - 1, FINALE)
    return _(CASES[case + 1][0]) + (f" ({visit + 1})" if visit else "")


def patient_title(number: int) -> str:
    return _("Patient {number}: {name}").format(number=number, name=patient_name(number))


def briefing(options: Options) -> list[str]:
    """Who the patient is, and the rules in force. There is none for a game without a patient or a complication."""
    rules = Rules.of(options)
    if rules.patient:
        story = _(CASES[rules.patient][1]) if rules.patient in CASES else _("Back again, with something new.")
        return [f"🚑 **{patient_title(rules.patient)}.** {story}", small("\n".join(in_force(rules)))]
    return ["🚑 " + _("**A patient of your own.**"), small("\n".join(in_force(rules)))] if rules.complications else []


def patients_screen(scene: Scene[Any], savers: Mapping[int, Sequence[str]], page: str) -> Screen:
    """`savers` has an entry for each patient whom this server has saved, with the names that may be shown."""
    current = scene.state.setup.options.get("patient")
    choices = []
    for number, options in PATIENTS.items():
        rules, names = Rules.of(options), [clean(name) for name in savers.get(number, ())]
        case = " ".join(f"{COMPLICATIONS[name][0]} {_(OPTION_HELP[name].label)}" for name in rules.complications)
        saved = [_("Saved by {names}").format(names=listed(names))] if names else []
        label = f"{'✅ ' * (number in savers)}{number}. {patient_name(number)}"
        note = shorten(" · ".join([case or in_force(rules)[0], *saved]), 100)
        choices.append(Choice(label, str(number), note, chosen=number == current))
    tap = scene.lasting_tap("patients")
    count = _("This server has saved {saved} of {patients}.").format(saved=len(savers), patients=len(PATIENTS))
    menu = paged_menu(_("Choose a patient"), tap, choices, tap, page)
    how = small(_("To make your own, change any option of the patient that you start from."))
    # Translators: a button, for the patients that a server has made and kept.
    saved_ones = Button(_("Our patients"), scene.lasting_tap("variants"))
    make = row(Button(_("Make a patient"), scene.lasting_tap("options")), saved_ones)
    return Screen(["### " + _("Night shift"), count, *menu, *briefing(scene.state.setup.options), how, make])


def result_line(view: View) -> str:
    """A finished game to share: a square for each turn, and no card."""
    squares = ("🟥" if turn.artery else "🟨" if Result.WASTED in turn.results else "🟩" for turn in view.reveals)
    return f"{'🎉' if view.prognosis.won else '🕯️'} {view.closed}/{view.rules.wounds_to_close} {''.join(squares)}"


def square_key() -> str:
    return _("🟩 a clean turn · 🟨 a bandage wasted · 🟥 an artery")
