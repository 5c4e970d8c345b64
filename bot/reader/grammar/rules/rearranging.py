"""Rules for swapping, shuffling and turning over."""

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import (
    HELD,
    Cards,
    Face,
    Landing,
    MoveCards,
    Order,
    Party,
    Take,
    Transfer,
    Zone,
)
from bot.engine.anomie.joker.idioms import BACK, OUT, PILES
from bot.reader.grammar.clause import ME, Clause, rule
from bot.reader.grammar.rules.moving import theme
from bot.reader.grammar.rules.places import OPPOSITE, PILE_ZONES, absolute, cards_of, is_several, kinds_joined, whole_of
from bot.reader.reading import given, need
from bot.reader.things import LINKS, PLAIN, Phrase, Thing, flattened


@rule("swap -")
def swap(clause: Clause) -> MoveCards:
    """As in "Swap the piles", "Jo and I trade objectives", "my hand for the top three of IN"."""
    need(clause.verb or clause.mark("swapped") or [role.preposition for role in clause.roles] == ["for"])
    need(clause.verb or (clause.things and clause.things[0][0].owner and clause.roles[0].phrase[0].noun != "player"))
    clause.mark("places", "over", "together", "back")
    one, other = _sides(clause)
    first, second = (cards_of(side, clause, actor=absolute(side.owner or Party.ME)) for side in (one, other))
    need(first.place != second.place and not any(is_several(cards.place.who) for cards in (first, second)))
    need(PILES not in (first.place, second.place))
    # "Swap a card with the deck" is not for the whole deck.
    need(first == Cards(first.place) or second != Cards(second.place) or second.place.zone in HELD)
    first, second = (second, first) if first.place == OUT else (first, second)
    return MoveCards((in_place_of(first, second), in_place_of(second, first)))


def in_place_of(cards: Cards, other: Cards) -> Transfer:
    return Transfer(cards, other.place, landing=Landing.BOTTOM if other.take is Take.BOTTOM else Landing.TOP)


def _sides(clause: Clause) -> tuple[Thing, Thing]:
    """The two things that change places, each filled out from the other."""
    if clause.things == [(Thing("pile"),)]:
        # "Pile swap."
        clause.things = [(Thing("card", Zone.PILES),)]
    things = [thing if thing.known else flattened(thing) for thing in clause.phrase()]
    role = clause.role("with", "for", "to")
    others = clause.people or clause.things
    partners: Phrase = role.phrase if role else others.pop() if others else ()
    partners = tuple(thing if thing.known else flattened(thing) for thing in partners)
    # "A hand swap" is of whole hands.
    first = things[0].without("a") if things[0].zone in HELD and not things[0].has(*LINKS) else things[0]
    if len(things) == 2:
        need(not partners and not clause.roles)
        return first, _like(things[1], first)
    # "Swap everything" may be hands, objectives, scores or seats.
    need(len(things) == 1 and first != Thing("card").marked("all"))
    if first.zone is Zone.PILES or (len(partners) == 2 and not first.zone and partners[0].noun != "player"):
        need({thing.zone for thing in partners} in (set(), {Zone.IN, Zone.OUT}, {Zone.PILES}))
        single = first if first.count or first.filtered else first.without("plural")
        return replace(single, zone=Zone.IN), replace(single, zone=Zone.OUT)
    if first.known or (first.zone and first.zone not in HELD):
        need(len(partners) == 1)
        return first, _like(partners[0], first)
    actors, clause.actor = clause.actor, ()
    if len(partners) == 2:
        owners = [thing.owner for thing in partners]
    elif partners:
        mine = replace(first, owner=first.owner or clause.who(actors or ME))
        need(not actors or actors == ME or clause.who(actors) == mine.owner)
        return mine, _like(partners[0], first)
    else:
        owners = [thing.owner for thing in actors]
        if isinstance(first.owner, tuple) and len(first.owner) == 2:
            owners = [(seat,) for seat in first.owner]
        else:
            need(first.owner is None)
    need(len(owners) == 2)
    return replace(first, owner=owners[0]), replace(first, owner=owners[1])


