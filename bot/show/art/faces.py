"""A face for each card, to upload as an emoji. Each must be legible at 22 pixels, on a light theme or a dark one."""

from functools import cache
from hashlib import sha256
from io import BytesIO

from msgspec import Struct
from PIL import Image, ImageDraw

from bot.engine.cards import JOKER, PACK, RANK_MARKS, Suit
from bot.show import language
from bot.show.art import colours, shapes
from bot.show.art.lettering import lettered
from bot.show.cards import card_mark, rank_mark

SIZE = 128
_OVERSAMPLING = 2


class CardFace(Struct, frozen=True):
    rank: str
    """The letter or number in its corner."""
    suit: Suit | None

    @property
    def name(self) -> str:
        """For the emoji, which screen readers say aloud. Discord allows only ASCII."""
        if self.suit is None:
            return "joker"
        return f"{self.rank if self.rank.isascii() else self.rank.encode().hex()}_of_{self.suit.name.lower()}"

    def png(self) -> bytes:
        file = BytesIO()
        self._image().save(file, "PNG")
        return file.getvalue()

    def _image(self) -> Image.Image:
        image = _blank(colours.PAPER if self.suit else colours.VIOLET).copy()
        if self.suit is None:
            image.paste(colours.PAPER, (16, 16), shapes.mask_of(shapes.jester, 96))
            return image
        rank = lettered(self.rank, 35)
        rank = rank.crop(rank.getbbox())
        # "10" is condensed rather than shrunk, to stay as tall as the others.
        rank = rank.resize((min(rank.width, 70), rank.height))
        image.paste(colours.SUITS[self.suit], (14, 10), rank)
        image.paste(colours.SUITS[self.suit], (56, 59), shapes.mask_of(shapes.SUITS[self.suit], 62))
        return image


@cache
def _blank(colour: colours.Colour) -> Image.Image:
    side = SIZE * _OVERSAMPLING
    image = Image.new("RGBA", (side, side))
    # The outline keeps a white card apart from a white background.
    ImageDraw.Draw(image).rounded_rectangle((8, 0, side - 9, side - 1), 36, colour, colours.MUTED, 8)
    return image.reduce(_OVERSAMPLING)


def faces() -> dict[str, CardFace]:
    """Every face by its card's mark, with the rank letters of every language."""
    found: dict[str, CardFace] = {}
    for code in language.LANGUAGES:
        with language.speaking(code):
            found |= {card_mark(card): CardFace(rank_mark(card.rank), card.suit) for card in PACK}
    return found | {card_mark(JOKER): CardFace("", None)}


@cache
def digest() -> str:
    """Changes when the art does, but not when a language is added."""
    english = [CardFace(RANK_MARKS[card.rank], card.suit) for card in (*PACK, JOKER)]
    return sha256(b"".join(face._image().tobytes() for face in english)).hexdigest()[:8]
