from unittest.mock import AsyncMock

import pytest

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, Person, Words
from bot.engine.anomie.joker.effects import HouseRule
from bot.engine.anomie.moves import Panel, Propose
from bot.engine.contract import Wait
from bot.host import play
from bot.show.refusals import REFUSALS
from tests.play.club import buttons, menus, open_club, said, text
from tests.play.positions import ANOMIE, all_text, cards, lay_joker, propose

RUDE = "honk like a goose"


async def moderate(club, moderator, *labels):
    result = await club.tap(moderator, club.board, "Moderate")
    for label in labels:
        result = await club.tap(moderator, club.private(moderator), label)
    return result


async def hold_words(club):
    await club.member("Boss", manage_guild=True).slash(club.channel, "settings", hold_words=True)


async def test_held_words_show_only_to_a_moderator_until_released(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        moderator = club.member("Max", manage_messages=True)
        await hold_words(club)
        await lay_joker(club)
        await propose(club, RUDE)
        assert said(await moderate(club, mika)) == REFUSALS[Why.MODERATOR_ONLY]
        assert RUDE not in all_text(club)
        assert "Allow" not in buttons(club.board)

        assert RUDE in said(await moderate(club, moderator))
        await club.tap(moderator, club.private(moderator), "Release the words")
        for message in (club.board, club.dm(jo)):
            assert RUDE in text(message)
            assert "Allow" in buttons(message)


async def test_unreleased_words_never_show_and_the_table_votes_on_the_effect(tmp_path):
    async with open_club(tmp_path) as club:
        await hold_words(club)
        await lay_joker(club, people=3)
        await propose(club, "yeet the OUT pile out the window")
        await club.env.advance_time(61)
        await club.taps(club.people[1], "Allow")
        await club.play_out()
        assert "yeet" not in all_text(club)
        assert "🃏 Mika: *(Words held" in text(club.board)


@pytest.mark.parametrize("after_the_game", [False, True])
async def test_struck_words_go_from_every_message_and_the_database(tmp_path, after_the_game):
    async with open_club(tmp_path) as club:
        moderator = club.member("Max", manage_messages=True)
        await lay_joker(club)
        await propose(club, RUDE)
        await club.taps(club.people[1], "Allow")
        await club.taps(club.people[1], "3♣", "IN")
        if after_the_game:
            await club.play_out()
            await club.restart()
        assert club.channel_text().count(RUDE) > 1

        await moderate(club, moderator)
        await club.choose(moderator, club.private(moderator), RUDE)
        await club.tap(moderator, club.private(moderator), "Strike")
        assert RUDE not in all_text(club) + text(club.private(moderator))
        assert not any(RUDE.encode() in file.read_bytes() for file in tmp_path.glob("*") if "shm" not in file.name)


async def test_a_correction_restarts_the_vote_and_is_what_happens(tmp_path):
    async with open_club(tmp_path) as club:
        _, jo, sam, _ = club.people
        moderator = club.member("Max", manage_messages=True)
        await lay_joker(club, people=3)
        await propose(club, RUDE)
        await club.taps(jo, "Object")
        old_prompt = club.table.prompts()[0].id
        assert said(await moderate(club, moderator, "Correct the effect", "Apply")) == REFUSALS[Why.UNCHANGED]
        await moderate(club, moderator, "Correct the effect")
        await club.type(moderator, club.private(moderator), "Type it", "I take Jo's hand")
        await club.tap(moderator, club.private(moderator), "Apply")

        assert "0 of 2 have voted" in text(club.board)
        with pytest.raises(RefusedError, match="STALE"):
            play.awaited_seat(club.table, sam.id, old_prompt)
        await club.taps(jo, "Allow")
        assert cards(club)["hands"][1] == []


async def test_an_outright_ruling_is_on_the_effect_that_the_moderator_saw(tmp_path):
    async with open_club(tmp_path) as club:
        slow, quick = (club.member(name, manage_messages=True) for name in ("Max", "Kit"))
        await lay_joker(club, people=3)
        await propose(club, "swap the piles")
        await moderate(club, slow)
        await moderate(club, quick, "Correct the effect")
        await club.choose(quick, club.private(quick), "💰")
        await club.tap(quick, club.private(quick), "Apply")
        assert said(await club.tap(slow, club.private(slow), "Allow outright")) == REFUSALS[Why.STALE]
        await moderate(club, slow, "Refuse outright")
        [verdict] = club.table.game.view().verdicts
        assert (verdict.stands, verdict.by_moderator) == (False, True)


async def test_moderators_who_play_by_dm_cannot_rule_outright_or_touch_their_own_move(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2] = [club.member(name, manage_messages=True) for name in ("Max", "Kit")]
        await hold_words(club)
        await lay_joker(club)
        await propose(club, RUDE)
        assert "your own" in said(await moderate(club, mika))
        assert list(buttons(club.private(mika))) == ["Release the words"]
        await moderate(club, jo)
        assert list(buttons(club.private(jo))) == ["Release the words", "Strike the words", "Correct the effect"]
        await club.tap(jo, club.private(jo), "Release the words")
        await club.taps(jo, "Allow")
        assert club.table.game.view().verdicts[0].stands


async def test_under_moderator_votes_the_host_decides_alone_but_not_on_their_own_move(tmp_path):
    position = {"hands": [["JOKER"], ["JOKER"], ["3D"], ["3H"]], "objectives": [["7H"], ["9C"], ["4S"], ["10D"]]}
    async with open_club(tmp_path) as club:
        mika, jo, sam, _ = club.people
        await lay_joker(club, 3, position, joker_vote="moderator")
        await propose(club, RUDE)
        assert club.awaited() == [jo, sam]
        await club.taps(sam, "Allow")
        await club.taps(jo, "Joker", "IN", "Ideas", "Go again", "Propose")
        assert club.awaited() == [mika]
        await club.taps(mika, "Object")
        assert "refused" in text(club.board)


async def test_under_moderator_votes_a_playing_moderator_may_decide(tmp_path):
    async with open_club(tmp_path) as club:
        club.people[1] = moderator = club.member("Max", manage_messages=True)
        await lay_joker(club, people=3, joker_vote="moderator")
        await propose(club, "swap the piles")
        await moderate(club, moderator, "Allow outright")
        assert cards(club)["out"] == ["7S"]


async def test_a_moderator_can_rule_on_a_move_that_has_no_words(tmp_path):
    async with open_club(tmp_path) as club:
        await lay_joker(club, people=3)
        await club.taps(club.people[0], "Ideas", "Swap the piles", "Propose")
        await moderate(club, club.member("Max", manage_messages=True), "Allow outright")
        assert cards(club)["out"] == ["7S"]


async def test_the_moderator_role_is_notified_of_words_held_while_a_post_is_on_its_way(tmp_path, monkeypatch):
    async with open_club(tmp_path) as club:
        mika, role = club.people[0], club.guild.create_role("Mods")
        boss = club.member("Boss", manage_guild=True)
        await boss.slash(club.channel, "settings", hold_words=True, moderator_role=role)
        send = club.bot.sender.send

        async def slow_send(*args, **keywords):
            table = club.table
            if table.prompts() and table.prompts()[0].wait is Wait.DRAFT:
                move, words = Propose(0, (HouseRule(),), Panel((1,), held=True)), Words(mika.id, RUDE, Clearance.HELD)
                await club.bot.host.apply(table.id, play.move, Person(mika.id), None, lambda *_: [move], words)
            return await send(*args, **keywords)

        monkeypatch.setattr(club.bot.sender, "send", slow_send)
        monkeypatch.setattr(club.bot.sender, "notify", notify := AsyncMock(wraps=club.bot.sender.notify))
        await club.start_from("anomie", ANOMIE | {"hands": [["2C", "JOKER"], [], [], []]}, 2)
        await club.taps(mika, "2♣", "IN", "Joker", "IN")
        assert role.id in [call.args[1].ping_role for call in notify.call_args_list]


async def test_words_are_shown_whole_with_their_author_before_they_are_released_or_struck(tmp_path):
    long_words = "everybody has to " + "speak like a very old and very tired pirate captain " * 3 + "or buy lunch"
    async with open_club(tmp_path) as club:
        boss = club.member("Boss", manage_guild=True)
        await hold_words(club)
        await lay_joker(club)
        await propose(club, long_words)
        await club.env.advance_time(61)
        for menu, label, published in ((1, "Release", True), (0, "Strike", False)):
            await moderate(club, boss)
            await boss.select(club.private(boss), ["1"], custom_id=menus(club.private(boss))[menu].custom_id)
            assert f"**Mika** ({club.people[0].mention})\n“{long_words}”" in text(club.private(boss))
            assert (long_words in all_text(club)) is not published
            await club.tap(boss, club.private(boss), label)
            assert (long_words in all_text(club)) is published


async def test_a_lone_moderator_can_release_their_own_words(tmp_path):
    async with open_club(tmp_path) as club:
        club.people[0] = moderator = club.member("Max", manage_messages=True)
        await hold_words(club)
        await lay_joker(club)
        await propose(club, RUDE)
        await moderate(club, moderator, "Release the words")
        assert RUDE in text(club.board) and "Allow" in buttons(club.board)
