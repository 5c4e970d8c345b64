"""Where cards come from, which of them go, and the transfers that those make."""

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import (
    ANY,
    HELD,
    MAX_CARDS,
    Cards,
    Face,
    Landing,
    Match,
    MoveCards,
    Party,
    Place,
    Take,
    Transfer,
    Zone,
)
from bot.engine.anomie.joker.idioms import DECK, GONE, IN, LAID, OUT, PILES, hand
from bot.reader.fits import Fit, combined
from bot.reader.reading import is_several, need
from bot.reader.slots.slots import Amount, Slots

ANYWHERE, NEW = Place(Zone.ANYWHERE), Place(Zone.NEW)
OPPOSITE = {IN: OUT, OUT: IN}
TAKING = "take steal get draw want pick search"
RIDDING = "discard throw bin destroy lose farewell"
Source = tuple[Place, bool]
"""A place, and whether the words name it."""
Selection = tuple[Match, Amount]


def sources(slots: Slots, role: str) -> list[Fit[Source]]:
    named = [fit for fit in slots.places(role) if fit.value != GONE or slots.has("back")]
    named += slots.held(role, "hand") + combined(hand, slots.named(f"{role} holder"))
    unsaid = slots.assumed(role, deck=DECK) + combined(hand, slots.unnamed(f"{role} holder"))
    if len(slots.matches) > 1:
        unsaid += slots.assumed(role, anywhere=ANYWHERE, piles=PILES, hands=hand(Party.EACH))
    unsaid += slots.assumed(role, carried=slots.scope.place) if slots.scope.place else []
    if slots.has("new", "extra") or (slots.kinds and slots.has("deck", "objective")):
        unsaid += slots.assumed(role, new=NEW)
    named += slots.assumed(role, laid=LAID) if slots.scope.implied is Party.ACTOR else []
    if slots.has("lay"):
        layers = [*slots.named("laid by"), slots.fit(None)]
        named += combined(
            lambda *laid: Place(Zone.LAID, laid[-1]), slots.word("lay"), slots.word("last", "recent"), layers
        )
    return [*combined(lambda place: (place, True), named), *combined(lambda place: (place, False), unsaid, count=6)]


def cards_of(slots: Slots, source: Source, selection: Selection) -> Cards:
    """Where the words do not say how cards are chosen, they are picked if they can be seen, or else on top."""
    (place, named), (match, (take, count, rest)) = source, selection
    need(named or take not in (Take.ALL, Take.HALF) or match != ANY or place == slots.scope.place)
    need(take not in (Take.TOP, Take.BOTTOM) or place.zone not in (*HELD, Zone.ANYWHERE, Zone.NEW))
    need((place not in (ANYWHERE, PILES, GONE) or named or match != ANY) and not (rest and take is Take.HALF))
    if place.zone in (Zone.OBJECTIVES, Zone.LAID):
        need(count == 1 and match == ANY and not rest and take in (None, Take.ALL))
        return Cards(place)
    # "The hearts in the top five" are not the top five hearts.
    need(match == ANY or count < 2 or not any("in" in word.links for word in slots.those("top")))
    if not count:
        # An earlier move may have changed the size.
        count = slots.table.pile_sizes.get(place.zone, 0) // 2
        need(count and match == ANY and not slots.scope.place)
    picks = place.who or match != ANY or slots.scope.cards == Cards(place)
    take = take or (Take.RANDOM if place == NEW else Take.PICKED if picks else Take.TOP)
    # Whoever picks sees the cards, so a hand is picked from by its holder.
    holder = Party.ME if place.who is Party.ME else Party.OWNER if place.who else slots.scope.implied
    picker = holder if take is Take.PICKED else Party.ME
    return Cards(place, take, 1 if take is Take.HALF else min(count, MAX_CARDS), match, picker, rest)


def fitted(transfer: Transfer, apiece: bool) -> Transfer:
    """Settle what depends on both ends of a transfer."""
    cards, to = transfer.cards, transfer.to
    source = cards.place
    if source == PILES and to in OPPOSITE and cards.take is Take.ALL:
        cards = replace(cards, place=OPPOSITE[to])
    if source.who is Party.EACH and to == Place(source.zone, Party.ME):
        cards = replace(cards, place=Place(source.zone, Party.OTHERS))
    need(to.who not in (Party.LEFT, Party.RIGHT) or source.who is not Party.EACH)
    if is_several(source.who) and source.who == to.who and source.zone is not to.zone:
        to = Place(to.zone, Party.OWNER)
    dealt = is_several(to.who) or to == PILES
    cycled = (cards.take, transfer.landing) in ((Take.TOP, Landing.BOTTOM), (Take.BOTTOM, Landing.TOP))
    need(source != to or dealt or cycled)
    # Cards that nobody chose leave a hand unseen.
    unseen = cards.take is Take.RANDOM and source.zone is Zone.HAND and to in (IN, OUT)
    apiece = apiece and cards.take not in (Take.ALL, Take.HALF)
    return replace(transfer, cards=cards, to=to, face=transfer.face or (Face.DOWN if unseen else None), apiece=apiece)


def swapped(one: Cards, other: Cards) -> MoveCards:
    need(one.place != other.place and {PILES, GONE, ANYWHERE}.isdisjoint((one.place, other.place)))
    need(not is_several(one.place.who) and not is_several(other.place.who))
    one, other = (other, one) if other.place.who is Party.ME and one.place.who else (one, other)
    return MoveCards((_in_place_of(one, other), _in_place_of(other, one)))


def _in_place_of(cards: Cards, other: Cards) -> Transfer:
    return Transfer(cards, other.place, landing=Landing.BOTTOM if other.take is Take.BOTTOM else Landing.TOP)
