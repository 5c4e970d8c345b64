"""Guesses that move or show cards."""

from functools import partial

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
from bot.engine.anomie.joker.idioms import BACK, DECK, GONE, IN, LAID, OUT, PILES, hand
from bot.reader.fits import Fit, best, combined
from bot.reader.grammar.clause import Context
from bot.reader.grammar.rules.moving import fitted
from bot.reader.grammar.rules.places import ANYWHERE, MAY_TIE, OPPOSITE, PILE_ZONES, is_several
from bot.reader.grammar.rules.rearranging import in_place_of
from bot.reader.grammar.rules.renewing import made_objectives, new_hands
from bot.reader.reading import given, need
from bot.reader.slots.slots import HELD_NOUNS, Amount, Guesses, Slots, guesser

NEW = Place(Zone.NEW)
_TAKING = "take steal get draw want pick search"
_RIDDING = "discard throw bin destroy lose farewell"
_SOME = "card it all apiece"
Source = tuple[Place, bool]
"""A place, and whether the words name it."""


def _sources(slots: Slots, role: str) -> list[Fit[Source]]:
    named = [fit for fit in slots.places(role) if fit.value != GONE or slots.has("back")]
    named += slots.held(role, "hand") + combined(hand, slots.named(f"{role} holder"))
    unsaid = slots.assumed(role, deck=DECK) + combined(hand, slots.unnamed(f"{role} holder"))
    if len(slots.matches) > 1:
        unsaid += slots.assumed(role, anywhere=ANYWHERE, piles=PILES, hands=hand(Party.EACH))
    unsaid += slots.assumed(role, carried=slots.scope.place) if slots.scope.place else []
    unsaid += slots.assumed(role, new=NEW) if slots.has("new", "extra") or role != "source" else []
    named += slots.assumed(role, laid=LAID) if slots.scope.implied is Party.ACTOR else []
    layers = [*slots.named("laid by"), slots.fit(None)]
    named += combined(lambda _, __, who: Place(Zone.LAID, who), slots.word("lay"), slots.word("last", "recent"), layers)
    return [*combined(lambda place: (place, True), named), *combined(lambda place: (place, False), unsaid, count=5)]


def _cards(slots: Slots, source: Source, match: Match, amount: Amount) -> Cards:
    """Where the words do not say how cards are chosen, their holder picks what is given, and a taker gets any."""
    (place, named), (take, count, rest) = source, amount
    need(named or take not in (Take.ALL, Take.HALF) or match != ANY or place in (NEW, slots.scope.place))
    need(take not in (Take.TOP, Take.BOTTOM) or place.zone not in (*HELD, Zone.ANYWHERE, Zone.NEW))
    need((place not in (ANYWHERE, PILES, GONE) or named or match != ANY) and not (rest and take is Take.HALF))
    if place.zone in (Zone.OBJECTIVES, Zone.LAID):
        need(count == 1 and match == ANY and not rest)
        return Cards(place)
    gives = place.who is not None and (slots.verb.has("give") or not slots.verb.has(*_TAKING.split()))
    if take is None:
        seen = place.who is not None and place == slots.scope.place
        picks = place != NEW and (gives or seen or match != ANY or slots.has("pick", "search", "any"))
        take = Take.PICKED if picks else Take.RANDOM if place.who or place == NEW else Take.TOP
    own = take is Take.PICKED and place.who not in (None, Party.ME) and (gives or slots.has("own_choice"))
    picker = Party.OWNER if own else slots.scope.implied if take is Take.PICKED else Party.ME
    return Cards(place, take, 1 if take is Take.HALF else min(count, fx.MAX_CARDS), match, picker, rest)


