"""Long calculations, off the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class WorkerThread:
    """One job at a time, in the order asked. More would be no faster, and would fill the pool that short jobs need."""

    def __init__(self) -> None:
        self._busy = asyncio.Lock()

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        async with self._busy:
            return await asyncio.to_thread(function, *arguments)
