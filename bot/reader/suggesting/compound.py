"""Guesses that hold other effects: rules, delays, conditions, dares, and several moves in a row."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import ANY, Cards, Effect, Effects, Party, Who, Zone
from bot.engine.anomie.joker.idioms import IN, OUT, hand, top
from bot.reader.suggesting import cards, scores, turns
from bot.reader.suggesting.cues import JOINTS, Cue
from bot.reader.suggesting.fits import Fit, assumed, best, combined, weighted
from bot.reader.suggesting.slots import Slots
from bot.reader.walk import players_in

Frame = tuple[Callable[[Effects], Effect | None], Who]
"""What wraps the inner effects, and who acts in them if the words name nobody."""
_GUESSERS = (*cards.GUESSERS, *scores.GUESSERS, *turns.GUESSERS)
_VERBS = (
    *("take", "draw", "give", "put", "discard", "destroy", "swap", "shuffle", "pass", "show", "look", "reverse"),
    *("gain", "lose", "skip", "again", "end", "win", "double", "halve", "lock", "copy", "worth"),
)
_SUITS = ("hearts", "diamonds", "clubs", "spades")
_MAX_FRAMES = 3
_MAX_CLAUSES = 3
_LEAST_INNER_SCORE = 1.5


def guesses(slots: Slots) -> list[Fit[Effects]]:
    whole = [*_plain(slots), *_chained(slots)]
    frames = best([*_rules(slots), *_delays(slots), *_conditions(slots)], _MAX_FRAMES) + best(_dares(slots), 2)
    for (wrap, implied), score, used in frames:
        inner = slots.without(used, implied)
        for effects, more, also in best([*_plain(inner), *_chained(inner)], 4):
            if more >= _LEAST_INNER_SCORE and fx.HouseRule() not in effects and (wrapped := wrap(effects)):
                whole.append(Fit((wrapped,), score + more, used | also))
    return whole


def _plain(slots: Slots) -> list[Fit[Effects]]:
    fits = best((fit for guesser in _GUESSERS for fit in guesser(slots)), 40)
    return [Fit((effect,), score, used) for effect, score, used in fits]


def _chained(slots: Slots) -> list[Fit[Effects]]:
    """One move for each clause that has a verb of its own. A clause that is no move may be a dare."""
    clauses: list[list[Cue]] = [[]]
    for place, cue in enumerate(slots.cues):
        whole = _is_move(clauses[-1]) or (not cue.means("break") and _is_dare(clauses[-1]))
        if cue.means(*JOINTS) and whole and _begins_clause(cue, slots.cues[place + 1 :]):
            # In "Jo loses 5 and Sam 3", the verb is said once for both.
            verbs = [
                earlier._replace(at=cue.at)
                for earlier in clauses[-1]
                if earlier.means("gain", "lose", "draw", "take", "give")
            ]
            clauses.append(verbs[:1] if _is_elliptic(slots.cues[place + 1 :]) else [])
        else:
            clauses[-1].append(cue)
    if not 1 < len(clauses) <= _MAX_CLAUSES:
        return []
    parts: list[list[Fit[Effects]]] = []
    implied = slots.implied
    named: list[Who] = []
    for clause in clauses:
        part = Slots(clause, slots.table, implied)
        found = [fit for fit in _plain(part)[:3] if fit.score >= _LEAST_INNER_SCORE + 1]
        # After "Jo gives Sam a card", "he" may be Sam.
        for other in named[1:2] if part.has("them") else ():
            found += [Fit(e, s - 0.1, u) for e, s, u in _plain(Slots(clause, slots.table, other))[:1]]
        if (parts and _unknown(clause)) or _is_dare(clause):
            found += [Fit((fx.HouseRule(),), 1.4 + 2 * bool(part.named("actor")) + part.has("must")), Fit((), 1.3)]
        parts.append(found)
        # In "Jo draws two and misses a turn", Jo is still the one who acts.
        named = [who for who, _, _ in part.named("any") if isinstance(who, tuple)]
        implied = next(iter(named), implied)
    return combined(lambda *moves: sum(moves, ()), *parts, cost=1.1 * (len(parts) - 1))


def _is_move(cues: Sequence[Cue]) -> bool:
    """Whether they have a verb, or send a kind of card to a pile without one."""
    sent = any(cue.means("in", "out") for cue in cues) and any(cue.means("red", "black", *_SUITS) for cue in cues)
    return sent or any(cue.means(*_VERBS) for cue in cues)


def _is_dare(cues: Sequence[Cue]) -> bool:
    """As in "Jo sings a song"."""
    return _unknown(cues) > 0 and cues[0].means("name", "each", "others") and not _is_move(cues)


def _is_elliptic(rest: Sequence[Cue]) -> bool:
    clause = list(takewhile(lambda cue: not cue.means(*JOINTS), rest))
    return not _is_move(clause) and all(
        any(cue.means(*kind) for cue in clause) for kind in (["number"], ["name", "me"])
    )


def _begins_clause(joint: Cue, rest: Sequence[Cue]) -> bool:
    clause = list(takewhile(lambda cue: not cue.means(*JOINTS), rest))
    dared = any(cue.means("must") for cue in clause) or (len(clause) > 1 and not joint.means("break"))
    # "And draws a new one" needs the noun before it, so it is no move by itself.
    renews = any(cue.means("new") for cue in clause) and not any(cue.means("hand", "objective") for cue in clause)
    return not renews and (_is_elliptic(rest) or _is_move(clause) or (dared and _unknown(clause) > 0))


def _unknown(cues: Sequence[Cue]) -> int:
    return sum(not cue.concepts for cue in cues)


def _near(opener: Fit[Any], fits: list[Fit[Any]]) -> list[Fit[Any]]:
    """Words belong to the part that "when" or "if" opens less, the further they stand from it."""
    at = opener.used.bit_length()
    gaps = [used.bit_length() - at for _, _, used in fits]
    return [
        Fit(value, score - (0.12 * gap if gap > 0 else 0.8 - 0.1 * gap) * bool(used), used)
        for (value, score, used), gap in zip(fits, gaps, strict=True)
    ]


def _rule(**fields: Any) -> Frame:
    return partial(fx.When, **fields), Party.ACTOR if fields.get("who") is not Party.ME else Party.ME


def _rules(slots: Slots) -> Iterator[Fit[Frame]]:
    """As in "whoever plays a queen" and "every heart on IN"."""
    laying = slots.word("lay", weight=1.8)
    openers = slots.word("when", weight=2.5) + slots.word("someone", weight=1.3)
    laying += slots.word("put", weight=1.5) if openers or slots.has("if") else []
    openers += slots.word("if", "first") + slots.word("per", "forever", "next", weight=1.3) if laying else []
    if not openers and slots.kinds:
        # "Kings cost two points" and "play a 7, lose 3" are rules, though no word says so.
        priced = slots.has("lose", "gain", "draw", "skip", "give") and slots.has(
            "per", "them", "their", "forever", "lay"
        )
        openers = assumed("", 0 if priced else 1.5)
    span = combined(lambda count, _: count, slots.numbers, slots.word("turn"), cost=1) + assumed(None)
    times = 1 if slots.has("first") or (slots.has("next") and not slots.has("turn")) else None
    for opener in openers[:2]:
        near = partial(_near, opener) if opener.used else list
        yield from combined(
            lambda _, match, pile, lay, who, turns: (
                _rule(match=match, pile=pile, who=who, times=times, turns=turns)
                if match != ANY or (lay and (pile or who is not Party.EACH))
                else None
            ),
            [opener],
            near(slots.kinds) + assumed(ANY),
            near(weighted(slots.piles(), 0.3)) + assumed(None),
            near(laying) + assumed(""),
            (near(weighted(slots.named("actor"), 0.2)) if laying else []) + assumed(Party.EACH),
            span,
        )[:2]


def _delays(slots: Slots) -> Iterator[Fit[Frame]]:
    """As in "in three turns", "on Jo's next turn" and "every round"."""
    units = slots.word("round") or slots.word("turn")
    if not units:
        return
    unit = units[0]
    counted = Party.ME if unit.value == "round" else Party.EACH

    def beside(fits: list[Fit[Any]]) -> list[Fit[Any]]:
        return [fit for fit in fits if abs(unit.used.bit_length() - fit.used.bit_length()) <= 2]

    whose, counts = beside(slots.named("owner")) or slots.named("actor")[:1], beside(slots.counts)
    later = slots.word("after", "at", weight=1)
    for count, score, used in combined(lambda _, count, __: count, later, counts, [unit]):
        yield Fit((partial(fx.When, who=counted, nth=count, times=1), Party.ME), score, used)
    soon = combined(lambda *_: 1, beside(slots.word("next", weight=0.8)), [unit]) + combined(
        lambda *_: 0, beside(slots.word("per", weight=1.5)), [unit]
    )
    if beside(slots.named("owner")):
        # "On Jo's turn" may be her next or every one.
        soon += combined(lambda _, __, once: once, slots.word("at", weight=0.5), [unit], assumed(1) + assumed(0))
    for once, score, used in soon:
        yield from combined(
            lambda who, times=once or None: _rule(who=who, times=times),
            [Fit(w, s + score, u | used) for w, s, u in whose],
        )
        if unit.value == "round":
            yield Fit((partial(fx.When, who=Party.ME, times=once or None), Party.ME), score, used)
        else:
            yield Fit(_rule(times=once or None), score, used)


def _conditions(slots: Slots) -> Iterator[Fit[Frame]]:
    for opener in (slots.word("if", weight=2.5) + [Fit("", 0, used) for _, _, used in slots.word("coin")])[:1]:
        near = partial(_near, opener)
        kinds, piles = near(slots.kinds), near(slots.places("any"))
        holders = near(slots.held("any") + combined(hand, slots.players("actor", implied=0.5, someone=3), cost=0.3))
        compared = combined(lambda way, _: way, near(slots.word("more", "fewer")), slots.maybe("card", weight=0.8))
        tests: list[Fit[fx.Condition]] = [
            *combined(lambda place, match: fx.Has(Cards(place), match), holders + piles, kinds),
            *combined(lambda _, pile, match: fx.Has(top(pile), match), near(slots.word("top")), piles, kinds),
            *combined(
                lambda who, among: fx.Is(who, Party(among)) if who != among else None,
                near(slots.players("actor", someone=3)),
                near(slots.word("most_points", "least_points", "most_cards", "least_cards")),
            ),
            *combined(_bigger, piles, compared, near(slots.numbers + slots.piles()) + assumed(None)),
            *combined(_bigger, holders, compared, near(slots.numbers)),
            *combined(lambda _: fx.Chance(), slots.word("coin", weight=3)),
        ]
        otherwise, used = _otherwise(slots)
        for test, score, also in best((test for test in tests if not test.used & used), 2):
            frame = (partial(fx.If, test, otherwise=otherwise.value), _tested(test))
            yield Fit(frame, opener.score + score + otherwise.score, opener.used | also | used)


def _tested(test: fx.Condition) -> Who:
    """After "if Jo has a king", a move that names nobody is about Jo."""
    who = test.cards.place.who if isinstance(test, fx.Has) else test.who if isinstance(test, fx.Is) else None
    return who if isinstance(who, tuple) else Party.ME


def _bigger(place: fx.Place, way: str, than: int | fx.Pile | None) -> fx.Has | None:
    if isinstance(than, int):
        return fx.Has(Cards(place), ANY, fx.Compare(way), than)
    if place.zone not in (Zone.IN, Zone.OUT):
        return None
    return fx.Has(Cards(place), ANY, fx.Compare(way), Cards(OUT if place == IN else IN))


def _otherwise(slots: Slots) -> tuple[Fit[Effects], int]:
    """The best guess at what follows "otherwise", and all the words from there on."""
    for _, _, bit in slots.word("otherwise")[:1]:
        found = [fit for fit in _plain(slots.without(2 * bit - 1, Party.ME))[:1] if fit.score >= _LEAST_INNER_SCORE]
        return (found or [Fit((), 1)])[0], -bit
    return Fit(()), 0


def _dares(slots: Slots) -> Iterator[Fit[Frame]]:
    """A stake for something outside the game, which unknown words are taken to describe."""
    if not _unknown(slots.cues):
        return
    weight = min(_unknown(slots.cues), 2) * 0.6

    def dare(who: Who, forfeit: bool, times: int | None) -> Frame:
        def wrap(stake: Effects) -> Effect | None:
            if players_in(stake).isdisjoint((*fx.BY_ACTOR, who)) and who is Party.EACH:
                return None
            lost = any(isinstance(effect, fx.Points) and effect.amount < 0 for effect in stake)
            return fx.Dare(stake, who, forfeit or lost, times)

        return wrap, Party.ACTOR

    for _, _, bit in slots.word("or")[-1:]:
        dared = best(slots.without(-bit, Party.ME).named("actor"), 1) or assumed(Party.EACH)
        for who, score, _ in dared:
            yield Fit(
                dare(who, True, None if who in (Party.EACH, Party.OTHERS) else 1), weight + 1.5 + score, 2 * bit - 1
            )
    for opener in slots.word("first", "someone", "when", "if", weight=1)[:1]:
        times = 1 if slots.has("first") or opener.value == "if" else None
        named = _near(opener, slots.named("any")) if opener.value in ("when", "if") else []
        for who, score, used in named[:1] + assumed(Party.EACH):
            yield Fit(dare(who, False, times), weight + opener.score + score, opener.used | used)
