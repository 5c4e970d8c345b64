"""The menus that vary a Joker's effect. mypy fails on a kind of effect that has none."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import Cards, Effect, Party, Place, Who
from bot.show.anomie import builder_choices as choices
from bot.show.anomie.builder import MOVER
from bot.show.anomie.builder_choices import Players
from bot.show.language import _

_Wrapper = fx.When | fx.If | fx.Dare
_Simple = (
    fx.ScoreChange | fx.CardValue | fx.TurnChange | fx.Setting
    | fx.ShowScores | fx.Borrow | fx.Forbid | fx.EndGame | fx.HouseRule | fx.Repeal | fx.ForEach
)  # fmt: skip
"""Effects that have a menu for each field."""
_Field = tuple[str, str, Mapping[str, Any]]
"""A field's name, its menu's title, and its values by label."""


class EffectMenu(Struct, frozen=True):
    """Each setting is the whole effect as it would then be. Buttons go by position, so new settings go last."""

    prompt: str
    settings: tuple[tuple[str, Effect], ...]
    timing: bool = False
    """Whether it changes when the effect happens, rather than what happens."""


def swaps_with_itself(effect: Effect, bounds: Bounds) -> bool:
    def same(one: Who | None, other: Who | None) -> bool:
        return one == other or bool(one and other and bounds.seats(one) == bounds.seats(other) != ())

    match effect:
        case fx.When() | fx.If() | fx.Dare():
            return swaps_with_itself(_action(effect), bounds)
        case fx.SwapSeats() | fx.SwapScores():
            return same(effect.who, effect.other)
    sides = _swapped(effect)
    if sides is None:
        return False
    one, other = sides[0].place, sides[1].place
    return one.zone is other.zone and same(one.who, other.who)


def effect_menus(effect: Effect, names: Sequence[str], seat: int) -> list[EffectMenu]:
    """The menus for what happens, then those for when. An effect with nothing to vary gets those for moving cards."""
    players = choices.players(names, seat)
    wrapped = isinstance(effect, _Wrapper)
    what = _menus(effect, players | choices.actors() if wrapped else players) or _move_menus(MOVER, players)
    when = [_timing_menu(effect), *(_wrapper_menus(effect, players) if isinstance(effect, _Wrapper) else ())]
    return [*what, *(replace(menu, timing=True) for menu in when)]


def _menus(effect: Effect, players: Players) -> list[EffectMenu]:
    if isinstance(effect, fx.MoveCards):
        if sides := _swapped(effect):
            return _swap_menus(*sides, players)
        return (_player_menus(effect, players) if effect.transfers[1:] else []) or _move_menus(effect, players)
    if isinstance(effect, fx.Show):
        shown = _cards(_("Show"), effect.cards, lambda cards: replace(effect, cards=cards), players)
        return [*shown, _field(effect, "to", _("Seen by"), players)]
    if isinstance(effect, _Wrapper):
        return [
            EffectMenu(menu.prompt, tuple((label, _with_action(effect, new)) for label, new in menu.settings))
            for menu in _menus(_action(effect), players) or _move_menus(MOVER, players)
        ]
    return [_field(effect, *field) for field in _fields(effect, players)]


def _fields(effect: _Simple, players: Players) -> list[_Field]:
    who, cards = ("who", _("Player"), players), ("match", _("Cards"), choices.open_matches())
    if isinstance(effect, fx.ScoreChange | fx.CardValue):
        return _score_fields(effect, who, cards)
    if isinstance(effect, fx.Repeal | fx.Forbid | fx.Borrow | fx.Empower | fx.PowerOff):
        return _rule_fields(effect, who, cards)
    match effect:
        case fx.ClosePile():
            return [who, ("turns", _("Turns"), choices.spans())]
        case fx.Skip() | fx.ExtraTurns():
            return [who, ("turns", _("Turns"), choices.numbers(range(1, fx.MAX_TURNS + 1)))]
        case fx.SwapSeats():
            return [who, ("other", _("With"), players)]
        case fx.OpenHand() | fx.Protect() | fx.SitOut() | fx.ForEach():
            return [who]
        case fx.ShowScores():
            return [("to", _("Seen by"), players)]
        case fx.HandSize():
            return [who, ("size", _("Cards"), choices.numbers(range(1, fx.MAX_HAND_SIZE + 1)))]
        case fx.EndGame():
            return [("winner", _("Winner"), {_("the highest score"): None, **players})]
        case fx.Reverse() | fx.LowestWins() | fx.HouseRule():
            return []


def _rule_fields(
    effect: fx.Repeal | fx.Forbid | fx.Borrow | fx.Empower | fx.PowerOff, who: _Field, cards: _Field
) -> list[_Field]:
    match effect:
        case fx.Repeal():
            return [cards, ("every", _("Rules"), {_("the newest"): False, _("all of them"): True})]
        case fx.Forbid():
            return [cards, ("pile", _("Pile"), choices.piles()), who, ("turns", _("Turns"), choices.spans())]
        case fx.Borrow():
            return [("power", _("Power"), choices.powers(joker=False)), ("target", _("Player"), who[2])]
        case fx.Empower():
            return [cards, ("power", _("Power"), choices.powers())]
        case fx.PowerOff():
            return [("ranks", _("Power"), {label: (rank,) for label, rank in choices.powers().items()})]


def _score_fields(effect: fx.ScoreChange | fx.CardValue, who: _Field, cards: _Field) -> list[_Field]:
    times = ("times", _("Multiply by"), choices.FACTORS)
    match effect:
        case fx.Points():
            return [who, ("amount", _("Points"), choices.POINTS)]
        case fx.SetScore() | fx.LimitScore():
            return [who, ("score", _("Points"), {"0": 0, **choices.POINTS})]
        case fx.Multiply():
            return [who, times]
        case fx.SwapScores() | fx.CopyScore():
            return [who, ("other", _("With"), who[2])]
        case fx.PoolScores():
            return [who]
        case fx.Worth():
            return [who, cards, times, ("pile", _("Pile"), choices.piles())]
        case fx.CountAs():
            return [("suit", _("Cards"), choices.suits()), ("counts_as", _("Count as"), choices.suits())]


def _actions(effect: Effect) -> fx.Effects:
    if isinstance(effect, _Wrapper):
        return effect.stake if isinstance(effect, fx.Dare) else effect.then
    return (effect,)


def _action(effect: _Wrapper) -> Effect:
    """Of several, the menus change the last."""
    return _actions(effect)[-1] if _actions(effect) else fx.HouseRule()


def _with_action(effect: _Wrapper, action: Effect) -> Effect:
    return replace(effect, **{"stake" if isinstance(effect, fx.Dare) else "then": (*_actions(effect)[:-1], action)})


def _timing_menu(effect: Effect) -> EffectMenu:
    """The setting of the effect's own kind is the effect itself, so that the menu shows it as chosen."""
    actions = _actions(effect) or (fx.HouseRule(),)
    forms: dict[str, Effect] = {
        _("Now"): actions[-1],
        _("Whenever a card is laid"): fx.When(actions),
        _("After some turns"): fx.When(actions, nth=3, times=1),
        _("Only if…"): fx.If(fx.Chance(), actions),
        _("For doing a dare"): fx.Dare(actions),
        _("For failing a dare"): fx.Dare(actions, forfeit=True, times=None),
    }
    settings = tuple((label, effect if _form(form) == _form(effect) else form) for label, form in forms.items())
    return EffectMenu(_("When?"), settings)


