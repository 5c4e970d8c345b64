"""Pieces of a text that make no move: a remark, a denial, the picking of a player, or a dare with no stake."""

from collections.abc import Iterator
from itertools import islice

from bot.engine.anomie.joker.effects import Effects, HouseRule
from bot.engine.anomie.joker.parts import players_in
from bot.reader.fits import Fit
from bot.reader.frames.dares import is_outside_the_game, task
from bot.reader.joints import picking
from bot.reader.reading import is_several
from bot.reader.run import bits
from bot.reader.slots.slots import Slots

NOTHING: Effects = ()


def idle(piece: Slots, before: Effects) -> list[Fit[Effects]]:
    """The first leaves it out. `before` is the likeliest reading of the words so far."""
    found = [piece.fit(NOTHING, 0, *_denial(piece, before))]
    if used := picking(piece.words):
        return [*found, piece.fit(NOTHING, used, "picks a player")]
    return [*found, _chore(piece)] if any(map(is_outside_the_game, piece.words)) else found


def _denial(piece: Slots, before: Effects) -> Iterator[str]:
    """Features for leaving out words that say what does not happen: "don't skip Jo", "draw 2, no wait"."""
    later = (word for word in piece.text.words if word.bit > bits(piece.words) and word.kind != "BREAK")
    withdrawn = [word for word in islice(later, 1) if word.has("hedge", "correction")]
    for mark in (withdrawn + piece.those("not", "nobody", "nothing", "instead", "keep"))[:1]:
        name = f"denies {mark.senses[0].value}"
        yield from ("denies", name, f"{name} follows {piece.before(mark).key}")
        yield f"{name} precedes {piece.after(mark).key}"
        # After "everyone draws", "not Jo" is an exception.
        yield f"{name} {bool(before)} {any(map(is_several, players_in(before)))} {piece.verb.kind}"
        yield from (f"denied {each}" for word in piece.words for each in (word.kind, word.key))


def _chore(piece: Slots) -> Fit[Effects]:
    first = next((word for word in piece.words if word.kind != "FILLER"), piece.words[0])
    features = (
        f"chore {first.key}",
        f"chore {first.kind} {piece.after(first).kind}",
        f"chore {min(len(piece.words), 4)}",
    )
    return piece.text.extended(task(piece.words, piece.text, "chore", *features), (HouseRule(),))
