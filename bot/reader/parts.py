"""Reading one part of a sentence by itself: a player, some cards, a number or a move."""

import re
from contextlib import suppress

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import BY_ACTOR, Cards, Effects, Match, Party, Who
from bot.engine.anomie.joker.idioms import LAID
from bot.reader.clause import Clause, Context, given, need
from bot.reader.grammar import Mark, Role, Verb, parse, taggings
from bot.reader.mood import with_moods
from bot.reader.neighbours import settled
from bot.reader.reading import Seating, UnreadableError
from bot.reader.rules.places import absolute, cards_of, kinds_joined, match_of
from bot.reader.segmenter import Segmenter
from bot.reader.spelling import respelt
from bot.reader.things import PLAIN, Phrase, Pronoun, Thing
from bot.reader.walk import players_in, with_players
from bot.reader.words import Word, roster_of, words_of

_ANYONE = ("anyone", "anybody", "someone", "somebody", "a player", "any player", "you", "people", "players")
_NUMBER_AS_RANK = re.compile(r"(?:^|(?<=red )|(?<=black ))\d+$")
_MAX_READINGS = 6
"""Of inner moves in one text, which bounds the time that trying every form can take."""


class Parts:
    def __init__(self, table: Seating) -> None:
        self.table = table
        self._readings = 0

    def plainly(self, text: str) -> str:
        """In small letters but for IN and OUT, with slang written out and a space round every sign."""
        spelt = respelt(text, roster_of(tuple(self.table.names)))
        shouted = not any(typed.islower() for _, typed in spelt)
        return " ".join(typed if typed in ("IN", "OUT") and not shouted else word for word, typed in spelt)

    def player(self, text: str) -> Who:
        if text in _ANYONE:
            return Party.EACH
        if text.removesuffix(" else") in _ANYONE:
            return Party.OTHERS
        phrase = self._phrase(text)
        need(all(thing == Thing("player", owner=thing.owner) for thing in phrase))
        return absolute(Clause(Context(self.table)).who(phrase))

    def all_but(self, text: str) -> Who:
        if (spared := self.player(text)) is Party.ME:
            return Party.OTHERS
        seats = Clause(Context(self.table)).seats(spared)
        return given(tuple(seat for seat in range(len(self.table.names)) if seat not in seats) or None)

    def match(self, text: str) -> Match:
        """A kind of card, as in "a red king or queen"."""
        counted = _NUMBER_AS_RANK.sub(r"\g<0>s", text)
        thing, *others = kinds_joined(
            tuple(each.without("a") for each in self._phrase(counted.replace(" or ", " and ")))
        )
        need(not others and thing.noun in ("card", "") and thing.marks <= {*PLAIN, "any"})
        need(not (thing.zone or thing.owner or thing.inside or thing.count))
        return match_of(thing)

    def cards(self, text: str) -> Cards:
        thing, *others = self._phrase(text)
        need(not others and not isinstance(thing.owner, Pronoun) and not (thing.inside and thing.inside.inside))
        need(not (thing.inside and isinstance(thing.inside.owner, Pronoun)) and not isinstance(thing.whose, Pronoun))
        return cards_of(thing, Clause(Context(self.table)))

    def count(self, text: str) -> int:
        words = self._words("one" if text in ("a", "an") else text)
        need(len(words) == 1 and words[0].kind == "NUMBER")
        return int(words[0].senses[0].value)

    def moves(self, text: str, about: fx.Condition | None = None) -> Effects:
        """After "if Jo has a king", "she" is Jo."""
        who = about.cards.place.who if isinstance(about, fx.Has) else about.who if isinstance(about, fx.Is) else None
        return self._read(text, Context(self.table, last_named=_player(who) if isinstance(who, tuple) else ()))

    def consequence(self, text: str, who: Who) -> Effects:
        """What follows when one of `who` lays a card: "they" are that player, and "it" is that card."""
        context = Context(self.table, last_named=_player(Party.ACTOR), topic=Cards(LAID))
        effects = self._read(text, context)
        if who is Party.ME or self.is_personal(text):
            return effects
        if Party.ME in players_in(effects):
            # In "when you play a heart, draw two", it is not the Joker's player who draws.
            effects = self._read(f"they {text}", context)
            need(Party.ME not in players_in(effects))
        return with_players(effects, {party: actors for actors, party in BY_ACTOR.items() if party is not Party.ME})

    def is_personal(self, text: str) -> bool:
        """Whether it speaks of the Joker's own player."""
        words = self._words(text)
        return any(word.means("PLAYER", "me") or {"i", "me", "my", "mine"} & {*word.text.split()} for word in words)

    def is_name(self, text: str) -> bool:
        return bool(roster_of(tuple(self.table.names)).exactly(text))

    def names_a_player(self, text: str, or_pronoun: bool = False) -> bool:
        """As the first word."""
        words = self._words(text)
        return bool(words) and words[0].kind == "PLAYER" and (or_pronoun or not words[0].means("PLAYER", "you"))

    def is_task(self, text: str) -> bool:
        """Whether it is something to do outside the game: it has a word that is not the game's, and names no cards."""
        words = self._words(text)
        cards = any(
            word.kind == "PLACE" or (word.kind == "NOUN" and not word.means("NOUN", "it", "turn", "game"))
            for word in words
        )
        return not cards and any(word.kind in ("WORD", "SWAY") for word in words)

    def _words(self, text: str) -> list[Word]:
        return settled(with_moods(words_of(text, self.table)))

    def _read(self, text: str, context: Context) -> Effects:
        self._readings += 1
        need(self._readings <= _MAX_READINGS)
        return Segmenter(self._words(text), self.table, context).effects()

    def _phrase(self, text: str) -> Phrase:
        words = self._words(text)
        need(len(words) <= 10)
        for tokens in taggings(words):
            with suppress(UnreadableError):
                part, *others = parse(tokens)
                if not (others or isinstance(part, Verb | Mark | Role)):
                    return part
        raise UnreadableError


def _player(who: Who) -> Phrase:
    return (Thing("player", owner=who),)