def _form(effect: Effect) -> object:
    match effect:
        case fx.When():
            return fx.When, effect.nth > 1
        case fx.Dare():
            return fx.Dare, effect.forfeit
    return isinstance(effect, fx.If)


def _wrapper_menus(effect: _Wrapper, players: Players) -> Iterator[EffectMenu]:
    if isinstance(effect, fx.If):
        yield _field(effect, "condition", _("If"), choices.conditions())
        yield _field(effect, "otherwise", _("Otherwise"), choices.alternatives())
    elif isinstance(effect, fx.When) and effect.nth > 1:
        yield _field(effect, "nth", _("Turns"), choices.numbers((2, 3, 4, 5, 8, 12, 20)))
    else:
        if isinstance(effect, fx.When):
            yield _field(effect, "match", _("Cards"), choices.open_matches())
            yield _field(effect, "pile", _("Pile"), choices.piles())
        yield _field(effect, "who", _("Player"), players)
        yield _field(effect, "times", _("How often"), choices.repeats())


def _menu(title: str, settings: Iterable[tuple[str, Effect]]) -> EffectMenu:
    return EffectMenu(f"{title}: …", tuple((f"{title}: {label.strip()}", effect) for label, effect in settings))


def _field(effect: Effect, name: str, title: str, values: Mapping[str, Any]) -> EffectMenu:
    return _menu(title, ((label, replace(effect, **{name: value})) for label, value in values.items()))


