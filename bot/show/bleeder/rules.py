"""Bleeder's rules and options, as players read them. Whatever states the rules in force is made here."""

from collections.abc import Iterable, Iterator
from enum import Enum

from bot.engine.bleeder.moves import BleederFoul
from bot.engine.bleeder.options import PATIENTS, Rules
from bot.engine.bleeder.patient import best_case
from bot.engine.cards import RANK_MARKS, RANKS, Card, Suit
from bot.engine.errors import MalformedError
from bot.engine.options import Options
from bot.show.cards import RANK_NAMES, SUIT_NAMES, card_name, suit_name
from bot.show.language import N_, _
from bot.show.presenter import OptionHelp, Page
from bot.show.text import counted, listed

PAGES = (
    Page(
        N_("Summary"),
        N_("""\
You are four paramedics with one patient, and you win or lose together.

- Each turn, everyone locks in one card in secret. Then all four are revealed. There are 13 turns.
- A **heart** opens a **wound**.
- Any other card is a **bandage** for the open wound of the same rank. Two bandages close it.
- A bandage with no wound to go on is wasted.
- Three or four hearts in one turn nick an **artery**: those wounds can never be closed.

**Close 9 of the 13 wounds to win.** Talk all you like, but never say which cards you hold."""),
    ),
    Page(
        N_("Tips"),
        N_("""\
- Wounds must be opened before they can be bandaged, so play hearts early, two a turn.
- Picking a heart tells the team that one is coming. Computer players listen, and make room.
- Each rank has three bandages and needs two. Wasting one is safe; wasting a second loses that wound.
- A third bandage on a closed wound does no harm, which makes it a good way to pass.
- On the chart, a red wound is open, a green one closed and a black one lost. A small cross is a wasted bandage."""),
    ),
    Page(
        N_("Night shift"),
        N_("""\
Patients of our own: twelve who each get harder, and then a shift that goes on. Once you have won the usual game, \
`/bleeder` opens on your next one. **Patients** in the lobby lists them, and lets you make your own from these \
complications:

- ⏱️ **Urgent** wounds are lost unless they are closed by the end of a given turn.
- 🩸 **Blood.** After each reveal, every wound that is open, or lost once opened, drains one drop. With the last drop \
you lose, however many wounds are closed.
- 🤧 **Allergy.** Bandages of one suit do nothing, so no wound has one to spare.
- 🕳️ **Deep** wounds need one more bandage.
- 🔇 **Silence.** On some turns nobody may signal or talk. The board names whose turn it is for the heart."""),
    ),
    Page(
        N_("Rulings"),
        N_("""\
Bleeder comes from a game-design blog whose author we could not trace, and who never playtested it. Where its text is \
unclear, we rule as follows.

- **Closed wounds win.** The text asks for open wounds to outnumber closed ones two to one, so that doing nothing \
would win. Its story wants wounds closed, so we swap the two words. The `win` option plays it as printed.
- **A bandage revealed with its own heart is wasted,** because the wound has to be in play already.
- **Hearts lost to an artery count as open,** and bandages for them are wasted.
- **All 13 turns are played.** The table is told once the result is certain, and can then skip to the ending.
- **A game that is ended once its result is certain has that result,** so that ending it erases no loss.
- **There is no first player.** Seats only fix the order in which cards are shown."""),
    ),
)

CASES = {
    1: (N_("The Baker"), N_("The bread knife slipped, thirteen times, and nothing else is wrong.")),
    2: (N_("The Duchess"), N_("Her arteries are very fine.")),
    3: (N_("The Courier"), N_("She cannot wait.")),
    4: (N_("The Count"), N_("For once, the blood is his own.")),
    5: (N_("The Gardener"), N_("She has had enough of spades.")),
    6: (N_("The Knight"), N_("The lance went deep.")),
    7: (N_("The Mime"), N_("He insists on silence.")),
    8: (N_("The Viking"), N_("Deep wounds stay open for longer, and he has little blood to give them.")),
    9: (N_("The Jester"), N_("The urgent wounds come first, but the others bleed while they wait.")),
    10: (N_("The Burglar"), N_("Allergic to diamonds and short of blood, she needs each bandage on time.")),
    11: (N_("The Golfer"), N_("Allergic to clubs and bleeding fast, he has urgent wounds as well.")),
    12: (N_("The Surgeon"), N_("Your own chief is on the table, and only one wound may be lost.")),
}
"""Each patient's name and story. A story gives no figure, since the rules in force follow it."""
_RANKS = {RANK_MARKS[rank]: RANK_NAMES[rank] for rank in RANKS}
_SUITS = {suit.name.lower(): name for suit, name in SUIT_NAMES.items()}

