"""Guesses that change scores, or what cards are worth."""

from functools import partial

from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import ANY, Cards, Effect, Effects, Match, Party, Pile, Place, Points, Who
from bot.engine.anomie.joker.idioms import PILES, hand
from bot.engine.cards import Suit
from bot.reader.fits import Fit, combined
from bot.reader.grammar.rules.places import is_several
from bot.reader.reading import need
from bot.reader.slots.cards import pair
from bot.reader.slots.slots import Guesses, Slots, bits, guesser

_FACTORS = {"thrice": (3, 1), "fourfold": (4, 1), "halved": (1, 2), "half": (1, 2), "negated": (-1, 1)}
_GAINS = "gain get give put take win want score plus up extra more draw"
_LOSSES = "lose dock cost tax pay minus down off away fewer losses bin destroy"
_THEIRS = hand(Party.ACTOR)


@guesser("number points die lose gain")
def points(slots: Slots) -> Guesses:
    def changed(sign: int, stake: tuple[int, Cards | None, int | None], who: Who, payer: Who | None = None) -> Effect:
        amount, per, die = stake
        need(who != payer)
        if per and per.place == _THEIRS and not is_several(who):
            per = replace(per, place=hand(who))
        elif per and per.place.who and is_several(who) and per.place.who in (who, Party.ACTOR):
            # "Everyone loses a point for each card in their hand."
            return fx.ForEach(
                (Points(Party.ACTOR, sign * amount, payer, die, per=Cards(_THEIRS, match=per.match)),), who
            )
        return Points(
            who, sign * amount, Party.OTHERS if (who, payer) == (Party.ME, Party.EACH) else payer, die, per=per
        )

    def counted(_: str, match: Match, place: Place) -> Cards | None:
        return Cards(place, match=match) if (match, place) != (ANY, PILES) and not (match.face and place.who) else None

    pers: list[Fit[Cards | None]] = [slots.fit(None)]
    if slots.has("per", "all", "apiece"):
        holders: list[Fit[Who]] = slots.assumed("counted holder", own=Party.ACTOR)
        holders += [] if slots.has("their") else slots.named("counted holder")
        places = slots.places("counted") + slots.assumed("counted", piles=PILES)
        places += combined(lambda *_: _THEIRS, slots.word("their"), slots.word("hand")) or slots.held("counted")
        places += combined(lambda _, who: hand(who), slots.word("have", "hand", "card"), holders, count=3)
        pers += combined(counted, slots.word("per", "all", "apiece"), slots.matches, places, count=3)
    sides = (int(sense.value) for word in slots.those("die") for sense in word.senses if sense.kind == "DICE")
    dice: list[Fit[int | None]] = [slots.fit(next(sides, 6), word.bit) for word in slots.those("die")[:1]]
    amounts = slots.counts("points") + slots.assumed("points", one=1)
    stakes = combined(lambda *stake: stake if stake[0] else None, amounts, pers, dice or [slots.fit(None)], count=3)
    also = f"points {_GAINS} {_LOSSES} steal pass apiece card rolled finally have be per they"
    # A number with a minus sign is never gained.
    negative = bits([word for word in slots.those("signed") if word.has("minus")])
    gains = [stake for stake in stakes if not stake.used & negative]
    yield from slots.fill("gain", partial(changed, 1), gains, slots.players("gainer"), also=also)
    yield from slots.fill("lose", partial(changed, -1), stakes, slots.players("loser"), also=also)
    if slots.mentions:
        yield from slots.fill(
            "pay", partial(changed, 1), stakes, slots.players("payee"), slots.players("payer"), also=also
        )


def _factors(slots: Slots) -> list[Fit[tuple[int, int]]]:
    fits = combined(_FACTORS.get, slots.word(*_FACTORS))
    fits += combined(lambda _, over: (1, over), slots.word("halved", "divide"), slots.numbers("factor"))
    fits += combined(lambda _, times: (times, 1), slots.word("multiply"), slots.numbers("factor"))
    return fits + combined(lambda times: (times, 1), slots.times)


@guesser("points score nothing number twice thrice halved negated times floor")
def rescore(slots: Slots) -> Guesses:
    who = slots.players("scorer") + slots.assumed("scorer", each=Party.EACH)
    also = "points score be make go get put lose dock all finally end"
    factors = _factors(slots) + combined(lambda _: (-1, 1), slots.word("flip", "reverse"))
    yield from slots.fill("multiply", lambda factor, who: fx.Multiply(who, *factor), factors, who, also=also)
    scores = slots.numbers("score") + (
        slots.assumed("score", zero=0) if slots.has("points", "score", "nothing") else []
    )
    yield from slots.fill("set", fx.SetScore, who, scores, also=f"{also} nothing not nobody destroy bin have back card")
    for name, most in (("floor", False), ("ceiling", True)):
        if slots.has(name):
            limits = slots.numbers("limit") + slots.assumed("limit", zero=0)
            yield from slots.fill(
                name,
                partial(fx.LimitScore, most=most),
                slots.players("limited") + slots.assumed("limited", each=Party.EACH),
                limits,
                also=f"{name} {also} not nobody negated forever have",
            )


