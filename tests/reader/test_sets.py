"""The labelled sets. The weights were learnt from them, so these guard against slips and measure nothing."""

from collections import Counter

import pytest

from benchmarks.reader import verdict
from benchmarks.reader_labels import load
from tests.reader.support import EXAMPLES, SETS

SAMPLE = 40
"""Texts tried from each set, or five times as many from the authors' as one. benchmarks/reader.py tries them all."""
OUTRIGHT = {"traps": 0.5, "author": 0.6, "voices": 0.6, "party": 0.6, "dares": 0.6}
"""The least share, where it is under 70%."""


@pytest.mark.parametrize("name", sorted({path.stem.partition("-")[0] for path in SETS}))
def test_most_of_a_set_is_read_outright_and_nearly_all_the_rest_suggested(name):
    paths = [path for path in SETS if path.stem.partition("-")[0] == name]
    examples = [example for path in paths for example in load(path) if not example.beyond]
    verdicts = Counter(map(verdict, examples[:: max(len(examples) // SAMPLE // min(len(paths), 5), 1)]))
    assert verdicts["outright"] >= OUTRIGHT.get(name, 0.7) * verdicts.total()
    assert verdicts["outright"] + verdicts["suggested"] >= 0.85 * verdicts.total()
    assert verdicts["wrong"] <= verdicts.total() / 30


@pytest.mark.parametrize("part", range(4))
def test_every_promised_text_is_read_outright(part):
    promised = [example for example in EXAMPLES if example.promised][part::4]
    assert len(promised) > 400
    assert [each.text for each in promised if verdict(each) != "outright"] == []


def test_every_awkward_text_is_within_a_tap():
    (path,) = (path for path in SETS if path.stem == "awkward")
    assert [example.text for example in load(path) if verdict(example) not in ("outright", "suggested")] == []


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("swap the piles :: out <> in", "outright"),
        ("swap the piles :: in > out", "wrong"),
        ("swap the piles :: -", "wrong"),
        ("swap the piles :: ?", "wrong"),
        ("honk :: -", "outright"),
        ("honk :: ?", "missed"),
        ("honk :: in > out", "missed"),
        ("seize a hand :: hand:chosen > hand:0", "suggested"),
        ("seize a hand :: -", "missed"),
        ("whoever plays a king loses 2 :: when ranks=K { points actor -2 }", "outright"),
        ("whoever plays a king loses 2 :: when ranks=Q { points actor -2 }", "wrong"),
        ("laughing costs 2 points :: penalty { points actor -2 }", "outright"),
        ("laughing costs 2 points :: forfeit { points actor -2 }", "wrong"),
        ("skip Ben :: skip 2", "wrong"),
    ],
)
def test_a_verdict_tells_outright_from_suggested_missed_and_wrong(tmp_path, line, expected):
    (tmp_path / "set.txt").write_text(f"players: Ana, Ben, Cy, Di\n{line}\n", encoding="utf-8")
    assert [verdict(example) for example in load(tmp_path / "set.txt")] == [expected]
