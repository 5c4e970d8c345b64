"""Rules for new and extra objectives, new hands and new packs."""

from collections import defaultdict

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import (
    HELD,
    MAX_CARDS,
    MAX_TRANSFERS,
    Cards,
    Landing,
    MoveCards,
    Party,
    Place,
    Take,
    Transfer,
    Who,
    Zone,
)
from bot.engine.anomie.joker.idioms import DECK, GONE, hand, new_objective, objectives, top
from bot.engine.anomie.layout import HAND_SIZE
from bot.reader.grammar.clause import Clause, Context, rule
from bot.reader.grammar.parser import Role
from bot.reader.grammar.rules.places import absolute, cards_of, is_several, place_of, with_source
from bot.reader.reading import given, need
from bot.reader.things import PLAIN, Thing, flattened


@rule("- take get draw want give deal gain put pick have")
def fresh(clause: Clause) -> MoveCards:
    """As in "Twenty objectives for me", "Jo draws a new objective", "everyone gets a new hand"."""
    (thing,) = with_source((given(clause.thing("card", "")),), clause)
    who, choices = _receiver(clause), {*clause.marks}
    if thing.owner == who and thing.has("new"):
        thing = replace(thing, owner=None)
    zone = thing.zone
    need(clause.verb != "have" or thing.has("extra", "second", "new"))
    need(zone in HELD and not thing.owner and not thing.filtered)
    need(thing.marks <= {*PLAIN, "a", "new", "extra", "second", "random"} - {"the"})
    need(thing.count is not None or thing.has("a", "new", "extra", "second"))
    clause.mark("out")
    if zone is Zone.HAND:
        need(thing.has("new") and not thing.count and (thing.inside is None or thing.inside.zone is Zone.DECK))
        return new_hands(who, clause.context)
    count = min(1 if thing.count is None else thing.count, MAX_CARDS)
    need(count > 0 and (thing.count or not thing.has("plural") or is_several(who)))
    cards = top(DECK, count)
    if clause.verb == "pick" or clause.mark("my_choice", "own_choice"):
        cards = Cards(DECK, Take.PICKED, count, picker=Party.ME if "my_choice" in choices else who)
    if thing.inside:
        marks = thing.marks & {"random"}
        cards = cards_of(Thing("card", count=count, marks=marks, inside=thing.inside), clause, actor=who)
        need(cards.place.zone is not Zone.OBJECTIVES)
    replacing = thing.has("new") and count == 1 and not thing.has("extra")
    return made_objectives(cards, who, replacing and not _just_emptied(objectives(who), clause.context))


def _just_emptied(place: Place, context: Context) -> bool:
    previous = context.previous
    return previous is not None and [transfer.cards for transfer in previous.transfers] == [Cards(place)]


def _receiver(clause: Clause) -> Who:
    named = clause.players("", "to", "for")
    need(named or clause.verb != "give")
    return absolute(named or clause.doer())


def made_objectives(cards: Cards, who: Who, replacing: bool) -> MoveCards:
    held = objectives(who)
    if cards.place.who == who and is_several(who):
        arrival = Transfer(cards, objectives(Party.OWNER))
    else:
        arrival = Transfer(cards, held, apiece=cards.take not in (Take.ALL, Take.HALF))
    return MoveCards((Transfer(Cards(held), GONE), arrival) if replacing else (arrival,))


def new_hands(who: Who, context: Context) -> MoveCards:
    """The old cards go under the deck, and as many come off the top."""
    table = context.table
    sizes = table.hand_sizes or (HAND_SIZE,) * len(table.names)
    by_size = defaultdict(list)
    # A player who is not known yet is taken to hold as many as I do.
    for seat in table.seats(who) or (table.seat,):
        by_size[sizes[seat]].append(seat)
    draws = [
        Transfer(top(DECK, size or HAND_SIZE), hand(who if len(by_size) == 1 else tuple(group)), apiece=True)
        for size, group in by_size.items()
    ]
    if _just_emptied(hand(who), context):
        return MoveCards(tuple(draws))
    return MoveCards((Transfer(Cards(hand(who)), DECK, landing=Landing.BOTTOM), *draws))


