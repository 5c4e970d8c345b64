"""Frames for conditions: on cards, on who leads, on a coin, or on whether a move can be made."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import ANY, Cards, Compare, Effect, Effects, Match, Party, Place, Take, Who
from bot.engine.anomie.joker.idioms import DECK, IN, OUT, PILES, hand, top
from bot.engine.anomie.joker.parts import players_in, with_players
from bot.reader.fits import Fit, best, combined
from bot.reader.frames.frame import Frame, framed, stretches
from bot.reader.joints import trimmed
from bot.reader.kinds import kind_of
from bot.reader.reading import MAY_TIE, given, is_several, need
from bot.reader.run import bits
from bot.reader.slots.scope import ACTING
from bot.reader.slots.slots import HELD_NOUNS, Slots
from bot.reader.words import Word

_OPENERS = ("if", "unless", "whoever", "chosen", "each", "others", "most_cards", "most_points", "one", "they", "any")
_ENDINGS = "kind hand objective card in out deck number more fewer win lose first last have points highest lowest empty"
_ENDINGS += " at_least at_most"
_IN_A_TEST = "if unless whoever chosen each others have with be not card hand their you they more except nobody one any"
_IN_A_TEST += " it get person those"
_ENDS = {"top": Take.TOP, "atop": Take.TOP, "bottom": Take.BOTTOM}
_STANDINGS = dict.fromkeys(("win", "first", "highest"), Party.MOST_POINTS)
_STANDINGS |= dict.fromkeys(("lose", "last", "lowest"), Party.LEAST_POINTS) | {party: party for party in MAY_TIE}
_BOUNDS = {"at_least": (Compare.MORE, -1), "at_most": (Compare.FEWER, 1)}
_BOUNDS |= {way: (way, 0) for way in (Compare.MORE, Compare.FEWER, Compare.EXACTLY)}
"""With what each adds to its number."""


def conditions(slots: Slots) -> Iterator[Fit[Frame]]:
    """As in "if Jo has a king" and, for each player in turn, "anyone with a spade" and "no hearts? Lose 2"."""
    words = slots.words
    first = next((word for word in trimmed(words) if not word.has("the", "filler")), words[0])
    bare = first.has("have", "not", "most", "fewest", "person", "those")
    if not (bare or slots.has("if", "unless", "have", "with", "whoever", *MAY_TIE)):
        return
    openers = [slots.index(first)] * bare + [at for at, word in enumerate(words) if word.has(*_OPENERS)]
    for part, rest in stretches(slots, list(dict.fromkeys(openers)), " ".join([_ENDINGS, *Party])):
        among = _asked(slots, part, rest)
        if among:
            part.scope = ACTING
        elif part.has("it") and (moved := slots.part(words[: slots.index(part.words[0])])).has("top"):
            # As in "the top card goes to IN if it is black".
            pile = best([*moved.places("source"), *moved.assumed("source", deck=DECK)])[0]
            part.scope = part.scope._replace(cards=top(pile.value))
        name, among = "each" if among else "if", among or [part.fit(Party.EACH)]
        for fit in framed(part, rest, name, _condition, _tests(part), among, also=_IN_A_TEST):
            yield part.text.extended(fit, fit.value, bits(marker := _otherwise(rest, part)), f"else {bool(marker)}")


def _asked(slots: Slots, test: Slots, rest: list[Word]) -> list[Fit[Who]]:
    """The groups whose players might each be asked in turn. None, if the test is made just once."""
    # In "everyone draws unless they hold a queen", each is asked.
    group = slots.part(rest).group or test.scope.them if test.has("they") else None
    group = group if is_several(group) else None
    anyone = test.has("chosen") or (test.has("you") and not slots.text.addressee)
    if test.words[0].has("if", "unless") and not (group or anyone):
        return []
    among = [test.fit(group or (Party.OTHERS if test.has("others") else Party.EACH))]
    but = (each for each in slots.mentions if each.form.startswith("all but"))
    among += [slots.fit(each.who, each.used & ~test.words[0].bit, "spared") for each in but][:1]
    return among + [test.fit(Party.OTHERS, 0, f"asks others {slots.has('me')}")] * slots.has("me", "give")


def _otherwise(words: Sequence[Word], test: Slots) -> Sequence[Word]:
    """As in "otherwise", "those who don't", "everyone else" and, of a card just shown, "if black"."""
    opposites = ("not", "nobody", "kind") if test.scope.cards else ("not", "nobody")
    for at, word in enumerate(words[1:], 1):
        before = words[at - 1]
        the_rest = word.has("others") and test.scope == ACTING and before.can_be("BREAK", "AND")
        if word.has("otherwise") or the_rest:
            return [word]
        may_open = before.can_be("BREAK", "AND", "NUMBER", "NOUN", "PLACE")
        if may_open and word.has("if", "whoever", "each", "chosen"):
            ends = (end for end, other in enumerate(words[at : at + 5], at + 1) if other.has(*opposites))
            return words[at : next(ends, at)]
    return []


def _condition(part: Slots, rest: list[Word], test: fx.Condition, among: Who) -> Frame:
    everyone, asked = part.scope == ACTING, players_in((fx.If(test, ()),))
    need(everyone == (Party.ACTOR in asked) and Party.CHOSEN not in asked)
    need(not any(word.has("points") and word.bit == 2 * part.words[-1].bit for word in rest))
    excepting = part.has("unless") or (part.has("except") and (among is Party.EACH or part.has("others")))
    negated = excepting != (part.has("not", "nobody", "empty") and not part.has("more"))
    marker = _otherwise(rest, part)
    # "Whoever leads" is a party of its own.
    need(negated or marker or not (everyone and isinstance(test, fx.Is)))
    need(not everyone or part.has("have", "get", "with", "not", "except", "most", "fewest", *HELD_NOUNS, *MAY_TIE))

    def wrap(then: Effects, otherwise: Effects = ()) -> Effect:
        tried = fx.If(test, *((otherwise, then) if negated else (then, otherwise)))
        each = with_players((tried,), {among: Party.ACTOR}) if part.has("they") else (tried,)
        return fx.ForEach(each, among) if everyone else tried

    split = rest.index(marker[0]) if marker else len(rest)
    need(parts := tuple(filter(None, (rest[:split], rest[split + len(marker) :]))))
    scope = part.scope
    if who := next((each.who for each in part.mentions if each.who in asked and isinstance(each.who, tuple)), None):
        scope = scope._replace(them=who, acting=True)
    if isinstance(test, fx.Has):
        one = test.cards == top(test.cards.place)
        place = PILES if len(part.piles()) > 1 else test.cards.place
        scope = scope._replace(place=place, kind=ANY if one else test.match, as_many=int(one))
        scope = scope._replace(cards=test.cards, sent_to=place) if one else scope
    return Frame(wrap, parts, scope)


def _tests(part: Slots) -> list[Fit[fx.Condition]]:
    def has(place: Place, match: Match, compare: str = Compare.MORE) -> fx.Condition:
        return fx.Has(Cards(place), match, Compare(compare))

    def compared(place: Place, match: Match, way: str, than: int | Place) -> fx.Condition:
        compare, shift = _BOUNDS[way]
        need(than != place and (isinstance(than, int) or not (shift or is_several(than.who) or than.who in MAY_TIE)))
        mark = Cards(than, match=match) if isinstance(than, Place) else than + shift
        return fx.Has(Cards(place), match, compare, mark)

    piles, kinds = part.places("tested"), part.kinds
    holders: list[Fit[Who]] = [part.fit(Party.ACTOR)] if part.scope == ACTING else part.players("tested holder")
    if that := part.scope.cards:
        tests: list[Fit[fx.Condition]] = combined(fx.Has, part.assumed("tested", that=that), kinds, count=1)
        if tests and part.has("it") and not part.has("have"):
            return tests
    nouns = part.word(*HELD_NOUNS) + part.assumed("tested", hand="hand")
    places = combined(lambda noun, who: Place(HELD_NOUNS[noun], who), nouns, holders, count=4)
    places += [] if part.scope == ACTING or part.has("atop") else piles
    tests = tests if that else []
    tests += combined(has, places, kinds or [part.fit(ANY, 0, "no cards")] * part.has("not", "empty"), count=2)
    tests += combined(has, places, kinds, part.word(Compare.MOST, Compare.FEWEST), count=1)
    on_top = part.word(*_ENDS)
    tests += combined(lambda end, pile, match: fx.Has(Cards(pile, _ENDS[end]), match), on_top, piles, kinds, count=2)
    for fit in combined(_stands, holders, part.word(*_STANDINGS), count=2):
        tests.append(part.text.extended(fit, fit.value, bits(part.those("points"))))
    unsaid = part.assumed("compared", unsaid="at_least", exactly="exactly") if part.has("number") else []
    ways = part.word(*_BOUNDS)[:1] or unsaid
    # No effect compares scores.
    if ways and not part.has("points"):
        than = [*part.numbers("than"), *part.places("than"), *combined(hand, part.named("than"))]
        than += part.assumed("than", out=OUT, other=IN) if piles else []
        tests += combined(compared, places, [*kinds, part.fit(ANY)], ways, than, count=2)
    return tests


def _stands(who: Who, standing: str) -> fx.Condition | None:
    return None if who == _STANDINGS[standing] else fx.Is(who, _STANDINGS[standing])


def fallbacks(slots: Slots) -> Iterator[Fit[Frame]]:
    """As in "Al gives me a heart, and if he can't he draws two": the move itself says what is asked."""
    words = slots.words
    kind = next((at for at, word in enumerate(words) if word.has("kind")), len(words))
    for start, word in enumerate(words[kind:], kind):
        denials = (end for end, other in enumerate(words[start : start + 5], start + 1) if other.has("not", "nothing"))
        denial = next(denials, 0) if word.has("if", "whoever", "chosen") else 0
        end = start + 1 if word.has("otherwise", "or") else denial
        while 0 < end < len(words) and words[end].has("have", "one", "any"):
            end += 1
        if 0 < end < len(words):
            scope = slots.scope._replace(them=slots.part(words[:start]).first_named or slots.scope.them, acting=True)
            frame = Frame(_if_able, (words[:start], words[end:]), scope)
            yield slots.fit(frame, bits(words[start:end]), "fallback", f"fallback {word.key}")
            return


def _if_able(then: Effects, otherwise: Effects) -> Effect:
    cards = given(next((each.cards for each in getattr(then[0], "transfers", ()) if each.cards.match != ANY), None))
    tried, who = fx.If(fx.Has(Cards(cards.place), cards.match), then, otherwise), cards.place.who
    if who and is_several(who):
        return fx.ForEach(with_players((tried,), {who: Party.ACTOR, Party.EACH: Party.ACTOR}), who)
    return tried


def colours(slots: Slots) -> Iterator[Fit[Frame]]:
    """As in "turn the top card over: red I get 5, black I lose 5"."""
    if (turned := slots.scope.cards) and (kind := kind_of(first := trimmed(slots.words)[0])):
        rest = slots.words[slots.index(first) + 1 :]
        other = next((at for at, word in enumerate(rest) if word.has("kind", "otherwise")), len(rest))
        if other and (parts := tuple(filter(None, (rest[:other], rest[other + 1 :])))):
            frame = Frame(partial(fx.If, fx.Has(turned, kind)), parts, slots.scope)
            yield slots.fit(frame, bits([first, *rest[other : other + 1]]), f"colours {len(parts)}")


def tosses(slots: Slots) -> Iterator[Fit[Frame]]:
    """As in "flip a coin: heads I get 5, tails I lose 5". The side that is named first counts as heads."""
    words = slots.words
    sides = [at for at, word in enumerate(words) if word.has("side", "otherwise")][:2]
    coin = [at for at, word in enumerate(words) if word.has("coin")][:1]
    if starts := sides if slots.has("side") else coin:
        parts = tuple(words[start + 1 : end] for start, end in zip(starts, [*starts[1:], len(words)], strict=True))
        used = bits([words[at] for at in {*sides, *coin}])
        if all(parts):
            frame = Frame(partial(fx.If, fx.Chance()), parts, slots.scope)
            yield slots.fit(frame, used, f"toss {len(coin)} {len(sides)}")
