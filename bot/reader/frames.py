"""The words that wrap a move: the trigger of a rule, a delay, a condition, or the task of a dare.

A frame explains only its own words. The move inside it is read like any other.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

from msgspec import Struct

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import (
    ANY,
    Cards,
    Compare,
    Effect,
    Effects,
    Match,
    Occasion,
    Party,
    Pile,
    Who,
    Zone,
)
from bot.engine.anomie.joker.idioms import IN, LAID, OUT, PILES, hand, top
from bot.engine.anomie.joker.parts import players_in, rewritten, with_players
from bot.reader.fits import Fit, best, combined
from bot.reader.grammar.rules.places import is_several
from bot.reader.reading import need
from bot.reader.slots.slots import HELD_NOUNS, Scope, Slots, bits
from bot.reader.text import Text, unexplained
from bot.reader.words import EDGE, Word

T = TypeVar("T")
_ACTING = Scope(Party.ACTOR, Party.ACTOR)
_OPENERS = ("when", "if", "unless", "whoever", "first", "after")
_IN_A_TRIGGER = "one_left lay kind card in out number last same suit colour rank empty game again"
_OPEN_A_TEST = ("if", "unless", "whoever", "chosen", "each", "others", "most_cards", "most_points", "one", "they")
_IN_A_TEST = "kind hand objective card in out deck number more fewer win lose first last have"
_OUTSIDE_THE_GAME = ("WORD", "REMARK", "SWAY", "HINT")
_STAKES = "lose draw get gain take steal pay skip give swap show win cost dock pick look go minus plus number pass"
_STAKES += " card points"
_LONGEST = 11
_ENDS = {"top": fx.Take.TOP, "atop": fx.Take.TOP, "bottom": fx.Take.BOTTOM}
_ONE_LEFT = fx.Has(Cards(hand(Party.ACTOR)), compare=Compare.EXACTLY, than=1)
_LEADERS = (*fx.BY_SCORE, Party.MOST_CARDS, Party.LEAST_CARDS)
_Span = tuple[int | None, Sequence[Word]]
"""How many turns a rule lasts, and the words that are left for its move."""


class Frame(Struct):
    wrap: Callable[..., Effect | Effects]
    """It takes the effects of each part."""
    parts: tuple[Sequence[Word], ...]
    scope: Scope = _ACTING


def frames(words: Sequence[Word], text: Text, scope: Scope) -> list[Fit[Frame]]:
    slots = Slots(words, text, scope)
    dares = sorted(_dares(slots), key=lambda fit: text.worth(fit.used) - fit.score)[:8]
    return [*_tosses(slots), *_varied(_conditions(slots)), *_varied(_triggers(slots)), *best(_delays(slots), 2), *dares]


def _varied(fits: Iterable[Fit[Frame]]) -> list[Fit[Frame]]:
    """The best two for each of a few stretches, since the longest stretch may have taken words from the move."""
    by_rest: dict[int, list[Fit[Frame]]] = {}
    for fit in best(fits, 20):
        by_rest.setdefault(bits(fit.value.parts[0]), []).append(fit)
    return [fit for alike in list(by_rest.values())[:3] for fit in alike[:2]]


def is_outside_the_game(word: Word) -> bool:
    return word.kind in _OUTSIDE_THE_GAME


def task(words: Sequence[Word], text: Text, *features: str) -> Fit[None]:
    """Words that only people can carry out or judge. Any of the game's own among them count against that."""
    inside = (feature for word in words for feature in (*unexplained(word), f"task {word.kind}", f"task {word.key}"))
    return text.fit(None, bits(words), *features, *inside)


def _stretches(slots: Slots, starts: Sequence[int], endings: str) -> Iterator[tuple[Slots, list[Word]]]:
    """Stretches that might be a frame, each with the words outside it. One ends on a concept among `endings`."""
    words, concepts = slots.words, endings.split()
    for start in starts[:3]:
        ends = []
        for end, word in enumerate(words[start : start + _LONGEST], start + 1):
            acts = word.kind == "VERB" and not (word.has("be", "have", "go", "get", *concepts) or word.can_be("LINK"))
            if acts or word.has("stop", "then"):
                break
            ends += [end] if word.has(*concepts) else []
        for end in ends[-4:]:
            if rest := [*words[:start], *words[end:]]:
                # In "Jo loses 5 unless she has a king", the move says who "she" is.
                them = slots.scope.them or Slots(words[:start], slots.text, slots.scope).first_named
                yield Slots(words[start:end], slots.text, slots.scope._replace(them=them)), rest


