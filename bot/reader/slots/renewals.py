"""Guesses that bring new cards: objectives, hands, copies and packs."""

from collections import defaultdict
from functools import partial

from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Cards, Effect, Landing, MoveCards, Party, Place, Take, Transfer, Who, Zone
from bot.engine.anomie.joker.idioms import DECK, GONE, PILES, hand, move, objectives, top
from bot.engine.anomie.layout import HAND_SIZE
from bot.reader.fits import Fit, best, combined
from bot.reader.reading import Seating, given, is_several, need
from bot.reader.slots.slots import Guesses, Slots, guesser
from bot.reader.slots.transfers import ANYWHERE, NEW, RIDDING, TAKING, Selection, Source, cards_of, sources


@guesser("objective")
def objective(slots: Slots) -> Guesses:
    """Cards from anywhere become objectives, beside the old ones or in their place."""

    def made(replacing: bool, to: Place, source: Source, selection: Selection) -> Effect:
        need(source[0] not in (ANYWHERE, PILES, GONE, to))
        need(source[0].zone is not Zone.OBJECTIVES or not is_several(to.who))
        need(source[0] != NEW or (selection[0].suits and selection[0].ranks))
        cards, who = cards_of(slots, source, selection), given(to.who)
        if cards.take is Take.PICKED and not cards.place.who and not is_several(who):
            cards = replace(cards, picker=who)
        if cards.take in (Take.ALL, Take.RANDOM) and cards.place == DECK:
            # As in "my objective is now hearts", and "a random new objective".
            cards = replace(cards, take=Take.TOP)
        own = cards.place.who == who and is_several(who)
        apiece = not own and cards.take not in (Take.ALL, Take.HALF)
        arrival = Transfer(cards, objectives(Party.OWNER) if own else to, apiece=apiece)
        return MoveCards((Transfer(Cards(to), GONE), arrival) if replacing else (arrival,))

    held = slots.held("renewer", "objective")
    for owner in [each.who for each in slots.mentions if slots.after(each.word).has("hand")][:1]:
        # In "a card from my hand becomes an objective", it is mine too.
        held += combined(lambda _, who: objectives(who), slots.word("objective"), slots.assumed("renewer", same=owner))
    origins = sources(slots, "objective")
    if slots.has("replace") and slots.mentions[1:]:
        origins += combined(lambda who: (objectives(who), True), slots.named("objective of"))
    # A card that is named is made new, since the real one may be anywhere.
    origins = best(origins, 4) + slots.assumed("named card", new=(NEW, False)) * bool(slots.kinds)
    also = f"new extra second replace swap make be give deal gain {TAKING} {RIDDING} gone old too one card a"
    for name, replacing in (("add objective", False), ("replace objective", True)):
        build = partial(made, replacing)
        yield from slots.fill(name, build, held, origins, slots.selections[:4], also=also, count=3)
    if slots.has("not"):
        yield from slots.fill("no objective", lambda place: move(place, GONE), held, also="not have get forever")


def _refills(who: Who, table: Seating) -> tuple[Transfer, ...]:
    """Each draws as many cards as they hold now."""
    sizes = table.hand_sizes or (HAND_SIZE,) * len(table.names)
    by_size = defaultdict(list)
    # A player who is not known yet is taken to hold as many as I do.
    for seat in table.seats(who) or (table.seat,):
        by_size[sizes[seat] or HAND_SIZE].append(seat)
    groups = {size: who if len(by_size) == 1 else tuple(seats) for size, seats in by_size.items()}
    return tuple(Transfer(top(DECK, size), hand(group), apiece=True) for size, group in groups.items())


