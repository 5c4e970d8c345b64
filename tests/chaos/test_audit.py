import pytest

from tests.chaos.audit import how_far_told
from tests.chaos.screens import cards_anywhere_in
from tests.loopback.model import Attachment, Message


def picture(name="hand.png", alt="A hand"):
    return {"attachments": (Attachment(1, name, "", 0, alt, None),)}


def holding(**part):
    return {"components": [{"type": 17, "components": [part]}]}


@pytest.mark.parametrize(
    "content",
    [
        holding(type=10, content="Jo holds **Q♥\ufe0e**."),
        holding(type=2, label="Q♥", custom_id="x"),
        holding(type=2, label="Play", custom_id="fm:do:1::play.qh"),
        holding(type=3, custom_id="x", options=[{"label": "This", "value": "QH"}]),
        holding(type=12, items=[{"description": "The Queen of hearts"}]),
        holding(type=10, content="Jo holds <:Q_of_hearts_0a1b2c3d:123>."),
        holding(type=2, label="Play", custom_id="x", emoji={"id": "123", "name": "Q_of_hearts_0a1b2c3d"}),
        picture(name="hand_qh.png"),
        picture(alt="Holding Q♥"),
    ],
)
def test_the_audit_finds_a_card_wherever_it_is_put(content):
    assert cards_anywhere_in(Message(1, None, None, **content)) == {"QH"}


@pytest.mark.parametrize(
    ("posts", "whole"),
    [
        ("JOKER | JOKER | 4H", True),
        ("JOKER deleted | JOKER | 4H", True),
        ("JOKER deleted | JOKER JOKER | 4H", True),
        ("JOKER deleted | 4H", False),
        ("JOKER | JOKER JOKER | 4H", False),
        ("JOKER | 4H | JOKER", False),
    ],
)
def test_the_audit_tells_a_post_made_again_from_a_play_missing_or_doubled(posts, whole):
    told = [(post.replace("deleted", "").split(), "deleted" in post) for post in posts.split("|")]
    assert (3 in how_far_told(told, ["JOKER", "JOKER", "4H"])) is whole
