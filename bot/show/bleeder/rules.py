"""Bleeder's rules and options, as players read them."""

from bot.show.presenter import OptionHelp, Page

PAGES = (
    Page(
        "Summary",
        """\
You are four paramedics with one patient, and you win or lose together.

- Each turn, everyone locks in one card in secret. Then all four are revealed. There are 13 turns.
- A **heart** opens a **wound**.
- Any other card is a **bandage** for the open wound of the same rank. Two bandages close it.
- A bandage with no wound to go on is wasted.
- Three or four hearts in one turn nick an **artery**: those wounds can never be closed.

**Close 9 of the 13 wounds to win.** Talk all you like, but never say which cards you hold.""",
    ),
    Page(
        "Tips",
        """\
- Wounds must be opened before they can be bandaged, so play hearts early, two a turn.
- Use the signal buttons to say whether you mean to play a heart. Computer players listen, and answer.
- Each rank has three bandages and needs two. Wasting one is safe; wasting a second loses that wound.
- A third bandage on a closed wound does no harm, which makes it a good way to pass.""",
    ),
    Page(
        "Rulings",
        """\
Bleeder comes from a game-design blog whose author we could not trace, and who never playtested it. Where its text is \
unclear, we rule as follows.

- **Closed wounds win.** The text asks for open wounds to outnumber closed ones two to one, so that doing nothing \
would win. Its story wants wounds closed, so we swap the two words. The `win` option plays it as printed.
- **A bandage revealed with its own heart is wasted,** because the wound has to be in play already.
- **Hearts lost to an artery count as open,** and bandages for them are wasted.
- **All 13 turns are played.** The table is told once the result is certain, and can then skip to the ending.
- **There is no first player.** Seats only fix the order in which cards are shown.""",
    ),
)

OPTION_HELP = {
    "difficulty": OptionHelp(
        "Difficulty", "Standard: two safe hearts a turn, close 9. Serious: one, close 11. Critical: one, close 12."
    ),
    "safe_hearts": OptionHelp(
        "Safe hearts", "More hearts than this in a turn nick an artery. Overrides the difficulty."
    ),
    "wounds_to_close": OptionHelp("Wounds to close", "How many closed wounds win. Overrides the difficulty."),
    "bandages_to_close": OptionHelp("Bandages to close", "How many bandages close one wound."),
    "same_turn_bandages": OptionHelp("Same-turn bandages", "Whether a bandage works on a heart revealed with it."),
    "win": OptionHelp("Way to win", "Close wounds, or as printed: leave twice as many open as closed."),
}
