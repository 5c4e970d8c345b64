"""Words for a Joker effect that moves cards."""

from collections.abc import Iterator

from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import (
    ANY,
    BY_SCORE,
    HELD,
    Cards,
    Face,
    Landing,
    MoveCards,
    Order,
    Party,
    Place,
    Take,
    Transfer,
    Zone,
)
from bot.show.anomie.effect_grammar import Noun, noun
from bot.show.anomie.effect_nouns import Nouns, is_several
from bot.show.language import _, ngettext, npgettext, pgettext
from bot.show.text import cards_count, counted


def moving(effect: MoveCards, nouns: Nouns) -> str:
    for shape in (_swap, _pass_round, _new_objective, _draw, _take_back):
        if familiar := shape(effect, nouns):
            return familiar
    first, *rest = (_transfer(transfer, nouns) for transfer in effect.transfers)
    if not rest:
        return first
    # Translators: {first} and {rest} are whole clauses. After a colon, {rest:cap} gives one a capital.
    return _("{first}. At the same time, {rest}").format(first=Noun(first), rest=Noun("; ".join(rest)))


def _swap(effect: MoveCards, nouns: Nouns) -> str | None:
    one, other = effect.transfers[0].cards, effect.transfers[-1].cards
    places = (one.place, other.place)
    if effect != idioms.swap(one, other) or one.place == other.place or any(map(_is_spread, places)):
        return None
    if (one, other) == (Cards(one.place), Cards(other.place)):
        if set(places) == {idioms.IN, idioms.OUT}:
            # Translators: an effect's clause has no capital or full stop, since it may follow "if" or "whenever".
            return _("the IN and OUT piles swap")
        if one.place.zone is other.place.zone and one.place.who and other.place.who:
            hands = one.place.zone is Zone.HAND
            message = _("{one} and {other} swap hands") if hands else _("{one} and {other} swap objectives")
            return message.format(one=nouns.who(one.place.who), other=nouns.who(other.place.who))
    sifted = any(cards.take not in (Take.ALL, Take.TOP) or cards.match != ANY for cards in (one, other))
    buried = any(place.zone is Zone.OBJECTIVES for place in places) and any(map(_is_pile, places))
    on_top = sifted and not buried and any(place.zone not in HELD for place in places)
    clause = _("{one} and {other} swap places{how}").format(
        one=nouns.cards(one), other=nouns.cards(other), how=_how([_("landing on top")] * on_top)
    )
    return nouns.noted(clause, _("Objectives land face down")) if buried else clause


def _pass_round(effect: MoveCards, nouns: Nouns) -> str | None:
    one_each = Cards(idioms.hand(Party.EACH), Take.PICKED, picker=Party.OWNER)
    for towards in (Party.OWNERS_LEFT, Party.OWNERS_RIGHT):
        left = towards is Party.OWNERS_LEFT
        side = pgettext("direction", "to the left") if left else pgettext("direction", "to the right")
        if effect == idioms.pass_round(Zone.HAND, towards):
            return _("every hand passes one seat {side}").format(side=side)
        if effect == idioms.pass_round(Zone.OBJECTIVES, towards):
            return _("all objectives pass one seat {side}").format(side=side)
        if effect == idioms.move(one_each, idioms.hand(towards)):
            return _("everyone picks a card from their hand and passes it {side}").format(side=side)
    return None


def _new_objective(effect: MoveCards, nouns: Nouns) -> str | None:
    leaving, arriving = effect.transfers[0], effect.transfers[-1]
    who = leaving.cards.place.who
    if who is None or len(effect.transfers) != 2 or leaving != Transfer(Cards(idioms.objectives(who)), idioms.GONE):
        return None
    if effect == idioms.new_objective(who):
        drawer = nouns.who(who)
        message = ngettext(
            "{who} draws a new objective from the deck", "{who} draw a new objective from the deck", drawer.number
        )
        return nouns.noted(message.format(who=drawer), _("Old ones leave the game"))
    if arriving.to != leaving.cards.place or is_several(who):
        return None
    message = _("{objectives} leave the game and are replaced by {cards}")
    return message.format(objectives=nouns.place(arriving.to), cards=_cargo(arriving, nouns))


def _draw(effect: MoveCards, nouns: Nouns) -> str | None:
    transfer = effect.transfers[0]
    to, count = transfer.to, transfer.cards.count
    plain = Transfer(idioms.top(idioms.DECK, count), to, apiece=transfer.apiece or is_several(to.who))
    if effect.transfers != (plain,) or to.who is None or (_may_tie(to) and not transfer.apiece):
        return None
    drawer, objectives = nouns.who(to.who), counted(count, "{n} extra objective", "{n} extra objectives")
    message = ngettext("{who} draws {cards} from the deck", "{who} draw {cards} each from the deck", drawer.number)
    return message.format(who=drawer, cards=Noun(cards_count(count) if to.zone is Zone.HAND else objectives))


def _take_back(effect: MoveCards, nouns: Nouns) -> str | None:
    place = effect.transfers[0].cards.place
    if effect != idioms.take_back(place.who) or is_several(place.who):
        return None
    return _("{card} goes back to its player's hand").format(card=nouns.place(place))


