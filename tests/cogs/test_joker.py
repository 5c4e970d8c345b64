import re
from datetime import timedelta
from unittest.mock import AsyncMock

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.domain.refusals import Why
from bot.engine.anomie.joker.effects import Reverse
from bot.reader import Doubt, Reading
from bot.show.refusals import REFUSALS
from tests.play.club import buttons, open_club, parts, said, taps_in, text
from tests.play.positions import ANOMIE, all_text, alt_text, cards, details, lay_joker, propose, write


async def test_a_joker_is_typed_previewed_in_private_voted_on_and_carried_out(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, sam, _ = club.people
        await lay_joker(club, people=4)
        await write(club, f"I take {jo.mention}'s hand")
        assert "I take @\u200bJo's hand" in text(club.dm(mika))
        assert "I take" not in club.channel_text() + text(club.dm(jo))

        await club.taps(mika, "Propose")
        assert said(await club.tap(mika, club.board, "Allow")) == REFUSALS[Why.NOT_AWAITED]
        await club.tap(jo, club.board, "Allow")
        assert "1 of 3 have voted" in text(club.board)
        assert "3♣" not in club.channel_text()
        await club.taps(sam, "Allow")
        assert "2 allowed it." in text(club.board)
        assert [sorted(hand) for hand in cards(club)["hands"][:2]] == [["2C", "3C"], []]

        await club.play_out()
        assert "I take" in text(club.board).partition("🏆")[2]


async def test_silence_does_not_pass_free_points_and_three_refusals_end_the_joker(tmp_path):
    async with open_club(tmp_path) as club:
        jo = club.people[1]
        await lay_joker(club)
        await propose(club, "+10 points to me")
        await club.env.advance_time(61)
        assert "refused.** Nobody took a side." in text(club.board)
        for _ in range(2):
            await propose(club, "+5 points to me")
            await club.taps(jo, "Object")
        assert cards(club)["in"] == ["JOKER", "7S"]
        assert club.awaited() == [jo]


async def test_a_failed_reading_leads_to_the_builder_and_the_draft_outlives_a_restart(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await lay_joker(club, people=3)
        form = await club.taps(mika, "Write your move")
        await club.restart()
        await mika.user.submit_modal(form, {"text": "flibbertigibbet"})
        assert "Propose" not in buttons(club.dm(mika))
        await club.taps(mika, "Change")
        for label in ("From: the OUT pile", "The bottom card", "To: a hand", "Whose: Jo"):
            await club.choose(mika, club.dm(mika), label)
        await club.restart()
        await club.taps(mika, "Propose")
        assert "flibbertigibbet" in text(club.board)
        await club.taps(club.people[1], "Allow")
        assert sorted(cards(club)["hands"][1]) == ["3C", "9H"]


async def test_only_the_move_that_was_previewed_can_be_proposed(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await lay_joker(club)
        await write(club, "swap the piles")
        await club.tap(mika, club.board, "My hand")
        stale = club.private(mika)
        assert said(await club.type(mika, stale, "Rewrite", "\u200b")) == REFUSALS[Why.NO_WORDS]
        # After a restart, this panel is no longer kept up to date.
        await club.restart()
        await club.type(mika, club.dm(mika), "Rewrite", "+10 points to me")
        assert said(await club.tap(mika, stale, "Propose")) == REFUSALS[Why.DRAFT_CHANGED]


async def test_a_table_limited_to_cards_offers_and_accepts_no_points(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await lay_joker(club, joker_reach="cards")
        await club.taps(mika, "Ideas")
        assert {"Swap the piles", "Points"} & buttons(club.dm(mika)).keys() == {"Swap the piles"}
        await club.taps(mika, "Back")
        await write(club, "+10 points to me")
        assert "cannot touch scores" in text(club.dm(mika))
        assert {"Propose", "Change"} & buttons(club.dm(mika)).keys() == {"Change"}


async def test_cards_are_picked_after_the_vote_even_across_restarts(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club, people=3)
        await club.taps(mika, "Ideas", "Move cards")
        for label in ("1 that I pick", "To: a hand"):
            await club.choose(mika, club.dm(mika), label)
        await club.taps(mika, "Propose")
        await club.restart()
        await club.tap(jo, club.board, "Allow")
        await club.restart()
        await club.choose(mika, club.dm(mika), "9♥")
        assert sorted(cards(club)["hands"][0]) == ["2C", "9H"]


async def test_a_spree_takes_taps_and_typing_until_time_is_up_and_is_one_vote(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club, joker="spree", spree_seconds=120)
        await club.env.advance_time(30)
        await club.taps(mika, "Go", "Swap the piles")
        await club.env.advance_time(65)
        await club.type(mika, club.dm(mika), "Type a move", "I take Jo's hand")
        form = await club.taps(mika, "Type a move")
        await club.env.advance_time(56)
        assert said(await mika.user.submit_modal(form, {"text": "I win"})) == REFUSALS[Why.NOT_AWAITED]
        await club.taps(jo, "Allow")
        assert (cards(club)["out"][-1], cards(club)["hands"][1]) == ("7S", [])


async def test_a_jokers_words_cannot_ping_format_or_link(tmp_path):
    async with open_club(tmp_path) as club:
        jo = club.people[1]
        await lay_joker(club)
        await propose(club, "@everyone <@&5> <@77>\n# **big** ||x|| [a](https://evil.example) discord.gg/abc {0} `c`")
        await club.taps(jo, "Allow")
        shown = all_text(club)
        assert "evil" in shown
        assert not re.search(r"@everyone|<@&5|<@77|\*\*big|\|\|x|(?<!\\)\]\(|https://|discord\.gg|`c`|\n# ", shown)


@pytest.mark.parametrize("fate", ["timed out", "muted", "gone"])
async def test_words_from_a_dm_are_posted_only_for_a_member_who_may_write(tmp_path, fate):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club)
        await write(club, "honk like a goose")
        await club.taps(mika, "Just the words")
        if fate == "timed out":
            until = club.env.now() + timedelta(hours=1)
            club.env.backend.edit_member(club.guild.id, mika.id, {"timed_out_until": until.isoformat()})
        elif fate == "muted":
            club.env.backend.set_overwrite(
                club.channel.id, Overwrite(mika.id, 1, 0, discord.Permissions.send_messages.flag)
            )
        else:
            club.guild.remove_member(mika)
        await club.env.settle()
        answer = said(await club.taps(mika, "Propose"))
        assert answer == REFUSALS[Why.NOT_A_MEMBER if fate == "gone" else Why.CANNOT_WRITE]
        assert "goose" not in club.channel_text() + text(club.dm(jo))
        assert (mika.id in club.table.state.people) is (fate != "gone")


@pytest.mark.parametrize("fate", ["still in it", "removed from it", "locked"])
async def test_words_from_a_dm_do_not_get_into_a_private_thread_that_is_shut_to_their_author(tmp_path, fate):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        thread = await club.bot.get_channel(club.channel.id).create_thread(name="secret")
        for person in (mika, jo):
            await thread.add_user(discord.Object(person.id))
        await club.env.settle()
        [club.channel] = club.channel.threads
        await lay_joker(club)
        await write(club, "honk like a goose")
        await club.taps(mika, "Just the words")
        if fate == "removed from it":
            await thread.remove_user(discord.Object(mika.id))
        elif fate == "locked":
            await thread.edit(locked=True)
        await club.env.settle()
        answer = await club.taps(mika, "Propose")
        assert ("goose" in club.channel_text()) is (fate == "still in it")
        assert fate == "still in it" or said(answer) == REFUSALS[Why.CANNOT_WRITE]


LONG_GAME = ANOMIE | {"hands": [["JOKER", "2C"], ["3C", "4C"], ["3D"], ["3H"]]}
LONG_RULE = "everybody has to " + "speak like a very old and very tired pirate captain " * 4 + "or buy lunch"


async def test_a_house_rule_in_a_spree_is_shown_whole_and_stays_on_the_board(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club, position=LONG_GAME, joker="spree", spree_seconds=90)
        assert "90 seconds" in text(club.dm(mika))
        await club.taps(mika, "Go")
        for words in ("swap the piles", LONG_RULE):
            await club.type(mika, club.dm(mika), "Type a move", words)
        await club.taps(mika, "Just the words")
        await club.taps(mika, *["Points"] * 8, "Stop")
        assert LONG_RULE in text(club.board)
        await club.taps(jo, "Allow", "3♣", "IN")
        assert f"On your honour: “{LONG_RULE[:50]}" in text(club.board)
        whole = await details(club, jo)
        assert f"On your honour: “{LONG_RULE}”\n" in whole and "(×8)" in whole


async def test_a_spree_that_would_give_away_the_objective_can_be_dropped(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await lay_joker(club, joker="spree", spree_seconds=120)
        await club.taps(mika, "Go")
        await club.type(mika, club.dm(mika), "Type a move", "move all cards of my suit from OUT to IN")
        assert "give away" in text(club.dm(mika))
        await club.taps(mika, "Undo", "Do nothing")
        assert club.table.game.view().joker
        await club.taps(mika, "Do nothing")
        assert "does nothing" in text(club.board)
        assert "my suit" not in club.channel_text()


async def test_someone_who_may_not_write_can_propose_the_effect_alone(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await lay_joker(club, people=3)
        await write(club, "yeet the OUT pile")
        muted = Overwrite(mika.id, 1, 0, discord.Permissions.send_messages.flag)
        club.env.backend.set_overwrite(club.channel.id, muted)
        await club.taps(mika, "Change")
        await club.choose(mika, club.dm(mika), "🤐")
        await club.taps(mika, "Propose")
        assert "The OUT pile leaves the game" in text(club.board)
        assert "yeet" not in club.channel_text()


async def test_the_ending_turns_over_what_was_buried_and_credits_words_to_their_author(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, newcomer, _ = club.people
        await lay_joker(club, position=ANOMIE | {"out": ["8H", "9H*"]})
        await propose(club, "honk like a goose")
        await club.taps(jo, "Allow")
        await mika.slash(club.channel, "table leave")
        for person in (club.member("Ana"), club.member("Ben"), newcomer):
            await club.tap(person, club.board, "Table")
            await club.tap(person, club.private(person), "Take a seat")
            club.people += [person]
        await club.play_out()
        assert "Face down in OUT: 9♥" in await details(club, jo)
        assert "Mika: “honk like a goose”" in text(club.board)
        assert "Mika, then Sam_99" in alt_text(club.board)


async def test_unread_words_offer_suggestions_and_never_propose_by_themselves(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club, people=3)
        await write(club, "seize a hand")
        offered = list(buttons(club.dm(mika)))
        assert "Propose" not in offered
        await club.restart()
        await club.taps(mika, next(label for label in offered if "Jo's" in label), "Propose")
        await club.taps(jo, "Allow")
        assert cards(club)["hands"][1] == [] and "seize a hand" in club.channel_text()


async def test_words_added_to_a_built_move_keep_it_and_offer_what_they_say(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await lay_joker(club)
        await club.taps(mika, "Ideas", "Destroy OUT", "Back")
        await club.type(mika, club.dm(mika), "Add words", "kaboom")
        await club.type(mika, club.dm(mika), "Edit words", "swap the piles")
        assert "**The OUT pile leaves the game.**" in text(club.dm(mika)) and "Did you mean" in text(club.dm(mika))
        await club.taps(mika, "Propose")
        assert "“swap the piles”" in text(club.board) and "leaves the game" in text(club.board)


async def test_a_refused_move_comes_back_to_be_edited(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club)
        await propose(club, "+10 points to me")
        await club.taps(jo, "Object")
        await club.taps(mika, "Change")
        await club.choose(mika, club.dm(mika), "Points: +2")
        await club.taps(mika, "Propose")
        assert "10 points to me”\n**Mika gains 2 points.**" in text(club.dm(jo))


async def test_a_spree_has_undo_and_asks_about_unread_words(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await lay_joker(club, joker="spree", spree_seconds=120)
        await club.taps(mika, "Go", "Swap the piles", "Points", "Undo")
        await club.type(mika, club.dm(mika), "Type a move", "flibbertigibbet")
        await club.taps(mika, "Drop it")
        await club.type(mika, club.dm(mika), "Type a move", "seize a hand")
        await club.taps(mika, next(label for label in buttons(club.dm(mika)) if "Jo's" in label), "Stop")
        assert len(club.table.game.view().joker.proposal.effects) == 2
        assert "flibbertigibbet" not in all_text(club) and "points" not in text(club.board)


async def test_a_refused_spree_comes_back_with_its_words(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club, joker="spree", spree_seconds=120)
        await club.taps(mika, "Go")
        await club.type(mika, club.dm(mika), "Type a move", "yeet the OUT pile")
        await club.taps(mika, "Points", "Stop")
        await club.taps(jo, "Object")
        await club.taps(mika, "Edit the last one", "Undo", "Stop")
        assert "“yeet the OUT pile”\nOUT leaves the game." in text(club.board)


async def test_a_language_model_only_adds_a_suggestion_for_words_that_were_not_read(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        club.bot.language_model = model = AsyncMock(**{"suggest.return_value": (Reverse(),)})
        await lay_joker(club)
        await write(club, "swap the piles")
        model.suggest.assert_not_called()
        await write(club, "widdershins")
        assert "Propose" not in buttons(club.dm(mika))
        await club.taps(mika, "The order of play reverses.", "Propose")
        assert "widdershins" in text(club.board)


async def test_a_typed_joker_goes_from_the_hand_to_the_vote_in_three_taps(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.start_from("anomie", ANOMIE)
        form = await club.press(mika, club.dm(mika), "joker.lay")
        await mika.user.submit_modal(form, {"text": "swap the piles"})
        await club.press(mika, club.dm(mika), "joker.propose")
        assert taps_in(club.dm(jo), "do", "vote.allow")


async def test_one_opponent_cannot_veto_a_plain_move_and_reads_the_verdict_in_their_dm(tmp_path):
    async with open_club(tmp_path) as club:
        await lay_joker(club)
        await propose(club, "swap the piles")
        assert cards(club)["out"] == ["7S"]
        assert all("2 computers saw one plain move" in text(club.dm(person)) for person in club.people[:2])


async def test_the_language_model_is_given_seats_and_no_names(tmp_path):
    async with open_club(tmp_path) as club:
        club.bot.language_model = model = AsyncMock(**{"suggest.return_value": None})
        await lay_joker(club)
        await write(club, f"widdershins for Jo and {club.people[0].mention}")
        assert model.suggest.call_args.args[0] == "widdershins for Seat2 and Seat1"


async def test_words_that_are_no_move_make_just_the_words_the_main_button(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.reader.read", lambda *_: Reading(doubt=Doubt.NOT_UNDERSTOOD, no_move=True))
    async with open_club(tmp_path) as club:
        await lay_joker(club)
        await write(club, "seize a hand of bananas")
        main = [
            p.label for p in parts(club.dm(club.people[0])) if getattr(p, "style", 0) is discord.ButtonStyle.primary
        ]
        assert main == ["Just the words"]


@pytest.mark.parametrize("joker", ["one_move", "spree"])
async def test_words_that_the_reading_did_not_use_are_shown_before_it_is_played(tmp_path, monkeypatch, joker):
    monkeypatch.setattr("bot.reader.read", lambda *_: Reading((Reverse(),), unread=("for one round",)))
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await lay_joker(club, joker=joker, spree_seconds=120)
        if joker == "spree":
            await club.taps(mika, "Go")
        form = await club.press(mika, club.dm(mika), "joker.write")
        await mika.user.submit_modal(form, {"text": "reverse For One Round"})
        assert "Not used: “For One Round”" in text(club.dm(mika))
        assert "Round" not in club.table.state.drafts[mika.id].body and not club.table.words


async def test_a_sprees_clock_starts_at_go_is_not_reset_by_moves_and_outlives_a_restart(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club, joker="spree", spree_seconds=60)
        await club.env.advance_time(40)
        await club.taps(mika, "Go", "Swap the piles")
        await club.env.advance_time(30)
        await club.restart()
        await club.taps(mika, "Points")
        await club.env.advance_time(20)
        assert "2 moves so far" in text(club.dm(mika)) and not taps_in(club.dm(jo), "do", "vote")
        await club.env.advance_time(45)
        assert len(club.table.game.view().joker.proposal.effects) == 2 and taps_in(club.dm(jo), "do", "vote")


async def test_words_held_partway_through_a_spree_get_their_review(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await lay_joker(club, joker="spree", spree_seconds=120)
        await club.taps(mika, "Go")
        await club.member("Boss", manage_guild=True).slash(club.channel, "settings", hold_words=True)
        await club.type(mika, club.dm(mika), "Type a move", "yeet the OUT pile")
        await club.taps(mika, "Stop")
        assert [prompt.seat for prompt in club.table.prompts()] == [None] and "yeet" not in club.channel_text()


async def test_words_that_a_spree_refuses_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.discord.access.may_write", AsyncMock(return_value=False))
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await lay_joker(club, joker="spree", spree_seconds=120)
        await club.taps(mika, "Go")
        await club.type(mika, club.dm(mika), "Type a move", "yeet the OUT pile")
        assert club.table.game.view(0).joker.proposal.effects == ()
        assert club.table.state.drafts[mika.id].words == "yeet the OUT pile"