@guesser(
    "card hand objective kind number in out piles pile deck bigger_pile smaller_pile draw it half suit colour rank "
    "rest discard highest lowest give take"
)
def send(slots: Slots) -> Guesses:
    def route(source: Source, target: Place | Who) -> tuple[Source, Place] | None:
        kind = Zone.OBJECTIVES if source[0].zone is Zone.OBJECTIVES else Zone.HAND
        to = target if isinstance(target, Place) else Place(kind, target)
        to = OPPOSITE.get(source[0], ANYWHERE) if to == BACK else to
        return None if to == ANYWHERE or (source[0] == to and not is_several(to.who)) else (source, to)

    def sent(route: tuple[Source, Place], cards: tuple[Match, Amount], face: Face | None) -> Effect:
        source, to = route
        need(face is None or to.zone in PILE_ZONES)
        below = slots.has("under") or (slots.has("bottom") and cards[1].take is not Take.BOTTOM)
        landing = Landing.MIXED if slots.has("shuffle") else Landing.BOTTOM if below else Landing.TOP
        stacked = to.zone in (*PILE_ZONES, Zone.DECK)
        transfer = Transfer(_cards(slots, source, *cards), to, landing=landing if stacked else Landing.TOP, face=face)
        return MoveCards((fitted(transfer, apiece=is_several(to.who) or to.who in MAY_TIE),))

    sources = _sources(slots, "source") + combined(lambda place: (place, True), slots.held("source", "objective"))
    targets: list[Fit[Place | Who]] = [*slots.places("target"), *slots.held("target"), *slots.players("receiver")]
    # Until the source is known, BACK stands for the other pile.
    targets += combined(lambda _: BACK, slots.word("opposite"))
    targets += slots.assumed("target", gone=GONE, out=OUT, other=IN)
    targets += combined(lambda _, deck: deck, slots.word("top", "bottom", "back"), slots.assumed("target", deck=DECK))
    routes = combined(route, best(sources), best(targets), count=10)
    faces = [*combined(lambda face: Face(face[5:]), slots.word("face_up", "face_down")), slots.fit(None)]
    also = f"{_TAKING} {_RIDDING} {_SOME} give pay deal pass put go join hide merge shuffle under away over new extra"
    also += " rest back have keep not nobody only up whoever chosen if they"
    yield from slots.fill("send", sent, routes, _selections(slots), faces, also=also)


def _selections(slots: Slots) -> list[Fit[tuple[Match, Amount]]]:
    return combined(lambda *both: both, slots.matches, slots.amounts, count=5)


@guesser("until")
def top_up(slots: Slots) -> Guesses:
    """As in "draw until you have seven"."""

    def drawn(who: Who, size: int) -> Effect:
        sizes = slots.table.hand_sizes
        short = {seat: size - sizes[seat] for seat in sorted(slots.table.seats(who)) if sizes and sizes[seat] < size}
        need(0 < len(short) <= fx.MAX_TRANSFERS and size <= fx.MAX_CARDS)
        return MoveCards(tuple(Transfer(idioms.top(DECK, count), hand((seat,))) for seat, count in short.items()))

    also = "until draw take have deck card hand back you they each"
    yield from slots.fill("top up", drawn, slots.players("drawer"), slots.numbers("size"), also=also)


@guesser("swap swapped places my")
def swap(slots: Slots) -> Guesses:
    if not slots.has("swap", "swapped", "places", "they", "their", "for", "with"):
        return

    def part(place: Place, cards: tuple[Match, Amount] = (ANY, Amount(Take.ALL))) -> Cards:
        return _cards(slots, (place, True), *cards)

    def held(noun: str, one: Who, other: Who) -> Effect:
        return _swapped(*(Cards(Place(HELD_NOUNS.get(noun, Zone.HAND), who)) for who in (one, other)))

    parts, also = _selections(slots)[:3], "swap swapped places card all pile give get take"
    piles = [fit for fit in slots.places("swapped") if fit.value == PILES] + slots.assumed("swapped", piles=PILES)
    yield from slots.fill(
        "swap piles", lambda _, cards: _swapped(part(IN, cards), part(OUT, cards)), piles, parts, also=also
    )
    nouns = slots.word(*HELD_NOUNS, "card") + slots.assumed("swapped", hands="hand", objectives="objective")
    yield from slots.fill("swap held", held, nouns, *pair(slots), also=f"{also} hand objective")
    sides = best(slots.places("swapped") + slots.held("swapped") + combined(hand, slots.players("swapped holder")), 6)
    ends = combined(lambda one, other: (one, other) if one != other else None, sides, sides, count=4)
    yield from slots.fill(
        "swap alike", lambda ends, cards: _swapped(part(ends[0], cards), part(ends[1], cards)), ends, parts, also=also
    )
    yield from slots.fill(
        "swap unlike", lambda ends, *cards: _swapped(*map(part, ends, cards)), ends, parts, parts, also=also
    )


