"""CPU time and size of each picture, early, late and at its worst: `python -m benchmarks.pictures`."""

import argparse
import platform
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import PIL
from msgspec.structs import replace
from PIL import Image

from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as do
from bot.engine.anomie.joker.effects import Cards, Party, Place, Take, Transfer, Zone
from bot.engine.anomie.moves import Add, Go, Stop
from bot.engine.bleeder.game import Bleeder
from bot.engine.cards import PACK
from bot.engine.contract import AnyGame
from bot.show.anomie.board import drawn
from bot.show.anomie.ending import scoresheet
from bot.show.bleeder import board as bleeder

NAMES = (
    *("Mika", "Jo 🎲", "Sam_99", "Big Al", "Zoë Ångström", "Наташа", "Ελένη", "さくら"),
    *("Bartholomew the Unready", "𝓕𝓪𝓷𝓬𝔂", "Computer 1", "Computer 2"),
)
LONG_NAMES = tuple(f"{name} of the Long Table" for name in (*NAMES[:7], "Wolfgang", *NAMES[8:]))
RULES = (
    "Clubs count as hearts.",
    "Everyone must speak in rhyme until the next Queen is laid, or else apologise to each card in the deck.",
    "Jo may not lay on IN.",
    "Mika's rule: say ありがとう after every card.",
    "The lowest score wins.",
    "Kings have no power.",
)
RUNS = 30

Draw = Callable[[], bytes]


def played(game: AnyGame, moves: int = 10_000, seed: int = 0) -> Any:
    """The game after this many random moves, or at its end."""
    chance = random.Random(seed)
    while moves and not game.over:
        game.play(chance.choice(game.legal_moves(game.prompts()[0].seat)))
        moves -= 1
    return game


def joker_laid(**options: str) -> Anomie:
    """A table of twelve with 60 cards on the piles, where seat 0 has a spree to make."""
    cards = [str(card) for card in PACK * 2]
    random.Random(0).shuffle(cards)
    position = {
        "hands": [["JOKER"], *([cards.pop(), cards.pop()] for _ in range(11))],
        "objectives": [[cards.pop()] for _ in range(12)],
        "in": cards[:30],
        "out": cards[30:60],
        "deck": cards[60:],
    }
    game = Anomie(12, {"joker": "spree"} | options, position=position)
    game.play(game.parse_move("0 play JOKER in free"))
    return game


def after_spree(*effects: do.Effect, **options: str) -> Anomie:
    game = joker_laid(**options)
    game.play(Go(0))
    for effect in effects:
        game.play(Add(0, (effect,)))
    game.play(Stop(0))
    return game


def fresh_cards(to: Place, many: int = 54) -> do.Effect:
    return do.MoveCards((Transfer(Cards(Place(Zone.NEW), Take.TOP, many), to),))


def bleeder_scenes() -> dict[str, Draw]:
    games = {
        "bleeder board, start": Bleeder(4),
        "bleeder board, late": played(Bleeder(4), 36, seed=3),
        "bleeder board, patient 12": played(Bleeder(4, {"patient": 12}), 12),
        "bleeder ending": played(Bleeder(4), seed=3),
    }
    return {name: bleeder.picture(game.view()).png for name, game in games.items()}


def anomie_scenes() -> dict[str, Draw]:
    four, mine = NAMES[:4], partial(Place, who=Party.ME)
    flooded = after_spree(
        fresh_cards(Place(Zone.IN)),
        fresh_cards(Place(Zone.OUT)),
        do.MoveCards((Transfer(Cards(Place(Zone.DECK)), Place(Zone.IN)),)),
        do.MoveCards((Transfer(Cards(Place(Zone.OBJECTIVES, Party.EACH)), Place(Zone.HAND, Party.ME)),)),
        do.Reverse(),
        do.OpenHand(Party.EACH),
        do.Skip((3,)),
        runs="any",
    )
    joker_aside = replace(flooded.view(), joker=joker_laid().view().joker)
    inflated = after_spree(
        fresh_cards(Place(Zone.OBJECTIVES, Party.EACH)),
        fresh_cards(mine(Zone.OBJECTIVES)),
        do.Points((2,), 1000),
        do.Multiply((2,), 10),
        do.EndGame(),
    )
    return {
        "anomie board, early": partial(drawn, played(Anomie(4), 1).view(), four),
        "anomie board, late": partial(drawn, played(Anomie(4), 32).view(), four, RULES[:1]),
        "anomie board, 12 seats": partial(drawn, played(Anomie(12), 70).view(), NAMES),
        "anomie board, open piles": partial(drawn, played(Anomie(5, {"open_piles": "on"}), 30).view(), NAMES[:5]),
        "anomie board, 108 open": partial(drawn, played(Anomie(12, {"runs": "fixed"}), 75).view(), NAMES),
        "anomie board, 108 cards and rules": partial(
            drawn, played(Anomie(12, {"runs": "fixed"})).view(), NAMES, RULES[1:2] * 5
        ),
        "anomie board, worst": partial(drawn, joker_aside, LONG_NAMES, RULES[1:]),
        "anomie ending": partial(scoresheet, played(Anomie(4)).view(), four),
        "anomie ending, 12 seats": partial(scoresheet, played(Anomie(12)).view(), NAMES),
        "anomie ending, worst": partial(scoresheet, inflated.view(), NAMES),
    }


def milliseconds(draw: Draw) -> float:
    """CPU time of one drawing."""
    start = time.process_time()
    draw()
    return (time.process_time() - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="also write each picture there")
    folder = parser.parse_args().save
    print(f"Python {platform.python_version()}, Pillow {PIL.__version__}, {platform.machine()}")
    print(f"First: with only the rows above drawn. Median: of {RUNS} more.\n")
    print(f"{'picture':34}{'first ms':>9}{'median ms':>11}{'KB':>7}{'height':>8}")
    for name, draw in (bleeder_scenes() | anomie_scenes()).items():
        first, *rest = (milliseconds(draw) for _ in range(RUNS + 1))
        png = draw()
        height = Image.open(BytesIO(png)).height // 2
        print(f"{name:34}{first:9.1f}{statistics.median(rest):11.1f}{len(png) / 1000:7.1f}{height:8}")
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{name.replace(',', '').replace(' ', '-')}.png").write_bytes(png)


if __name__ == "__main__":
    main()
