"""Whether effects may be proposed. Only public facts are at hand, so a refusal cannot leak a card."""

from itertools import islice

import msgspec

from bot.engine.anomie.fouls import EffectFoul
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.conditions import given_away
from bot.engine.anomie.joker.effects import Cards, Effect, Effects, Party, Place, Take, Transfer, Who, Zone
from bot.engine.anomie.joker.endgame import runs_out_of_cards
from bot.engine.anomie.joker.parts import inner, names_actor, nested, parties, parts, players_in
from bot.engine.anomie.layout import full_deck
from bot.engine.cards import JACK
from bot.engine.errors import IllegalMoveError

_PERSONAL = (Party.ME, Party.LEFT, Party.RIGHT, Party.OTHERS)


def is_allowed(effects: Effects, bounds: Bounds) -> bool:
    try:
        check_effects(effects, bounds)
    except IllegalMoveError:
        return False
    return True


def check_effects(effects: Effects, bounds: Bounds) -> None:
    """Raise IllegalMoveError unless these effects can be put to the table."""
    if bounds.overworked:
        raise IllegalMoveError(EffectFoul.TOO_MUCH_WORK)
    _check_size(effects, bounds)
    every, cards_only = list(nested(effects)), bounds.rules.cards_only and (bounds.version >= 3 or not bounds.house)
    for effect in every:
        if cards_only and reaches_past_cards(effect):
            raise IllegalMoveError(EffectFoul.OUT_OF_REACH)
        _check_effect(effect, bounds)
    if cards_only and runs_out_of_cards(effects, bounds):
        raise IllegalMoveError(EffectFoul.OUT_OF_REACH)
    if bounds.house:
        _check_house_rule(effects, bounds)
    if bounds.values_changed + sum(isinstance(effect, fx.CardValue) for effect in every) > fx.MAX_VALUES:
        raise IllegalMoveError(EffectFoul.TOO_MANY_VALUES)
    if len(bounds.in_force) + sum(isinstance(e, fx.Lasting) for e in nested(effects, later=False)) > fx.MAX_STANDING:
        raise IllegalMoveError(EffectFoul.TOO_MANY_RULES)
    if any(isinstance(effect, fx.Repeal) and not any(map(effect.covers, bounds.in_force)) for effect in effects):
        raise IllegalMoveError(EffectFoul.NO_SUCH_RULE)
    made = sum(_most_made(t, bounds) for e in every if isinstance(e, fx.MoveCards) for t in e.transfers)
    if made and made > min(fx.MAX_CARDS - bounds.cards_in_play, bounds.may_make):
        raise IllegalMoveError(EffectFoul.TOO_MANY_CARDS)


def reaches_past_cards(effect: Effect) -> bool:
    """Listed by what is harmless, so that a new kind of effect is held back until it is named here."""
    harmless = fx.MoveCards | fx.Borrow | fx.Look | fx.TurnChange | fx.Lawmaking | fx.If | fx.ForEach
    return any(isinstance(held, fx.LowestWins) or not isinstance(held, harmless) for held in nested([effect]))


def needs_approval(effects: Effects, bounds: Bounds) -> bool:
    """Whether the move hands out points or ends the game, so that silence does not pass it."""
    # Version 1 let silence change what cards are worth to everyone, and make the lowest score win.
    scoring = is_gift(effects) if bounds.version == 1 else any(map(reaches_past_cards, effects))
    return scoring or runs_out_of_cards(effects, bounds)


def is_gift(effects: Effects) -> bool:
    """Whether points or the result are handed out, rather than played for."""
    return any(
        isinstance(effect, fx.ScoreChange | fx.EndGame)
        or (isinstance(effect, fx.Worth) and effect.who is not Party.EACH)
        for effect in nested(effects)
    )


def gives_away_objective(effects: Effects, bounds: Bounds) -> bool:
    """Whether watchers, or whoever receives it, could learn something of the Joker player's objective."""

    def mine(who: Who | None) -> bool:
        return who is not None and (who in (*fx.BY_ACTOR, Party.CHOSEN) or bounds.seat in bounds.seats(who))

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

    def asks_of_mine(part: fx.Data) -> bool:
        if isinstance(part, Place):
            return part.zone is Zone.OBJECTIVES and mine(part.who)
        return isinstance(part, fx.Match) and part.like is not None and mine(part.whose)

    every = [part for effect in nested(effects) for part in parts(effect)]
    if any(isinstance(part, fx.ShowScores) and others(part.to) for part in every):
        return True
    return any(reveals(part) for part in every if isinstance(part, fx.Show | Transfer)) or any(
        asks_of_mine(part) for condition in given_away(effects) for part in parts(condition)
    )


def is_personal(effects: Effects) -> bool:
    """Whether they are about their author or a seat, as a house rule cannot be."""
    return any(isinstance(who, tuple) or who in _PERSONAL for who in players_in(effects))