def pair(slots: Slots) -> tuple[list[Fit[Who]], list[Fit[Who]]]:
    """The two sides of an exchange."""
    one, other = ([fit for fit in slots.players(role) if not is_several(fit.value)] for role in ("swapper", "partner"))
    return one, other


def _swapped(one: Cards, other: Cards) -> Effect:
    need(one.place != other.place and {PILES, GONE, ANYWHERE}.isdisjoint((one.place, other.place)))
    need(not is_several(one.place.who) and not is_several(other.place.who))
    return MoveCards((in_place_of(one, other), in_place_of(other, one)))


@guesser("in")
def rename_piles(slots: Slots) -> Guesses:
    """As in "IN becomes OUT and OUT becomes IN"."""
    twice = [
        slots.fit(
            None,
            sum(word.bit for word in slots.those("in", "out", "be", "go", "put")),
            f"{len(slots.those('in', 'out'))} piles",
        )
    ]
    yield from slots.fill(
        "rename",
        lambda _: idioms.swap(IN, OUT),
        twice if slots.has("out") else [],
        also="in out reverse all flip be go put",
    )


@guesser("left right owners_left owners_right pass")
def pass_round(slots: Slots) -> Guesses:
    def passed(side: str, noun: str, amount: Amount) -> Effect:
        cards = _cards(slots, (Place(HELD_NOUNS.get(noun, Zone.HAND), Party.EACH), True), ANY, amount)
        return idioms.move(cards, Place(cards.place.zone, Party(f"owners_{side.removeprefix('owners_')}")))

    sides = slots.word("left", "right", "owners_left", "owners_right")[:1] or slots.assumed(
        "side", left="left", right="right"
    )
    nouns = slots.word(*HELD_NOUNS, "card") or slots.assumed("passed", cards="card")
    also = "pass give put go swap each we all others one_seat seat over card their"
    yield from slots.fill("pass round", passed, sides, nouns, slots.amounts, also=also)


@guesser("shuffle deal")
def shuffle(slots: Slots) -> Guesses:
    def each_pile(place: Place) -> Effect:
        need(place == PILES)
        return MoveCards(tuple(Transfer(Cards(pile), BACK, Order.SHUFFLED) for pile in OPPOSITE))

    def redealt(place: Place) -> Effect:
        need(place == PILES or (place.zone is Zone.HAND and is_several(place.who)))
        return MoveCards((Transfer(Cards(place), place, Order.SHUFFLED),))

    places = slots.places("shuffled") + slots.held("shuffled")
    places += slots.assumed("shuffled", deck=DECK, piles=PILES, hands=hand(Party.EACH), anywhere=ANYWHERE)
    also = "shuffle deal merge together random evenly back again put take pile " + _SOME
    for build in (each_pile, redealt, idioms.shuffle):
        yield from slots.fill(build.__name__, build, best(places, 3), also=also)


@guesser("flip reverse upside_down face_up face_down")
def turn_over(slots: Slots) -> Guesses:
    def turned(place: Place, face: str, cards: tuple[Match, Amount]) -> Effect:
        need(place.zone in (*PILE_ZONES, Zone.LAID))
        return MoveCards((Transfer(_cards(slots, (place, True), *cards), BACK, face=Face(face[5:])),))

    places, unsaid = slots.places("turned"), LAID if slots.scope.implied is Party.ACTOR else PILES
    faces = slots.word("face_up", "face_down") + slots.assumed("face", down="face_down", up="face_up")
    also = f"flip put show be over {_SOME}"
    turnable = places + slots.assumed("turned", **{unsaid.zone: unsaid})
    yield from slots.fill("turn", turned, turnable, faces, _selections(slots)[:3], also=also)
    upended = lambda place: MoveCards((Transfer(Cards(place), BACK, Order.REVERSED),))  # noqa: E731
    yield from slots.fill("upend", upended, places, also="reverse flip upside_down backwards order over")