@guesser("new replace mulligan make afresh")
def new_hand(slots: Slots) -> Guesses:
    """The old cards go under the deck, unless they have just gone elsewhere, and as many come off the top."""

    def renewed(place: Place) -> Effect:
        emptied = place == slots.scope.place and slots.scope.sent_to != place
        old = () if emptied else (Transfer(Cards(place), DECK, landing=Landing.BOTTOM),)
        need(not emptied or slots.scope.noun == "hand")
        return MoveCards((*old, *_refills(given(place.who), slots.table)))

    held = slots.held("renewer", "hand", "card")
    held += combined(hand, slots.players("renewer")) if slots.has("mulligan") else []
    also = f"new replace mulligan make swap give deal {TAKING} {RIDDING} deck gone all one card afresh"
    yield from slots.fill("new hand", renewed, held, also=also, count=3)


@guesser("until rolled same twice")
def top_up(slots: Slots) -> Guesses:
    """As in "draw until you have seven" and "Jo draws as many as she holds"."""

    def drawn(who: Who, size: int) -> Effect:
        short = {seat: size - sizes[seat] for seat in sorted(slots.table.seats(who)) if sizes[seat] < size}
        need(0 < len(short) <= fx.MAX_TRANSFERS and size <= fx.MAX_CARDS)
        return MoveCards(tuple(Transfer(top(DECK, count), hand((seat,))) for seat, count in short.items()))

    def held(who: Who) -> int | None:
        return sizes[seats[0]] or None if len(seats := slots.table.seats(who)) == 1 else None

    if not (sizes := slots.table.hand_sizes):
        return
    who, theirs = slots.players("drawer"), combined(held, slots.named("as many as"))
    also = "until draw take pick have deck card hand back you they each same rolled twice as top up"
    yield from slots.fill("top up", drawn, who, slots.numbers("size") + theirs, also=also, count=2)
    if slots.has("have", "hand"):
        counted = lambda who, count: MoveCards((Transfer(top(DECK, count), hand(who), apiece=True),))  # noqa: E731
        yield from slots.fill("as many as", counted, who, theirs, also=also, count=1)
        yield from slots.fill("as many", lambda who: MoveCards(_refills(who, slots.table)), who, also=also, count=1)


@guesser("instead")
def draw_more(slots: Slots) -> Guesses:
    """As in "we draw two each turn instead of one"."""

    def ruled(new: int, old: int) -> Effect | None:
        return fx.When((move(top(DECK, new - 1), hand(Party.ACTOR)),)) if old == 1 < new <= fx.MAX_HAND_SIZE else None

    also = "instead draw pick take card turn all per a each we forever"
    yield from slots.fill("draw more", ruled, slots.numbers("new draw"), slots.numbers("old draw"), also=also, count=1)


@guesser("copy same same_as use")
def copy(slots: Slots) -> Guesses:
    def copied(place: Place, who: Who) -> Effect:
        to = replace(place, who=who) if place.who else place
        twin = Transfer(Cards(place), to, copy=True)
        return MoveCards((Transfer(Cards(to), GONE), twin) if to.zone is Zone.OBJECTIVES and to != place else (twin,))

    places = slots.places("copied") + slots.held("copied")
    also = "copy same same_as use instead objective get be"
    yield from slots.fill("copy", copied, places, slots.players("copier"), also=also, count=3)


@guesser("deck")
def new_pack(slots: Slots) -> Guesses:
    """As in "shuffle in a second deck"."""

    def added(_: str, __: str, count: int, to: Place) -> Effect:
        need(0 < count <= fx.MAX_TRANSFERS)
        return MoveCards((Transfer(Cards(NEW), to, landing=Landing.MIXED if to == DECK else Landing.TOP),) * count)

    if kinds := slots.word("new", "extra", "second"):
        counts: list[Fit[int]] = slots.counts("packs") + slots.assumed("packs", one=1)
        targets = [*slots.places("target"), *slots.held("target", "hand"), *slots.assumed("packs", deck=DECK)]
        also = "put shuffle throw get in in_mark all game"
        yield from slots.fill("new pack", added, kinds, slots.word("deck")[:1], counts, targets, also=also, count=2)


GUESSERS = (objective, new_hand, top_up, draw_more, copy, new_pack)
