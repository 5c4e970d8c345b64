"""Turning a guess at a whole text into effects that can be played."""

from functools import lru_cache

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Effect, Effects, HouseRule, Party
from bot.engine.anomie.joker.parts import nested, parties, with_players
from bot.reader.reading import MAY_TIE, Seating, is_several


def repaired(effects: Effects, table: Seating) -> Effects:
    """Or none, if they would do nothing."""
    if set(effects) <= {HouseRule()} or any(map(_is_pointless, nested(effects))):
        return ()
    return _in_the_open(tuple(_among_others(effect, table) for effect in effects))


def _is_pointless(effect: Effect) -> bool:
    """As it is to pay oneself, or be shown one's own hand."""
    if isinstance(effect, fx.Points):
        return effect.who == effect.payer
    if isinstance(effect, fx.MoveCards):
        first = effect.transfers[0]
        return bool(first.to.who) and first.cards.place == first.to and not (is_several(first.to.who) or first.copy)
    return isinstance(effect, fx.Show) and effect.cards.place.who == effect.to != Party.EACH


def _among_others(effect: Effect, table: Seating) -> Effect:
    """Whoever takes a card from everyone, or gives one to everyone, is not among them."""
    transfers = effect.transfers if isinstance(effect, fx.MoveCards) else ()
    if len(transfers) != 1 or transfers[0].cards.take is fx.Take.ALL:
        return effect
    source, to = transfers[0].cards.place, transfers[0].to
    for one, many in ((source.who, to.who), (to.who, source.who)) if source.zone is to.zone else ():
        if many and len(table.seats(one)) == 1 and {*table.seats(one)} < {*table.seats(many)}:
            return with_players((effect,), {many: table.all_but([one], many)})[0]
    return effect


@lru_cache(maxsize=1024)
def _in_the_open(effects: Effects) -> Effects:
    """Moves that would show who leads are put as a question about each player, which the preview warns of.

    Several moves about whoever has most or least are about the same player, whatever the first of them changes.
    """
    for party in MAY_TIE:
        about = [at for at, effect in enumerate(effects) if party in parties(effect) and not isinstance(effect, fx.If)]
        plain = all(isinstance(effects[at], fx.ScoreChange | fx.EndGame | fx.Lasting) for at in about)
        if about and (not plain if party in fx.BY_SCORE else len(about) > 1):
            # A move that stands between them is done once, and so comes after.
            between = (effects[at] for at in range(about[0], about[-1]) if at not in about)
            theirs = with_players(tuple(effects[at] for at in about), {party: Party.ACTOR})
            asked = (fx.If(fx.Is(Party.ACTOR, party), theirs),)
            each = fx.ForEach(asked) if party in fx.BY_SCORE else fx.ForEach(theirs, party)
            effects = (*effects[: about[0]], each, *between, *effects[about[-1] + 1 :])
    return effects
