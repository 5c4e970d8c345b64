"""A surface to draw on, measured in points."""

from functools import lru_cache
from io import BytesIO
from typing import Literal, NamedTuple

from PIL import Image

from bot.show.art import colours, shapes
from bot.show.art.colours import Colour
from bot.show.art.lettering import SCALE, lettered

WIDTH = 360
MARGIN = 10
INNER = WIDTH - 2 * MARGIN


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def centre(self) -> float:
        return self.x + self.width / 2

    @property
    def middle(self) -> float:
        return self.y + self.height / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


def _px(points: float) -> int:
    return round(points * SCALE)


class Canvas:
    def __init__(self, height: float, width: float = WIDTH, ground: Colour = colours.TABLE) -> None:
        self.image = Image.new("RGB", (_px(width), _px(height)), ground)

    def panel(self, box: Box, colour: Colour, radius: float = 8) -> None:
        left, top, r = _px(box.x), _px(box.y), _px(radius)
        right, bottom = left + _px(box.width), top + _px(box.height)
        corners = (left, top), (right - r, top), (left, bottom - r), (right - r, bottom - r)
        for corner, mask in zip(corners, _corners(r), strict=True):
            self.image.paste(colour, corner, mask)
        self.image.paste(colour, (left + r, top, right - r, top + r))
        self.image.paste(colour, (left, top + r, right, bottom - r))
        self.image.paste(colour, (left + r, bottom - r, right - r, bottom))

    def shape(self, shape: shapes.Shape, x: float, y: float, size: float, colour: Colour) -> None:
        """Draw a shape centred on this point."""
        self.image.paste(colour, (_px(x - size / 2), _px(y - size / 2)), shapes.mask_of(shape, _px(size)))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: int,
        colour: Colour = colours.PAPER,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """Write one line, centred on this height."""
        mask = lettered(text, size)
        shift = {"left": 2, "centre": mask.width // 2, "right": mask.width - 2}[align]
        self.image.paste(colour, (_px(x) - shift, _px(y) - mask.height // 2), mask)

    def place(self, other: "Canvas", x: float, y: float) -> None:
        self.image.paste(other.image, (_px(x), _px(y)))

    def png(self) -> bytes:
        file = BytesIO()
        self.image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=2)
        return file.getvalue()


@lru_cache(maxsize=32)
def _corners(radius: int) -> tuple[Image.Image, ...]:
    disc = shapes.mask_of(shapes.disc, 2 * radius)
    return tuple(disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius))
