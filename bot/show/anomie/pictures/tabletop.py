"""What the board's picture is drawn from."""

from msgspec import Struct

from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.options import Rules
from bot.engine.anomie.view import PileView, SeatView, View


class Tabletop(Struct, frozen=True):
    """Only the parts of a view that are drawn, so that a picture is not redrawn when some other part changes."""

    rules: Rules
    turn: int
    direction: int
    order: tuple[int, ...]
    deck: int
    piles: dict[Pile, PileView]
    seats: tuple[SeatView, ...]
    victim: int | None

    @classmethod
    def of(cls, view: View) -> "Tabletop":
        return cls(*(getattr(view, field) for field in cls.__struct_fields__))
