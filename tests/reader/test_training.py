from benchmarks.reader_judge import is_right, seating
from bot.reader import ranker
from bot.reader.text import Text
from tests.reader.support import EXAMPLES
from tools.train_ranker import FIRST_GUESS, as_text, train

SCORES = [example for example in EXAMPLES if example.kind in ("scores", "no-move") and not example.beyond]


def right_first(weights):
    firsts = ((ranker.ranked(Text(each.text, seating(each), weights))[0][1], each) for each in SCORES[1::16])
    return sum(is_right(candidate.effects, example) for candidate, example in firsts)


def test_training_helps_with_texts_that_it_has_not_seen():
    assert right_first(train(SCORES[::8], rounds=(1, 1))) > right_first(FIRST_GUESS) + 5


def test_the_same_seed_gives_the_same_file_even_from_fewer_texts_than_a_round_skips():
    one, other = (as_text(train(SCORES[::40], seed=3, rounds=(1000, 1))) for _ in range(2))
    assert one == other


def test_the_weights_file_is_as_the_tool_writes_it():
    assert as_text(ranker.weights()) == ranker.WEIGHTS_FILE.read_text(encoding="utf-8")
