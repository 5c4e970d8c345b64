"""The night shift: twelve patients, made from a few complications that all combine.

A record names a patient only by number, so changing one that has been released needs a new rules version.
"""

from msgspec import Struct

from bot.engine.cards import ACE, JACK, KING, QUEEN, Suit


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


_COURT, _LOW = (JACK, QUEEN, KING), (ACE, 2, 3)

PATIENTS = {
    1: Patient(2, 11),
    2: Patient(1, 10),
    3: Patient(1, 10, Complications(urgent=_LOW, due=4)),
    4: Patient(1, 10, Complications(blood=26)),
    5: Patient(1, 11, Complications(allergy=Suit.SPADES)),
    6: Patient(1, 11, Complications(deep=_COURT)),
    7: Patient(1, 11, Complications(silent=(4, 8))),
    8: Patient(1, 11, Complications(deep=_COURT, blood=26)),
    9: Patient(1, 11, Complications(urgent=_LOW, due=5, blood=20)),
    10: Patient(1, 11, Complications(allergy=Suit.DIAMONDS, blood=24)),
    11: Patient(1, 11, Complications(allergy=Suit.CLUBS, urgent=_LOW, due=6, blood=23)),
    12: Patient(1, 12, Complications(deep=_COURT, urgent=(ACE, 2), due=5, blood=25, silent=(8,))),
}
"""Tuned in the lab: docs/playtests.md has the figures."""
