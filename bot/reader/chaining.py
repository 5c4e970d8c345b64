"""Putting the moves on either side of a joint together."""

from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Effects, Landing, MoveCards, Party, Take
from bot.engine.anomie.joker.idioms import DECK, GONE
from bot.engine.anomie.joker.parts import players_in, with_players
from bot.reader.kinds import merged
from bot.reader.reading import Seating, need

_ONCE = (fx.HouseRule, fx.SetScore, fx.EndGame, fx.Show, fx.Reverse, fx.Worth, fx.Dare)


def chained(head: Effects, tail: Effects) -> Effects:
    """One after the other, unless they are halves of one move. What cannot be done twice is left out."""
    tail = tuple(each for each in tail if not (each in head and isinstance(each, _ONCE)))
    match head[-1:], tail:
        case [MoveCards(transfers=[drawn])], [fx.If(condition=fx.Has(cards=tested)) as test] if tested == drawn.cards:
            # A card cannot be told apart once it is in a hand, so it is tested first.
            return *head[:-1], test, head[-1]
        case [MoveCards(transfers=[first])], [MoveCards(transfers=[second])] if both := _of_both_kinds(first, second):
            return *head[:-1], MoveCards((both,))
        case [MoveCards(transfers=[sent])], [MoveCards(transfers=[again, new])] if _is_gone_already(sent, again):
            return *head, MoveCards((new,))
        case [MoveCards(transfers=first)], [MoveCards(transfers=[second])] if second.to == first[-1].cards.place:
            return *head[:-1], *_exchanged(first, second)
    return head + tail


def _is_gone_already(sent: fx.Transfer, again: fx.Transfer) -> bool:
    """As the old one is in "bin my objective and give me a new one"."""
    return again.to == GONE and sent.cards == again.cards == fx.Cards(sent.cards.place)


def _of_both_kinds(first: fx.Transfer, second: fx.Transfer) -> fx.Transfer | None:
    """As in "hearts go to IN, and diamonds too", which keeps them in their order."""
    one, other = first.cards.match, second.cards.match
    by_suit = one.suits and other.suits and one.ranks == other.ranks
    by_rank = one.ranks and other.ranks and one.suits == other.suits
    same_way = replace(second, cards=replace(second.cards, match=one)) == first
    if not (same_way and first.cards.take is Take.ALL and (by_suit or by_rank)):
        return None
    return replace(first, cards=replace(first.cards, match=merged([one, other])))


def _exchanged(first: tuple[fx.Transfer, ...], second: fx.Transfer) -> Effects:
    """The second refills the place that the first took from: "I get Jo's hand and she gets mine"."""
    last, sources = first[-1], [each.cards.place for each in first]
    if second.cards.place == last.to == DECK and last.landing is Landing.TOP:
        # Cards that are put back must not be drawn again.
        first = (*first[:-1], replace(last, landing=Landing.BOTTOM))
    chosen = any(each.cards.take in (Take.PICKED, Take.RANDOM) for each in (last, second))
    if chosen or second.cards.place in (DECK, *sources) or len(first) == fx.MAX_TRANSFERS:
        return MoveCards(first), MoveCards((second,))
    return (MoveCards((*first, second)),)


def overridden(table: Seating, head: Effects, tail: Effects) -> Effects:
    """As in "everyone draws one, but Sam draws three"."""
    need(head and len(tail) == 1 and type(head[-1]) is type(tail[0]))
    groups, named = players_in(head[-1:]) & {Party.EACH, Party.OTHERS}, players_in(tail) - players_in(head[-1:])
    need(len(groups) == len(named) == 1 and groups.isdisjoint(players_in(tail)))
    rest = table.all_but([*named], *groups)
    return *head[:-1], *with_players(head[-1:], dict.fromkeys(groups, rest)), *tail
