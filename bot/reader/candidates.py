"""Every reading of a text that is worth ranking.

The text is cut at its joints. A run of pieces is a move, by the grammar or by slot filling, or a frame round one. A
single piece may also echo the one before, be a dare with no stake, or be left out.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product, takewhile

from msgspec.structs import astuple, replace

from bot.engine.anomie.joker.effects import Cards, Effects, EndGame, HouseRule, Party, SetScore
from bot.engine.anomie.joker.idioms import LAID
from bot.engine.anomie.joker.parts import players_in
from bot.reader.fits import Fit, best, combined
from bot.reader.frames import frames, is_outside_the_game, task
from bot.reader.grammar.clause import Context
from bot.reader.grammar.segmenter import Segmenter
from bot.reader.joints import carried, has_a_verb, picking, pieces_of, trimmed
from bot.reader.reading import UnreadableError
from bot.reader.slots import filled
from bot.reader.slots.slots import Scope, Slots, as_effects, bits
from bot.reader.text import Text
from bot.reader.things import Thing
from bot.reader.vocabulary import ENGLISH, Sense
from bot.reader.words import Word

MAX_WORDS_FILLED = 420
MAX_WORDS_PARSED = 2000
"""These bound the work on any text. Past them, the words that remain are left out."""
_KEPT = 14
_HOPE = 7
"""The most that the move inside a frame is taken to add to its score. A frame that is further behind is not filled."""
GAME_WORDS = ("PLAYER", "OWNER", "PLACE", "NOUN", "NUMBER", "VERB", "MARK", "DICE")
_ALIKE = (
    "name me my they each others most_points least_points",
    "number a twice thrice halved nothing times",
    "kind",
    "in out deck piles",
    "hand objective",
    "highest lowest top bottom",
)
"""An echo replaces a word by another of the same group."""
_ONCE = (HouseRule, SetScore, EndGame)
_THEY = Word("they", (Sense("PLAYER", "they"),))
Readings = list[Fit[Effects]]


class Candidates:
    def __init__(self, text: Text) -> None:
        self.text = text
        self._to_fill, self._to_parse = MAX_WORDS_FILLED, MAX_WORDS_PARSED
        self._moves: dict[object, Readings] = {}
        self._inside: dict[object, Readings] = {}

    def all(self) -> Readings:
        return self._chains(self.text.words, Scope(), framed=False)

    def _chains(self, words: Sequence[Word], scope: Scope, framed: bool) -> Readings:
        pieces = pieces_of(words)
        said = [Slots(piece, self.text, scope) for piece in pieces[:-1]]
        whole = self._run(words, scope, framed)
        heads: list[Readings] = [[Fit(())]]
        for end, piece in enumerate(pieces, 1):
            found: Readings = []
            for start in range(max(end - 4, 0), end):
                run = [word for piece in pieces[start:end] for word in piece]
                last = next((fit.value[-1] for fit in heads[start] if fit.value), None)
                tails = []
                for each, how in carried(said[:start][::-1], last, run).items() if start else [(scope, "")]:
                    fits = whole if len(run) == len(words) else self._run(run, each, framed)
                    tails += [self._after(how, fit) for fit in fits]
                if start == end - 1:
                    tails += self._idle(piece, alone=len(pieces) == 1 and not framed)
                    model = next(filter(has_a_verb, reversed(pieces[:start])), pieces[start - 1])
                    tails += self._echoes(model, piece, scope, framed) if start else []
                joint = f"joint {run[0].key} {framed}" if start else ""
                found += combined(_joined, heads[start], [self._after(joint, fit) for fit in tails], count=_KEPT)
            heads.append(_distinct(found))
        return _distinct([*heads[-1], *whole])

    def _after(self, feature: str, fit: Fit[Effects]) -> Fit[Effects]:
        return self.text.extended(fit, fit.value, 0, feature) if feature and fit.value else fit

    def _run(self, words: Sequence[Word], scope: Scope, framed: bool) -> Readings:
        if not any(word.can_be(*GAME_WORDS, "HINT") for word in words):
            return []
        found = self._plain(words, scope) + self._conjoined(words, scope)
        tasks = bits([word for word in words if is_outside_the_game(word)])
        for frame in [] if framed or self._to_fill < 0 else frames(words, self.text, scope):
            wrap, parts, inside = astuple(frame.value)
            at_best = frame.score + sum(self.text.worth(bits(part) & ~frame.used) for part in parts) + _HOPE
            if any(fit.score > at_best for fit in found):
                continue
            moves = [self._held(part, inside) for part in parts]
            # As in "heads Jo draws 3, tails I do".
            moves[1:] = (held + self._echoes(parts[0], parts[1], inside, True) for held in moves[1:])
            for fit in combined(lambda _, *inner, wrap=wrap: as_effects(wrap(*inner)), [frame], *moves, count=4):
                features = (*self.text.pairs(fit.value[0], frame.used & ~tasks), *_holds(fit.value[0]))
                found.append(self.text.extended(fit, fit.value, 0, *features))
        return best(found, _KEPT)

    def _conjoined(self, words: Sequence[Word], scope: Scope) -> Readings:
        """As in "swap hands and scores with Jo": the same words about each of two things."""

        def about(own: Sequence[Word], other: Sequence[Word]) -> Readings:
            fits = best(self._plain([word for word in words if word not in other], scope), 3)
            return [fit for fit in fits if fit.used & bits(own)]

        for at, joint in enumerate(words):
            left, right = _noun_phrase(words[:at][::-1], 0), _noun_phrase(words[at + 1 :], -1)
            if joint.has("and") and left and right and left[0].key != right[-1].key:
                pairs = product(about(left, [joint, *right]), about(right, [joint, *left]))
                both = ((a.value + b.value, a.used | b.used | joint.bit, a.features + b.features) for a, b in pairs)
                return [self.text.fit(effects, used, "conjoined", *features) for effects, used, features in both]
        return []

    def _held(self, words: Sequence[Word], scope: Scope) -> Readings:
        """The moves inside a frame."""
        if (key := _key(words, scope)) not in self._inside:
            self._inside[key] = [fit for fit in self._chains(words, scope, framed=True) if fit.value][:5]
        return self._inside[key]

    def _plain(self, words: Sequence[Word], scope: Scope) -> Readings:
        """Moves with no frame round them."""
        words = trimmed(words)
        if (key := _key(words, scope)) not in self._moves:
            self._to_fill -= len(words)
            guessed = filled(Slots(words, self.text, scope)) if self._to_fill >= 0 else []
            parses = self.text.language == ENGLISH and not any(word.means("NOUN", "points") for word in words)
            self._moves[key] = [*(self._parsed(words, scope) if parses else ()), *guessed]
        return self._moves[key]

    def _parsed(self, words: Sequence[Word], scope: Scope) -> Iterator[Fit[Effects]]:
        """By the grammar of card moves. Words that open with a verb are also tried with "they" before it."""
        them = (Thing("player", owner=scope.them),) if scope.them else ()
        topic = scope.place or (LAID if scope.implied is Party.ACTOR else None)
        context = Context(self.text.table, last_named=them, topic=Cards(topic, match=scope.kind) if topic else None)
        subjects = [[], [_THEY]] if them and words and words[0].can_be("VERB", "MUST") else [[]]
        for subject in subjects:
            segmenter = Segmenter([*subject, *words], context, min(self._to_parse, MAX_WORDS_PARSED // 2))
            self._to_parse -= segmenter.effort
            with suppress(UnreadableError):
                effects = segmenter.effects()
                features = [
                    f"grammar {len(subjects)}{len(subject)} {scope.implied is Party.ME} {words[0].text.endswith('s')}"
                ]
                for rule, effect, clause in segmenter.clauses:
                    features += ["grammar", f"grammar {rule}", *(self.text.pairs(effect, clause) if effect else ())]
                used = [word for word in words if word.kind != "FILLER" and not word.bit & segmenter.left]
                features += (f"grammar guesses {word.kind}" for word in used if is_outside_the_game(word))
                yield self.text.fit(effects, bits(used), *features)
            self._to_parse += segmenter.effort

    def _idle(self, piece: Sequence[Word], alone: bool) -> Readings:
        """Left out, or a dare with no stake."""
        words = trimmed(piece)
        if used := picking(words):
            return [Fit(()), self.text.fit((), used, "picks a player")]
        if alone or not any(map(is_outside_the_game, words)):
            return [Fit(())]
        first = next((word for word in words if word.kind != "FILLER"), words[0])
        second = next((word for word in words if word.bit > first.bit), first)
        features = ("chore", f"chore {first.key}", f"chore {first.kind} {second.kind}", f"chore {min(len(words), 4)}")
        return [Fit(()), task(words, self.text, *features)._replace(value=(HouseRule(),))]  # type: ignore[list-item, arg-type]

    def _echoes(self, before: Sequence[Word], piece: Sequence[Word], scope: Scope, framed: bool) -> Readings:
        """As in "Sam too", "so does Al" and "and Jo 3": the piece before, with these words in place of their like."""
        verbs = [word for word in piece if has_a_verb([word])]
        if not {word.key for word in verbs} <= {word.key for word in before} or (verbs and len(piece) > len(before)):
            return []
        denied = [word for word in piece if word.has("not") and not word.has("too")]
        if denied and not (denied[0].text == "neither" and any(word.has("not", "nobody") for word in before)):
            return []
        fresh = [next((word for word in piece if word.has(*group.split())), None) for group in _ALIKE]
        for group in (each for each in Slots(piece, self.text, scope).mentions if each.form == "group"):
            sense = Sense("PLAYER", "name", Thing("player", owner=group.who))
            fresh[0] = replace(group.word, senses=(sense,), concepts=frozenset({"name"}), bit=group.used)
        options = [
            [(old, new) for old in before if old.has(*group.split())][:2]
            for new, group in zip(fresh, _ALIKE, strict=True)
            if new
        ]
        marks = [word for word in piece if word.has("too", "same") or word.text in ("neither", "nor")] + verbs
        found: Readings = []
        for changes in list(product(*filter(None, options)))[:3] if any(options) else ():
            swaps = {old.bit: replace(new, bit=old.bit, links=old.links or new.links) for old, new in changes}
            words = [swaps.get(word.bit, word) for word in before]
            own = bits([new for _, new in changes]) | bits(marks)
            features = [f"echo {len(changes)} {bool(marks)} {bool(verbs)}"]
            features += [f"echo leaves {word.kind}" for word in piece if not word.bit & own]
            features += (f"echo {old.key} {old.links[:1]} {new.links[:1]}" for old, new in changes)
            features += (f"echo {old.key} as {new.key} {old is trimmed(before)[0]}" for old, new in changes)
            for fit in self._run(words, scope, framed)[:2]:
                # It is as good as the move that it repeats, less what that leaves unexplained.
                lost = [word for word in words if not word.bit & fit.used and word.kind in GAME_WORDS]
                if not swaps.keys() & {word.bit for word in lost}:
                    found.append(self.text.fit(fit.value, own, *features, *fit.features, *["echo lost"] * len(lost)))
        return found


def _key(words: Sequence[Word], scope: Scope) -> object:
    """An echo puts other words in the same places, so their bits are not enough."""
    return scope, *((word.bit, word.text) for word in words)


def _noun_phrase(words: Sequence[Word], head: int) -> list[Word]:
    """The one that these words begin with, if its word at `head` is something that a player has."""
    phrase = list(takewhile(lambda word: word.kind in ("NOUN", "NUMBER", "QUALITY", "OWNER"), words))
    return phrase if phrase and phrase[head].has("hand", "objective", "points", "card", "turn", "seat") else []


def _joined(head: Effects, tail: Effects) -> Effects:
    """What has been said already, and cannot be done twice, is left out."""
    return head + tuple(each for each in tail if not (each in head and isinstance(each, _ONCE)))


def _holds(effect: object) -> Iterator[str]:
    """Features for what a frame holds."""
    name = type(effect).__name__.lower()
    held: Effects = getattr(effect, "then", ()) or getattr(effect, "stake", ())
    yield from (f"{name} holds {type(inner).__name__.lower()}" for inner in held)
    yield from (f"{name} names {'seat' if isinstance(who, tuple) else who}" for who in players_in(held))


def _distinct(fits: Readings) -> Readings:
    """The best way to each reading, by the grammar and by slot filling."""
    found: dict[object, Fit[Effects]] = {}
    for fit in best(fits, len(fits)):
        found.setdefault((fit.value, "slots" in fit.features), fit)
    return list(found.values())[: _KEPT + 2]
