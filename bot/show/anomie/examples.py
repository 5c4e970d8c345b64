"""Every example that a screen offers for typing. Tests check that each can be read in every language."""

from bot.show.language import N_

# Translators: examples of what a player might type. Write them as a player of your language would.
JOKERS = (
    N_("everyone pass your hand to the left"),
    N_("seize a hand"),
    N_("every queen costs its player 4"),
    N_("burn the OUT pile"),
)
HOUSE_RULES = (N_("spades count double"), N_("every queen costs its player 4"))
