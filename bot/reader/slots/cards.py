"""Guesses that move or show cards."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import (
    ANY,
    Cards,
    Effect,
    Effects,
    Face,
    Landing,
    MoveCards,
    Order,
    Party,
    Place,
    Take,
    Transfer,
    Who,
    Zone,
)
from bot.engine.anomie.joker.idioms import BACK, DECK, GONE, IN, LAID, OUT, PILES, hand, top
from bot.reader.fits import Fit, best, combined
from bot.reader.reading import MAY_TIE, PILE_ZONES, given, is_several, need
from bot.reader.run import bits
from bot.reader.slots.slots import HELD_NOUNS, Amount, Guesses, Slots, guesser
from bot.reader.slots.transfers import (
    ANYWHERE,
    OPPOSITE,
    RIDDING,
    TAKING,
    Selection,
    Source,
    cards_of,
    fitted,
    sources,
    swapped,
)
from bot.reader.words import Word

_SOME = "card it all apiece one any"
_SENDING = f"{TAKING} {RIDDING} {_SOME} give pay deal pass put go join hide merge shuffle under away over new extra"
_SENDING += " rest back have keep not nobody only up whoever chosen if they evenly be bottom somewhere other"


@guesser(
    "card hand objective kind number in out piles pile deck bigger_pile smaller_pile draw it half suit colour rank "
    "rest discard highest lowest give take top my pick one"
)
def send(slots: Slots) -> Guesses:
    def route(source: Source, target: Place | Who) -> tuple[Source, Place] | None:
        kind = Zone.OBJECTIVES if source[0].zone is Zone.OBJECTIVES else Zone.HAND
        to = target if isinstance(target, Place) else Place(kind, target)
        to = to if to != BACK else source[0] if cycles else OPPOSITE.get(source[0], ANYWHERE)
        return None if to == ANYWHERE or (source[0] == to and not (is_several(to.who) or cycles)) else (source, to)

    def sent(route: tuple[Source, Place], selection: Selection, face: Face | None) -> Effect:
        source, to = route
        need(face is None or to.zone in PILE_ZONES)
        cards = cards_of(slots, source, selection)
        if cards.take is Take.PICKED and not cards.place.who and to.who and not is_several(to.who):
            cards = replace(cards, picker=to.who)
        transfer = Transfer(cards, to, landing=_landing(slots, to, cards), face=face)
        to_each = is_several(to.who) or to.who in MAY_TIE or (to == PILES and slots.has("all", "apiece"))
        return MoveCards((fitted(transfer, apiece=to_each and not slots.has("evenly", "split")),))

    if slots.has("points") and not slots.has("card", "kind", *HELD_NOUNS, "deck", "in", "out", "draw"):
        return
    origins = sources(slots, "source") + combined(lambda place: (place, True), slots.held("source", "objective"))
    targets = _targets(slots, "target")
    cycles = slots.has("top") and slots.has("bottom", "under")
    # Until the source is known, BACK stands for the other pile, or the other end of the same one.
    targets += slots.assumed("target", same=BACK) if cycles else combined(lambda _: BACK, slots.word("opposite"))
    routes = combined(route, best(origins, 10), best(targets), count=10)
    faces: list[Fit[Face | None]] = [slots.fit(None)]
    for word in slots.those("face_up", "face_down"):
        faces.append(slots.placed("face", Face.UP if word.has("face_up") else Face.DOWN, word))
    for fit in slots.fill("send", sent, routes, slots.selections, faces, also=_SENDING, count=6):
        yield from _chosen(slots, fit)
    yield from _send_those(slots, targets)


def _send_those(slots: Slots, targets: list[Fit[Place | Who]]) -> Guesses:
    """As in "show the top card, and put it on OUT"."""
    if (shown := slots.scope.cards) and shown.place == slots.scope.sent_to:
        places = combined(lambda to: to if isinstance(to, Place) else hand(to), best(targets, 3))
        those = lambda _, to: MoveCards((Transfer(shown, to, landing=_landing(slots, to, shown)),))  # noqa: E731
        yield from slots.fill("send those", those, slots.word("it") or [slots.fit("")], places, also=_SENDING, count=2)


def _targets(slots: Slots, role: str) -> list[Fit[Place | Who]]:
    targets: list[Fit[Place | Who]] = [*slots.places(role), *slots.held(role), *slots.players(f"{role} holder")]
    targets += slots.assumed(role, gone=GONE, out=OUT, other=IN)
    return targets + combined(lambda _, deck: deck, slots.word("top", "bottom", "back"), slots.assumed(role, deck=DECK))


def _landing(slots: Slots, to: Place, cards: Cards) -> Landing:
    if to.zone not in (*PILE_ZONES, Zone.DECK):
        return Landing.TOP
    below = slots.has("under") or (slots.has("bottom") and cards.take is not Take.BOTTOM)
    return Landing.BOTTOM if below else Landing.MIXED if slots.has("shuffle", "somewhere") else Landing.TOP


def _chosen(slots: Slots, fit: Fit[Effects]) -> Guesses:
    """Cards from another's hand are picked by their holder, or by whoever takes them, or by nobody."""
    (transfer,) = fit.value[0].transfers  # type: ignore[union-attr]
    cards, taker = transfer.cards, transfer.to.who
    if cards.take is not Take.PICKED or not cards.place.who or (cards.place.who is Party.ME and not taker):
        yield fit
        return
    doer = taker if taker and not is_several(taker) else slots.scope.implied
    ways = {"holder": cards, "taker": replace(cards, picker=doer)}
    ways |= {"nobody": replace(cards, take=Take.RANDOM, picker=Party.ME)} if cards.match == ANY else {}
    seen = cards.place == slots.scope.sent_to
    for name, chosen in ways.items():
        moved = MoveCards((fitted(replace(transfer, cards=chosen), transfer.apiece),))
        features = (*slots.assuming("chooser", name)[1:], f"chooser {name} {seen} {bool(taker)} {cards.picker}")
        yield slots.text.extended(fit, (moved,), 0, *features)