def _place(
    title: str, place: Place, build: Callable[[Place], Effect], players: Players, owner: Who = Party.ME
) -> Iterator[EffectMenu]:
    zones = choices.zones().items()
    places = {label: Place(zone, (place.who or owner) if zone in fx.HELD else None) for label, zone in zones}
    yield _menu(title, ((label, build(other)) for label, other in places.items()))
    if place.zone in fx.HELD:
        yield _menu(_("Whose"), ((label, build(Place(place.zone, who))) for label, who in players.items()))


def _cards(title: str, cards: Cards, build: Callable[[Cards], Effect], players: Players) -> Iterator[EffectMenu]:
    yield from _place(title, cards.place, lambda place: build(replace(cards, place=place)), players)
    whole = replace(cards, rest=False)
    taken = ((label, build(replace(whole, take=take, count=n))) for label, (take, n) in choices.amounts().items())
    yield EffectMenu(_("How many?"), tuple(taken))
    yield _menu(_("Cards"), ((label, build(replace(cards, match=m))) for label, m in choices.matches().items()))


def _player_menus(effect: fx.MoveCards, players: Players) -> list[EffectMenu]:
    """Transfers that go together, such as losing an objective and drawing one, must keep to the same player."""

    def with_player(old: Who, new: Who) -> Effect:
        def at(place: Place) -> Place:
            return Place(place.zone, new) if place.who == old else place

        return fx.MoveCards(
            tuple(replace(t, cards=replace(t.cards, place=at(t.cards.place)), to=at(t.to)) for t in effect.transfers)
        )

    named = (place.who for transfer in effect.transfers for place in (transfer.cards.place, transfer.to))
    return [
        _menu(_("Player"), ((label, with_player(old, new)) for label, new in players.items()))
        for old in dict.fromkeys(who for who in named if who and who not in fx.BY_OWNER)
    ]


def _move_menus(effect: fx.MoveCards, players: Players) -> list[EffectMenu]:
    transfer, *rest = effect.transfers

    def build(**changes: Any) -> Effect:
        return fx.MoveCards((replace(transfer, **changes), *rest))

    source = _cards(_("From"), transfer.cards, lambda cards: build(cards=cards), players)
    receivers = players | choices.neighbours() if transfer.cards.place.zone in fx.HELD else players
    return [*source, *_place(_("To"), transfer.to, lambda place: build(to=place), receivers)]


def _swapped(effect: Effect) -> tuple[Cards, Cards] | None:
    match effect:
        case fx.MoveCards(transfers=(one, other)) if effect == idioms.swap(one.cards, other.cards):
            return one.cards, other.cards
    return None


def _swap_menus(one: Cards, other: Cards, players: Players) -> list[EffectMenu]:
    def unlike(side: Cards) -> Who:
        """Whose hand or objectives the opposite side starts as."""
        someone = next(who for who in players.values() if isinstance(who, tuple))
        return someone if side.place.who is Party.ME else Party.ME

    return [
        *_place(_("Swap"), one.place, lambda at: idioms.swap(replace(one, place=at), other), players, unlike(other)),
        *_place(_("With"), other.place, lambda at: idioms.swap(one, replace(other, place=at)), players, unlike(one)),
    ]
