"""Parsing a run of words into the parts of a clause, in each way that their senses allow."""

from collections.abc import Iterator, Sequence
from functools import reduce
from importlib.resources import files
from itertools import islice, product
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput
from lark.lexer import Lexer
from msgspec.structs import replace

from bot.engine.anomie.joker.effects import HELD, Party, Zone
from bot.reader.reading import UnreadableError, need
from bot.reader.things import LINKS, PLAIN, Phrase, Thing, thing_for, unify
from bot.reader.vocabulary import Sense
from bot.reader.words import EDGE, NOMINAL, Word

MAX_TAGGINGS = 96
HELPERS = ("be", "get", "have", "want", "make", "go", "pick", "score", "give")
"""Verbs that may stand before the main one."""


class Verb(NamedTuple):
    sense: str
    text: str


class Mark(NamedTuple):
    sense: str


class Role(NamedTuple):
    preposition: str
    phrase: Phrase


Part = Verb | Mark | Role | Phrase


class _Tagged(Lexer):
    """Lark is handed tokens, since the vocabulary has already told the words apart."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        yield from tokens


class _Parts(Transformer[Token, list[Part]]):
    def clause(self, parts: list[Any]) -> list[Part]:
        return [part.value if isinstance(part, Token) else part for part in parts]

    def role(self, children: list[Any]) -> Role:
        return Role(children[0].value, children[1])

    def phrase(self, things: list[Thing]) -> Phrase:
        return _shared_out(things)

    def players(self, tokens: list[Token]) -> Any:
        return tokens[0].value

    def players_except(self, tokens: list[Token]) -> Thing:
        things: list[Thing] = [token.value for token in tokens]
        everyone, *excepted = things
        if everyone.owner not in (Party.EACH, Party.OTHERS):
            raise UnreadableError
        return replace(everyone, excepted=tuple(thing.owner for thing in excepted if thing.owner))

    def linked(self, children: list[Any]) -> Thing:
        outer: Thing = children[0]
        # In "my hand and objective with Jo", the objective is not Jo's.
        # Nor is "a card on me" one of my cards.
        if children[1].value in ("that", "in") and children[2].noun == "player":
            raise UnreadableError
        # Cards that match an objective may match it in any of three ways.
        if children[1].value == "that" and children[2].zone is Zone.OBJECTIVES:
            raise UnreadableError
        return replace(outer.marked(children[1].value), inside=children[2])

    def cards_except(self, things: list[Thing]) -> Thing:
        cards, excepted = things
        # In "everything but the hearts in IN", the pile belongs to "everything".
        if excepted.inside:
            cards = replace(cards.marked(*excepted.marks.intersection(LINKS)), inside=excepted.inside)
        kind = replace(excepted.without(*PLAIN, "a"), noun="card", inside=None)
        need(kind == Thing("card", suits=kind.suits, ranks=kind.ranks))
        return cards.sparing(kind)

    def nominal(self, tokens: list[Token]) -> Thing:
        thing: Thing = reduce(unify, (token.value for token in tokens))
        # In "my suit" it is the objective that is mine, not the cards.
        return replace(thing, owner=None, whose=thing.owner) if thing.like else thing


_PARSER = Lark(
    files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8"),
    parser="lalr",
    lexer=_Tagged,
    start="clause",
    transformer=_Parts(),
)
_USABLE = {*NOMINAL, "PLAYER", "OWNER", "S", "LINK", "PREP", "VERB", "MARK", "AND", "EXCEPT", "BREAK"}
_SILENT = ("FILLER", "MUST")


def taggings(words: Sequence[Word]) -> Iterator[list[Token]]:
    """Each choice of one sense a word that has at most one main verb, the likeliest first."""
    options = [_usable(words, place) for place in range(len(words))]
    for senses in islice(product(*options), MAX_TAGGINGS):
        verbs = [place for place, sense in enumerate(senses) if sense.kind == "VERB"]
        parted = verbs and any(sense.kind == "BREAK" for sense in senses[verbs[0] : verbs[-1]])
        if not parted and all(senses[place].value in HELPERS for place in verbs[:-1]):
            yield _tokens(words, senses)


def parse(tokens: list[Token]) -> list[Part]:
    try:
        parts: Any = _PARSER.parse(tokens)
    except UnexpectedInput:
        raise UnreadableError from None
    need(parts)
    return list(parts)


def _usable(words: Sequence[Word], place: int) -> list[Sense]:
    before, word, after = [EDGE, *words, EDGE][place : place + 3]
    senses = [sense for sense in word.senses if sense.kind in _USABLE or sense.kind in _SILENT]
    if word.text == "to" and after.can_be("VERB"):
        senses.append(Sense("FILLER"))
    if senses or not word.can_be("WORD", "REMARK", "HINT"):
        return senses
    return _unknown(before, word, after)


def _unknown(before: Word, word: Word, after: Word) -> list[Sense]:
    """An unknown word is an adjective, a place or a verb, where its neighbours leave no doubt which."""
    # "The good cards" picks some out, but "Jo's good hand" does not.
    if before.can_be("OWNER", "S", "QUALITY") and (after.kind == "PLACE" or after.means("NOUN", "hand", "objective")):
        return [] if word.text.endswith("s") else [Sense("FILLER")]
    placed = before.text in ("the", "a", "an", "my", "into", "by") and word.kind != "REMARK" and after.kind != "S"
    if placed or word.kind == "REMARK" or after.kind == "S":
        return [Sense("NOUN", "somewhere")] * placed
    return [] if before.can_be("OWNER", "S", "QUALITY", "NUMBER") or after is EDGE else [Sense("VERB", "unknown")]


def _tokens(words: Sequence[Word], senses: Sequence[Sense]) -> list[Token]:
    tokens: list[Token] = []
    for word, (kind, sense, thing) in zip(words, senses, strict=True):
        value: Any = sense
        if kind in _SILENT:
            continue
        if kind == "S" and tokens and tokens[-1].type in ("PLAYER", "PLACE"):
            owner = tokens.pop()
            kind, value = "OWNER", replace(owner.value, noun="")
        elif kind in (*NOMINAL, "PLAYER", "OWNER"):
            value = thing or thing_for(kind, sense)
            value = value.marked("plural") if kind == "NOUN" and not thing and word.text.endswith("s") else value
        elif kind == "VERB":
            value = Verb(sense, word.text)
        elif kind == "MARK":
            value = Mark(sense)
        tokens.append(Token(f"_{kind}" if kind in ("AND", "EXCEPT", "BREAK") else kind, value))
    return tokens


def _shared_out(things: list[Thing]) -> Phrase:
    """Give each of several things what was said only once: "hearts and clubs in OUT", "my and Jo's hands"."""
    first, last = things[0], things[-1]
    if len(things) == 1 or all(thing.noun == "player" for thing in things):
        return tuple(things)
    shared: list[Thing] = []
    for thing in things:
        if thing.owner and thing.noun in ("", "player") and not thing.inside:
            model = next((other for other in (last, first) if other.noun not in ("", "player")), thing)
            if thing.noun and not (model is last and last.owner and last.has("plural")):
                raise UnreadableError
            thing = replace(model, owner=thing.owner) if model.owner and not model.inside else thing
        elif thing.zone in HELD and not (thing.owner or thing.inside or thing.count or thing.marks - {"the", "plural"}):
            # In "Sam's hand and objective", and "the hand and objective of Sam", both are Sam's.
            model = shared[-1] if shared else last
            thing = replace(thing, owner=model.owner, inside=model.inside) if model.zone in HELD else thing
        elif thing.filtered and first.filtered and first.owner and not (thing.owner or thing.inside or thing.zone):
            # In "my 2s and 3s", both are mine.
            thing = replace(thing, owner=first.owner)
        elif thing.zone is None and not thing.owner and not thing.inside and last.inside:
            thing = replace(thing.marked(*last.marks.intersection(LINKS)), inside=last.inside)
        elif first.inside and thing is not first and thing.zone and thing.zone not in HELD and not thing.inside:
            # "The top cards of IN and OUT" are one of each.
            shared[0] = first if first.filtered or not first.has("top", "bottom") else first.without("plural")
            thing = replace(shared[0], inside=thing)
        shared.append(thing)
    return tuple(shared)
