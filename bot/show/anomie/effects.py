"""A Joker's exact effect in plain English, and why its words could not be read."""

from collections.abc import Sequence
from typing import assert_type

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Effect, Party
from bot.reader import Doubt
from bot.show.anomie.effect_moves import moving
from bot.show.anomie.effect_nouns import Nouns, is_several, kind
from bot.show.cards import RANK_NAMES, SUIT_NAMES
from bot.show.text import cards_count, counted, listed

_DOUBTS = {
    Doubt.TOO_LONG: f"That is too long. A Joker's words can be {fx.MAX_TEXT} characters at most.",
    Doubt.UNKNOWN_NAME: "That seems to name someone who is not at this table. Check the name.",
    Doubt.AMBIGUOUS_NAME: "That name fits more than one player. Type it in full.",
    Doubt.NEGATION: "That says what should not happen. Say what should.",
    Doubt.UNDECIDED: "That sounds like a maybe or an if. Settle on one move.",
    Doubt.JOKER_BACK: "A Joker cannot bring itself back to your hand. Taking another Joker is fine.",
    Doubt.INCOMPLETE: "Something is missing. Say which cards, whose they are and where they go.",
    Doubt.NOT_UNDERSTOOD: "The bot could not find a move in those words.",
}


def explain(doubt: Doubt) -> str:
    return _DOUBTS[doubt]


def describe(effect: Effect, names: Sequence[str], seat: int) -> str:
    """One or two whole sentences. `seat` played the Joker, and `names` are already safe to print."""
    # Names are put in last, so that "sam_99" keeps its small letter at the start of a sentence.
    nouns = Nouns([f"{{{number}}}" for number in range(len(names))], seat)
    sentences = _told(effect, nouns).replace(",,", ",").replace(",.", ".").replace(",;", ";").rstrip(",")
    return f"{sentences[0].upper()}{sentences[1:]}.".format(*names)


def _told(effect: Effect, nouns: Nouns) -> str:
    if isinstance(effect, fx.MoveCards):
        return moving(effect, nouns)
    if isinstance(effect, fx.Show):
        only = "" if effect.to in (Party.EACH, Party.OTHERS) else " only"
        return f"{nouns.cards(effect.cards).does('is', 'are')} shown to {nouns.who(effect.to).text}{only}"
    if isinstance(effect, fx.ScoreChange):
        return _score_change(effect, nouns)
    if isinstance(effect, fx.CardValue):
        return _card_value(effect, nouns)
    if isinstance(effect, fx.TurnChange):
        return _turn_change(effect, nouns)
    if isinstance(effect, fx.Setting):
        return _setting(effect, nouns)
    if isinstance(effect, fx.EndGame):
        if effect.winner is None:
            return "the game ends now, and the piles are scored as they stand"
        return f"the game ends now, and {nouns.who(effect.winner).does('wins')}"
    assert_type(effect, fx.HouseRule)
    return "this is a house rule, kept on the players' honour. The bot will move no cards"


def _score_change(effect: fx.ScoreChange, nouns: Nouns) -> str:
    score = nouns.whose(effect.who, "final score").text
    match effect:
        case fx.Points():
            return _points(effect, nouns)
        case fx.Multiply(times=1, over=2):
            return f"{score} is halved, rounding towards zero"
        case fx.Multiply(times=times, over=1):
            return f"{score} is " + {2: "doubled", 3: "tripled"}.get(times, f"multiplied by {times}")
        case fx.Multiply():
            return f"{score} is multiplied by {effect.times}/{effect.over}, rounding towards zero"
        case fx.SetScore():
            return f"{score} becomes {effect.score}"
        case fx.SwapScores():
            sides = ["the first of " * is_several(who) + nouns.who(who).text for who in (effect.who, effect.other)]
            return f"{listed(sides)} swap final scores"
        case fx.PoolScores():
            return f"the final scores of {nouns.who(effect.who).text} are added up, and each gets the total"


def _points(effect: fx.Points, nouns: Nouns) -> str:
    who = nouns.who(effect.who)
    each = " each" * who.plural
    amount = counted(effect.amount if effect.payer else abs(effect.amount), "{n} point", "{n} points") + each
    if effect.die:
        amount += f" for each pip rolled on a {effect.die}-sided die"
    if effect.per:
        cards = nouns.cards(effect.per).text
        amount += f" for {cards}" if cards.startswith("every ") else f" for every card of {cards}"
    if effect.payer:
        payer = nouns.who(effect.payer)
        sentence = f"{who.does('takes')} {amount} from {'each of ' * payer.plural}{payer.text}"
    else:
        sentence = f"{who.does('loses' if effect.amount < 0 else 'gains')} {amount}"
    return f"on heads, {sentence}. On tails it goes the other way" if effect.coin else sentence


def _card_value(effect: fx.CardValue, nouns: Nouns) -> str:
    if isinstance(effect, fx.CountAs):
        suits = f"{SUIT_NAMES[effect.suit]} count as {SUIT_NAMES[effect.counts_as]}"
        return f"in scoring, {suits}, objectives included"
    cards = kind(effect.match, plural=True)
    pile = f"the {effect.pile.upper()} pile" if effect.pile else "both piles"
    worth = {0: "nothing", 2: "double", 3: "triple", -1: "the opposite"}.get(
        effect.times, f"{effect.times} times as much"
    )
    line = f" on a match of {effect.line}" if effect.line else ""
    who = "" if effect.who is Party.EACH else f" for {nouns.who(effect.who).text}"
    return f"{cards} in {pile} score {worth}{line}{who}"


def _turn_change(effect: fx.TurnChange, nouns: Nouns) -> str:
    if isinstance(effect, fx.Reverse):
        return "the order of play reverses"
    who = nouns.who(effect.who)
    turns = "their next turn" if effect.turns == 1 else f"their next {effect.turns} turns"
    if isinstance(effect, fx.Skip):
        return f"{who.does('misses', 'miss')} {turns}"
    if isinstance(effect, fx.ExtraTurns):
        return f"{who.does('gets')} {counted(effect.turns, '{n} extra turn', '{n} extra turns')}"
    when = "for the rest of the game" if effect.turns is None else f"on {turns}"
    return f"the {effect.pile.upper()} pile is closed to {who.text} {when}"


def _setting(effect: fx.Setting, nouns: Nouns) -> str:
    match effect:
        case fx.LowestWins():
            return "the lowest score now wins"
        case fx.OpenHand():
            return f"{nouns.whose(effect.who, 'hand').text} is on show for the rest of the game"
        case fx.Protect():
            return f"no King or Joker can change {nouns.whose(effect.who, 'objectives').text} from now on"
        case fx.PowerOff():
            ranks = listed([f"{RANK_NAMES[rank]}s" for rank in sorted(set(effect.ranks))])
            return f"{ranks} have no power from now on"
        case fx.HandSize():
            return f"from now on, {nouns.who(effect.who).does('draws')} up to {cards_count(effect.size)}"
