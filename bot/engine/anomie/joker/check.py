"""Whether effects may be proposed. Only public facts are at hand, so a refusal cannot leak a card."""

from collections.abc import Iterator
from typing import get_args

import msgspec
from msgspec.structs import astuple

from bot.engine.anomie.fouls import EffectFoul
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import Cards, Effect, Effects, Party, Place, Take, Transfer, Who, Zone
from bot.engine.anomie.joker.endgame import runs_out_of_cards
from bot.engine.anomie.layout import full_deck
from bot.engine.errors import IllegalMoveError


def check_effects(effects: Effects, bounds: Bounds) -> None:
    """Raise IllegalMoveError unless these effects can be put to the table."""
    if not effects:
        raise IllegalMoveError(EffectFoul.NO_EFFECT)
    if len(effects) > (fx.MAX_SPREE_EFFECTS if bounds.rules.spree else fx.MAX_EFFECTS):
        raise IllegalMoveError(EffectFoul.SPREE_TOO_LONG if bounds.rules.spree else EffectFoul.CHAIN_TOO_LONG)
    try:
        # What is logged must read back, and reading is what enforces the limits on numbers.
        msgspec.convert(msgspec.to_builtins(effects), Effects)
    except msgspec.ValidationError:
        raise IllegalMoveError(EffectFoul.NUMBER_TOO_BIG) from None
    for effect in effects:
        if bounds.rules.cards_only and reaches_past_cards(effect):
            raise IllegalMoveError(EffectFoul.OUT_OF_REACH)
        _check_effect(effect, bounds)
    if bounds.rules.cards_only and runs_out_of_cards(effects, bounds):
        raise IllegalMoveError(EffectFoul.OUT_OF_REACH)
    if bounds.values_changed + sum(isinstance(effect, fx.CardValue) for effect in effects) > fx.MAX_VALUES:
        raise IllegalMoveError(EffectFoul.TOO_MANY_VALUES)
    made = sum(_most_made(t, bounds) for e in effects if isinstance(e, fx.MoveCards) for t in e.transfers)
    if made and bounds.cards_in_play + made > fx.MAX_CARDS:
        raise IllegalMoveError(EffectFoul.TOO_MANY_CARDS)


def reaches_past_cards(effect: Effect) -> bool:
    """Listed by what is harmless, so that a new kind of effect is held back until it is named here."""
    harmless = fx.MoveCards | fx.Show | fx.TurnChange | fx.Setting | fx.HouseRule
    return isinstance(effect, fx.LowestWins) or not isinstance(effect, harmless)


def needs_approval(effects: Effects, bounds: Bounds) -> bool:
    """Whether the move hands out points or ends the game, so that silence does not pass it."""
    return is_gift(effects) or runs_out_of_cards(effects, bounds)


def is_gift(effects: Effects) -> bool:
    """Whether points or the result are handed out, rather than played for."""
    return any(
        isinstance(effect, fx.ScoreChange | fx.EndGame)
        or (isinstance(effect, fx.Worth) and effect.who is not Party.EACH)
        for effect in effects
    )


def gives_away_objective(effects: Effects, bounds: Bounds) -> bool:
    """Whether watchers, or whoever receives it, could learn something of the Joker player's objective."""

    def mine(who: Who | None) -> bool:
        return who is not None and bounds.seat in bounds.seats(who)

    def others(who: Who | None) -> bool:
        return who not in (None, Party.OWNER) and bounds.seats(who or ()) != (bounds.seat,)

    def reveals(part: fx.Show | Transfer) -> bool:
        cards = part.cards
        held = cards.place.zone is Zone.OBJECTIVES and mine(cards.place.who)
        matched = cards.match.like is not None and mine(cards.match.whose)
        if isinstance(part, fx.Show):
            return (held or matched) and others(part.to)
        picked = cards.take is Take.PICKED and others(cards.picker)
        return matched or (held and (part.face is fx.Face.UP or others(part.to.who) or picked))

    return any(reveals(part) for part in _parts(effects) if isinstance(part, fx.Show | Transfer))


