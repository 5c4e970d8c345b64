"""A surface to draw on, measured in points."""

from functools import lru_cache
from io import BytesIO
from typing import Literal, NamedTuple, cast

from PIL import Image, ImageDraw

from bot.show.art import colours, shapes
from bot.show.art.colours import PALETTE, Colour, Stencil, index_of, shades, stencil
from bot.show.art.lettering import OVERHANG, SCALE, lettered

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
    def __init__(
        self, height: float, width: float = WIDTH, ground: Colour = colours.TABLE, smooth: bool = True
    ) -> None:
        # Each grey level stands for an entry of the palette.
        self._image = Image.new("L", (_px(width), _px(height)), index_of(ground))
        self._draw = ImageDraw.Draw(self._image)
        self.smooth = smooth

    def panel(self, box: Box, colour: Colour, radius: float = 8) -> None:
        left, top, r = _px(box.x), _px(box.y), _px(radius)
        right, bottom = left + _px(box.width), top + _px(box.height)
        corners = (left, top), (right - r, top), (left, bottom - r), (right - r, bottom - r)
        for (x, y), corner in zip(corners, _corners(r), strict=True):
            self._ink(corner, x, y, colour)
        self._image.paste(index_of(colour), (left + r, top, right - r, bottom))
        self._image.paste(index_of(colour), (left, top + r, right, bottom - r))

    def shape(self, shape: shapes.Shape, x: float, y: float, size: float, colour: Colour) -> None:
        """Draw a shape centred on this point."""
        self._ink(_shape(shape, _px(size)), _px(x - size / 2), _px(y - size / 2), colour)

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
        line = _line(text, size)
        across, down = line[0].size
        shift = {"left": OVERHANG, "centre": across // 2, "right": across - OVERHANG}[align]
        self._ink(line, _px(x) - shift, _px(y) - down // 2, colour)

    def place(self, other: "Canvas", x: float, y: float) -> None:
        self._image.paste(other._image, (_px(x), _px(y)))

    def png(self) -> bytes:
        """The finished picture. Nothing more may be drawn."""
        file = BytesIO()
        self._image.putpalette(PALETTE)
        self._image.save(file, "PNG", compress_level=3 if self.smooth else 5)
        return file.getvalue()

    def _ink(self, layers: Stencil, x: int, y: int, colour: Colour) -> None:
        """Paint through a stencil, blending its edges with the colour under its centre."""
        if not self.smooth:
            self._draw.bitmap((x, y), layers[len(layers) // 2], index_of(colour))
            return
        across, down = layers[0].size
        ground = cast(int, self._image.getpixel((x + across // 2, y + down // 2)))
        for layer, shade in zip(layers, shades(ground, colour), strict=True):
            self._draw.bitmap((x, y), layer, shade)


@lru_cache(maxsize=1024)
def _line(text: str, size: int) -> Stencil:
    return stencil(lettered(text, size))


@lru_cache(maxsize=128)
def _shape(shape: shapes.Shape, pixels: int) -> Stencil:
    return stencil(shapes.mask_of(shape, pixels))


@lru_cache(maxsize=32)
def _corners(radius: int) -> tuple[Stencil, ...]:
    disc = shapes.mask_of(shapes.disc, 2 * radius)
    return tuple(stencil(disc.crop((x, y, x + radius, y + radius))) for y in (0, radius) for x in (0, radius))
