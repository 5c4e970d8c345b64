"""The load benchmark still drives the bot, and its checks can fail. Nothing here is timed."""

import pytest

from benchmarks.load.__main__ import main
from benchmarks.load.audit import open_audit
from benchmarks.load.figures import Figure, percentile
from benchmarks.load.party import deal_tables
from benchmarks.load.rig import open_rig
from benchmarks.load.screens import newest


async def test_people_play_from_their_screens_and_the_audit_checks_them():
    async with open_rig(limited=False) as rig, open_audit(rig.bot.database) as audit:
        for party in await deal_tables(rig, 2):
            # An idle hand can be the same five moves later. One that is asked to move cannot.
            first = await party.until(party._mover)
            first_hand = newest(first.dm)
            for _ in range(5):
                assert await party.move()
                await party.channel_caught_up()
            assert await audit.moves_lost(party) == 0
            assert await audit.stale_hands(party, seconds=10) == 0

            party.moves += 1
            # Under an id of its own, where an edit that is still on its way cannot mend it.
            first.dm.posted[first_hand.id + 1] = first_hand
            assert await audit.moves_lost(party) == 1
            assert await audit.stale_hands(party, seconds=0) == 1
        told, ticked = len(rig.tally.channel_delays), len(rig.tally.tick_delays)
        assert (rig.tally.moves, told + ticked, rig.tally.unpinged) == (10, 10, 0)
        # Bleeder's five moves have four ticks. The deal is random, and a Joker's vote adds up to two.
        assert 4 <= ticked <= 6
        assert rig.faults().value == 0


@pytest.mark.parametrize(
    ("figure", "ending"),
    [
        (Figure("Lag", 2.0, most=2), "met"),
        (Figure("Lag", float("inf"), most=2), "MISSED"),
        (Figure("Lost", 1, most=0), "MISSED"),
        (Figure("Made", 98.9, least=99), "MISSED"),
        (Figure("Moves", 1200), "1,200"),
    ],
)
def test_a_figure_is_judged_by_its_target(figure, ending):
    assert str(figure).endswith(ending)


def test_percentiles_go_by_nearest_rank():
    assert [percentile(range(200, 0, -1), rank) for rank in (50, 99, 100)] == [100, 198, 200]


@pytest.mark.parametrize(("arguments", "cause"), [(["crwod"], "no part crwod"), (["--tables", "0"], "at least 2")])
def test_bad_arguments_are_named(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert cause in capsys.readouterr().err
