"""Settling a condition, and telling from its wording alone what the answer would give away."""

import operator
from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Cards, Compare, Condition, Effects, Match, Take, Zone
from bot.engine.anomie.joker.parts import inner, nested, parties
from bot.engine.anomie.joker.select import Selector
from bot.engine.anomie.layout import Piece

_COMPARE = {Compare.MORE: operator.gt, Compare.FEWER: operator.lt, Compare.EXACTLY: operator.eq}


def holds(condition: Condition, selector: Selector) -> bool:
    match condition:
        case fx.Chance():
            return selector.dice.below(condition.one_in) == 0
        case fx.Is():
            return not set(selector.seats(condition.who)).isdisjoint(selector.seats(condition.among))
        case fx.Has(cards=cards, compare=Compare.MOST | Compare.FEWEST):
            each = (replace(cards, place=replace(cards.place, who=(seat,))) for seat in selector.seats(fx.Party.EACH))
            own, *all_seats = (_count(some, condition.match, selector) for some in (cards, *each))
            return own >= max(1, *all_seats) if condition.compare is Compare.MOST else own <= min(all_seats)
        case fx.Has(than=than):
            mark = than if isinstance(than, int) else _count(than, fx.ANY, selector)
            return bool(_COMPARE[condition.compare](_count(condition.cards, condition.match, selector), mark))


def is_hidden(condition: Condition) -> bool:
    """Whether the answer may depend on something that not everyone can see."""
    if any(who in fx.BY_SCORE for who in parties(condition)):
        return True
    if not isinstance(condition, fx.Has):
        return False
    than = condition.than
    return _sifts_hidden(condition.cards, condition.match) or (isinstance(than, Cards) and _sifts_hidden(than, fx.ANY))


def stays_secret(effect: fx.If) -> bool:
    """Whether a hidden condition decides only final scores, so that nobody need learn its answer before the ending."""
    return is_hidden(effect.condition) and all(
        isinstance(held, fx.If | fx.ScoreChange) and not (isinstance(held, fx.Points) and (held.die or held.coin))
        for held in nested(inner(effect))
    )


def given_away(effects: Effects) -> Iterator[Condition]:
    """The hidden conditions whose answers the table would learn."""
    for effect in effects:
        if isinstance(effect, fx.If) and is_hidden(effect.condition):
            if stays_secret(effect):
                continue
            yield effect.condition
        yield from given_away(inner(effect))


def _count(cards: Cards, match: Match, selector: Selector) -> int:
    if cards.place.zone is Zone.LAID:
        lay = selector.last_laid(cards.place.who)
        pieces = [Piece(lay.card)] if lay else []
    else:
        pieces = [slot.piece for slot in selector.select(cards)]
    needs_face = bool(match.suits or match.ranks or match.like)
    passes = selector.sieve(match)
    return sum(passes(piece) and not (needs_face and piece.face_down) for piece in pieces)


def _sifts_hidden(cards: Cards, match: Match) -> bool:
    if cards.match != fx.ANY or cards.take in (Take.HIGHEST, Take.LOWEST) or match.like:
        return True
    one = (cards.take, cards.count, cards.rest) == (Take.TOP, 1, False)
    on_top = one and cards.place.zone in (Zone.IN, Zone.OUT, Zone.PILES)
    return not (match == fx.ANY or on_top or cards.place.zone is Zone.LAID)
