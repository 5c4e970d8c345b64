"""What a card would do. A hint claims only what follows from public cards, signals and the reader's own hand."""

from enum import Enum, auto

from bot.engine.bleeder.moves import Intent
from bot.engine.bleeder.patient import Condition
from bot.engine.bleeder.view import View
from bot.engine.cards import Card, Suit
from bot.show.bleeder.shift import safe_hearts
from bot.show.cards import card_name
from bot.show.language import N_, _
from bot.show.screen import Tone


class Use(Enum):
    TREATS = auto()
    OPENS = auto()
    NICKS = auto()
    HARMLESS = auto()
    WASTED = auto()
    LOSES = auto()


CAPTIONS = {
    # Translators: each of these stands over a group of cards, and says what playing one would do.
    Use.TREATS: (Tone.GOOD, N_("Treats a wound")),
    Use.OPENS: (Tone.MAIN, N_("Opens a wound")),
    # Next to OPENS, so that the hearts stay under a finger when a signal arrives.
    Use.NICKS: (Tone.BAD, N_("Risks an artery")),
    Use.HARMLESS: (Tone.PLAIN, N_("Harmless")),
    Use.WASTED: (Tone.PLAIN, N_("Early: risky")),
    Use.LOSES: (Tone.BAD, N_("Early: loses a wound")),
}
"""A hand's groups of buttons, in order, each with its colour and caption."""


def caption(view: View, use: Use) -> str:
    if use is Use.LOSES and view.rules.same_turn_bandages:
        return _("Loses a wound, unless its heart comes too")
    return _(CAPTIONS[use][1])


def use_of(view: View, card: Card) -> Use:
    if card.suit is Suit.HEARTS:
        planned = view.rota if view.silent else [seat for seat, said in view.intents.items() if said is Intent.HEART]
        crowded = len(set(planned) - {view.seat}) >= view.rules.safe_hearts
        return Use.NICKS if crowded and view.prognosis.won is None else Use.OPENS
    condition = view.wounds[card.rank].condition
    settled = condition is Condition.CLOSED or card.rank in view.prognosis.lost
    if settled or card.suit is view.rules.complications.allergy:
        return Use.HARMLESS
    if condition is Condition.OPEN:
        return Use.TREATS
    if Card(card.rank, Suit.HEARTS) not in view.unplayed:
        return Use.HARMLESS  # A set position left its wound out of the game.
    return Use.WASTED if view.to_spare(card.rank) > 0 else Use.LOSES


def hint(view: View, card: Card) -> tuple[Use, str]:
    use = use_of(view, card)
    sentences = _heart(view, card.rank, use) if card.suit is Suit.HEARTS else _bandage(view, card, use)
    case = view.rules.complications
    if use in (Use.TREATS, Use.OPENS) and card.rank in case.urgent and card.rank not in view.prognosis.lost:
        sentences.append(_("It must close by turn {turn}."))
    return use, " ".join(sentences).format(wound=card_name(Card(card.rank, Suit.HEARTS)), turn=case.due)


def _heart(view: View, rank: int, use: Use) -> list[str]:
    if use is Use.NICKS:
        return ["⚠️", _("If the others play the hearts expected of them, it nicks an artery.")]
    if rank in view.prognosis.lost:
        return [_("It opens a wound that can no longer be closed.")]
    deep = rank in view.rules.complications.deep
    return [_("It opens a deep wound.") if deep else _("It opens a wound."), safe_hearts(view.rules)]


def _bandage(view: View, card: Card, use: Use) -> list[str]:
    wound, allergy = view.wounds[card.rank], view.rules.complications.allergy
    if card.suit is allergy:
        return [_("The patient is allergic to it, so it does nothing.")]
    if use is Use.HARMLESS:
        return [
            _("{wound} is closed already.") if wound.condition is Condition.CLOSED else _("{wound} is lost already.")
        ]
    if use is Use.TREATS:
        closes = len(wound.bandages) + 1 >= view.rules.needed(card.rank)
        return [_("It closes {wound}.") if closes else _("It bandages {wound}.")]
    early = (
        _("Unless {wound} comes this turn, it is wasted.")
        if view.rules.same_turn_bandages
        else _("{wound} is not open yet, so it is wasted.")
    )
    if use is Use.LOSES:
        return [early, _("That wound could then never be closed.")]
    elsewhere = set(view.unplayed) - set(view.hand)
    rivals = sum(other.rank == card.rank and other.suit not in (Suit.HEARTS, allergy) for other in elsewhere)
    if rivals < view.to_spare(card.rank):
        return [early, _("That wound can spare it.")]
    return [early, _("That wound can spare it, unless others waste theirs at the same time.")]
