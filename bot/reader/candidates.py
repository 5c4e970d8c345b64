"""Every reading of a text that is worth ranking.

The text is cut at its joints. A run of pieces is a move, by the grammar or by slot filling, or a frame round one. A
single piece may also echo the one before, be a dare with no stake, or be left out.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, product

from msgspec.structs import astuple, replace

from bot.engine.anomie.joker.effects import Cards, Effects, HouseRule, MoveCards, Party, Place, Show, Take, Zone
from bot.engine.anomie.joker.idioms import LAID
from bot.engine.anomie.joker.parts import players_in
from bot.reader.fits import Fit, best, combined
from bot.reader.frames import frames, is_outside_the_game, task
from bot.reader.grammar.clause import Context
from bot.reader.grammar.segmenter import Segmenter
from bot.reader.reading import Seating, UnreadableError
from bot.reader.slots import filled
from bot.reader.slots.slots import Scope, Slots, bits
from bot.reader.text import Text
from bot.reader.things import Thing
from bot.reader.vocabulary import ENGLISH, Sense
from bot.reader.words import EDGE, Word

MAX_PIECES = 7
MAX_WORDS_FILLED = 420
MAX_WORDS_PARSED = 2000
"""These bound the work on any text. Past them, the words that remain are left out."""
_KEPT = 14
GAME_WORDS = ("PLAYER", "OWNER", "PLACE", "NOUN", "NUMBER", "VERB", "MARK", "DICE")
JOINTS = ("BREAK", "AND", "REASON")
_ALIKE = ("name me my they each others", "number a", "kind", "in out deck", "hand objective", "highest lowest top")
"""An echo replaces a word by another of the same group."""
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
        pieces = _pieces(words)
        whole = self._run(words, scope, framed)
        heads: list[Readings] = [[Fit(())]]
        for end, piece in enumerate(pieces, 1):
            found: Readings = []
            for start in range(max(end - 4, 0), end):
                run = [word for piece in pieces[start:end] for word in piece]
                scopes = self._carried(pieces[start - 1], heads[start], run, scope) if start else [scope]
                tails = whole if len(run) == len(words) else [fit for s in scopes for fit in self._run(run, s, framed)]
                if start == end - 1:
                    tails = [*tails, *self._idle(piece, alone=len(pieces) == 1 and not framed)]
                    model = next(filter(_has_a_verb, reversed(pieces[:start])), pieces[start - 1])
                    tails += self._echoes(model, piece, scope, framed) if start else []
                joint = f"joint {run[0].key} {framed}" if start else ""
                found += combined(_joined, heads[start], [self._after(joint, fit) for fit in tails], count=_KEPT)
            heads.append(_distinct(found))
        return _distinct([*heads[-1], *whole])

    def _after(self, joint: str, fit: Fit[Effects]) -> Fit[Effects]:
        return self.text.extended(fit, fit.value, 0, joint) if joint and fit.value else fit

    def _carried(self, before: Sequence[Word], read: Readings, run: Sequence[Word], scope: Scope) -> list[Scope]:
        """In "Jo takes the kings from OUT and burns the rest", it is still Jo who acts, and on OUT."""
        mentioned = [each.who for each in Slots(before, self.text, scope).mentions if each.form == "one"]
        if scope.implied is Party.ME and (named := [who for who in mentioned if len(self.text.table.seats(who)) == 1]):
            with suppress(UnreadableError):
                scope = scope._replace(others=self.text.table.all_but(named))
        last = next((fit.value[-1] for fit in read if fit.value), None)
        if isinstance(last, MoveCards | Show):
            cards = (last if isinstance(last, Show) else last.transfers[0]).cards
            scope = scope._replace(place=cards.place, as_many=_count(cards, self.text.table))
        them = [Party.CHOSEN] if _picking(before) else [who for who in mentioned if who not in (Party.ME, Party.CHOSEN)]
        # After two names, a pronoun may be either.
        count = 2 if any(word.has("they") for word in run) else 1
        return [scope._replace(them=who) for who in dict.fromkeys(them[:count])] or [scope]

    def _run(self, words: Sequence[Word], scope: Scope, framed: bool) -> Readings:
        if not any(word.can_be(*GAME_WORDS, "HINT") for word in words):
            return []
        found, tasks = self._plain(words, scope), bits([word for word in words if is_outside_the_game(word)])
        for frame in [] if framed or self._to_fill < 0 else frames(words, self.text, scope):
            wrap, parts, inside = astuple(frame.value)
            moves = [self._held(part, inside) for part in parts]
            # As in "heads Jo draws 3, tails I do".
            moves[1:] = (held + self._echoes(parts[0], parts[1], inside, True) for held in moves[1:])
            for fit in combined(lambda _, *inner, wrap=wrap: wrap(*inner), [frame], *moves, count=4):
                features = (*self.text.pairs(fit.value, frame.used & ~tasks), *_holds(fit.value))
                found = [*found, self.text.extended(fit, (fit.value,), 0, *features)]
        return best(found, _KEPT)

    def _held(self, words: Sequence[Word], scope: Scope) -> Readings:
        """The moves inside a frame."""
        if (key := _key(words, scope)) not in self._inside:
            self._inside[key] = [fit for fit in self._chains(words, scope, framed=True) if fit.value][:5]
        return self._inside[key]

    def _plain(self, words: Sequence[Word], scope: Scope) -> Readings:
        """Moves with no frame round them."""
        words = _trimmed(words)
        if (key := _key(words, scope)) not in self._moves:
            self._to_fill -= len(words)
            guessed = filled(Slots(words, self.text, scope)) if self._to_fill >= 0 else []
            self._moves[key] = [*(self._parsed(words, scope) if self.text.language == ENGLISH else ()), *guessed]
        return self._moves[key]

    def _parsed(self, words: Sequence[Word], scope: Scope) -> Iterator[Fit[Effects]]:
        """By the grammar. Words that open with a verb are also tried with "they" before it."""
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
        words = _trimmed(piece)
        if picking := _picking(words):
            return [Fit(()), self.text.fit((), picking, "picks a player")]
        if alone or not any(map(is_outside_the_game, words)):
            return [Fit(())]
        first = next((word for word in words if word.kind != "FILLER"), words[0])
        second = next((word for word in words if word.bit > first.bit), first)
        features = ("chore", f"chore {first.key}", f"chore {first.kind} {second.kind}", f"chore {min(len(words), 4)}")
        return [Fit(()), task(words, self.text, *features)._replace(value=(HouseRule(),))]  # type: ignore[list-item, arg-type]

    def _echoes(self, before: Sequence[Word], piece: Sequence[Word], scope: Scope, framed: bool) -> Readings:
        """As in "Sam too", "so does Al" and "and Jo 3": the piece before, with these words in place of their like."""
        verbs = [word for word in piece if _has_a_verb([word])]
        if not {word.key for word in verbs} <= {word.key for word in before} or (verbs and len(piece) > len(before)):
            return []
        if any(word.has("not") and not word.has("too") and word.text != "neither" for word in piece):
            return []
        fresh = [next((word for word in piece if word.has(*group.split())), None) for group in _ALIKE]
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
            features = [f"echo {len(changes)} {bool(marks)} {bool(verbs)}"]
            features += [f"echo leaves {word.kind}" for word in piece if word not in (*fresh, *marks)]
            features += (f"echo {old.key} {old.links[:1]} {new.links[:1]}" for old, new in changes)
            features += (f"echo {old.key} as {new.key} {old is _trimmed(before)[0]}" for old, new in changes)
            own = bits([new for _, new in changes]) | bits(marks)
            for fit in self._run(words, scope, framed)[:2]:
                # It is as good as the move that it repeats, less what that leaves unexplained.
                lost = [word for word in words if not word.bit & fit.used and word.kind in GAME_WORDS]
                if not swaps.keys() & {word.bit for word in lost}:
                    found.append(self.text.fit(fit.value, own, *features, *fit.features, *["echo lost"] * len(lost)))
        return found


def _key(words: Sequence[Word], scope: Scope) -> object:
    """An echo puts other words in the same places, so their bits are not enough."""
    return scope, *((word.bit, word.text) for word in words)


def _count(cards: Cards, table: Seating) -> int:
    """How many they are, or 0 if that is not public."""
    if cards.take not in (Take.ALL, Take.HALF):
        return cards.count
    seats = table.seats(cards.place.who) if cards == Cards(Place(Zone.HAND, cards.place.who)) else ()
    return table.hand_sizes[seats[0]] if len(seats) == 1 and table.hand_sizes else 0


def _picking(words: Sequence[Word]) -> int:
    """The words of "pick a player", which say whom the next piece is about."""
    said = [word for word in words if word.has("pick", "picked", "chosen")]
    return bits(said) if len(said) == 2 and said[1].has("chosen") and not said[0].has("chosen") else 0


def _has_a_verb(words: Sequence[Word]) -> bool:
    return any(word.kind == "VERB" and not word.has("be", "have") for word in words)


def _joined(head: Effects, tail: Effects) -> Effects:
    return head + tail if tail != (HouseRule(),) or HouseRule() not in head else head


def _holds(effect: object) -> Iterator[str]:
    """Features for what a frame holds."""
    name = type(effect).__name__.lower()
    held: Effects = getattr(effect, "then", ()) or getattr(effect, "stake", ())
    yield from (f"{name} holds {type(inner).__name__.lower()}" for inner in held)
    yield from (f"{name} names {'seat' if isinstance(who, tuple) else who}" for who in players_in(held))


def _pieces(words: Sequence[Word]) -> list[list[Word]]:
    """Each begins at a joint. A list such as "Jo, Sam and Al" is not cut up."""
    cut: list[list[Word]] = [[]]
    for word, after in pairwise([*words, EDGE]):
        if _trimmed(cut[-1]) and (word.can_be(*JOINTS) or _starts_afresh(cut[-1], word, after)):
            cut.append([])
        cut[-1].append(word)
    pieces = cut[:1]
    for piece in cut[1:]:
        if (
            len(pieces) == MAX_PIECES
            or not _trimmed(piece)
            or (not piece[0].has("stop") and (_is_an_item(pieces[-1]) or _is_an_item(piece)))
        ):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return pieces


def _starts_afresh(piece: Sequence[Word], word: Word, after: Word) -> bool:
    """With no joint, as in "discard my hand to gain 5", "Jo draws 2 Sam draws 3" and "Jo -2 Sam +1"."""
    if word.text == "to":
        return after.kind == "VERB" and _has_a_verb(piece[:-1])
    subject = word.kind == "PLAYER" and not word.links and (after.kind == "VERB" or after.has("signed"))
    return subject and (_has_a_verb(piece[:-1]) or piece[-1].has("signed"))


def _is_an_item(piece: Sequence[Word]) -> bool:
    words = [word for word in _trimmed(piece) if word.kind not in ("FILLER", "QUALITY", "S")]
    return len(words) == 1 and words[0].has("name", "me", "kind", "in", "out") and not piece[-1].has("same", "a")


def _trimmed(words: Sequence[Word]) -> Sequence[Word]:
    """Without the joints at either end."""
    inner = [at for at, word in enumerate(words) if not word.can_be("BREAK", "AND") or word.has("plus")]
    return words[inner[0] : inner[-1] + 1] if inner else ()


def _distinct(fits: Readings) -> Readings:
    """The best way to each reading, by the grammar and by slot filling."""
    found: dict[object, Fit[Effects]] = {}
    for fit in best(fits, len(fits)):
        found.setdefault((fit.value, "slots" in fit.features), fit)
    return list(found.values())[: _KEPT + 2]