@guesser("points score most_points least_points same twice thrice")
def compare_scores(slots: Slots) -> Guesses:
    """One player's score in terms of another's."""

    def copied(add: bool, taken: bool, who: Who, other: Who, share: tuple[int, int], lead: int) -> Effects:
        (times, over), (first, *more) = share, [(seat,) for seat in other] if isinstance(other, tuple) else [other]
        need(who not in (first, *more) and not is_several(first) and not (add and times != 1))
        loss = fx.Multiply(other, 1, 2) if over == 2 else fx.SetScore(other, 0)
        copies = fx.CopyScore(who, first, add, over), *(fx.CopyScore(who, each, True, over) for each in more)
        return *copies, *[fx.Multiply(who, times)] * (times != 1), *[loss] * taken, *[Points(who, lead)] * bool(lead)

    def averaged(who: Who) -> Effects:
        need(1 < (count := len(slots.table.seats(who))) <= fx.MAX_FACTOR)
        return fx.PoolScores(who), fx.Multiply(who, 1, count)

    if slots.has("swap") or len(slots.mentions) > 2:
        swapped = lambda one, other: fx.SwapScores(one, other) if one != other else None  # noqa: E731
        yield from slots.fill("swap scores", swapped, *pair(slots), also="swap points score finally get take be")
    if slots.has("merge", "together", "deal", "average"):
        sharers = [fit for fit in slots.named("sharer") if is_several(fit.value)] + slots.assumed(
            "sharer", each=Party.EACH
        )
        also = "merge together deal put points score same get be"
        yield from slots.fill("pool", fx.PoolScores, sharers, also=also)
        yield from slots.fill("average", averaged, sharers, also=f"{also} average")
    shares = [slots.fit((1, 1)), *_factors(slots)]
    leads = [slots.fit(0), *combined(lambda lead: -lead if slots.has("fewer") else lead, slots.numbers("lead"))]
    also = "points score same same_as copy be make get put gain plus take steal give pass go all too finally end have"
    also += " more down up together merge fewer any"
    for name, add, taken in (("copy score", False, False), ("add score", True, False), ("take score", True, True)):
        sides = slots.players(f"{name} for"), slots.named(f"{name} of")
        yield from slots.fill(name, partial(copied, add, taken), *sides, shares, leads, also=also)


@guesser("score not nothing ignore times negated gains twice thrice multiply plus instead")
def worth(slots: Slots) -> Guesses:
    def valued(times: int, match: Match, pile: Pile | None, who: Who) -> Effect:
        need(pile or match != ANY)
        return fx.Worth(times, replace(match, like=None), pile, match.like, who)

    def alone(match: Match, pile: Pile | None, who: Who) -> Effect:
        need(match == Match(match.suits) and bool(pile) != bool(match.suits))
        rest = tuple(suit for suit in Suit if match.suits and suit not in match.suits)
        return fx.Worth(0, Match(rest), pile and pile.opposite, who=who)

    times = combined(lambda factor: factor[0] if factor[1] == 1 else None, _factors(slots)) + slots.numbers("worth")
    times += combined(lambda _: 0, slots.word("nothing", "not", "ignore"))
    times += combined(lambda _: -1, slots.word("gains", "plus", "minus", "losses", "against", "instead"))
    if slots.has("instead"):
        prices = slots.numbers("new worth"), slots.numbers("old worth")
        times += combined(lambda new, old: new // old if old and not new % old else None, *prices)
    piles = [*slots.piles(), slots.fit(None), *combined(lambda _: Pile.OUT, slots.word("losses"))]
    who = slots.named("valuer") + slots.assumed("valuer", each=Party.EACH, me=Party.ME)
    also = "score be points card all forever finally only instead minus nothing not lose"
    yield from slots.fill("worth", valued, times, slots.matches, piles, who, also=also)
    if slots.has("only"):
        yield from slots.fill("worth alone", alone, slots.matches, piles, who, also=also)


@guesser("kind")
def count_as(slots: Slots) -> Guesses:
    suits = sorted(
        (fit for fit in slots.kinds if len(fit.value.suits) == 1 and not fit.value.ranks), key=lambda fit: fit.used
    )
    counted = lambda one, other: fx.CountAs(one.suits[0], other.suits[0])  # noqa: E731
    yield from slots.fill("count as", counted, suits[:1], suits[1:], also="score be make as all forever")


GUESSERS = (points, rescore, compare_scores, worth, count_as)
