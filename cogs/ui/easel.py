"""Drawing pictures off the event loop, and only when they have changed."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot.show.screen import Block, Picture, Screen

_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="easel")
"""More threads would draw no faster, and would each take the GIL from the loop that acknowledges clicks."""


@dataclass
class _Sketch:
    draw: partial[bytes]
    png: bytes | None = None

    def __call__(self) -> bytes:
        self.png = self.png or self.draw()
        return self.png

    def matches(self, draw: partial[bytes]) -> bool:
        return (draw.func, draw.args, draw.keywords) == (self.draw.func, self.draw.args, self.draw.keywords)


class Sketchbook:
    """Keeps the last picture of one message, since most edits change only its words and buttons."""

    def __init__(self) -> None:
        self._last: _Sketch | None = None

    def reuse(self, screen: Screen) -> Screen:
        return replace(screen, blocks=[self._kept(block) for block in screen.blocks])

    def _kept(self, block: Block) -> Block:
        if not (isinstance(block, Picture) and isinstance(block.draw, partial)):
            return block
        if not (self._last and self._last.matches(block.draw)):
            self._last = _Sketch(block.draw)
        return Picture(block.name, block.alt, self._last)


async def drawn(draw: Callable[[], bytes]) -> bytes:
    if isinstance(draw, _Sketch) and draw.png:
        return draw.png
    return await asyncio.get_running_loop().run_in_executor(_THREAD, draw)
