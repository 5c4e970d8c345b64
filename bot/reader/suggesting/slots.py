"""The players, places, cards and numbers that a set of cues could supply to a move.

Any cue may fill any slot of its kind, wherever it stands. Prepositions and nearness only raise or lower its score.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import pairwise
from operator import or_
from typing import Literal

from bot.engine.anomie.joker.effects import ANY, Aspect, Face, Match, Party, Pile, Place, Take, Who, Zone
from bot.engine.anomie.joker.idioms import IN, OUT, PILES
from bot.engine.cards import JOKER_RANK, RANKS, Suit
from bot.reader.reading import Seating
from bot.reader.suggesting.cues import LINKS, Cue
from bot.reader.suggesting.fits import Fit, assumed, best, combined, weighted
from bot.reader.things import KINDS, thing_for

Role = Literal["actor", "receiver", "giver", "owner", "partner", "any", "source", "target"]
WORD = 2.0
"""The weight of a word that names a verb, player, place, kind of card or number."""
SOMEONE = (-1,)
"""Stands for a player whom the words leave unnamed, until each seat is tried in turn."""
HELD_NOUNS = {"hand": Zone.HAND, "objective": Zone.OBJECTIVES}

_AFFINITY: dict[Role, dict[str, float]] = {
    "actor": {"": 0, "i": 0.5, "me": -0.6},
    "receiver": {"": -0.3, "to": 0.6, "me": 0.4, "at": 0.2, "with": -0.6},
    "giver": {"": -0.3, "from": 0.6, "of": 0.3, "me": 0, "to": -0.1, "at": -0.1},
    "owner": {"": -0.2, "of": 0.8, "from": 0.4, "me": -0.3, "i": -0.3, "to": -0.3},
    "partner": {"": 0, "with": 0.5, "of": 0.3, "i": 0, "me": 0, "to": 0},
    "any": dict.fromkeys(("", "i", "me", *LINKS), 0),
    "source": {"": 0, "from": 0.6, "of": 0.5, "at": 0.1, "with": -0.5, "to": -0.9},
    "target": {"": -0.3, "to": 0.6, "under": 0.6, "at": 0.4, "with": 0.1},
}
"""What each link adds to a cue's score in each role. "" is no link."""
_MISFIT = -1.5
_FIRST_PERSON = {"i": 0.5, "me": 1.2, "my": 1.2}
_PARTIES = ("each", "others", "left", "right", "most_points", "least_points", "most_cards", "least_cards")
_PLACES = {zone.value: Place(zone) for zone in (Zone.IN, Zone.OUT, Zone.PILES, Zone.DECK)}
_PLACES |= {zone.value: Place(zone) for zone in (Zone.BIGGER_PILE, Zone.SMALLER_PILE)}
_KINDS = {f"{kind}s" if kind.isdigit() else kind: thing_for("NOUN", kind) for kind in KINDS}
_TAKES = tuple(take.value for take in Take if take is not Take.ALL)


def _affinity(role: Role, cue: Cue, form: str = "") -> float:
    """A link that may also be an article or a verb need not be taken as a link."""
    links = [form] if form and not cue.links else [link if link in LINKS else "" for link in cue.links] or [""]
    # Of two cues that fit equally, the earlier acts or gives.
    order = -0.01 * cue.at if role in ("actor", "source") else 0
    return max(_AFFINITY[role].get(link, _MISFIT) for link in links) + order


def _bits(cues: Sequence[Cue]) -> int:
    return reduce(or_, (cue.bit for cue in cues), 0)


