"""The players, places, cards and numbers that some words could supply to a move.

Any word may fill any slot of its kind, wherever it stands. Its preposition and its side of the verb are only features.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from itertools import groupby, pairwise
from operator import or_
from typing import Any, NamedTuple, TypeVar

from bot.engine.anomie.joker.effects import (
    ANY,
    Aspect,
    Cards,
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
from bot.reader.reading import UnreadableError
from bot.reader.text import Text
from bot.reader.things import KINDS, Thing, thing_for
from bot.reader.words import EDGE, Word

T = TypeVar("T")
Guesses = Iterator[Fit[Effects]]
HELD_NOUNS = {"hand": Zone.HAND, "objective": Zone.OBJECTIVES}
_PARTIES = {party.value: party for party in Party} | {"my": Party.ME, "we": Party.EACH}
_PARTIES |= {"owners_left": Party.LEFT, "owners_right": Party.RIGHT, "nobody_else": Party.OTHERS, "nobody": Party.EACH}
_PLACES = ("in", "out", "piles", "deck", "bigger_pile", "smaller_pile", "gone", "anywhere")
_TAKES = {take.value: take for take in Take if take is not Take.ALL} | {"last": Take.TOP, "next": Take.TOP}
_TAKES |= {"my_choice": Take.PICKED, "own_choice": Take.PICKED}
_HELPERS = frozenset({"be", "have", "make", "want", "get", "go"})
_EXCEPTING = ("except", "keep", "rest")


class Scope(NamedTuple):
    """What the words round a clause say of its players."""

    implied: Who = Party.ME
    """Who acts if it names nobody."""
    them: Who | None = None
    """Who "they" are."""
    place: Place | None = None
    """What "it" is, and where "the rest" are."""
    others: Who | None = None
    """Who "everyone else" is."""
    kind: Match = ANY
    """Which cards of that place "it" is."""
    as_many: int = 0
    card: Cards | None = None
    """The one card that has just been shown or laid."""
    verb: Word = EDGE
    """For words that have none of their own."""


class Mention(NamedTuple):
    who: Who
    word: Word
    """The word that stands for them."""
    used: int
    form: str = "one"
    """How a group was put together."""


class Amount(NamedTuple):
    take: Take | None = None
    count: int = 1  # type: ignore[assignment]
    rest: bool = False


def bits(words: Sequence[Word]) -> int:
    return reduce(or_, (word.bit for word in words), 0)


def as_effects(built: Effect | Effects) -> Effects:
    return built if isinstance(built, tuple) else (built,)


def guesser(concepts: str) -> Callable[[Callable[["Slots"], Guesses]], Callable[["Slots"], Guesses]]:
    """It is tried only on words that have one of these concepts."""
    needed = concepts.split()
    return lambda guess: lambda slots: guess(slots) if slots.has(*needed) else iter(())


class Slots:
    def __init__(self, words: Sequence[Word], text: Text, scope: Scope) -> None:
        self.words, self.text, self.scope, self.table, self.fit = words, text, scope, text.table, text.fit
        self.concepts = frozenset(["it"] * (scope.kind != ANY)).union(*(word.concepts for word in words))
        verbs = [
            word
            for before, word in pairwise([EDGE, *words])
            if word.can_be("VERB")
            and (word.kind not in ("NOUN", "LINK", "S", "PLAYER") or (word.kind, before.kind) == ("NOUN", "PLAYER"))
        ]
        self.verb = min(verbs, key=lambda verb: (verb.concepts <= _HELPERS, verb.kind != "VERB"), default=scope.verb)
        self._verbs = self.verb.key.split("+")[:2]
        self._named: dict[str, list[Fit[Who]]] = {}

    def has(self, *concepts: str) -> bool:
        return not self.concepts.isdisjoint(concepts)

    def those(self, *concepts: str) -> list[Word]:
        return [word for word in self.words if word.has(*concepts)][:4] if self.has(*concepts) else []

    def word(self, *concepts: str) -> list[Fit[str]]:
        return [self.fit(c, word.bit) for word in self.those(*concepts) for c in concepts if c in word.concepts]

    def assumed(self, role: str, **values: T) -> list[Fit[T]]:
        """Fillers that no word supplies, each under a name for its features."""
        fits = []
        for name, value in values.items():
            by_verb = (f"{role} {name} {verb}" for verb in self._verbs)
            fits.append(self.fit(value, 0, "assumed", f"{role} {name}", f"assumed {name}", *by_verb))
        return fits

    def placed(self, role: str, value: T, word: Word, used: int = 0, form: str = "one") -> Fit[T]:
        """With features for how the word stands to its preposition and the verb."""
        side = "before" if word.bit < self.verb.bit or (word is self.words[0]) else "after"
        tags = [f"{role} {tag}" for tag in word.links or (side,)]
        features = [*tags, *(f"{tags[0]} {verb}" for verb in self._verbs)]
        features += [form] * (form != "one")
        if self.text.language != "en":
            features.append(f"{tags[0]} {side} {self.verb.key} {self.text.language}")
        if word.has("me", "my"):
            features.append(f"{role} '{word.text}")
        return self.fit(value, used or word.bit, *features)

    def fill(self, name: str, build: Callable[..., Any], *slots: Sequence[Fit[Any]], also: str = "") -> Guesses:
        """The effects that `build` makes of these slots. They explain one more word for each concept in `also`."""
        spare = [(concept, self.those(concept)) for concept in also.split() if concept in self.concepts]
        for fit in combined(build, *slots, count=5):
            used, features = fit.used, [name, *(f"{name} {verb}" for verb in self._verbs)]
            for concept, words in spare:
                if bit := next((word.bit for word in words if not word.bit & used), 0):
                    used |= bit
                    features.append(f"{name}+{concept}")
            yield self.text.extended(fit, as_effects(fit.value), used, *features)

    def beside(self, word: Word, step: int) -> Word:
        """The nearest word on that side, not counting fillers."""
        side = [other for other in self.words if (other.bit - word.bit) * step > 0]
        side = [other for other in side if other.has("only") or not other.has("filler", "the")]
        return (side or [EDGE])[0 if step > 0 else -1]

    # Numbers

    def counts(self, role: str) -> list[Fit[int]]:
        """Numbers without their signs, and "a" as one."""
        return [
            self.fit(
                1 if word.number is None else abs(word.number),
                word.bit,
                f"{role} {word.key} {self.beside(word, 1).key}",
            )
            for word in self.those("number") + self.those("a")[:2]
        ] + (self.times if role == "cards" else [])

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
        signs = ((word, thing) for word in self.those("times") for _, _, thing in word.senses if thing)
        return [*combined(lambda _: 2, self.word("twice")), *(self.fit(by.count or 0, word.bit) for word, by in signs)]

    # Players

    def named(self, role: str) -> list[Fit[Who]]:
        if role not in self._named:
            self._named[role] = best([self.placed(role, *mention) for mention in self.mentions], 5)
        return self._named[role]

    def unnamed(self, role: str) -> list[Fit[Who]]:
        implied, them = self.scope.implied, self.scope.them
        parties: dict[str, Who] = {"me": Party.ME} if implied is Party.ME else {"implied": implied, "author": Party.ME}
        parties |= {"them": them} if them and them != implied else {}
        parties |= {"next": Party.ACTORS_LEFT} if implied is Party.ACTOR else {}
        # A rule leaves a player to be chosen only if it says so, or is about an exchange.
        if implied is Party.ME or self.has("pick", "picked", "swap", "steal", "they"):
            parties["someone"] = Party.CHOSEN
        return self.assumed(role, **parties)

    def players(self, role: str) -> list[Fit[Who]]:
        return self.named(role) + self.unnamed(role)

    @cached_property
    def mentions(self) -> list[Mention]:
        single = [(who, word) for word in self.words if (who := self._whom(word))][:7]
        found = [Mention(who, word, bits([same for other, same in single if other == who])) for who, word in single]
        for start, (_, first) in enumerate(single):
            group = [single[start]]
            for who, word in single[start + 1 :]:
                between = [other for other in self.words if group[-1][1].bit < other.bit < word.bit]
                if len(between) > 2 or not any(other.has("and", "comma", "or") for other in between):
                    break
                group.append((who, word))
                seats = [self.table.seats(who) for who, _ in group if who not in (Party.EACH, Party.OTHERS)]
                if len(set(seats)) == len(group) and all(seats):
                    found.append(Mention(sum(seats, ()), first, bits([word for _, word in group]), "group"))
        anyone = self.those("chosen", "whoever", "others")[:1]
        found += [Mention(Party.EACH, word, word.bit, f"anyone {word.key}") for word in anyone]
        around = self.table.seats(Party.OTHERS)
        found += [Mention((around[0], around[-1]), word, word.bit) for word in self.those("neighbours")]
        found += [Mention((around[len(around) // 2],), word, word.bit) for word in self.those("facing")]
        return found + list(self._remainders(found))

    @property
    def first_named(self) -> Who | None:
        return next((each.who for each in self.mentions if each.who not in (Party.ME, Party.CHOSEN)), None)

    def _remainders(self, found: Sequence[Mention]) -> Iterator[Mention]:
        """As in "everyone but Jo", "nobody except me" and, for those whom it binds, "only Jo"."""
        everyone = [each for each in found if each.who in (Party.EACH, Party.OTHERS)]
        for spared, word, used, _ in found if self.has("except", "excepted", "only", "not") else ():
            before = self.beside(word, -1)
            if not before.has("only", "not") and self.beside(word, 1).has("excepted", "not"):
                before = self.beside(word, 1)
            if "except" in word.links or before.has("only", "excepted") or (everyone and before.has("not", "except")):
                among, first, also, _ = everyone[0] if everyone else Mention(Party.EACH, word, 0)
                with suppress(UnreadableError):
                    rest = self.table.all_but([spared], among)
                    yield Mention(rest, first, used | also | before.bit, f"all but {before.key}")

    def _whom(self, word: Word) -> Who | None:
        if word.has("name"):
            return next(thing.owner for kind, _, thing in word.senses if thing and isinstance(thing.owner, tuple))
        if word.has("they", "you", "their", "both") and self.scope.them:
            return self.scope.them
        if word.has("others") and self.scope.others:
            return self.scope.others
        if word.has("all", "apiece", "per") and self.beside(word, 1).has("kind", "card", "number", "my", "their"):
            return Party.EACH if self.beside(word, 1).has("signed") else None
        party = next((party for concept, party in _PARTIES.items() if concept in word.concepts), None)
        return party or (Party.EACH if word.has("all") and word.kind == "QUALITY" else None)

    # Places

    def places(self, role: str) -> list[Fit[Place]]:
        """The piles and the deck, and out of the game."""
        words = self.those(*_PLACES)
        fits = [self.placed(role, Place(Zone(zone)), word) for word in words for zone in _PLACES if word.has(zone)]
        piles = [word for word in words if word.has("in", "out")]
        for one, other in pairwise(piles):
            if self.beside(one, 1).has("and", "or") and self.beside(other, -1).has("and", "or"):
                fits.append(self.placed(role, PILES, one, one.bit | other.bit))
        if place := self.scope.place:
            fits += [self.placed(f"{role} {word.key}", place, word) for word in self.those("it", "rest")[:1]]
        if not piles:
            some = [self.fit(None, word.bit | self.beside(word, -1).bit) for word in self.those("pile")]
            either = [fit._replace(value=pile) for fit in self.assumed("a pile", out=OUT) for pile in (OUT, IN)]
            fits += combined(lambda _, pile: pile, some, either)
        return fits

    def piles(self) -> list[Fit[Pile]]:
        return combined(Pile, self.word("in", "out"))

    def held(self, role: str, *nouns: str) -> list[Fit[Place]]:
        """Hands and objectives, each with every likely owner."""
        fits: list[Fit[Place]] = []
        for noun in self.those(*nouns or HELD_NOUNS)[:2]:
            zone = Zone.OBJECTIVES if noun.has("objective") else Zone.HAND
            fits += combined(
                lambda zone, who: Place(zone, who), [self.placed(role, zone, noun)], self.owners(noun, role), count=4
            )
        return fits

    def owners(self, noun: Word, role: str) -> list[Fit[Who]]:
        before = self.beside(noun, -1)
        determiner = before.key if before.has("my", "their", "s", "a", "all", "new") else "bare"
        fits = []
        for mention in self.mentions:
            word = mention.word
            gap = max(-3, min(3, word.bit.bit_length() - noun.bit.bit_length()))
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
        fits = []
        things: list[tuple[Thing, int]] = []
        for joined, group in groupby(self.words, lambda word: bool(self._kind(word)) or _may_join_kinds(word)):
            run = [(word, thing) for word in group if joined and (thing := self._kind(word))]
            for part in [run] if len(run) < 2 else [run, run[:1], run[1:]]:
                if part:
                    words = [word for word, _ in part]
                    thing, first = _merged([thing for _, thing in part]), words[0]
                    ranked = (f"rank {self.beside(w, -1).key} {self.beside(w, 1).kind}" for w in words if w.number)
                    fits.append(
                        self.fit(Match(thing.suits, thing.ranks), bits(words), *ranked, f"kind {first.links[:1]}")
                    )
                    spared = [word for word in self.those(*_EXCEPTING) if word.bit < first.bit]
                    spared = spared or self.those("excepted", "not")
                    for whole, used in [(Thing(), 0), *things[:1]] if spared and part is run else ():
                        with suppress(UnreadableError):
                            rest = whole.sparing(thing)
                            used |= bits(words) | spared[-1].bit
                            fits.append(self.fit(Match(rest.suits, rest.ranks), used, f"all but {spared[-1].key}"))
                    things.append((thing, bits(words)))
        return best(fits, 4)

    def _kind(self, word: Word) -> Thing | None:
        if word.has("number") and not word.has("signed"):
            counts = self.beside(word, 1).has("card", "points", "turn", "kind", "objective", "extra", "new")
            return Thing(ranks=(word.number,)) if word.number and 2 <= word.number <= 10 and not counts else None
        kinds = (
            thing or thing_for("NOUN", value)
            for kind, value, thing in word.senses
            if value in KINDS or (thing and kind == "NOUN")
        )
        return next(kinds) if word.has("kind") else None

    @cached_property
    def matches(self) -> list[Fit[Match]]:
        """Kinds of card, those like an objective, those face down, or any."""
        fits = [*self.kinds, self.fit(ANY), *combined(lambda _: Match(face=Face.DOWN), self.word("face_down"))]
        fits += [self.fit(self.scope.kind, 0, "that kind")] if self.scope.kind != ANY else []
        for word in self.those(*Aspect)[:1]:
            like = Match(like=next(aspect for aspect in Aspect if word.has(aspect)))
            owner = bits(
                [
                    other
                    for other in self.those("my", "objective", "same")
                    if abs(other.bit.bit_length() - word.bit.bit_length()) < 5
                ]
            )
            fits.append(self.fit(like, word.bit | owner, "like"))
        return fits

    @cached_property
    def amounts(self) -> list[Fit[Amount]]:
        """How cards are chosen, if the words say, and how many."""
        takes = [*combined(_TAKES.get, self.word(*_TAKES)), self.fit(None)]
        some = combined(
            lambda count, take: Amount(take, count) if count else None, self.counts("cards"), takes, count=4
        )
        some += combined(Amount, takes, self.assumed("cards", one=1))
        if drawn := self.scope.as_many:
            some += combined(lambda _: Amount(None, drawn), self.word("same", "rolled", "new", "replace", "it"))
        buts = [self.fit(None, w.bit, f"all but {w.key} {self.beside(w, 1).kind}") for w in self.those(*_EXCEPTING)]
        rests = combined(lambda amount, _: amount._replace(rest=True), best(some, 2), buts)
        if drawn:
            # As in "draw three and keep one".
            kept = combined(lambda _, count: drawn - count, self.word("keep"), self.counts("kept"))
            rests[:0] = combined(lambda count: Amount(Take.PICKED, count) if count > 0 else None, kept)
        return best([*some, *rests[:2], self.fit(Amount(Take.ALL), 0, "all cards")], 5)


def _may_join_kinds(word: Word) -> bool:
    return word.has("and", "or", "of", "filler", "all", "card", "comma", "a", "the")


def _merged(things: Sequence[Thing]) -> Thing:
    suits, ranks = ([value for thing in things for value in getattr(thing, name)] for name in ("suits", "ranks"))
    return Thing(suits=tuple(dict.fromkeys(suits)), ranks=tuple(dict.fromkeys(ranks)))
