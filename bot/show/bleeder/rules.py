"""Bleeder's rules and options, as players read them."""

from bot.show.bleeder.shift import CASES
from bot.show.language import N_
from bot.show.presenter import OptionHelp, Page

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
- Use the signal buttons to say whether you mean to play a heart. Computer players listen, and answer.
- Each rank has three bandages and needs two. Wasting one is safe; wasting a second loses that wound.
- A third bandage on a closed wound does no harm, which makes it a good way to pass.
- On the chart, a red wound is open, a green one closed and a black one lost. A small cross is a wasted bandage."""),
    ),
    Page(
        N_("Night shift"),
        N_("""\
Twelve patients of our own, each harder than the last. Tap **Night shift** in the lobby to meet your next one. From \
the second on, only one heart a turn is safe. These complications come alone at first, and then together:

- ⏱️ **Urgent** wounds are lost unless they are closed by the end of a given turn.
- 🩸 **Blood.** After each reveal, every wound that is open, or lost once opened, drains one drop. With the last drop \
you lose, however many wounds are closed.
- 🤧 **Allergy.** Bandages of one suit do nothing, so no wound has one to spare.
- 🕳️ **Deep** wounds need all three of their bandages.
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
- **There is no first player.** Seats only fix the order in which cards are shown."""),
    ),
)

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
        N_("A case of the night shift, from 1 (easy) to 12. It sets the other options."),
        {"automatic": N_("none")} | {str(number): name for number, (name, _case) in CASES.items()},
    ),
    "blood": OptionHelp(N_("Blood"), N_("Drops of blood. Each open or lost wound drains one a turn.")),
    "deep": OptionHelp(N_("Deep wounds"), N_("Ranks that need one more bandage, such as J Q K.")),
    "allergy": OptionHelp(N_("Allergy"), N_("A suit whose bandages do nothing: diamonds, clubs or spades.")),
    "urgent": OptionHelp(N_("Urgent wounds"), N_("Ranks that are lost unless closed in time, such as A 2 3.")),
    "due": OptionHelp(N_("Deadline"), N_("The turn by which urgent wounds must be closed.")),
    "silent": OptionHelp(N_("Silent turns"), N_("Turns on which nobody may signal, such as 4 8.")),
}
