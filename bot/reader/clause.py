"""A parsed clause, from which a rule takes what it uses. One that leaves anything behind has misread it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as copied
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import Cards, Effect, Party, Points, Who, Zone
from bot.reader.grammar import Mark, Part, Role, Verb
from bot.reader.reading import Doubt, Seating, UnreadableError
from bot.reader.things import Phrase, Pronoun, Thing

T = TypeVar("T")
ME: Phrase = (Thing("player", owner=Party.ME),)
_ACCIDENTS = ("destroy", "throw", "bin", "put", "shuffle", "swap", "unknown")
_IDLE = frozenset({"forever", "too", "instead", "apiece"})
"""Marks that a rule may heed but need not."""


@dataclass(frozen=True)
class Context:
    """What the rest of the text lends to a clause."""

    table: Seating
    addressee: Who | None = None
    """The one other player that the text names, if there is just one."""
    last_named: Phrase = ()
    topic: Cards | None = None
    """The cards last spoken of."""
    lifted: bool = False
    """Whether those cards were only picked up, so that this clause may say where they go."""
    previous: Effect | None = None
    before: "Clause | None" = None
    """The clause before, in the same sentence."""
    hailed: bool = False
    """Whether someone has just been called to, so that an order may be meant for them."""
    die: int | None = None


@dataclass
class Links:
    """How a clause bears on its neighbours."""

    refers_back: bool = False
    """It is about the cards last spoken of."""
    amends: bool = False
    """Its effect takes the place of the last one."""
    topic: Cards | None = None
    """What "them" will mean next. With no effect, the cards are only readied for the next clause."""


@dataclass
class Clause:
    context: Context
    verb: str = ""
    verb_text: str = ""
    helpers: tuple[str, ...] = ()
    actor: Phrase = ()
    people: list[Phrase] = field(default_factory=list)
    """Players who are neither the actor nor behind a preposition."""
    things: list[Phrase] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)
    marks: dict[str, int | None] = field(default_factory=dict)
    named: Phrase = ()
    """The first players mentioned, other than the Joker's own."""
    original: tuple[Phrase, ...] = ()
    """Its things, before any was taken."""
    denied: bool = False
    """Whether it says that nobody may do something."""
    links: Links = field(default_factory=Links)

    def copy(self) -> "Clause":
        lists = {name: [*getattr(self, name)] for name in ("people", "things", "roles")}
        return copied(self, **lists, marks={**self.marks}, links=copied(self.links))

    def mark(self, *names: str) -> str | None:
        """Take these marks, and give the first that was there."""
        found = [name for name in names if name in self.marks]
        for name in found:
            del self.marks[name]
        return found[0] if found else None

    def role(self, *prepositions: str) -> Role | None:
        role = next((role for role in self.roles if role.preposition in prepositions), None)
        if role:
            self.roles.remove(role)
        return role

    def phrase(self) -> Phrase:
        need(self.things)
        return self.things.pop(0)

    def thing(self, *nouns: str) -> Thing | None:
        """Take the first lone thing with one of these nouns."""
        for phrase in self.things:
            if len(phrase) == 1 and phrase[0].noun in nouns:
                self.things.remove(phrase)
                return phrase[0]
        return None

    def players(self, *prepositions: str) -> Who | None:
        """Take the players behind one of these prepositions, or with "" those behind none."""
        if "" in prepositions and self.people:
            return self.who(self.people.pop(0))
        for role in self.roles:
            if role.preposition in prepositions and role.phrase[0].noun == "player":
                self.roles.remove(role)
                return self.who(role.phrase)
        return None

    def doer(self) -> Who:
        """Take the actor. An order with none is about the Joker's own player."""
        actor, self.actor = self.actor, ()
        if not actor and self.context.hailed and not self.named:
            raise UnreadableError(Doubt.UNKNOWN_NAME)
        return self.who(actor or ME)

    def who(self, phrase: Phrase) -> Who:
        owners = [thing.owner for thing in phrase]
        need(all(owner and not isinstance(owner, Pronoun) for owner in owners))
        if len(owners) == 1 and isinstance(owners[0], Party | tuple):
            return owners[0]
        return tuple(dict.fromkeys(seat for owner in owners for seat in self.seats(owner)))

    def seats(self, who: Who | Pronoun | None) -> tuple[int, ...]:
        table = self.context.table
        if isinstance(who, tuple):
            return who
        need(who is Party.ME)
        return (table.seat,)

    def finish(self) -> None:
        """Refuse the reading if a word that matters has gone unused."""
        if "not" in self.marks:
            raise UnreadableError(Doubt.NEGATION)
        if self.actor in (ME, ()) or self.actor[0].owner is Party.EACH:
            self.actor = ()
        called = [phrase for phrase in self.people if phrase == self.named and "you" in self.marks]
        self.mark("you")
        need(not (self.actor or self.things or self.roles) and self.people == called)
        need(_IDLE.issuperset(self.marks))


class Rule(NamedTuple):
    """One way to make an effect of a clause with one of these verbs. It gives None for "nothing changes"."""

    verbs: frozenset[str]
    read: Callable[[Clause], Effect | None]


def rule(verbs: str) -> Callable[[Callable[[Clause], Effect | None]], Rule]:
    """Verbs are senses from the vocabulary, and "-" is a clause with no verb."""
    return lambda read: Rule(frozenset(verb.strip("-") for verb in verbs.split()), read)


