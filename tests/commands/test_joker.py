import json

import pytest

from bot.cli import main

POSITION = {
    "hands": [["JH", "JOKER"], ["KS"], ["AD", "2C"], ["QC"]],
    "objectives": [["7H"], ["9C"], ["4S"], ["10D"]],
    "deck": ["5H", "6H"],
    "in": ["7S", "3D*"],
    "out": ["8H"],
}
RECORD = {"format": 1, "game": "anomie", "players": ["Ana", "Ben", "Cy", "Di"], "position": POSITION}


@pytest.fixture
def joker(tmp_path, capsys):
    def run(*texts, **changes):
        path = tmp_path / "game.json"
        path.write_text(json.dumps(RECORD | changes), encoding="utf-8")
        status = main(["joker", *texts, "--record", str(path), "--json"])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def test_each_text_is_tried_afresh(joker):
    status, (swapped, taken), _ = joker("swap the piles", "take Ben's hand, +2 to me")
    assert status == 0
    assert swapped["reading"] == "The IN and OUT piles swap."
    assert swapped["position"] == POSITION | {"in": ["8H"], "out": ["7S", "3D*"]}
    assert swapped["scores"] == [-3, -1, -1, -1]
    assert taken["position"] == POSITION | {"hands": [["JH", "JOKER", "KS"], [], ["AD", "2C"], ["QC"]]}
    assert (taken["moves"], taken["scores"]) == (2, [4, 0, 1, 0])


@pytest.mark.parametrize("text", ["honk", "give me 5000 points", "x" * 5000])
def test_an_unread_or_refused_text_changes_nothing(joker, text):
    status, (trial,), _ = joker(text)
    assert (status, trial["reading"], trial["position"], trial["effects"]) == (0, None, POSITION, [])
    assert trial["refusal"].endswith(".")


def test_the_position_is_the_one_after_the_records_moves(joker):
    _, (trial,), _ = joker("burn IN", moves=["0 play JH out"])
    assert (trial["position"]["in"], trial["position"]["out"]) == ([], ["JH", "8H"])


def test_a_bleeder_record_is_a_one_line_error(joker):
    status, trials, error = joker("swap the piles", game="bleeder", position=None)
    assert (status, trials, error.count("\n")) == (1, [], 1)
    assert "only Anomie has a Joker" in error


def test_the_sample_table_shows_what_changed(capsys):
    assert main(["joker", "@Jo draw 2", "honk"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert "  Jo's hand: 9H KC 2D → 9H KC 2D 5H 8C" in lines
    assert not any("OUT:" in line for line in lines)
    assert lines[-1].startswith("  No move.")


def test_the_reader_is_told_how_big_the_piles_are(capsys):
    assert main(["joker", "I take the top half of IN"]) == 0
    assert "  IN: 7S 3D KH* 10C 2H 9S → 10C 2H 9S" in capsys.readouterr().out.splitlines()


def test_an_unread_text_lists_what_each_suggestion_would_do(joker):
    _, (trial, exact), _ = joker("Ben puts his hand on a pile", "swap the piles")
    assert (trial["reading"], trial["position"], exact["suggestions"]) == (None, POSITION, [])
    first = {each["reading"]: each for each in trial["suggestions"]}["Ben's hand goes on top of the OUT pile."]
    assert (first["position"]["out"], first["scores"]) == (["KS", "8H"], [2, -1, 0, 0])
    assert [effect["do"] for effect in first["effects"]] == ["movecards"]


def test_the_language_is_the_tables(capsys):
    assert main(["joker", "--language", "fr", "Jo gagne 5 points"]) == 0
    assert "  Jo gains 5 points." in capsys.readouterr().out.splitlines()
