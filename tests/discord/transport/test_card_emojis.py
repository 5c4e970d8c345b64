import pytest

from bot.discord.transport import card_emojis
from bot.engine.cards import PACK
from bot.show.art.faces import faces
from bot.show.cards import card_button, card_name
from bot.show.screen import Screen, row
from bot.show.tap import Tap
from bot.show.text import escape
from tests.discord.loopback_player import eventually
from tests.loopback.components import EMOJI
from tests.loopback.faults import Fault

UPLOAD = "POST /applications/{application_id}/emojis"
CARD = PACK[6]
IN_TEXT = Screen([f"Jo plays {card_name(CARD)}."])
ON_A_BUTTON = Screen([row(card_button(CARD, Tap("go")))])


@pytest.fixture(autouse=True)
def few_faces(monkeypatch):
    some = {mark: face for mark, face in faces().items() if mark in map(card_name, PACK[5:8])}
    monkeypatch.setattr(card_emojis, "faces", lambda: some)
    monkeypatch.setattr(card_emojis, "RETRY_SECONDS", 0.2)


async def sync(client):
    client.card_emojis.sync_soon()
    await eventually(lambda: len(client.card_emojis.available()) == 3)


async def sent(client, channel, screen):
    return channel.find(await client.sender.send(channel.id, screen))


def emoji_on(message):
    [button] = message.controls.values()
    assert button["label"] == card_name(CARD)
    return button.get("emoji")


async def test_cards_are_text_until_uploaded_and_then_emojis(discord, client, channel):
    assert (await sent(client, channel, IN_TEXT)).text == IN_TEXT.blocks[0]
    assert emoji_on(await sent(client, channel, ON_A_BUTTON)) is None
    await sync(client)
    emoji = emoji_on(await sent(client, channel, ON_A_BUTTON))
    assert discord.world.emojis[int(emoji["id"])].startswith(faces()[card_name(CARD)].name)
    assert (await sent(client, channel, IN_TEXT)).text == f"Jo plays <:{emoji['name']}:{emoji['id']}>."


@pytest.mark.parametrize("fault", [Fault.ERROR_503, Fault.RESET_AFTER])
async def test_an_upload_resumes_and_is_repeated_only_for_new_art(discord, client, monkeypatch, fault):
    discord.faults.next(fault, route=f"^{UPLOAD}")
    await sync(client)
    assert len(discord.world.emojis) == 3
    uploads = discord.counts.by_route[UPLOAD]
    client.card_emojis.withdraw([card_name(CARD)])
    await sync(client)
    assert discord.counts.by_route[UPLOAD] == uploads

    monkeypatch.setattr(card_emojis, "digest", lambda: "newart")
    client.card_emojis.sync_soon()
    await eventually(lambda: len(discord.world.emojis) == 6)


@pytest.mark.parametrize("screen", [IN_TEXT, ON_A_BUTTON], ids=["text", "button"])
async def test_a_deleted_emoji_is_shown_as_text_and_uploaded_again(discord, client, channel, screen):
    await sync(client)
    discord.world.emojis.clear()
    message = await sent(client, channel, screen)
    assert message.text == f"Jo plays {card_name(CARD)}." if screen is IN_TEXT else not emoji_on(message)
    await eventually(lambda: len(discord.world.emojis) == 3)


async def test_a_face_that_is_refused_does_not_hold_up_the_others(discord, client, caplog):
    discord.world.refused_emojis.add(f"{faces()[card_name(PACK[5])].name}_{card_emojis.digest()}")
    client.card_emojis.sync_soon()
    await eventually(lambda: len(client.card_emojis.available()) == 2)
    assert "Discord refused the emoji" in caplog.text


async def test_the_list_is_read_again_from_time_to_time(discord, client, monkeypatch):
    monkeypatch.setattr(card_emojis, "RECHECK_SECONDS", 0.05)
    await sync(client)
    discord.world.emojis.popitem()
    await eventually(lambda: client.card_emojis.available() and len(discord.world.emojis) == 3)


async def test_typed_text_and_long_messages_keep_their_cards_as_text(client, channel):
    await sync(client)
    for text in (escape(f"I play {card_name(CARD)}"), " ".join([card_name(CARD)] * 200)):
        message = await sent(client, channel, Screen([text]))
        assert message.text == text
        assert not EMOJI.search(message.text)