def need(condition: object) -> None:
    if not condition:
        raise UnreadableError


def given(value: T | None) -> T:
    if value is None:
        raise UnreadableError
    return value


def assemble(parts: Sequence[Part], context: Context) -> Clause:
    """Sort the parts of a clause by what they do in it, and settle its pronouns."""
    clause = Clause(context)
    verbs = [part for part in parts if isinstance(part, Verb)]
    if verbs:
        clause.verb, clause.verb_text = verbs[-1]
        clause.helpers = tuple(verb.sense for verb in verbs[:-1])
    pending = len(verbs)
    for part in parts:
        if isinstance(part, Verb):
            pending -= 1
        elif isinstance(part, Mark):
            need(part.sense not in clause.marks)
            clause.marks[part.sense] = part.number
        elif isinstance(part, Role):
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
    if (
        verbs
        and len(clause.things) > 1
        and parts[0] == clause.things[0]
        and clause.things[0][0].noun == "somewhere"
        and clause.verb in _ACCIDENTS
    ):
        del clause.things[0]
    _undo_passive(clause)
    _fill_gaps(clause)
    clause.original = tuple(clause.things)
    return clause


def called_last(parts: Sequence[Part]) -> list[Part]:
    """ "Draw three, Jo" as "Jo, draw three"; nothing if the clause is not such an order."""
    first, middle, last = parts[0], parts[1:-1], parts[-1]
    order = isinstance(first, Verb) and not first.text.split()[0].endswith(("ing", "ed"))
    called = not isinstance(last, Verb | Mark | Role) and last[0].noun == "player"
    return [last, first, *middle] if order and called and middle else []


def _undo_passive(clause: Clause) -> None:
    head = clause.verb_text.split(" ")[0]
    if clause.helpers[-1:] in (("be",), ("get",)) and not head.endswith("ing") and clause.verb != "win":
        if clause.actor:
            clause.people.insert(0, clause.actor)
        agent = next((role for role in clause.roles if role.preposition == "by"), None)
        clause.actor = ()
        if agent and agent.phrase[0].noun in ("player", "somewhere"):
            clause.roles.remove(agent)
            clause.actor = agent.phrase if agent.phrase[0].noun == "player" else ()


def _fill_gaps(clause: Clause) -> None:
    """Carry over what is left unsaid: "Jo draws two and misses a turn", "Jo loses 5 and Sam 3"."""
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
        settled = tuple(_settled_thing(thing, clause) for thing in phrase)
    others = [thing for thing in settled if thing.owner not in (None, Party.ME)]
    if others and not clause.named:
        whole = settled if settled[0].noun == "player" else others
        clause.named = tuple(Thing("player", owner=thing.owner) for thing in whole)
    return settled


def _settled_thing(thing: Thing, clause: Clause) -> Thing:
    if thing.has("this"):
        raise UnreadableError(Doubt.JOKER_BACK if clause.verb in ("take", "get", "keep") else Doubt.INCOMPLETE)
    if thing.has("not"):
        clause.marks["not"], clause.denied = None, True
        thing = thing.without("not")
    if thing.excepted:
        thing = replace(thing, owner=_all_but(thing, clause), excepted=())
    if isinstance(thing.owner, Pronoun):
        thing = replace(thing, owner=clause.who(_antecedent(thing.owner, clause)))
    if isinstance(thing.whose, Pronoun):
        thing = replace(thing, whose=clause.who(_antecedent(thing.whose, clause)))
    if thing.inside:
        thing = replace(thing, inside=_as_a_place(_settled((thing.inside,), clause)[0], clause))
    if not (thing.noun or thing.zone or thing.inside) and _is_another(thing, clause):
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
    if isinstance(clause.context.previous, Points):
        return Thing("those points")
    if clause.context.topic:
        clause.links.refers_back = True
        return replace(pronoun, noun="card", known=clause.context.topic)
    # "Whoever has most cards dumps them all."
    need(clause.actor and clause.actor[0].owner in (Party.MOST_CARDS, Party.LEAST_CARDS))
    return Thing("card", Zone.HAND, clause.actor[0].owner)


def _antecedent(pronoun: Pronoun, clause: Clause) -> Phrase:
    context = clause.context
    earlier = clause.named or context.last_named
    if pronoun is Pronoun.WE:
        if earlier and isinstance(earlier[0].owner, tuple) and len(earlier) == 1:
            return (*ME, *earlier)
        return earlier if ME[0] in earlier else (Thing("player", owner=Party.EACH),)
    if pronoun is Pronoun.YOU:
        clause.marks["you"] = None
        if not earlier and context.addressee:
            return (Thing("player", owner=context.addressee),)
    return given(tuple(thing for thing in earlier if thing != ME[0]) or None)


def _all_but(everyone: Thing, clause: Clause) -> Who:
    if everyone.excepted == (Party.ME,):
        return Party.OTHERS
    table = clause.context.table
    left_out = {seat for who in everyone.excepted for seat in clause.seats(who)}
    if everyone.owner is Party.OTHERS:
        left_out.add(table.seat)
    around = ((table.seat + step + 1) % len(table.names) for step in range(len(table.names)))
    return given(tuple(seat for seat in around if seat not in left_out) or None)