@guesser("number")
def share_out(slots: Slots) -> Guesses:
    """As in "look at the top four, keep one and put the rest on OUT"."""

    def shared(drawn: Cards, who: Who, first: tuple[int, Place | None], last: Place | None, picking: bool) -> Effects:
        own = hand(who)
        shares = [(first[1] or own, first[0]), (last or own, drawn.count - first[0])]
        need(0 < first[0] < drawn.count <= fx.MAX_HAND_SIZE and shares[0][0] != shares[1][0] and drawn.place != own)
        if not picking:
            need(drawn.take is Take.TOP and all(place != drawn.place for place, _ in shares))
            return tuple(idioms.move(top(drawn.place, size), place) for place, size in shares)
        picks = ((cards_of(slots, (own, True), (ANY, Amount(None, size))), to) for to, size in shares if to != own)
        sent = (MoveCards((Transfer(cards, to, landing=_landing(end, to, cards)),)) for cards, to in picks)
        return idioms.move(drawn, own), *sent

    def places(part: Slots, role: str) -> list[Fit[Place | None]]:
        """None is the hand of whoever takes them."""
        targets = combined(lambda to: to if isinstance(to, Place) else hand(to), _targets(part, role), count=3)
        return best([*targets, *part.assumed(role, own=None, back=DECK)], 3)

    words, numbers = slots.words, slots.those("number")
    rests = slots.those("rest", "other") or numbers[2:3]
    if len(numbers) < 2 or not (rests or slots.has("look", "keep")) or (rests and rests[-1].bit < numbers[1].bit):
        return
    one = _clause_start(slots, numbers[1], numbers[0])
    two = _clause_start(slots, rests[-1], numbers[1]) if rests else len(words)
    start, middle, end = slots.part(words[:one]), slots.part(words[one:two]), slots.part(words[two:])
    origins = start.places("source") + start.assumed("source", deck=DECK) + combined(hand, start.named("source holder"))
    taken = lambda place, count: Cards(place, Take.RANDOM if place.who else Take.TOP, count or 1)  # noqa: E731
    drawn = combined(taken, origins, start.counts("cards"), count=3)
    first = combined(lambda *both: both, middle.counts("cards"), places(middle, "target share"), count=3)
    ways = [slots.fit(way, 0, f"share out {way} {slots.has('keep')} {slots.has('look')}") for way in (True, False)]
    also = f"{TAKING} {_SOME} look deal top rest other keep give put go discard bin destroy back bottom under me number"
    takers = start.named("target holder") + start.assumed("sharer", implied=slots.scope.implied)
    yield from slots.fill("share out", shared, drawn, takers, first, places(end, "target rest"), ways, also=also)