def _like(thing: Thing, model: Thing) -> Thing:
    """A bare "Jo's" or "Jo" is the same kind of thing as what it is swapped with."""
    if thing.noun in ("", "player") and thing.owner and not thing.count and not thing.marks - {*PLAIN}:
        if model.known:
            return Thing("card", model.known.place.zone, thing.owner)
        return replace(model, owner=thing.owner, zone=model.zone if model.zone in (*HELD, None) else Zone.HAND)
    if thing.noun == "" and thing.owner and model.zone is Zone.OBJECTIVES:
        return replace(thing, noun="card", zone=thing.zone or model.zone)
    return thing


@rule("shuffle")
def shuffle(clause: Clause) -> MoveCards:
    """As in "Shuffle the deck", "shuffle everyone's objectives"."""
    phrase = theme(clause)
    if role := clause.role("with"):
        phrase += role.phrase
    heap = clause.role("into")
    need(heap is None or heap.phrase[0].noun == "pile" or heap.phrase[0] == Thing())
    together = clause.mark("together") or role or heap
    clause.mark("up", "over", "random", "again")
    clause.actor = () if clause.links.refers_back else clause.actor
    cards = whole_of(phrase, clause)
    need(cards.take is not Take.PICKED and phrase[0].without("all") != Thing("card"))
    if cards == Cards(PILES) and not together and not clause.links.refers_back:
        clause.links.topic = cards
        return MoveCards(tuple(Transfer(Cards(pile), BACK, Order.SHUFFLED) for pile in OPPOSITE))
    return MoveCards((Transfer(cards, BACK, Order.SHUFFLED),))


@rule("deal give put pass")
def deal_back(clause: Clause) -> MoveCards:
    """As in "Deal them back out", "redistribute all the objectives at random"."""
    cards, previous = whole_of(theme(clause), clause), clause.context.previous
    place = cards.place
    need(cards == Cards(place) and (place == PILES or is_several(place.who)))
    mixed = previous and previous.transfers[0].order is Order.SHUFFLED
    need(clause.mark("random") or clause.verb_text.startswith("re") or (mixed and clause.links.refers_back))
    need(clause.verb == "deal" or clause.mark("back", "out", "over"))
    clause.mark("back", "out", "over", "again", "up")
    evenly = clause.mark("evenly") or clause.mark("halved")
    if role := clause.role("to", "into", "with"):
        need(role.phrase[0].owner == place.who and (place.who or role.phrase[0].zone in PILE_ZONES))
        need(place.who or len(role.phrase) == 2 or role.phrase[0].zone is Zone.PILES)
    clause.links.amends = clause.links.refers_back
    as_before = place.zone is Zone.OBJECTIVES or (place.zone is Zone.HAND and not evenly)
    return MoveCards((Transfer(cards, BACK if as_before else place, Order.SHUFFLED),))


@rule("flip reverse be go make put show hide -")
def turn_over(clause: Clause) -> MoveCards:
    """As in "Turn both piles face down", "flip the face-down cards", "reverse the deck"."""
    phrase = clause.phrase()
    if phrase[0].noun == "order":
        phrase = (phrase[0].inside or replace(phrase[0], noun="card"), *phrase[1:])
        need(phrase[0].zone or phrase[0].inside)
    cards = whole_of(kinds_joined(phrase), clause)
    face = {"face_up": Face.UP, "face_down": Face.DOWN}.get(clause.mark("face_up", "face_down") or "")
    if clause.verb == "flip" and not face:
        face = {"up": Face.UP, "down": Face.DOWN}.get(clause.mark("up", "down") or "")
    upended = clause.mark("upside_down", "backwards") or (clause.verb == "reverse" and not cards.match.face)
    clause.mark("over", "back")
    if upended:
        # Reversing "the piles" may mean swapping them.
        need(face is None and cards.place.zone not in HELD and (cards.place != PILES or upended is not True))
        places = list(OPPOSITE) if cards.place == PILES else [cards.place]
        return MoveCards(tuple(Transfer(replace(cards, place=at), BACK, Order.REVERSED) for at in places))
    if face is None:
        need(clause.verb == "flip" or (clause.verb == "show" and cards.match.face is Face.DOWN))
        face = Face.DOWN if given(cards.match.face) is Face.UP else Face.UP
    need(cards.place.zone in PILE_ZONES)
    # After "hide OUT", "all face down" is still about OUT.
    need(clause.verb or phrase[0].noun)
    return MoveCards((Transfer(cards, BACK, face=face),))


RULES = (swap, shuffle, deal_back, turn_over)
