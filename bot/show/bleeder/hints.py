"""What a card would do, from public cards and signals alone."""

from enum import Enum, auto

from bot.engine.bleeder.moves import Intent
from bot.engine.bleeder.options import Rules
from bot.engine.bleeder.patient import Condition
from bot.engine.bleeder.view import View
from bot.engine.cards import Card, Suit
from bot.show.cards import RANK_NAMES
from bot.show.screen import Tone


class Use(Enum):
    TREATS = auto()
    OPENS = auto()
    NICKS = auto()
    HARMLESS = auto()
    WASTED = auto()
    LOSES = auto()


GROUPS = {
    Use.TREATS: (Tone.GOOD, "This bandages an open wound:", "These bandage an open wound:"),
    Use.OPENS: (Tone.MAIN, "This opens a wound:", "These open a wound:"),
    # Next to OPENS, so that the hearts stay under a finger when a signal arrives.
    Use.NICKS: (
        Tone.BAD,
        "With the hearts planned, this nicks an artery:",
        "With the hearts planned, these nick an artery:",
    ),
    Use.HARMLESS: (Tone.PLAIN, "This is not needed, and does no harm:", "These are not needed, and do no harm:"),
    Use.WASTED: (Tone.PLAIN, "This would be wasted, but lose no wound:", "These would be wasted, but lose no wound:"),
    Use.LOSES: (Tone.BAD, "This would be wasted, and lose a wound:", "These would be wasted, and lose a wound:"),
}
"""A hand's buttons, in order: their colour, and the caption over one card and over several."""
UNLESS_OPENED = {
    Use.WASTED: (
        Tone.PLAIN,
        "Unless its heart comes this turn, this is wasted, but loses no wound:",
        "Unless their hearts come this turn, these are wasted, but lose no wound:",
    ),
    Use.LOSES: (
        Tone.BAD,
        "Unless its heart comes this turn, this is wasted, and loses a wound:",
        "Unless their hearts come this turn, these are wasted, and lose a wound:",
    ),
}


def groups(rules: Rules) -> dict[Use, tuple[Tone, str, str]]:
    return GROUPS | UNLESS_OPENED if rules.same_turn_bandages else GROUPS


def hint(view: View, card: Card) -> tuple[Use, str]:
    wound, rank = view.wounds[card.rank], RANK_NAMES[card.rank]
    if card.suit is Suit.HEARTS:
        others = [seat for seat, said in view.intents.items() if said is Intent.HEART and seat != view.seat]
        if len(others) >= view.rules.safe_hearts and view.prognosis.won is None:
            return Use.NICKS, f"It opens the {rank}. ⚠️ With the hearts that others plan, it would nick an artery."
        if card.rank in view.prognosis.lost:
            return Use.OPENS, f"It opens the {rank}, which can no longer be closed."
        return Use.OPENS, f"It opens the {rank}, ready to be bandaged."
    if wound.condition is Condition.CLOSED:
        return Use.HARMLESS, f"The {rank} is closed already, so this does no harm."
    if card.rank in view.prognosis.lost:
        return Use.HARMLESS, f"The {rank} is lost already, so this does no harm."
    if wound.condition is Condition.OPEN:
        closes = len(wound.bandages) + 1 >= view.rules.bandages_to_close
        return Use.TREATS, f"It closes the {rank}." if closes else f"It bandages the {rank}."
    unless = " unless its heart is played this turn" if view.rules.same_turn_bandages else ""
    left = sum(other.rank == card.rank and other.suit is not Suit.HEARTS for other in view.unplayed)
    if left > view.rules.bandages_to_close:
        return Use.WASTED, f"No wound yet: this would be wasted{unless}. The {rank} has a bandage to spare."
    return Use.LOSES, f"No wound yet: this would be wasted{unless}, and the {rank} could then never be closed."
