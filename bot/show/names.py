"""What each seat is called."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from bot.domain.tables import TableState
from bot.show.language import N_, _, current
from bot.show.text import clean, shorten

NAME_LENGTH = 24
COMPUTERS = (
    *("Sprocket", "Widget", "Gizmo", "Rivet", "Dynamo", "Pixel"),
    *("Ratchet", "Toggle", "Gasket", "Servo", "Piston", "Fuse"),
)


# Translators: single words that make a nickname read as part of a sentence, as in "Everyone gains 10 points".
_MISLEADING = N_(
    "all and anybody anyone computer each every everybody everyone no nobody none others players seat somebody "
    "someone table whoever you"
)

Occupant = tuple[int | None, bool]
"""A seat's user, if it has one, and whether a computer is standing in for them."""


def distinct(names: Sequence[str]) -> tuple[str, ...]:
    """Names that can be seen and told apart, from each other and from plain words, by adding seat numbers."""
    return _distinct(tuple(names), current())


@lru_cache(maxsize=2048)
def _distinct(names: tuple[str, ...], _language: str) -> tuple[str, ...]:
    visible = [visible_name(name, seat) for seat, name in enumerate(names)]
    uses = Counter(name.casefold() for name in visible)
    if len(uses) == len(visible):
        return tuple(visible)
    numbered = [f"{name} ({n})" if uses[name.casefold()] > 1 else name for n, name in enumerate(visible, 1)]
    # Someone may have named themselves "Sam (2)".
    clash = len({name.casefold() for name in numbered}) < len(numbered)
    return tuple(f"{name} ({n})" for n, name in enumerate(visible, 1)) if clash else tuple(numbered)


def visible_name(name: str, seat: int) -> str:
    name = shorten(clean(name), NAME_LENGTH)
    if name in ("", f"Seat {seat + 1}"):
        return _("Seat {n}").format(n=seat + 1)
    misleading = {*_MISLEADING.split(), *_(_MISLEADING).casefold().split()}
    if misleading.isdisjoint(re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", name).casefold())):
        return name
    return _("{name} (seat {n})").format(name=name, n=seat + 1)


def seat_names(state: TableState, occupants: Sequence[Occupant] | None = None) -> tuple[str, ...]:
    """By default, of those who have the seats now."""
    occupants = occupants or [(seat.user, False) for seat in state.seats]
    names = distinct([_name(state, n, occupant[0]) for n, occupant in enumerate(occupants)])
    return tuple(
        _("{name} (computer)").format(name=name) if standing_in else name
        for name, (_user, standing_in) in zip(names, occupants, strict=True)
    )


def _name(state: TableState, seat: int, user: int | None) -> str:
    if user is not None:
        return state.names.get(user, "")
    badge = state.seats[seat].badge
    return COMPUTERS[(seat if badge is None else badge) % len(COMPUTERS)]