OPTION_HELP = {
    "difficulty": OptionHelp(
        N_("Difficulty"),
        N_("Standard: two safe hearts a turn, close 9. Serious: one, close 11. Critical: one, close 12."),
        {"standard": N_("standard"), "serious": N_("serious"), "critical": N_("critical")},
    ),
    "safe_hearts": OptionHelp(
        N_("Safe hearts"), N_("More hearts than this in a turn nick an artery. Overrides the difficulty.")
    ),
    "wounds_to_close": OptionHelp(N_("Wounds to close"), N_("How many closed wounds win. Overrides the difficulty.")),
    "bandages_to_close": OptionHelp(N_("Bandages to close"), N_("How many bandages close one wound.")),
    "same_turn_bandages": OptionHelp(
        N_("Same-turn bandages"), N_("Whether a bandage works on a heart revealed with it.")
    ),
    "win": OptionHelp(
        N_("Way to win"),
        N_("Close wounds, or as printed: leave twice as many open as closed."),
        {"closed": N_("close wounds"), "as_printed": N_("as printed")},
    ),
    "patient": OptionHelp(
        N_("Patient"),
        N_("A case of the night shift, from 1 (easy) upwards. It sets the other options."),
        {"automatic": N_("none")} | {str(number): name for number, (name, _story) in CASES.items()},
    ),
    "urgent": OptionHelp(N_("Urgent wounds"), N_("Ranks that are lost unless closed in time, such as A 2 3."), _RANKS),
    "due": OptionHelp(N_("Deadline"), N_("The turn by which urgent wounds must be closed.")),
    "blood": OptionHelp(
        N_("Blood"), N_("Drops of blood. Each open or lost wound drains one a turn."), {"automatic": N_("no limit")}
    ),
    "allergy": OptionHelp(N_("Allergy"), N_("A suit whose bandages do nothing: diamonds, clubs or spades."), _SUITS),
    "deep": OptionHelp(N_("Deep wounds"), N_("Ranks that need one more bandage, such as J Q K."), _RANKS),
    "silent": OptionHelp(N_("Silent turns"), N_("Turns on which nobody may signal, such as 4 8.")),
}

COMPLICATIONS = {
    "urgent": ("⏱️", N_("Urgent: close {urgent} by the end of turn {due}.")),
    "blood": ("🩸", N_("Blood: {blood}. Each open or lost wound drains a drop a turn, and the last is fatal.")),
    "allergy": ("🤧", N_("Allergy: {allergy} do nothing.")),
    "deep": ("🕳️", N_("Deep: it takes one more bandage to close {deep}.")),
    "silent": ("🔇", N_("Silence: nobody may signal on turn {silent}.")),
}
"""The sign and the rule of each."""

FOULS: dict[Enum, str] = {
    BleederFoul.ALREADY_LOCKED_IN: N_("You have locked in this turn, and a card once laid cannot be changed."),
    BleederFoul.ALREADY_SAID: N_("You have already said that."),
    BleederFoul.TOO_MANY_SIGNALS: N_("That is enough signals for one turn. Say the rest in the chat."),
    BleederFoul.RESULT_NOT_CERTAIN: N_("The result is not certain yet, so play on."),
    BleederFoul.ALREADY_VOTED_TO_FINISH: N_("You have already voted to finish."),
    BleederFoul.SILENT_TURN: N_("This patient allows no signals on this turn."),
}


def in_force(rules: Rules) -> list[str]:
    """The goal, and then a line for each complication."""
    goal = [
        _("Leave twice as many wounds open as closed.")
        if rules.as_printed
        else counted(rules.wounds_to_close, "Close {n} wound.", "Close {n} wounds."),
        safe_hearts(rules),
    ]
    if rules.bandages_to_close != 2:
        goal.append(counted(rules.bandages_to_close, "{n} bandage closes a wound.", "{n} bandages close a wound."))
    if rules.same_turn_bandages:
        goal.append(_("A bandage works on a heart revealed with it."))
    facts = {
        "urgent": wound_list(rules.urgent),
        "due": rules.due,
        "blood": rules.blood,
        "allergy": rules.allergy and suit_name(rules.allergy),
        "deep": wound_list(rules.deep),
        "silent": listed([str(turn) for turn in rules.silent], "or"),
    }
    present = (COMPLICATIONS[name] for name in rules.complications)
    return [" ".join(goal), *(f"{sign} {_(rule).format(**facts)}" for sign, rule in present)]


def safe_hearts(rules: Rules) -> str:
    return counted(rules.safe_hearts, "{n} heart a turn is safe.", "{n} hearts a turn are safe.")


def wound_list(ranks: Iterable[int]) -> str:
    return listed([card_name(Card(rank, Suit.HEARTS)) for rank in ranks])


def amend(old: Options, new: Options) -> Options:
    """Changing one of a patient's options makes a patient of one's own, and a difficulty chosen later replaces them."""
    changed = {name: value for name, value in new.items() if name != "patient" and old.get(name) != value}
    if "patient" in new and changed and "difficulty" not in changed:
        new = PATIENTS[int(new["patient"])] | changed
    elif "patient" in new and changed and old.get("patient") == new["patient"]:
        new = changed
    if reason := _hopeless(Rules.of(new)):
        raise MalformedError(reason)
    return new


def clashes(options: Options) -> Iterator[str]:
    rules = Rules.of(options)
    if rules.patient:
        return
    if rules.as_printed and "wounds_to_close" in options:
        yield _("Wounds to close has no effect when you win as printed. To use it, set the way to win to close wounds.")
    elif "due" in options and not rules.urgent:
        yield _("The deadline has no effect until some wounds are urgent.")
    # A lobby or a server's defaults may have been stored before such options were refused.
    if reason := _hopeless(rules):
        yield reason


def _hopeless(rules: Rules) -> str | None:
    most, drained = best_case(rules)
    if most < rules.wounds_to_close and not rules.as_printed:
        reason = _("These options cannot be won: at most {most} wounds can close, and {goal} must.")
    elif rules.blood and rules.blood <= drained:
        reason = _("These options cannot be won: at least {drained} drops of blood drain. Give the patient more.")
    else:
        return None
    return " ".join([reason.format(most=most, goal=rules.wounds_to_close, drained=drained), *in_force(rules)[1:]])