def _framed(
    part: Slots, rest: list[Word], name: str, build: Callable[..., Frame], *slots: Any, also: str
) -> Iterator[Fit[Frame]]:
    """With features for how the stretch opens, what follows it, and which side of the move it is on."""
    first, last = part.words[0], part.words[-1]
    after = next((word for word in rest if word.bit > last.bit), EDGE)
    side = "after" if after is EDGE else "amid" if rest[0].bit < first.bit else "before"
    features = (side, f"opens {first.key}", f"ends {last.key}", f"then {after.key}", f"then {after.kind}")
    for fit in part.fill(name, partial(build, part, rest), *slots, also=also):
        frame: Any = fit.value[0]
        if fit.used & last.bit:
            yield part.text.extended(fit, frame, 0, *(f"{name} {feature}" for feature in features))


def _triggers(slots: Slots) -> Iterator[Fit[Frame]]:
    """As in "whoever plays a queen", "every heart on IN", "8s" and "the last card"."""
    if not slots.has("lay", "kind", "number", "empty", "last", "same", "one_left"):
        return
    words = slots.words
    opened = [at for at, word in enumerate(words) if word.has(*_OPENERS) or (at and word.has("lay", "per"))]
    lead = next((at for at, word in enumerate(words) if word.kind not in ("FILLER", "REMARK", "BREAK", "MARK")), 0)
    also = f"{' '.join(_OPENERS)} lay card all next per forever go you they their game again nth one_left"
    also += " have chosen with"
    plural = [at for at, word in enumerate(words[:4]) if word.has("kind") and word.text.endswith("s")]
    for part, rest in _stretches(slots, list(dict.fromkeys([lead, *opened, *plural])), _IN_A_TRIGGER):
        anyone = [*part.named("layer"), part.fit(Party.EACH, 0, f"anyone lays {bool(part.first_named)}")]
        matches, piles = [*part.kinds, part.fit(ANY, 0, "any card")], [*part.piles(), part.fit(None)]
        span = _span(Slots(rest, slots.text, slots.scope))
        yield from _framed(part, rest, "rule", _rule, matches, piles, anyone, _occasions(part), span, also=also)


def _rule(
    part: Slots, _: list[Word], match: Match, pile: Pile | None, who: Who, occasion: Occasion | None, span: _Span
) -> Frame:
    turns, rest = span
    need(match != ANY or occasion or part.has("lay", "one_left"))
    if part.has("unless"):
        return Frame(partial(_unless_laid, match), (rest,), Scope(them=part.first_named))
    nth = next((count for count, name in enumerate(("2nd", "3rd", "4th"), 2) if part.has(name)), 1)
    once = nth > 1 or part.has("first", "next") or part.words[0].text == "once" or rest[0].text in ("next", "first")
    turns = 1 if part.words[0].has("if") and part.has("next") and not pile else turns
    times = 1 if once and occasion is not Occasion.LAST_OF_GAME else None
    who = Party.EACH if who is Party.CHOSEN else who
    rule = partial(fx.When, match=match, pile=pile, who=who, nth=nth, times=times, turns=turns, occasion=occasion)

    def wrap(then: Effects) -> Effect | Effects:
        then = (fx.If(_ONE_LEFT, then),) if part.has("one_left") and not part.has("lay") else then
        if pile or not any(word.has("pile") for word in rest):
            return rule(then)
        # In "tens burn the pile", it is whichever they are laid on.
        return tuple(rule(tuple(_on_pile(effect, each) for effect in then), pile=each) for each in Pile)

    return Frame(partial(_from_actor, wrap, rest), (rest,))


def _on_pile(effect: Effect, pile: Pile) -> Effect:
    return rewritten(effect, lambda part: fx.Place(Zone(pile)) if part in (IN, OUT) else part, lambda _: True)


