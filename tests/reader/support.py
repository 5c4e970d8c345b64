from pathlib import Path

from benchmarks.reader_labels import load
from bot.commands.joker import SAMPLE
from bot.engine.anomie.joker.select import bounds_of
from bot.reader import Seating

GAME = SAMPLE.replay()
BOUNDS = bounds_of(GAME.state, 0)
TABLE = Seating.of(tuple(SAMPLE.players), BOUNDS, "en", {"123": 2})
SETS = sorted((Path(__file__).parent / "sets").glob("*.txt"))
EXAMPLES = [example for path in SETS for example in load(path)]
