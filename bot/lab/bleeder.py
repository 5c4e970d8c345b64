"""What the lab measures in Bleeder."""

from collections.abc import Iterator

from bot.lab.figures import Figure, Observation
from bot.lab.trial import Subject, Trial
from bot.players.bleeder import PLAYERS
from bot.players.bleeder.paramedic import Paramedic
from bot.players.bleeder.triage import sharp_plan

WIN_RATE = Figure("win_rate", "Games won", rate=True, words=("harder", "easier"))
CLOSED = Figure("wounds_closed", "Wounds closed")
ARTERIES = Figure("arteries", "Arteries a game")
SETTLED = Figure("certain_after", "Turns until the result is certain", words=("decided sooner", "in doubt for longer"))


def observe(trial: Trial, seats: list[int]) -> Iterator[Observation]:
    report = trial.game.report()
    yield Observation(WIN_RATE, report["won"])
    yield Observation(CLOSED, report["closed"])
    yield Observation(ARTERIES, report["arteries"])
    yield Observation(SETTLED, trial.game.view().certain_after)


ROTA = Paramedic(sharp_plan, mute=True)
"""Chooses cards as `sharp` does, but never signals: the seats take turns to play the safe hearts."""

SUBJECT = Subject({**PLAYERS, "rota": ROTA}, observe, (WIN_RATE, CLOSED, ARTERIES))
