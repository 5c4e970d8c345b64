"""Faults in Discord's HTTP API and gateway, which simcord cannot show."""

import pytest
from discord.utils import snowflake_time, utcnow

from benchmarks.load.screens import controls, find, plays
from bot.discord.delivery.board import OUT_OF_SIGHT
from tests.chaos.screens import offering
from tests.discord.loopback_player import POST, LoopbackPlayer, eventually
from tests.loopback.errors import Code
from tests.loopback.faults import Fault


async def test_a_post_is_made_once_however_its_request_fails(discord, table):
    await table.start_posting()
    faults = (Fault.RATE_LIMIT, Fault.ERROR_503, Fault.ERROR_503_AFTER, Fault.RESET, Fault.RESET_AFTER)
    for turn, fault in enumerate((*faults, Fault.ERROR_500_AFTER), 2):
        discord.faults.next(fault, channel=table.channel, route=POST)
        await table.play()
        await table.revealed(turn)
    await table.play()
    await table.revealed(8)
    assert discord.counts.faults.total() == 6


@pytest.mark.parametrize("evidence", ["history", "nonce"])
async def test_a_post_whose_fate_a_kill_left_unknown_is_settled_by(discord, bot, table, evidence):
    await table.start_posting()
    if evidence == "history":
        discord.messages.nonce_seconds = 0
    else:
        discord.world.set_bot_permissions(table.channel, read_message_history=False)
    discord.messages.observers.append(lambda change: change.kind == "create" and bot.process.kill())
    await table.play()
    await bot.process.wait()
    discord.messages.observers.clear()
    await bot.start()
    await table.play()
    await table.revealed(3)


async def test_a_post_of_unknown_fate_that_was_then_deleted_does_not_jam_the_table(discord, table):
    await table.start_posting()

    def delete_once(change):
        if change.kind == "create":
            discord.messages.observers.clear()
            discord.messages.delete(change.message)

    discord.messages.observers.append(delete_once)
    discord.faults.next(Fault.RESET_AFTER, channel=table.channel, route=POST)
    await table.play()
    await table.revealed(2)
    assert discord.counts.refused[Code.UNKNOWN_MESSAGE] == 1


async def test_a_turn_whose_edit_went_unanswered_is_at_no_time_in_two_posts(discord, table):
    await table.start()
    on_show = []

    def chat_under_the_first_telling(change):
        if change.message.channel is table.channel and change.message.author.bot and table.plays:
            on_show.append(len(table.plays))
            for _ in range(OUT_OF_SIGHT if len(on_show) == 1 else 0):
                discord.messages.say(table.person, table.channel, "Ouch")

    play = await table.pick()
    discord.interactions.expire_tokens()
    discord.messages.observers.append(chat_under_the_first_telling)
    discord.faults.next(Fault.RESET_AFTER, channel=table.channel, route="^PATCH /channels")
    await play()
    await eventually(lambda: len(on_show) > 1)
    assert (set(on_show), discord.counts.faults.total()) == ({4}, 1)


async def test_a_lobby_and_a_dm_whose_replies_are_lost_are_not_doubled(discord, table):
    changes = []
    discord.messages.observers.append(changes.append)
    discord.faults.next(Fault.RESET_AFTER, route="^PATCH /webhooks")
    discord.faults.next(Fault.RESET_AFTER, channel=table.person.dm, route=POST)
    await table.open()
    await eventually(lambda: discord.counts.by_route["GET /channels/{channel_id}/messages"])
    await table.tap(table.board, "Start")
    await table.until(lambda: offering(table.board, "hand"))
    # The DM is edited once it has been found.
    await eventually(lambda: any(c.kind == "edit" and c.message.channel is table.person.dm for c in changes))
    assert discord.counts.by_route["GET /channels/{channel_id}/messages"] == 2
    assert len(table.person.dm.history()) == 1
    assert len(table.channel.history()) == 1


async def test_a_dm_of_unknown_fate_is_settled_even_if_the_game_ends_first(discord, bot, table):
    discord.faults.outage(60, Fault.RESET_AFTER, channel=table.person.dm)
    await table.start()
    await table.end()
    await table.until(lambda: "ended" in table.channel.history()[-1].text)
    await bot.kill()
    discord.faults.clear()
    await bot.start()
    await table.until(lambda: table.dm is None)
    assert len(table.person.dm.history()) == 1


async def test_a_click_is_answered_though_its_connections_are_reset(discord, table):
    await table.start()
    for fault, route in ((Fault.RESET, "/callback"), (Fault.RESET_AFTER, "/callback"), (Fault.RESET, "/webhooks")):
        discord.faults.next(fault, channel=table.channel, route=route)
        click = await table.tap(table.board, "Table")
        assert "Jo" in (await click.reply()).text


async def test_one_tables_outage_does_not_delay_another(discord, bot):
    unlucky, other = LoopbackPlayer(discord), LoopbackPlayer(discord)
    await bot.start()
    for table in (unlucky, other):
        await table.start_posting()
    discord.faults.outage(60, channel=unlucky.channel, route="/channels")
    for turn in (2, 3):
        await unlucky.play()
        await other.play()
        await other.revealed(turn)
    assert len(unlucky.plays) == 4
    discord.faults.clear()
    await unlucky.revealed(3)


