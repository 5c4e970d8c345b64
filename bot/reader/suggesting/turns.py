"""Guesses about turns, seats, powers, what may be laid, and the end of the game."""

from typing import Any

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Match, Party, Pile, Who
from bot.engine.cards import ACE, JACK, JOKER_RANK, KING, QUEEN
from bot.reader.rules.places import is_several
from bot.reader.suggesting.cards import Guesses, pair
from bot.reader.suggesting.fits import Fit, assumed, combined, weighted
from bot.reader.suggesting.slots import SOMEONE, WORD, Slots

_POWERS = (JOKER_RANK, ACE, JACK, QUEEN, KING)


def _turns(slots: Slots) -> list[Fit[int]]:
    """As in "two turns" or "her next go"."""
    counts = slots.counts + combined(lambda _: 2, slots.word("double")) + assumed(1)
    return combined(lambda _, count, __: count, slots.word("turn", "round"), counts, slots.maybe("next", weight=1))


def order(slots: Slots) -> Guesses:
    turns, victims = _turns(slots), slots.named("any") + assumed(SOMEONE, 0.8)
    victims += assumed(slots.implied, 0.2) if slots.implied is not Party.ME else assumed(Party.LEFT, 0.9)
    yield from combined(
        lambda _, who, turns: fx.Skip(Party.OTHERS if who is Party.EACH else who, min(turns, fx.MAX_TURNS)),
        slots.word("skip") + (slots.word("lose", "not", weight=1.6) if turns else []),
        victims,
        turns + combined(lambda _: 2, slots.word("double")) + assumed(1, 1 if slots.has("lose") else 0),
    )
    yield from combined(
        lambda _, who, turns, __: fx.ExtraTurns(who, min(turns, fx.MAX_TURNS)),
        slots.word("again", weight=2.5) + (slots.word("extra", "double") if turns or slots.has("lay") else []),
        slots.players("any", implied=0, someone=3),
        turns + assumed(1),
        slots.maybe("lay", "take", "gain", weight=1),
    )
    reversal = slots.word("reverse", weight=2.6) + (slots.word("swap", "renew") if slots.has("order") else [])
    yield from combined(lambda *_: fx.Reverse(), reversal, slots.maybe("order", "turn", "game"))
    yield from combined(
        lambda _, __, one, other: fx.SwapSeats(*sorted((one, other), key=str)) if one != other else None,
        slots.word("swap"),
        slots.word("seat", weight=2.5),
        *pair(slots),
    )
    leaving = slots.word("destroy", "gone", weight=1.7) + slots.word("out", weight=1)
    leaving += combined(lambda *_: "", slots.word("skip", "destroy"), slots.word("forever", "gone", "game"))
    yield from combined(
        lambda _, who: None if is_several(who) else fx.SitOut(who), leaving, slots.named("actor"), cost=0.3
    )


def ending(slots: Slots) -> Guesses:
    yield from combined(lambda *_: fx.EndGame(), slots.word("end", weight=2.3), slots.maybe("game"))
    win = slots.word("win", weight=1.8)
    yield from combined(
        lambda *_: fx.LowestWins(), win, slots.word("lowest", "least_points", weight=2.5), slots.maybe("points")
    )
    if not slots.numbers:
        winners = weighted(slots.named("actor"), 0.1) + assumed(slots.implied, 0.2)
        yield from combined(lambda _, who, __: fx.EndGame(who), win, winners, slots.maybe("game"))


def restrict(slots: Slots) -> Guesses:
    banned = slots.word("lock", "not", "nobody")
    if not (banned or slots.has("only", "must", "forever")):
        return
    lasting = combined(lambda _: 0, slots.word("forever"))
    span = _turns(slots) + lasting
    who = (
        [Fit(rest, 2 * WORD, cue.bit) for cue, rest in slots.exceptions[:1]]
        + slots.named("any")
        + assumed(Party.EACH, 0.1)
        + assumed(slots.implied, 0.05 if slots.implied is not Party.ME else 2)
    )
    lay = slots.maybe("lay", "put", weight=1.8, cost=0 if slots.has("lock", "only") else 0.5)
    piles, required = slots.piles(), slots.word("only", weight=1.7)
    required += slots.word("must", "forever", weight=1.7) if slots.has("lay", "put") else []
    closed = combined(lambda _, pile: pile, banned, piles) + combined(lambda _, pile: pile.opposite, required, piles)

    def close(pile: Pile, who: Who, turns: int, *_: str) -> fx.ClosePile:
        return fx.ClosePile(pile, Party.OTHERS if who is Party.EACH and turns else who, turns or None)

    yield from combined(
        close,
        closed,
        who,
        span + assumed(1, slots.has("forever")) + assumed(0, 0.2),
        lay,
        slots.maybe("card", weight=0.8),
    )

    def forbid(ban: tuple[Pile | None, bool], match: Match, who: Who, turns: int, _: str) -> fx.Forbid:
        return fx.Forbid(match, ban[0], who, turns or None, only=ban[1])

    anywhere = piles + assumed(None)
    bans = combined(lambda _, pile: (pile, False), banned, anywhere)
    bans += combined(lambda _, pile: (pile.opposite, False), required, piles)
    bans += combined(lambda _, pile: (pile, True), required, anywhere)
    yield from combined(forbid, bans, slots.kinds, who, span + assumed(0) + assumed(1, 0.3), lay)


def powers(slots: Slots) -> Guesses:
    powered: list[Fit[Any]] = [fit for fit in slots.kinds if fit.value.ranks and set(fit.value.ranks) <= set(_POWERS)]
    if not (powered or slots.has("power")):
        return
    off = slots.word("disable") + combined(
        lambda *_: "", slots.word("not", "lose", "nothing", "lock"), slots.maybe("power", cost=0.6)
    )
    ranks = combined(lambda match: match.ranks, powered) + (assumed(_POWERS) if slots.has("power") else [])
    yield from combined(lambda _, ranks: fx.PowerOff(ranks), off, ranks)
    # The power comes after the cards that get it, so the later of two ranks scores higher.
    single = [Fit(m.ranks[0], score + used.bit_length() / 100, used) for m, score, used in powered if len(m.ranks) == 1]
    yield from combined(
        lambda _, match, power, __: fx.Empower(match, power) if match.ranks != (power,) else None,
        slots.maybe("become", "as", "worth", cost=1),
        slots.kinds,
        single,
        slots.maybe("power", "forever", weight=1),
    )
    yield from combined(
        lambda power, target, pile, *_: fx.Borrow(power, None if power == JACK else target, pile) if power else None,
        single,
        [fit for fit in slots.named("any") if fit.score > 1] + assumed(SOMEONE, 0.3),
        slots.piles() + assumed(None),
        slots.maybe("as", "power", "become", cost=1.5),
        slots.maybe("lay", "joker", "worth", weight=1),
    )


def settings(slots: Slots) -> Guesses:
    yield from combined(
        lambda _, who, __: fx.Protect(who),
        slots.word("protect"),
        slots.players("any", implied=0, someone=2),
        slots.maybe("objective", "king", weight=2.3, cost=0.5),
    )
    size = slots.word("hand_size", weight=2.5) + combined(
        lambda *_: "", slots.word("hand", "card"), slots.word("forever")
    )
    yield from combined(
        lambda _, size, who: fx.HandSize(size, who), size, slots.numbers, slots.named("any") + assumed(Party.EACH)
    )


GUESSERS = (order, ending, restrict, powers, settings)
