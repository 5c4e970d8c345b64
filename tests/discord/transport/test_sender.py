import asyncio
from functools import partial

import discord as library
import pytest

from bot.discord.interactions.click import Ack, Click
from bot.discord.transport.errors import transient
from bot.discord.transport.interaction_token import InteractionToken
from bot.discord.transport.payloads import modal
from bot.show.language import current, speaking
from bot.show.screen import Button, Choice, File, Form, Menu, Picture, Screen, row
from bot.show.tap import Tap
from tests.loopback import components
from tests.loopback.errors import Code
from tests.loopback.faults import Fault

drawn = []


def draw(content, unused=0):
    drawn.append(content)
    return f"{content} in {current()}".encode()


def board(text="Board", content="a", unused=0):
    picture = Picture("board", "Alt text", partial(draw, content, unused), words="The table in words")
    return Screen([text, picture, row(Button("Go", Tap("go")))])


def only(channel):
    [message] = channel.history()
    return message


@pytest.fixture
async def click(discord, client, channel):
    """Taps the button of a post, and gives the bot's side of that."""
    jo = discord.world.add_person("Jo", channel.guild)
    connection = asyncio.create_task(client.connect())
    await discord.gateway.connected.wait()

    async def tap(ack):
        heard = asyncio.create_task(client.wait_for("interaction"))
        tapping = asyncio.create_task(discord.people.click(jo, channel.history()[0], str(Tap("go"))))
        click = Click(await heard)
        if ack is Ack.LATER:
            tapping.cancel()
        else:
            await click.acknowledge(ack)
            await tapping
        return click

    yield tap
    await client.close()
    await connection


async def by_post(client, channel, click, screen):
    await client.sender.send(channel.id, screen)


async def by_edit(client, channel, click, screen):
    await client.sender.edit(channel.id, channel.history()[0].id, screen)


async def by_token_edit(client, channel, click, screen):
    assert await InteractionToken((await click(Ack.UPDATE)).interaction).edit(screen)


async def by_token_follow_up(client, channel, click, screen):
    assert await InteractionToken((await click(Ack.UPDATE)).interaction).follow_up(screen)


async def by_showing(client, channel, click, screen):
    await (await click(Ack.SCREEN)).show(screen)


async def by_first_response(client, channel, click, screen):
    await (await click(Ack.LATER)).whisper(screen)


@pytest.mark.parametrize("code", [Code.UPLOADS_RESTRICTED, Code.INVALID_FORM_BODY])
@pytest.mark.parametrize("way", [by_post, by_edit, by_token_edit, by_token_follow_up, by_showing, by_first_response])
async def test_a_refused_picture_gives_way_to_words_with_a_warning(discord, client, channel, click, caplog, way, code):
    await client.sender.send(channel.id, board().without_pictures())
    changes, channel.upload_refusal = [], code
    discord.messages.observers.append(changes.append)
    await way(client, channel, click, board("New"))
    assert changes[-1].message.text == "New\nThe table in words"
    assert changes[-1].message.controls
    assert f"refused a picture or file (HTTP {code.status}, code {code.value})" in caplog.text


async def test_a_channel_that_refused_is_not_asked_again_until_something_changes(discord, client, channel):
    channel.upload_refusal = Code.UPLOADS_RESTRICTED
    for _ in range(3):
        await client.sender.send(channel.id, board())
    assert discord.counts.uploads == 1
    channel.upload_refusal = None
    client.sender.forget_refusals()
    await client.sender.send(channel.id, board())
    assert channel.history()[-1].attachments


async def test_a_refused_download_is_named(client, channel):
    channel.upload_refusal = Code.UPLOADS_RESTRICTED
    await client.sender.send(channel.id, Screen([File("games.csv", b"a,b")]))
    assert "will not let me attach `games.csv`" in only(channel).text


async def test_a_refusal_that_is_not_about_the_picture_is_raised_and_not_held_against_it(discord, client, channel):
    discord.world.set_bot_permissions(channel, send_messages=False)
    with pytest.raises(library.Forbidden):
        await client.sender.send(channel.id, board())
    discord.world.set_bot_permissions(channel, send_messages=True)
    await client.sender.send(channel.id, board())
    assert only(channel).attachments


