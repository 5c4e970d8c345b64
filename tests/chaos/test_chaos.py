from tests.chaos.run import chaos


async def test_a_short_chaos_run_is_clean(tmp_path):
    report = await chaos(tmp_path, games=2, kills=3, seed=1, at_once=3)
    print(report)
    assert not report.findings
    assert report.tally["bleeder games played out"] and report.tally["anomie games played out"]
    assert report.tally["confirmations of a card locked in"]
    assert report.tally["kill -9"] == 3
