import json
import random
import re
from threading import current_thread

import discord
import pytest
from msgspec.structs import replace

from bot.domain.refusals import RefusedError, Why
from bot.domain.results import Kind, Result
from bot.domain.settings import Preferences
from bot.domain.tables import Clearance, Person
from bot.engine.contract import Game
from bot.history.record import parse_record
from bot.history.replay import record_of, replay_at
from bot.history.transcript import told
from bot.host import play, seating
from bot.host.change import Change
from bot.show.refusals import REFUSALS
from bot.show.screen import plain
from bot.store.results import recording
from tests.history.support import apply, bleed, exported, files, joke
from tests.play.club import buttons, menus, open_club, said, text


async def test_replay_steps_through_a_game_and_gives_its_record(tmp_path):
    async with open_club(tmp_path) as club:
        jo = club.people[1]
        await club.start("bleeder", 1)
        table = await club.play_out()
        await jo.slash(club.channel, "replay")
        await club.choose(jo, club.private(jo), "Bleeder")
        deal = text(club.private(jo))
        assert all(f"{rank}{suit}" in deal for rank in [*"A23456789JQK", "10"] for suit in "♥♦♣♠")
        assert club.private(jo).attachments and "Back" not in buttons(club.private(jo))

        await club.bot.store.preferences.put(jo.id, Preferences(pictures=False))
        await club.restart()
        await club.choose(jo, club.private(jo), "5. ")
        for label, expected in (("Next", "**Turn 6."), ("Back", "**Turn 5."), ("Last", "ending"), ("First", "deal")):
            await club.tap(jo, club.private(jo), label)
            assert expected in text(club.private(jo)) and not club.private(jo).attachments

        await club.tap(jo, club.private(jo), "Get the record")
        [content] = files(club, club.private(jo)).values()
        record = parse_record(content)
        assert record.replay().report() == table.game.report() and "Mika" in record.players
        assert str(club.people[0].id).encode() not in content


async def test_replay_shows_face_down_cards_but_no_struck_words(tmp_path):
    async with open_club(tmp_path) as club:
        jo, table = club.people[1], await joke(club, "honk loudly")
        assert "(4♣)" in said(await club.tap(jo, club.board, "Replay"))
        assert list(record_of(table).words.values()) == ["honk loudly"]

        for clearance in (Clearance.HELD, Clearance.STRUCK):
            [(move, words)] = table.words.items()
            table = await club.bot.host.apply(table.id, Change.set_words, move, replace(words, clearance=clearance))
            steps = [replay_at(club.bot.presenters["anomie"], table, step) for step in range(6)]
            assert "honk" not in repr(steps) + record_of(table).to_json().decode() + json.dumps(await exported(club))


