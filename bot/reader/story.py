"""Cutting a text into clauses and remarks, and reading each in the light of those before."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bot.engine.anomie.joker.effects import Effect, Effects, Who
from bot.reader import moving, playing, rearranging, renewing, scoring
from bot.reader.chatter import doubt_about, is_harmless, opens_remark
from bot.reader.clause import Clause, Context, assemble
from bot.reader.grammar import parse, taggings
from bot.reader.plot import Plot
from bot.reader.reading import Doubt, Seating, UnreadableError
from bot.reader.things import Thing
from bot.reader.words import Word

RULES = (*renewing.RULES, *rearranging.RULES, *moving.RULES, *scoring.RULES, *playing.RULES)
MAX_CLAUSE = 28
"""Words."""
MAX_PARSES = 400
"""For a whole text, which bounds the time that any text can take."""


def effects_of(words: Sequence[Word], table: Seating) -> Effects:
    return _Story(words, table).read()


class _Story:
    def __init__(self, words: Sequence[Word], table: Seating) -> None:
        self.words = words
        self.plot = Plot(Context(table, _addressee(words)))
        self.parses = 0

    def read(self) -> Effects:
        words, start = self.words, 0
        if any(word.kind == "HEDGE" for word in words):
            raise UnreadableError(Doubt.UNDECIDED)
        while start < len(words):
            word = words[start]
            if _is_joint(word):
                self.plot.join(word.senses[-1].value if word.kind == "BREAK" else "and")
                start += 1
            elif word.kind == "DICE":
                self.plot.chance(word.senses[0].value)
                start += 1
            else:
                start = self._move(start) or self._remark(start)
        return self.plot.effects()

    def _move(self, start: int) -> int | None:
        """Read the longest clause that starts here, and give its end."""
        for end in reversed(list(islice(self._ends(start), MAX_CLAUSE))):
            if end - start <= MAX_CLAUSE and (meaning := self._meaning(self.words[start:end])):
                self.plot.add(*meaning)
                return end
        return None

    def _ends(self, start: int) -> Iterator[int]:
        words = self.words
        for end in range(start + 1, len(words)):
            if not _is_joint(words[end - 1]) and (
                _is_joint(words[end])
                or words[end].kind == "DICE"
                or opens_remark(words[end], words[end + 1 :])
            ):
                yield end
            if words[end].means("BREAK", "then", "while") or words[end].kind == "DICE":
                return
        if not _is_joint(words[-1]):
            yield len(words)

    def _meaning(self, words: Sequence[Word]) -> tuple[Clause, Effect | None] | None:
        for tokens in taggings(words):
            self.parses += 1
            if self.parses > MAX_PARSES:
                raise UnreadableError(Doubt.NOT_UNDERSTOOD)
            try:
                parsed = assemble(parse(tokens), self.plot.context)
            except UnreadableError as error:
                if error.doubt is Doubt.JOKER_BACK:
                    raise
                continue
            for rule in RULES:
                if parsed.verb in rule.verbs:
                    with suppress(UnreadableError):
                        clause = parsed.copy()
                        effect = rule.read(clause)
                        clause.finish()
                        return replace(
                            parsed,
                            refers_back=clause.refers_back,
                            amends=clause.amends,
                            gathered=clause.gathered,
                        ), effect
        return None

    def _remark(self, start: int) -> int:
        """Skip words that are no move, if they cannot change one, and give their end."""
        words = self.words
        end = next(end for end in range(start + 1, len(words) + 1) if _ends_remark(words, start, end))
        remark, before, after = words[start:end], words[start - 1 : start], words[end : end + 2]
        names = [
            sense.thing
            for word in remark
            for sense in word.senses[:1]
            if sense.kind == "PLAYER" and sense.thing
        ]
        stranger = len(remark) == 1 and remark[0].kind == "WORD"
        # "Dave and Jo lose five" must not be read as only Jo losing them.
        listed = [word.kind for word in after] == ["AND", "PLAYER"] or (
            before and before[0].kind == "AND" and words[start - 2].kind in ("PLAYER", "S")
        )
        if stranger and listed:
            raise UnreadableError(Doubt.UNKNOWN_NAME)
        called = (
            len(remark) == 1
            and names
            and not (before and before[0].kind == "AND")
            and self._was_named(names[0], start)
        )
        if not (called or is_harmless(remark)):
            raise UnreadableError(doubt_about(remark))
        self.plot.remark(
            names,
            hailed=bool(after) and after[0].text in (",", ":") and (stranger or remark[-1].kind == "PLAYER"),
        )
        return end

    def _was_named(self, player: Thing, place: int) -> bool:
        others = (*self.words[:place], *self.words[place + 1 :])
        return any(
            word.senses[0].thing == player or word.means("PLAYER", "you") or word.means("OWNER", "you")
            for word in others
        )


def _is_joint(word: Word) -> bool:
    return word.kind in ("BREAK", "AND") or word.text in ("but", "so")


def _ends_remark(words: Sequence[Word], start: int, end: int) -> bool:
    if end == len(words) or _is_joint(words[end]):
        return True
    if words[start].can_be("REASON"):
        return False
    # A move may follow a greeting or a flourish with no comma: "sorry jo i take your hand".
    opening = words[start:end]
    flourish = all(
        word.kind in ("REMARK", "WORD", "PLAYER", "QUALITY", "LINK", "PREP", "NOUN") for word in opening
    )
    if words[end].text == "i":
        return flourish and (opening[0].kind in ("REMARK", "PREP", "LINK") or len(opening) == 1)
    return (
        len(opening) == 1
        and opening[0].kind == "REMARK"
        and words[end].kind in ("VERB", "NUMBER", "PLAYER")
        and len(words) > end + 2
        and not _is_joint(words[end + 1])
    )


def _addressee(words: Sequence[Word]) -> Who | None:
    named = {word.senses[0].thing.owner for word in words if word.kind == "PLAYER" and word.senses[0].thing}
    owner = named.pop() if len(named) == 1 else None
    return owner if isinstance(owner, tuple) else None
