"""Drawing a message's picture only when it has changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from msgspec.structs import replace

from bot.runtime.render_pool import render_pool
from bot.show.screen import Block, Picture, Screen

_call = attrgetter("func", "args", "keywords")


@dataclass
class _CachedDraw:
    draw: partial[bytes]
    png: bytes | None = None

    def __call__(self) -> bytes:
        return self.png or self.draw()


class PictureCache:
    """Keeps the last picture of one message, since most edits change only its words and buttons."""

    def __init__(self) -> None:
        self._last: _CachedDraw | None = None

    def reuse(self, screen: Screen) -> Screen:
        return replace(screen, blocks=[self._cached(block) for block in screen.blocks])

    def _cached(self, block: Block) -> Block:
        if not (isinstance(block, Picture) and isinstance(block.draw, partial)):
            return block
        if not (self._last and _call(self._last.draw) == _call(block.draw)):
            self._last = _CachedDraw(block.draw)
        return Picture(block.name, block.alt, self._last)


async def drawn(draw: Callable[[], bytes]) -> bytes:
    if not isinstance(draw, _CachedDraw):
        return await render_pool.paint(draw)
    draw.png = draw.png or await render_pool.paint(draw.draw)
    return draw.png
