"""Bleeder's computer players, by level."""

from bot.players.bleeder.paramedic import Paramedic, play_at_random
from bot.players.bleeder.triage import casual_plan, sharp_plan
from bot.players.contract import Players

PLAYERS: Players = {
    "random": play_at_random,
    "casual": Paramedic(casual_plan),
    "sharp": Paramedic(sharp_plan),
}
