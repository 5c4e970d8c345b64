import random
import re

from bot.discord.delivery.table_sync import VOUCHED_FOR
from bot.discord.interactions.click import Click
from bot.domain.refusals import Why
from bot.domain.tables import Person, Status
from bot.host import seating
from bot.show.refusals import REFUSALS
from bot.show.table_screen import DONE
from tests.cogs.stale import stale_board
from tests.discord.loopback_player import eventually
from tests.discord.support import PLAIN
from tests.play.club import buttons, open_club, said, text
from tests.play.positions import ANOMIE, BLEEDER, all_text, lay_joker, propose


async def test_clicks_twice_too_late_or_by_a_spectator_change_nothing(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, sam, _ = club.people
        await club.start_from("bleeder", BLEEDER, 2, wounds_to_close=1)
        await club.taps(mika, "2♥", "Lock in")
        before = club.table
        assert said(await club.tap(mika, club.board, "A heart")) == "You have already said that."
        assert said(await club.tap(sam, club.board, "A heart")) == REFUSALS[Why.NOT_SEATED]
        assert said(await club.tap(sam, club.board, "My hand")) == REFUSALS[Why.NOT_SEATED]
        assert club.table is before

        old = await stale_board(club)
        await club.taps(jo, "3♥", "Lock in")
        assert said(await club.tap(jo, old, "A heart")) == REFUSALS[Why.STALE]


async def test_a_click_out_of_turn_changes_nothing(tmp_path):
    async with open_club(tmp_path) as club:
        await lay_joker(club, people=4)
        await propose(club, "swap the piles")
        before = club.table
        assert said(await club.tap(club.people[0], club.board, "Allow")) == REFUSALS[Why.NOT_AWAITED]
        assert club.table is before


async def test_a_replaced_or_removed_player_sees_no_more_cards(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, sam, _ = club.people
        newcomer, moderator = club.member("Nia"), club.member("Max", manage_messages=True)
        await club.start_from("anomie", ANOMIE)
        for person in (jo, sam):
            await club.tap(person, club.board, "My hand")
        panels = {person: club.private(person).id for person in (jo, sam)}
        assert "9♣" in text(club.dm(jo))

        await jo.slash(club.channel, "table leave")
        await club.tap(newcomer, club.board, "Table")
        await club.tap(newcomer, club.private(newcomer), "Take a seat")
        assert said(await mika.slash(club.channel, "table remove", player=sam)) == DONE["voted"]
        assert said(await moderator.slash(club.channel, "table remove", player=sam)) == DONE["removed"]

        assert "9♣" in text(club.dm(newcomer))
        for person, why in ((jo, Why.SEAT_TAKEN), (sam, Why.BARRED)):
            [panel] = [m for m in club.channel.history(viewer=person) if m.id == panels[person]]
            for message in (panel, club.dm(person)):
                assert "no longer have a seat" in text(message)
                assert not message.attachments
            assert said(await person.slash(club.channel, "hand")) == REFUSALS[why]


async def test_a_vote_against_someone_who_has_stepped_out_is_only_a_vote(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, sam, _ = club.people
        await club.start_from("bleeder", BLEEDER, 3)
        assert said(await sam.slash(club.channel, "table remove", player=sam)) == DONE["leave"]
        assert said(await mika.slash(club.channel, "table remove", player=sam)) == DONE["voted"]
        assert said(await jo.slash(club.channel, "table remove", player=sam)) == DONE["removed"]


async def test_a_quiet_player_is_reminded_covered_for_and_welcomed_back(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start("bleeder", 1)
        deadline = int(re.search(r"<t:(\d+):R>", text(club.board))[1])
        assert abs(deadline - club.env.now().timestamp() - 120) < 5
        await club.env.advance_time(85)
        assert "nearly up" in text(club.board)
        assert club.awaited() == [mika]
        await club.env.advance_time(40)
        assert "ran out of time" in text(club.board)
        await club.env.advance_time(125)
        assert club.awaited() == []

        await club.taps(mika, "I'm back")
        assert club.awaited() == [mika]
        assert "turn 2" in text(club.dm(mika))


async def test_someone_who_has_left_the_server_loses_their_seat_at_their_reminder(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.start_from("anomie", ANOMIE, 2)
        club.guild.remove_member(mika)
        await club.env.advance_time(85)
        assert (club.table.state.people, club.table.state.host) == ([jo.id], jo.id)
        assert club.awaited() == [jo]


async def test_the_host_pauses_and_a_moderator_by_role_ends_the_table(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        role = club.guild.create_role("Referees")
        referee = club.guild.add_member(club.env.create_user("Ref"), roles=[role])
        await club.start_from("bleeder", BLEEDER, 2)
        await mika.slash(club.channel, "table pause")
        assert "Paused" in text(club.dm(jo))
        assert list(buttons(club.dm(jo))) == ["Details"]
        await mika.slash(club.channel, "table resume")
        assert "3♥" in buttons(club.dm(jo))

        assert said(await referee.slash(club.channel, "table end")) == REFUSALS[Why.HOST_ONLY]
        await club.member("Boss", manage_guild=True).slash(club.channel, "settings", moderator_role=role)
        old = await stale_board(club)
        await club.tap(referee, old, "Table")
        for label in ("End the table", "End it"):
            await club.tap(referee, club.private(referee), label)
        assert club.table is None
        assert said(await club.tap(jo, old, "Table")) == REFUSALS[Why.FINISHED]


async def test_hostile_names_stay_text_and_a_new_name_is_taken_up(tmp_path):
    async with open_club(tmp_path) as club:
        nicks = ("**@everyone** {0}", "[x](http://a.bc) <@1>", "\u3164\u200b", "**@everyone** {0}")
        for person, nick in zip(club.people, nicks, strict=True):
            club.env.backend.edit_member(club.guild.id, person.id, {"nick": nick})
        await lay_joker(club, people=4)
        await propose(club, "everyone pass your hand to the left")
        await club.tap(club.people[0], club.board, "Table")
        shown = all_text(club)
        assert not re.search(r"@everyone|everyone\*|(?<!\\)\]\(|http://|<@1>", shown)
        assert all(name in shown for name in ("{0} (seat 1)", "Seat 3", "{0} (seat 4)"))

        club.env.backend.edit_member(club.guild.id, club.people[2].id, {"nick": "Samuel"})
        await club.tap(club.people[2], club.board, "Allow")
        assert "Samuel" in said(await club.tap(club.people[0], club.board, "Table"))


async def test_signals_reach_the_team_and_name_no_card(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.start_from("bleeder", BLEEDER, 2, wounds_to_close=1)
        assert re.search("(🩹|🤷).*Gizmo", text(club.board))
        await club.tap(mika, club.board, "A heart")
        await club.taps(jo, "Nothing safe")
        for message in (club.board, club.dm(mika), club.dm(jo)):
            assert re.search("❤️.*Mika", text(message))
            assert re.search("🤷.*Jo", text(message))
        assert "3♣" not in text(club.board) + text(club.dm(jo))


async def test_finish_now_ends_a_settled_game_once_enough_agree(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, sam, _ = club.people
        await club.start_from("bleeder", BLEEDER, 3)
        table_id = club.table.id
        await club.taps(mika, "Finish now")
        assert club.table.state.status is Status.PLAYING
        await club.tap(jo, club.board, "Finish now")
        assert (await club.bot.host.table(table_id)).state.status is Status.OVER
        assert "Rematch" in buttons(club.board)
        assert "The patient is lost" in text(club.dm(sam))


async def test_hints_pictures_and_dms_can_each_be_turned_off(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await jo.slash(club.channel, "preferences")
        await club.tap(jo, club.private(jo), "DMs off")
        await club.start_from("anomie", ANOMIE, 2)
        assert "Details" in buttons(club.dm(mika))
        assert "Gizmo" not in text(club.dm(mika))
        await club.taps(mika, "2♣")
        assert club.dm(jo) is None
        assert "0 on IN" in text(club.dm(mika))

        await mika.slash(club.channel, "preferences")
        for label in ("Hints off", "Pictures off"):
            await club.tap(mika, club.private(mika), label)
        assert "0 on IN" not in text(club.dm(mika))
        await club.taps(mika, "Back")
        assert "Gizmo" in text(club.dm(mika))
        assert not club.dm(mika).attachments
        assert "7♥" in text(club.dm(mika))


async def test_forget_me_takes_a_name_and_words_off_a_live_table(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club)
        await propose(club, "honk like a goose")
        await mika.slash(club.channel, "privacy")
        for label in ("Forget me", "Erase them"):
            await club.tap(mika, club.private(mika), label)
        assert "goose" not in all_text(club)
        assert "Mika" not in text(club.board) + text(club.dm(jo))
        await club.play_out()


async def test_a_huge_hand_and_twenty_objectives_display_and_are_laid_out_in_one_tap(tmp_path):
    pack = [rank + suit for suit in "CDHS" for rank in ("A", *map(str, range(2, 11)), "J", "Q", "K")] * 2
    position = {"hands": [pack[:60], [], [], []], "objectives": [pack[60:80], *([card] for card in pack[80:83])]}
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start_from("anomie", position, 1, decks=2, open_piles=True)
        table_id = club.table.id
        assert len(re.findall("[♣♦♥♠]", text(club.dm(mika)))) >= 80
        await club.taps(mika, "More cards", "More cards", "More cards", "K♠", "OUT", "No power")
        await club.taps(mika, "Each where it suits me")
        assert (await club.bot.host.table(table_id)).game.moves_made == 60
        assert "Rematch" in buttons(club.board)


async def test_join_on_an_old_lobby_takes_no_seat_in_the_game(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.lobby("anomie", people=1)
        old = await stale_board(club)
        await club.tap(mika, club.board, "Start")
        assert said(await club.tap(jo, old, "Join")) == REFUSALS[Why.STARTED]
        assert club.table.state.people == [mika.id]


async def test_the_last_person_is_asked_before_their_leaving_ends_the_game(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start("bleeder", people=1)
        assert "leaving ends the game" in said(await mika.slash(club.channel, "table leave"))
        assert club.table
        await club.tap(mika, club.private(mika), "Leave")
        assert not club.table


async def test_someone_who_has_left_the_server_cannot_play_on_by_dm_for_long(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start_from("anomie", ANOMIE, tempo="async")
        await club.taps(mika, "2♣")
        club.guild.remove_member(mika)
        await club.env.advance_time(VOUCHED_FOR + 1)
        assert mika.id in club.table.state.people
        await club.taps(mika, "Back")
        assert mika.id not in club.table.state.people


async def test_computers_keep_their_names_when_seats_are_drawn(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("anomie", people=1)
        await club.tap(mika, club.board, "Options")
        for level in ("sharp", "random", "casual") * 2:
            await club.choose(mika, club.private(mika), f"Add a {level}")
        in_lobby = re.findall("🤖 .*", text(club.board))
        await club.tap(mika, club.board, "Start")
        seated = re.findall("🤖 .*", said(await club.tap(mika, club.board, "Table")))
        assert seated != in_lobby
        assert sorted(seated) == sorted(in_lobby)


async def test_turning_dms_on_tries_them_again(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        club.env.inject_error("POST", f"/channels/{mika.user.dm_channel.id}/messages", status=403, code=50007, times=1)
        await club.start("bleeder", people=2)
        assert not club.dm(mika)
        await mika.slash(club.channel, "preferences")
        for label in ("DMs off", "DMs on"):
            await club.tap(mika, club.private(mika), label)
        assert "turn 1 of 13" in text(club.dm(mika))


async def test_ending_by_command_asks_first_and_only_asks_those_who_may(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.start("bleeder", people=2)
        assert said(await jo.slash(club.channel, "table end")) == REFUSALS[Why.HOST_ONLY]
        await mika.slash(club.channel, "table end")
        assert club.table
        await club.tap(mika, club.private(mika), "End it")
        assert not club.table


async def test_a_passer_by_adds_two_posts_at_most(tmp_path):
    async with open_club(tmp_path) as club:
        nia = club.member("Nia")
        await club.start_from("anomie", ANOMIE, people=2)
        posts = len(club.channel.history())
        for label in ("Take a seat", *["Take my seat back"] * 4):
            await club.tap(nia, club.board, "Table")
            await club.tap(nia, club.private(nia), label)
            await nia.slash(club.channel, "table leave")
        assert len(club.channel.history()) <= posts + 2
        assert club.channel_text().count("**Nia**") == 2


async def test_the_story_and_the_ending_name_whoever_played_a_seat_at_the_time(tmp_path):
    async with open_club(tmp_path) as club:
        jo, nia = club.people[1], club.member("Nia")
        club.people.append(nia)
        await club.start_from("anomie", PLAIN)
        chance = random.Random(0)

        async def play_until(moves):
            while club.table.game.moves_made < moves:
                await club.move(club.awaited()[0], chance)

        await play_until(3)
        await jo.slash(club.channel, "table leave")
        await play_until(7)
        await club.tap(nia, club.board, "Table")
        await club.tap(nia, club.private(nia), "Take a seat")
        await club.play_out()

        plays = re.findall(r"^\W*(Jo \(computer\)|Jo|Nia)\W*(?:drops|lays)", club.channel_text(), re.MULTILINE)
        assert plays[:3] == ["Jo", "Jo (computer)", "Nia"]
        assert "Jo, then Nia" in said(await club.tap(jo, club.board, "Details"))


async def test_a_passer_by_takes_neither_a_seat_s_name_nor_its_rating_and_can_still_be_barred(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, nia = *club.people[:2], club.member("Nia")
        await club.start_from("anomie", PLAIN)
        for _ in range(3):
            await club.move(club.awaited()[0], random.Random(0))
        await jo.slash(club.channel, "table leave")
        await club.tap(nia, club.board, "Table")
        await club.tap(nia, club.private(nia), "Take a seat")
        await nia.slash(club.channel, "table leave")
        table = await club.bot.host.apply(club.table.id, seating.remove, Person(mika.id, moderator=True), nia.id)
        assert table.state.barred == {nia.id}

        await club.play_out()
        assert "Jo (computer)" in club.channel_text() and "Nia (computer)" not in club.channel_text()
        assert said(await club.tap(jo, club.board, "Fun")) != REFUSALS[Why.DID_NOT_PLAY]
        assert said(await club.tap(nia, club.board, "Fun")) == REFUSALS[Why.DID_NOT_PLAY]


async def test_my_hand_redraws_a_dm_that_a_reply_overwrote(tmp_path, monkeypatch):
    async with open_club(tmp_path) as club:
        jo, show = club.people[1], Click.show

        async def show_once_the_hand_is_drawn(click, screen):
            await eventually(lambda: "3♥" in buttons(club.dm(jo)))
            await show(click, screen)

        await club.start_from("bleeder", BLEEDER, 2)
        await club.taps(jo, "3♥", "Back")
        await jo.slash(club.channel, "table leave")
        monkeypatch.setattr(Click, "show", show_once_the_hand_is_drawn)
        await club.taps(jo, "Take my seat back")
        assert "3♥" not in buttons(club.dm(jo))

        await club.taps(jo, "My hand")
        assert "3♥" in buttons(club.dm(jo))
