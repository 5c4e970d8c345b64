"""Rules for sending cards from one place to another."""

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import (
    HELD,
    Cards,
    Effect,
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
from bot.engine.anomie.joker.idioms import DECK, GONE, IN, OUT, PILES, hand
from bot.reader.clause import ME, Clause, given, need, rule
from bot.reader.grammar import Role
from bot.reader.places import (
    ANYWHERE,
    MY_SIDES,
    OPPOSITE,
    PILE_ZONES,
    cards_of,
    is_several,
    kinds_joined,
    place_of,
    with_source,
)
from bot.reader.things import Phrase, Thing, flattened

TAKING = ("take", "steal", "get", "draw", "want", "keep", "pick", "search")
_DISPOSING = ("throw", "discard", "bin", "destroy")
_FACES = {"face_up": Face.UP, "face_down": Face.DOWN}
_FACING = {Party.OWNERS_LEFT: Party.OWNERS_RIGHT, Party.OWNERS_RIGHT: Party.OWNERS_LEFT}


@rule(
    "- be take steal get draw want keep pick search give pay deal pass put go join throw discard bin destroy "
    "lose make shuffle merge flip have swap unknown"
)
def send(clause: Clause) -> Effect:
    """ "Jo takes the top three of OUT", "hearts -> IN", "burn the deck"."""
    _reorder(clause)
    actor = clause.doer()
    phrase = kinds_joined(with_source(theme(clause), clause))
    zone = Zone.OBJECTIVES if _is_objective(phrase[0], clause) else Zone.HAND
    to, landing = _destination(clause, phrase[0], zone, actor)
    if clause.verb in TAKING and actor is Party.EACH and flattened(phrase[0]).owner in _FACING:
        # Everyone taking from the left is everyone passing to the right.
        thing = flattened(phrase[0])
        phrase, to = (replace(thing, owner=Party.EACH),), Place(to.zone, _FACING[Party(str(thing.owner))])
        actor = Party.ME if thing.count or thing.has("a") else actor
    selections = [cards_of(thing, clause, _home(clause, thing, to, actor), actor) for thing in phrase]
    clause.links.topic = selections[0]
    if clause.verb == "shuffle":
        landing = Landing.MIXED
    face = _FACES.get(clause.mark("face_up", "face_down") or "")
    need(face is None or to.zone in (*PILE_ZONES, Zone.DECK))
    shuffled = "random" in clause.marks and clause.verb == "deal" and clause.mark("random")
    evenly = clause.mark("evenly")
    need(not evenly or is_several(to.who) or to == PILES)
    clause.mark("over", "back", "up" if clause.verb in (*TAKING, "give", "destroy", "deal", "throw") else "down")
    if clause.verb in ("deal", "give", "take", "steal", "bin", "destroy", "throw", "discard", "put"):
        clause.mark("out", "away", "off")
    transfers = []
    for thing, cards in zip(phrase, selections, strict=True):
        transfer = Transfer(cards, to, Order.SHUFFLED if shuffled else Order.KEPT, landing, face)
        each = "apiece" in clause.marks or not (evenly or thing.has("the") or thing.known)
        transfers.append(_fitted(transfer, apiece=each))
    return MoveCards(tuple(transfers))


def theme(clause: Clause) -> Phrase:
    """The cards that a clause is about. "Shuffle the piles and deal out evenly" leaves them unsaid."""
    topic = clause.context.topic
    implied = clause.verb in ("deal", "shuffle", "give") or (
        (clause.helpers or clause.verb_text.endswith("ed")) and not clause.people and not clause.actor
    )
    if not clause.things and topic and implied:
        clause.links.refers_back = True
        return (Thing("card", known=topic),)
    return clause.phrase()


def _reorder(clause: Clause) -> None:
    """Recast "IN swallows OUT", "rob Jo of her hand" and the like as plain sendings."""
    absorbs = clause.verb in ("get", "take", "give") or clause.verb_text.startswith(("eat", "swallow", "devour"))
    if absorbs and len(clause.things) == 2 and clause.things[0][0].zone in (Zone.IN, Zone.OUT, Zone.DECK):
        need(not clause.actor or clause.verb == "give")
        clause.roles.append(Role("to", clause.phrase()))
        clause.verb = "put"
    if clause.verb == "have":
        need(clause.helpers == ("be",) or (clause.verb_text == "have" and clause.actor not in (ME, ())))
        clause.verb = "get"
    if clause.verb == "steal" and clause.people and (role := clause.role("of")):
        clause.things.append(role.phrase)
        need(clause.players("") == role.phrase[0].owner)
    if clause.verb == "" and clause.people and clause.roles and clause.roles[0].phrase[0].noun != "player":
        clause.actor = clause.people.pop()
    if clause.verb == "destroy":
        clause.mark("halved")
    sides = [*clause.people, *(role.phrase for role in clause.roles if role.preposition == "to")]
    if clause.verb in ("put", "swap", "") and any(phrase[0].owner in MY_SIDES for phrase in sides):
        clause.verb = "pass"
    need(clause.verb != "swap")


def _is_objective(thing: Thing, clause: Clause) -> bool:
    topic = clause.context.topic
    if topic and (thing.known or (thing.owner and not thing.noun)):
        return topic.place.zone is Zone.OBJECTIVES
    return flattened(thing).zone is Zone.OBJECTIVES


def _destination(clause: Clause, thing: Thing, zone: Zone, actor: Who) -> tuple[Place, Landing]:
    verb = clause.verb
    if role := clause.role("to", "into", "under", "at", *(("with",) if verb in ("deal", "merge", "shuffle") else ())):
        clause.mark("one_seat")
        place, landing = _named_place(clause, role.phrase, thing, zone, actor)
        _check_way_of_sending(clause, role.preposition, place)
        return place, Landing.BOTTOM if role.preposition == "under" else landing
    if clause.mark("gone"):
        need(verb not in ("give", "pay", "deal", "unknown", "draw", "get", "want", "keep", "pick", "search"))
        return GONE, Landing.TOP
    if verb in ("give", "pay", "deal", "pass", "throw", "get", "go") and clause.people:
        clause.mark("one_seat")
        return Place(zone, given(clause.players(""))), Landing.TOP
    if verb in ("-", "", "be", "go", "join", "put", "make") and clause.things:
        phrase = clause.phrase()
        # "The IN pile is the OUT pile" is a swap, and "this is my objective" a replacement.
        renamed = thing.zone is not None and phrase[0].noun != "" and {thing.zone, phrase[0].zone} != {Zone.HAND}
        need(verb not in ("be", "make") or not (renamed or phrase[0].zone is Zone.OBJECTIVES))
        need(verb or (phrase[0].zone in (Zone.IN, Zone.OUT) and thing.zone is None) or phrase[0].noun == "")
        return place_of(phrase, clause, zone, actor)
    return _unnamed_place(clause, thing, zone, actor), Landing.TOP


def _named_place(clause: Clause, phrase: Phrase, thing: Thing, zone: Zone, actor: Who) -> tuple[Place, Landing]:
    if phrase[0].noun == "somewhere":
        need(clause.verb in _DISPOSING or clause.verb_text.startswith(("feed", "fed")))
        return GONE, Landing.TOP
    if len(phrase) == 1 and phrase[0].without("the", "top", "bottom") == Thing():
        # "Move the top card of the deck to the bottom."
        phrase = (replace(phrase[0], zone=given(flattened(thing).zone)),)
    if phrase[0].noun == "opposite":
        source = thing.known.place if thing.known else Place(given(flattened(thing).zone))
        return given(OPPOSITE.get(source)), Landing.TOP
    return place_of(phrase, clause, zone, actor)


def _check_way_of_sending(clause: Clause, preposition: str, place: Place) -> None:
    verb = clause.verb
    if verb == "destroy":
        need(place == GONE)
    elif verb in ("unknown", "flip"):
        # "Read my hand to Jo" moves nothing, but whatever is done to cards "into OUT" puts them there.
        need(preposition != "to" or place == GONE)
        need(place.zone is not Zone.OBJECTIVES and not clause.people)
    elif preposition == "at":
        need(verb in ("throw", "bin") and place.zone is not Zone.OBJECTIVES)
    elif verb in ("shuffle", "merge"):
        need(preposition != "with" or verb == "merge" or place == DECK)
    elif verb in TAKING:
        need(verb not in ("want", "pick", "search", "keep") or place.zone in HELD or verb == "want")


def _unnamed_place(clause: Clause, thing: Thing, zone: Zone, actor: Who) -> Place:
    """Where the verb alone sends the cards."""
    verb, flat = clause.verb, flattened(thing)
    if verb in TAKING:
        if clause.mark("out") and verb == "take" and not (flat.zone or flat.owner):
            return GONE
        need("away" not in clause.marks or thing.has("from", "off"))
        need(not _takes_out(clause, thing))
        return Place(zone, clause.players("for") or actor)
    if verb == "" and clause.roles:
        return Place(zone, given(clause.players("for")))
    if verb == "give" and actor is not Party.ME and clause.mark("over", "up"):
        return Place(zone, Party.ME)
    if verb == "give" and flat.owner not in (None, Party.ME) and clause.mark("over"):
        return Place(zone, Party.ME)
    if verb == "deal":
        pooled = thing.known and thing.known.place == PILES
        return PILES if pooled or (flat.zone is Zone.PILES) else Place(zone, Party.EACH)
    if verb in ("throw", "discard") and clause.mark("away", "out"):
        return GONE
    # A hand that is discarded or emptied may be meant for the OUT pile.
    from_hand = flat.zone is Zone.HAND or (flat.zone is None and not flat.filtered and not thing.known)
    unsure = verb in ("throw", "discard") or clause.verb_text.startswith("empt")
    need(verb in (*_DISPOSING, "lose") and not (unsure and (from_hand or thing.has("in"))))
    return GONE


def _takes_out(clause: Clause, thing: Thing) -> bool:
    """ "Take the clubs out of IN" may mean into a hand or out of the game, unless more is said."""
    return clause.verb_text.startswith("tak") and thing.has("out_of") and thing.has("plural", "all") and thing.filtered


def _opened(clause: Clause) -> Place | None:
    """The place just looked through or shuffled, as in "search the deck and take an ace"."""
    topic, before = clause.context.topic, clause.context.before
    searching = before is not None and before.verb in ("look", "search", "shuffle", "show", "go")
    return topic.place if searching and topic and topic == Cards(topic.place) and clause.verb != "draw" else None


def _home(clause: Clause, thing: Thing, to: Place, actor: Who) -> Place | None:
    """Where cards come from when the words do not say."""
    verb, flat = clause.verb, flattened(thing)
    counted = flat.count is not None or flat.has("a", "top")
    if not (flat.zone or flat.owner or flat.known) and (opened := _opened(clause)):
        clause.links.refers_back = not clause.context.previous
        return opened
    if flat.has("extra", "new") and (flat.suits or flat.ranks):
        return Place(Zone.NEW)
    if flat.has("extra", "new", "next") or (verb in ("draw", "deal") and counted and not flat.filtered):
        return DECK
    if verb in ("give", "pay", "pass", "discard", "put", "throw", "bin") and actor is not Party.ME:
        return hand(actor)
    if flat.filtered:
        specific = flat.suits and flat.ranks and not flat.has("plural")
        if flat.face and to not in OPPOSITE:
            return PILES
        return OPPOSITE[to] if to in OPPOSITE and not specific else ANYWHERE
    if flat.has("all") and not counted:
        return OPPOSITE.get(to)
    if not counted or (not flat.noun and verb not in ("take", "pass", "discard") and not flat.has("top")):
        return None
    if flat.has("top"):
        return None
    if verb == "get" or (verb == "" and to.zone is Zone.HAND) or (verb == "take" and flat.noun):
        return DECK
    if verb == "take":
        return DECK if clause.verb_text.startswith("pick") else None
    if verb == "give" and (to.who is Party.ME or is_several(to.who) or (flat.count or 1) > 2):
        return DECK
    return hand() if verb in ("give", "pass", "discard") else None


def _fitted(transfer: Transfer, apiece: bool) -> Transfer:
    """Settle what depends on both ends of a transfer."""
    cards, to = transfer.cards, transfer.to
    source = cards.place
    if to.who in MY_SIDES and source.zone not in HELD:
        to = Place(to.zone, MY_SIDES[Party(str(to.who))])
    if source == PILES and to in OPPOSITE and cards.take is Take.ALL:
        cards = replace(cards, place=OPPOSITE[to])
    if source.who is Party.EACH and to == Place(source.zone, Party.ME):
        cards = replace(cards, place=Place(source.zone, Party.OTHERS))
    need(to.who not in (Party.LEFT, Party.RIGHT) or source.who is not Party.EACH)
    if is_several(source.who) and source.who == to.who and source.zone is not to.zone:
        to = Place(to.zone, Party.OWNER)
    counted = cards.take not in (Take.ALL, Take.HALF)
    need(
        source != to
        or transfer.landing is Landing.BOTTOM
        or cards != Cards(source)
        or is_several(to.who)
        or to == PILES
    )
    need(source != to or source.who is None or is_several(to.who))
    # Cards that nobody chose leave a hand unseen.
    unseen = cards.take is Take.RANDOM and source.zone is Zone.HAND and to in (IN, OUT)
    return replace(
        transfer,
        cards=cards,
        to=to,
        face=transfer.face or (Face.DOWN if unseen else None),
        apiece=apiece
        and counted
        and (
            is_several(to.who) or to.who in (Party.MOST_CARDS, Party.LEAST_CARDS, Party.MOST_POINTS, Party.LEAST_POINTS)
        ),
    )


@rule("merge put throw go take")
def gather(clause: Clause) -> None:
    """ "Pool all the hands" only readies the cards for the clause that deals them."""
    phrase = clause.phrase()
    together = clause.mark("together", "up")
    role = clause.role("into", "to")
    need(role is None or (role.phrase[0].noun in ("pile", "") and not role.phrase[0].owner))
    need(clause.verb == "merge" or role or together or _takes_out(clause, phrase[0]))
    clause.links.topic = whole_of(phrase, clause)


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


@rule("search")
def search(clause: Clause) -> Effect | None:
    """ "Dig through the deck for a king"."""
    actor = clause.doer()
    where = role.phrase if (role := clause.role("into")) else clause.phrase()
    if not clause.roles:
        clause.links.topic = whole_of(where, clause, ANYWHERE)
        return None
    wanted = given(clause.role("for")).phrase
    need(len(wanted) == len(where) == 1)
    cards = cards_of(replace(wanted[0].marked("any"), inside=where[0]), clause, actor=actor)
    return MoveCards((Transfer(cards, hand(actor)),))


@rule("farewell")
def farewell(clause: Clause) -> Effect:
    """ "Goodbye, OUT pile". After another move it is only a taunt."""
    cards = whole_of(clause.phrase(), clause)
    need(cards == Cards(cards.place) and cards.place.zone in PILE_ZONES and clause.context.previous is None)
    return MoveCards((Transfer(cards, GONE),))


@rule("ace")
def as_an_ace(clause: Clause) -> Effect:
    victim = given(clause.players(""))
    role = clause.role("to", "into")
    pile, _ = place_of(role.phrase if role else clause.phrase(), clause, Zone.HAND, victim)
    need(pile in OPPOSITE)
    return MoveCards((Transfer(Cards(hand(victim)), pile, face=Face.DOWN),))


@rule("keep")
def keep_my_own(clause: Clause) -> None:
    """ "...and keep mine too" changes nothing."""
    previous, (thing,) = clause.context.previous, clause.phrase()[:1]
    need(isinstance(previous, MoveCards) and len(previous.transfers) == 1)
    need(clause.actor in (ME, ()) and thing.owner is Party.ME and not thing.filtered and not thing.count)


@rule("put throw shuffle bring - get")
def new_pack(clause: Clause) -> Effect:
    """ "Chuck in a second deck"."""
    thing = flattened(given(clause.thing("card")))
    need(thing.zone is Zone.DECK and thing.has("second", "extra") and not thing.filtered)
    need(thing.count is None and thing.marks <= {"a", "all", "second", "extra", "new", "of", "plural"})
    clause.mark("in")
    to = DECK
    if role := clause.role("into", "to"):
        to = DECK if role.phrase[0].noun == "game" else place_of(role.phrase, clause, Zone.HAND, Party.ME)[0]
    return MoveCards((Transfer(Cards(Place(Zone.NEW)), to, landing=Landing.MIXED if to == DECK else Landing.TOP),))


RULES = (keep_my_own, new_pack, search, farewell, as_an_ace, send, gather)
