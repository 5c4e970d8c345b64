"""Effects as the ranker sees them: a kind, and traits that name no seat, card or number."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import to_builtins

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Effect
from bot.reader.reading import PILE_ZONES

_UNTOLD = ("do", "zone", "then", "otherwise", "stake", "apiece")


@lru_cache(maxsize=4096)
def traits(effect: Effect) -> tuple[str, ...]:
    """Its kind comes first."""
    return _kind(effect), *dict.fromkeys(_fields(to_builtins(effect), type(effect).__name__.lower()))


def _kind(effect: Effect) -> str:
    match effect:
        case fx.MoveCards(transfers=transfers):
            ends = ((transfer.cards.place.zone, transfer.to.zone) for transfer in transfers[:2])
            return ",".join(">".join("pile" if zone in PILE_ZONES else zone for zone in end) for end in ends)
        case fx.Points(amount=amount, payer=payer):
            return f"points{'+' if amount > 0 else '-'}{' paid' * bool(payer)}"
        case fx.Show(cards=cards):
            return f"show {'pile' if cards.place.zone in PILE_ZONES else cards.place.zone}"
    return type(effect).__name__.lower()


def _fields(data: Any, path: str) -> Iterator[str]:
    """Each one that is not at its default."""
    if isinstance(data, dict):
        for name, value in data.items():
            if name == "transfers":
                yield from _fields(value[-1], "move")
            elif name not in _UNTOLD:
                yield from _fields(value, path if name in ("cards", "place", "condition") else f"{path}.{name}")
    elif isinstance(data, tuple | list):
        yield f"{path}={'one' if len(data) == 1 else 'some' if len(data) < 8 else 'most'}"
    elif not path.endswith("amount"):
        yield f"{path}={max(min(data, 2), -1) if isinstance(data, int) else data}"