@rule("replace mulligan swap make")
def renew(clause: Clause) -> MoveCards:
    """As in "Reroll my objective", "mulligan", "replace Jo's objective with the top card of IN"."""
    actor = clause.players("", "for") or clause.doer()
    if clause.verb == "mulligan" and not clause.things:
        return new_hands(actor, clause.context)
    if clause.verb == "replace" and len(clause.things) == 2:
        # "The top card of IN replaces my objective."
        clause.roles.append(Role("with", clause.phrase()))
        if clause.things[0][0].noun == "" and clause.roles[-1].phrase[0].zone is Zone.OBJECTIVES:
            clause.things[0] = (replace(clause.things[0][0], noun="card", zone=Zone.OBJECTIVES),)
    old = cards_of(given(clause.thing("card")), clause, actor=actor)
    who = given(old.place.who)
    need(old == Cards(old.place))
    role = clause.role("with", "for", "by", "to")
    need(role or clause.verb != "swap")
    need(role or clause.verb != "make" or clause.verb_text.startswith("chang"))
    clause.mark("out")
    new = role.phrase[0] if role else Thing().marked("new")
    if new.has("new") and not new.filtered and new.count is None:
        need(new.inside is None or new.inside.zone is Zone.DECK)
        return new_objective(who) if old.place.zone is Zone.OBJECTIVES else new_hands(who, clause.context)
    need(old.place.zone is Zone.OBJECTIVES and clause.verb != "swap" and len(given(role).phrase) == 1)
    return made_objectives(_named_card(new, clause, who), who, replacing=True)


def _named_card(thing: Thing, clause: Clause, who: Who) -> Cards:
    """A card that is named but not placed is made new, since the real one may be anywhere."""
    cards = cards_of(thing, clause, Place(Zone.NEW), who)
    named = len(cards.match.suits) == len(cards.match.ranks) == 1
    need(cards.place.zone is not Zone.NEW or named)
    return cards


@rule("be make take draw put pick get keep steal score go give deal - flip")
def promote(clause: Clause) -> MoveCards:
    """As in "The top card of IN is now Al's objective", "take the top two of OUT as extra objectives"."""
    actor = clause.doer()
    role = clause.role("as", "into", *(("to",) if clause.verb == "make" else ())) if len(clause.things) == 1 else None
    need(role or (len(clause.things) == 2 and clause.verb in ("be", "make")))
    source, target = clause.phrase(), role.phrase if role else clause.phrase()
    need(len(source) == len(target) == 1)
    if target[0].zone is not Zone.OBJECTIVES:
        source, target = target, source
        need(role is None)
    goal = target[0]
    need(goal.zone is Zone.OBJECTIVES and not goal.inside and not goal.filtered and not goal.count)
    need(goal.marks <= {*PLAIN, "a", "new", "extra", "second"})
    need(not role or role.preposition == "as" or not goal.owner)
    receiver = clause.players("", "for", "to")
    who = absolute(goal.owner or receiver or actor)
    need(receiver in (None, who))
    (thing,) = with_source(source, clause)
    flat = flattened(thing)
    if flat.has("same", "copy") or (flat.zone is Zone.OBJECTIVES and clause.verb == "be" and not role):
        need(flat.has("copy"))
        model = flat.without("copy", "a")
        return _copied_objective(cards_of(model if model.noun else replace(model, zone=Zone.OBJECTIVES), clause), who)
    if clause.verb == "draw" or (flat.count and not (flat.zone or flat.owner or flat.filtered)):
        cards = cards_of(thing, clause, DECK, who)
    else:
        cards = _named_card(thing, clause, who)
    adding = goal.has("extra", "second") or "too" in clause.marks or not (goal.owner or goal.has("new"))
    return made_objectives(cards, who, replacing=not adding)


def _copied_objective(cards: Cards, who: Who) -> MoveCards:
    need(not is_several(who))
    return MoveCards((Transfer(Cards(objectives(who)), GONE), Transfer(cards, objectives(who), copy=True)))


@rule("go put be throw discard bin destroy - shuffle")
def the_old_one(clause: Clause) -> MoveCards:
    """As in "and the old one goes in OUT", which redirects the cards that the last move replaced."""
    previous, thing = given(clause.context.previous), given(clause.thing("card", ""))
    need(thing.has("old") and not thing.filtered and not thing.inside)
    clause.actor, clause.links.amends = (), True
    need(len(previous.transfers) == 2)
    leaving, arriving = previous.transfers
    need(leaving.cards.place.zone in HELD and leaving.to in (GONE, DECK))
    clause.mark("back", "away")
    role = clause.role("to", "into", "under")
    if clause.thing("origin") or (role and role.phrase[0].noun == "origin"):
        to, landing = arriving.cards.place, Landing.TOP
    elif role:
        to, landing = place_of(role.phrase, clause, Zone.OBJECTIVES, Party.ME)
        landing = Landing.BOTTOM if role.preposition == "under" else landing
    else:
        need(clause.mark("gone") or clause.verb in ("throw", "discard", "bin", "destroy"))
        to, landing = GONE, Landing.TOP
    landing = Landing.MIXED if clause.verb == "shuffle" else landing
    return MoveCards((Transfer(leaving.cards, to, landing=landing), arriving))


@rule("put throw shuffle - get")
def new_pack(clause: Clause) -> MoveCards:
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


RULES = (new_pack, the_old_one, fresh, renew, promote)
