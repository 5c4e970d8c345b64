"""What the demo cannot show, against the real process: threads, time-outs by DM, strikes and the moderators' ping."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks.load.party import Party
from benchmarks.load.rig import Rig
from benchmarks.load.screens import controls, find, newest, plays
from bot.domain.tables import Tempo
from bot.domain.tempo import TIMEOUTS
from tests.loopback.forked import ForkedBot
from tests.loopback.server import Loopback

WORDS = "I get 5 points"
"""The computers abstain on points, so the other person decides."""
LIVE = TIMEOUTS[Tempo.LIVE]


class Table(Party):
    """Two people and two computers playing Anomie, each with a Joker, in a server that has a moderator."""

    def __init__(self, discord, bot):
        super().__init__(Rig(discord, bot), "anomie", people=2)
        self.discord, self.bot, guild = discord, bot, self.channel.guild
        self.role = discord.world.add_role(guild, "Mods", mentionable=True, manage_guild=True)
        self.moderator = discord.world.add_person("Max", guild)
        guild.members[self.moderator.id].roles.append(self.role)
        self.created = []
        discord.messages.observers.append(
            lambda change: change.kind == "create" and self.created.append(change.message)
        )

    def heard(self, channel):
        return [message for message in self.created if message.channel is channel and message.content]

    def private(self, person):
        return [message for message in self.channel.history(person) if message.ephemeral and not message.loading]

    def story(self):
        return "\n".join(post.text for post in self.channel.history())

    async def until(self, check, *channels):
        return await super().until(check, *channels, seconds=20)

    async def awaited(self):
        return await self.until(self._mover)

    async def press(self, person, wanted, where=None):
        """Wait for a control that suits, in the DM unless told otherwise, and use it."""
        where = where or (lambda: newest(person.dm))
        control = await self.until(lambda: where() and next(filter(wanted, controls(where())), None))
        if control.values:
            return await self.discord.people.select(person, where(), control.id, control.values[0])
        return await self.discord.people.click(person, where(), control.id)

    async def lay_joker(self):
        """Play on until a person can, and dismiss the form. A computer's Joker is voted on."""
        while (person := await self.awaited()) and not find(plays(newest(person.dm)), "joker.lay"):
            await self.move()
        await self.press(person, lambda each: each.tap.verb == "joker.lay")
        await self.until(lambda: find(plays(newest(person.dm)), "joker.write"))
        return person, next(other for other in self.people if other is not person)

    async def propose(self, person):
        form = await self.press(person, lambda each: each.tap.verb == "joker.write")
        await self.discord.people.submit(form, {"text": WORDS})
        await self.press(person, lambda each: each.tap.verb == "joker.propose")

    async def pass_time(self, seconds):
        """Deadlines go by the stored uptime."""
        await self.bot.terminate()
        with closing(sqlite3.connect(self.bot.database)) as database, database:
            database.execute("UPDATE documents SET body = body + ? WHERE kind = 'uptime'", (seconds,))
        await self.bot.start()


@pytest.fixture
async def anomie(discord, bot):
    table = Table(discord, bot)
    await bot.start()
    return table


async def deal(table):
    await table.deal(joker_deal="each", computers="random")


@pytest.mark.parametrize("game", ["bleeder", "anomie"])
async def test_a_whole_table_in_a_thread_with_requests_throttled_and_edits_merged(tmp_path, game):
    production = {"FREEMOVE_THROTTLE": "true", "FREEMOVE_MERGE_EDITS": "true"}
    async with Loopback() as discord:
        overall = discord.limits.overall
        discord.limits.lift()
        discord.limits.overall = overall
        thread = discord.world.add_thread(discord.world.add_channel(discord.world.add_guild()))
        bot = ForkedBot(discord, tmp_path, deal="loopback", env=production)
        party = Party(rig := Rig(discord, bot), game, channel=thread)
        async with bot:
            await party.deal()
            while await party.move():
                pass
            await party.until(lambda: not any(post.controls or post.attachments for post in thread.history()[:-1]))
            await party.until(lambda: all(find(controls(newest(each.dm)), "rematch") for each in party.people))
        assert party.moves >= 40
        assert not thread.parent.history()
        assert rig.faults().value == rig.global_429s().value == 0


