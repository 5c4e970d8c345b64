"""Which cards a noun phrase means, and which place."""

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import HELD, MAX_CARDS, Cards, Landing, Match, Party, Place, Take, Who, Zone
from bot.engine.anomie.joker.idioms import DECK, IN, OUT, PILES
from bot.engine.cards import JOKER_RANK
from bot.reader.grammar.clause import Clause
from bot.reader.reading import given, need
from bot.reader.things import LINKS, PLAIN, Phrase, Pronoun, Thing, flattened

PILE_ZONES = (Zone.IN, Zone.OUT, Zone.PILES, Zone.BIGGER_PILE, Zone.SMALLER_PILE)
ANYWHERE = Place(Zone.ANYWHERE)
OPPOSITE = {IN: OUT, OUT: IN}
MAY_TIE = (Party.MOST_CARDS, Party.LEAST_CARDS, Party.MOST_POINTS, Party.LEAST_POINTS)
MY_SIDES = {Party.OWNERS_LEFT: Party.LEFT, Party.OWNERS_RIGHT: Party.RIGHT}
_TAKES = {take.value: take for take in Take if take is not Take.ALL} | {"next": Take.TOP}
_UNDERSTOOD = {*PLAIN, *_TAKES, "a", "any", "extra", "new", "signed"}


def is_several(who: Who | None) -> bool:
    return who in (Party.EACH, Party.OTHERS, Party.ALL_BUT_ACTOR) or (isinstance(who, tuple) and len(who) > 1)


def absolute(who: Who | Pronoun | None) -> Who:
    """With "the player on the left" taken as the Joker's own left."""
    assert not isinstance(who, Pronoun)
    who = given(who)
    return MY_SIDES.get(who, who) if isinstance(who, Party) else who


def match_of(thing: Thing) -> Match:
    whose = absolute(thing.whose) if thing.like else Party.ME
    # "Their suit" would be a different one for each player.
    need(not is_several(whose))
    return Match(thing.suits, thing.ranks, thing.face, thing.like, whose)


def with_source(phrase: Phrase, clause: Clause) -> Phrase:
    """Join a separate "from OUT" to the cards that it belongs to."""
    if role := clause.role("from"):
        need(len(role.phrase) == 1)
        return tuple(_inside(thing, role.phrase[0]) for thing in phrase)
    if clause.mark("anywhere"):
        return tuple(_inside(thing, Thing("card", Zone.ANYWHERE)) for thing in phrase)
    return phrase


def _inside(thing: Thing, source: Thing) -> Thing:
    return replace(thing.marked("from"), inside=_inside(thing.inside, source) if thing.inside else source)


def kinds_joined(phrase: Phrase) -> Phrase:
    """Put "kings and queens" as one description, so that they keep their order."""
    first = phrase[0]
    for feature in ("suits", "ranks"):
        rest = {replace(thing, marks=frozenset(), **{feature: ()}) for thing in phrase}
        plain = all(getattr(thing, feature) and thing.marks <= {*PLAIN, "any"} for thing in phrase)
        if len(rest) == 1 and plain and first.count is None:
            values = dict.fromkeys(value for thing in phrase for value in getattr(thing, feature))
            return (replace(first, **{feature: tuple(values)}),)
    return phrase


def cards_of(thing: Thing, clause: Clause, home: Place | None = None, actor: Who = Party.ME) -> Cards:
    """`home` is where the cards are if the words do not say; `actor` is who handles them."""
    if thing.known:
        need(thing.without(*PLAIN) == Thing("card", known=thing.known))
        return thing.known
    # "Cards from OUT" does not say how many.
    vague = thing.inside and not (thing.filtered or thing.count or thing.owner or flattened(thing.inside).filtered)
    need(not vague or thing.zone or thing.marks - {"plural", *LINKS})
    need(thing.count is None or thing.count > 0)
    # "Two new decks" are not two cards of the deck.
    need(not (thing.zone is Zone.DECK and thing.has("new", "extra")))
    thing = flattened(thing)
    if thing.ranks == (JOKER_RANK,):
        # "The joker" alone is the one being played.
        need(thing.has("other", "second", "extra", "all", "plural") or thing.zone or thing.owner)
        thing = thing.without("other", "second")
    if thing.has("last"):
        # The last cards played are on top, and the last of the deck at the bottom.
        played = thing.has("played") or thing.zone in PILE_ZONES
        need(played or thing.zone is Zone.DECK)
        thing = thing.without("last").marked("top" if played else "bottom")
    need(thing.noun in ("card", "") and thing.marks <= _UNDERSTOOD and not thing.known)
    need(not thing.has("signed") or (thing.noun and home == DECK))
    need(thing.zone is not Zone.GONE or thing.filtered or thing.has("all"))
    place = _source(thing, clause, home, actor)
    need(not thing.has("new", "extra") or place.zone in (Zone.DECK, Zone.NEW))
    take, count = _how_many(_halved(thing, clause), clause)
    if take is None and place.zone is Zone.NEW:
        take = Take.RANDOM
    if take is Take.ALL or take is Take.HALF:
        return Cards(place, take, match=match_of(thing))
    picker = Party.OWNER if place.who == actor != Party.ME else actor
    if choice := clause.mark("my_choice", "own_choice"):
        need(take in (None, Take.PICKED))
        take, picker = Take.PICKED, Party.ME if choice == "my_choice" else picker
        picker = Party.OWNER if choice == "own_choice" and picker is Party.ME and place.who else picker
    elif take is None:
        mine = place.who is Party.ME and clause.verb not in ("take", "steal", "draw")
        own = mine or place.who == actor or (place.who, actor) == (Party.OTHERS, Party.EACH)
        searched = thing.filtered or thing.has("any") or "pick" in (clause.verb, *clause.helpers)
        take = Take.PICKED if own or searched else Take.RANDOM if place.who else Take.TOP
    need(take not in (Take.TOP, Take.BOTTOM) or place.zone not in (*HELD, Zone.ANYWHERE))
    picker = picker if take is Take.PICKED else Party.ME
    return Cards(place, take, min(count, MAX_CARDS), match_of(thing), picker)


