"""Guesses that change scores, or what cards are worth."""

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import ANY, Cards, Match, Party, Pile, Points, Who
from bot.engine.anomie.joker.idioms import PILES
from bot.reader.suggesting.cards import Guesses, pair
from bot.reader.suggesting.fits import Fit, assumed, combined, weighted
from bot.reader.suggesting.slots import Slots

_FACTORS = {"double": (2, 1), "triple": (3, 1), "halve": (1, 2), "negate": (-1, 1)}


def _noun(slots: Slots) -> list[Fit[str]]:
    """The word "points", or else the cost of taking a number for points."""
    return slots.word("points")[:1] or assumed("", 1.2 if slots.has("card", "turn") else 0.1)


def points(slots: Slots) -> Guesses:
    amounts = slots.counts + assumed(1, 2) if slots.has("points") else slots.numbers
    if not (amounts := [fit for fit in amounts if fit.value]):
        return
    counted = combined(
        lambda _, match, place, __: Cards(place, match=match) if (match, place) != (ANY, PILES) else None,
        slots.word("per", weight=1),
        slots.matches,
        slots.places("any") + slots.held("any") + assumed(PILES, 0.3),
        slots.maybe("card", weight=0.8),
    )
    stake = combined(lambda amount, _, per: (amount, per), amounts, _noun(slots), counted[:3] + assumed(None))[:4]
    anyone = slots.players("any", implied=0.2)
    loss = slots.word("lose", weight=2.3) + slots.word("take", "discard", "destroy", weight=1.4)
    # "Gets minus five" is one loss, not a gain with a word left over.
    loss += combined(lambda *_: "", slots.word("lose"), slots.word("gain", "give", "draw", "take", weight=1))
    gain = slots.word("gain", "give", "put") + slots.word("take", "draw", weight=1.5) + assumed("", 0.3)
    for verbs, sign in ((gain, 1), (loss, -1)):
        yield from combined(
            lambda _, stake, who, sign=sign: Points(who, sign * stake[0], per=stake[1]), verbs, stake, anyone
        )

    yield from combined(lambda stake, who: Points(who, -stake[0]), stake, slots.named("giver"), cost=0.7)
    yield from combined(
        lambda _, stake, who: Points(who, stake[0], coin=True), slots.word("coin", weight=5), stake, anyone
    )

    def paid(_: str, stake: tuple[int, Cards | None], who: Who, payer: Who) -> Points | None:
        return Points(who, stake[0], payer, per=stake[1]) if who != payer else None

    if verb := slots.word("take") + (slots.word("gain", weight=1.5) if slots.has("from", "of") else []):
        yield from combined(paid, verb, stake, slots.players("actor", implied=0), slots.players("giver", implied=2))
    if verb := slots.word("give") + slots.word("lose", weight=1.2):
        yield from combined(paid, verb, stake, slots.named("receiver"), slots.players("actor", implied=0.8, someone=3))


def _factors(slots: Slots) -> list[Fit[tuple[int, int]]]:
    named = combined(_FACTORS.get, slots.word(*_FACTORS))
    halved = combined(lambda _, over: (1, over), slots.word("halve"), slots.numbers)
    return named + halved + combined(lambda _, times: (times, 1), slots.word("times"), slots.numbers, cost=0.2)


def rescore(slots: Slots) -> Guesses:
    if not (slots.has("points", "nothing", *_FACTORS) or slots.numbers):
        return
    noun, who = _noun(slots), slots.players("any", implied=0.2)
    helper = slots.maybe("worth", "lose", "gain", "become", weight=1.5)
    yield from combined(lambda factor, who, *_: fx.Multiply(who, *factor), _factors(slots), who, noun, helper)
    zero = combined(lambda *_: 0, slots.word("nothing"), slots.maybe("become", "lose", "put", "gain"))
    if slots.has("points"):
        zero += combined(
            lambda *_: 0, slots.word("lose", "destroy", "take", "become", "not"), slots.maybe("all"), cost=0.5
        )
    setting = slots.word("become", weight=1.9) + slots.word("put", "lose", weight=1.2) + assumed("", 1)
    stated = combined(
        lambda score, _, minus: -score if minus else score, slots.numbers, setting, slots.maybe("lose", weight=0.2)
    )
    stated += [Fit(0, score + 1.5, used) for number, score, used in slots.numbers if not number]
    yield from combined(lambda score, who, _: fx.SetScore(who, score), zero + stated, who, noun)
    if slots.has("points"):
        yield from combined(
            lambda _, __, one, other: fx.SwapScores(*sorted((one, other), key=str)) if one != other else None,
            slots.word("swap"),
            weighted(noun, 0.5),
            *pair(slots),
        )
        yield from combined(lambda _, __, who: fx.PoolScores(who), slots.word("pool"), noun, slots.named("any"))


def worth(slots: Slots) -> Guesses:
    if not (slots.has("worth", "not", "nothing", "times", *_FACTORS) and (slots.has("in", "out") or slots.matches[1:])):
        return
    times = combined(lambda factor: factor[0] if factor[1] == 1 else None, _factors(slots))
    times += combined(lambda _: 0, slots.word("nothing", "not")) + weighted(slots.numbers, -0.3)

    def valued(times: int, match: Match, pile: Pile | None, who: Who, *_: str) -> fx.Worth | None:
        if match.like:
            return fx.Worth(times, ANY, pile, match.like, Party.ME)
        return fx.Worth(times, match, pile, who=who) if pile or match != ANY else None

    yield from combined(
        valued,
        times,
        slots.matches,
        slots.piles() + assumed(None),
        slots.named("any") + assumed(Party.EACH),
        slots.maybe("worth", cost=0.3),
        slots.maybe("points", "card", weight=1),
    )


def count_as(slots: Slots) -> Guesses:
    suits = [
        Fit(m.suits[0], score - used.bit_length() / 100, used) for m, score, used in slots.kinds if len(m.suits) == 1
    ]
    later = [Fit(suit, 4 - score, used) for suit, score, used in suits]
    yield from combined(lambda _, suit, other: fx.CountAs(suit, other), slots.word("worth", "become"), suits, later)


GUESSERS = (points, rescore, worth, count_as)
