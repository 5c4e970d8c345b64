"""Rules for seats, sitting out, taking a card back and a look at the scores."""

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Effect, Party
from bot.engine.anomie.joker.idioms import take_back
from bot.reader.grammar.clause import Clause, rule
from bot.reader.grammar.rules.places import absolute, is_several
from bot.reader.reading import given, need
from bot.reader.things import PLAIN, flattened


@rule("swap make")
def swap_seats(clause: Clause) -> Effect:
    """As in "I swap seats with Sam", "Jo and Al switch places"."""
    seats = clause.thing("seat")
    need((seats and not seats.inside) or clause.mark("places") or clause.verb_text.endswith("places"))
    actors = clause.actor
    if partner := clause.players("with"):
        sides = [clause.doer(), partner]
    else:
        need(len(actors) == 2)
        sides, clause.actor = [clause.who((actor,)) for actor in actors], ()
    need(not any(map(is_several, sides)) and sides[0] != sides[1])
    return fx.SwapSeats(*map(absolute, sides))


@rule("be skip destroy bin throw lock")
def sit_out(clause: Clause) -> Effect:
    """As in "Sam is out of the game", "Jo sits out for the rest of the game", "eliminate Al"."""
    if clause.verb == "skip":
        need(clause.mark("forever"))
        clause.mark("out")
    else:
        need(clause.mark("out_of_game") or clause.verb_text.startswith("eliminat"))
    need(clause.people or clause.actor)
    who = clause.players("") or clause.doer()
    need(who is not Party.EACH)
    return fx.SitOut(absolute(who))


@rule("undo take")
def undo(clause: Clause) -> Effect:
    """As in "Undo Sam's last move", "Jo takes back her last card"."""
    need(clause.verb == "undo" or clause.mark("back"))
    thing = flattened(given(clause.thing("card", "turn", "play")))
    need(thing.has("last") and thing.marks <= {*PLAIN, "last"} and not (thing.zone or thing.filtered or thing.count))
    # "Take back the last card" may put it in my own hand.
    need(clause.verb == "undo" or thing.owner)
    clause.mark("back")
    if clause.actor and clause.who(clause.actor) == thing.owner:
        clause.actor = ()
    return take_back(absolute(thing.owner) if thing.owner else None)


@rule("show look")
def show_scores(clause: Clause) -> Effect:
    """As in "Show me the scores"."""
    scores = flattened(given(clause.thing("points")))
    need(scores.owner in (None, Party.EACH) and scores.count is None and scores.marks <= {*PLAIN})
    clause.mark("only")
    return fx.ShowScores(absolute(clause.doer() if clause.verb == "look" else clause.players("", "to") or Party.EACH))


RULES = (swap_seats, sit_out, undo, show_scores)
