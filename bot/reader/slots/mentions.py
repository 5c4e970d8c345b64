"""The players that some words name: singly, in lists, and as all but some."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from bot.engine.anomie.joker.effects import Party, Who
from bot.reader.reading import MAY_TIE, Seating, UnreadableError, is_several
from bot.reader.run import Run, bits
from bot.reader.slots.scope import Scope
from bot.reader.text import Text
from bot.reader.words import Word

_PARTIES = {party.value: party for party in Party} | {"my": Party.ME, "we": Party.EACH}
_PARTIES |= {"owners_left": Party.LEFT, "owners_right": Party.RIGHT, "nobody_else": Party.OTHERS, "nobody": Party.EACH}
_NAMING = frozenset({*_PARTIES, "name", "they", "you", "their", "both", "all", "apiece", "per"})
_SEVERAL_WAYS = (*_NAMING - {"name", "me", "my", "all"}, "next", "whoever", "opponent", "us", "neighbours", "facing")
_BEFORE_A_LEADER = ("whoever", "have", "with", "the", "one", "be", "person", "in_link")


class Mention(NamedTuple):
    who: Who
    word: Word
    """The word that stands for them."""
    used: int
    form: str = "one"
    """How a group was put together."""


def mentions_in(run: Run, scope: Scope, text: Text) -> list[Mention]:
    you = text.addressee if scope.implied is Party.ME else None
    single = [(who, word) for word in run.words if (who := _whom(word, run, scope, you))][:7]
    found = []
    for who, word in single:
        # In "the one who has most points", the words before belong to it.
        before = reversed(run.words[: run.index(word)] if who in MAY_TIE else ())
        leading = takewhile(lambda other: other.has(*_BEFORE_A_LEADER), before)
        # "My hand" and "my objective" each need their own "my", and only the first of them takes the "I".
        same = [other for whom, other in single if whom == who]
        second = word.kind == "OWNER" and any(other.kind == "OWNER" and other.bit < word.bit for other in same)
        again = (other for other in same if other.kind != "OWNER" and not second)
        found.append(Mention(who, word, bits([word, *leading, *again])))
    found += _lists(single, run, text.table)
    for word in run.those(*_SEVERAL_WAYS):
        others = _other_ways(word, run, scope, text.table, single[0][0] if single else None)
        found += (Mention(who, word, word.bit, form) for who, form in others)
    return found + list(_remainders(found, run, text.table))


def _whom(word: Word, run: Run, scope: Scope, you: Who | None) -> Who | None:
    """The players that a word most likely stands for."""
    if word.concepts.isdisjoint(_NAMING):
        return None
    if word.has("name"):
        return next(thing for _, _, thing in word.senses if isinstance(thing, tuple))
    if you and word.has("you"):
        return you
    if scope.them and (word.has("they", "you", "their", "both") or (word.has("apiece") and is_several(scope.them))):
        return scope.them
    if scope.others and word.has("others"):
        return scope.others
    after = run.after(word)
    if word.has("most", "fewest") and after.has("kind"):
        return None
    if word.has("all", "apiece", "per") and after.has("kind", "card", "number", "my", "their"):
        # These are about cards, as in "all the kings", unless points follow, as in "all -2".
        return Party.EACH if after.has("signed") else None
    party = next((party for concept, party in _PARTIES.items() if concept in word.concepts), None)
    return party or (Party.EACH if word.has("all") and word.kind == "QUALITY" else None)


def _other_ways(word: Word, run: Run, scope: Scope, table: Seating, first: Who | None) -> Iterator[tuple[Who, str]]:
    """Who else it may stand for, each with a feature. `first` is the first player that the run names."""
    around, them = table.seats(Party.OTHERS), table.seats(scope.them)
    # "Whoever has the fewest" may be of cards or of points.
    rivals = [party for party in _PARTIES.values() if party in MAY_TIE and word.has(party)][1:]
    yield from ((party, f"{party} too") for party in rivals)
    if word.has("owners_left", "owners_right") and not word.has("left", "right") and isinstance(first, tuple):
        # As in "Sam passes a card to the player on his left".
        ring = table.seats(Party.EACH)
        yield (ring[(ring.index(first[0]) + (1 if word.has("owners_left") else -1)) % len(ring)],), "beside them"
    if scope.other and word.has("they", "their"):
        yield scope.other, f"other '{word.text}"
    if word.has("we") and them and table.seat not in them:
        yield (table.seat, *them), f"we two '{word.text}"
    if word.has("next") and scope.implied is Party.ACTOR:
        yield Party.LEFT, f"next {run.after(word).kind}"
    if word.has("chosen", "whoever", "others") or (word.has("you") and not scope.them):
        yield Party.EACH, f"anyone {word.key}"
    rest = tuple(seat for seat in table.seats(scope.others) if seat in around)
    if rest and word.has("others") and "you" in word.text:
        yield rest, "rest of you"
    fixed: dict[str, Who] = {"opponent": Party.OTHERS, "us": Party.ME, "neighbours": (around[0], around[-1])}
    fixed["facing"] = (around[len(around) // 2],)
    yield from ((who, concept) for concept, who in fixed.items() if word.has(concept))


def _lists(single: list[tuple[Who, Word]], run: Run, table: Seating) -> Iterator[Mention]:
    """As in "Jo, Sam and me"."""
    for start, (_, first) in enumerate(single):
        group = [single[start]]
        for who, word in single[start + 1 :]:
            between = run.words[run.index(group[-1][1]) + 1 : run.index(word)]
            joined = any(other.has("and", "comma", "or") for other in between) if between else who != Party.ME
            if len(between) > 2 or not joined:
                break
            group.append((who, word))
            seats = [table.seats(who) for who, _ in group if who not in (Party.EACH, Party.OTHERS)]
            if len(set(seats)) == len(group) and all(seats):
                yield Mention(sum(seats, ()), first, bits([word for _, word in group]), f"group {bool(between)}")


def _remainders(found: list[Mention], run: Run, table: Seating) -> Iterator[Mention]:
    """As in "everyone but Jo", "nobody except me" and, for those whom it binds, "only Jo"."""
    everyone = [each for each in found if each.who in (Party.EACH, Party.OTHERS)]
    around = table.seats(Party.OTHERS)
    beside: dict[Who, Who] = {Party.LEFT: around[:1], Party.RIGHT: around[-1:]}
    for spared, word, used, _ in found if run.has("except", "excepted", "only", "not") else ():
        mark = run.before(word)
        mark = run.before(mark) if mark.has("of", "for", "to", "from") else mark
        if not mark.has("only", "not") and run.after(word).has("excepted", "not"):
            mark = run.after(word)
        # The "but" of "sorry, but Jo loses" excepts nobody.
        excepted = ("except" in word.links and not mark.has("but")) or mark.has("only", "excepted")
        if excepted or (everyone and mark.has("not", "except")):
            among, first, also, _ = everyone[0] if everyone else Mention(Party.EACH, word, 0)
            if first.has("nobody"):
                yield Mention(spared, word, used | also | mark.bit, "nobody but")
            with suppress(UnreadableError):
                seats = beside.get(spared, spared)
                rest = Party.ALL_BUT_ACTOR if spared is Party.ACTOR else table.all_but([seats], among)
                yield Mention(rest, first, used | also | mark.bit, f"all but {mark.key}")