def _source(thing: Thing, clause: Clause, home: Place | None, actor: Who) -> Place:
    if thing.zone is None and thing.owner is None:
        return given(home)
    if thing.zone is not None and thing.zone not in HELD:
        need(thing.owner is None)
        return Place(thing.zone)
    if thing.owner is None:
        need(not thing.has("a") and thing.count is None)
        everyone = thing.has("plural") and actor is Party.ME
        return Place(given(thing.zone), Party.EACH if everyone else actor)
    zone = thing.zone
    if zone is None and not (thing.noun or thing.count or thing.has("a", *_TAKES)):
        # "Mine" is whatever kind of thing was last spoken of.
        zone = given(clause.context.topic).place.zone
        need(zone in HELD)
    # "Take five off Jo" may be cards or points.
    bare = (
        not (zone or thing.noun or thing.has(*_TAKES)) and (thing.count or 0) > 1 and clause.verb in ("take", "steal")
    )
    need(not bare or clause.context.topic)
    need(actor is Party.ME or thing.owner not in MY_SIDES)
    return Place(zone or Zone.HAND, absolute(thing.owner))


def _halved(thing: Thing, clause: Clause) -> Thing:
    """Put "the top half of OUT" as so many cards, rounded down. An earlier move may have changed the size."""
    if not (thing.has("half") and thing.has("top", "bottom")):
        return thing
    size = clause.context.table.pile_sizes.get(given(thing.zone), 0)
    need(size > 1 and not (thing.filtered or thing.count or clause.context.previous))
    return replace(thing.without("half"), count=size // 2)


def _how_many(thing: Thing, clause: Clause) -> tuple[Take | None, int]:
    """How the cards are chosen, if the words say, and how many they are."""
    takes = {_TAKES[mark] for mark in thing.marks if mark in _TAKES}
    counted = thing.count is not None or thing.has("a")
    if (counted or Take.HALF in takes) and clause.mark("random"):
        takes.add(Take.RANDOM)
    if Take.HALF in takes:
        need(takes <= {Take.HALF, Take.RANDOM} and thing.count is None)
        return Take.HALF, 1
    need(len(takes) <= 1)
    take = takes.pop() if takes else None
    if counted:
        return (Take.ALL if thing.has("all") and take is None else take), thing.count or 1
    if take:
        need(not thing.has("plural") or thing.zone is Zone.PILES or thing.owner in (Party.EACH, Party.OTHERS))
        return take, 1
    if thing.has("any") and not (thing.has("plural") or thing.filtered):
        return None, 1
    need(_means_all(thing))
    return Take.ALL, 1


def _means_all(thing: Thing) -> bool:
    """As "the deck", "Jo's cards" and "red" do, while "Jo's heart" and "the card" do not."""
    if thing.zone or thing.has("all", "any") or thing.ranks or thing.like or len(thing.suits) > 1:
        return True
    return bool(thing.filtered or thing.owner) if thing.has("plural") else bool(thing.owner and not thing.noun)


def place_of(phrase: Phrase, clause: Clause, zone: Zone, actor: Who) -> tuple[Place, Landing]:
    """Where cards are sent. For a bare "to Jo" or "to mine", it is that player's `zone`."""
    if phrase[0].noun == "player":
        return Place(zone, clause.who(phrase)), Landing.TOP
    if len(phrase) == 2:
        need({thing.zone for thing in phrase} == {Zone.IN, Zone.OUT})
        return Place(Zone.PILES), Landing.TOP
    need(len(phrase) == 1)
    thing = flattened(phrase[0])
    landing = Landing.BOTTOM if thing.has("bottom") else Landing.TOP
    need(thing.noun in ("card", "") and thing.marks <= {*PLAIN, "top", "bottom", "a"})
    need(not (thing.filtered or thing.count or thing.known))
    if thing.zone and thing.zone not in HELD:
        need(thing.zone is Zone.GONE or not (thing.owner or thing.has("a")))
        return Place(thing.zone), landing
    need(thing.zone or thing.owner)
    assert not isinstance(thing.owner, Pronoun)
    return Place(thing.zone or zone, thing.owner or actor), landing


def whole_of(phrase: Phrase, clause: Clause, home: Place = PILES) -> Cards:
    """Several places as one selection, such as "IN and OUT"."""
    selections = {cards_of(thing, clause, home) for thing in kinds_joined(phrase)}
    if selections == {Cards(IN), Cards(OUT)}:
        return Cards(PILES)
    if len(selections) > 1:
        zones = {cards.place.zone for cards in selections}
        need(len(zones) == 1 and all(cards == Cards(cards.place) for cards in selections))
        return Cards(Place(zones.pop(), clause.who(phrase)))
    return selections.pop()