@pytest.mark.logs_errors
async def test_a_picture_with_a_bug_does_not_stop_its_message(client, channel, caplog):
    await client.sender.send(channel.id, Screen([Picture("board", "Alt *text*", lambda: 1 / 0)]))
    assert only(channel).text == r"Alt \*text\*"
    assert "could not be drawn" in caplog.text


@pytest.mark.parametrize("way", [by_edit, by_token_edit])
async def test_an_unchanged_picture_is_neither_drawn_nor_uploaded_again(discord, client, channel, click, way):
    drawn.clear()
    await client.sender.send(channel.id, board())
    for screen, draws, uploads, image in (
        (board("Other words"), 1, 1, b"a in en"),
        (board(unused=1), 2, 1, b"a in en"),
        (board(content="b"), 3, 2, b"b in en"),
        (board("Again", content="b"), 3, 2, b"b in en"),
    ):
        await way(client, channel, click, screen)
        assert (len(drawn), discord.counts.uploads) == (draws, uploads)
        assert [file.data for file in only(channel).attachments] == [image]


async def test_a_picture_is_drawn_and_kept_in_its_own_language(client, channel):
    message = await client.sender.send(channel.id, board())
    with speaking("de"):
        german = board()
    await client.sender.edit(channel.id, message, german)
    assert only(channel).attachments[0].data == b"a in de"


async def test_a_picture_is_not_taken_on_trust_after_a_lost_answer_or_a_repeated_nonce(discord, client, channel):
    message = await client.sender.send(channel.id, board(), nonce="n")
    assert await client.sender.send(channel.id, board(content="b"), nonce="n") == message
    await client.sender.edit(channel.id, message, board(content="b"))
    assert only(channel).attachments[0].data == b"b in en"

    discord.faults.next(Fault.ERROR_503_AFTER)
    with pytest.raises(library.DiscordServerError):
        await client.sender.edit(channel.id, message, board(content="c"))
    await client.sender.edit(channel.id, message, board(content="b"))
    assert only(channel).attachments[0].data == b"b in en"


async def test_a_picture_that_has_been_removed_from_its_message_is_uploaded_again(discord, client, channel):
    message = await client.sender.send(channel.id, board())
    discord.messages.edit(only(channel), {"attachments": []})
    await client.sender.edit(channel.id, message, board("Other words"))
    assert only(channel).attachments


async def test_only_a_notification_notifies_and_an_edit_keeps_the_highlight(client, channel):
    screen = Screen(["<@1> <@2>"], ping=(1,))
    await client.sender.send(channel.id, screen)
    message = await client.sender.notify(channel.id, Screen(["<@1> <@2> Your turn"], ping=(1,)))
    post, notification = channel.history()
    assert (post.pinged, post.notified) == ({1}, set())
    assert (notification.content, notification.notified) == ("<@1> <@2> Your turn", {1})
    await client.sender.edit(channel.id, message, screen)
    assert (channel.find(message).text, channel.find(message).pinged) == ("<@1> <@2>", {1})


async def test_the_quota_on_old_edits_is_raised_at_once(discord, client, channel):
    message = await client.sender.send(channel.id, board())
    discord.messages.editable_seconds = -1
    with pytest.raises(library.HTTPException) as caught:
        await asyncio.wait_for(client.sender.edit(channel.id, message, board("New")), 10)
    assert (caught.value.status, caught.value.code, transient(caught.value)) == (429, 30046, False)


async def test_every_field_is_cut_to_its_limit_as_discord_counts(client, channel):
    long = "🃏" * 3000
    menu = Menu(long, Tap("menu"), (Choice("🃏" * 50 + "x", "a", long),))
    picture = Picture("board", long, partial(draw, "a"))
    await client.sender.send(channel.id, Screen([long, picture, "Short", menu, row(Button(long, Tap("go")))]))
    await client.sender.notify(channel.id, Screen([long]))
    assert channel.history()[0].text.endswith("🃏…\nShort")

    form = modal(Form(long, Tap("form"), long, long, long, 10, "🃏" * 10)).to_dict()
    components.number(form["components"])
    assert components.length(form["title"]) <= 45
    assert form["components"][0]["component"]["max_length"] == 20
