"""Building a Joker's move with no typing: ready-made ideas, and the menus that vary an effect."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.check import check_effects
from bot.engine.anomie.joker.effects import Aspect, Cards, Effect, Match, Party, Pile, Place, Take, Who, Zone
from bot.engine.anomie.joker.parts import rewritten
from bot.engine.cards import ACE, BLACK, JACK, JOKER_RANK, KING, QUEEN, RED, Suit
from bot.engine.errors import IllegalMoveError
from bot.show.anomie.fouls import FOULS
from bot.show.cards import rank_name, suit_name
from bot.show.language import _
from bot.show.text import counted, listed, signed

_MOVER = idioms.move(idioms.top(idioms.OUT), idioms.IN)
_POINTS = {signed(n): n for n in (1, 2, 3, 5, 10, 20, -1, -2, -3, -5, -10, -20, 4, -4)}
_FACTORS = {f"×{n}".replace("-", "−"): n for n in (0, 2, 3, -1)}
_Wrapper = fx.When | fx.If | fx.Dare
_Players = dict[str, Who]
_Field = tuple[str, str, Mapping[str, Any]]
"""A field's name, its menu's title, and its values by label."""


class Idea(Struct, frozen=True):
    label: str
    emoji: str
    effect: Effect
    quick: bool = False
    """Whether it is good as it stands, and gets a button."""


class EffectMenu(Struct, frozen=True):
    """Each setting is the whole effect as it would then be. Buttons go by position, so new settings go last."""

    prompt: str
    settings: tuple[tuple[str, Effect], ...]
    timing: bool = False
    """Whether it changes when the effect happens, rather than what happens."""


def ideas(bounds: Bounds) -> list[Idea]:
    """Those that this table allows. They start aimed at the next player."""
    them = bounds.seats(Party.LEFT)
    every = [
        Idea(_("Swap the piles"), "🔄", idioms.swap(idioms.IN, idioms.OUT), quick=True),
        Idea(_("Destroy OUT"), "🔥", idioms.move(idioms.OUT, idioms.GONE), quick=True),
        Idea(_("Take a hand"), "✊", idioms.move(idioms.hand(them), idioms.hand()), quick=True),
        Idea(_("Swap hands"), "🤝", idioms.swap(idioms.hand(), idioms.hand(them)), quick=True),
        Idea(_("Pass hands"), "🎠", idioms.pass_round(Zone.HAND), quick=True),
        Idea(_("Swap objectives"), "🎯", idioms.swap(idioms.objectives(), idioms.objectives(them)), quick=True),
        Idea(_("Peek"), "👀", fx.Show(Cards(idioms.objectives(them))), quick=True),
        Idea(_("Skip a player"), "⏭️", fx.Skip(them), quick=True),
        Idea(_("Go again"), "🔁", fx.ExtraTurns(), quick=True),
        Idea(_("Points"), "💰", fx.Points(Party.ME, 3), quick=True),
        Idea(_("Move cards"), "📦", _MOVER, quick=True),
        Idea(_("A lasting rule"), "⚡", fx.When((fx.Points(Party.ACTOR, -4),), Match(ranks=(QUEEN,)))),
        Idea(_("A countdown"), "💣", idioms.after(3, idioms.move(idioms.IN, idioms.GONE))),
        Idea(_("A dare"), "🎲", fx.Dare((fx.Points(Party.ACTOR, 5),))),
        Idea(_("Ban some cards"), "🚫", fx.Forbid(Match((Suit.HEARTS,)), Pile.OUT)),
        Idea(_("Change what cards score"), "💎", fx.Worth(2, Match((Suit.SPADES,)))),
        Idea(_("Borrow a power"), "👑", fx.Borrow(13, them)),
        Idea(_("Change a power"), "✨", fx.Empower(Match(ranks=(KING,)), 0)),
        Idea(_("Swap seats"), "🪑", fx.SwapSeats(Party.ME, them)),
        Idea(_("Sit someone out"), "💤", fx.SitOut(them)),
        Idea(_("Take back the last card"), "↩️", idioms.take_back()),
        Idea(_("See the scores"), "🔮", fx.ShowScores()),
        Idea(_("Reverse the order"), "🔃", fx.Reverse()),
        Idea(_("Repeal a rule"), "🧹", fx.Repeal()),
    ]
    return [idea for idea in every if objection((idea.effect,), bounds) is None]


def objection(effects: fx.Effects, bounds: Bounds) -> str | None:
    try:
        check_effects(effects, bounds)
    except IllegalMoveError as error:
        return _(FOULS[error.foul])
    return None


def swaps_with_itself(effect: Effect, bounds: Bounds) -> bool:
    def same(one: Who | None, other: Who | None) -> bool:
        return one == other or bool(one and other and bounds.seats(one) == bounds.seats(other) != ())

    if isinstance(effect, _Wrapper):
        return swaps_with_itself(_action(effect), bounds)
    if sides := _swapped(effect):
        one, other = sides[0].place, sides[1].place
        return one.zone is other.zone and same(one.who, other.who)
    return isinstance(effect, fx.SwapSeats | fx.SwapScores) and same(effect.who, effect.other)


def effect_menus(effect: Effect, names: Sequence[str], seat: int) -> list[EffectMenu]:
    """The menus for what happens, then those for when. An effect with nothing to vary gets those for moving cards."""
    # The space keeps a player who is called "me" apart.
    named: _Players = {f"{name} ": (other,) for other, name in enumerate(names) if other != seat}
    players = {_("me"): Party.ME, _("everyone"): Party.EACH, _("everyone else"): Party.OTHERS, **named}
    actors = {
        _("whoever sets it off"): Party.ACTOR,
        _("the player after them"): Party.ACTORS_LEFT,
        _("a player they choose"): Party.CHOSEN,
    }
    what = _menus(effect, players | actors if isinstance(effect, _Wrapper) else players)
    when = [_timing_menu(effect), *(_field_menus(effect, players) if isinstance(effect, _Wrapper) else ())]
    return [*what, *(replace(menu, timing=True) for menu in when)]


def _menus(effect: Effect, players: _Players) -> list[EffectMenu]:
    if isinstance(effect, fx.MoveCards):
        if sides := _swapped(effect):
            return _swap_menus(*sides, players)
        return (_player_menus(effect, players) if effect.transfers[1:] else []) or _move_menus(effect, players)
    if isinstance(effect, fx.Show):
        shown = _cards(_("Show"), effect.cards, lambda cards: replace(effect, cards=cards), players)
        return [*shown, *_field_menus(effect, players)]
    if isinstance(effect, _Wrapper):
        return [
            EffectMenu(menu.prompt, tuple((label, _with_action(effect, new)) for label, new in menu.settings))
            for menu in _menus(_action(effect), players)
        ]
    return _field_menus(effect, players) or _move_menus(_MOVER, players)


def _field_menus(effect: Effect, players: _Players) -> list[EffectMenu]:
    """One for each of the effect's own fields that can be varied."""
    who, other = ("who", _("Player"), players), ("other", _("With"), players)
    # Only the kinds of card that anyone can check as one is laid.
    shown = {label: match for label, match in _matches().items() if not (match.like or match.face)}
    cards = ("match", _("Cards"), shown | {rank_name(rank): Match(ranks=(rank,)) for rank in range(2, 11)})
    pile = ("pile", _("Pile"), {_("both piles"): None, **{pile.name: pile for pile in Pile}})
    times, delay = ("times", _("Multiply by"), _FACTORS), ("nth", _("Turns"), _numbers((2, 3, 4, 5, 8, 12, 20)))
    repeats = {counted(n, "once", "{n} times"): n for n in (1, 2, 3, 5)}
    often = ("times", _("How often"), repeats | {_("for good"): None})
    span = ("turns", _("Turns"), {**_numbers((1, 2, 3, 5)), _("for good"): None})
    turns = ("turns", _("Turns"), _numbers(range(1, fx.MAX_TURNS + 1)))
    suits = {suit_name(suit): suit for suit in Suit}
    borrowed = {rank_name(rank): rank for rank in (JACK, QUEEN, KING, ACE)}
    powers = borrowed | {rank_name(JOKER_RANK): JOKER_RANK}
    by_kind: dict[Any, list[_Field]] = {
        fx.Points: [who, ("amount", _("Points"), _POINTS)],
        fx.SetScore | fx.LimitScore: [who, ("score", _("Points"), {"0": 0, **_POINTS})],
        fx.Multiply: [who, times],
        fx.SwapScores | fx.CopyScore | fx.SwapSeats: [who, other],
        fx.PoolScores | fx.OpenHand | fx.Protect | fx.SitOut | fx.ForEach: [who],
        fx.Worth: [who, cards, times, pile],
        fx.CountAs: [("suit", _("Cards"), suits), ("counts_as", _("Count as"), suits)],
        fx.ClosePile: [who, span],
        fx.Skip | fx.ExtraTurns: [who, turns],
        fx.Look: [("to", _("Seen by"), players)],
        fx.HandSize: [who, ("size", _("Cards"), _numbers(range(1, fx.MAX_HAND_SIZE + 1)))],
        fx.EndGame: [("winner", _("Winner"), {_("the highest score"): None, **players})],
        fx.Repeal: [cards, ("every", _("Rules"), {_("the newest"): False, _("all of them"): True})],
        fx.Forbid: [cards, pile, who, span],
        fx.Borrow: [("power", _("Power"), borrowed), ("target", _("Player"), players)],
        fx.Empower: [cards, ("power", _("Power"), powers)],
        fx.PowerOff: [("ranks", _("Power"), {label: (rank,) for label, rank in powers.items()})],
        fx.When: [delay] if isinstance(effect, fx.When) and effect.nth > 1 else [cards, pile, who, often],
        fx.Dare: [who, often],
        fx.If: _condition_fields(),
    }
    return [
        _menu(title, ((label, replace(effect, **{name: value})) for label, value in values.items()))
        for kind, fields in by_kind.items()
        if isinstance(effect, kind)
        for name, title, values in fields
    ]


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


