"""Duel's entry, as it would stand in bot/games.py."""

from bot.domain.game_spec import GameSpec
from bot.games import Registration
from bot.players.contract import LEVELS
from tests.third_game.cog import highest_first
from tests.third_game.game import Duel

DUEL = Registration(
    GameSpec(Duel, dict.fromkeys(LEVELS, highest_first)), "tests.third_game.face:DuelFace", "tests.third_game.cog"
)
