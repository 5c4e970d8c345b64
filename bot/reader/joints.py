"""Cutting a text into pieces at its joints, and what carries over a joint."""

from collections.abc import Sequence
from itertools import pairwise

from bot.engine.anomie.joker.effects import Cards, Effect, MoveCards, Party, Show, Take, Who
from bot.engine.anomie.joker.idioms import hand, top
from bot.reader.grammar.rules.places import is_several
from bot.reader.slots.slots import Scope, Slots, bits
from bot.reader.words import EDGE, Word

MAX_PIECES = 7
JOINTS = ("BREAK", "AND", "REASON")


def pieces_of(words: Sequence[Word]) -> list[list[Word]]:
    """Each begins at a joint. A list such as "Jo, Sam and Al" is not cut up."""
    cut: list[list[Word]] = [[]]
    for word, after in pairwise([*words, EDGE]):
        if trimmed(cut[-1]) and (word.can_be(*JOINTS) or _starts_afresh(cut[-1], word, after)):
            cut.append([])
        cut[-1].append(word)
    pieces = cut[:1]
    for piece in cut[1:]:
        goes_on = _is_an_item(piece) and not pieces[-1][-1].has("points", "number")
        listed = not piece[0].has("stop") and (goes_on or _is_an_item(pieces[-1]))
        if listed or len(pieces) == MAX_PIECES or not trimmed(piece):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return pieces


def _starts_afresh(piece: Sequence[Word], word: Word, after: Word) -> bool:
    """With no joint, as in "discard my hand to gain 5", "Jo draws 2 Sam draws 3", "Jo -2 Sam too", "skip Jo draw 2"."""
    first, last = trimmed(piece)[0], piece[-1]
    if word.text == "to":
        return after.kind == "VERB" and has_a_verb(piece[:-1])
    if word.kind == "PLAYER" and not word.links and (after.kind == "VERB" or after.has("signed", "too")):
        return has_a_verb(piece[:-1]) or last.has("signed", "points")
    again = word.kind == first.kind and (word.kind == "VERB" or (word.kind == "NUMBER" and after.kind == "PREP"))
    echoes = word.has("too", "same") and after.kind in ("PLAYER", "PREP")
    return (again or echoes or word.has("rest")) and last.kind in ("PLAYER", "NUMBER", "PLACE", "NOUN")


def _is_an_item(piece: Sequence[Word]) -> bool:
    words = [word for word in trimmed(piece) if word.kind not in ("FILLER", "QUALITY", "S")]
    echoes = any(word.has("same", "too") for word in piece) or piece[-1].has("a")
    return len(words) == 1 and words[0].has("name", "me", "kind", "in", "out") and not echoes


def trimmed(words: Sequence[Word]) -> Sequence[Word]:
    """Without the joints at either end."""
    inner = [at for at, word in enumerate(words) if not word.can_be("BREAK", "AND") or word.has("plus")]
    return words[inner[0] : inner[-1] + 1] if inner else ()


def has_a_verb(words: Sequence[Word]) -> bool:
    return any(word.kind == "VERB" and not word.has("be", "have") for word in words)


def picking(words: Sequence[Word]) -> int:
    """The words of "pick a player", which say whom the next piece is about."""
    said = [word for word in words if word.has("pick", "picked", "chosen")]
    return bits(said) if len(said) == 2 and said[1].has("chosen") and not said[0].has("chosen") else 0


def carried(said: Sequence[Slots], last: Effect | None, run: Sequence[Word]) -> dict[Scope, str]:
    """The scopes that a run may have after these pieces, nearest first, each with its feature.

    In "Jo takes the kings from OUT and burns the rest", it is still Jo who acts, and on OUT.
    """
    scope, table = said[0].scope, said[0].table
    alone = (seats for slots in said for each in slots.mentions if len(seats := table.seats(each.who)) == 1)
    named = tuple(sorted({seat for (seat,) in alone}))
    if scope.implied is Party.ME and 0 < len(named) < len(table.names):
        scope = scope._replace(others=table.all_but([named]))
    if isinstance(last, MoveCards | Show):
        cards = (last if isinstance(last, Show) else last.transfers[0]).cards
        now = cards.place if isinstance(last, Show) else last.transfers[0].to
        card = top(now) if cards == top(cards.place) and not now.who else None
        place = now if now.who and any(word.has("keep") for word in run) else cards.place
        scope = scope._replace(place=place, as_many=_count(cards, said[0]), card=card)
    if not has_a_verb(run):
        scope = scope._replace(verb=next((slots.verb for slots in said if slots.verb is not EDGE), EDGE))
    pronoun = next((word for word in run if word.has("they", "both", "whoever", "each")), EDGE)
    found: dict[Scope, str] = {}
    for which, who in _antecedents(said, pronoun, tuple(seat for seat in named if seat != table.seat)).items():
        found.setdefault(scope._replace(them=who), f"them {which} '{pronoun.text} {is_several(who)}")
    return found or {scope: ""}


def _antecedents(said: Sequence[Slots], pronoun: Word, named: tuple[int, ...]) -> dict[str, Who]:
    """After two names, a pronoun may be either or both."""
    mentions = next((slots.mentions for slots in said if slots.mentions), [])
    # A group counts before the first of its members.
    in_order = sorted(mentions, key=lambda each: (each.word.bit, -each.used))
    them: list[Who] = [each.who for each in in_order if each.who not in (Party.ME, Party.CHOSEN)]
    them = [Party.CHOSEN] if picking(said[0].words) else them
    found = dict(zip(("first", "last"), them[:1] + them[-1:] * (pronoun is not EDGE), strict=False))
    plural = len(named) > 1 and (pronoun.has("both", "each") or pronoun.text in ("they", "them"))
    return found | {"both": named} if plural else found


def _count(cards: Cards, slots: Slots) -> int:
    """How many they are, or 0 if that is not public."""
    if cards.take not in (Take.ALL, Take.HALF):
        return cards.count
    who, sizes = cards.place.who, slots.table.hand_sizes
    seats = slots.table.seats(who) if who and cards == Cards(hand(who)) else ()
    return sizes[seats[0]] if len(seats) == 1 and sizes else 0
