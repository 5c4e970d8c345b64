"""Slot filling: every well-formed move that some words could make, in any order and any language."""

from bot.engine.anomie.joker.effects import Effects
from bot.reader.fits import Fit, best
from bot.reader.slots import cards, scores, turns
from bot.reader.slots.slots import Slots, bits

_GUESSERS = (*cards.GUESSERS, *scores.GUESSERS, *turns.GUESSERS)
_KEPT = 12


def filled(slots: Slots) -> list[Fit[Effects]]:
    """The best guesses at a single move, each by the best way to it."""
    found: dict[Effects, Fit[Effects]] = {}
    named = bits([each.word for each in slots.mentions])
    for fit in best((fit for guess in _GUESSERS for fit in guess(slots) if fit.used), 2 * _KEPT):
        # A player is left open only when all who are named have their parts.
        if "assumed someone" not in fit.features or not named & ~fit.used:
            found.setdefault(fit.value, fit)
    text = slots.text
    joints = [word for word in slots.words if word.can_be("BREAK", "AND")]
    fits = []
    for fit in list(found.values())[:_KEPT]:
        crossed = (f"across {word.key}" for word in joints if fit.used & -fit.used < word.bit < fit.used)
        fits.append(text.extended(fit, fit.value, 0, "slots", *crossed, *text.pairs(fit.value[0], fit.used)))
    return best(fits, _KEPT)
