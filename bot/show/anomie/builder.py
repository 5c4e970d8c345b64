"""Building a Joker's effect from menus: ready-made ideas, and menus that vary any effect."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.check import check_effects
from bot.engine.anomie.joker.effects import Cards, Effect, Match, Party, Place, Take, Who, Zone
from bot.engine.cards import BLACK, RED, Suit
from bot.engine.errors import IllegalMoveError
from bot.show.anomie.fouls import FOULS
from bot.show.cards import SUIT_NAMES
from bot.show.text import counted, signed

MOVER = idioms.move(idioms.top(idioms.OUT), idioms.IN)
ZONES = {
    Zone.IN: "the IN pile",
    Zone.OUT: "the OUT pile",
    Zone.DECK: "the deck",
    Zone.HAND: "a hand",
    Zone.OBJECTIVES: "objectives",
    Zone.PILES: "both piles",
    Zone.GONE: "out of the game",
}
AMOUNTS = {
    "All of them": (Take.ALL, 1),
    **{counted(n, "The top card", "The top {n}"): (Take.TOP, n) for n in (1, 2, 3, 5, 10, 20)},
    **{counted(n, "The bottom card", "The bottom {n}"): (Take.BOTTOM, n) for n in (1, 3, 5)},
    **{f"{n} at random": (Take.RANDOM, n) for n in (1, 2, 3)},
    **{f"{n} that I pick": (Take.PICKED, n) for n in (1, 2, 3)},
    "A random half": (Take.HALF, 1),
}
MATCHES = {
    "Any cards": fx.ANY,
    **{f"Only {SUIT_NAMES[suit]}": Match((suit,)) for suit in Suit},
    "Only red: hearts and diamonds": Match(RED),
    "Only black: clubs and spades": Match(BLACK),
    "Only Jacks, Queens and Kings": Match(ranks=(11, 12, 13)),
    "Only Aces": Match(ranks=(1,)),
    "Only jokers": Match(ranks=(0,)),
    "Only face-down cards": Match(face=fx.Face.DOWN),
    **{f"Only my objective's {aspect}": Match(like=aspect) for aspect in fx.Aspect},
}


class Idea(Struct, frozen=True):
    label: str
    emoji: str
    effect: Effect


class EffectMenu(Struct, frozen=True):
    """One menu. Each setting is the whole effect as it would then be."""

    prompt: str
    settings: tuple[tuple[str, Effect], ...]


def ideas(bounds: Bounds) -> list[Idea]:
    """Those that this table allows. They start aimed at the next player."""
    them = bounds.seats(Party.LEFT)
    every = [
        Idea("Swap the piles", "🔄", idioms.swap(idioms.IN, idioms.OUT)),
        Idea("Destroy OUT", "🔥", idioms.move(idioms.OUT, idioms.GONE)),
        Idea("Take a hand", "✊", idioms.move(idioms.hand(them), idioms.hand())),
        Idea("Swap hands", "🤝", idioms.swap(idioms.hand(), idioms.hand(them))),
        Idea("Pass hands round", "🎠", idioms.pass_round(Zone.HAND)),
        Idea("Swap objectives", "🎯", idioms.swap(idioms.objectives(), idioms.objectives(them))),
        Idea("Peek", "👀", fx.Show(Cards(idioms.objectives(them)))),
        Idea("Skip a player", "⏭️", fx.Skip(them)),
        Idea("Go again", "🔁", fx.ExtraTurns()),
        Idea("Points", "💰", fx.Points(Party.ME, 3)),
        Idea("Move cards", "📦", MOVER),
    ]
    return [idea for idea in every if objection((idea.effect,), bounds) is None]


def objection(effects: fx.Effects, bounds: Bounds) -> str | None:
    try:
        check_effects(effects, bounds)
    except IllegalMoveError as error:
        return FOULS[error.foul]
    return None


def effect_menus(effect: Effect, names: Sequence[str], seat: int) -> list[EffectMenu]:
    """The menus that vary this effect. One with nothing to vary gets those for moving cards."""
    players: dict[str, Who] = {"me": Party.ME, "everyone": Party.EACH, "everyone else": Party.OTHERS}
    players |= {f"{name} ": (other,) for other, name in enumerate(names) if other != seat}
    match effect:
        case fx.MoveCards(transfers=(one, other)) if effect == idioms.swap(one.cards, other.cards):
            return list(_swap(one.cards, other.cards, players))
        case fx.MoveCards(transfers=(_, _, *_)):
            return list(_player_menus(effect, players)) or list(_move_menus(effect, players))
        case fx.MoveCards():
            return list(_move_menus(effect, players))
        case fx.Show():
            shown = _cards("Show", effect.cards, lambda cards: replace(effect, cards=cards), players)
            return [*shown, _field("Show them to {}", effect, "to", players.items())]
    found = []
    if hasattr(effect, "who"):
        found.append(_field("Player: {}", effect, "who", players.items()))
    if isinstance(effect, fx.Points):
        amounts = (1, 2, 3, 5, 10, 20, -1, -2, -3, -5, -10, -20)
        found.append(_field("Points: {}", effect, "amount", ((signed(n), n) for n in amounts)))
    if isinstance(effect, fx.Skip | fx.ExtraTurns | fx.ClosePile):
        found.append(_field("Turns: {}", effect, "turns", ((str(n), n) for n in range(1, fx.MAX_TURNS + 1))))
    return found or list(_move_menus(MOVER, players))


def _menu(pattern: str, settings: Iterable[tuple[str, Effect]]) -> EffectMenu:
    return EffectMenu(pattern.format("…"), tuple((pattern.format(label.strip()), effect) for label, effect in settings))


def _field(pattern: str, effect: Effect, name: str, values: Iterable[tuple[str, Any]]) -> EffectMenu:
    return _menu(pattern, ((label, replace(effect, **{name: value})) for label, value in values))


def _place(lead: str, place: Place, build: Callable[[Place], Effect], players: dict[str, Who]) -> Iterator[EffectMenu]:
    places = {words: Place(zone, (place.who or Party.ME) if zone in fx.HELD else None) for zone, words in ZONES.items()}
    yield _menu(f"{lead}: {{}}", ((words, build(other)) for words, other in places.items()))
    if place.zone in fx.HELD:
        yield _menu("Belonging to {}", ((words, build(Place(place.zone, who))) for words, who in players.items()))


def _cards(lead: str, cards: Cards, build: Callable[[Cards], Effect], players: dict[str, Who]) -> Iterator[EffectMenu]:
    yield from _place(lead, cards.place, lambda place: build(replace(cards, place=place)), players)
    taken = ((words, build(replace(cards, take=take, count=count))) for words, (take, count) in AMOUNTS.items())
    yield EffectMenu("How many?", tuple(taken))
    yield EffectMenu("Which cards?", tuple((words, build(replace(cards, match=m))) for words, m in MATCHES.items()))


def _player_menus(effect: fx.MoveCards, players: dict[str, Who]) -> Iterator[EffectMenu]:
    """Transfers that go together, such as losing an objective and drawing one, must keep to the same player."""

    def with_player(old: Who, new: Who) -> Effect:
        def at(place: Place) -> Place:
            return Place(place.zone, new) if place.who == old else place

        return fx.MoveCards(
            tuple(replace(t, cards=replace(t.cards, place=at(t.cards.place)), to=at(t.to)) for t in effect.transfers)
        )

    named = (place.who for transfer in effect.transfers for place in (transfer.cards.place, transfer.to))
    for old in dict.fromkeys(who for who in named if who and who not in fx.BY_OWNER):
        yield _menu("Player: {}", ((words, with_player(old, new)) for words, new in players.items()))


def _move_menus(effect: fx.MoveCards, players: dict[str, Who]) -> Iterator[EffectMenu]:
    transfer, *rest = effect.transfers

    def build(**changes: Any) -> Effect:
        return fx.MoveCards((replace(transfer, **changes), *rest))

    yield from _cards("From", transfer.cards, lambda cards: build(cards=cards), players)
    if transfer.cards.place.zone in fx.HELD:
        players = players | {"the holder's left": Party.OWNERS_LEFT, "the holder's right": Party.OWNERS_RIGHT}
    yield from _place("To", transfer.to, lambda place: build(to=place), players)


def _swap(one: Cards, other: Cards, players: dict[str, Who]) -> Iterator[EffectMenu]:
    yield from _place("Swap", one.place, lambda place: idioms.swap(replace(one, place=place), other), players)
    yield from _place("With", other.place, lambda place: idioms.swap(one, replace(other, place=place)), players)
