import asyncio
import json
import re
from unittest import mock

import pytest
from msgspec.structs import replace

from bot.domain.tables import Clearance, Person
from bot.domain.variants import SavedVariant
from bot.history import forgetting
from bot.history.replay import record_of
from bot.host import seating, variants
from bot.store import database
from tests.history.support import (
    ONE_TURN,
    apply,
    begin_daily,
    bleed,
    exported,
    files,
    forget,
    honour,
    joke,
    play_a_game,
    rush,
    settled,
    stored,
)
from tests.play.club import open_club, rigged, said, taps_in
from tests.play.positions import BLEEDER, lay_joker, propose


async def test_forget_me_leaves_no_trace_of_a_person_and_the_game_whole(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        table = await play_a_game(club)
        ending = club.board
        await club.tap(jo, ending, "Rematch")
        await club.bot.host.apply(club.table.id, seating.abandon)
        traces = [str(mika.id), "Mika", str(mika.user.dm_channel.id)]
        assert all(trace in stored(tmp_path) for trace in traces)

        await forget(club, mika)

        assert [trace for trace in traces if trace in stored(tmp_path)] == []
        assert str(jo.id) in stored(tmp_path)
        assert (await club.bot.host.table(table.id)).game.report() == table.game.report()
        assert "Seat 1" in said(await club.tap(jo, ending, "Replay"))


@pytest.mark.logs_errors
async def test_forget_me_reaches_a_game_that_no_longer_replays(tmp_path):
    async with open_club(tmp_path) as club:
        await lay_joker(club)
        await propose(club, "honk like a goose")
        await club.bot.store.database.write(("UPDATE log SET move = '9 fly' WHERE move IS NOT NULL", ()))
        await club.restart()
        assert all(trace in stored(tmp_path) for trace in ("Mika", "goose"))

        await forget(club, club.people[0])

        assert [trace for trace in ("Mika", "goose", '"Jo"') if trace in stored(tmp_path)] == ['"Jo"']


async def test_being_forgotten_is_no_way_into_a_second_seat(tmp_path):
    async with open_club(tmp_path) as club:
        await club.start("bleeder", people=2)
        mika = club.people[0]
        seat = club.table.state.seat_of(mika.id)
        await forget(club, mika)

        await club.tap(mika, club.board, "Table")
        await club.tap(mika, club.private(mika), "Take my seat back")

        assert club.table.state.seat_of(mika.id) == seat


async def test_erasing_takes_a_name_out_of_what_others_typed(tmp_path):
    async with open_club(tmp_path, names=("Mika", "Zebedee", "Outsider")) as club:
        mika, zebedee, outsider = club.people
        table = await joke(club, "Zebedee loses 5 points")
        await club.tap(mika, club.board, "Fun")
        await club.type(mika, club.private(mika), "Add a comment", f"zeb cheats, says {outsider.mention}")
        variant = SavedVariant("Zebedee's doom", mika.id, (("house []", f"ask {outsider.mention}"),))
        await club.bot.store.variants.add(club.guild.id, "anomie", variant)
        before = await exported(club)
        await lay_joker(club, people=2)
        await club.type(mika, club.dm(mika), "Write your move", "Zebedee must honk")

        for person in (zebedee, outsider):
            await forget(club, person)

        assert await exported(club) == before and before["ratings"][0]["comment"] == "Seat 2 cheats, says [someone]"
        assert "zeb" not in stored(tmp_path).lower() and str(outsider.id) not in stored(tmp_path)
        assert club.table.state.drafts[mika.id].words == "Seat 2 must honk"
        record = record_of(await club.bot.host.table(table.id))
        assert (record.players[:2], *record.words.values()) == (["Mika", "Seat 2"], "Seat 2 loses 5 points")


async def test_erasing_releases_no_held_words(tmp_path):
    async with open_club(tmp_path, names=("Mika", "Zebedee")) as club:
        await club.member("Boss", manage_guild=True).slash(club.channel, "settings", hold_words=True)
        await lay_joker(club, people=2)
        await propose(club, "Zebedee must honk")
        await forget(club, club.people[1])
        assert [(w.text, w.clearance) for w in club.table.words.values()] == [("Seat 2 must honk", Clearance.HELD)]
        assert "honk" not in club.channel_text()


async def test_privacy_shows_what_is_held_about_me_and_gives_it_as_a_file(tmp_path):
    async with open_club(tmp_path, backups=5) as club:
        mika, jo, stranger, _ = club.people
        table = await joke(club, "I get 20 points")
        await club.tap(mika, club.board, "Fun")
        await club.type(mika, club.private(mika), "Add a comment", "more geese")
        await club.bot.store.variants.add(club.guild.id, "anomie", SavedVariant("Honk", mika.id, ()))
        daily = await begin_daily(club, mika)
        assert "Nothing." in said(await stranger.slash(club.channel, "privacy"))

        notice = said(await mika.slash(club.channel, "privacy"))
        held = (
            "name: Mika",
            "2 tables",
            "1 daily patient",
            "1 text",
            "1 rating",
            "1 comment",
            "1 saved variant",
            "statistics",
        )
        assert [item for item in (*held, "5 more days") if item not in notice] == [] and "model" not in notice
        await club.tap(mika, club.private(mika), "Download my data")
        [content] = files(club, club.private(mika)).values()
        [mine] = [each for each in json.loads(content)["tables"] if each["table_id"] == table.id]
        assert (mine["names"], mine["words"], mine["moves"][0]) == (["Mika"], ["I get 20 points"], table.lines[1])
        assert b"more geese" in content and b"Honk" in content
        assert not any(secret.encode() in content for secret in (table.seed, daily.seed, str(jo.id), '"Jo"'))

        await forget(club, mika)
        assert "Nothing." in said(await mika.slash(club.channel, "privacy")) and "Honk" not in stored(tmp_path)


async def test_my_download_has_a_stand_in_s_moves_only_once_the_game_is_over(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, sam, al = club.people

        async def my_moves():
            await mika.slash(club.channel, "privacy")
            await club.tap(mika, club.private(mika), "Download my data")
            [content] = files(club, club.private(mika)).values()
            return json.loads(content)["tables"][0]["moves"]

        await club.start_from("bleeder", BLEEDER, computers="random", wounds_to_close=2)
        for person, card in ((mika, "2♥"), (jo, "7♣"), (sam, "8♣"), (al, "9♣")):
            await club.taps(person, card)
            if taps_in(club.dm(person), "do", "lay."):
                await club.press(person, club.dm(person), "do", "lay.")
        await mika.slash(club.channel, "table leave")
        assert 0 in club.table.game.view().locked
        assert await my_moves() == ["0 signal heart", "0 play 2H"]

        await club.play_out()
        assert {"0 play 2H", "0 play 3C"} <= set(await my_moves())


async def test_privacy_discloses_a_language_model(tmp_path):
    async with open_club(tmp_path, model_url="http://127.0.0.1:1/v1", model_name="none", backups=0) as club:
        notice = said(await club.people[0].slash(club.channel, "privacy"))
        assert "language model" in notice and "no daily backups" in notice
        assert "DMs to me" in notice and "keep none" in notice


@pytest.mark.parametrize("head_start", [-30, -3, 0, 3, 30])
async def test_a_rematch_tapped_while_someone_is_being_forgotten_does_not_carry_them_on(tmp_path, head_start):
    async with open_club(tmp_path, names=("Mika", "Zebedee")) as club:
        (mika, zebedee), host = club.people, club.bot.host
        table = await honour(club, "Zebedee must honk")

        async def after(queries, work):
            for _ in range(queries):
                await host.store.database.read("SELECT 1")
            return await work

        rematch = after(-head_start, host.rematch(table, Person(mika.id, "Mika"), table.state.setup))
        await settled(asyncio.gather(rematch, after(head_start, forgetting.forget(host, zebedee.id))))

        assert zebedee.id not in club.table.state.lineup and "zeb" not in stored(tmp_path).lower()


async def test_a_house_rule_that_is_carried_on_names_nobody_who_stayed_behind(tmp_path):
    async with open_club(tmp_path, names=("Mika", "Ana")) as club:
        mika, ana = club.people
        await honour(club, "Anna and Anaaa must honk")
        await club.press(mika, club.board, "rematch")
        second = club.table.id
        await club.press(mika, club.board, "start")
        await apply(club, second, rush)

        before = await exported(club)
        rules = [row["words"] for row in before["jokers"] if row["form"] == "house"]
        assert rules == ["[someone] and [someone] must honk", "Seat 2 and Seat 2 must honk"]
        await forget(club, ana)
        assert not re.search("An+a", stored(tmp_path)) and await exported(club) == before


@pytest.mark.parametrize("leaver", ["Mika", "Zebedee"])
async def test_a_saved_variants_words_lose_their_author_or_subject_at_other_tables(tmp_path, leaver):
    async with open_club(tmp_path, names=("Mika", "Zebedee", "Sam")) as club:
        mika, _, sam = club.people
        rules = (await honour(club, "Zebedee must honk")).state.setup.house_rules
        variant = SavedVariant("Geese", mika.id, ((rules[0], "Zebedee must honk"),))
        await club.bot.store.variants.add(club.guild.id, "anomie", variant)
        await sam.slash(club.channel, "anomie")
        await apply(club, club.table.id, variants.use, Person(sam.id), variant)

        await forget(club, next(person for person in club.people if person.name == leaver))

        assert [words.text for words in club.table.words.values()] == [
            "" if leaver == "Mika" else "[someone] must honk"
        ]
        assert ("honk" if leaver == "Mika" else "Zebedee") not in stored(tmp_path)


async def test_forget_me_empties_the_log_once_for_all_tables(tmp_path):
    async with open_club(tmp_path) as club:
        for _ in range(3):
            await bleed(club)
        with mock.patch.object(database, "_empty_log", wraps=database._empty_log) as checkpoint:
            await forget(club, club.people[0])
        assert checkpoint.call_count == 1


async def test_forget_me_reaches_weekly_nights_teams_rematches_and_saved_patients(tmp_path):
    async with open_club(tmp_path, names=("Zebedee", "Jo", "Sam", "Al", "Kim")) as club:
        (zebedee, jo, *_), host = club.people, club.bot.host
        host.offer(replace(host.specs["bleeder"], game=rigged(host.specs["bleeder"].game, ONE_TURN)))
        await club.lobby("bleeder", 5, win="as_printed")
        await zebedee.slash(club.channel, "table gather", hours=1)
        await club.press(zebedee, club.private(zebedee), "weekly")
        await club.press(jo, club.board, "night", "on")
        await club.bot.store.variants.add(club.guild.id, "bleeder", SavedVariant("Ward 9", zebedee.id, ()))
        await club.press(zebedee, club.board, "split")
        for team in list(host.live):
            await apply(club, team, rush)
        await club.env.advance_time(60)
        await club.press(jo, club.board, "rematch")
        assert zebedee.id in club.table.state.series.wins and "Zebedee" in said(await jo.slash(club.channel, "stats"))

        await forget(club, zebedee)
        await apply(club, club.table.id, seating.abandon)

        assert not re.search(f"Zebedee|{zebedee.id}|Ward 9", stored(tmp_path))
        await club.restart()
        assert [night.state.lineup for night in club.bot.host.nights.values()] == [[jo.id]]
        assert "Jo" in said(await jo.slash(club.channel, "stats"))