def _cargo(transfer: Transfer, nouns: Nouns) -> Noun:
    cards = nouns.cards(transfer.cards)
    if not transfer.copy:
        return cards
    return noun(npgettext("noun", "a copy of {cards}", "copies of {cards}", cards.number), cards.plural, cards=cards)


def _transfer(transfer: Transfer, nouns: Nouns) -> str:
    cards, to = _cargo(transfer, nouns), transfer.to
    if to.zone is Zone.BACK:
        return _in_place(transfer, cards)
    if to.zone is Zone.GONE:
        return ngettext("{cards} leaves the game", "{cards} leave the game", cards.number).format(cards=cards)
    who = to.who and nouns.who(to.who)
    how = _how(list(_manner(transfer)))
    return _arrival(transfer, cards.number).format(cards=cards, place=nouns.place(to), who=who, how=how)


def _how(notes: list[str]) -> str:
    return "".join(f", {note}" for note in notes)


def _manner(transfer: Transfer) -> Iterator[str]:
    to, apiece = transfer.to, transfer.apiece and transfer.cards.take not in (Take.ALL, Take.HALF)
    if transfer.order is not Order.KEPT:
        # Translators: this and the next six end a clause as {how}, after a comma. They cannot agree with the cards.
        yield _("shuffled first") if transfer.order is Order.SHUFFLED else _("in reverse order")
    if _is_spread(to):
        yield _("that many for each") if apiece else _("one card at a time")
    elif _may_tie(to) and apiece:
        yield _("that many for each if there is a tie")
    if _is_pile(to) and (transfer.face or transfer.cards.place.zone is Zone.OBJECTIVES):
        yield _face(transfer.face)


def _face(face: Face | None) -> str:
    return pgettext("how cards land", "face up") if face is Face.UP else pgettext("how cards land", "face down")


def _arrival(transfer: Transfer, number: int) -> str:
    to, landing = transfer.to, transfer.landing
    if is_several(to.who) and to.zone is Zone.OBJECTIVES:
        return ngettext(
            "{cards} is dealt to {who} as extra objectives{how}",
            "{cards} are dealt to {who} as extra objectives{how}",
            number,
        )
    if is_several(to.who):
        return ngettext("{cards} is dealt to {who}{how}", "{cards} are dealt to {who}{how}", number)
    if to == idioms.PILES and landing is Landing.TOP:
        return ngettext(
            "{cards} is dealt onto IN and OUT in turn{how}", "{cards} are dealt onto IN and OUT in turn{how}", number
        )
    if to.zone is Zone.OBJECTIVES:
        return ngettext("{cards} joins {place}{how}", "{cards} join {place}{how}", number)
    if to.zone is Zone.HAND:
        return ngettext("{cards} goes into {place}{how}", "{cards} go into {place}{how}", number)
    if landing is Landing.MIXED:
        return ngettext("{cards} is shuffled into {place}{how}", "{cards} are shuffled into {place}{how}", number)
    if landing is Landing.TOP:
        return ngettext("{cards} goes on top of {place}{how}", "{cards} go on top of {place}{how}", number)
    return ngettext("{cards} goes under {place}{how}", "{cards} go under {place}{how}", number)


def _in_place(transfer: Transfer, cards: Noun) -> str:
    source, number, face = transfer.cards.place, cards.number, transfer.face
    pooled = source.zone in (Zone.PILES, Zone.ANYWHERE) or is_several(source.who)
    notes = [_("all as one stack")] * (pooled and transfer.order is Order.REVERSED)
    turned = _face(face) if _is_pile(source) else _("{face} if on a pile").format(face=_face(face))
    if transfer.order is Order.SHUFFLED and pooled:
        message = ngettext(
            "{cards} is shuffled together and dealt back, as many to each as before{how}",
            "{cards} are shuffled together and dealt back, as many to each as before{how}",
            number,
        )
    elif transfer.order is Order.SHUFFLED:
        message = ngettext("{cards} is shuffled{how}", "{cards} are shuffled{how}", number)
    elif transfer.order is Order.REVERSED:
        message = ngettext(
            "{cards} is put back in reverse order{how}", "{cards} are put back in reverse order{how}", number
        )
    elif face:
        message = ngettext("{cards} is turned {face}", "{cards} are turned {face}", number)
    else:
        message = ngettext("{cards} is left in place", "{cards} are left in place", number)
    return message.format(cards=cards, face=turned, how=_how(notes + [turned] * bool(face)))


def _may_tie(place: Place) -> bool:
    return place.who in (*BY_SCORE, Party.MOST_CARDS, Party.LEAST_CARDS)


def _is_pile(place: Place) -> bool:
    return place.zone in (Zone.IN, Zone.OUT, Zone.PILES, Zone.BIGGER_PILE, Zone.SMALLER_PILE)


def _is_spread(place: Place) -> bool:
    """Whether a place is not simply one stack of cards."""
    return place.zone in (Zone.PILES, Zone.ANYWHERE, Zone.NEW, Zone.GONE, Zone.BACK) or is_several(place.who)