class Slots:
    def __init__(self, cues: Sequence[Cue], table: Seating, implied: Who = Party.ME) -> None:
        """`implied` is who acts when the words name nobody."""
        self.cues, self.table, self.implied = cues, table, implied
        self.concepts = frozenset(concept for cue in cues for concept in cue.concepts)
        self._players: dict[Role, list[Fit[Who]]] = {}

    def without(self, used: int, implied: Who) -> "Slots":
        return Slots([cue for cue in self.cues if not cue.bit & used], self.table, implied)

    def has(self, *concepts: str) -> bool:
        return not self.concepts.isdisjoint(concepts)

    def word(self, *concepts: str, weight: float = WORD) -> list[Fit[str]]:
        if not self.has(*concepts):
            return []
        # A word that may also mean "of", as the Portuguese "da" does, usually does.
        cues = [(cue, weight / 2 if cue.means("of") else weight) for cue in self.cues]
        return [Fit(c, worth, cue.bit) for cue, worth in cues for c in concepts if c in cue.concepts][:4]

    def maybe(self, *concepts: str, weight: float = WORD, cost: float = 0) -> list[Fit[str]]:
        return self.word(*concepts, weight=weight) + assumed("", cost)

    @cached_property
    def numbers(self) -> list[Fit[int]]:
        return [Fit(cue.number, WORD, cue.bit) for cue in self.cues if cue.means("number")][:3]

    @cached_property
    def counts(self) -> list[Fit[int]]:
        """Numbers, and "a" as one."""
        return self.numbers + [Fit(1, score, used) for _, score, used in self.word("a", weight=0.5)[:2]]

    # Players

    def named(self, role: Role) -> list[Fit[Who]]:
        """The players that the words mention."""
        if role not in self._players:
            self._players[role] = best(
                (
                    Fit(who, score + _affinity(role, cue, form), used | cue.link_bit * (cue.links <= LINKS))
                    for cue, form, (who, score, used) in self._mentions
                ),
                6,
            )
        return self._players[role]

    def players(self, role: Role, implied: float = 0.6, someone: float = 1.2) -> list[Fit[Who]]:
        """With the implied player and an unnamed one, at these costs."""
        author = assumed(Party.ME, implied + 0.7) if self.implied is not Party.ME else []
        return [*self.named(role), *assumed(self.implied, implied), *assumed(SOMEONE, someone), *author]

    @cached_property
    def _mentions(self) -> list[tuple[Cue, str, Fit[Who]]]:
        mentions = [
            (cue, form, Fit(who, weight, cue.bit)) for cue in self.cues for who, form, weight in self._whom(cue)
        ]
        people = [(cue, fit) for cue, form, fit in mentions if form != "of" and self._seats(fit.value)]
        for exception, rest in self.exceptions[:1]:
            for cue, _, (who, score, used) in mentions[:]:
                if who in (Party.EACH, Party.OTHERS):
                    mentions.append((cue, "", Fit(rest, score + 2 * WORD, used | exception.bit | exception.link_bit)))
        joints = _bits([cue for cue in self.cues if cue.means("and")])
        for (cue, one), (after, other) in pairwise(people):
            if one.value != other.value and after.at - cue.at <= 3 and joints & (after.bit - cue.bit):
                both = self._seats(one.value) + self._seats(other.value)
                mentions.append((cue, "", Fit(both, one.score + other.score + 0.2, one.used | other.used)))
        return mentions

    @cached_property
    def exceptions(self) -> list[tuple[Cue, Who]]:
        """Each player who is named after "except", with all the other players."""
        seats = range(len(self.table.names))
        return [
            (cue, Party.OTHERS if who is Party.ME else tuple(seat for seat in seats if seat not in self._seats(who)))
            for cue in self.cues
            if "except" in cue.links
            for who, form, _ in self._whom(cue)
            if form != "of" and self._seats(who)
        ]

    def _whom(self, cue: Cue) -> Iterator[tuple[Who, str, float]]:
        """Each player that a cue may mean, with the case of a pronoun and the weight of the word."""
        if cue.who:
            yield cue.who, "", WORD
        for form, weight in _FIRST_PERSON.items():
            if form in cue.concepts:
                yield Party.ME, "of" if form == "my" else form, weight
        for party in _PARTIES:
            if party in cue.concepts and not (cue.means("all") and self._quantifies(cue)):
                yield Party(party), "", WORD
                if self.implied is Party.ACTOR and party in ("left", "right", "others"):
                    yield Party("all_but_actor" if party == "others" else f"actors_{party}"), "", WORD + 0.1
        if self.implied is not Party.ME and cue.means("them", "their", "someone"):
            yield self.implied, "of" if cue.means("their") else "", 0.6

    def _quantifies(self, cue: Cue) -> bool:
        """Whether "all" is all of some cards or points, rather than everyone."""
        noun = next((after for after in self.cues if after.at > cue.at and not after.means("filler", "of")), cue)
        return noun.means("card", "points", "my", "their", "name", *_KINDS)

    def _seats(self, who: Who) -> tuple[int, ...]:
        return who if isinstance(who, tuple) else (self.table.seat,) * (who is Party.ME)

    # Places

    def places(self, role: Role) -> list[Fit[Place]]:
        """The piles and the deck."""
        fits = [
            Fit(_PLACES[concept], WORD + _affinity(role, cue), cue.bit)
            for cue in self.cues
            for concept in _PLACES
            if concept in cue.concepts
        ][:5]
        one, other = ([fit for fit in fits if fit.value == pile][:1] for pile in (IN, OUT))
        fits += combined(lambda *_: PILES, one, other, self._between(one, other, "and"), cost=1)
        if not (one or other):
            fits += combined(lambda _, pile: pile, self.word("pile"), assumed(OUT, 0.4) + assumed(IN, 0.5))
        return fits

    def _between(self, one: Sequence[Fit[Place]], other: Sequence[Fit[Place]], concept: str) -> list[Fit[str]]:
        ends = sorted(fit.used for fit in (*one, *other))
        return [fit for fit in self.word(concept, weight=0.5) if ends and ends[0] < fit.used < ends[-1] <= ends[0] << 4]

    def piles(self) -> list[Fit[Pile]]:
        return [Fit(Pile(name), score, used) for name, score, used in self.word("in", "out")]

    def held(self, role: Role, implied: float = 0.3, someone: float = 1) -> list[Fit[Place]]:
        """Hands and objectives, each with every likely owner."""
        fits = []
        for noun in [cue for cue in self.cues if cue.means(*HELD_NOUNS)][:3]:
            zone = Zone.HAND if noun.means("hand") else Zone.OBJECTIVES
            for who, score, used in self.owners(noun, implied, someone):
                fits.append(Fit(Place(zone, who), score + WORD + _affinity(role, noun), used | noun.bit))
        return best(fits, 7)

    def owners(self, noun: Cue, implied: float, someone: float) -> list[Fit[Who]]:
        theirs = any(cue.means("their") and abs(cue.at - noun.at) <= 2 for cue in self.cues)
        fits = []
        for who, score, used in [*self.players("owner", implied, someone), *assumed(Party.EACH, 1)]:
            distance = abs(used.bit_length() - 1 - noun.at) if used else 0
            if theirs:
                score += -1 if who is Party.ME else 0.6
            fits.append(Fit(who, score - 0.12 * min(distance, 6) * (not theirs), used))
        return [fit for fit in fits if not fit.used & noun.bit]

    # Cards

    @cached_property
    def kinds(self) -> list[Fit[Match]]:
        """Each run of suits and ranks, such as "red kings and queens", and all of them together."""
        runs: list[list[Cue]] = []
        apart = True
        for cue in self.cues:
            if cue.means(*_KINDS):
                runs += [[]] if apart else []
                runs[-1].append(cue)
            apart = not cue.means(*_KINDS) and (apart or not cue.means("and", "or", "of", "filler", "all", "card"))
        runs += [[cue for run in runs for cue in run]] if len(runs) > 1 else []
        fits = [
            Fit(_match(run), WORD * len(run) - 0.3 * (run is runs[-1] and len(runs) > 1), _bits(run)) for run in runs
        ]
        fits += [
            Fit(_all_but(fit.value), fit.score + 1, fit.used)
            for fit, run in zip(fits, runs, strict=True)
            if "except" in run[0].links
        ]
        return best([*fits, *self._numbered(fits)], 4)

    def _numbered(self, kinds: Sequence[Fit[Match]]) -> Iterator[Fit[Match]]:
        """Numbers as ranks: "all the 7", "the 7 of hearts"."""
        for before, cue, after in zip(self.cues, self.cues[1:], [*self.cues[2:], None], strict=False):
            counted = before.means("sign", "top", "bottom", "lose", "gain") or (
                after and after.means("card", "points", "turn")
            )
            if 2 <= cue.number <= 10 and not counted:
                marked = before.means("all", "per") or (before.means("filler", "a") and not self.has("card", "points"))
                if marked or self.has("lay"):
                    yield Fit(Match(ranks=(cue.number,)), WORD + (0.2 if marked else -1.2), cue.bit)
                for match, score, used in kinds:
                    if not match.ranks and len(match.suits) == 1 and used >> cue.at in (4, 2):
                        yield Fit(Match(match.suits, (cue.number,)), score + WORD + 0.2 * marked, used | cue.bit)

    @cached_property
    def matches(self) -> list[Fit[Match]]:
        """Kinds of card, those like an objective, those face down, or any."""
        likes = combined(
            lambda aspect, *_: Match(like=Aspect(aspect)),
            self.word(*Aspect),
            self.word("my", weight=1.5),
            self.maybe("objective", weight=WORD + 1),
        )
        hidden = combined(lambda _: Match(face=Face.DOWN), self.word("face_down", weight=1.5))
        return [*self.kinds, *likes[:2], *hidden, *assumed(ANY)]

    @cached_property
    def amounts(self) -> list[Fit[tuple[Take | None, int]]]:
        """How cards are chosen, if the words say, and how many."""
        takes, card = self.word(*_TAKES, weight=1.5), self.maybe("card", weight=0.8)[:1]
        some = combined(
            lambda count, take, _: (Take(take) if take else None, count) if count and take != "half" else None,
            self.counts if self.has("card") or self.kinds else self.numbers,
            takes + assumed(""),
            card,
        )
        one = combined(lambda take, _: (Take(take), 1), takes, card)
        whole = combined(
            lambda *_: (Take.ALL, 1), self.maybe("all", weight=0.7), weighted(card, -0.3 * self.has("card"))
        )
        return best([*some, *one, *whole, *assumed((None, 1), 0.6 if self.has("card", "draw") else 2.2)], 4)


def _match(run: Sequence[Cue]) -> Match:
    things = [thing for cue in run for concept, thing in _KINDS.items() if concept in cue.concepts]
    return Match(
        tuple(dict.fromkeys(suit for thing in things for suit in thing.suits)),
        tuple(dict.fromkeys(rank for thing in things for rank in thing.ranks)),
    )


def _all_but(match: Match) -> Match:
    if match.ranks:
        return Match(ranks=tuple(rank for rank in (JOKER_RANK, *RANKS) if rank not in match.ranks))
    return Match(tuple(suit for suit in Suit if suit not in match.suits))
