import pytest

from bot.lab.figures import Difference, Estimate


def estimate(values, rate):
    result = Estimate(rate)
    for value in values:
        result.add(value)
    return result


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))]
)
def test_a_rate_has_wilsons_interval(wins, games, interval):
    assert estimate([1] * wins + [0] * (games - wins), rate=True).interval == pytest.approx(interval, abs=1e-4)


def test_a_mean_is_give_or_take_about_two_standard_errors():
    # The standard deviation is 2.138, so the standard error is 0.756.
    assert estimate([2, 4, 4, 4, 5, 5, 7, 9], rate=False).interval == pytest.approx((3.518, 6.482), abs=1e-3)


def test_one_value_gives_no_interval():
    assert estimate([3], rate=False).interval is None


def test_a_difference_is_paired_so_that_the_luck_of_the_deal_cancels():
    gains, difference = [2, 4, 4, 4, 5, 5, 7, 9], Difference()
    for deal, gain in enumerate(gains):
        difference.add([100 * deal + gain], [100 * deal])
    assert difference.interval == pytest.approx(estimate(gains, rate=False).interval)


def test_values_from_one_game_count_as_one_deal():
    once, thrice = Difference(), Difference()
    for changed, plain in [([3], [1]), ([], [2, 5]), ([8, 1], [4]), ([6], [])]:
        once.add(changed, plain)
        thrice.add(changed * 3, plain * 3)
    assert once.mean == 4.5 - 3
    assert thrice.interval == pytest.approx(once.interval)
