"""Guesses that hold other effects: rules, delays, conditions, dares, and several moves in a row."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import ANY, Cards, Effect, Effects, Party, Who, Zone
from bot.engine.anomie.joker.idioms import IN, OUT, hand, top
from bot.reader.suggesting import cards, scores, turns
from bot.reader.suggesting.cues import JOINTS, Cue
from bot.reader.suggesting.fits import Fit, assumed, best, combined, weighted
from bot.reader.suggesting.slots import Slots
from bot.reader.walk import players_in

Frame = tuple[Callable[[Effects], Effect], Who]
"""What wraps the inner effects, and who acts in them if the words name nobody."""
_GUESSERS = (*cards.GUESSERS, *scores.GUESSERS, *turns.GUESSERS)
_VERBS = (
    *("take", "draw", "give", "put", "discard", "destroy", "swap", "shuffle", "pass", "show", "look", "reverse"),
    *("gain", "lose", "skip", "again", "end", "win", "double", "halve", "new", "lock", "copy", "worth"),
)
_MAX_FRAMES = 3
_MAX_CLAUSES = 3
_LEAST_INNER_SCORE = 1.5


def guesses(slots: Slots) -> list[Fit[Effects]]:
    whole = [*_plain(slots), *_chained(slots)]
    frames = best([*_rules(slots), *_delays(slots), *_conditions(slots)], _MAX_FRAMES) + best(_dares(slots), 2)
    for (wrap, implied), score, used in frames:
        inner = slots.without(used, implied)
        for effects, more, also in best([*_plain(inner), *_chained(inner)], 4):
            if more >= _LEAST_INNER_SCORE:
                whole.append(Fit((wrap(effects),), score + more, used | also))
    return whole


def _plain(slots: Slots) -> list[Fit[Effects]]:
    fits = best((fit for guesser in _GUESSERS for fit in guesser(slots)), 40)
    return [Fit((effect,), score, used) for effect, score, used in fits]


def _chained(slots: Slots) -> list[Fit[Effects]]:
    """One move for each clause that has a verb of its own. A last clause that is no move may be a dare."""
    clauses: list[list[Cue]] = [[]]
    for place, cue in enumerate(slots.cues):
        complete = any(earlier.means(*_VERBS) for earlier in clauses[-1])
        if cue.means(*JOINTS) and complete and _begins_clause(slots.cues[place + 1 :]):
            clauses.append([])
        else:
            clauses[-1].append(cue)
    if not 1 < len(clauses) <= _MAX_CLAUSES:
        return []
    parts, implied = [], slots.implied
    for clause in clauses:
        part = Slots(clause, slots.table, implied)
        found = [fit for fit in _plain(part)[:3] if fit.score >= _LEAST_INNER_SCORE + 1]
        if _unknown(clause):
            found += [Fit((fx.HouseRule(),), 1 + 1.2 * bool(part.named("actor")) + part.has("must"))]
        parts.append(found)
        # In "Jo draws two and misses a turn", Jo is still the one who acts.
        implied = next((who for who, _, _ in part.named("any") if isinstance(who, tuple)), implied)
    return combined(lambda *moves: sum(moves, ()), *parts, cost=0.8 * (len(parts) - 1))


def _begins_clause(rest: Sequence[Cue]) -> bool:
    end = next((place for place, cue in enumerate(rest) if cue.means(*JOINTS)), len(rest))
    return any(cue.means(*_VERBS, "must") for cue in rest[:end]) or (end > 1 and _unknown(rest[:end]) > 0)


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
    openers = slots.word("when", weight=2.5) + slots.word("someone", "per", "forever", "next", weight=1.3)
    openers += slots.word("if", "first") if laying else []
    if not openers and slots.kinds:
        # "Kings cost two points" is a rule, though no word says so.
        openers = (
            [Fit("", -0.6 + 0.6 * slots.has("them", "their"))] if slots.has("lose", "gain", "draw", "skip") else []
        )
    span = combined(lambda count, _: count, slots.numbers, slots.word("turn"), cost=1) + assumed(None)
    times = 1 if slots.has("next", "first") else None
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
            cost=0 if laying or opener.value in ("when", "") or slots.has("them", "their", "forever") else 2,
        )[:2]


def _delays(slots: Slots) -> Iterator[Fit[Frame]]:
    """As in "in three turns", "on Jo's next turn" and "every round"."""
    units = slots.word("round") or slots.word("turn")
    if not units:
        return
    unit = units[0]
    counted = Party.ME if unit.value == "round" else Party.EACH
    whose = [fit for fit in slots.named("owner") if 0 < unit.used.bit_length() - fit.used.bit_length() <= 2]
    counts = [fit for fit in slots.counts if 0 < unit.used.bit_length() - fit.used.bit_length() <= 2]
    later = slots.word("after", "at", weight=1)
    for count, score, used in combined(lambda _, count, __: count, later, counts, [unit]):
        yield Fit((partial(fx.When, who=counted, nth=count, times=1), Party.ME), score, used)
    soon = combined(lambda *_: 1, slots.word("next", weight=0.8), [unit]) + combined(
        lambda *_: 0, slots.word("per", weight=1.5), [unit]
    )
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
    for opener in slots.word("if", weight=2.5)[:1]:
        near = partial(_near, opener)
        kinds, piles = near(slots.kinds), near(slots.places("any"))
        holders = near(slots.held("any") + combined(hand, slots.players("actor", implied=0.5, someone=3), cost=0.3))
        tests: list[Fit[fx.Condition]] = [
            *combined(lambda place, match: fx.Has(Cards(place), match), holders + piles, kinds),
            *combined(lambda _, pile, match: fx.Has(top(pile), match), near(slots.word("top")), piles, kinds),
            *combined(
                lambda who, among: fx.Is(who, Party(among)) if who != among else None,
                near(slots.players("actor", someone=3)),
                near(slots.word("most_points", "least_points", "most_cards", "least_cards")),
            ),
            *combined(
                _bigger, piles, near(slots.word("more", "fewer")), near(slots.numbers + slots.piles()) + assumed(None)
            ),
            *combined(_bigger, holders, near(slots.word("more", "fewer")), near(slots.numbers)),
            *combined(lambda _: fx.Chance(), slots.word("coin", weight=3)),
        ]
        otherwise, used = _otherwise(slots)
        for test, score, also in best((test for test in tests if not test.used & used), 2):
            frame = (partial(fx.If, test, otherwise=otherwise.value), Party.ME)
            yield Fit(frame, opener.score + score + otherwise.score, opener.used | also | used)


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
        def wrap(stake: Effects) -> Effect:
            lost = any(isinstance(effect, fx.Points) and effect.amount < 0 for effect in stake)
            return fx.Dare(stake, who, forfeit or (lost and Party.ACTOR in players_in(stake)), times)

        return wrap, Party.ACTOR

    for _, _, bit in slots.word("or")[-1:]:
        dared = best(slots.without(-bit, Party.ME).named("actor"), 1) or assumed(Party.EACH)
        for who, score, _ in dared:
            yield Fit(
                dare(who, True, None if who in (Party.EACH, Party.OTHERS) else 1), weight + 1.5 + score, 2 * bit - 1
            )
    for opener in slots.word("first", "someone", "when", "if", "per", weight=1)[:1]:
        times = 1 if slots.has("first") or opener.value == "if" else None
        named = _near(opener, slots.named("any")) if opener.value in ("when", "if", "per") else []
        for who, score, used in named[:1] + assumed(Party.EACH):
            yield Fit(dare(who, False, times), weight + opener.score + score, opener.used | used)
