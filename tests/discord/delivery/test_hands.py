"""Someone whose DMs are closed always keeps a panel, however their taps and Discord's answers cross."""

from dataclasses import replace

import pytest

from bot.show.tap import Tap
from tests.chaos.screens import offering
from tests.loopback.components import Part
from tests.loopback.errors import Code
from tests.loopback.faults import Fault


@pytest.fixture
async def game(table):
    table.person.dm_refusal = Code.DMS_CLOSED
    await table.prefer("confirm=on")
    await table.open()
    await table.tap(table.board, "Start")
    await table.until(lambda: table.board and "cannot send" in table.board.text)
    return table


def panels(game, label=None):
    private = [message for message in game.channel.history(game.person) if message.ephemeral]
    return [panel for panel in private if (game.button(panel, label) if label else offering(panel, "look"))]


async def tap_a_card(game, panel):
    await game.discord.people.click(game.person, panel, offering(panel, "look")[0])
    return (await game.until(lambda: panels(game, "Lock in")))[0]


async def test_a_tap_that_crosses_a_panel_s_deletion_goes_to_the_new_one(discord, game):
    await game.tap(game.board, "My hand")
    [old] = await game.until(lambda: panels(game))
    # The first reveal joins the opening post, so the second is the first to push the panel up.
    await game.tap(await tap_a_card(game, old), "Lock in")
    [old] = await game.until(lambda: not panels(game, "Lock in") and panels(game))
    old = await tap_a_card(game, old)
    discord.faults.retry_after = 0.5
    discord.faults.next(Fault.RATE_LIMIT, route="^DELETE /webhooks")
    await game.tap(old, "Lock in")
    old, new = await game.until(lambda: len(panels(game)) == 2 and panels(game))
    assert (await tap_a_card(game, old)).id == new.id
    await game.tap(panels(game, "Lock in")[0], "Lock in")
    await game.revealed(3)


async def test_a_panel_whose_filling_went_unanswered_is_not_taken_for_an_old_one(discord, game):
    discord.faults.next(Fault.ERROR_500_AFTER, route="^PATCH /webhooks")
    await game.tap(game.board, "My hand")
    [panel] = await game.until(lambda: panels(game))
    await game.tap(await tap_a_card(game, panel), "Lock in")
    await game.revealed(1)
    assert await game.until(lambda: panels(game))


async def test_a_stale_button_does_not_choose_a_card_of_the_next_turn(discord, game):
    await game.tap(game.board, "My hand")
    [panel] = await game.until(lambda: panels(game))
    old = Tap.parse(offering(panel, "look")[0])
    await game.tap(await tap_a_card(game, panel), "Lock in")
    await game.revealed(1)
    [panel] = await game.until(lambda: not panels(game, "Lock in") and panels(game))
    stale = str(Tap("do", old.table, old.prompt, "say.heart.1>12"))
    snapshot = replace(panel, components=[{"type": Part.BUTTON, "custom_id": stale}])
    refused = await discord.people.click(game.person, snapshot, stale)
    await game.until(lambda: set(refused.reply_ids) - {panel.id})
    await game.tap(panel, "Details")
    [panel] = await game.until(lambda: panels(game, "Hide details"))
    assert not game.button(panel, "Lock in")
