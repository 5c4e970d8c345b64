from tests.chaos.run import chaos


async def test_a_short_chaos_run_is_clean(tmp_path):
    report = await chaos(tmp_path, games=2, kills=3, seed=1, at_once=3)
    print(report)
    assert not report.findings
    assert report.counts["bleeder games played out"] and report.counts["anomie games played out"]
    assert report.counts["confirmations of a card locked in"]
    assert report.counts["kill -9"] == 3
