"""Slot filling: every well-formed move that some words could make, in any order and any language."""

from collections.abc import Iterator
from itertools import takewhile

from bot.engine.anomie.joker.effects import BY_OWNER, Effects
from bot.engine.anomie.joker.parts import players_in, with_players
from bot.reader.fits import HOPELESS, Fit, best
from bot.reader.run import bits
from bot.reader.slots import cards, renewals, scores, turns
from bot.reader.slots.slots import Slots

_GUESSERS = (*cards.GUESSERS, *renewals.GUESSERS, *scores.GUESSERS, *turns.GUESSERS)
_SCORED, _KEPT = 14, 8


def filled(slots: Slots) -> list[Fit[Effects]]:
    """The best guesses at a single move, each by the best way to it."""
    found: dict[Effects, Fit[Effects]] = {}
    named = bits([each.word for each in slots.mentions])
    guesses = best((fit for guess in _GUESSERS for fit in guess(slots) if fit.used), 2 * _SCORED)
    for fit in takewhile(lambda fit: fit.score > guesses[0].score - HOPELESS, guesses):
        # A player is left open only when all who are named have their parts.
        if "assumed someone" not in fit.features or not named & ~fit.used:
            found.setdefault(fit.value, fit)
    text, words = slots.text, slots.words
    joints = [word for word in words if word.can_be("BREAK", "AND")]
    fits = []
    for fit in list(found.values())[:_SCORED]:
        crossed = (f"across {word.key}" for word in joints if fit.used & -fit.used < word.bit < fit.used)
        fits.append(text.paired(fit, words, *crossed))
    return best([*fits, *_mutual(slots, fits)], _KEPT)


def _mutual(slots: Slots, fits: list[Fit[Effects]]) -> Iterator[Fit[Effects]]:
    """As in "Jo and Sam show each other their hands": the move, and the same the other way."""
    for word in slots.those("mutual")[:1]:
        for fit in best(fits, 5):
            if len(players := list(players_in(fit.value) - {*BY_OWNER})) == 2:
                back = with_players(fit.value, dict(zip(players, players[::-1], strict=True)))
                yield slots.text.extended(fit, fit.value + back, word.bit, "mutual", f"mutual {slots.verb.key}")
