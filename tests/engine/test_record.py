"""Records, their documentation, and two pinned games."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker.effects import Effect, Operation
from bot.engine.bleeder.game import Bleeder
from bot.engine.dice import Dice
from bot.engine.errors import RulesError
from bot.history.record import MAX_BYTES, MAX_MOVES, parse_record
from tests.engine.support import anomie, play, where

HERE = Path(__file__).parent
MANUAL = (HERE.parents[1] / "docs" / "records.md").read_text(encoding="utf-8")
EFFECTS_MANUAL = (HERE.parents[1] / "docs" / "joker-effects.md").read_text(encoding="utf-8")
EXAMPLE, EXAMPLE_EFFECTS = re.findall(r"```json\n(.*?)```", MANUAL + EFFECTS_MANUAL, re.DOTALL)
POSITION = json.loads(EXAMPLE)["position"]


def example(**changed):
    return json.dumps(json.loads(EXAMPLE) | changed).encode()


def position(**changed):
    return example(position=POSITION | changed)


def bleeder(*hands):
    return example(game="bleeder", position={"hands": hands}, moves=[])


def proposing(effects):
    return example(moves=[f"0 propose {effects}"])


def transcript(name):
    return parse_record((HERE / "transcripts" / f"{name}.json").read_bytes()).replay()


def test_the_example_record():
    assert parse_record(EXAMPLE.encode()).replay().report() == {
        "over": False,
        "position": {
            "hands": [["2C", "5H", "6H"], [], ["AD", "JOKER"], []],
            "objectives": [["7H"], ["9C"], ["4S"], ["QC"]],
            "deck": [],
            "in": ["10D*", "8H", "JH", "7S", "3D*"],
            "out": ["KS"],
        },
        "scores": [5, -1, 0, -1],
        "winners": [],
    }


def test_the_example_effects():
    game = anomie("JOKER | 2C | 3C | 4C", in_="2H", out="3H")
    play(game, "0 play JOKER in free", f"0 propose {EXAMPLE_EFFECTS}")
    assert (where(game)["in_"], where(game)["out"]) == ("JOKER 3H", "2H")
    assert str(game.view(0).glimpses[0].cards) == "(2C,)"


def test_the_manual_writes_each_move_as_the_engine_does():
    written = re.findall(r"^\| `((?:\d|moderator|house) .*?)` \|", MANUAL, re.MULTILINE)
    assert len(written) == 24
    for index, text in enumerate(written):
        assert str((Bleeder if index < 3 else Anomie).parse_move(text)) == text


def test_the_manual_lists_every_effect_and_its_fields():
    assert set(Operation.__subclasses__()) == set(get_args(Effect))
    for kind in get_args(Effect):
        (row,) = re.findall(rf"^\| `{kind.__struct_config__.tag}` \|(.*?)\|", EFFECTS_MANUAL, re.MULTILINE)
        assert tuple(re.findall(r"(?<!\()`(\w+)`", row)) == kind.__struct_fields__


def test_the_manuals_rules_conditions_and_dares_can_be_proposed():
    examples = re.findall(r"^\| [^`]+ \| `(\{.*\})` \|$", EFFECTS_MANUAL, re.MULTILINE)
    assert len(examples) == 4
    game = anomie("JOKER | 2C | 3C | 4C")
    play(game, "0 play JOKER in free", f"0 propose [{','.join(examples)}]")
    assert (len(game.view().in_force), len(game.view().dares)) == (2, 1)


def test_a_record_may_be_saved_and_typed_as_people_do():
    moves = [" 0  PLAY jh In take ", "1 play KS out target 3", "3 discard in"]
    saved = b"\xef\xbb\xbf" + example(game="Anomie", moves=moves, comment="mine") + b"\r\n"
    assert parse_record(saved).replay().report() == parse_record(example()).replay().report()


BROKEN = {
    "not valid JSON: Expecting value": b"",
    "not valid JSON: 'utf-8' codec": b'{"game": "\xff"}',
    "This is not valid JSON: ": b"[" * 100_000,
    "not a game record: Expected `object`, got `array`": b"[]",
    "missing required field `players`": b'{"game": "anomie"}',
    "got `float` - at `$.seed`": example(seed=1.5),
    "surrogates not allowed": example(seed="\ud800"),
    "Record format 2 is unknown": example(format=2),
    "Rules version 99 is unknown": example(rules=99),
    "no field 'Seed'; did you mean 'seed'?": example(Seed=1),
    "no field 'postion'; did you mean 'position'?": example(postion={}),
    "no game 'poker'; the games are bleeder, anomie": example(game="poker"),
    "names seat 4 at move 1": example(seat_changes=[{"move": 1, "seat": 4, "name": "Ed"}]),
    "needs 4 to 12 players, not 1": example(players=["Ana"]),
    "decks must be a whole number from 1 to 2": example(options={"decks": [1]}),
    "2,000,000 bytes at most": b" " * (MAX_BYTES + 1),
    "length <= 20000 - at `$.moves`": example(moves=["0 stop"] * (MAX_MOVES + 1)),
    "'1X' is not a card": position(deck=["1X"]),
    "'5H*' is not a card": position(deck=["5H*"]),
    "too many of JH: this game holds 1": position(deck=["JH"]),
    "too many of JOKER: this game holds 2": position(deck=["JOKER"] * 2),
    "A joker cannot be an objective": position(objectives=[["JOKER"], [], [], []]),
    "lists hands for 1 seats, but there are 4 players": position(hands=[[]]),
    "Expected `array`, got `str` - at `$.deck`": position(deck="5H"),
    "unknown field `a\\nb`": position(**{"a\nb": []}),
    "unknown field `xxxx": position(**{"x" * 5000: []}),
    "the option missions must be classic or all": position(missions=["two_thirds"] * 4),
    "every hand must hold the same number": bleeder(["2H"], [], [], []),
    "too many of 2H": bleeder(["2H"], ["2H"], ["3H"], ["4H"]),
    "Move 2 ('0 play 2C in'): Foul.NOT_YOUR_TURN": example(moves=["0 play JH in", "0 play 2C in"]),
    "Move 1 ('0 play\\nJH'): That is not an Anomie move": example(moves=["0 play\nJH"]),
    "Move 1 ('0 play JH in free'): Only a Jack's power": example(moves=["0 play JH in free"]),
    "That is not a Bleeder move": example(game="bleeder", position=None),
    "effects are malformed: Input data was truncated": proposing("[{"),
    "effects are malformed: Invalid value 'win'": proposing('[{"do": "win"}]'),
    "Expected `int` <= 1000": proposing('[{"do": "points", "who": "me", "amount": 1001}]'),
    "unknown field `a\\nb` - at": proposing('[{"do": "reverse", "a\\nb": 1}]'),
}


@pytest.mark.parametrize(("cause", "data"), BROKEN.items(), ids=range(len(BROKEN)))
def test_a_broken_record_gets_one_line_naming_the_cause(cause, data):
    with pytest.raises(RulesError, match=re.escape(cause)) as refusal:
        parse_record(data).replay()
    (line,) = str(refusal.value).splitlines()
    assert len(line) < 300


# A change that breaks one of the tests below alters old games, and so needs a new rules version.


def test_the_shuffle_is_pinned():
    assert Dice(2011, "deal").shuffled(range(10)) == [4, 6, 9, 8, 3, 5, 2, 0, 1, 7]


def test_the_pinned_game_of_bleeder():
    assert transcript("bleeder").report() == {
        "over": True,
        "closed": 4,
        "open": 9,
        "won": False,
        "arteries": 0,
    }


def test_the_pinned_game_of_anomie():
    game = transcript("anomie")
    report = game.report()
    assert (report["over"], report["scores"], report["winners"]) == (True, [-13, -15, -15, -9], [0, 1, 3])
    assert report["missions"] == ["neighbour_last", "neighbour_last", "alone_below_zero", "two_thirds"]
    assert where(game)["objectives"] == "QD | 5C | 3C | 8D"
    assert where(game)["in_"] == "6S 5D 6C 2D JOKER 4S QC 7H* AH KS 3H 9H 6H KH JH 9D 8C* 10H* JOKER* AC 9S"
