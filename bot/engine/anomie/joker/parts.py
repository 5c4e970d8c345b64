"""Looking inside effects, and filling in the players that they leave open. Fields are found by their types."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar, get_args

from msgspec.structs import fields, replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Effect, Effects, Party, Who

D = TypeVar("D", bound=fx.Data)
_OWN_ACTOR = fx.Lasting | fx.ForEach


def inner(effect: Effect) -> Effects:
    """The effects that this one holds."""
    return tuple(held for name in _fields(type(effect), Effects) for held in getattr(effect, name))


def nested(effects: Iterable[Effect], later: bool = True) -> Iterator[Effect]:
    """These effects and all that they hold, outermost first. Without `later`, not what rules and dares hold."""
    for effect in effects:
        yield effect
        if later or not isinstance(effect, fx.Lasting):
            yield from nested(inner(effect), later)


def parts(node: fx.Data) -> Iterator[fx.Data]:
    """An effect and every piece of its own data, leaving out the effects that it holds."""
    yield node
    for name in node.__struct_fields__:
        value = getattr(node, name)
        for child in value if isinstance(value, tuple) else (value,):
            if isinstance(child, fx.Data) and not isinstance(child, fx.Operation):
                yield from parts(child)


@lru_cache(maxsize=4096)
def parties(node: fx.Data, unused: bool = False) -> tuple[Who, ...]:
    """The players named in an effect's own data. With `unused`, also a picker or a `whose` that has no part to play."""
    named = (part for part in parts(node) if unused or not _is_idle(part))
    return tuple(who for part in named for name in _fields(type(part), Party) if (who := getattr(part, name)))


def names_actor(effect: Effect) -> bool:
    held = () if isinstance(effect, _OWN_ACTOR) else inner(effect)
    return any(who in fx.BY_ACTOR for who in parties(effect)) or any(map(names_actor, held))


def players_in(effects: Effects, later: bool = True) -> set[Who]:
    return {who for effect in nested(effects, later) for who in parties(effect)}


def with_actor(effects: Effects, seats: Callable[[Who], tuple[int, ...]]) -> Effects:
    """With seats in place of the actor's parties. `seats` resolves parties from the actor's own seat."""
    return with_players(effects, {who: seats(own) for who, own in fx.BY_ACTOR.items()}, but_inside=_OWN_ACTOR)


def with_players(effects: Effects, changes: Mapping[Who, Who], but_inside: Any = ()) -> Effects:
    def fill(part: D) -> D:
        named = {name: getattr(part, name) for name in _fields(type(part), Party) if not _is_idle(part)}
        return replace(part, **{name: changes[who] for name, who in named.items() if who in changes})

    if players_in(effects).isdisjoint(changes):
        return effects
    return tuple(rewritten(effect, fill, lambda part: not isinstance(part, but_inside)) for effect in effects)


def rewritten(node: D, change: Callable[[Any], Any], enter: Callable[[fx.Data], bool]) -> D:
    """With `change` made to each piece of data, looking inside only those that pass `enter`."""

    def visit(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(visit, value))
        return rewritten(value, change, enter) if isinstance(value, fx.Data) else value

    if enter(node):
        node = replace(node, **{name: visit(getattr(node, name)) for name in node.__struct_fields__})
    changed: D = change(node)
    return changed


def _is_idle(part: fx.Data) -> bool:
    if isinstance(part, fx.Cards):
        return part.take is not fx.Take.PICKED
    return isinstance(part, fx.Match) and part.like is None


@cache
def _fields(kind: type[fx.Data], holding: object) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if holding in (field.type, *get_args(field.type)))
