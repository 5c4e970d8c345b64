"""Cutting words into clauses, and reading each in the context of those before. What fits no clause is left over."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from lark import Token

from bot.engine.anomie.joker.effects import HELD, Cards, Effects, Match, MoveCards, Party, Place, Who, Zone
from bot.reader.grammar.assembly import assemble, called_last
from bot.reader.grammar.clause import Clause, Context
from bot.reader.grammar.move_list import MoveList
from bot.reader.grammar.neighbours import settled
from bot.reader.grammar.parser import parse, taggings
from bot.reader.grammar.rules import RULES
from bot.reader.reading import UnreadableError, need
from bot.reader.things import Thing, thing_for
from bot.reader.words import EDGE, Word

MAX_CLAUSE_WORDS = 28
_FOREIGN = ("WORD", "REMARK", "REASON", "HINT", "FRAME", "HEDGE", "SWAY", "DICE")
"""Parts of speech that the grammar has no place for."""


class Segmenter:
    def __init__(self, words: Sequence[Word], context: Context, effort: int) -> None:
        """`effort` is how many words it may parse in all."""
        self.words, self.effort = settled(words), effort
        self.moves = MoveList(replace(context, addressee=_addressee(words)))
        self.left = 0
        """The words that were not read."""
        self.clauses: list[tuple[str, MoveCards | None, int]] = []
        """For each: the rule and verb that read it, its effect, and its words."""

    def effects(self) -> Effects:
        words, start = self.words, 0
        while start < len(words):
            word = words[start]
            if _is_joint(word):
                self.moves.join(word.senses[-1].value)
                start += 1
            else:
                start = self._move(start) or self._remark(start)
        return self.moves.effects()

    def _move(self, start: int) -> int | None:
        """Read the longest clause that starts here, and give its end."""
        for end in reversed(list(self._ends(start))):
            if meaning := self._meaning(self.words[start:end]):
                clause, effect, rule = meaning
                with suppress(UnreadableError):
                    self.moves.add(clause, effect)
                    self.clauses.append(
                        (f"{rule} {clause.verb}", effect, sum({word.bit for word in self.words[start:end]}))
                    )
                    return end
        return None

    def _ends(self, start: int) -> Iterator[int]:
        words = [*self.words[: start + MAX_CLAUSE_WORDS], EDGE]
        for end in range(start + 1, len(words) - (len(words) <= len(self.words))):
            before, word = words[end - 1], words[end]
            hard = word.means("BREAK", "then", "while")
            if not _is_joint(before) and (hard or _is_joint(word) or _starts_afresh(words[end : end + 3])):
                yield end
            if hard:
                return

    def _meaning(self, words: Sequence[Word]) -> tuple[Clause, MoveCards | None, str] | None:
        for tokens in taggings(words):
            self.effort -= len(words)
            need(self.effort > 0)
            for parsed in self._clauses(tokens):
                for rule in (rule for rule in RULES if parsed.verb in rule.verbs):
                    with suppress(UnreadableError):
                        clause = parsed.copy()
                        effect = rule.read(clause)
                        clause.finish()
                        return replace(parsed, links=clause.links), effect, rule.read.__name__
        return None

    def _clauses(self, tokens: list[Token]) -> Iterator[Clause]:
        with suppress(UnreadableError):
            parts = parse(tokens)
            for order in filter(None, (parts, called_last(parts))):
                with suppress(UnreadableError):
                    yield assemble(order, self.moves.context)

    def _remark(self, start: int) -> int:
        """Leave words over, up to the next joint. A move may also follow a greeting: "sorry jo i take your hand"."""
        words, end = [*self.words, EDGE], start + 1
        while not (
            _is_joint(words[end]) or words[end].text == "i" or words[end - 1].kind == words[start].kind == "REMARK"
        ):
            end += 1
        remark = words[start:end]
        self.left |= sum({word.bit for word in remark})
        names = [thing for word in remark if word.kind == "PLAYER" and (thing := word.senses[0].thing)]
        self.moves.remark(tuple(names[-1:]), _place_spoken_of(remark))
        return end


def _is_joint(word: Word) -> bool:
    return word.can_be("BREAK", "AND")


def _starts_afresh(words: Sequence[Word]) -> bool:
    """Whether a remark or another clause may start with these words, though no punctuation comes before them."""
    first, *rest = words
    flourish = first.kind in ("PREP", "LINK") and any(word.kind in _FOREIGN for word in rest)
    subject = first.can_be("PLAYER") or first.means("NOUN", "it")
    return (
        first.can_be(*_FOREIGN[:3])
        or first.kind in _FOREIGN
        or flourish
        or (subject and rest[0].kind in ("VERB", "WORD", "MARK"))
    )


def _place_spoken_of(remark: Sequence[Word]) -> Cards | None:
    """The cards that a remark is about, for "it" to mean: "Jo's hand looks nice, I'll take it"."""
    found = set()
    for name, word in zip([EDGE, EDGE, *remark], remark, strict=False):
        thing = thing_for(word.kind, word.senses[0].value) if word.kind in ("PLACE", "NOUN") else Thing()
        if thing.zone in HELD:
            found.add(Cards(Place(thing.zone, _addressee([name]) or Party.ME)))
        elif thing.zone in (Zone.IN, Zone.OUT, Zone.DECK, Zone.PILES):
            found.add(Cards(Place(thing.zone)))
        elif thing.suits or thing.ranks:
            found.add(Cards(Place(Zone.ANYWHERE), match=Match(thing.suits, thing.ranks)))
    return found.pop() if len(found) == 1 else None


def _addressee(words: Sequence[Word]) -> Who | None:
    named: set[Thing | None] = {word.senses[0].thing for word in words if word.means("PLAYER", "name")}
    player = named.pop() if len(named) == 1 else None
    return player.owner if player and isinstance(player.owner, tuple) else None
