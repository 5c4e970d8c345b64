"""Rules for the rarer ways of moving cards."""

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import (
    MAX_TRANSFERS,
    Cards,
    Effect,
    Landing,
    MoveCards,
    Party,
    Place,
    Transfer,
    Zone,
)
from bot.engine.anomie.joker.idioms import DECK, GONE, hand
from bot.reader.grammar.clause import ME, Clause, rule
from bot.reader.grammar.rules.places import ANYWHERE, cards_of, place_of, whole_of
from bot.reader.reading import given, need
from bot.reader.things import flattened


@rule("search")
def search(clause: Clause) -> Effect | None:
    """As in "Dig through the deck for a king"."""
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
    """As in "Goodbye, OUT pile". After another move it is only a taunt."""
    cards = whole_of(clause.phrase(), clause)
    need(cards == Cards(cards.place) and clause.context.previous is None)
    return MoveCards((Transfer(cards, GONE),))


@rule("keep")
def keep_my_own(clause: Clause) -> None:
    """As in "and keep mine too" or "and keep them", which change nothing."""
    previous, (thing,) = clause.context.previous, clause.phrase()[:1]
    transfers = previous.transfers if isinstance(previous, MoveCards) else ()
    need(len(transfers) == 1 and clause.actor in (ME, ()) and not thing.filtered and not thing.count)
    need(thing.owner is Party.ME or (thing.known and transfers[0].to.who is Party.ME))
    clause.links.refers_back = False


@rule("put throw shuffle - get")
def new_pack(clause: Clause) -> Effect:
    """As in "Chuck in a second deck"."""
    thing = given(clause.thing("card"))
    need(not (thing.count and thing.inside))
    thing = flattened(thing)
    another = thing.has("second", "extra") or (thing.has("new") and (thing.has("a") or thing.count))
    need(thing.zone is Zone.DECK and another and not thing.filtered)
    need((thing.count or 1) <= MAX_TRANSFERS and thing.marks <= {"a", "all", "second", "extra", "new", "of", "plural"})
    clause.mark("in")
    to = DECK
    if role := clause.role("into", "to"):
        to = DECK if role.phrase[0].noun == "game" else place_of(role.phrase, clause, Zone.HAND, Party.ME)[0]
    pack = Transfer(
        Cards(Place(Zone.NEW)), to, landing=Landing.MIXED if to == DECK or clause.verb == "shuffle" else Landing.TOP
    )
    return MoveCards((pack,) * (thing.count or 1))


RULES = (keep_my_own, new_pack, search, farewell)
