"""A Joker's plain words to effects. It sees no cards.

`read` gives the likeliest reading if it is confident of it, and `suggest` the next best guesses.
Neither keeps any state that changes its answers, so any thread may call them.
"""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from bot.engine.anomie.fouls import Doubt
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.check import is_allowed, is_personal
from bot.engine.anomie.joker.effects import MAX_TEXT, Effects, Party
from bot.engine.anomie.joker.parts import players_in, with_players
from bot.reader.ranker import THRESHOLD, ranked, weights
from bot.reader.reading import Reading, Seating, Suggestions
from bot.reader.slots.slots import NOUNS
from bot.reader.text import Text
from bot.reader.vocabulary import ENGLISH, LANGUAGES
from bot.reader.words import Word

__all__ = [
    "LANGUAGES",
    "MAX_SUGGESTIONS",
    "Doubt",
    "Reading",
    "Seating",
    "Suggestions",
    "is_allowed",
    "read",
    "read_rule",
    "suggest",
    "suggest_rule",
]
MAX_SUGGESTIONS = 3
_LEAST_CHANCE, _LEAST_AGAINST_NO_MOVE = 0.004, 0.04
"""A guess that is less likely is not worth a button. The second holds where the words are most likely no move."""
_OF_NO_ACCOUNT = ("FILLER", "BREAK", "AND", "S", "REMARK", "REASON", "LINK", "PREP", "MUST")


def read(text: str, table: Seating) -> Reading:
    if _is_too_long(text):
        return Reading(doubt=Doubt.TOO_LONG)
    said = Text(text, table, weights())
    chance, (effects, used, _) = ranked(said)[0]
    doubts = [Doubt(value) for word in said.words for kind, value, _ in word.senses if kind == "DOUBT"]
    doubts += [Doubt.UNKNOWN_NAME] * (bool(effects) and _names_a_stranger(said.words))
    if effects and chance >= weights()[THRESHOLD] and not (doubts or _lacks_a_player(effects)):
        return Reading(effects, unread=tuple(_unread(said.words, used)))
    return Reading(doubt=doubts[0] if doubts else _doubt(said.words, effects), no_move=not effects)


def suggest(text: str, table: Seating, bounds: Bounds) -> Suggestions:
    """Guesses that the engine would accept."""
    return _suggestions(text, table, lambda effects: is_allowed(effects, bounds))


def read_rule(text: str, language: str = ENGLISH, names: tuple[str, ...] = ()) -> Reading:
    """A house rule, which belongs to nobody. The `names` in the lobby only serve to explain a refusal."""
    reading = read(text, _lobby(language, names))
    return Reading(doubt=Doubt.PERSONAL) if is_personal(reading.effects) else reading


def suggest_rule(text: str, language: str = ENGLISH) -> tuple[Effects, ...]:
    return _suggestions(text, _lobby(language), lambda effects: not is_personal(effects)).best


def _lobby(language: str, names: tuple[str, ...] = ()) -> Seating:
    """Seat 0 is nobody's, so that no name is read as "me"."""
    return Seating(("", *names, *[""] * (3 - len(names))), 0, language=language)


def _is_too_long(text: str) -> bool:
    # One character can stand for eighteen.
    return len(text) > MAX_TEXT or len(unicodedata.normalize("NFKC", text)) > MAX_TEXT


def _names_a_stranger(words: Sequence[Word]) -> bool:
    """As "Dave and Jo" and "Dave's hand" do, with no Dave at the table."""
    return any(
        word.means("WORD", "proper")
        and ((link.has("and") and after.has("name")) or (link.kind == "S" and after.has(*NOUNS)))
        for word, link, after in zip(words, words[1:], words[2:], strict=False)
    )


def _lacks_a_player(effects: Effects) -> bool:
    """Only a rule or a dare leaves its player to be chosen later."""
    return Party.CHOSEN in players_in(effects, later=False)


def _unread(words: Sequence[Word], used: int) -> Iterator[str]:
    for unused, group in groupby(words, lambda word: not (word.bit & used or word.can_be("BREAK"))):
        stretch = list(group)
        if unused and any(
            word.kind not in _OF_NO_ACCOUNT and not word.has("the", "a", "me", "they", "their") for word in stretch
        ):
            # One typed word may have been written out as several.
            yield " ".join(typed for typed, _ in groupby(word.typed for word in stretch)).replace(" 's", "'s")


def _doubt(words: Sequence[Word], guess: Effects) -> Doubt:
    """The likeliest reason that the words were not read."""
    concepts = {concept for word in words for concept in word.concepts}
    in_the_game = not concepts.isdisjoint((*NOUNS, "piles", "in", "out", "draw", "skip"))
    # As in "Dave, draw 2". It may be only an exclamation, so it does not stop a confident reading.
    addressed = len(words) > 1 and words[0].means("WORD", "proper") and words[1].has("comma")
    if in_the_game and (addressed or _names_a_stranger(words)):
        return Doubt.UNKNOWN_NAME
    if "this" in concepts and not concepts.isdisjoint(("take", "get", "keep", "back")):
        return Doubt.JOKER_BACK
    if "hedge" in concepts and in_the_game:
        return Doubt.UNDECIDED
    if "not" in concepts and in_the_game and not (guess or any(word.kind == "WORD" for word in words)):
        return Doubt.NEGATION
    return Doubt.INCOMPLETE if guess else Doubt.NOT_UNDERSTOOD


def _suggestions(text: str, table: Seating, accepts: Callable[[Effects], bool]) -> Suggestions:
    if _is_too_long(text):
        return Suggestions()
    guesses = ranked(Text(text, table, weights()))
    least = _LEAST_CHANCE if guesses[0][1].effects else _LEAST_AGAINST_NO_MOVE
    found: dict[Effects, float] = {}
    by_seat: dict[int, Effects] = {}
    for chance, (effects, *_) in guesses:
        if chance < least or sum(other > chance for other in found.values()) >= MAX_SUGGESTIONS:
            break
        fitting = {seat: each for seat, each in _completed(effects, table) if each not in found and accepts(each)}
        by_seat = fitting if _lacks_a_player(effects) and not found else by_seat
        found |= dict.fromkeys(fitting.values(), chance / (len(fitting) or 1))
    return Suggestions(tuple(sorted(found, key=lambda effects: -found[effects])[:MAX_SUGGESTIONS]), by_seat)


def _completed(effects: Effects, table: Seating) -> Iterator[tuple[int, Effects]]:
    """For each seat, if it lacks a player."""
    players = players_in(effects)
    if _lacks_a_player(effects):
        others = (seat for seat in table.seats(Party.OTHERS) if (seat,) not in players)
        yield from ((seat, with_players(effects, {Party.CHOSEN: (seat,)}, but_inside=fx.Lasting)) for seat in others)
    elif effects:
        yield table.seat, effects