def _condition_fields() -> list[_Field]:
    conditions = {
        _("a coin lands heads"): fx.Chance(),
        _("my objective is red"): fx.Has(Cards(idioms.objectives()), Match(RED)),
        _("my objective is black"): fx.Has(Cards(idioms.objectives()), Match(BLACK)),
        _("IN is the bigger pile"): fx.Has(Cards(idioms.IN), than=Cards(idioms.OUT)),
        _("OUT is the bigger pile"): fx.Has(Cards(idioms.OUT), than=Cards(idioms.IN)),
        _("I am winning"): fx.Is(Party.ME, Party.MOST_POINTS),
        _("I am losing"): fx.Is(Party.ME, Party.LEAST_POINTS),
    }
    alternatives = {
        _("nothing happens"): (),
        _("I lose 3 points"): (fx.Points(Party.ME, -3),),
        _("I miss a turn"): (fx.Skip(Party.ME),),
        _("Swap the piles"): (idioms.swap(idioms.IN, idioms.OUT),),
    }
    return [("condition", _("If"), conditions), ("otherwise", _("Otherwise"), alternatives)]


def _menu(title: str, settings: Iterable[tuple[str, Effect]]) -> EffectMenu:
    return EffectMenu(f"{title}: …", tuple((f"{title}: {label.strip()}", effect) for label, effect in settings))


