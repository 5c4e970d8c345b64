"""Every reading of a text that is worth ranking.

The text is cut at its joints. A run of pieces is a move, or a frame round one. A single piece may also echo the one
before, or be an aside.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product, takewhile
from math import inf

from msgspec.structs import astuple

from bot.engine.anomie.joker.effects import Effects
from bot.engine.anomie.joker.parts import players_in
from bot.reader.asides import idle
from bot.reader.carrying import carried
from bot.reader.chaining import chained, overridden
from bot.reader.echoes import echoes
from bot.reader.fits import Fit, best, combined
from bot.reader.frames import frames
from bot.reader.frames.frame import Frame
from bot.reader.joints import has_a_verb, is_one_move, pieces_of, trimmed
from bot.reader.run import bits
from bot.reader.slots import filled
from bot.reader.slots.scope import Scope
from bot.reader.slots.slots import Slots, as_effects
from bot.reader.text import Text
from bot.reader.traits import traits
from bot.reader.words import Word

MAX_WORDS_FILLED = 420
"""This bounds the work on any text. Past it, the words that remain are left out."""
_KEPT, _LONGEST_RUN = 12, 3
_HOPE = 7
"""The most that the move inside a frame is taken to add to its score. A frame that is further behind is not filled."""
_DOUBT = 4
"""How far the ranker's other features may set back a chain of several runs."""
GAME_WORDS = ("PLAYER", "OWNER", "PLACE", "NOUN", "NUMBER", "VERB", "MARK", "DICE")
Readings = list[Fit[Effects]]


