"""Anomie's computer players, by level."""

from bot.players.anomie import casual, sharp
from bot.players.anomie.conduct import Conduct
from bot.players.contract import Players

PLAYERS: Players = {
    "random": Conduct(casual.at_random),
    "casual": Conduct(casual.choose),
    "sharp": Conduct(sharp.choose),
}