@guesser("show look face_up flip")
def show(slots: Slots) -> Guesses:
    def shown(place: Place, selection: tuple[Match, Amount], to: Who) -> Effect:
        cards = _cards(slots, (place, True), *selection)
        need(place.who != to or to is Party.EACH)
        cards = replace(cards, take=Take.RANDOM, picker=Party.ME) if cards.take is Take.PICKED else cards
        return fx.Show(
            replace(cards, place=replace(place, who=Party.OTHERS))
            if (place.who, to) == (Party.EACH, Party.ME)
            else cards,
            to,
        )

    places = slots.held("shown") + slots.places("shown") + combined(hand, slots.named("shown holder"))
    places += slots.assumed("shown", deck=DECK, own=hand(slots.scope.implied))
    audience = slots.players("audience") + slots.assumed("audience", each=Party.EACH)
    also = f"show look face_up flip over only be forever want have {_SOME}"
    yield from slots.fill("show", shown, best(places, 5), _selections(slots)[:3], audience, also=also)
    yield from slots.fill(
        "show scores", lambda _, to: fx.ShowScores(to), slots.word("points"), audience, also=f"{also} each"
    )
    yield from slots.fill(
        "open hand", fx.OpenHand, slots.players("opener"), also="face_up show hand card lay forever keep be"
    )


@guesser("objective")
def objective(slots: Slots) -> Guesses:
    """Cards from anywhere become objectives, beside the old ones or in their place."""

    def made(replacing: bool, to: Place, source: Source, cards: tuple[Match, Amount]) -> Effect:
        need(source[0] not in (ANYWHERE, PILES, GONE) and (source[0] != NEW or (cards[0].suits and cards[0].ranks)))
        chosen = _cards(slots, source, *cards)
        picked = chosen.take is Take.PICKED and not chosen.place.who and not is_several(to.who)
        return made_objectives(replace(chosen, picker=to.who) if picked else chosen, given(to.who), replacing)

    held = slots.held("renewed", "objective")
    also = f"new extra second replace swap make be give deal gain {_TAKING} {_RIDDING} gone old too one card"
    for name, replacing in (("add objective", False), ("replace objective", True)):
        yield from slots.fill(
            name,
            partial(made, replacing),
            held,
            best(_sources(slots, "objective"), 4),
            _selections(slots)[:3],
            also=also,
        )
    if slots.has("not"):
        yield from slots.fill("no objective", lambda place: idioms.move(place, GONE), held, also="not have get forever")


@guesser("new replace mulligan make")
def new_hand(slots: Slots) -> Guesses:
    held = slots.held("renewed", "hand", "card") + combined(
        hand, slots.players("renewer") if slots.has("mulligan") else []
    )
    also = f"new replace mulligan make swap give deal {_TAKING} {_RIDDING} deck gone all one card"
    yield from slots.fill("new hand", lambda place: new_hands(place.who, Context(slots.table)), held, also=also)


@guesser("copy same same_as use")
def copy(slots: Slots) -> Guesses:
    def copied(place: Place, who: Who) -> Effect:
        to = replace(place, who=who) if place.who else place
        twin = Transfer(Cards(place), to, copy=True)
        return MoveCards((Transfer(Cards(to), GONE), twin) if to.zone is Zone.OBJECTIVES and to != place else (twin,))

    places = slots.places("copied") + slots.held("copied")
    also = "copy same same_as use instead objective get be"
    yield from slots.fill("copy", copied, places, slots.players("copier"), also=also)


@guesser("undo")
def take_back(slots: Slots) -> Guesses:
    whose = [*slots.named("undone"), slots.fit(None)]
    yield from slots.fill("take back", idioms.take_back, whose, also="undo last recent turn card play lay back hand")


GUESSERS = (
    send,
    top_up,
    swap,
    rename_piles,
    pass_round,
    shuffle,
    turn_over,
    show,
    objective,
    new_hand,
    copy,
    take_back,
)
