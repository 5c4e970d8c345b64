"""Words for a Joker effect that moves cards."""

from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import (
    ANY,
    BY_SCORE,
    HELD,
    Cards,
    Landing,
    MoveCards,
    Order,
    Party,
    Place,
    Take,
    Transfer,
    Zone,
)
from bot.show.anomie.effect_nouns import Noun, Nouns, is_several
from bot.show.text import cards_count, counted

_SIDES = {Party.OWNERS_LEFT: "left", Party.OWNERS_RIGHT: "right"}
_THINGS = {Zone.HAND: "hands", Zone.OBJECTIVES: "objectives"}


def moving(effect: MoveCards, nouns: Nouns) -> str:
    for shape in (_swap, _pass_round, _new_objective, _draw):
        if familiar := shape(effect, nouns):
            return familiar
    first, *rest = (_transfer(transfer, nouns) for transfer in effect.transfers)
    return f"{first}. At the same time, {'; '.join(rest)}" if rest else first


def _swap(effect: MoveCards, nouns: Nouns) -> str | None:
    one, other = effect.transfers[0].cards, effect.transfers[-1].cards
    places = (one.place, other.place)
    if effect != idioms.swap(one, other) or one.place == other.place or any(map(_is_spread, places)):
        return None
    if (one, other) == (Cards(one.place), Cards(other.place)):
        if set(places) == {idioms.IN, idioms.OUT}:
            return "the IN and OUT piles swap"
        if one.place.zone is other.place.zone and one.place.who and other.place.who:
            pair = f"{nouns.who(one.place.who).text} and {nouns.who(other.place.who).text}"
            return f"{pair} swap {_THINGS[one.place.zone]}"
    sentence = f"{nouns.cards(one).text} and {nouns.cards(other).text} swap places"
    if any(place.zone is Zone.OBJECTIVES for place in places) and any(map(_is_pile, places)):
        return f"{sentence}. Objectives land face down"
    if any(cards.take not in (Take.ALL, Take.TOP) or cards.match != ANY for cards in (one, other)):
        return sentence + ", landing on top" * any(place.zone not in HELD for place in places)
    return sentence


def _pass_round(effect: MoveCards, nouns: Nouns) -> str | None:
    for towards, side in _SIDES.items():
        for zone, subject in ((Zone.HAND, "every hand passes"), (Zone.OBJECTIVES, "all objectives pass")):
            if effect == idioms.pass_round(zone, towards):
                return f"{subject} one seat to the {side}"
        one_each = Cards(idioms.hand(Party.EACH), Take.PICKED, picker=Party.OWNER)
        if effect == idioms.move(one_each, idioms.hand(towards)):
            return f"everyone picks a card from their hand and passes it to the {side}"
    return None


def _new_objective(effect: MoveCards, nouns: Nouns) -> str | None:
    leaving, arriving = effect.transfers[0], effect.transfers[-1]
    who = leaving.cards.place.who
    if who is None or len(effect.transfers) != 2 or leaving != Transfer(Cards(idioms.objectives(who)), idioms.GONE):
        return None
    if effect == idioms.new_objective(who):
        return f"{nouns.who(who).does('draws')} a new objective from the deck. Old ones leave the game"
    if arriving.to != leaving.cards.place or is_several(who):
        return None
    return f"{nouns.place(arriving.to).text} leave the game and are replaced by {_cargo(arriving, nouns).text}"


def _draw(effect: MoveCards, nouns: Nouns) -> str | None:
    transfer = effect.transfers[0]
    to, count = transfer.to, transfer.cards.count
    plain = Transfer(idioms.top(idioms.DECK, count), to, apiece=transfer.apiece or is_several(to.who))
    if effect.transfers != (plain,) or to.who is None or (_may_tie(to) and not transfer.apiece):
        return None
    drawer = nouns.who(to.who)
    objectives = counted(count, "{n} extra objective", "{n} extra objectives")
    cards = cards_count(count) if to.zone is Zone.HAND else objectives
    return f"{drawer.does('draws')} {cards}{' each' * drawer.plural} from the deck"


def _cargo(transfer: Transfer, nouns: Nouns) -> Noun:
    cards = nouns.cards(transfer.cards)
    return Noun(f"{'copies' if cards.plural else 'a copy'} of {cards.text}", cards.plural) if transfer.copy else cards


def _transfer(transfer: Transfer, nouns: Nouns) -> str:
    cards, to = _cargo(transfer, nouns), transfer.to
    if to.zone is Zone.BACK:
        return _in_place(transfer, cards)
    if to.zone is Zone.GONE:
        return f"{cards.does('leaves')} the game"
    notes = []
    if transfer.order is not Order.KEPT:
        notes.append("shuffled first" if transfer.order is Order.SHUFFLED else "in reverse order")
    apiece = transfer.apiece and transfer.cards.take not in (Take.ALL, Take.HALF)
    if _is_spread(to):
        notes.append("that many for each" if apiece else "one card at a time")
    elif _may_tie(to) and apiece:
        notes.append("that many for each if there is a tie")
    if _is_pile(to) and (transfer.face or transfer.cards.place.zone is Zone.OBJECTIVES):
        notes.append(f"face {transfer.face or 'down'}")
    return ", ".join([_arrival(transfer, cards, nouns), *notes])


def _arrival(transfer: Transfer, cards: Noun, nouns: Nouns) -> str:
    to = transfer.to
    place = nouns.place(to).text
    if to.who is not None and is_several(to.who):
        objectives = " as extra objectives" * (to.zone is Zone.OBJECTIVES)
        return f"{cards.does('is', 'are')} dealt to {nouns.who(to.who).text}{objectives}"
    if to == idioms.PILES and transfer.landing is Landing.TOP:
        return f"{cards.does('is', 'are')} dealt onto IN and OUT in turn"
    if to.zone is Zone.OBJECTIVES:
        return f"{cards.does('joins')} {place}"
    if to.zone is Zone.HAND:
        return f"{cards.does('goes', 'go')} into {place}"
    if transfer.landing is Landing.MIXED:
        return f"{cards.does('is', 'are')} shuffled into {place}"
    return f"{cards.does('goes', 'go')} {'on top of' if transfer.landing is Landing.TOP else 'under'} {place}"


def _in_place(transfer: Transfer, cards: Noun) -> str:
    source = transfer.cards.place
    pooled = source.zone in (Zone.PILES, Zone.ANYWHERE) or is_several(source.who)
    changes = []
    if transfer.order is Order.SHUFFLED:
        changes.append("shuffled together and dealt back, as many to each as before," if pooled else "shuffled")
    elif transfer.order is Order.REVERSED:
        changes.append("put back in reverse order" + ", all as one stack" * pooled)
    if transfer.face:
        changes.append(f"turned face {transfer.face}" + " if on a pile" * (not _is_pile(source)))
    return f"{cards.does('is', 'are')} {' and '.join(changes) or 'left in place'}"


def _may_tie(place: Place) -> bool:
    return place.who in (*BY_SCORE, Party.MOST_CARDS, Party.LEAST_CARDS)


def _is_pile(place: Place) -> bool:
    return place.zone in (Zone.IN, Zone.OUT, Zone.PILES, Zone.BIGGER_PILE, Zone.SMALLER_PILE)


def _is_spread(place: Place) -> bool:
    """Whether a place is not simply one stack of cards."""
    return place.zone in (Zone.PILES, Zone.ANYWHERE, Zone.NEW, Zone.GONE, Zone.BACK) or is_several(place.who)
