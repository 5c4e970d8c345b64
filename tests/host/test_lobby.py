import pytest

from bot.domain.limits import GATHER_DAYS
from bot.domain.refusals import RefusedError, Why
from bot.domain.settings import ServerSettings
from bot.domain.tables import Clearance, News, Setup, Status, Words
from bot.domain.tempo import DAY, HOUR, MINUTE
from bot.engine.anomie.joker.effects import HouseRule
from bot.engine.anomie.moves import House
from bot.host import lobby, seating
from tests.host.harness import CHANNEL, GUILD, JO, MIKA

ROLE = 77
HOUSE_RULE = str(House((HouseRule(),)))


async def test_a_gathering_keeps_its_time_of_day_through_a_restart_and_an_outage(harness):
    await harness.lobby(people=2)
    await harness.do(lobby.gather, MIKA, 3 * DAY)
    await harness.wait(DAY)
    await harness.restart(downtime=DAY)
    harness.host.time.set_connected(False)
    await harness.wait(HOUR)
    harness.host.time.set_connected(True)
    await harness.wait(23 * HOUR - 5)
    assert (harness.state.host, harness.news(News.GATHERED)) == (MIKA.id, [])
    await harness.wait(10)
    assert harness.news(News.GATHERED) == [None]
    await harness.wait(29 * MINUTE)
    assert harness.state.status is Status.LOBBY
    await harness.wait(2 * MINUTE)
    assert harness.news(News.IDLE) == [None]


async def test_a_gathering_whose_time_passed_while_the_bot_was_off_is_called_at_once(harness):
    await harness.lobby()
    await harness.do(lobby.gather, MIKA, HOUR)
    await harness.restart(downtime=2 * HOUR)
    await harness.wait(1)
    assert (harness.state.status, harness.news(News.GATHERED)) == (Status.LOBBY, [None])


async def test_only_the_host_gathers_for_a_week_at_most_and_may_play_elsewhere_meanwhile(harness):
    await harness.lobby()
    assert await harness.refused(lobby.gather, JO, HOUR) is Why.HOST_ONLY
    assert await harness.refused(lobby.gather, MIKA, GATHER_DAYS * DAY + 1) is Why.TOO_FAR_AHEAD
    await harness.do(lobby.gather, MIKA, GATHER_DAYS * DAY)
    await harness.lobby(channel=CHANNEL + 1)
    assert len(harness.host.live) == 2


async def test_a_servers_role_is_pinged_once_an_hour_across_lobbies_and_restarts(harness):
    host = harness.host
    tables = [await host.open("bleeder", GUILD, CHANNEL + n, person, Setup()) for n, person in enumerate((MIKA, JO))]
    pings = [host.ping_role(table, person, ROLE) for table, person in zip(tables, (MIKA, JO), strict=True)]
    assert await harness.at_once(*pings) == [None, Why.PINGED_RECENTLY]
    await harness.restart(downtime=59 * MINUTE)
    with pytest.raises(RefusedError):
        await harness.host.ping_role(tables[1], JO, ROLE)
    await harness.wait(61)
    await harness.host.ping_role(tables[1], JO, ROLE)
    harness.id = tables[1].id
    assert (harness.news(News.CALLED), harness.state.pinged_role) == ([JO.id], ROLE)


async def test_house_rules_are_checked_in_the_lobby_made_at_the_deal_and_kept_for_the_rematch(harness):
    kept, dropped = Words(MIKA.id, "hum while you play", Clearance.HELD), Words(MIKA.id, "no sneezing")
    await harness.host.store.servers.put(GUILD, ServerSettings(hold_words=True))
    await harness.lobby("anomie", people=1)
    assert await harness.refused(lobby.set_house_rules, MIKA, [("0 give up", dropped)]) is Why.RULE_CLASH
    await harness.do(lobby.set_house_rules, MIKA, [(HOUSE_RULE, kept), (HOUSE_RULE, dropped)])
    await harness.do(lobby.set_house_rules, MIKA, [(HOUSE_RULE, kept)])
    await harness.restart()
    assert harness.table.words == {0: kept}
    await harness.do(lobby.start, MIKA)
    assert harness.moves() == [HOUSE_RULE]
    await harness.play_out()
    harness.id = (await harness.host.rematch(harness.table, MIKA, harness.state.setup)).id
    assert (harness.state.setup.house_rules, harness.table.words) == ((HOUSE_RULE,), {0: kept})


async def test_a_house_rules_words_go_with_an_author_who_never_sat_at_the_table(harness):
    await harness.lobby("anomie", people=1)
    await harness.do(lobby.set_house_rules, MIKA, [(HOUSE_RULE, Words(JO.id, "hum while you play"))])
    await harness.host.forget(JO.id)
    assert b"hum while" not in harness.on_disk()
    await harness.do(seating.end, MIKA)
    assert await harness.host.store.tables.mentioning(JO.id) == []


@pytest.mark.parametrize("stale_by", [3 * HOUR, 20 * HOUR])
async def test_a_gathering_follows_a_clock_that_is_corrected_after_the_boot(harness, stale_by):
    await harness.lobby(people=2)
    await harness.do(lobby.gather, MIKA, 22 * HOUR)
    due = harness.state.starts
    await harness.restart(downtime=22 * HOUR - 5 * 60 - stale_by)
    await harness.wait(30)
    harness.wall += stale_by
    await harness.wait(due - harness.wall - 1)
    assert harness.news(News.GATHERED) == []
    await harness.wait(2)
    assert harness.news(News.GATHERED) == [None]


async def test_an_appointment_that_a_corrected_clock_has_passed_is_kept_within_two_minutes(harness):
    kept = []

    async def job():
        kept.append(harness.wall)

    harness.host.time.at("test", harness.wall + 50 * HOUR, job)
    await harness.wait(30)
    harness.wall += 51 * HOUR
    await harness.wait(120)
    assert len(kept) == 1