def _span(slots: Slots) -> list[Fit[_Span]]:
    """As in "for the next two rounds"."""
    counts = (word for word in slots.those("number", "a") if word.number or word.links)
    said = [word for word in counts if slots.beside(word, 1).has("turn")]
    fits: list[Fit[_Span]] = [slots.fit((None, slots.words))]
    for word in (said + slots.those("one_round"))[:1]:
        unit = word if word.has("one_round") else slots.beside(word, 1)
        turns = (word.number or 1) * (len(slots.table.names) if unit.has("round", "one_round") else 1)
        used = word.bit | unit.bit | bits(slots.those("next"))
        if rest := [other for other in slots.words if not other.bit & used]:
            span = slots.fit((turns, rest), used, f"span {unit is slots.words[-1]}", f"span {word.links}")
            # One that opens the text can only be the rule's.
            fits = [span] if slots.text.words[0].has("for") and word in slots.text.words[:4] else [*fits, span]
    return fits


def _occasions(part: Slots) -> list[Fit[Occasion | None]]:
    own = sorted(part.concepts & {"their", "my", "empty", "game", "lay", "card"})
    ends = part.assumed("last", game=Occasion.LAST_OF_GAME, hand=Occasion.LAST_OF_HAND)
    ends = [part.text.extended(fit, fit.value, 0, *(f"{fit.value} {each}" for each in own)) for fit in ends]
    alike = combined(lambda _, aspect: Occasion(f"same_{aspect}"), part.word("same"), part.word(*fx.Aspect))
    alike = [part.text.extended(fit, fit.value, bits(part.those("last", "old", "top"))) for fit in alike]
    return [part.fit(None), *combined(lambda _, end: end, part.word("last", "empty")[:1], ends), *alike]


def _from_actor(wrap: Callable[[Effects], T], words: Sequence[Word], effects: Effects) -> T:
    """Where the words never speak of their author, "the next player" and the rest are seen from the actor."""
    if any(word.has("me", "my") or "my " in word.text for word in words):
        return wrap(effects)
    return wrap(with_players(effects, {own: actors for actors, own in fx.BY_ACTOR.items()}))


def _unless_laid(match: Match, effects: Effects) -> Effect:
    """ "Jo loses 5 unless she lays a heart" is settled by her next card."""
    named = players_in(effects) - {Party.ME} or {Party.ME}
    need(len(named) == 1 and match != ANY and (isinstance(who := named.pop(), tuple) or who is Party.ME))
    return fx.When((fx.If(fx.Has(Cards(LAID), match), (), effects),), who=who, times=1)


def _delays(slots: Slots) -> Iterator[Fit[Frame]]:
    """As in "in three turns", "on Jo's next turn" and "every round"."""
    for unit in slots.those("turn")[-2:]:
        end = slots.words.index(unit) + 1
        start = end - 1
        while start and slots.words[start - 1].can_be("NUMBER", "QUALITY", "OWNER", "S", "FRAME", "PREP", "FILLER") | (
            slots.words[start - 1].links == ("'s",)
        ):
            start -= 1
            if slots.words[start].can_be("PREP"):
                break
        end += slots.beside(unit, 1).has("after")
        part, rest = Slots(slots.words[start:end], slots.text, slots.scope), [*slots.words[:start], *slots.words[end:]]
        whens: list[Fit[tuple[int, int | None]]] = combined(
            lambda count: (count, 1) if count else None, part.counts("delay")
        )
        whens += combined(lambda _: (1, 1), part.word("next")) + combined(lambda _: (1, None), part.word("all", "per"))
        whose = [*part.named("delayed"), part.fit(None)]
        whens += part.assumed("delay", once=(1, 1), always=(1, None)) if len(whose) > 1 else []
        if rest:
            yield from _framed(part, rest, "delay", _delay, whens, whose, also="turn after into extra")


def _delay(part: Slots, rest: list[Word], when: tuple[int, int | None], who: Who | None) -> Frame:
    rule = partial(fx.When, who=who or (Party.ME if part.has("round") else Party.EACH), nth=when[0], times=when[1])
    return Frame(rule, (rest,), Scope(who, who) if who else Scope() if when[1] else _ACTING)


