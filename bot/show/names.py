"""What each seat is called."""

from collections import Counter
from collections.abc import Sequence

from bot.domain.tables import Seat, TableState
from bot.show.text import clean, shorten

NAME_LENGTH = 24
COMPUTERS = (
    *("Sprocket", "Widget", "Gizmo", "Rivet", "Dynamo", "Pixel"),
    *("Ratchet", "Toggle", "Gasket", "Servo", "Piston", "Fuse"),
)


def distinct(names: Sequence[str]) -> tuple[str, ...]:
    """Names that can be seen and told apart, by adding seat numbers where they could not."""
    visible = [shorten(clean(name), NAME_LENGTH) or f"Seat {n}" for n, name in enumerate(names, 1)]
    uses = Counter(name.casefold() for name in visible)
    if len(uses) == len(visible):
        return tuple(visible)
    numbered = [f"{name} ({n})" if uses[name.casefold()] > 1 else name for n, name in enumerate(visible, 1)]
    # Someone may have named themselves "Sam (2)".
    clash = len({name.casefold() for name in numbered}) < len(numbered)
    return tuple(f"{name} ({n})" for n, name in enumerate(visible, 1)) if clash else tuple(numbered)


def seat_names(state: TableState) -> tuple[str, ...]:
    def name(number: int, seat: Seat) -> str:
        if seat.user is not None:
            return state.names.get(seat.user, "")
        return COMPUTERS[(number if seat.badge is None else seat.badge) % len(COMPUTERS)]

    return distinct([name(number, seat) for number, seat in enumerate(state.seats)])
