"""Rules for changing what cards are worth."""

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import (
    Aspect,
    Cards,
    Effect,
    Match,
    Party,
    Pile,
    Worth,
    Zone,
)
from bot.engine.anomie.joker.idioms import IN, OUT, PILES
from bot.engine.anomie.scoring import LINES
from bot.engine.cards import Suit
from bot.reader.grammar.clause import Clause, rule
from bot.reader.grammar.rules.places import absolute, cards_of, kinds_joined, match_of
from bot.reader.grammar.rules.scoring import take_amount, take_factor
from bot.reader.reading import given, need
from bot.reader.things import PLAIN, Thing, flattened


@rule("score")
def only_these(clause: Clause) -> Effect:
    """As in "Only IN counts", "only red cards score"."""
    need(clause.marks.keys() - {"forever", "finally"} == {"only"})
    clause.mark("only", "finally")
    cards = cards_of(given(clause.thing("card")), clause, PILES)
    who = absolute(clause.doer()) if clause.actor else Party.EACH
    if (suits := cards.match.suits) and cards == Cards(PILES, match=Match(suits)):
        return Worth(0, Match(tuple(suit for suit in Suit if suit not in suits)), who=who)
    need(cards in (Cards(IN), Cards(OUT)))
    return Worth(0, pile=Pile(cards.place.zone).opposite, who=who)


@rule("score be - make ignore get give multiply protect hurt lose")
def worth(clause: Clause) -> Effect:
    """As in "Spades are worth double", "OUT doesn't count against me", "my negatives count as positives"."""
    clause.mark("finally")
    subject = next((phrase for phrase in clause.things if phrase[0].noun in ("card", "losses")), None)
    if subject:
        clause.things.remove(subject)
    else:
        subject = given(clause.role("for", "into", "per", "from", "to")).phrase
    need(len(subject := kinds_joined(subject)) == 1)
    thing = flattened(subject[0])
    if thing.zone is None and (where := clause.role("into")):
        need(len(where.phrase) == 1)
        thing = flattened(replace(thing, inside=where.phrase[0]))
    against = clause.players("against")
    who = against or clause.players("for", "", "to")
    if clause.actor:
        who = clause.doer()
    if thing.noun == "losses":
        thing, who = Thing("card", Zone.OUT), who or absolute(thing.owner or Party.EACH)
    elif thing.zone is Zone.OBJECTIVES:
        need(not thing.filtered and who is None)
        thing, who = Thing("card"), absolute(thing.owner)
    elif thing.zone in (Zone.IN, Zone.OUT) and thing.owner and who is None:
        # "My OUT cards don't count."
        thing, who = replace(thing, owner=None), absolute(thing.owner)
    elif thing.like:
        who = who or absolute(thing.whose or Party.EACH)
    need(thing.zone in (None, Zone.IN, Zone.OUT, Zone.PILES) and not thing.owner and thing.count is None)
    need(thing.marks <= {*PLAIN, "any", "same"} and not thing.known and (thing.like or not thing.has("same")))
    pile = Pile(thing.zone) if thing.zone in (Zone.IN, Zone.OUT) else Pile.OUT if against else None
    pile = pile or (Pile.OUT if clause.verb == "lose" else None)
    # "No penalties for me" is about scoring, but "no hearts for me" need not be.
    need(clause.verb or "not" not in clause.marks or subject[0].noun == "losses" or clause.things)
    times = _times(clause, pile, thing.like)
    need(thing.like is None or pile is None or (pile, thing.like) in LINES)
    need(not clause.mark("only") or who)
    return Worth(times, match_of(replace(thing, like=None)), pile, thing.like, absolute(who or Party.EACH))


def _times(clause: Clause, pile: Pile | None, line: Aspect | None) -> int:
    verb = clause.verb
    bare_points = next((p for p in clause.things if p[0].without(*PLAIN, "any") == Thing("points")), None)
    if bare_points:
        clause.things.remove(bare_points)
    if role := clause.role("as", "for"):
        clause.things.append(role.phrase)
    if verb in ("protect", "hurt"):
        need(pile is Pile.OUT and (verb == "protect" or clause.mark("not")))
        return 0
    if verb == "ignore" or clause.mark("nothing") or (verb in ("score", "get", "lose", "") and clause.mark("not")):
        return 0
    if factor := take_factor(clause):
        need(factor[1] == 1 and (factor[0] != -1 or pile is Pile.IN or verb != "be"))
        need(verb or bare_points or clause.context.before is not None or factor[0] > 1)
        return factor[0]
    if clause.thing("gains") or (bare_points and verb in ("give", "get") and "not" not in clause.marks):
        need(pile is Pile.OUT)
        clause.role("instead")
        return -1
    each = given(given(take_amount(clause)).count)
    if each == 0:
        return 0
    usual = [points for (on, aspect), points in LINES.items() if aspect is line and pile in (on, None)]
    need(usual and each % usual[0] == 0 and (len(usual) == 1 or each > 0))
    clause.role("instead")
    return each // usual[0]


RULES = (only_these, worth)
