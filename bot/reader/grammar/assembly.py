"""Sorting the parts of a clause by what they do in it, and resolving its pronouns."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import Cards, Party, Zone
from bot.reader.grammar.clause import ME, Clause, Context
from bot.reader.grammar.parser import Mark, Part, Role, Verb
from bot.reader.reading import given, need
from bot.reader.things import Phrase, Pronoun, Thing

_ACCIDENTS = ("destroy", "throw", "bin", "put", "shuffle", "swap", "steal")


def assemble(parts: Sequence[Part], context: Context) -> Clause:
    clause = Clause(context)
    verbs = [part for part in parts if isinstance(part, Verb)]
    if verbs:
        clause.verb, clause.verb_text = verbs[-1]
        clause.helpers = tuple(verb.sense for verb in verbs[:-1])
    if context.before and isinstance(parts[0], Verb) and _is_third_person(clause):
        # In "Jo draws and gives us her hand", Jo is named before "us".
        clause.named = _others(context.before.actor)
    pending = len(verbs)
    for part in parts:
        if isinstance(part, Verb):
            pending -= 1
        elif isinstance(part, Mark):
            need(part.sense not in clause.marks)
            clause.marks.add(part.sense)
        elif isinstance(part, Role):
            # In "the hearts in OUT move across", OUT is where they are.
            need(not (pending and clause.things and part.preposition == "into" and clause.verb in ("put", "go")))
            clause.roles.append(Role(part.preposition, _settled(part.phrase, clause)))
        elif part[0].noun == "it" and clause.things and not context.topic:
            # In "the OUT pile, burn it" the pronoun adds nothing.
            need(len(part) == 1 and part[0].inside is None and part[0].count is None)
        elif part[0].noun != "player":
            clause.things.append(_settled(part, clause))
        elif pending and (not clause.actor or (clause.actor == ME and pending < len(verbs))):
            # In "I make Jo draw", it is Jo who draws.
            clause.actor = _settled(part, clause)
        else:
            clause.people.append(_settled(part, clause))
    # In "a dog eats the deck" it does not matter who eats it.
    fronted = len(clause.things) > 1 and parts[0] == clause.things[0]
    if fronted and _is_outside_the_game(clause.things[0][0]) and clause.verb in _ACCIDENTS:
        del clause.things[0]
        clause.verb = "destroy" if clause.verb == "steal" else clause.verb
    # "Jo wants my hand" orders no move.
    need(clause.verb != "want" or clause.actor in (ME, ()))
    _undo_passive(clause)
    _fill_gaps(clause)
    return clause


def _is_outside_the_game(thing: Thing) -> bool:
    return thing.noun == "somewhere" or (thing.zone is Zone.GONE and not thing.filtered)


def called_last(parts: Sequence[Part]) -> list[Part]:
    """Put "draw three, Jo" as "Jo, draw three"; nothing if the clause is not such an order."""
    first, middle, last = parts[0], parts[1:-1], parts[-1]
    order = isinstance(first, Verb) and not first.text.split()[0].endswith(("ing", "ed"))
    called = not isinstance(last, Verb | Mark | Role) and last[0].noun == "player"
    return [last, first, *middle] if order and called and middle else []


def _undo_passive(clause: Clause) -> None:
    head = clause.verb_text.split(" ")[0]
    if clause.helpers[-1:] in (("be",), ("get",)) and not head.endswith("ing"):
        if clause.actor:
            clause.people.insert(0, clause.actor)
        agent = next((role for role in clause.roles if role.preposition == "by"), None)
        clause.actor = ()
        if agent and agent.phrase[0].noun in ("player", "somewhere"):
            clause.roles.remove(agent)
            clause.actor = agent.phrase if agent.phrase[0].noun == "player" else ()
            # What is stolen by a seagull is gone.
            clause.verb = "destroy" if clause.verb == "steal" and not clause.actor else clause.verb


def _fill_gaps(clause: Clause) -> None:
    """Carry over what is left unsaid: "Jo draws two and discards one", "Jo draws 5 and Sam 3"."""
    before = clause.context.before
    if before is None:
        return
    if clause.verb:
        agrees = _is_third_person(clause) == _is_third_person(before) and not clause.helpers
        if agrees and not clause.actor:
            clause.actor = before.actor
    elif [role.preposition for role in clause.roles] == ["with"] and not clause.people:
        clause.verb, clause.actor = before.verb, before.actor
        clause.things = clause.things or [*before.things]
    elif len(clause.people) == len(clause.things) == 1 and not clause.roles and before.things:
        thing = clause.things[0][0]
        if thing.count is not None and not thing.has("signed"):
            clause.verb = before.verb
            clause.actor = before.actor if before.people else clause.people.pop()
            clause.things = [(replace(thing, noun=thing.noun or before.things[0][0].noun),)]


def _is_third_person(clause: Clause) -> bool:
    verb = clause.verb_text.split(" ")[0]
    return verb.endswith("s") and not verb.endswith("ss")


def _settled(phrase: Phrase, clause: Clause) -> Phrase:
    if len(phrase) == 1 and phrase[0].noun == "player" and isinstance(phrase[0].owner, Pronoun):
        settled = _antecedent(phrase[0].owner, clause)
    else:
        settled = ()
        for thing in phrase:
            # In "Jo's hand and her objective", Jo has been named by the time of "her".
            if isinstance(thing.owner, Pronoun):
                clause.named = clause.named or _others(settled)
            settled += (_settled_thing(thing, clause),)
    if (others := _others(settled)) and not clause.named:
        clause.named = settled if settled[0].noun == "player" else others
    return settled


def _others(phrase: Phrase) -> Phrase:
    return tuple(Thing("player", owner=thing.owner) for thing in phrase if thing.owner not in (None, Party.ME))


def _settled_thing(thing: Thing, clause: Clause) -> Thing:
    need(not thing.has("this", "not"))
    if (
        thing.owner is Party.OTHERS
        and (before := clause.context.before)
        and any(isinstance(actor.owner, tuple) for actor in before.actor)
    ):
        # After "Jo draws five", "everyone else" is everyone but Jo.
        thing = replace(thing, owner=Party.EACH, excepted=(*thing.excepted, clause.who(before.actor)))
    if thing.excepted:
        thing = replace(thing, owner=clause.context.table.all_but(thing.excepted, clause.who((thing,))), excepted=())
    if isinstance(thing.owner, Pronoun):
        thing = replace(thing, owner=clause.who(_antecedent(thing.owner, clause)))
    if isinstance(thing.whose, Pronoun):
        thing = replace(thing, whose=clause.who(_antecedent(thing.whose, clause)))
    if thing.inside:
        thing = replace(thing, inside=_as_a_place(_settled((thing.inside,), clause)[0], clause))
    if not (thing.noun or thing.zone) and _is_another(thing, clause):
        # "A new one" is whatever was last spoken of.
        zone = clause.things[0][0].zone if clause.things else given(clause.context.topic).place.zone
        whole = zone is Zone.OBJECTIVES or (zone is Zone.HAND and thing.count is None)
        thing = replace(thing, noun="card", zone=zone if whole else None)
    if thing.noun == "it":
        thing = _topic(thing, clause)
    return thing


def _is_another(thing: Thing, clause: Clause) -> bool:
    topic = clause.context.topic
    zone = clause.things[0][0].zone if clause.things else topic and topic.place.zone
    return thing.has("new", "second") or (zone is Zone.OBJECTIVES and thing.has("extra"))


def _as_a_place(thing: Thing, clause: Clause) -> Thing:
    """In "a card from it", "it" is a place that has stayed as it was."""
    if thing.known is None:
        return thing
    place = thing.known.place
    need(thing.known == Cards(place) and not clause.context.lifted)
    return Thing("card", place.zone, place.who)


def _topic(pronoun: Thing, clause: Clause) -> Thing:
    if clause.context.topic:
        clause.links.refers_back = True
        return replace(pronoun, noun="card", known=clause.context.topic)
    # "Whoever has most cards dumps them all."
    need(clause.actor and clause.actor[0].owner in (Party.MOST_CARDS, Party.LEAST_CARDS))
    return Thing("card", Zone.HAND, clause.actor[0].owner)


def _antecedent(pronoun: Pronoun, clause: Clause) -> Phrase:
    context = clause.context
    earlier = clause.named or context.last_named
    if pronoun is Pronoun.NEIGHBOURS:
        seat, seats = context.table.seat, len(context.table.names)
        return (Thing("player", owner=((seat + 1) % seats, (seat - 1) % seats)),)
    if pronoun is Pronoun.WE:
        if earlier and isinstance(earlier[0].owner, tuple) and len(earlier) == 1:
            return (*ME, *earlier)
        return earlier if ME[0] in earlier else (Thing("player", owner=Party.EACH),)
    if pronoun is Pronoun.YOU:
        clause.marks.add("you")
        if not earlier and context.addressee:
            return (Thing("player", owner=context.addressee),)
    return given(tuple(thing for thing in earlier if thing != ME[0]) or None)
