"""Rules that move no cards and change no score: showing, turns and the end."""

from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Effect, Party
from bot.engine.anomie.joker.idioms import DECK, PILES
from bot.reader.grammar.clause import Clause, rule
from bot.reader.grammar.rules.places import absolute, cards_of, whole_of, with_source
from bot.reader.reading import given, need
from bot.reader.things import PLAIN, Thing, flattened


@rule("show look")
def show(clause: Clause) -> Effect:
    """As in "Let me see Sam's objective", "everyone reveals their hand"."""
    actor, phrase = clause.doer(), with_source(clause.phrase(), clause)
    if clause.verb == "look":
        audience, actor = actor, Party.ME
    else:
        audience = clause.players("", "to", "with") or Party.EACH
    clause.mark("only", "off")
    home = PILES if flattened(phrase[0]).face else DECK if flattened(phrase[0]).has("next") else None
    cards = cards_of(phrase[0], clause, home, actor) if len(phrase) == 1 else whole_of(phrase, clause)
    if cards.place.who is Party.EACH and audience is Party.ME:
        cards = replace(cards, place=replace(cards.place, who=Party.OTHERS))
    need(cards.take is not fx.Take.PICKED)
    return fx.Show(cards, absolute(audience))


def _turns(clause: Clause, *marks: str) -> Thing | None:
    """Take "two turns", "her next go" or "for a round"."""
    if clause.mark("one_round"):
        return Thing("turn")
    thing = clause.thing("turn")
    for role in clause.roles:
        if thing is None and role.preposition in ("for", "into") and role.phrase[0].noun == "turn":
            clause.roles.remove(role)
            thing = role.phrase[0]
    if thing:
        need(thing.marks <= {*PLAIN, "a", "next", *marks} and not thing.inside)
        need(thing.count or not thing.has("plural") or thing.has("next"))
    return thing


def _how_often(clause: Clause, turns: Thing | None) -> int:
    repeats = {"twice": 2, "thrice": 3}.get(clause.mark("twice", "thrice") or "", 1)
    return repeats * (turns.count if turns and turns.count is not None else 1)


@rule("skip lose get -")
def skip(clause: Clause) -> Effect:
    """As in "Skip Al", "Jo misses two goes"."""
    turns = _turns(clause)
    need(clause.verb in ("skip", "lose") or clause.mark("not"))
    need((turns or clause.verb_text.startswith(("skip", "sit"))) and "forever" not in clause.marks)
    who = clause.players("", "for") or (turns and turns.owner)
    need(who or (clause.actor and (turns or clause.who(clause.actor) is not Party.ACTOR)))
    if who is None or (clause.actor and clause.who(clause.actor) == who):
        who = clause.doer()
    need(clause.players("", "for") in (None, who))
    need(clause.mark("out") or clause.verb_text not in ("sit", "sits"))
    return fx.Skip(Party.OTHERS if who is Party.EACH else absolute(who or None), _how_often(clause, turns))


@rule("- go get take have put give want be")
def extra_turn(clause: Clause) -> Effect:
    """As in "I go again", "two extra turns for me"."""
    turns = _turns(clause, "extra", "second")
    again = clause.mark("again")
    if turns:
        need(again or turns.has("extra", "second"))
    else:
        need(clause.verb == "go" or clause.verb_text.startswith("play"))
        need(again or clause.mark("twice"))
    who = clause.players("", "for", "to") or (turns and turns.owner) or clause.doer()
    return fx.ExtraTurns(absolute(who), _how_often(clause, turns))


@rule("end be -")
def end_game(clause: Clause) -> Effect:
    """As in "The game ends now"."""
    if not clause.mark("game_over"):
        need(given(clause.thing("game")).marks <= {"the"} and (clause.verb == "end" or clause.mark("over")))
    return fx.EndGame()


RULES = (show, skip, extra_turn, end_game)