def _check_size(effects: Effects, bounds: Bounds) -> None:
    if not effects:
        raise IllegalMoveError(EffectFoul.NO_EFFECT)
    spree = bounds.rules.spree and not bounds.house
    if len(effects) > (fx.MAX_SPREE_EFFECTS if spree else fx.MAX_EFFECTS):
        raise IllegalMoveError(EffectFoul.SPREE_TOO_LONG if spree else EffectFoul.CHAIN_TOO_LONG)
    # This comes before anything that would follow the nesting to any depth.
    if any(next(islice(nested([effect]), fx.MAX_NESTED, None), None) is not None for effect in effects):
        raise IllegalMoveError(EffectFoul.TOO_INVOLVED)
    try:
        # What is logged must read back, and reading is what enforces the limits on numbers.
        msgspec.convert(msgspec.to_builtins(effects), Effects)
    except msgspec.ValidationError:
        raise IllegalMoveError(EffectFoul.NUMBER_TOO_BIG) from None


def _check_effect(effect: Effect, bounds: Bounds) -> None:
    """Check its own data, not the effects that it holds."""
    named = list(parties(effect, unused=True))
    if any(not 0 <= seat < len(bounds.round) for who in named if isinstance(who, tuple) for seat in who):
        raise IllegalMoveError(EffectFoul.UNKNOWN_PLAYER)
    selections = [part for part in parts(effect) if isinstance(part, Cards)]
    picked = any(cards.take is Take.PICKED for cards in selections)
    # Up to version 2 cards could go to or from whoever led, and the sizes of the hands then showed who that was.
    moves = isinstance(effect, fx.MoveCards) and bounds.version < 3
    discreet = (moves or isinstance(effect, fx.ScoreChange | fx.EndGame | fx.If)) and not picked
    if not discreet and any(who in fx.BY_SCORE for who in named):
        raise IllegalMoveError(EffectFoul.SHOWS_STANDINGS)
    for cards in selections:
        _check_source(cards)

    if isinstance(effect, fx.MoveCards):
        for transfer in effect.transfers:
            _check_transfer(transfer, bounds)
    elif any(who in fx.BY_OWNER for who in named):
        raise IllegalMoveError(EffectFoul.NO_PLAYER)
    elif picked or any(cards.place.zone is Zone.NEW for cards in selections):
        raise IllegalMoveError(EffectFoul.PICKED_WITHOUT_MOVING)
    elif foul := _own_foul(effect, bounds):
        raise IllegalMoveError(foul)


def _own_foul(effect: Effect, bounds: Bounds) -> EffectFoul | None:
    match effect:
        case fx.Worth() if effect.match.like:
            return EffectFoul.SECRET_WORTH
        case fx.When() | fx.Forbid() | fx.Empower() | fx.Repeal() if effect.match.like or effect.match.face:
            return EffectFoul.SECRET_RULE
        case fx.When() | fx.Dare() | fx.If() | fx.ForEach() if not inner(effect):
            return EffectFoul.NO_EFFECT
        case fx.ForEach() if any(isinstance(held, fx.ForEach) for held in nested(effect.then)):
            return EffectFoul.TOO_INVOLVED
        case fx.LowestWins() if bounds.rules.missions != "off":
            return EffectFoul.MISSIONS_DECIDE
        case fx.Borrow(target=None) if effect.power != JACK:
            return EffectFoul.NO_PLAYER
    return None


def _check_house_rule(effects: Effects, bounds: Bounds) -> None:
    """Seats are drawn after it is written, and it must be in place before anyone has acted."""
    if is_personal(effects):
        raise IllegalMoveError(EffectFoul.PERSONAL)
    at_once = tuple(effect for effect in nested(effects, later=False) if not isinstance(effect, fx.When | fx.Dare))
    selections = [part for effect in at_once for part in parts(effect) if isinstance(part, Cards)]
    if (
        any(map(names_actor, effects))
        or Party.CHOSEN in players_in(effects, later=False)
        or any(isinstance(effect, fx.Borrow | fx.EndGame) for effect in at_once)
        or any(cards.take is Take.PICKED or cards.place.zone is Zone.LAID for cards in selections)
        or runs_out_of_cards(tuple(effect for effect in at_once if not isinstance(effect, fx.If)), bounds)
    ):
        raise IllegalMoveError(EffectFoul.NOT_BEFORE_PLAY)


def _check_source(cards: Cards) -> None:
    place = cards.place
    if place.zone is not Zone.LAID:
        _check_place(place)
    elif cards != Cards(place) or place.who in fx.BY_SCORE:
        raise IllegalMoveError(EffectFoul.NO_SOURCE)
    uncounted = cards.rest and (place.zone is Zone.NEW or cards.take in (Take.ALL, Take.HALF))
    if place.zone is Zone.BACK or place.who in fx.BY_OWNER or uncounted:
        raise IllegalMoveError(EffectFoul.NO_SOURCE)


def _check_place(place: Place) -> None:
    if (place.zone in fx.HELD) != (place.who is not None):
        raise IllegalMoveError(EffectFoul.BAD_PLACE)


def _check_transfer(transfer: Transfer, bounds: Bounds) -> None:
    cards, source, to = transfer.cards, transfer.cards.place, transfer.to
    _check_place(to)
    made = source.zone is Zone.NEW or transfer.copy
    if to.zone in (Zone.NEW, Zone.ANYWHERE, Zone.LAID) or (to.zone is Zone.BACK and made):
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