async def test_a_live_or_abandoned_game_is_never_given_out(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start("bleeder", 1)
        live = club.table
        await mika.slash(club.channel, "replay")
        assert not menus(club.private(mika))

        # Listing it falsely is a way to make a real click carry its id.
        listed, *_ = recording(live.state, Result("bleeder", "", Kind.PEOPLE, ("person",) * 4, (), (0,) * 4, 0), 0, ())
        await club.bot.store.database.write(listed)
        for action in (lambda change: None, seating.abandon):
            table = await club.bot.host.apply(live.id, action)
            await mika.slash(club.channel, "replay")
            await club.choose(mika, club.private(mika), "Bleeder")
            assert text(club.private(mika)).startswith(REFUSALS[Why.NOT_OVER].partition("`")[0])
            with pytest.raises(RefusedError, match="NOT_OVER"):
                record_of(table)


async def test_a_private_thread_s_games_are_for_its_members(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        table = await bleed(club)
        thread = await club.bot.get_channel(club.channel.id).create_thread(name="secret")
        await thread.add_user(discord.Object(mika.id))
        await club.env.settle()
        await club.bot.store.database.write(
            ("UPDATE results SET channel_id = ? WHERE table_id = ?", (thread.id, table.id))
        )

        for person in (mika, jo):
            await person.slash(club.channel, "replay")
        assert menus(club.private(mika)) and not menus(club.private(jo))


async def test_replay_keeps_to_channels_that_the_asker_can_see(tmp_path):
    async with open_club(tmp_path) as club:
        jo, cards = club.people[1], club.channel
        await bleed(club)
        club.channel = club.guild.create_text_channel("chat")
        await jo.slash(club.channel, "replay")
        await club.choose(jo, club.private(jo), "Bleeder")

        member = discord.Object(jo.id, type=discord.Member)
        await club.bot.get_channel(cards.id).edit(overwrites={member: discord.PermissionOverwrite(view_channel=False)})
        await club.env.settle()
        refusal = said(await club.tap(jo, club.private(jo), "Get the record"))
        assert refusal.startswith(REFUSALS[Why.OUT_OF_SIGHT].partition("`")[0])
        await jo.slash(club.channel, "replay")
        assert not menus(club.private(jo))

        elsewhere = club.env.create_guild()
        stranger = elsewhere.add_member(jo.user)
        assert "No game" in said(await stranger.slash(elsewhere.create_text_channel("cards"), "replay"))


async def test_a_replay_and_a_record_credit_whoever_played(tmp_path):
    async with open_club(tmp_path) as club:
        _, jo, sam, _ = club.people
        chance = random.Random(0)
        await club.start("bleeder", 2)
        while club.table.game.view().turn == 1:
            await club.move(club.awaited()[0], chance)
        seat, table_id = club.table.state.seat_of(jo.id), club.table.id

        def change_over(change):
            seating.leave(change, Person(jo.id))
            change.state.names[sam.id] = "Sam"
            seating.attend(change, Person(sam.id, "Sam"), seat)

        await apply(club, table_id, change_over)
        table = await club.play_out()

        await jo.slash(club.channel, "replay")
        [listed] = menus(club.private(jo))[0].options
        assert re.fullmatch("(Mika, Jo|Jo, Mika) and Sam", listed.label.partition(": ")[2])
        steps = [plain(replay_at(club.bot.presenters["bleeder"], table, step).blocks) for step in range(5)]
        assert [("Jo" in step, "Sam" in step) for step in (steps[0], steps[1], steps[4])] == [(True, False)] * 2 + [
            (False, True)
        ]
        assert "Jo has left" in steps[2] and "Sam take" in steps[3]
        record = parse_record(record_of(table).to_json())
        assert record.players[seat] == "Jo" and [(c.seat, c.name) for c in record.seat_changes] == [(seat, "Sam")]
        before, after = told(record).split(f"Seat {seat + 1} is now played by Sam")
        assert (
            "Jo" in before.partition("The play")[2] and "Sam" not in before.partition("The play")[2] and "Sam" in after
        )


async def test_a_strike_refreshes_the_private_replays_that_are_open(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        table = await joke(club, "honk loudly")
        for person in (mika, jo):
            await club.tap(person, club.board, "Replay")
            while "honk" not in text(club.private(person)):
                await club.tap(person, club.private(person), "Next")
        step = re.search("Step .*", text(club.private(jo)))[0]

        await apply(club, table.id, play.judge_words, Person(1, moderator=True), list(table.words), Clearance.STRUCK)

        for person in (mika, jo):
            assert "honk" not in text(club.private(person)) and step in text(club.private(person))


async def test_looking_back_replays_no_move_on_the_event_loop(tmp_path, monkeypatch):
    async with open_club(tmp_path) as club:
        jo, threads, make_move = club.people[1], [], Game.play
        await joke(club, "swap the piles")
        monkeypatch.setattr(Game, "play", lambda *args: threads.append(current_thread()) or make_move(*args))
        await jo.slash(club.channel, "replay")
        await club.choose(jo, club.private(jo), "Anomie")
        for label in ("Next", "Last", "Get the record"):
            await club.tap(jo, club.private(jo), label)
        await exported(club)
        assert threads and current_thread() not in threads