def _conditions(slots: Slots) -> Iterator[Fit[Frame]]:
    """As in "if Jo has a king" and, for each player in turn, "anyone with a spade"."""
    words = slots.words
    openers = [at for at, word in enumerate(words) if word.has(*_OPEN_A_TEST)]
    # As in "no hearts? Lose 2".
    openers += [0] if words[0].has("have", "not") else []
    if not slots.has("if", "unless", "have", "with", "whoever", *_LEADERS) and not words[0].has("not"):
        return
    also = "if unless whoever chosen each others have with be not card hand their you they more except nobody one any"
    for part, rest in _stretches(slots, openers, " ".join([_IN_A_TEST, *Party])):
        # In "everyone draws unless they hold a queen", each is asked.
        group = part.scope.them if part.has("they") and is_several(part.scope.them) else None
        everyone = not part.words[0].has("if", "unless") or part.has("chosen", "you") or bool(group)
        part.scope = _ACTING if everyone else part.scope
        but = (each for each in slots.mentions if each.form.startswith("all but"))
        spared = [slots.fit(each.who, each.used & ~part.words[0].bit, "spared") for each in but]
        among = [part.fit(group or (Party.OTHERS if part.has("others") else Party.EACH)), *spared[:everyone]]
        for fit in _framed(part, rest, "each" if everyone else "if", _condition, _tests(part), among, also=also):
            yield part.text.extended(fit, fit.value, bits(_otherwise(rest, part)))


def _otherwise(words: Sequence[Word], test: Slots) -> Sequence[Word]:
    """As in "otherwise", "those who don't", "everyone else" and, of a card just shown, "if black"."""
    for at, word in enumerate(words[1:], 1):
        if word.has("otherwise") or (word.has("others") and test.scope == _ACTING):
            return [word]
        if word.has("if", "whoever", "each") and words[at - 1].can_be("BREAK", "AND", "NUMBER", "NOUN", "PLACE"):
            opposites = ("not", "nobody", "kind") if word.has("if") and test.scope.card else ("not", "nobody")
            ends = (end for end, other in enumerate(words[at : at + 5], at + 1) if other.has(*opposites))
            return words[at : next(ends, at)]
    return []


def _condition(part: Slots, rest: list[Word], test: fx.Condition, among: Who) -> Frame:
    everyone, asked = part.scope == _ACTING, players_in((fx.If(test, ()),))
    need(everyone == (Party.ACTOR in asked) and Party.CHOSEN not in asked)
    excepting = part.has("unless") or (part.has("except") and (among is Party.EACH or part.has("others")))
    negated = excepting != (part.has("not", "nobody") and not part.has("more"))
    marker = _otherwise(rest, part)
    # "Whoever leads" is a party of its own.
    need(negated or marker or not (everyone and isinstance(test, fx.Is)))
    need(not everyone or part.has("have", "with", "not", "except", *HELD_NOUNS, *_LEADERS))

    def wrap(then: Effects, otherwise: Effects = ()) -> Effect:
        tried = fx.If(test, *((otherwise, then) if negated else (then, otherwise)))
        each = with_players((tried,), {among: Party.ACTOR}) if part.has("they") else (tried,)
        return fx.ForEach(each, among) if everyone else tried

    split = rest.index(marker[0]) if marker else len(rest)
    need(parts := tuple(filter(None, (rest[:split], rest[split + len(marker) :]))))
    who = next((who for who in asked if isinstance(who, tuple)), None)
    scope = _ACTING if everyone else Scope(Party.ME, who)
    if isinstance(test, fx.Has):
        one = test.cards == top(test.cards.place)
        place = PILES if len(part.piles()) > 1 else test.cards.place
        scope = scope._replace(place=place, kind=ANY if one else test.match, as_many=int(one))
    return Frame(wrap, parts, scope)


def _tests(part: Slots) -> list[Fit[fx.Condition]]:
    def compared(place: fx.Place, match: Match, way: str, than: int | fx.Place) -> fx.Condition:
        need(than != place and (way != "at_least" or isinstance(than, int)))
        mark = Cards(than, match=match) if isinstance(than, fx.Place) else than - (way == "at_least")
        return fx.Has(Cards(place), match, Compare.MORE if way == "at_least" else Compare(way), mark)

    piles, on_top = part.places("tested"), part.word("top", "atop", "bottom")
    holders: list[Fit[Who]] = [part.fit(Party.ACTOR)] if part.scope == _ACTING else part.players("tested holder")
    nouns = part.word(*HELD_NOUNS) + part.assumed("tested", hand="hand")
    places = combined(lambda noun, who: fx.Place(HELD_NOUNS[noun], who), nouns, holders, count=4)
    places += [] if part.scope == _ACTING or part.has("atop") else piles
    ranked = part.word(*_LEADERS)
    ends = {"win": "most_points", "first": "most_points", "lose": "least_points", "last": "least_points"}
    ranked += combined(ends.get, part.word(*ends))
    most = part.word("most_cards", "most_points", "more")
    most = [part.text.extended(fit, fit.value, 0, f"most {fit.value}") for fit in most]
    than = [*part.numbers("than"), *part.places("than"), *combined(hand, part.named("than"))]
    than += part.assumed("than", out=OUT, other=IN)
    return [
        *combined(lambda place, match: fx.Has(Cards(place), match), places, part.kinds, count=3),
        *combined(lambda end, pile, match: fx.Has(Cards(pile, _ENDS[end]), match), on_top, piles, part.kinds, count=1),
        *combined(fx.Has, part.assumed("tested", that=part.scope.card) if part.scope.card else [], part.kinds, count=1),
        *combined(lambda _, place, match: fx.Has(Cards(place), match, Compare.MOST), most, places, part.kinds, count=1),
        *combined(lambda who, among: fx.Is(who, Party(among)) if who != among else None, holders, ranked, count=2),
        *combined(compared, places, [*part.kinds, part.fit(ANY)], part.word("at_least", *Compare)[:1], than, count=2),
    ]


