"""The labelled sets, judged by what each reading does to several positions."""

from pathlib import Path

import pytest

from benchmarks.reader import answers, judge
from benchmarks.reader_labels import load
from tests.reader.support import EXAMPLES, SETS

UNREAD = set((Path(__file__).parent / "unread.txt").read_text(encoding="utf-8").splitlines())


def verdict_on(example):
    """An answer that equals a label needs no playing out."""
    effects, suggestions = answers(example)
    return "right" if any(answer in example.meanings for answer in (effects, *suggestions)) else judge(example)[1]


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_every_text_is_read_right_or_suggested_or_known_to_be_unread(path):
    verdicts = {example.text: verdict_on(example) for example in load(path) if not example.beyond}
    assert {text for text, verdict in verdicts.items() if verdict == "wrong"} == set()
    assert {text for text, verdict in verdicts.items() if verdict == "unread"} == UNREAD & verdicts.keys()


def test_moves_beyond_the_effect_language_are_left_unread():
    beyond = [example for example in EXAMPLES if example.beyond]
    assert {judge(example)[1] for example in beyond} == {"unread"}


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("swap the piles :: out <> in", ("cards or scores", "right")),
        ("swap the piles :: in > out", ("cards or scores", "wrong")),
        ("swap the piles :: -", ("no move", "wrong")),
        ("honk :: in > out", ("cards or scores", "unread")),
        ("Ben discards his hand :: hand:1 > gone", ("cards or scores", "suggested")),
        ("whoever plays a king loses 2 :: when ranks=K { points actor -2 }", ("rules and conditions", "right")),
        ("whoever plays a king loses 2 :: when ranks=Q { points actor -2 }", ("rules and conditions", "wrong")),
        ("skip Ben :: skip 2", ("other moves", "wrong")),
    ],
)
def test_the_judge_tells_results_apart(tmp_path, line, verdict):
    (tmp_path / "set.txt").write_text(f"players: Ana, Ben, Cy, Di\n{line}\n", encoding="utf-8")
    assert [judge(example) for example in load(tmp_path / "set.txt")] == [verdict]
