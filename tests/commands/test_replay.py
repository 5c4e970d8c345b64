import json
import unicodedata
from pathlib import Path

import pytest

from bot.cli import main

TRANSCRIPTS = Path(__file__).parents[1] / "engine" / "transcripts"
ANOMIE = {
    "format": 1,
    "game": "anomie",
    "players": ["Ana", "Ben", "Cy", "Di"],
    "position": {
        "hands": [["JH", "2C"], ["KS"], ["AD", "JOKER"], ["QC"]],
        "objectives": [["7H"], ["9C"], ["4S"], ["10D"]],
        "deck": ["5H", "6H"],
        "in": ["7S", "3D*"],
        "out": ["8H"],
    },
    "moves": ["0 play JH in take"],
}
BLEEDER = {
    "game": "bleeder",
    "players": ["Ana", "Ben", "Cy", "Di"],
    "options": {"wounds_to_close": 1},
    "position": {"hands": [["7H", "2C"], ["9H", "7C"], ["3S", "7D"], ["4S", "5S"]]},
    "moves": [f"{n % 4} play {card}" for n, card in enumerate(["7H", "9H", "3S", "4S", "2C", "7C", "7D", "5S"])],
}


@pytest.fixture
def replay(tmp_path, capsys):
    def run(*records, flags=(), encoding="utf-8"):
        paths = [tmp_path / f"{n}.json" for n in range(len(records))]
        for path, record in zip(paths, records, strict=True):
            path.write_text(record if isinstance(record, str) else json.dumps(record, ensure_ascii=False), encoding)
        code = main(["replay", *map(str, paths), *flags])
        return code, *capsys.readouterr()

    return run


def test_json_is_a_line_for_each_file(replay):
    code, out, err = replay(BLEEDER, ANOMIE, flags=["--json"])
    bleeder, anomie = map(json.loads, out.splitlines())

    assert (code, err) == (0, "")
    assert bleeder.items() >= {"over": True, "closed": 1, "open": 1, "won": True}.items()
    assert anomie.items() >= {"over": False, "scores": [5, 0, 1, 1], "winners": []}.items()
    assert anomie["position"]["in"] == ["8H", "JH", "7S", "3D*"]


@pytest.mark.parametrize("flags", [["--json"], []])
def test_a_broken_file_gets_one_line_and_the_others_are_reported(replay, flags):
    illegal = ANOMIE | {"moves": ["0 play 2C in", "1 play 2C in"]}
    code, out, err = replay("{", BLEEDER, illegal, flags=flags)
    first, second = err.splitlines()

    assert code == 1
    assert "0.json: This is not valid JSON" in first
    assert "2.json: Move 2" in second and "not in your hand" in second
    assert "Anomie" not in out
    assert json.loads(out)["won"] if flags else "1.json\nBleeder" in out


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "lost.json")]) == 1
    assert "lost.json" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(replay, encoding):
    code, out, _ = replay(BLEEDER | {"players": ["Zoë", "Ben", "Cy", "Di"]}, encoding=encoding)
    assert code == 0 and "Zoë: 2♣ 7♥" in out


def test_an_unfinished_game_is_told_with_its_hidden_cards(replay):
    _, out, _ = replay(ANOMIE)
    deal, now = out.split("not over")

    assert "Cy: Joker A♦\nObjective: 4♠" in deal and "The deck: 5♥ 6♥" in deal and "pulls 8♥ from OUT" in deal
    assert "All of IN: 8♥ J♥ 7♠ (3♦)" in now and "Ben" in now.partition("Ana: 2♣")[0]


@pytest.mark.parametrize("game", ["anomie", "bleeder"])
def test_a_whole_game_is_told_without_markdown(replay, game):
    code, out, _ = replay((TRANSCRIPTS / f"{game}.json").read_text("utf-8"))

    assert code == 0 and "The play" in out and "not over" not in out
    assert not set(out) & set("*#`\\<>")


def test_names_and_words_are_shown_as_typed_but_harmless(replay):
    joker = {"hands": [["JOKER"], [], [], []], "objectives": [["7H"], ["9C"], ["4S"], ["10D"]]}
    record = ANOMIE | {
        "players": ["**A_b**\\", "\x1b[2JBen\n\x9b", "\u202eCy @x", "# {0}"],
        "position": joker,
        "moves": ["0 play JOKER in free", '0 propose [{"do":"reverse"}]'],
        "words": {"1": "go `back`\x07 <now>"},
    }
    _, out, _ = replay(record)

    assert "with **A_b**\\, [2JBen, Cy @x and # {0}\n" in out
    assert "“go `back` <now>”" in out
    assert {c for c in out if unicodedata.category(c) in ("Cc", "Cf")} == {"\n"}