def _clause_start(slots: Slots, word: Word, since: Word) -> int:
    """Where the clause that holds this word begins, which is after the other word."""
    between = range(slots.index(since) + 1, slots.index(word))
    joints = [at for at in between if slots.words[at].can_be("BREAK", "AND")]
    verbs = [at for at in between if slots.words[at].kind == "VERB"]
    return (joints or verbs or [slots.index(word)])[-1]


@guesser("swap swapped places for with")
def swap(slots: Slots) -> Guesses:
    if not slots.has("swap", "swapped", "places", "my"):
        return

    def part(place: Place, selection: Selection) -> Cards:
        return cards_of(slots, (place, True), selection)

    def held(noun: str, pair: tuple[Who, Who], selection: Selection) -> Effect:
        return swapped(*(part(Place(HELD_NOUNS.get(noun, Zone.HAND), who), selection) for who in pair))

    def alike(ends: tuple[Place, Place], selection: Selection) -> Effect:
        return swapped(part(ends[0], selection), part(ends[1], selection))

    parts, also = slots.selections[:4], "swap swapped places card all pile give get take apiece one it"
    piles = [fit for fit in slots.places("swapped") if fit.value == PILES] + slots.assumed("swapped", piles=PILES)
    yield from slots.fill("swap piles", lambda _, cards: alike((IN, OUT), cards), piles, parts, also=also, count=2)
    nouns = slots.nouns(*HELD_NOUNS, "card") + slots.assumed("swapped", hands="hand", objectives="objective")
    yield from slots.fill("swap held", held, nouns, slots.pairs, parts, also=f"{also} hand objective")
    sides = best(slots.places("swapped") + slots.held("swapped") + combined(hand, slots.players("swapped holder")), 6)
    ends = combined(lambda one, other: (one, other) if one != other else None, sides, sides, count=4)
    yield from slots.fill("swap alike", alike, ends, parts, also=also, count=3)
    for word in slots.those("for", "with", "and", "against", "swap")[-1:]:
        halves = slots.words[: slots.index(word)], slots.words[slots.index(word) :]
        yield from slots.fill("swap unlike", swapped, *(list(_side(slots.part(half))) for half in halves), also=also)


def _side(slots: Slots) -> Iterator[Fit[Cards]]:
    """What the words on one side of "for" would give."""
    places = slots.places("side") + slots.held("side") + combined(hand, slots.players("side holder"))
    chosen = lambda place, selection: cards_of(slots, (place, True), selection)  # noqa: E731
    for fit in combined(chosen, best(places, 3), slots.selections[:3], count=3):
        yield slots.text.extended(fit, fit.value, bits(slots.those("card")[:1]))


@guesser("in")
def rename_piles(slots: Slots) -> Guesses:
    """As in "IN becomes OUT and OUT becomes IN"."""
    if slots.has("out"):
        piles = [
            slots.fit(None, bits(slots.those("in", "out", "be", "go", "put")), f"{len(slots.those('in', 'out'))} piles")
        ]
        yield from slots.fill("rename", lambda _: idioms.swap(IN, OUT), piles, also="in out reverse all flip be go put")


@guesser("left right owners_left owners_right pass each we")
def pass_round(slots: Slots) -> Guesses:
    def passed(side: str, noun: str, selection: Selection, taken: bool) -> Effect:
        place = Place(HELD_NOUNS.get(noun, Zone.HAND), Party.EACH)
        leftwards = side.endswith("left") != taken
        to = Place(place.zone, Party.OWNERS_LEFT if leftwards else Party.OWNERS_RIGHT)
        cards = cards_of(slots, (place, True), selection)
        blind = taken and cards.take is Take.PICKED
        return idioms.move(replace(cards, take=Take.RANDOM, picker=Party.ME) if blind else cards, to)

    sides = slots.word("left", "right", "owners_left", "owners_right")[:1]
    if not (sides or slots.has("pass", "swap")):
        return
    sides = sides or slots.assumed("side", left="left", right="right")
    nouns = slots.nouns(*HELD_NOUNS, "card") or slots.assumed("passed", cards="card")
    ways = [slots.fit(False), *combined(lambda _: True, slots.word("take", "steal")[:1])]
    also = "pass give put go swap each we all others one_seat seat over card their keep rest"
    yield from slots.fill("pass round", passed, sides, nouns, slots.selections, ways, also=also)


