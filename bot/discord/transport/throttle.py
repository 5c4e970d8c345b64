"""The last check on Discord's global limit, made as each request leaves.

The pacer decides who goes next, but a request can then be held up, and discord.py retries and pages unasked.
"""

import asyncio
from collections import deque

import aiohttp

PER_SECOND = 48


def throttle() -> aiohttp.TraceConfig:
    sent: deque[float] = deque(maxlen=PER_SECOND)
    in_order = asyncio.Lock()

    async def admit(_session: object, _context: object, request: aiohttp.TraceRequestStartParams) -> None:
        # Requests on an interaction's token carry no login, and are free of the limit.
        if "Authorization" in request.headers:
            async with in_order:
                now = asyncio.get_running_loop().time
                if len(sent) == PER_SECOND and (wait := sent[0] + 1 - now()) > 0:
                    await asyncio.sleep(wait)
                sent.append(now())

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(admit)
    return trace
