"""Rules for sending cards from one place to another."""

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import (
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
from bot.engine.anomie.joker.idioms import IN, OUT, PILES
from bot.reader.grammar.clause import ME, Clause, rule
from bot.reader.grammar.parser import Role
from bot.reader.grammar.rules.places import (
    ANYWHERE,
    MAY_TIE,
    MY_SIDES,
    OPPOSITE,
    PILE_ZONES,
    cards_of,
    is_several,
    kinds_joined,
    whole_of,
    with_source,
)
from bot.reader.grammar.rules.routes import TAKING, destination_of, home_of, takes_out
from bot.reader.reading import need
from bot.reader.things import Phrase, Thing, flattened

_FACES = {"face_up": Face.UP, "face_down": Face.DOWN}
_FACING = {Party.OWNERS_LEFT: Party.OWNERS_RIGHT, Party.OWNERS_RIGHT: Party.OWNERS_LEFT}


@rule(
    "- be take steal get draw want keep pick search give pay deal pass put go join throw discard bin destroy "
    "lose gain hide make shuffle merge flip have swap unknown"
)
def send(clause: Clause) -> MoveCards:
    """As in "Jo takes the top three of OUT", "hearts -> IN", "burn the deck"."""
    _reorder(clause)
    actor = clause.doer()
    phrase = kinds_joined(with_source(theme(clause), clause))
    zone = Zone.OBJECTIVES if _is_objective(phrase[0], clause) else Zone.HAND
    to_each_pile = any(role.phrase[0] == Thing("card", Zone.PILES).marked("all") for role in clause.roles)
    # In "put the hearts on IN and the spades on OUT", IN is where the hearts go.
    paired = len(phrase) > 1 and phrase[0].has("in") and not phrase[-1].inside
    need(not (paired and any(role.preposition == "into" for role in clause.roles)))
    to, landing = destination_of(clause, phrase[0], zone, actor)
    if clause.verb in TAKING and actor is Party.EACH and flattened(phrase[0]).owner in _FACING:
        # Everyone taking from the left is everyone passing to the right.
        thing = flattened(phrase[0])
        phrase, to = (replace(thing, owner=Party.EACH),), Place(to.zone, _FACING[Party(str(thing.owner))])
        actor = Party.ME if thing.count or thing.has("a") else actor
    selections = [cards_of(thing, clause, home_of(clause, thing, to, actor), actor) for thing in phrase]
    clause.links.topic = selections[0]
    # "Burn OUT but keep the kings" is an exception.
    need(clause.verb != "keep" or selections[0].place != ANYWHERE)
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
        if to.zone in HELD and len(phrase) > 1:
            # Of "Jo's hand and her objective", each goes where its kind belongs.
            to = Place(Zone.OBJECTIVES if _is_objective(thing, clause) else Zone.HAND, to.who)
        transfer = Transfer(cards, to, Order.SHUFFLED if shuffled else Order.KEPT, landing, face)
        each = "apiece" in clause.marks or not (evenly or thing.has("the") or thing.known)
        shared = is_several(to.who) or to.who in MAY_TIE or (to == PILES and to_each_pile)
        transfers.append(fitted(transfer, apiece=each and shared))
    return MoveCards(tuple(transfers))


def theme(clause: Clause) -> Phrase:
    """The cards that a clause is about. "Shuffle the piles and deal out evenly" leaves them unsaid."""
    topic = clause.context.topic
    before = clause.context.before
    passive = clause.helpers or clause.verb_text.endswith("ed") or (before and before.helpers and clause.roles)
    implied = clause.verb in ("deal", "shuffle", "give") or (passive and not clause.people and not clause.actor)
    if not clause.things and topic and implied:
        clause.links.refers_back = True
        return (Thing("card", known=topic),)
    return clause.phrase()


def _reorder(clause: Clause) -> None:
    """Recast "IN gets the hearts", "rob Jo of her hand" and the like as plain sendings."""
    led_by_pile = len(clause.things) == 2 and clause.things[0][0].zone in (Zone.IN, Zone.OUT, Zone.DECK)
    if led_by_pile and clause.verb in ("get", "take", "steal", "gain", "lose", "give") and not clause.actor:
        gives = clause.verb == "lose" or (clause.verb == "give" and clause.roles)
        clause.roles.append(Role("from" if gives else "to", clause.phrase()))
        clause.verb = clause.verb if gives else "put"
    if clause.verb == "have":
        need(clause.helpers == ("be",) or (clause.verb_text == "have" and clause.actor not in (ME, ())))
        clause.verb = "get"
    if clause.verb == "steal" and clause.people and (role := clause.role("of")):
        clause.things.append(role.phrase)
        need(clause.players("") == role.phrase[0].owner)
    if clause.verb == "" and clause.people and clause.roles and clause.roles[0].phrase[0].noun != "player":
        clause.actor = clause.people.pop()
    if clause.verb == "destroy":
        clause.mark("halved", "clean")
    sides = [*clause.people, *(role.phrase for role in clause.roles if role.preposition == "to")]
    if (
        clause.verb in ("put", "swap", "")
        and not any(role.preposition == "with" for role in clause.roles)
        and any(phrase[0].owner in MY_SIDES for phrase in sides)
    ):
        clause.verb = "pass"
    # "Switch hands with my neighbour on the right" is no gift.
    need(clause.verb != "swap")


def _is_objective(thing: Thing, clause: Clause) -> bool:
    topic = clause.context.topic
    if topic and (thing.known or (thing.owner and not thing.noun)):
        return topic.place.zone is Zone.OBJECTIVES
    return flattened(thing).zone is Zone.OBJECTIVES


def fitted(transfer: Transfer, apiece: bool) -> Transfer:
    """Settle what depends on both ends of a transfer."""
    cards, to = transfer.cards, transfer.to
    source = cards.place
    if to.who in MY_SIDES and source.zone not in HELD:
        to = Place(to.zone, MY_SIDES[Party(str(to.who))])
    if source == PILES and to in OPPOSITE and cards.take is Take.ALL:
        cards = replace(cards, place=OPPOSITE[to])
    if source.who is Party.EACH and to == Place(source.zone, Party.ME):
        cards = replace(cards, place=Place(source.zone, Party.OTHERS))
    if source.who is Party.OTHERS and to.who in MY_SIDES:
        # "All of you pass left" takes in the speaker, or one player would be left with nothing.
        cards = replace(cards, place=Place(source.zone, Party.EACH))
    need(to.who not in (Party.LEFT, Party.RIGHT) or source.who is not Party.EACH)
    if is_several(source.who) and source.who == to.who and source.zone is not to.zone:
        to = Place(to.zone, Party.OWNER)
    dealt = is_several(to.who) or to == PILES
    need(source != to or dealt or (source.who is None and cards != Cards(source)))
    # Cards that nobody chose leave a hand unseen.
    unseen = cards.take is Take.RANDOM and source.zone is Zone.HAND and to in (IN, OUT)
    apiece = apiece and cards.take not in (Take.ALL, Take.HALF)
    return replace(transfer, cards=cards, to=to, face=transfer.face or (Face.DOWN if unseen else None), apiece=apiece)


@rule("merge put throw go take discard")
def gather(clause: Clause) -> None:
    """As in "pool all the hands", which only names the cards for the clause that deals them."""
    phrase = clause.phrase()
    together = clause.mark("together", "up")
    role = clause.role("into", "to")
    need(role is None or (role.phrase[0].noun in ("pile", "") and not role.phrase[0].owner))
    need(clause.verb in ("merge", "discard") or role or together or takes_out(clause, phrase[0]))
    clause.links.topic = whole_of(phrase, clause)


RULES = (send, gather)
