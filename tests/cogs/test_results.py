import re

import discord
import pytest
from msgspec.structs import replace

from bot.domain.refusals import Why
from bot.domain.results import Kind
from bot.domain.tables import Clearance
from bot.domain.tempo import DAY, HOUR
from bot.host.change import Change
from bot.show.refusals import REFUSALS
from tests.history.support import ONE_TURN, apply, bleed, count, exported, forget, honour, joke
from tests.play.club import buttons, menus, open_club, said, text


async def by_variant(club, person, **arguments):
    await person.slash(club.channel, "stats", **arguments)
    await club.press(person, club.private(person), "stats")
    return text(club.private(person))


async def hide(club, channel, person):
    member = discord.Object(person.id, type=discord.Member)
    await club.bot.get_channel(channel.id).edit(overwrites={member: discord.PermissionOverwrite(view_channel=False)})
    await club.env.settle()


async def test_a_player_rates_changes_their_mind_and_comments(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        table = await bleed(club)
        assert said(await club.tap(jo, club.board, "Fun")) == REFUSALS[Why.DID_NOT_PLAY]
        assert "managers can export" in said(await club.tap(mika, club.board, "Fun"))
        await club.type(mika, club.private(mika), "Add a comment", "=1+1; -2;@SUM(A1)\nMika was **robbed**")
        await club.tap(mika, club.private(mika), "So-so")
        assert r"\*\*robbed" in text(club.private(mika))

        [rating] = (await exported(club))["ratings"]
        assert (rating["seat"], rating["rating"]) == ("1", "2")
        assert rating["comment"] == "'=1+1;' -2;[someone](A1) Seat 1 was **robbed**"

        await club.tap(mika, club.private(mika), "Remove it")
        [kept] = await club.bot.store.ratings.of(table.id)
        assert (kept.stars, kept.comment) == (2, None)


async def test_stats_count_computers_and_gifts_apart(tmp_path):
    async with open_club(tmp_path) as club:
        mika, _, sam, _ = club.people
        assert "No game" in said(await mika.slash(club.channel, "stats"))
        await bleed(club, 4)
        await bleed(club, 1)
        await joke(club, "I get 20 points", people=1)

        own, server = (await by_variant(club, mika)).split("This server")
        assert "3 games" in own and "3 games" in server
        assert all(kind in own for kind in ("people only", "with computers", "a Joker gave points"))
        assert "Won 1 of 1 where" in own and "15.0 points" in own
        theirs = (await by_variant(club, mika, player=sam)).split("This server")[0]
        assert f"{sam.mention}: 1 game" in theirs and "with computers" not in theirs


async def test_stats_page_through_every_variant(tmp_path):
    async with open_club(tmp_path) as club:
        mika, state = club.people[0], (await bleed(club)).state
        for wounds in range(1, 9):
            await count(club, state, f"wounds_to_close={wounds}")

        seen = await by_variant(club, mika)
        while "More" in buttons(club.private(mika)):
            await club.tap(mika, club.private(mika), "More")
            seen += text(club.private(mika))
        assert [seen.count(f": {wounds}\n") for wounds in range(1, 9)] == [2] * 8


async def test_a_game_in_which_a_computer_held_a_seat_is_counted_apart(tmp_path):
    async with open_club(tmp_path) as club:
        await club.start_from("bleeder", ONE_TURN, people=3)
        late = club.people[3]
        await club.tap(late, club.board, "Table")
        await club.tap(late, club.private(late), "Take a seat")
        await club.play_out()
        assert [tally.kind for tally in await club.bot.store.totals.of(club.guild.id)] == [Kind.COMPUTERS]


async def test_stats_show_the_ratings_that_stand(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        await bleed(club, 2)
        for person, label in ((mika, "Not fun"), (mika, "Fun"), (jo, "Fun")):
            await club.tap(person, club.board, label)
        own, server = (await by_variant(club, mika)).split("This server")
        assert "😄 2" in server and "🙁" not in server and "😄" not in own


async def test_no_page_of_stats_ends_on_a_heading(tmp_path):
    async with open_club(tmp_path) as club:
        jo, state = club.people[1], (await bleed(club)).state
        for wounds in range(1, 5):
            await count(club, state, f"wounds_to_close={wounds}")
        await by_variant(club, jo)
        await club.tap(jo, club.private(jo), "More")
        assert re.findall("### .*", text(club.private(jo))) == ["### This server: 5 games"]


async def test_the_leaderboard_is_for_wins_in_company_and_can_be_left(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]

        async def board_after_a_win(people):
            await club.start_from("bleeder", ONE_TURN, people, win="as_printed")
            assert (await club.play_out()).game.outcome().winners
            await mika.slash(club.channel, "stats")
            await club.tap(mika, club.private(mika), "Leaderboard")
            return text(club.private(mika))

        assert "Nobody" in await board_after_a_win(1)
        board = await board_after_a_win(2)
        assert all(f"🥇 {person.name} · Won 1 of 1" in board for person in (mika, jo))

        await club.tap(mika, club.private(mika), "Leave me off")
        assert "Mika" not in text(club.private(mika)) and "Jo" in text(club.private(mika))
        await club.tap(mika, club.private(mika), "List me again")
        assert text(club.private(mika)) == board


async def test_lists_follow_a_new_name_and_drop_a_leaver_until_they_are_back(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, sam, _ = club.people
        await count(club, (await bleed(club, 3)).state, winners=(0, 1, 2))

        async def listed():
            await mika.slash(club.channel, "stats")
            await club.press(mika, club.private(mika), "leaderboard")
            return re.findall("🥇 (.*) ·", text(club.private(mika)))

        assert await listed() == ["Mika", "Jo", r"Sam\_99"]
        club.env.backend.edit_member(club.guild.id, jo.id, {"nick": "Goose"})
        club.guild.remove_member(sam)
        assert await listed() == ["Mika", "Jo", r"Sam\_99"], "Discord is not asked on every tap"
        await club.env.advance_time(HOUR)
        assert await listed() == ["Mika", "Goose"]

        await club.env.advance_time(HOUR)
        await club.guild.add_member(sam.user).slash(club.channel, "stats")
        assert await listed() == ["Mika", "Goose", r"Sam\_99"]


async def test_the_first_page_has_the_month_in_the_servers_zone_and_the_furthest_patient(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        state, new_year = (await bleed(club, 2)).state, discord.utils.utcnow().timestamp()
        await count(club, state, "patient=10", winners=(1,), finished=new_year - HOUR)
        await count(club, state, "patient=9", winners=(0,), finished=new_year)
        await club.env.advance_time(DAY)

        page = said(await mika.slash(club.channel, "stats"))
        month, patient = page.partition("this month")[2].split("Furthest patient")
        assert "Won 1 of 3" in page and "Mika" in month and "Jo" not in month
        assert "Patient 10" in patient and "Saved by Jo" in patient

        await club.member("Boss", manage_guild=True).slash(club.channel, "settings", time_zone="Tokyo")
        assert "Jo\xa0(1)" in said(await mika.slash(club.channel, "stats"))
        await forget(club, jo)
        await club.restart()
        page = said(await mika.slash(club.channel, "stats"))
        assert "Jo" not in page and "Patient 10" in page


async def test_a_win_that_the_table_voted_through_counts(tmp_path):
    async with open_club(tmp_path) as club:
        await joke(club, "I get 20 points")
        assert "Anomie · 🥇\xa0Mika" in said(await club.people[1].slash(club.channel, "stats"))


async def test_a_joker_that_computers_passed_for_two_friends_is_listed_last_and_a_lone_players_is_not(tmp_path):
    async with open_club(tmp_path) as club:
        for words, people in (("I get 20 points", 2), ("swap the piles", 2), ("destroy the out pile", 1)):
            await joke(club, words, people)
        page = said(await club.people[1].slash(club.channel, "stats"))
        assert page.endswith("“I get 20 points”\n-# Mika · 👍 1\n“swap the piles”\n-# Mika · 👍 🤖")


@pytest.mark.parametrize("gone", ["held", "struck", "erased", "out of sight"])
async def test_best_liked_jokers_and_rules_on_honour_show_only_words_that_may_be_seen(tmp_path, gone):
    async with open_club(tmp_path) as club:
        mika, _, sam, _ = club.people
        table, cards = await honour(club, "talk like a *pirate*"), club.channel
        club.channel = club.guild.create_text_channel("chat")

        async def seen():
            await sam.slash(club.channel, "replay")
            notes = [option.description for menu in menus(club.private(sam)) for option in menu.options]
            return said(await sam.slash(club.channel, "stats")), await by_variant(club, sam), "".join(notes)

        first, split, replay = await seen()
        assert "“I get 20 points”\n-# Mika · 👍 1" in first and "pirate" not in first
        assert r"talk like a \*pirate\*" in split and "talk like a *pirate*" in replay

        if gone == "erased":
            await forget(club, mika)
        elif gone == "out of sight":
            await hide(club, cards, sam)
        else:
            for move, words in table.words.items():
                await apply(club, table.id, Change.set_words, move, replace(words, clearance=Clearance(gone)))
        assert not re.search("pirate|I get 20", str(await seen()))


async def test_a_joker_that_someone_repeats_is_listed_once(tmp_path):
    async with open_club(tmp_path) as club:
        for words in ("I get 5 points", "I get 20 points", "i get 20 Points"):
            await joke(club, words)
        shown = said(await club.people[0].slash(club.channel, "stats"))
        assert re.findall("“(.+)”", shown) == ["i get 20 Points", "I get 5 points"]


@pytest.mark.parametrize(
    "damage", ["kind = 'peopl'", "game = 'bleedes'", "variant = CAST(x'ff' AS TEXT)", "wins = 'x'", "house_rules = '{'"]
)
async def test_stats_rebuild_totals_that_are_damaged(tmp_path, damage):
    async with open_club(tmp_path) as club:
        mika, store = club.people[0], club.bot.store
        await bleed(club)
        before = await by_variant(club, mika)
        await store.database.write((f"UPDATE tallies SET {damage}", ()))
        assert await store.totals.damaged() == [club.guild.id]
        assert await by_variant(club, mika) == before and await store.totals.damaged() == []


async def test_totals_that_only_look_right_are_rebuilt_at_the_next_start(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await bleed(club, 2)
        await club.tap(mika, club.board, "Fun")
        before = await by_variant(club, mika)
        for damage in ("tallies SET games = 7", "leaderboard SET wins = 1", "rating_totals SET stars = 2"):
            await club.bot.store.database.write((f"UPDATE {damage}", ()))
            assert await club.bot.store.totals.damaged() == [club.guild.id]
            await club.restart()
            assert await club.bot.store.totals.damaged() == []
        assert await by_variant(club, mika) == before


@pytest.mark.parametrize("damage", ["game = 'bleedes'", "variant = CAST(x'ff' AS TEXT)", "house_rules = '[\"x\"]'"])
async def test_a_damaged_share_costs_no_more_than_its_own_game(tmp_path, damage):
    async with open_club(tmp_path) as club:
        await count(club, (await bleed(club)).state, game="anomie")
        await club.bot.store.database.write((f"UPDATE shares SET {damage} WHERE game = 'anomie'", ()))
        assert "**Bleeder** · Default rules" in await by_variant(club, club.people[0])
