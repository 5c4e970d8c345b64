"""Guesses that change scores, or what cards are worth."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import ANY, Cards, Effect, Effects, Match, Party, Pile, Place, Points, Who
from bot.engine.anomie.joker.idioms import PILES, hand
from bot.engine.cards import Suit
from bot.reader.fits import Fit, combined
from bot.reader.reading import given, is_several, need
from bot.reader.run import bits
from bot.reader.slots.slots import HELD_NOUNS, Guesses, Slots, guesser

_FACTORS = {"thrice": (3, 1), "fourfold": (4, 1), "halved": (1, 2), "negated": (-1, 1)}
_SHARES = {"half": Fraction(1, 2), "a_third": Fraction(1, 3), "a_quarter": Fraction(1, 4)}
_GAINS = "gain get give put take win want score plus up extra more draw"
_LOSSES = "lose dock cost tax pay minus down off away fewer losses bin destroy"
_OF_CARDS = ("card", "deck", *HELD_NOUNS)
"""Words that have one of these are not searched for points unless they also speak of points."""
_THEIRS = hand(Party.ACTOR)


@guesser("number points die lose gain")
def points(slots: Slots) -> Guesses:
    def changed(sign: int, stake: tuple[int, Cards | None, int | None], who: Who, payer: Who | None = None) -> Effect:
        amount, per, die = stake
        need(who != payer)
        shares = len(slots.table.seats(who)) if slots.has("split", "evenly") else 0
        amount = amount // shares if shares and not amount % shares else amount
        if per and per.place == _THEIRS and not is_several(who):
            per = replace(per, place=hand(who))
        elif per and per.place.who and is_several(who) and per.place.who in (who, Party.ACTOR, Party.EACH):
            # "Everyone loses a point for each card in their hand."
            own = Points(Party.ACTOR, sign * amount, payer, die, per=Cards(_THEIRS, match=per.match))
            each = fx.ForEach((own,), who)
            return fx.When((each,), occasion=fx.Occasion.LAST_OF_GAME) if slots.has("finally") else each
        payer = Party.OTHERS if (who, payer) == (Party.ME, Party.EACH) else payer
        return Points(who, sign * amount, payer, die, per=per)

    def counted(_: str, match: Match, place: Place) -> Cards | None:
        return Cards(place, match=match) if (match, place) != (ANY, PILES) and not (match.face and place.who) else None

    if slots.has(*_OF_CARDS) and not slots.has("points", "per", "signed", "all", "apiece", "die", "lose"):
        return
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
    stakes = combined(lambda *stake: stake if stake[0] else None, amounts, pers, dice or [slots.fit(None)], count=4)
    also = f"points {_GAINS} {_LOSSES} steal pass apiece card rolled finally have be per they split evenly it"
    # A number with a minus sign is never gained.
    negative = bits([word for word in slots.those("signed") if word.has("minus")])
    gains = [stake for stake in stakes if not stake.used & negative]
    everyone = slots.assumed("counted for", each=Party.EACH) if len(pers) > 1 else []
    yield from slots.fill("gain", partial(changed, 1), gains, slots.players("gainer") + everyone, also=also, count=4)
    yield from slots.fill("lose", partial(changed, -1), stakes, slots.players("loser") + everyone, also=also, count=4)
    if slots.mentions:
        both = slots.players("payee"), slots.players("payer")
        yield from slots.fill("pay", partial(changed, 1), stakes, *both, also=also)


def _factors(slots: Slots) -> list[Fit[tuple[int, int]]]:
    fits = combined(_FACTORS.get, slots.word(*_FACTORS))
    fits += combined(lambda _, over: (1, over), slots.word("halved", "divide"), slots.numbers("factor"))
    fits += combined(lambda _, times: (times, 1), slots.word("multiply"), slots.numbers("factor"))
    shares = [(fit.used, _SHARES[fit.value]) for fit in slots.word(*_SHARES)]
    if slots.has("gain", "up"):
        # "Goes up by half" halves nothing.
        shares += [(fit.used, _SHARES["half"]) for fit in slots.word("halved")]
    for word in slots.those("percent")[:1]:
        shares = [(word.bit | slots.before(word).bit, Fraction(slots.before(word).number or 0, 100))]
    for used, share in shares[:1]:
        # A third of a score, or a third more or less.
        for factor, name in {1 - share: "less", 1 + share: "more", share: "of"}.items():
            if factor >= 0 and max(factor.as_integer_ratio()) <= fx.MAX_FACTOR:
                fits.append(slots.fit(factor.as_integer_ratio(), used, *slots.assuming("share", name)[1:]))
    return fits + combined(lambda times: (times, 1), slots.times)


@guesser("points score nothing be make back to a_third a_quarter twice thrice halved negated times floor percent half")
def rescore(slots: Slots) -> Guesses:
    if slots.has(*_OF_CARDS) and not slots.has("points"):
        return
    who = slots.players("scorer") + slots.assumed("scorer", each=Party.EACH)
    also = "points score be make go get put lose dock gain all finally end it"
    factors = _factors(slots) + combined(lambda _: (-1, 1), slots.word("flip", "reverse"))
    yield from slots.fill("multiply", lambda factor, who: fx.Multiply(who, *factor), factors, who, also=also, count=3)
    scores = slots.numbers("score") + slots.assumed("score", zero=0) * slots.has("points", "score", "nothing")
    setting = f"{also} nothing not nobody destroy bin have back card up down"
    yield from slots.fill("set", fx.SetScore, who, scores, also=setting, count=3)
    for name in filter(slots.has, ("floor", "ceiling")):
        limited = slots.players("limited") + slots.assumed("limited", each=Party.EACH)
        limits = slots.numbers("limit") + slots.assumed("limit", zero=0)
        limit = partial(fx.LimitScore, most=name == "ceiling")
        yield from slots.fill(name, limit, limited, limits, also=f"{name} {also} not nobody negated forever have")


@guesser("points score most_points least_points same twice thrice")
def compare_scores(slots: Slots) -> Guesses:
    """One player's score in terms of another's."""

    def copied(add: bool, taken: bool, who: Who, other: Who, share: tuple[int, int], lead: int) -> Effects:
        times, over = share
        first, *more = [(seat,) for seat in other] if isinstance(other, tuple) else [other]
        need(who not in (first, *more) and not is_several(first) and (times == 1 or (over == 1 and not add)))
        steps: list[Effect] = [fx.CopyScore(who, first, add, over)]
        steps += (fx.CopyScore(who, each, True, over) for each in more)
        if times != 1:
            steps.append(fx.Multiply(who, times))
        if taken:
            steps.append(fx.Multiply(other, over - 1, over) if over > 1 else fx.SetScore(other, 0))
        return (*steps, Points(who, lead)) if lead else tuple(steps)

    def averaged(who: Who) -> Effects:
        need(1 < (count := len(slots.table.seats(who))) <= fx.MAX_FACTOR)
        return fx.PoolScores(who), fx.Multiply(who, 1, count)

    def subtracted(who: Who, other: Who) -> Effects:
        need(who != other and not is_several(other))
        return fx.Multiply(who, -1), fx.CopyScore(who, other, add=True), fx.Multiply(who, -1)

    if slots.has("swap") or len(slots.mentions) > 2:
        also = "swap points score finally get take be"
        yield from slots.fill("swap scores", lambda pair: fx.SwapScores(*pair), slots.pairs, also=also)
    if slots.has("merge", "together", "deal", "average"):
        sharers = [fit for fit in slots.named("sharer") if is_several(fit.value)]
        sharers += slots.assumed("sharer", each=Party.EACH)
        sharers += combined(lambda pair: sum((given(slots.table.seats(who) or None) for who in pair), ()), slots.pairs)
        also = "merge together deal put points score same get be"
        yield from slots.fill("pool", fx.PoolScores, sharers, also=also)
        yield from slots.fill("average", averaged, sharers, also=f"{also} average")
    if not slots.mentions:
        return
    shares = [slots.fit((1, 1)), *_factors(slots)]
    leads = [slots.fit(0), *combined(lambda lead: -lead if slots.has("fewer") else lead, slots.numbers("lead"))]
    also = "points score same same_as copy be make get put gain plus take steal give pass go all too finally end have"
    also += " more down up together merge fewer any"
    if slots.has("lose", "dock") and not slots.has("number"):
        sides = slots.players("loser"), slots.named("subtracted")
        yield from slots.fill("subtract score", subtracted, *sides, also=f"{also} lose dock as per", count=1)
    for name, add, taken in (("copy score", False, False), ("add score", True, False), ("take score", True, True)):
        sides = slots.players(f"{name} for"), slots.named(f"{name} of")
        yield from slots.fill(name, partial(copied, add, taken), *sides, shares, leads, also=also, count=2)


@guesser("score not nobody nothing ignore times negated gains twice thrice multiply plus instead")
def worth(slots: Slots) -> Guesses:
    def valued(times: int, match: Match, pile: Pile | None, who: Who) -> Effect:
        need(pile or match != ANY)
        return fx.Worth(times, replace(match, like=None), pile, match.like, who)

    def alone(match: Match, pile: Pile | None, who: Who) -> Effect:
        need(match == Match(match.suits) and bool(pile) != bool(match.suits))
        rest = tuple(suit for suit in Suit if match.suits and suit not in match.suits)
        return fx.Worth(0, Match(rest), pile and pile.opposite, who=who)

    times = combined(lambda factor: factor[0] if factor[1] == 1 else None, _factors(slots)) + slots.numbers("worth")
    times += combined(lambda _: 0, slots.word("nothing", "not", "nobody", "ignore"))
    times += combined(lambda _: -1, slots.word("gains", "plus", "minus", "losses", "against", "instead"))
    if slots.has("instead"):
        prices = slots.numbers("new worth"), slots.numbers("old worth")
        times += combined(lambda new, old: new // old if old and not new % old else None, *prices)
    piles = [*slots.piles(), slots.fit(None), *combined(lambda _: Pile.OUT, slots.word("losses"))]
    who = slots.named("valuer") + slots.assumed("valuer", each=Party.EACH, me=Party.ME)
    also = "score be points card all forever finally only instead minus nothing not lose apiece"
    yield from slots.fill("worth", valued, times, slots.matches, piles, who, also=also)
    if slots.has("only"):
        yield from slots.fill("worth alone", alone, slots.matches, piles, who, also=also)


@guesser("kind")
def count_as(slots: Slots) -> Guesses:
    in_order = sorted(slots.kinds, key=lambda fit: fit.used)
    suits = [fit for fit in in_order if len(fit.value.suits) == 1 and not fit.value.ranks]
    counted = lambda one, other: fx.CountAs(*one.suits, *other.suits) if one != other else None  # noqa: E731
    yield from slots.fill("count as", counted, suits[:1], suits[1:], also="score be make as all forever")


GUESSERS = (points, rescore, compare_scores, worth, count_as)