def _tosses(slots: Slots) -> Iterator[Fit[Frame]]:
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


def _dares(slots: Slots) -> Iterator[Fit[Frame]]:
    """A task outside the game, and before or after it a stake."""
    words, stakes = slots.words, _STAKES.split()
    if not (_is_a_task(words) and slots.has(*stakes)):
        return
    for cut, (before, word) in enumerate(pairwise(words), 1):
        after_joint = before.can_be("BREAK") or before.has("or", "otherwise", "be", "make")
        if after_joint or word.has(*stakes, "they", "you", "a"):
            yield from _dare(slots, words[:cut], words[cut:], f"{before.key} then", f"{word.key} first")
        if after_joint or word.has(*_OPENERS, "for", "per", "to"):
            yield from _dare(slots, words[cut:], words[:cut], f"{word.key} last", "last")


def _is_a_task(words: Sequence[Word]) -> bool:
    """In "Jo loses 5 unless she gives me a king", too, it is the table that sees to it."""
    return any(is_outside_the_game(word) or word.has("unless", "or", "cost", "must") for word in words)


def _dare(slots: Slots, doing: Sequence[Word], stake: Sequence[Word], *features: str) -> Iterator[Fit[Frame]]:
    if not _is_a_task(doing) or not any(word.has(*_STAKES.split()) for word in stake):
        return
    part = Slots(doing, slots.text, Scope())
    telling = (word for word in doing if not (word.can_be("FILLER", "BREAK") or word.has("forever", "dare")))
    opener = next(telling, doing[0])
    subject = part.beside(opener, 1) if opener.has(*_OPENERS) else opener
    named = [who for who, word, *_ in part.mentions if word is subject and who is not Party.CHOSEN]

    def wrap(times: int | None, effects: Effects) -> Effect:
        players = players_in(effects)
        loser = [who for who in players if isinstance(who, tuple)] if Party.ACTOR not in players else []
        # In "Jo loses 5 unless she sings", the stake says who is dared.
        who = named[-1] if named else loser[0] if loser and subject.has("they", "you") else Party.EACH
        effects = with_players(effects, {who: Party.ACTOR}) if isinstance(who, tuple) else effects
        return fx.Dare(effects, who, not _is_a_prize(effects[0]), times)

    form = "ing" if opener.text.endswith("ing") else opener.key
    marks = (word.key for word in doing if word.has("or", "must", "not", "nobody", "lock", *_OPENERS))
    fit = task(doing, slots.text, "dare", *(f"dare {feature}" for feature in (*features, f"opens {form}", *marks)))
    for times in (None, 1):
        frame = Frame(partial(_from_actor, partial(wrap, times), stake), (stake,))
        yield slots.text.extended(fit, frame, 0, f"dare {times} '{opener.text}")


def _is_a_prize(effect: Effect) -> bool:
    match effect:
        case fx.Points():
            return (effect.who is Party.ACTOR) == (effect.amount > 0)
        case fx.Show() | fx.ShowScores():
            return effect.to is Party.ACTOR
        case fx.MoveCards(transfers=(transfer, *others)):
            return bool(others) or (
                transfer.to.who is Party.ACTOR and transfer.cards.place.zone in (Zone.HAND, Zone.OBJECTIVES)
            )
    return isinstance(effect, fx.ExtraTurns | fx.EndGame)