async def test_a_turn_is_asked_for_warned_of_and_then_missed_by_dm(anomie):
    await anomie.deal()
    person = await anomie.awaited()
    for seconds, words in ((50, "Your turn"), (35, "nearly up")):
        await anomie.pass_time(seconds)
        await anomie.until(lambda words=words: any(words in each.content for each in anomie.heard(person.dm)))
        await anomie.until(lambda: len(person.dm.history()) == 1 and plays(newest(person.dm)))
    asked = plays(newest(person.dm))
    await anomie.pass_time(40)
    await anomie.until(lambda: "ran out of time" in anomie.story() and plays(newest(person.dm)) != asked)
    assert len(anomie.heard(person.dm)) == 2 and not anomie.heard(anomie.channel)


async def test_a_joker_that_is_never_written_runs_out_by_dm(anomie):
    await deal(anomie)
    person, _ = await anomie.lay_joker()
    await anomie.pass_time(2 * LIVE.turn + 1)
    await anomie.until(lambda: "ran out of time" in anomie.story())
    await anomie.until(lambda: not find(plays(newest(person.dm)), "joker.write"))


async def test_a_ballot_that_is_never_cast_runs_out_by_dm(anomie):
    await deal(anomie)
    person, voter = await anomie.lay_joker()
    await anomie.propose(person)
    ballot = await anomie.until(lambda: find(plays(newest(voter.dm)), "do", "vote."))
    await anomie.pass_time(LIVE.turn + 1)
    await anomie.until(lambda: ballot.id not in {*newest(voter.dm).controls, *newest(anomie.channel).controls})


async def test_a_pause_runs_out_and_the_dm_offers_its_cards_again(anomie):
    await anomie.deal()
    person = await anomie.awaited()
    await anomie.discord.people.command(anomie.people[0], anomie.channel, "table pause")
    await anomie.until(lambda: "Paused" in newest(person.dm).text and not plays(newest(person.dm)))
    await anomie.pass_time(LIVE.turn + 1)
    await anomie.until(lambda: plays(newest(person.dm)))


async def test_struck_words_leave_old_posts_dms_and_private_panels(anomie):
    await deal(anomie)
    person, voter = await anomie.lay_joker()
    await anomie.propose(person)
    await anomie.press(voter, lambda each: each.label == "Object")
    await anomie.until(lambda: "refused" in anomie.story())
    await anomie.discord.people.command(voter, anomie.channel, "table show")
    await anomie.until(lambda: any(WORDS in post.text and not post.controls for post in anomie.channel.history()))
    await anomie.press(person, lambda each: each.tap.verb == "hand", lambda: newest(anomie.channel))
    await anomie.until(lambda: WORDS in newest(person.dm).text and any(WORDS in m.text for m in anomie.private(person)))

    max_ = anomie.moderator
    await anomie.press(max_, lambda each: each.tap.verb == "mod", lambda: newest(anomie.channel))
    for verb in ("mod.strike", "mod.judge"):
        await anomie.press(
            max_, lambda each, verb=verb: each.tap.verb == verb, lambda: (anomie.private(max_) or [None])[-1]
        )

    def on_show():
        return [m for each in anomie.people for m in (*anomie.channel.history(each), *each.dm.history())]

    await anomie.until(lambda: not any(WORDS in message.text for message in on_show()))


async def test_held_words_notify_the_moderators_once_and_their_clock_runs_out(anomie):
    people = anomie.discord.people
    asked = await people.command(
        anomie.moderator, anomie.channel, "settings", hold_words=True, moderator_role=anomie.role
    )
    await asked.reply()
    await deal(anomie)
    person, _ = await anomie.lay_joker()
    await anomie.propose(person)
    await anomie.until(lambda: newest(anomie.channel).controls and anomie.role.id in newest(anomie.channel).pinged)
    await anomie.pass_time(LIVE.turn + 1)
    await anomie.until(lambda: anomie.role.id not in newest(anomie.channel).pinged)
    [ping] = [message for message in anomie.created if anomie.role.id in message.notified]
    assert "moderator" in ping.content and WORDS not in anomie.story()
