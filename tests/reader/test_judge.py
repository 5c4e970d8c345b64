"""The judge of the reader's scores, which must not take two different moves for one."""

import pytest

from benchmarks.reader_judge import is_same
from benchmarks.reader_labels import load


def meanings(tmp_path, label):
    (tmp_path / "set.txt").write_text(f"players: Ana, Ben, Cy, Di\ntext :: {label}\n", encoding="utf-8")
    return next(load(tmp_path / "set.txt")).meanings


@pytest.mark.parametrize(
    "label",
    [
        "points 1,2 -2 | points 2 -2 ; points 1 -2",
        "deck top 1 > hand:each apiece | deck top 1 > hand:0,1,2,3 apiece",
        "forfeit 1 { points actor -3 } | forfeit 1 { points 1 -3 }",
        "if chance { skip 1 } | if chance { skip left }",
    ],
)
def test_a_move_is_the_same_however_it_is_put(tmp_path, label):
    assert is_same(*meanings(tmp_path, label), 4)


@pytest.mark.parametrize(
    "label",
    [
        "hand:1 picked 1 > hand:0 | hand:1 picked 1 picker=owner > hand:0",
        "hand:1 picked 1 > out | hand:1 picked 1 picker=2 > out",
        "bounty { points actor 2 } | bounty { points 1 2 }",
        "bounty { skip actors_left } | bounty { skip actors_right }",
        "when ranks=K { protect actor } | when ranks=K { protect 0 }",
        "if has [hand:1] than=20 { points 1 5 } | if has [hand:1] than=20 { points 1 -5 }",
    ],
    ids=["who picks", "which other picks", "who is dared", "their neighbour", "a rule's law", "a branch never taken"],
)
def test_moves_that_leave_the_same_cards_may_still_differ(tmp_path, label):
    assert not is_same(*meanings(tmp_path, label), 4)
