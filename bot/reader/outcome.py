"""What effects come to, so that candidates that differ only in how they are put can be ranked as one."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Effect, Effects, Party
from bot.reader.reading import MAY_TIE, Seating, is_several


def outcome(effects: Effects, table: Seating) -> tuple[object, ...]:
    parts = [_plain(part, table) for effect in effects for part in _seat_by_seat(effect, table)]
    return tuple(sorted(parts, key=repr) if all(isinstance(part, fx.Points) for part in parts) else parts)


def _seat_by_seat(effect: Effect, table: Seating) -> Iterator[Effect]:
    match effect:
        case fx.MoveCards(transfers=(draw,)) if draw.apiece and (seats := table.seats(draw.to.who)):
            yield from (fx.MoveCards((replace(draw, to=replace(draw.to, who=(seat,))),)) for seat in sorted(seats))
        case fx.MoveCards(transfers=(gift,)) if (seats := table.seats(gift.cards.place.who)) and _is_one_place(gift.to):
            places = (replace(gift.cards.place, who=(seat,)) for seat in sorted(seats))
            yield from (fx.MoveCards((replace(gift, cards=replace(gift.cards, place=place)),)) for place in places)
        case fx.MoveCards(transfers=(one, other)) if _may_follow(one, other):
            yield from (part for each in (one, other) for part in _seat_by_seat(fx.MoveCards((each,)), table))
        case fx.Points() if (seats := table.seats(effect.who)) and (payers := table.seats(effect.payer)):
            yield from (replace(effect, who=(to,), payer=(by,)) for to in seats for by in sorted({*payers} - {to}))
        case fx.Points() | fx.Skip() | fx.SetScore() | fx.Multiply() | fx.LimitScore() if seats := table.seats(
            effect.who
        ):
            yield from (replace(effect, who=(seat,)) for seat in sorted(seats))
        case fx.Show(cards=cards) if seats := table.seats(cards.place.who):
            places = (replace(cards.place, who=(seat,)) for seat in sorted(seats))
            yield from (replace(effect, cards=replace(cards, place=place)) for place in places)
        case _:
            yield effect


def _may_follow(one: fx.Transfer, other: fx.Transfer) -> bool:
    """Whether the second could not take up the first's cards, so that at once and in turn are the same."""
    first, second = one.cards.match, other.cards.match
    kinds = ((first.suits, second.suits), (first.ranks, second.ranks))
    return one.to.zone is not other.cards.place.zone or any(a and b and {*a}.isdisjoint(b) for a, b in kinds)


def _is_one_place(place: fx.Place) -> bool:
    return not (is_several(place.who) or place.who in fx.BY_OWNER or place.zone in (fx.Zone.BACK, fx.Zone.PILES))


def _plain(effect: Effect, table: Seating) -> object:
    def seated(who: fx.Who | None) -> object:
        return frozenset(table.seats(who)) or who

    def sent(each: fx.Transfer) -> object:
        source, to = each.cards.place, each.to
        chooses = each.cards.take is fx.Take.PICKED and seated(each.cards.picker) != seated(source.who)
        picker = each.cards.picker if chooses else Party.OWNER
        cards = replace(each.cards, place=fx.Place(source.zone), picker=picker)
        apiece = each.apiece and (is_several(to.who) or to.who in MAY_TIE)
        return replace(each, cards=cards, to=fx.Place(to.zone), apiece=apiece), seated(source.who), seated(to.who)

    match effect:
        case fx.MoveCards():
            return frozenset(Counter(map(sent, effect.transfers)).items())
        case fx.SwapScores() | fx.SwapSeats():
            return type(effect), frozenset(map(seated, (effect.who, effect.other)))
        case fx.When() | fx.ForEach():
            return replace(effect, then=()), outcome(effect.then, table)
        case fx.Dare():
            return replace(effect, stake=()), outcome(effect.stake, table)
        case fx.If():
            return effect.condition, outcome(effect.then, table), outcome(effect.otherwise, table)
    return effect
