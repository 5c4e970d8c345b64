import random
import re

import pytest

from bot.domain.settings import Preferences
from bot.games import GAMES
from bot.store.progress import Progress
from tests.play.club import buttons, menus, open_club, text
from tests.play.positions import alt_text

TO_THE_JOKER = ["Next", "IN +1", "Next", "IN +9", "Next"]


class Learner:
    def __init__(self, club, in_dm=False):
        self.club, self.person, self.in_dm, self.seen = club, club.people[0], in_dm, []

    @property
    def screen(self):
        return self.response.message

    @property
    def coach(self):
        return text(self.screen).partition("🎓")[2].splitlines()[0]

    async def begin(self, **game):
        if self.in_dm:
            result = await self.person.user.slash("tutorial", **game)
        else:
            result = await self.person.slash(self.club.channel, "tutorial", **game)
        self.response = result.response
        assert self.response.ephemeral
        return self

    async def taps(self, *labels):
        for label in labels:
            await self.club.tap(self.person, self.screen, label)
            self.seen.append(text(self.screen))

    async def type(self, words):
        form = await self.club.press(self.person, self.screen, "learn.joker.lay")
        await self.person.submit_modal(form, {"text": words})


async def test_anomie_with_a_typed_joker_across_restarts(tmp_path):
    async with open_club(tmp_path) as club:
        learner = await Learner(club).begin(game="anomie")
        await learner.taps(*TO_THE_JOKER)
        suggested = GAMES["anomie"].presenter.lesson.example
        await club.restart()
        await learner.type(suggested)
        assert "The OUT pile leaves the game" in text(learner.screen)
        await club.restart()
        await learner.taps("Propose", "Next", "IN +1", "Next")

        # 9♥, 4♥, 2♥ and 7♦ are in IN, and all that hurt in OUT has gone.
        ending = text(learner.screen)
        assert "Mika wins" in ending and suggested in ending and "Mika: 6 points with 7♥" in alt_text(learner.screen)
        assert "/anomie" in learner.coach and "Learn Bleeder" in buttons(learner.screen)


@pytest.mark.parametrize(
    "words", ["I win", "I steal Widget's hand", "everyone draws ten new cards", "I pick a card from OUT to keep"]
)
async def test_any_joker_leads_to_an_ending(tmp_path, words):
    async with open_club(tmp_path) as club:
        await club.bot.store.preferences.put(club.people[0].id, Preferences(pictures=False))
        learner = await Learner(club).begin(game="anomie")
        await learner.taps(*TO_THE_JOKER)
        await learner.type(words)
        if "Propose" not in buttons(learner.screen):
            await club.press(learner.person, learner.screen, "learn.joker.edit")
        await learner.taps("Propose", "Next")
        if "Skip to the ending" in buttons(learner.screen):
            await learner.taps("Skip to the ending")

        assert re.search(r"Mika: −?\d+ point", text(learner.screen))


async def test_another_choice_is_explained_and_not_played(tmp_path):
    async with open_club(tmp_path) as club:
        learner = await Learner(club).begin(game="anomie")
        await learner.taps("Next")
        assert not (await club.press(learner.person, learner.screen, "learn.joker.lay")).modal
        assert "Save the Jack and the Joker" in learner.coach and "IN +1" in buttons(learner.screen)


@pytest.mark.parametrize(
    ("taps", "astray"),
    [
        (["Next", "J♣"], True),
        ([*TO_THE_JOKER[:3], "J♣"], False),
        ([*TO_THE_JOKER, "2♥"], True),
        ([*TO_THE_JOKER, "Joker"], False),
    ],
)
async def test_the_coach_sends_a_learner_back_from_the_wrong_card(tmp_path, taps, astray):
    async with open_club(tmp_path) as club:
        learner = await Learner(club).begin(game="anomie")
        await learner.taps(*taps)
        assert ("tap **Back**" in learner.coach) is astray


async def test_a_board_shown_without_its_words_has_them_as_alt_text(tmp_path):
    async with open_club(tmp_path) as club:
        learner = await Learner(club).begin(game="anomie")
        await learner.taps(*TO_THE_JOKER[:2])
        assert "OUT: 2 cards, 7♦ on top." in alt_text(learner.screen)


@pytest.mark.parametrize(("game", "seed"), [("bleeder", 2), ("anomie", 1)])
async def test_tapping_at_random_in_text_only_never_gets_stuck(tmp_path, game, seed):
    chance = random.Random(seed)
    async with open_club(tmp_path) as club:
        await club.bot.store.preferences.put(club.people[0].id, Preferences(pictures=False))
        learner = await Learner(club).begin(game=game)
        for _ in range(400):
            screen = learner.screen
            if "Again" in buttons(screen):
                break
            assert not screen.attachments
            assert not any(re.search(r"\b(\d+|[AJQK])[HDCS]\b|JOKER", key) for key in buttons(screen).values())
            if menus(screen) and chance.random() < 0.5:
                menu = chance.choice(menus(screen))
                await learner.person.select(screen, [chance.choice(menu.options).value], custom_id=menu.custom_id)
            else:
                forms = ("Write your move", "Add words", "Back")
                await learner.taps(chance.choice([label for label in buttons(screen) if label not in forms]))

        assert f"/{game}" in learner.coach


async def test_an_old_message_catches_up_and_makes_no_move(tmp_path):
    async with open_club(tmp_path) as club:
        learner = await Learner(club).begin(game="anomie")
        await learner.taps(*TO_THE_JOKER)
        await Learner(club).begin(game="bleeder")
        result = await club.press(learner.person, learner.screen, "learn.joker.lay")

        assert not result.modal and "Bleeder tutorial" in text(learner.screen)
        assert await club.bot.store.tutorials.get(learner.person.id) == Progress("bleeder")


async def test_progress_that_is_forgotten_or_outdated_starts_afresh(tmp_path):
    async with open_club(tmp_path) as club:
        learner, store = await Learner(club).begin(game="anomie"), club.bot.store
        await store.forget(learner.person.id)
        await learner.taps("Next", "Learn Anomie")
        await store.tutorials.put(learner.person.id, Progress("anomie", ("0 play KS in",)))
        await learner.taps("Next")

        assert "Learn Anomie" in buttons(learner.screen)
