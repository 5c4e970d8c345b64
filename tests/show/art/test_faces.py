"""The cards' emojis."""

import pickle
import re
from io import BytesIO

from PIL import Image

from bot.engine.cards import JOKER, PACK
from bot.show.art import colours, faces
from bot.show.cards import MARK, card_mark
from bot.show.language import LANGUAGES, speaking


def test_every_card_has_a_face_in_every_language():
    found = faces.faces()
    for language in LANGUAGES:
        with speaking(language):
            marks = {card_mark(card) for card in (*PACK, JOKER)}
        assert len(marks) == 53
        assert marks <= found.keys()
    assert all(MARK.fullmatch(mark) for mark in found)


def test_faces_suit_discord_and_differ_at_emoji_size():
    found = list(faces.faces().values())
    images = [Image.open(BytesIO(pickle.loads(pickle.dumps(face)).png())) for face in found]
    assert {image.size for image in images} == {(128, 128)}
    assert len({image.resize((22, 22)).tobytes() for image in images}) == len(found)
    assert len({face.name for face in found}) == len(found)
    assert all(re.fullmatch(r"\w{2,32}", f"{face.name}_{faces.digest()}", re.ASCII) for face in found)


def test_the_digest_follows_the_art(monkeypatch):
    before = faces.digest.__wrapped__()
    monkeypatch.setitem(colours.SUITS, PACK[0].suit, colours.CORAL)
    assert faces.digest.__wrapped__() != before
