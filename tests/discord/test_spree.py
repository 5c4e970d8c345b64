"""A spree's cut-off, on a real clock."""

from msgspec.structs import replace

from bot.domain import tempo
from bot.engine.anomie.events import Decided
from bot.host import lobby
from tests.chaos.screens import offering
from tests.discord.loopback_player import LoopbackPlayer
from tests.play.club import InOrder, rigged
from tests.play.positions import ANOMIE


async def test_a_spree_is_cut_off_on_time_and_keeps_only_the_moves_made_before(discord, local_bot, monkeypatch):
    spec, allowed = local_bot.host.specs["anomie"], tempo.Timeouts.allowed
    local_bot.host.offer(replace(spec, game=rigged(spec.game, ANOMIE)))
    monkeypatch.setattr(lobby, "Dice", InOrder)
    # The shortest spree on offer is ten seconds.
    monkeypatch.setattr(tempo.Timeouts, "allowed", lambda self, prompt: allowed(self, prompt) / 5)
    table = LoopbackPlayer(discord)
    await table.start("anomie", joker="spree")
    for label in ("Joker", "IN", "Go"):
        await table.tap(await table.dm_with(label), label)
    spree = await table.dm_with("Type a move")
    first = next(each for each in offering(spree, "do") if ":add." in each)
    await discord.people.click(table.person, spree, first)
    spree = await table.until(lambda: table.dm and "1 move so far" in table.dm.text and table.dm)

    await table.until(lambda: any("move stands" in post.text for post in table.channel.history()))
    late = await discord.people.click(table.person, spree, next(e for e in offering(spree, "do") if ":add." in e))
    assert await table.until(lambda: [reply for reply in late.replies if reply.ephemeral])
    await table.until(lambda: table.dm and not table.button(table.dm, "Stop"))
    log = local_bot.host.in_channel(table.channel.id).log
    [decided] = [event for events in log if isinstance(events, tuple) for event in events if isinstance(event, Decided)]
    assert len(decided.proposal.effects) == 1