class Candidates:
    def __init__(self, text: Text) -> None:
        self.text = text
        self._to_fill = MAX_WORDS_FILLED
        self._moves: dict[object, Readings] = {}
        self._inside: dict[object, Readings] = {}

    def all(self) -> Readings:
        return self._chains(self.text.words, Scope(), framed=False)

    def _chains(self, words: Sequence[Word], scope: Scope, framed: bool) -> Readings:
        """Each way to cut the words into runs, from the left. `heads` has the best readings up to each joint."""
        pieces = pieces_of(words)
        said = [Slots(piece, self.text, scope) for piece in pieces[:-1]]
        heads: list[Readings] = [[Fit(())]]
        for end in range(1, len(pieces) + 1):
            found: Readings = []
            # A run is a few pieces, or all of them.
            starts = {*range(max(end - _LONGEST_RUN, 0), end), *[0] * (end == len(pieces))}
            for start in sorted(starts, reverse=True):
                run = [word for piece in pieces[start:end] for word in piece]
                last = next((fit.value[-1] for fit in heads[start] if fit.value), None)
                scopes = carried(said[:start][::-1], last, run) if start else {scope: ""}
                rival = max((fit.score for fit in found), default=-inf) - heads[start][0].score - _DOUBT
                moves = partial(self._run, run, framed=framed, rival=rival, one_move=is_one_move(pieces[start:end]))
                tails = [self._after(how, fit) for each, how in scopes.items() for fit in moves(each)]
                # A single piece may be an aside, or an echo of the last piece that has a verb.
                if start == end - 1 and (framed or len(pieces) > 1):
                    tails += idle(Slots(trimmed(run), self.text, scope), heads[start][0].value)
                if 0 < start == end - 1:
                    model = next(filter(has_a_verb, reversed(pieces[:start])), pieces[start - 1])
                    tails += self._echoes(model, run, scope._replace(others=next(iter(scopes)).others), framed)
                found += self._joined(heads[start], words[0], run[0], best(tails, _KEPT), framed) if start else tails
            heads.append(_distinct(found))
        return heads[-1]

    def _joined(self, heads: Readings, opener: Word, joint: Word, tails: Readings, framed: bool) -> Readings:
        tails = [self._after(f"joint {joint.key} {framed}", fit) for fit in tails]
        found = combined(chained, heads, tails, count=_KEPT)
        for word in [opener] * opener.has("before") + [joint] * joint.has("after"):
            turned = combined(chained, tails, heads, count=3)
            found += (self.text.extended(fit, fit.value, word.bit, f"turned by {word.key}") for fit in turned)
        if joint.has("but", "except", "comma", "and"):
            spared = combined(partial(overridden, self.text.table), heads[:3], tails[:3], count=2)
            for fit in spared:
                alike = traits(fit.value[-2])[0] == traits(fit.value[-1])[0]
                found.append(self.text.extended(fit, fit.value, joint.bit, f"overrides {joint.key} {alike}"))
        return found

    def _after(self, feature: str, fit: Fit[Effects]) -> Fit[Effects]:
        return self.text.extended(fit, fit.value, 0, feature) if feature and fit.value else fit

    def _run(
        self, words: Sequence[Word], scope: Scope, framed: bool, rival: float = -inf, one_move: bool = True
    ) -> Readings:
        """`rival` is the score of the best other way to read these words."""
        if not any(word.can_be(*GAME_WORDS, "HINT") for word in trimmed(words)):
            return []
        found = self._plain(words, scope) + self._conjoined(words, scope) if one_move else []
        wrappers = [] if framed or self._to_fill < 0 else frames(Slots(words, self.text, scope))
        for frame in sorted(wrappers, key=self._at_best, reverse=True):
            if self._at_best(frame) < max([rival, *(fit.score for fit in found)]):
                break
            wrap, parts, inside = astuple(frame.value)
            moves = [self._held(part, inside) for part in parts]
            # As in "heads Jo draws 3, tails I do".
            moves[1:] = (held + self._echoes(parts[0], parts[1], inside, True) for held in moves[1:])
            own = [word for word in words if word.bit & frame.used]
            for fit in combined(lambda _, *inner, wrap=wrap: as_effects(wrap(*inner)), [frame], *moves, count=3):
                found.append(self.text.paired(fit, own, *_holds(fit.value[0])))
        return best(found, _KEPT)

    def _at_best(self, frame: Fit[Frame]) -> float:
        return frame.score + sum(self.text.worth(bits(part) & ~frame.used) + _HOPE for part in frame.value.parts)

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
            self._moves[key] = filled(Slots(words, self.text, scope)) if self._to_fill >= 0 else []
        return self._moves[key]

    def _echoes(self, before: Sequence[Word], piece: Sequence[Word], scope: Scope, framed: bool) -> Readings:
        found: Readings = []
        for words, replaced, used, features in echoes(Slots(before, self.text, scope), Slots(piece, self.text, scope)):
            for fit in self._run(words, scope, framed)[:2]:
                # It is as good as the move that it repeats, less what that leaves unexplained.
                lost = [word for word in words if not word.bit & fit.used and word.kind in GAME_WORDS]
                if not replaced & bits(lost):
                    found.append(self.text.fit(fit.value, used, *features, *fit.features, *["echo lost"] * len(lost)))
        return found


def _key(words: Sequence[Word], scope: Scope) -> object:
    """An echo puts other words in the same places, so their bits are not enough."""
    return scope, *((word.bit, word.text) for word in words)


def _noun_phrase(words: Sequence[Word], head: int) -> list[Word]:
    """The one that these words begin with, if its word at `head` is something that a player has."""
    phrase = list(takewhile(lambda word: word.kind in ("NOUN", "NUMBER", "QUALITY", "OWNER"), words))
    return phrase if phrase and phrase[head].has("hand", "objective", "points", "card", "turn", "seat") else []


def _holds(effect: object) -> Iterator[str]:
    """Features for what a frame holds."""
    name = type(effect).__name__.lower()
    held: Effects = getattr(effect, "then", ()) or getattr(effect, "stake", ())
    yield from (f"{name} holds {type(inner).__name__.lower()}" for inner in held)
    named = sorted("seat" if isinstance(who, tuple) else who for who in players_in(held))
    yield from (f"{name} names {who}" for who in named)


def _distinct(fits: Readings) -> Readings:
    """The best way to each reading."""
    found: dict[object, Fit[Effects]] = {}
    for fit in best(fits, len(fits)):
        found.setdefault(fit.value, fit)
    return list(found.values())[: _KEPT + 2]
