"""The font, and making players' words fit it."""

import re
import unicodedata
from bisect import bisect
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import accumulate

from PIL import Image, ImageDraw, ImageFont

from bot.show.language import _

SCALE = 2
"""Pixels to a point."""
SMALL = 11
"""The least size that can be read on a phone."""
OVERHANG = 2
"""Pixels at each end of a line, for letters that lean past their width."""
MAX_CHARACTERS = 200
"""More than any picture has room for."""

_FONT_FILE = files("bot.show.art").joinpath("fonts", "Inter-Bold.otf").read_bytes()
_NEVER_A_CHARACTER = "\uffff"


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every platform's Pillow has.
    return ImageFont.truetype(BytesIO(_FONT_FILE), size * SCALE, layout_engine=ImageFont.Layout.BASIC)


# Pillow hides a missing FreeType library until a font is opened. Fail at start-up, where that is explained.
_font(SMALL)


@lru_cache(maxsize=4096)
def _glyph(character: str, size: int) -> tuple[Image.Image, int, int]:
    """A character's mask, and its offset in pixels from the pen on the baseline."""
    left, top, right, bottom = map(int, _font(size).getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, _font(size), anchor="ls")
    return mask, left, top


@lru_cache(maxsize=4096)
def _advance(character: str, size: int) -> int:
    return round(_font(size).getlength(character))


def width(text: str, size: int) -> float:
    return sum(_advance(character, size) for character in text) / SCALE


def lettered(text: str, size: int) -> Image.Image:
    """A mask of one line, with its capitals centred. Setting cached glyphs is far cheaper than FreeType."""
    em = size * SCALE
    pen, baseline = OVERHANG, round(em * 1.11)
    mask = Image.new("L", (round(width(text, size) * SCALE) + 2 * pen, em * 3 // 2))
    for character in text:
        glyph, left, top = _glyph(character, size)
        mask.paste(255, (pen + left, baseline + top), glyph)
        pen += _advance(character, size)
    return mask


@lru_cache(maxsize=4096)
def _can_draw(character: str) -> bool:
    if unicodedata.category(character)[0] in "CM":
        return False
    return _glyph(character, SMALL) != _glyph(_NEVER_A_CHARACTER, SMALL)


@lru_cache(maxsize=2048)
def drawable(text: str, least: float = 0) -> str:
    """The text without emoji and ornaments, and with an ellipsis for each run of letters that the font lacks.

    It is empty unless the font has at least this share of the letters.
    """
    # Normalising joins accents to their letters, and turns 𝓯𝓪𝓷𝓬𝔂 letters into plain ones.
    text = " ".join(unicodedata.normalize("NFKC", text[:MAX_CHARACTERS]).split())
    letters = [_can_draw(character) for character in text if character.isalnum()]
    if letters and sum(letters) < max(least * len(letters), 1):
        return ""
    kept = "".join(each if _can_draw(each) else "…" * each.isalnum() for each in text)
    return re.sub("…( ?…)+", "…", " ".join(kept.split()))


def shortened(text: str, size: int, room: float, ending: str = "") -> str:
    """The text, cut with an ellipsis if it is too wide. A cut text finishes with `ending`."""
    if width(text, size) <= room:
        return text
    fitting = bisect(list(accumulate(width(character, size) for character in text)), room - width("…" + ending, size))
    return f"{text[:fitting].rstrip()}…{ending}"


def player(name: str, seat: int, size: int, room: float) -> str:
    """What to call a player in this much room."""
    text = drawable(name, least=0.5) or _("Seat {number}").format(number=seat + 1)
    # A closing number is often all that tells two names apart.
    number = re.search(r"\d{1,2}$", text)
    return shortened(text, size, room, number[0] if number else "")
