"""Guesses that move or show cards."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import (
    ANY,
    HELD,
    Cards,
    Effect,
    Face,
    Landing,
    Match,
    MoveCards,
    Order,
    Party,
    Place,
    Take,
    Transfer,
    Who,
    Zone,
)
from bot.engine.anomie.joker.idioms import BACK, DECK, GONE, IN, LAID, OUT, PILES, hand, objectives, top
from bot.reader.clause import Clause, Context, given, need
from bot.reader.rules.moving import fitted
from bot.reader.rules.places import ANYWHERE, OPPOSITE, PILE_ZONES, is_several
from bot.reader.rules.rearranging import in_place_of
from bot.reader.rules.renewing import new_hands
from bot.reader.suggesting.fits import Fit, assumed, best, combined, weighted
from bot.reader.suggesting.slots import HELD_NOUNS, SOMEONE, WORD, Role, Slots

Amount = tuple[Take | None, int]
Guesses = Iterator[Fit[Effect]]
NEW = Place(Zone.NEW)


class _Sending(NamedTuple):
    """What a verb implies about the two ends of a move. Each number is the cost of assuming that end."""

    giver: Role
    receiver: Role
    from_deck: float = 1
    from_own_hand: float = 1
    to_own_hand: float = 2
    to_gone: float | None = None
    to_out: float | None = None
    to_in: float | None = None


class _Route(NamedTuple):
    source: Place
    named: bool
    """Whether the words name the source."""
    to: Place
    landing: Landing


_SENDINGS = {
    "take": _Sending("giver", "actor", from_deck=0.3, from_own_hand=3, to_own_hand=0, to_gone=0.9),
    "picked": _Sending("giver", "actor", from_deck=0.3, from_own_hand=3, to_own_hand=0),
    "draw": _Sending("giver", "actor", from_deck=-0.1, from_own_hand=3, to_own_hand=0),
    "give": _Sending("actor", "receiver", from_deck=0.4, from_own_hand=0.3, to_own_hand=0.7),
    "deal": _Sending("giver", "receiver", from_deck=0),
    "put": _Sending("any", "receiver", from_deck=0.7, from_own_hand=0.7, to_gone=1.4, to_out=1, to_in=1),
    "shuffle": _Sending("any", "receiver"),
    "discard": _Sending("any", "receiver", from_own_hand=0.3, to_gone=0.1, to_out=0.1),
    "destroy": _Sending("any", "receiver", to_gone=0),
    "lose": _Sending("any", "receiver", to_gone=0.3, to_out=0.8),
    "": _Sending("giver", "receiver", from_deck=0.5, to_own_hand=1.5),
}


def send(slots: Slots) -> Guesses:
    verbs = {fit.value: fit for fit in slots.word(*_SENDINGS)[::-1] if fit.value} or {"": Fit("", -0.5)}
    if slots.has("sign") or not slots.has(*_SENDINGS.keys() - {"lose"}):
        verbs[""] = Fit("", -0.5)
    faces = combined(lambda face: Face(face[5:]), slots.word("face_up", "face_down", weight=1.6)) + assumed(None)
    selections = combined(lambda *parts: parts, slots.matches, slots.amounts)[:6]
    for verb, said in verbs.items():
        sending = _SENDINGS[verb]
        routes = combined(partial(_route, verb), _sources(slots, sending), _targets(slots, sending))
        yield from combined(_sent, [said], routes, selections, faces)


def _sources(slots: Slots, sending: _Sending) -> list[Fit[Place | tuple[Place]]]:
    """A place in a tuple is only assumed, so it needs a count or a kind of card."""
    taking = sending.receiver == "actor"
    places = slots.places("source") + slots.held("source", 1 if taking else 0.3, 0.4 if taking else 1)
    holders = slots.named(sending.giver) + (assumed(SOMEONE, 1.5) if taking and slots.has("card") else [])
    hands = combined(hand, holders, cost=0.4 if slots.has("card") or slots.kinds else 1.2)
    unsaid = assumed(DECK, sending.from_deck) + assumed(hand(slots.implied), sending.from_own_hand)
    if slots.kinds or len(slots.matches) > 1:
        unsaid = [
            *weighted(unsaid, -0.7),
            *assumed(ANYWHERE, 0.3),
            *assumed(PILES, 0.25 + 0.2 * (not slots.has("in", "out"))),
        ]
    unsaid += combined(lambda _: NEW, slots.word("new", weight=1)) if slots.numbers else []
    laid = assumed(LAID, 0.2) if slots.implied is Party.ACTOR else []
    return [*best(places + hands + laid, 9), *(Fit((place,), score, used) for place, score, used in unsaid)]


def _targets(slots: Slots, sending: _Sending) -> list[Fit[tuple[Place | Who, Landing]]]:
    """A bare player receives cards where they belong: in the hand, or among the objectives."""
    under = slots.word("under", weight=1) + slots.word("bottom", weight=1.2)
    landings = combined(lambda _: Landing.BOTTOM, under) + assumed(Landing.TOP)
    places: list[Fit[Place | Who]] = [*slots.places("target"), *weighted(slots.held("target"), -0.3)]
    places += combined(lambda _: GONE, slots.word("gone", weight=WORD + 0.4))
    places += [*slots.named(sending.receiver), *assumed(slots.implied, sending.to_own_hand)]
    places += assumed(SOMEONE, 1.3) if sending.giver == "actor" else []
    places += assumed(Party.ME, sending.to_own_hand + 0.5) if slots.implied is not Party.ME else []
    for place, cost in ((OUT, sending.to_out), (IN, sending.to_in), (GONE, sending.to_gone)):
        places += [] if cost is None else assumed(place, cost)
    return combined(lambda *target: target, places, landings)


def _route(verb: str, start: Place | tuple[Place], end: tuple[Place | Who, Landing]) -> _Route | None:
    source, (target, landing) = start if isinstance(start, Place) else start[0], end
    kind = Zone.OBJECTIVES if source.zone is Zone.OBJECTIVES else Zone.HAND
    to = target if isinstance(target, Place) else Place(kind, target)
    stacked = to.zone in (*PILE_ZONES, Zone.DECK)
    if (
        source == to
        or (verb == "destroy" and to != GONE)
        or (not stacked and (landing is Landing.BOTTOM or verb == "shuffle"))
    ):
        return None
    return _Route(source, source is start, to, Landing.MIXED if verb == "shuffle" else landing)


def _sent(verb: str, route: _Route, selection: tuple[Match, Amount], face: Face | None) -> Effect:
    (source, named, to, landing), (match, (take, count)) = route, selection
    need(named or take not in (Take.ALL, Take.HALF) or match != ANY)
    need(take not in (Take.TOP, Take.BOTTOM) or source.zone not in (*HELD, Zone.ANYWHERE, Zone.NEW))
    need(match != ANY or source not in (ANYWHERE, PILES) or (named and take is not None))
    need(face is None or to.zone in PILE_ZONES)
    need(source.zone is not Zone.OBJECTIVES or (count == 1 and match == ANY))
    gives = source.who is not None and _SENDINGS[verb].giver != "giver"
    if take is None:
        unseen = Take.RANDOM if source.who or source == NEW else Take.TOP
        take = Take.PICKED if source != NEW and (gives or verb == "picked" or match != ANY) else unseen
    if source.zone in (Zone.OBJECTIVES, Zone.LAID) and count == 1:
        take = Take.ALL
    picker = Party.OWNER if take is Take.PICKED and gives and source.who is not Party.ME else Party.ME
    cards = Cards(source, take, min(count, fx.MAX_CARDS), match, picker)
    transfer = Transfer(cards, to, landing=landing, face=face)
    return MoveCards((fitted(transfer, apiece=is_several(to.who)),))


def swap(slots: Slots) -> Guesses:
    verb = slots.word("swap")[:1]
    if not verb and slots.has("in", "piles") and not (slots.kinds or slots.numbers):
        verb = slots.word("become", "reverse", "with", weight=0.5)[:1]
    if not verb and len(slots.word("in")) == len(slots.word("out")) == 2 and not slots.kinds:
        # Each pile is named twice, as in "IN goes to OUT and OUT to IN".
        yield Fit(idioms.swap(IN, OUT), WORD * len([cue for cue in slots.cues if cue.means("in", "out", "put")]))
    if not verb:
        return
    parts = combined(lambda match, amount: (match, *amount), slots.matches, slots.amounts)[:4]
    piles = [fit for fit in slots.places("any") if fit.value == PILES or slots.has("pile")]
    yield from combined(
        lambda _, __, part: _swapped(_part(IN, *part), _part(OUT, *part)),
        verb,
        weighted(piles, 1) + assumed(PILES, 0.4),
        parts,
    )
    yield from combined(
        lambda _, noun, *sides: _swapped(*(Cards(Place(HELD_NOUNS.get(noun, Zone.HAND), who)) for who in sides)),
        verb,
        slots.word(*HELD_NOUNS) or [*slots.word("card", weight=1), *assumed("hand", 0.5), *assumed("objective", 0.7)],
        *pair(slots),
        cost=-0.3,
    )
    sides = best(slots.places("any") + slots.held("any") + combined(hand, slots.named("partner"), cost=1), 6)
    ends = combined(lambda _, one, other: (one, other) if one != other else None, verb, sides, sides, cost=0.2)
    yield from combined(lambda ends, part: _swapped(_part(ends[0], *part), _part(ends[1], *part)), ends, parts)
    yield from combined(
        lambda ends, part, other: _swapped(_part(ends[0], *part), _part(ends[1], *other)),
        ends,
        [*parts, Fit((ANY, Take.ALL, 1))],
        parts,
        cost=0.1,
    )


def pair(slots: Slots) -> tuple[list[Fit[Who]], list[Fit[Who]]]:
    """The two sides of an exchange."""
    single = [fit for fit in slots.named("partner") if not is_several(fit.value)]
    return single + assumed(slots.implied), single + assumed(SOMEONE, 0.6)


def _part(place: Place, match: Match, take: Take | None, count: int) -> Cards:
    need(take not in (Take.TOP, Take.BOTTOM) or place.zone not in HELD)
    return Cards(place, take or (Take.RANDOM if place.who else Take.TOP), min(count, fx.MAX_CARDS), match)


def _swapped(one: Cards, other: Cards) -> Effect:
    need(one.place != other.place and PILES not in (one.place, other.place))
    need(not is_several(one.place.who) and not is_several(other.place.who))
    # In a fixed order, so that one swap is not offered twice.
    first, second = sorted((one, other), key=lambda cards: (cards.place.zone, str(cards.place.who)))
    return MoveCards((in_place_of(first, second), in_place_of(second, first)))


def pass_round(slots: Slots) -> Guesses:
    if not slots.has("left", "right", "pass"):
        return
    sides = slots.word("left", "right") or assumed("left", 0.5) + assumed("right", 0.6)
    verb, everyone = slots.maybe("pass", "give", "put", "swap"), slots.maybe("each", "all", "others", weight=WORD + 0.7)
    lone = 1.5 if slots.has("my", "name") and not slots.has("each") else -0.8
    yield from combined(
        lambda noun, side, *_: idioms.pass_round(HELD_NOUNS.get(noun, Zone.HAND), Party(f"owners_{side}")),
        slots.word(*HELD_NOUNS) + slots.word("card", weight=1),
        sides,
        verb,
        everyone,
        slots.maybe("seat", weight=0.5),
        cost=lone,
    )
    yield from combined(
        lambda _, count, side, random, *__: idioms.move(
            Cards(hand(Party.EACH), Take.RANDOM, count)
            if random
            else Cards(hand(Party.EACH), Take.PICKED, count, picker=Party.OWNER),
            hand(Party(f"owners_{side}")),
        ),
        slots.word("card", weight=1),
        slots.counts,
        sides,
        slots.maybe("random"),
        verb,
        everyone,
        cost=lone,
    )


def shuffle(slots: Slots) -> Guesses:
    verbs = slots.word("shuffle", "deal")
    if not verbs:
        return
    dealt = combined(lambda *_: "", slots.word("shuffle"), slots.word("deal")) or verbs[:1]
    if slots.has("deal") and not (slots.places("any") or slots.has(*HELD_NOUNS)):
        # "Shuffle everything and redeal."
        gathered = MoveCards((Transfer(Cards(ANYWHERE), BACK, Order.SHUFFLED),))
        yield from combined(lambda *_: gathered, dealt, slots.word("all"), slots.maybe("pool"))
    everyones = combined(
        lambda noun, _: Place(HELD_NOUNS[noun], Party.EACH), slots.word(*HELD_NOUNS), slots.maybe("each", "all")
    )
    places = slots.places("any") + everyones + assumed(DECK, 0.3) + assumed(PILES, 0.4) + assumed(hand(Party.EACH), 0.5)
    for place, score, used in combined(lambda _, place, __: place, dealt, places, slots.maybe("pool", weight=0.5)):
        if place == PILES and not slots.has("deal", "pool"):
            yield Fit(MoveCards(tuple(Transfer(Cards(pile), BACK, Order.SHUFFLED) for pile in OPPOSITE)), score, used)
        if place == PILES or place.zone is Zone.HAND:
            yield Fit(MoveCards((Transfer(Cards(place), place, Order.SHUFFLED),)), score - 0.1, used)
        yield Fit(idioms.shuffle(place), score - 0.05, used)


def turn_over(slots: Slots) -> Guesses:
    if not slots.has("flip", "reverse", "face_up", "face_down"):
        return
    places = slots.places("any") + assumed(PILES, 0.8)
    faces = [*slots.word("face_up", "face_down"), *assumed("face_down", 0.6), *assumed("face_up", 0.7)]
    faces += combined(lambda _: "face_up", slots.word("face_down", weight=1.9))
    yield from combined(
        lambda _, place, face, amount: (
            MoveCards((Transfer(_part(place, ANY, *amount), BACK, face=Face(face[5:])),))
            if place.zone in PILE_ZONES
            else None
        ),
        slots.maybe("flip", "put", "show", "become", cost=0.3),
        places,
        faces,
        slots.amounts[:2],
    )
    yield from combined(
        lambda _, place, __: MoveCards((Transfer(Cards(place), BACK, Order.REVERSED),)),
        slots.word("reverse") + slots.word("flip", weight=1.6),
        slots.places("any"),
        slots.maybe("order"),
    )


def show(slots: Slots) -> Guesses:
    if not (verbs := slots.word("show", "look")):
        return
    places = slots.held("any", 1, 0.5) + slots.places("any") + combined(hand, slots.named("owner"), cost=1)
    places += assumed(DECK, 0.5) if slots.has("top") else []
    cards = combined(lambda place, amount: _part(place, ANY, *amount), places, slots.amounts[:2])
    for verb in verbs[:2]:
        if verb.value == "look":
            audience = slots.named("actor") + assumed(slots.implied)
        else:
            audience = slots.named("receiver") + assumed(Party.EACH) + assumed(Party.ME, 0.4)
        yield from combined(
            lambda _, cards, to: fx.Show(cards, to) if cards.place.who != to or to is Party.EACH else None,
            [verb],
            cards,
            audience,
        )
        yield from combined(
            lambda _, __, to: fx.ShowScores(to), [verb], slots.word("points"), audience + assumed(Party.ME, -0.1)
        )
    yield from combined(
        lambda _, who, *__: fx.OpenHand(who),
        slots.word("face_up"),
        slots.players("any"),
        slots.maybe("hand", "card"),
        slots.maybe("lay", "forever"),
    )


def renew(slots: Slots) -> Guesses:
    if not slots.has(*HELD_NOUNS, "new"):
        return
    who, getting = slots.players("any", implied=0), slots.maybe("draw", "take", "give", "deal", "gain", "swap")
    # "Jo and Sam change objectives" is a swap.
    who = [Fit(w, score - (isinstance(w, tuple) and len(w) > 1), used) for w, score, used in who]
    fresh = combined(lambda *_: True, slots.word("new"), slots.maybe("renew", weight=1)) + weighted(
        slots.word("renew"), -0.3
    )
    yield from combined(
        lambda _, noun, who, *__: (
            idioms.new_objective(who) if noun == "objective" else new_hands(who, Clause(Context(slots.table)))
        ),
        fresh,
        slots.word(*HELD_NOUNS) + ([] if slots.numbers else slots.word("card", weight=0.8)),
        who,
        getting,
        slots.maybe("discard", "destroy", "lose", "deck", "gone", weight=1.5),
        cost=-0.6,
    )
    yield from combined(
        lambda _, count, who, *__: MoveCards(
            (Transfer(top(DECK, min(count, fx.MAX_CARDS)), objectives(who), apiece=True),)
        ),
        slots.word("objective"),
        slots.counts + assumed(1, 1),
        who,
        slots.maybe("extra", "new", weight=1.9),
        getting,
        slots.maybe("deck", "card", weight=1),
    )


def pick_objective(slots: Slots) -> Guesses:
    def picked(_: str, to: Place, source: Place, __: str) -> Effect:
        need(to.zone is Zone.OBJECTIVES and not is_several(to.who))
        return MoveCards((Transfer(Cards(to), GONE), Transfer(Cards(source, Take.PICKED, picker=given(to.who)), to)))

    if verb := slots.word("picked"):
        yield from combined(picked, verb, slots.held("any"), slots.places("source") + assumed(DECK), slots.maybe("new"))


def go_without(slots: Slots) -> Guesses:
    """As in "Jo has no objective any more"."""
    if slots.has("not") and not slots.has("swap", "show", "look", "worth"):
        verb = slots.maybe("take", "draw", "become")
        yield from combined(lambda _, place, __: idioms.move(place, GONE), slots.word("not"), slots.held("any"), verb)


def copy(slots: Slots) -> Guesses:
    def copied(_: str, place: Place) -> Effect:
        to = replace(place, who=Party.ME) if place.who else place
        twin = Transfer(Cards(place), to, copy=True)
        return MoveCards(
            (Transfer(Cards(to), GONE), twin) if place.zone is Zone.OBJECTIVES and to != place else (twin,)
        )

    if verb := slots.word("copy"):
        yield from combined(copied, verb, slots.places("any") + slots.held("any", 1, 0.5))


def take_back(slots: Slots) -> Guesses:
    yield from combined(
        lambda _, who, *__: idioms.take_back(who),
        slots.word("undo"),
        slots.named("any") + assumed(None),
        slots.maybe("top"),
        slots.maybe("turn", "card", "lay"),
        cost=0 if slots.has("top", "turn") else 0.5,
    )


def name_objective(slots: Slots) -> Guesses:
    """As in "my objective is now the ace of hearts"."""
    named = [fit for fit in slots.kinds if len(fit.value.suits) == len(fit.value.ranks) == 1]
    held = [fit for fit in slots.held("any") if fit.value.zone is Zone.OBJECTIVES] if named else []
    yield from combined(
        lambda match, to, _: MoveCards((Transfer(Cards(to), GONE), Transfer(Cards(NEW, Take.RANDOM, 1, match), to))),
        named,
        held,
        slots.maybe("become", "renew", "new", "swap"),
    )


GUESSERS = (
    name_objective,
    send,
    swap,
    pass_round,
    shuffle,
    turn_over,
    show,
    renew,
    pick_objective,
    go_without,
    copy,
    take_back,
)
