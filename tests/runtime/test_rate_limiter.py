"""The rate limiter, on a loop whose clock jumps to each timer instead of waiting for it."""

import asyncio
import random
import selectors
from itertools import pairwise

import aiohttp
import pytest

from bot.runtime.rate_limiter import HARD_LIMIT, PER_SECOND, RateLimiter, Urgency

DISCORDS_LIMIT = 50
COUNTED = {"Authorization": "Bot"}


class Clock(selectors.DefaultSelector):
    now = 0.0
    lateness = 1e-9

    def select(self, timeout=None):
        assert timeout is not None, "Everyone is waiting, and no timer is set"
        self.now += timeout and timeout + self.lateness
        return []


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def run(clock):
    loop = asyncio.SelectorEventLoop(clock)
    loop.time = lambda: clock.now
    yield loop.run_until_complete
    loop.close()


async def yes():
    return True


async def granted(limiter, requests):
    """When each (arrival, urgency) gets its turn."""

    async def request(arrival, urgency):
        await asyncio.sleep(arrival)
        async with limiter.turn(urgency, yes):
            return asyncio.get_running_loop().time()

    return await asyncio.gather(*(request(*each) for each in requests))


def busiest(times, seconds):
    return max(sum(start <= time <= start + seconds for time in times) for start in times)


@pytest.mark.parametrize("lateness", [1e-9, 0.015, 0.3])
def test_no_second_holds_more_than_discord_allows(run, clock, lateness):
    clock.lateness, chance = lateness, random.Random(1)
    requests = [(chance.choice([0, 20, chance.uniform(0, 30)]), chance.choice(list(Urgency))) for _ in range(600)]
    assert busiest(run(granted(RateLimiter(), requests)), 1) <= PER_SECOND + 2 < DISCORDS_LIMIT


def test_a_burst_after_a_quiet_spell_is_spread_out(run):
    times = run(granted(RateLimiter(), [(60, Urgency.PROMPT)] * 100))
    assert min(times) == pytest.approx(60)
    assert busiest(times, 0.1) <= 6


@pytest.mark.parametrize("lateness", [1e-9, 0.015])
def test_a_backlog_goes_at_the_full_rate_even_on_a_coarse_clock(run, clock, lateness):
    clock.lateness = lateness
    assert max(run(granted(RateLimiter(), [(0, Urgency.PROMPT)] * 10 * PER_SECOND))) == pytest.approx(10, abs=0.05)


def test_equals_go_in_the_order_that_they_came(run):
    times = run(granted(RateLimiter(1), [(n / 100, Urgency.PROMPT) for n in range(20)]))
    assert all(earlier < later for earlier, later in pairwise(times))


def test_a_prompt_overtakes_tidying(run):
    *_, prompt = run(granted(RateLimiter(1), [(0, Urgency.SPARE)] * 10 + [(0.5, Urgency.PROMPT)]))
    assert prompt == pytest.approx(1)


def test_tidying_waits_for_all_else_and_then_catches_up(run):
    flood = [(n / 2, Urgency.PROMPT) for n in range(400)]
    *prompts, tidying = run(granted(RateLimiter(1), [*flood, (0.1, Urgency.SPARE)]))
    assert (max(prompts), tidying) == pytest.approx((399, 400))


def test_a_cancelled_request_uses_no_turn(run):
    async def scenario():
        limiter = RateLimiter(1)
        await granted(limiter, [(0, Urgency.PROMPT)])
        abandoned = asyncio.create_task(granted(limiter, [(0, Urgency.PROMPT)]))
        await asyncio.sleep(0.1)
        abandoned.cancel()
        return await granted(limiter, [(0, Urgency.PROMPT)])

    assert run(scenario()) == [pytest.approx(1)]


def test_turns_that_are_no_longer_wanted_delay_nobody_and_let_no_burst_through(run):
    limiter = RateLimiter(1)

    async def needless():
        await asyncio.sleep(0.1)
        async with limiter.turn(Urgency.PROMPT, lambda: asyncio.sleep(0, False)) as wanted:
            assert not wanted

    async def scenario():
        needed = granted(limiter, [(arrival, Urgency.PROMPT) for arrival in (0, 0.2, 0.3, 0.4)])
        return (await asyncio.gather(needed, *(needless() for _ in range(50))))[0]

    assert run(scenario()) == pytest.approx([0, 1, 2, 3])
    assert limiter.granted.total() == 4


async def leaves(trace, headers):
    await trace.on_request_start[0](None, None, aiohttp.TraceRequestStartParams("POST", None, headers))
    return asyncio.get_running_loop().time()


def test_a_request_takes_a_turn_by_itself_unless_it_is_the_first_in_one(run):
    async def scenario(limiter):
        async with limiter.turn(Urgency.PROMPT, yes):
            inside = [await leaves(limiter.trace(), COUNTED) for _ in range(2)]
        async with limiter.turn(Urgency.PROMPT, yes):
            pass
        return [*inside, await leaves(limiter.trace(), COUNTED)]

    assert run(scenario(RateLimiter(1))) == pytest.approx([0, 1, 3])


def test_the_trace_holds_back_only_requests_that_count_even_if_they_bunch_after_their_turns(run, clock):
    async def late(limiter, trace):
        async with limiter.turn(Urgency.PROMPT, yes):
            await asyncio.sleep(10 - clock.now)
            return await leaves(trace, COUNTED)

    async def scenario(limiter):
        trace = limiter.trace()
        return await asyncio.gather(*(late(limiter, trace) for _ in range(200)), leaves(trace, {}))

    *counted, free = run(scenario(RateLimiter()))
    assert (busiest(counted, 0.999), free) == (HARD_LIMIT, 0)


def test_without_a_rate_nobody_waits(run):
    assert set(run(granted(RateLimiter(per_second=None), [(0, Urgency.SPARE)] * 200))) == {0}


def test_a_click_overtakes_a_burst_of_jobs(run):
    limiter, order = RateLimiter(), []

    async def job(number):
        await limiter.give_way()
        order.append(number)

    async def click():
        for _ in range(3):
            await asyncio.sleep(0)
        order.append("click")

    async def scenario():
        await asyncio.gather(*map(job, range(20)), click())

    run(scenario())
    assert order.index("click") <= 2
    assert [each for each in order if each != "click"] == list(range(20))
