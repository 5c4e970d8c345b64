"""What the tests of pictures share."""

from io import BytesIO

from PIL import Image

from benchmarks.pictures import NAMES
from bot.show.art import colours

FOUR = NAMES[:4]


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def assert_fits(png):
    """The picture is 720 px wide, and nothing in it runs to an edge."""
    image = opened(png)
    assert image.width == 720
    image.paste(colours.TABLE, (12, 6, image.width - 12, image.height - 12))
    assert [colour for _, colour in image.getcolors()] == [colours.TABLE]


def after(game, *moves):
    for move in moves:
        game.play(game.parse_move(move))
    return game