def _check_effect(effect: Effect, bounds: Bounds) -> None:
    parties = list(_parties(effect))
    if any(not 0 <= seat < len(bounds.round) for who in parties if isinstance(who, tuple) for seat in who):
        raise IllegalMoveError(EffectFoul.UNKNOWN_PLAYER)
    selections = [part for part in _parts(effect) if isinstance(part, Cards)]
    picked = any(cards.take is Take.PICKED for cards in selections)
    discreet = isinstance(effect, fx.MoveCards | fx.ScoreChange | fx.EndGame) and not picked
    if not discreet and any(who in fx.BY_SCORE for who in parties):
        raise IllegalMoveError(EffectFoul.SHOWS_STANDINGS)
    for cards in selections:
        _check_place(cards.place)
        if cards.place.zone is Zone.BACK or cards.place.who in fx.BY_OWNER:
            raise IllegalMoveError(EffectFoul.NO_SOURCE)

    if isinstance(effect, fx.MoveCards):
        for transfer in effect.transfers:
            _check_transfer(transfer, bounds)
    elif any(who in fx.BY_OWNER for who in parties):
        raise IllegalMoveError(EffectFoul.NO_PLAYER)
    elif picked or any(cards.place.zone is Zone.NEW for cards in selections):
        raise IllegalMoveError(EffectFoul.PICKED_WITHOUT_MOVING)
    elif isinstance(effect, fx.Worth) and effect.match.like:
        raise IllegalMoveError(EffectFoul.SECRET_WORTH)
    elif isinstance(effect, fx.LowestWins) and bounds.rules.missions != "off":
        raise IllegalMoveError(EffectFoul.MISSIONS_DECIDE)


def _check_place(place: Place) -> None:
    if (place.zone in fx.HELD) != (place.who is not None):
        raise IllegalMoveError(EffectFoul.BAD_PLACE)


def _check_transfer(transfer: Transfer, bounds: Bounds) -> None:
    cards, source, to = transfer.cards, transfer.cards.place, transfer.to
    _check_place(to)
    made = source.zone is Zone.NEW or transfer.copy
    if to.zone in (Zone.NEW, Zone.ANYWHERE) or (to.zone is Zone.BACK and made):
        raise IllegalMoveError(EffectFoul.NO_DESTINATION)
    if cards.match.whose in fx.BY_OWNER or (
        source.zone not in fx.HELD and (to.who in fx.BY_OWNER or cards.picker in fx.BY_OWNER)
    ):
        raise IllegalMoveError(EffectFoul.NO_OWNER)
    for place in [to] if transfer.copy else [source, to]:
        if place.zone is Zone.OBJECTIVES and place.who and bounds.protected & set(bounds.seats(place.who)):
            raise IllegalMoveError(EffectFoul.PROTECTED_OBJECTIVE)


def _most_made(transfer: Transfer, bounds: Bounds) -> int:
    cards = transfer.cards
    if cards.place.zone is not Zone.NEW:
        return 0
    pack = sum(cards.match.admits(card, face_down=False) for card in full_deck(1))
    if cards.take in (Take.ALL, Take.HALF):
        return pack
    return pack and cards.count * (len(bounds.round) if transfer.apiece else 1)


def _parts(node: object) -> Iterator[fx.Data]:
    """Every piece of data in an effect, outermost first."""
    if isinstance(node, fx.Data):
        yield node
        node = astuple(node)
    if isinstance(node, tuple):
        for child in node:
            yield from _parts(child)


def _parties(effect: Effect) -> Iterator[Who]:
    """The players named anywhere in an effect, found by their fields' type."""
    for part in _parts(effect):
        for name, kind in type(part).__annotations__.items():
            if Party in get_args(kind) and (who := getattr(part, name)) is not None:
                yield who
