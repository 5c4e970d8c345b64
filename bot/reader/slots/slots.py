"""The players, places, cards and numbers that some words could supply to a move.

Any word may fill any slot of its kind, wherever it stands. Its preposition, neighbours and verb are only features.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, NamedTuple, TypeVar

from bot.engine.anomie.joker.effects import (
    ANY,
    Aspect,
    Effect,
    Effects,
    Face,
    Match,
    Party,
    Pile,
    Place,
    Take,
    Who,
    Zone,
)
from bot.engine.anomie.joker.idioms import IN, OUT, PILES
from bot.reader.fits import Fit, best, combined
from bot.reader.kinds import kind_of, merged, sparing
from bot.reader.reading import MAY_TIE, UnreadableError, is_several
from bot.reader.run import Run, bits
from bot.reader.slots.mentions import Mention, mentions_in
from bot.reader.slots.scope import Scope
from bot.reader.text import Text
from bot.reader.words import EDGE, Word

T = TypeVar("T")
Guesses = Iterator[Fit[Effects]]
HELD_NOUNS = {"hand": Zone.HAND, "objective": Zone.OBJECTIVES}
NOUNS = ("objective", "hand", "points", "card")
_PLACES = ("in", "out", "piles", "deck", "bigger_pile", "smaller_pile", "gone", "anywhere")
_TAKES = {take.value: take for take in Take if take is not Take.ALL} | {"last": Take.TOP, "next": Take.TOP}
_TAKES |= {"my_choice": Take.PICKED, "own_choice": Take.PICKED}
_EXCEPTING = ("except", "keep", "rest")
_WAYS = dict.fromkeys(("target", "gainer", "payee", "audience", "renewer", "drawer", "copier"), "to")
_WAYS |= dict.fromkeys(("source", "payer", "loser", "shown"), "from")
"""Roles that share features, since points and glimpses are spoken of as cards are."""


class Amount(NamedTuple):
    take: Take | None = None
    count: int = 1  # type: ignore[assignment]
    """0 for half of a pile."""
    rest: bool = False


def as_effects(built: Effect | Effects) -> Effects:
    return built if isinstance(built, tuple) else (built,)


def guesser(concepts: str) -> Callable[[Callable[["Slots"], Guesses]], Callable[["Slots"], Guesses]]:
    """It is tried only on words that have one of these concepts."""
    needed = concepts.split()
    return lambda guess: lambda slots: guess(slots) if slots.has(*needed) else iter(())


class Slots(Run):
    def __init__(self, words: Sequence[Word], text: Text, scope: Scope) -> None:
        super().__init__(words, scope.verb)
        self.text, self.scope, self.table, self.fit = text, scope, text.table, text.fit
        self.unsaid_noun = "" if self.has(*NOUNS, "kind") else scope.noun
        self.concepts |= {"it" * (scope.kind != ANY), self.unsaid_noun}
        self._verbs = self.verb.key.split("+")[:2]
        self._named: dict[str, list[Fit[Who]]] = {}

    def part(self, words: Sequence[Word]) -> "Slots":
        return Slots(words, self.text, self.scope._replace(verb=self.verb))

    def word(self, *concepts: str) -> list[Fit[str]]:
        return [self.fit(c, word.bit) for word in self.those(*concepts) for c in concepts if c in word.concepts]

    def assumed(self, role: str, **values: T) -> list[Fit[T]]:
        """Fillers that no word supplies, each under a name for its features."""
        return [self.text.fit(value, 0, *self.assuming(role, name)) for name, value in values.items()]

    def assuming(self, role: str, name: str) -> tuple[str, ...]:
        return "assumed", f"{role} {name}", f"assumed {name}", *[f"{role} {name} {verb}" for verb in self._verbs]

    def placed(self, role: str, value: T, word: Word, used: int = 0, form: str = "one") -> Fit[T]:
        """With features for how the word stands to its preposition, its neighbours and its verb."""
        verb, way = self.verb_of(word), _WAYS.get(role.partition(" ")[0], role)
        side = "before" if word.bit < verb.bit or word is self.words[0] else "after"
        link = word.links[0] if word.links else side
        features = [f"{role} {tag}" for tag in word.links or (side,)]
        features += (f"{role} {link} {concept}" for concept in verb.key.split("+")[:2])
        features += (
            f"{way} {link} {side} {verb.key}",
            f"{way} {link} '{verb.text}",
            f"{way} {link} {side} -{verb.ending}",
            f"{role} is {word.text if word.has('me', 'my', 'they', 'their', 'we') else word.key}",
            f"{role} follows {self.before(word).key}",
            f"{role} precedes {self.after(word).key}",
            f"{role} {self.ordinals[word.bit]}",
            form,
        )
        return self.fit(value, used or word.bit, *features)

    def fill(
        self, name: str, build: Callable[..., Any], *slots: Sequence[Fit[Any]], also: str = "", count: int = 4
    ) -> Guesses:
        """The effects that `build` makes of these slots. They explain one more word for each concept in `also`."""
        if not (fits := combined(build, *slots, count=count)):
            return
        spare = [(concept, self.those(concept)) for concept in also.split() if concept in self.concepts]
        own = [name, *(f"{name} {verb}" for verb in self._verbs), f"{name} of {self.unsaid_noun}"]
        own += [f"{name} denied", f"denied {self.verb.key}"] * self.before(self.verb).has("not")
        for fit in fits:
            used, features = fit.used, [*own]
            for concept, words in spare:
                if word := next((word for word in words if not word.bit & used), None):
                    used |= word.bit
                    features += f"{name}+{concept}", f"{name} takes {word.key}"
            yield self.text.extended(fit, as_effects(fit.value), used, *features)

    # Numbers

    def counts(self, role: str) -> list[Fit[int]]:
        """Numbers without their signs, and "a" as one."""
        fits = []
        for word in self.those("number") + self.those("a")[:2]:
            before, after = self.before(word).key, self.after(word).key
            features = f"{role} {word.key} {after}", f"{role} {before} #", f"{role} {self.ordinals[word.bit]}"
            fits.append(self.fit(1 if word.number is None else abs(word.number), word.bit, *features))
        return fits + (self.times if role == "cards" else [])

    def numbers(self, role: str) -> list[Fit[int]]:
        return [self.placed(role, word.number or 0, word) for word in self.those("number")]

    @cached_property
    def turns(self) -> list[Fit[int]]:
        """As in "two turns", "her next go" and "twice"."""
        counts = self.counts("turns") + self.assumed("turns", one=1)
        said = combined(lambda _, count: count or None, self.word("turn", "one_round"), counts)
        bare = combined(lambda count: count if count > 1 else None, self.counts("bare turns"))
        return said + bare + combined(lambda times: times or None, self.times)

    @property
    def times(self) -> list[Fit[int]]:
        """As in "twice" and "x3"."""
        signs = ((word, thing) for word in self.those("times") for _, _, thing in word.senses if thing is not None)
        return [*combined(lambda _: 2, self.word("twice")), *(self.fit(by, word.bit) for word, by in signs)]

    # Players

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_in(self, self.scope, self.text)

    @property
    def persons(self) -> list[Mention]:
        """Those that a pronoun could refer to. "First" may be the leader, but is too often something else."""
        return [each for each in self.mentions if each.word.can_be("PLAYER", "OWNER") or each.who not in MAY_TIE]

    @property
    def first_named(self) -> Who | None:
        return next((each.who for each in self.persons if each.who not in (Party.ME, Party.CHOSEN)), None)

    @property
    def group(self) -> Who | None:
        return next((each.who for each in self.mentions if is_several(each.who)), None)

    def named(self, role: str) -> list[Fit[Who]]:
        if role not in self._named:
            self._named[role] = best([self.placed(role, *mention) for mention in self.mentions], 5)
        return self._named[role]

    @cached_property
    def _unsaid(self) -> dict[str, Who]:
        """Those who may have a part though no word names them."""
        implied, them = self.scope.implied, self.scope.them
        parties: dict[str, Who] = {"me": Party.ME} if implied is Party.ME else {"implied": implied, "author": Party.ME}
        parties |= {"them": them} if them and them != implied else {}
        parties |= {"next": Party.ACTORS_LEFT} if implied is Party.ACTOR else {}
        # A rule leaves a player to be chosen only if it says so, or is about an exchange or a look.
        if implied is Party.ME or self.has("pick", "picked", "swap", "steal", "they", "look", "any"):
            parties["someone"] = Party.CHOSEN
        alone = (each for each in self.mentions if each.used == each.word.bit and each.form == "one")
        said = {each.who for each in alone if each.word.kind == "PLAYER" and not each.word.links}
        return {name: who for name, who in parties.items() if who not in said}

    def unnamed(self, role: str) -> list[Fit[Who]]:
        """The verb's ending tells "Jo loses 2 and draws" from "skip Jo and draw"."""
        way = _WAYS.get(role.partition(" ")[0], "by")
        state = f"{bool(self.scope.them)} {self.scope.acting} -{self.verb.ending} {bool(self.mentions)}"
        return [
            self.fit(who, 0, *self.assuming(role, name), f"unsaid {name} {state}", f"{way} {name} '{self.verb.text}")
            for name, who in self._unsaid.items()
        ]

    def players(self, role: str) -> list[Fit[Who]]:
        return self.named(role) + self.unnamed(role)

    @cached_property
    def pairs(self) -> list[Fit[tuple[Who, Who]]]:
        """The two sides of an exchange."""

        def apart(one: Who, other: Who) -> tuple[Who, Who] | None:
            return None if one == other or is_several(one) or is_several(other) else (one, other)

        listed = (fit for fit in self.named("swappers") if isinstance(fit.value, tuple) and len(fit.value) == 2)
        both = combined(lambda seats: (seats[:1], seats[1:]), list(listed))
        return best([*both, *combined(apart, self.players("swapper"), self.players("partner"))], 5)

    # Places

    def places(self, role: str) -> list[Fit[Place]]:
        """The piles and the deck, and out of the game."""
        words = self.those(*_PLACES)
        fits = [self.placed(role, Place(Zone(zone)), word) for word in words for zone in _PLACES if word.has(zone)]
        piles = [word for word in words if word.has("in", "out")]
        for one, other in pairwise(piles):
            if self.after(one).has("and", "or") and self.index(other) - self.index(one) < 5:
                fits.append(self.placed(role, PILES, one, one.bit | other.bit, "both piles"))
        for name, place in (("from", self.scope.place), ("to", self.scope.sent_to)):
            if place and (words := self.those("it", "rest", "origin")):
                fits.append(self.placed(f"{role} {name}", place, words[0]))
        if not piles:
            some = [self.fit(None, word.bit | self.before(word).bit) for word in self.those("pile")]
            either = [fit._replace(value=pile) for fit in self.assumed("a pile", out=OUT) for pile in (OUT, IN)]
            fits += combined(lambda _, pile: pile, some, either)
        return fits

    def piles(self) -> list[Fit[Pile]]:
        return [self.placed("pile", pile, word) for word in self.those("in", "out") for pile in Pile if word.has(pile)]

    def nouns(self, *concepts: str) -> list[Fit[str]]:
        """Those that are said, or else the one that was said before."""
        return [self.fit(self.unsaid_noun, 0, "that noun")] if self.unsaid_noun in concepts else self.word(*concepts)

    def held(self, role: str, *nouns: str) -> list[Fit[Place]]:
        """Hands and objectives, each with every likely owner."""
        nouns = nouns or tuple(HELD_NOUNS)
        if self.unsaid_noun in nouns:
            zone = HELD_NOUNS.get(self.unsaid_noun, Zone.HAND)
            return combined(Place, self.assumed(role, **{f"that {zone}": zone}), self.players(f"{role} owner"), count=3)
        fits: list[Fit[Place]] = []
        for noun in self.those(*nouns)[:2]:
            zone = Zone.OBJECTIVES if noun.has("objective") else Zone.HAND
            fits += combined(Place, [self.placed(f"{role} noun", zone, noun)], self._owners(noun, role), count=4)
        return fits

    def _owners(self, noun: Word, role: str) -> list[Fit[Who]]:
        before = self.before(noun)
        determiner = before.key if before.has("my", "their", "s", "a", "all", "new") else "bare"
        fits = []
        for mention in self.mentions:
            word = mention.word
            gap = max(-3, min(3, self.index(word) - self.index(noun)))
            owner = f"owner {word.links[0] if word.links else word.kind} {gap}"
            fit = self.placed(f"{role} owner", *mention)
            fits.append(self.text.extended(fit, mention.who, 0, owner, f"{owner} {determiner}"))
        unsaid = self.unnamed(f"{role} owner") + self.assumed(f"{role} owner", each=Party.EACH)
        plural = "plural" if noun.text.endswith(("s", "e", "n")) and len(noun.text) != 4 else "one"
        return fits + [
            self.text.extended(fit, fit.value, 0, f"{fit.features[1]} {determiner} {plural}") for fit in unsaid
        ]

    # Cards

    @cached_property
    def kinds(self) -> list[Fit[Match]]:
        """Each run of suits and ranks, such as "red kings and queens", and what is left when one is excepted."""
        if not self.has("kind", "number"):
            return []
        fits = []
        earlier: list[tuple[Match, int]] = []
        for joined, group in groupby(self.words, lambda word: bool(self._kind(word)) or _may_join_kinds(word)):
            run = [(word, kind) for word in group if joined and (kind := self._kind(word))]
            for part in filter(None, [run] if len(run) < 2 else [run, run[:1], run[1:]]):
                words, match = [word for word, _ in part], merged([kind for _, kind in part])
                features = [feature for word in words for feature in self._as_a_kind(word)]
                fits.append(self.fit(match, bits(words), *features, f"kind {words[0].links[:1]}"))
                fits += self._spared(match, words, earlier[:1]) if part is run else ()
                earlier.append((match, bits(words)))
        return best(fits, 4)

    def _spared(self, match: Match, words: list[Word], earlier: list[tuple[Match, int]]) -> Iterator[Fit[Match]]:
        marks = [word for word in self.those(*_EXCEPTING) if word.bit < words[0].bit] or self.those("excepted", "not")
        for whole, used in [(ANY, 0), *earlier] if marks else ():
            with suppress(UnreadableError):
                name, gap = f"all but {marks[-1].key}", min(abs(self.index(words[0]) - self.index(marks[-1])), 4)
                features = name, f"{name} {gap} {whole == ANY}", f"{name} follows {self.before(marks[-1]).key}"
                yield self.fit(sparing(whole, match), used | bits(words) | marks[-1].bit, *features)

    def _as_a_kind(self, word: Word) -> tuple[str, ...]:
        name, before, after = "rank" if word.number else "kind", self.before(word), self.after(word)
        return (
            name if word.text.isalnum() else f"suit sign {after is EDGE}",
            f"{name} follows {before.key}",
            f"{name} precedes {after.key}",
            f"{name} {before.kind} {after.kind}",
        )

    def _kind(self, word: Word) -> Match | None:
        if word.has("number") and not word.has("signed"):
            counts = self.after(word).has("points", "turn", "kind", "objective", "extra", "new")
            counts |= self.after(word).has("card") and not self.before(word).has("a")
            return Match(ranks=(word.number,)) if word.number and 2 <= word.number <= 10 and not counts else None
        return kind_of(word)

    @cached_property
    def matches(self) -> list[Fit[Match]]:
        """Kinds of card, those like an objective, those face down, or any."""
        fits = [*self.kinds, self.fit(ANY)]
        fits += (self.placed("hidden", Match(face=Face.DOWN), word) for word in self.those("face_down"))
        if self.scope.kind != ANY:
            fits.append(self.fit(self.scope.kind, 0, f"that kind {bool(self.those('it', 'one'))}"))
        for word in self.those(*Aspect)[:1]:
            like = Match(like=next(aspect for aspect in Aspect if word.has(aspect)))
            near = (
                each for each in self.those("my", "objective", "same") if abs(self.index(each) - self.index(word)) < 5
            )
            fits.append(self.fit(like, bits([word, *near]), "like"))
        return fits

    @cached_property
    def amounts(self) -> list[Fit[Amount]]:
        """How cards are chosen, if the words say, and how many."""
        takes: list[Fit[Take | None]] = [self.fit(None)]
        for word in self.those(*_TAKES):
            ways = dict.fromkeys(take for concept, take in _TAKES.items() if word.has(concept))
            # The first card laid is at the bottom, and so is the last of the deck.
            ways |= {Take.BOTTOM: None} if word.has("first", "last") else {}
            features = (f"take follows {self.before(word).key}", f"take precedes {self.after(word).key}")
            takes += (self.fit(take, word.bit, f"{take} by {word.key}", *features) for take in ways)
        some = combined(
            lambda count, take: Amount(take, count) if count else None, self.counts("cards"), takes, count=4
        )
        some += combined(Amount, takes, self.assumed("cards", one=1))
        some += combined(lambda _, end: Amount(Take(end), 0), self.word("half"), self.word("top", "bottom"))
        if before := self.scope.as_many:
            some += combined(lambda _: Amount(None, before), self.word("same", "rolled", "new", "replace", "it"))
        buts = [self.fit(None, w.bit, f"all but {w.key} {self.after(w).kind}") for w in self.those(*_EXCEPTING)]
        nouns = [f"all of {self.before(word).key} -{word.ending}" for word in self.those("card", "kind")[:1]]
        rests = combined(lambda amount, _: amount._replace(rest=True), best(some, 2), buts)
        return [*best([*some, *rests[:2]], 5), self.fit(Amount(Take.ALL), 0, "all cards", *nouns)]

    @cached_property
    def selections(self) -> list[Fit[tuple[Match, Amount]]]:
        return combined(lambda *both: both, self.matches, self.amounts, count=6)


def _may_join_kinds(word: Word) -> bool:
    return word.has("and", "or", "of", "filler", "all", "card", "comma", "a", "the", "too", "rank")
