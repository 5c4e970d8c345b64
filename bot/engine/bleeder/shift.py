"""The night shift: twelve patients, made from a few complications that all combine.

A record names a patient only by number, so changing one that has been released needs a new rules version.
"""

from msgspec import Struct

from bot.engine.cards import Suit


class Complications(Struct, frozen=True, kw_only=True):
    deep: tuple[int, ...] = ()
    """Ranks whose wounds need one more bandage."""
    allergy: Suit | None = None
    """Bandages of this suit do nothing."""
    blood: int | None = None
    """After each reveal every open wound drains one unit, and the patient dies with the last."""
    urgent: tuple[int, ...] = ()
    """Ranks whose wounds are lost unless they are closed by the end of the turn `due`."""
    due: int = 0
    silent: tuple[int, ...] = ()
    """Turns without signals."""


class Patient(Struct, frozen=True):
    safe_hearts: int
    wounds_to_close: int
    complications: Complications = Complications()


PATIENTS = {n: Patient(2, 11) for n in range(1, 13)}
