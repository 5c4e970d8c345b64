"""Frames for standing rules: a card that sets a move off, or a turn that it waits for."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import ANY, Cards, Effect, Effects, Match, Occasion, Party, Pile, Who, Zone
from bot.engine.anomie.joker.idioms import IN, LAID, OUT, hand
from bot.engine.anomie.joker.parts import players_in, rewritten
from bot.reader.fits import Fit, combined
from bot.reader.frames.frame import OPENERS, Frame, framed, from_actor, stretches
from bot.reader.reading import need
from bot.reader.run import bits
from bot.reader.slots.scope import ACTING, Scope
from bot.reader.slots.slots import Slots
from bot.reader.words import Word

_ENDINGS = "one_left lay kind card in out number last same suit colour rank empty game again down"
_IN_A_TRIGGER = f"{' '.join(OPENERS)} lay card all next per forever go you they their game again nth one_left have"
_IN_A_TRIGGER += " chosen with be into one it person down not nobody lock"
_ONE_LEFT = fx.Has(Cards(hand(Party.ACTOR)), compare=fx.Compare.EXACTLY, than=1)
_Span = tuple[int | None, Sequence[Word]]
"""How many turns a rule lasts, and the words that are left for its move."""


def triggers(slots: Slots) -> Iterator[Fit[Frame]]:
    """As in "whoever plays a queen", "every heart on IN", "8s" and "the last card"."""
    counts = all(slots.before(word).kind == "VERB" or slots.after(word).has("points") for word in slots.those("number"))
    if counts and not slots.has("lay", "kind", "empty", "last", "same", "one_left"):
        return
    words, spoken_of = slots.words, slots.scope.kind
    opened = [at for at, word in enumerate(words) if word.has(*OPENERS) or (at and word.has("lay", "per"))]
    lead = next((at for at, word in enumerate(words) if word.kind not in ("FILLER", "REMARK", "BREAK", "MARK")), 0)
    plural = [at for at, word in enumerate(words[:4]) if word.has("kind") and word.text.endswith("s")]
    for part, rest in stretches(slots, list(dict.fromkeys([lead, *opened, *plural])), f"{_ENDINGS} one it"):
        anyone = [*part.named("layer"), part.fit(Party.EACH, 0, f"anyone lays {bool(part.first_named)}")]
        # In "kings are kind: play one and gain a point", the kind was named before.
        matches = [*part.kinds, part.fit(spoken_of, 0, f"any card {spoken_of == ANY} {part.has('one', 'it')}")]
        piles, occasions = [*part.piles(), part.fit(None)], _occasions(part)
        for span in _spans(slots.part(rest)):
            yield from framed(part, rest, "rule", _rule, matches, piles, anyone, occasions, [span], also=_IN_A_TRIGGER)


def _rule(
    part: Slots, _: list[Word], match: Match, pile: Pile | None, who: Who, occasion: Occasion | None, span: _Span
) -> Frame:
    turns, rest = span
    one_left = part.has("one_left") and not part.has("lay")
    need(not occasion if one_left else (part.kinds and match != ANY) or occasion or part.has("lay"))
    if part.has("unless"):
        return Frame(partial(_unless_laid, match), (rest,), Scope(them=part.first_named))
    nth = next((count for count, name in enumerate(("2nd", "3rd", "4th"), 2) if part.has(name)), 1)
    once = nth > 1 or part.has("first", "next") or part.words[0].text == "once" or rest[0].text in ("next", "first")
    # In "8s: next player draws", it belongs to the move.
    once &= not (rest[0].text == "next" and rest[0].bit > part.words[0].bit and not part.has("whoever"))
    turns = 1 if part.words[0].has("if") and part.has("next") and not pile else turns
    times = 1 if once and occasion is not Occasion.LAST_OF_GAME else None
    who = Party.EACH if who in (Party.CHOSEN, Party.LEFT) else who
    rule = partial(fx.When, match=match, pile=pile, who=who, nth=nth, times=times, turns=turns, occasion=occasion)

    def wrap(then: Effects) -> Effect | Effects:
        then = (fx.If(_ONE_LEFT, then),) if one_left else then
        if pile or not any(word.has("pile") for word in rest):
            return rule(then)
        # In "tens burn the pile", it is whichever they are laid on.
        return tuple(rule(tuple(_on_pile(effect, each) for effect in then), pile=each) for each in Pile)

    scope = ACTING._replace(place=fx.Place(Zone(pile))) if pile else ACTING
    return Frame(partial(from_actor, wrap, rest), (rest,), scope)


def _on_pile(effect: Effect, pile: Pile) -> Effect:
    return rewritten(effect, lambda part: fx.Place(Zone(pile)) if part in (IN, OUT) else part, lambda _: True)


def _spans(slots: Slots) -> list[Fit[_Span]]:
    """As in "for the next two rounds"."""
    counts = (word for word in slots.those("number", "a") if word.number or word.links)
    said = [word for word in counts if slots.after(word).has("turn")]
    fits: list[Fit[_Span]] = [slots.fit((None, slots.words))]
    for word in (said + slots.those("one_round"))[:1]:
        unit = word if word.has("one_round") else slots.after(word)
        turns = (word.number or 1) * (len(slots.table.names) if unit.has("round", "one_round") else 1)
        used = word.bit | unit.bit | bits(slots.those("next"))
        if rest := [other for other in slots.words if not other.bit & used]:
            span = slots.fit((turns, rest), used, f"span {unit is slots.words[-1]}", f"span {word.links}")
            # One that opens the text can only be the rule's.
            fits = [span] if slots.text.words[0].has("for") and word in slots.text.words[:4] else [*fits, span]
    return fits


def _occasions(part: Slots) -> list[Fit[Occasion | None]]:
    if not part.has("last", "empty", "same"):
        return [part.fit(None)]
    own = sorted(part.concepts & {"their", "my", "empty", "game", "lay", "card"})
    ends = part.assumed("last", game=Occasion.LAST_OF_GAME, hand=Occasion.LAST_OF_HAND)
    ends = [part.text.extended(fit, fit.value, 0, *(f"{fit.value} {each}" for each in own)) for fit in ends]
    alike = combined(lambda _, aspect: Occasion(f"same_{aspect}"), part.word("same"), part.word(*fx.Aspect))
    alike = [part.text.extended(fit, fit.value, bits(part.those("last", "old", "top"))) for fit in alike]
    return [part.fit(None), *combined(lambda _, end: end, part.word("last", "empty")[:1], ends), *alike]


def _unless_laid(match: Match, effects: Effects) -> Effect:
    """As in "Jo loses 5 unless she lays a heart", which her next card settles."""
    named = players_in(effects) - {Party.ME} or {Party.ME}
    need(len(named) == 1 and match != ANY and (isinstance(who := named.pop(), tuple) or who is Party.ME))
    return fx.When((fx.If(fx.Has(Cards(LAID), match), (), effects),), who=who, times=1)


def delays(slots: Slots) -> Iterator[Fit[Frame]]:
    """As in "in three turns", "on Jo's next turn" and "at the start of each of my turns"."""
    for unit in slots.those("turn")[-2:]:
        start, end = slots.index(unit), slots.index(unit) + 1 + slots.after(unit).has("after")
        while start and _describes_a_turn(slots.words[start - 1]):
            start -= 1
            if slots.words[start].can_be("PREP") and not slots.words[start].has("of"):
                break
        part, rest = slots.part(slots.words[start:end]), [*slots.words[:start], *slots.words[end:]]
        whens: list[Fit[tuple[int, int | None]]] = combined(lambda nth: (nth, 1) if nth else None, part.counts("delay"))
        whens += combined(lambda _: (1, 1), part.word("next")) + combined(lambda _: (1, None), part.word("all", "per"))
        whose = [*part.named("delayed"), part.fit(None)]
        whens += part.assumed("delay", once=(1, 1), always=(1, None)) if len(whose) > 1 else []
        if rest:
            yield from framed(part, rest, "delay", _delay, whens, whose, also="turn after into at extra their")


def _describes_a_turn(word: Word) -> bool:
    return word.can_be("NUMBER", "QUALITY", "OWNER", "S", "FRAME", "PREP", "FILLER") or word.links == ("'s",)


def _delay(part: Slots, rest: list[Word], when: tuple[int, int | None], who: Who | None) -> Frame:
    """In "Sam draws a card every turn", it is each of his own."""
    nth, times = when
    who = who or (None if times or part.has("round") else part.part(rest[:2]).first_named)
    rule = partial(fx.When, who=who or (Party.ME if part.has("round") else Party.EACH), nth=nth, times=times)
    return Frame(rule, (rest,), Scope(who, who) if who and who is not Party.EACH else Scope() if times else ACTING)