@guesser("shuffle deal")
def shuffle(slots: Slots) -> Guesses:
    def each_pile(place: Place) -> Effect:
        need(place == PILES)
        return MoveCards(tuple(Transfer(Cards(pile), BACK, Order.SHUFFLED) for pile in OPPOSITE))

    def redealt(place: Place) -> Effect:
        need(place == PILES or (place.zone is Zone.HAND and is_several(place.who)))
        return MoveCards((Transfer(Cards(place), place, Order.SHUFFLED),))

    places = slots.places("shuffled") + slots.held("shuffled", "hand", "objective", "card")
    places += slots.assumed("shuffled", deck=DECK, piles=PILES, hands=hand(Party.EACH), anywhere=ANYWHERE)
    also = f"shuffle deal merge together random evenly back again put take give pile piles hand out_mark out up {_SOME}"
    for build in (each_pile, redealt, idioms.shuffle):
        yield from slots.fill(build.__name__, build, best(places, 3), also=also)


@guesser("flip reverse upside_down face_up face_down")
def turn_over(slots: Slots) -> Guesses:
    def turned(place: Place, face: Face, selection: Selection) -> Effect:
        need(place.zone in (*PILE_ZONES, Zone.LAID) and selection[0].face is not face)
        return MoveCards((Transfer(cards_of(slots, (place, True), selection), BACK, face=face),))

    places, unsaid = slots.places("turned"), LAID if slots.scope.implied is Party.ACTOR else PILES
    faces = combined(lambda face: Face(face.removeprefix("face_")), slots.word("face_up", "face_down", "up", "down"))
    faces += slots.assumed("face", down=Face.DOWN, up=Face.UP)
    turnable = best(places + slots.assumed("turned", **{unsaid.zone: unsaid}), 3)
    yield from slots.fill("turn", turned, turnable, faces, slots.selections, also=f"flip put show be make over {_SOME}")
    upended = lambda place: MoveCards((Transfer(Cards(place), BACK, Order.REVERSED),))  # noqa: E731
    yield from slots.fill("upend", upended, places, also="reverse flip upside_down backwards order over")


@guesser("show look face_up flip")
def show(slots: Slots) -> Guesses:
    def view(place: Place, to: Who) -> tuple[Place, Who]:
        need(place.who != to or to is Party.EACH)
        holders, viewers = slots.table.seats(place.who), slots.table.seats(to)
        among = len(viewers) == 1 and {*viewers} < {*holders}
        return replace(place, who=slots.table.all_but([to], given(place.who))) if among else place, to

    def shown(view: tuple[Place, Who], selection: Selection) -> Effect:
        need(not selection[1].rest)
        cards = cards_of(slots, (view[0], True), selection)
        # No effect shows cards that a player picks.
        cards = replace(cards, take=Take.RANDOM, picker=Party.ME) if cards.take is Take.PICKED else cards
        return fx.Show(cards, view[1])

    places = slots.held("shown") + slots.places("shown") + combined(hand, slots.players("shown holder"))
    places += slots.assumed("shown", deck=DECK, piles=PILES)
    audience = slots.players("audience") + slots.assumed("audience", each=Party.EACH)
    also = f"show look face_up flip over only be forever want have make {_SOME}"
    views = combined(view, best(places, 6), audience)
    yield from slots.fill("show", shown, views, slots.selections, also=also, count=7)
    scores = slots.word("points")
    yield from slots.fill("show scores", lambda _, to: fx.ShowScores(to), scores, audience, also=f"{also} each")
    also = "face_up show hand card lay forever keep be"
    yield from slots.fill("open hand", fx.OpenHand, slots.players("opener"), also=also, count=2)


@guesser("undo back")
def take_back(slots: Slots) -> Guesses:
    whose = [*slots.named("undone"), slots.fit(None)]
    also = "undo last recent turn card play lay back hand take put"
    yield from slots.fill("take back", idioms.take_back, whose, also=also, count=2)


GUESSERS = (send, share_out, swap, rename_piles, pass_round, shuffle, turn_over, show, take_back)