async def test_a_board_deleted_while_the_gateway_was_down_is_posted_again(discord, bot, table):
    await table.start()
    await eventually(lambda: "Connected as" in bot.log)
    discord.gateway.drop(resumable=False)
    discord.messages.delete(table.board)
    await table.until(lambda: offering(table.board, "hand"))
    assert discord.gateway.identifies == 2


async def test_an_archived_thread_is_reopened_and_a_locked_one_is_waited_for(discord, table):
    await table.start()
    discord.world.set_thread(table.channel, archived=True)
    await discord.people.click(table.person, table.dm, find(controls(table.dm), "do", "say.").id)
    await table.until(lambda: not table.channel.archived)

    discord.world.set_thread(table.channel, archived=True, locked=True)
    await table.play()
    await table.until(lambda: "locked thread" in table.person.dm.history()[-1].text)
    discord.world.set_thread(table.channel, archived=False)
    await table.revealed(1)


async def test_a_thread_that_goes_with_its_channel_closes_its_table(discord, table):
    await table.start()
    discord.world.delete_channel(table.channel.parent)
    await table.until(lambda: table.dm is None)
    assert "closed" in table.person.dm.history()[0].text


async def test_a_missing_permission_is_named_before_the_game_and_during_it(discord, table):
    def allow(allowed):
        discord.world.set_bot_permissions(table.channel, send_messages_in_threads=allowed)

    allow(False)
    asked = await discord.people.command(table.person, table.channel, "bleeder")
    assert "Send Messages in Threads" in (await asked.reply()).text

    allow(True)
    await table.start_posting()
    allow(False)
    await table.play()
    await table.until(lambda: "Send Messages in Threads" in table.person.dm.history()[-1].text)
    await table.play()
    allow(True)
    await table.revealed(3)


async def test_without_attach_files_the_game_goes_on_without_pictures(discord, table):
    await table.start()
    for turn, allowed in enumerate((False, True), 1):
        discord.world.set_bot_permissions(table.channel, attach_files=allowed)
        await table.play()
        await table.revealed(turn)
        assert bool(table.board.attachments) == allowed
        assert ("Attach Files" in table.board.text) != allowed


async def test_opening_dms_too_fast_is_retried_and_not_taken_for_closed_dms(discord, table):
    table.person.dm_refusal = Code.OPENING_DMS_TOO_FAST
    await table.open()
    await table.tap(table.board, "Start")
    await eventually(lambda: discord.counts.refused[Code.OPENING_DMS_TOO_FAST] >= 2)
    table.person.dm_refusal = None
    await table.play()
    await table.revealed(1)
    assert not any("cannot send" in post.text for post in table.channel.history())


async def test_a_game_goes_on_where_every_picture_is_refused(bot, table):
    await table.start()
    table.channel.upload_refusal, table.person.dm.upload_refusal = Code.UPLOADS_RESTRICTED, Code.INVALID_FORM_BODY
    for turn in (1, 2):
        await table.play()
        await table.revealed(turn)
    assert bot.log.count("code 400001") == 1


async def test_a_hand_that_is_too_old_to_edit_is_sent_afresh(discord, table):
    await table.prefer("confirm=on")
    await table.start()
    old = table.dm
    discord.messages.editable_seconds = (utcnow() - snowflake_time(old.id)).total_seconds()
    discord.messages.observers.append(
        lambda c: c.kind == "create" and setattr(discord.messages, "editable_seconds", 99)
    )
    await discord.people.click(table.person, old, find(plays(old), "look").id)
    await table.until(lambda: table.dm and table.dm.id != old.id)
    await table.tap(await table.dm_with("Lock in"), "Lock in")
    await table.revealed(1)


async def test_a_hand_that_is_too_old_to_edit_is_replaced_by_how_the_game_ended(discord, table):
    await table.start()
    old = table.dm
    discord.messages.editable_seconds = 0
    await table.end()
    await table.until(lambda: [dm.id > old.id and "ended" in dm.text for dm in table.person.dm.history()] == [True])


async def test_a_rate_limit_on_commands_does_not_keep_games_down(discord, bot, table):
    await table.start()
    await bot.kill()
    discord.faults.retry_after = 600
    discord.faults.next(Fault.RATE_LIMIT, route="/commands")
    await bot.start()
    await table.play()
    await table.revealed(1)


async def test_a_dm_that_arrived_unanswered_is_found_even_if_no_other_can_be_sent(discord, table):
    await table.open()
    discord.faults.next(Fault.ERROR_503_AFTER, channel=table.person.dm, route=POST)
    discord.messages.observers.append(lambda _: table.dm and setattr(table.person, "dm_refusal", Code.DMS_CLOSED))
    await table.tap(table.board, "Start")
    await table.until(lambda: table.dm and offering(table.board, "hand"))
    await table.end()
    await table.until(lambda: "ended early" in table.person.dm.history()[-1].text)
    assert len(table.person.dm.history()) == 1