def _place(
    title: str, place: Place, build: Callable[[Place], Effect], players: _Players, owner: Who = Party.ME
) -> Iterator[EffectMenu]:
    zones = {
        _("the IN pile"): Zone.IN,
        _("the OUT pile"): Zone.OUT,
        _("the deck"): Zone.DECK,
        _("a hand"): Zone.HAND,
        _("objectives"): Zone.OBJECTIVES,
        _("both piles"): Zone.PILES,
        _("out of the game"): Zone.GONE,
        _("the last card laid"): Zone.LAID,
    }.items()
    places = {label: Place(zone, (place.who or owner) if zone in fx.HELD else None) for label, zone in zones}
    yield _menu(title, ((label, build(other)) for label, other in places.items()))
    if place.zone in fx.HELD:
        yield _menu(_("Whose"), ((label, build(Place(place.zone, who))) for label, who in players.items()))


def _cards(title: str, cards: Cards, build: Callable[[Cards], Effect], players: _Players) -> Iterator[EffectMenu]:
    yield from _place(title, cards.place, lambda place: build(replace(cards, place=place)), players)
    amounts = {
        _("All of them"): (Take.ALL, 1),
        **{counted(n, "The top card", "The top {n}"): (Take.TOP, n) for n in (1, 2, 3, 5, 10, 20)},
        **{counted(n, "The bottom card", "The bottom {n}"): (Take.BOTTOM, n) for n in (1, 3, 5)},
        **{counted(n, "{n} at random", "{n} at random"): (Take.RANDOM, n) for n in (1, 2, 3)},
        **{counted(n, "{n} that I pick", "{n} that I pick"): (Take.PICKED, n) for n in (1, 2, 3)},
        _("A random half"): (Take.HALF, 1),
    }
    whole = replace(cards, rest=False)
    taken = ((label, build(replace(whole, take=take, count=n))) for label, (take, n) in amounts.items())
    yield EffectMenu(_("How many?"), tuple(taken))
    yield _menu(_("Cards"), ((label, build(replace(cards, match=m))) for label, m in _matches().items()))


