"""A parsed clause. A rule removes each part that it uses, and its reading is refused if any part is left over."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.anomie.joker.effects import Cards, MoveCards, Party, Who
from bot.reader.grammar.parser import Role
from bot.reader.reading import Seating, given, need
from bot.reader.things import Phrase, Pronoun, Thing

ME: Phrase = (Thing("player", owner=Party.ME),)
_IDLE = frozenset({"forever", "too", "instead", "apiece"})
"""Marks that a rule may leave unused."""
_BURDENS = ("draw", "pick up", "lose")
"""Orders that are meant for whoever has just been spoken to."""


@dataclass(frozen=True)
class Context:
    """What a clause needs to know about the table and the text around it."""

    table: Seating
    addressee: Who | None = None
    """The one other player that the text names, if there is just one."""
    last_named: Phrase = ()
    spoken_to: Phrase = ()
    """Whom a remark has addressed, as in "sorry Jo. Draw five"."""
    topic: Cards | None = None
    """The cards last spoken of."""
    lifted: bool = False
    """Whether those cards were only picked up, so that this clause may say where they go."""
    previous: MoveCards | None = None
    before: "Clause | None" = None
    """The clause before, in the same sentence."""


@dataclass
class Links:
    """How a clause relates to the clauses before and after it."""

    refers_back: bool = False
    """It is about the cards last spoken of."""
    amends: bool = False
    """Its effect takes the place of the last one."""
    topic: Cards | None = None
    """What "them" will mean next. With no effect, the clause only names cards for the next one."""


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
    marks: set[str] = field(default_factory=set)
    named: Phrase = ()
    """The first players mentioned, other than the Joker's own."""
    links: Links = field(default_factory=Links)

    def copy(self) -> "Clause":
        clone = Clause(**vars(self))
        clone.people, clone.things, clone.roles = [*self.people], [*self.things], [*self.roles]
        clone.marks, clone.links = {*self.marks}, Links(**vars(self.links))
        return clone

    def mark(self, *names: str) -> str | None:
        """Take these marks, and give the first that was there."""
        found = [name for name in names if name in self.marks]
        self.marks.difference_update(found)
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
        if self.verb_text in _BURDENS and not (actor or self.helpers):
            actor = self.context.spoken_to
        return self.who(actor or ME)

    def who(self, phrase: Phrase) -> Who:
        owners = [thing.owner for thing in phrase]
        need(all(owner and not isinstance(owner, Pronoun) for owner in owners))
        if len(owners) == 1 and isinstance(owners[0], Party | tuple):
            return owners[0]
        return tuple(dict.fromkeys(seat for owner in owners for seat in self.seats(owner)))

    def seats(self, who: Who | Pronoun | None) -> tuple[int, ...]:
        return given(self.context.table.seats(who) or None)

    def finish(self) -> None:
        """Refuse the reading if a word that matters has gone unused."""
        if self.actor in (ME, ()) or self.actor[0].owner is Party.EACH:
            self.actor = ()
        called = [phrase for phrase in self.people if phrase == self.named and "you" in self.marks]
        self.mark("you")
        need(not (self.actor or self.things or self.roles) and self.people == called)
        need(_IDLE.issuperset(self.marks))


class Rule(NamedTuple):
    """One way to make an effect of a clause with one of these verbs. It gives None for "nothing changes"."""

    verbs: frozenset[str]
    read: Callable[[Clause], MoveCards | None]


def rule(verbs: str) -> Callable[[Callable[[Clause], MoveCards | None]], Rule]:
    """Verbs are senses from the vocabulary, and "-" is a clause with no verb."""
    return lambda read: Rule(frozenset(verb.strip("-") for verb in verbs.split()), read)
