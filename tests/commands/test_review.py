"""`freemove review`, from the command line."""

import json

import pytest

from bot.cli import main
from bot.engine.bleeder.game import Bleeder
from bot.lab.trial import Trial
from bot.players.bleeder import PLAYERS

GAME = {
    "game": "bleeder",
    "players": ["Ana", "Ben", "Cy", "Di"],
    "options": {"wounds_to_close": 1},
    "position": {"hands": [["7H", "2C"], ["9H", "7C"], ["3S", "7D"], ["4S", "5S"]]},
}


def game(cards, **changes):
    return GAME | {"moves": [f"{n % 4} play {card}" for n, card in enumerate(cards.split())]} | changes


WON, LOST = game("7H 9H 3S 4S 2C 7C 7D 5S"), game("7H 7C 3S 4S 2C 9H 7D 5S")


@pytest.fixture
def review(tmp_path, capsys):
    def run(*records, flags=()):
        paths = [tmp_path / f"{number}.json" for number in range(len(records))]
        for path, record in zip(paths, records, strict=True):
            path.write_text(json.dumps(record))
        code = main(["review", *map(str, paths), *flags])
        printed = capsys.readouterr()
        return code, printed.out.splitlines(), printed.err.splitlines()

    return run


def test_each_file_gets_a_line_of_json(review):
    code, lines, errors = review(WON, LOST, flags=["--json"])
    assert (code, errors) == (0, [])
    assert list(map(json.loads, lines)) == [
        {"par": 1, "proved": True, "turning_point": None, "closed": 1, "won": True},
        {"par": 1, "proved": True, "turning_point": 1, "closed": 0, "won": False},
    ]


@pytest.mark.parametrize(
    ("record", "ending"),
    [
        (WON, "Par is 1, the best possible with every hand in sight."),
        (LOST, "It slipped on turn 1 (7H 7C 3S 4S). 9H in place of 7C would have kept a win in reach."),
        (LOST | {"options": {"wounds_to_close": 2}}, "No winning line was found."),
    ],
)
def test_a_person_gets_it_in_words(review, record, ending):
    _, [line], _ = review(record)
    assert line.endswith(ending)


def test_a_seeded_game_is_reviewed(review):
    trial = Trial(Bleeder(4, {}, 6))
    trial.run(dict.fromkeys(range(4), PLAYERS["random"]))
    record = GAME | {"options": {}, "position": None, "seed": 6, "moves": list(map(str, trial.moves))}
    _, [line], _ = review(record, flags=["--json"])
    assert json.loads(line)["par"] == 13
    assert json.loads(line)["turning_point"] in range(1, 13)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (game("7H 9H 3S 4S"), "not finished: it stops on turn 2 of 2"),
        (game("7H 7H"), "Move 2"),
        ({"game": "anomie", "players": GAME["players"]}, "Only Bleeder"),
        ([], "not a game record"),
    ],
)
def test_a_record_that_cannot_be_reviewed_gets_one_line_and_the_rest_go_on(review, record, cause):
    code, lines, [error] = review(record, WON, flags=["--json"])
    assert (code, len(lines)) == (1, 1)
    assert "0.json" in error and cause in error
