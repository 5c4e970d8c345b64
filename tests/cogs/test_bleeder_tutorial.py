"""Bleeder's lesson, through the buttons."""

import pytest

from bot.domain.settings import Preferences
from tests.cogs.test_tutorial import Learner
from tests.play.club import buttons, open_club, text

LESSON = [
    *("Next", "7♥", "Lock in"),
    *("Next", "7♣"),
    *("Next", "4♦"),
    *("Next", "K♥", "Lock in"),
    *("Next", "Finish now", "Next"),
]


@pytest.mark.parametrize("in_dm", [False, True])
async def test_it_teaches_signals_waste_and_an_artery(tmp_path, in_dm):
    async with open_club(tmp_path) as club:
        learner = await Learner(club, in_dm).begin()
        await learner.taps("Learn Bleeder", *LESSON)

        seen = "\n".join(learner.seen)
        assert "9♠ wasted" in seen and "Q♥ is lost" in seen
        assert "The patient lives" in learner.seen[-1] and "artery" in learner.seen[-1] and "/bleeder" in learner.coach
        assert learner.screen.attachments
        for table in ("tables", "results", "tallies"):
            assert await club.bot.store.database.read(f"SELECT count(*) FROM {table}") == [(0,)]
        assert club.board is None


async def test_another_choice_is_explained_and_not_played(tmp_path):
    async with open_club(tmp_path) as club:
        learner = await Learner(club).begin(game="bleeder")
        await learner.taps("Next", "K♥")
        assert "Back" in learner.coach
        await learner.taps("Back", *LESSON[1:6], "K♥")
        assert "Back" in learner.coach
        await learner.taps("Lock in")
        assert "artery" in learner.coach and "K♥" in buttons(learner.screen)
        await learner.taps(*LESSON[6:])
        assert "The patient lives" in text(learner.screen)


async def test_a_learner_who_confirms_every_card_can_finish(tmp_path):
    async with open_club(tmp_path) as club:
        await club.bot.store.preferences.put(club.people[0].id, Preferences(confirm=True))
        learner = await Learner(club).begin(game="bleeder")
        await learner.taps(*LESSON[:5], "Lock in", *LESSON[5:7], "Lock in", *LESSON[7:])
        assert "The patient lives" in text(learner.screen)