def _player_menus(effect: fx.MoveCards, players: _Players) -> list[EffectMenu]:
    """Transfers that go together, such as losing an objective and drawing one, must keep to the same player."""

    def with_player(old: Who, new: Who) -> Effect:
        moved = {Place(zone, old): Place(zone, new) for zone in Zone}
        return rewritten(effect, lambda part: moved.get(part, part), enter=lambda part: True)

    named = (place.who for transfer in effect.transfers for place in (transfer.cards.place, transfer.to))
    return [
        _menu(_("Player"), ((label, with_player(old, new)) for label, new in players.items()))
        for old in dict.fromkeys(who for who in named if who and who not in fx.BY_OWNER)
    ]


def _move_menus(effect: fx.MoveCards, players: _Players) -> list[EffectMenu]:
    transfer, *rest = effect.transfers

    def build(**changes: Any) -> Effect:
        return fx.MoveCards((replace(transfer, **changes), *rest))

    source = _cards(_("From"), transfer.cards, lambda cards: build(cards=cards), players)
    neighbours = {_("the holder's left"): Party.OWNERS_LEFT, _("the holder's right"): Party.OWNERS_RIGHT}
    receivers = players | neighbours if transfer.cards.place.zone in fx.HELD else players
    return [*source, *_place(_("To"), transfer.to, lambda place: build(to=place), receivers)]


def _swapped(effect: Effect) -> tuple[Cards, Cards] | None:
    match effect:
        case fx.MoveCards(transfers=(one, other)) if effect == idioms.swap(one.cards, other.cards):
            return one.cards, other.cards
    return None


def _swap_menus(one: Cards, other: Cards, players: _Players) -> list[EffectMenu]:
    def unlike(side: Cards) -> Who:
        """Whose hand or objectives the opposite side starts as."""
        someone = next(who for who in players.values() if isinstance(who, tuple))
        return someone if side.place.who is Party.ME else Party.ME

    return [
        *_place(_("Swap"), one.place, lambda at: idioms.swap(replace(one, place=at), other), players, unlike(other)),
        *_place(_("With"), other.place, lambda at: idioms.swap(one, replace(other, place=at)), players, unlike(one)),
    ]


def _matches() -> dict[str, Match]:
    def ranks(*some: int) -> dict[str, Match]:
        return {listed([rank_name(rank) for rank in some], "or"): Match(ranks=some)}

    return {
        _("any"): fx.ANY,
        **{suit_name(suit): Match((suit,)) for suit in Suit},
        **{listed([suit_name(suit) for suit in colour]): Match(colour) for colour in (RED, BLACK)},
        **ranks(JACK, QUEEN, KING) | ranks(ACE) | ranks(JOKER_RANK),
        _("face down"): Match(face=fx.Face.DOWN),
        _("my objective's suit"): Match(like=Aspect.SUIT),
        _("my objective's colour"): Match(like=Aspect.COLOUR),
        _("my objective's rank"): Match(like=Aspect.RANK),
        **ranks(JACK) | ranks(QUEEN) | ranks(KING),
    }


def _numbers(values: Iterable[int]) -> dict[str, int]:
    return {str(value): value for value in values}
