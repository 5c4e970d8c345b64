"""The checks of `freemove doctor`. None of them changes anything."""

from msgspec import Struct


class Finding(Struct, frozen=True):
    text: str
    fix: str = ""
    """What to do about it, if it is a fault."""
