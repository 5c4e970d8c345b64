import json

import pytest

from bot.domain.tables import Clearance
from bot.domain.variants import SavedVariant
from bot.history.replay import record_of
from bot.host import seating
from tests.history.support import begin_daily, exported, files, forget, joke, play_a_game, stored
from tests.play.club import open_club, said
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
            await club.taps(person, card, "Lock in")
        await mika.slash(club.channel, "table leave")
        assert 0 in club.table.game.view().locked
        assert await my_moves() == ["0 play 2H"]

        await club.play_out()
        assert {"0 play 2H", "0 play 3C"} <= set(await my_moves())


async def test_privacy_discloses_a_language_model(tmp_path):
    async with open_club(tmp_path, model_url="http://127.0.0.1:1/v1", model_name="none", backups=0) as club:
        notice = said(await club.people[0].slash(club.channel, "privacy"))
        assert "language model" in notice and "no backups" in notice
