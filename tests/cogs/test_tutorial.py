import random
import re

import pytest

from bot.domain.settings import Preferences
from bot.games import GAMES
from bot.show.screen import Row, plain
from bot.show.tutorial import Coach
from bot.store.progress import Progress
from bot.tutorial.practice import COMPANY, Practice
from tests.play.club import buttons, menus, open_club, text
from tests.play.positions import alt_text
from tests.show.support import taps

BLEEDER = [
    *("Next", "7♥", "A heart", "Lock in"),
    *("Next", "7♣", "Lock in"),
    *("Next", "4♦", "Lock in"),
    *("Next", "K♥", "Lock in"),
    *("Next", "Finish now", "Next"),
]
TO_THE_JOKER = ["Next", "9♥", "IN", "Next", "J♣", "IN", "Take them", "Next", "Joker", "IN", "Make a free move"]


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
        await self.club.type(self.person, self.screen, "Write your move", words)


@pytest.mark.parametrize("in_dm", [False, True])
async def test_bleeder_teaches_signals_waste_and_an_artery(tmp_path, in_dm):
    async with open_club(tmp_path) as club:
        learner = await Learner(club, in_dm).begin()
        await learner.taps("Learn Bleeder", *BLEEDER)

        seen = "\n".join(learner.seen)
        assert "9♠ wasted" in seen and "Q♥ is lost" in seen
        assert (
            "The patient lives" in learner.seen[-1] and "Artery" in learner.seen[-1] and "`/bleeder`" in learner.coach
        )
        assert learner.screen.attachments
        for table in ("tables", "results", "tallies"):
            assert await club.bot.store.database.read(f"SELECT count(*) FROM {table}") == [(0,)]
        assert club.board is None


async def test_anomie_with_a_typed_joker_across_restarts(tmp_path):
    async with open_club(tmp_path) as club:
        learner = await Learner(club).begin(game="anomie")
        await learner.taps(*TO_THE_JOKER)
        suggested = re.search("“(.*?)”", learner.coach)[1]
        await club.restart()
        await learner.type(suggested)
        assert "The OUT pile leaves the game" in text(learner.screen)
        await club.restart()
        await learner.taps("Propose", "Next", "2♥", "IN", "Next")

        # 9♥, 4♥, 2♥ and 7♦ are in IN, and all that hurt in OUT has gone.
        ending = text(learner.screen)
        assert "Mika wins" in ending and suggested in ending and "Mika: 6 points with 7♥" in alt_text(learner.screen)
        assert "`/anomie`" in learner.coach and "Learn Bleeder" in buttons(learner.screen)


@pytest.mark.parametrize(
    "words", ["I win", "I steal Widget's hand", "everyone draws ten new cards", "I pick a card from OUT to keep"]
)
async def test_any_joker_leads_to_an_ending(tmp_path, words):
    async with open_club(tmp_path) as club:
        await club.bot.store.preferences.put(club.people[0].id, Preferences(pictures=False))
        learner = await Learner(club).begin(game="anomie")
        await learner.taps(*TO_THE_JOKER)
        await learner.type(words)
        await learner.taps("Propose", "Next")
        if "Skip to the ending" in buttons(learner.screen):
            await learner.taps("Skip to the ending")

        assert re.search(r"Mika: −?\d+ point", text(learner.screen))


async def test_another_choice_is_explained_and_not_played(tmp_path):
    async with open_club(tmp_path) as club:
        learner = await Learner(club).begin(game="bleeder")
        await learner.taps("Next", "7♥", "Lock in")
        assert "**A heart** first" in learner.coach
        await learner.taps(*BLEEDER[1:8], "K♥", "Lock in")
        assert "artery" in learner.coach and "K♥" in buttons(learner.screen)
        await learner.taps("A bandage", *BLEEDER[8:])
        assert "The patient lives" in text(learner.screen)


@pytest.mark.parametrize(
    ("game", "taps", "astray"),
    [
        ("bleeder", ["4♦"], True),
        ("bleeder", ["7♥"], False),
        ("bleeder", ["K♥", "A heart"], True),
        ("anomie", ["J♣"], True),
        ("anomie", TO_THE_JOKER[1:5], False),
        ("anomie", [*TO_THE_JOKER[1:8], "2♥"], True),
        ("anomie", [*TO_THE_JOKER[1:], "Ideas"], False),
    ],
)
async def test_the_coach_sends_a_learner_back_from_the_wrong_card(tmp_path, game, taps, astray):
    async with open_club(tmp_path) as club:
        learner = await Learner(club).begin(game=game)
        await learner.taps("Next", *taps)
        assert ("tap **Back**" in learner.coach) is astray


async def test_a_board_shown_without_its_words_has_them_as_alt_text(tmp_path):
    async with open_club(tmp_path) as club:
        learner = await Learner(club).begin(game="anomie")
        await learner.taps(*TO_THE_JOKER[:3])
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

        assert f"`/{game}`" in learner.coach


async def test_an_old_message_catches_up_and_makes_no_move(tmp_path):
    async with open_club(tmp_path) as club:
        learner = await Learner(club).begin(game="anomie")
        await learner.taps(*TO_THE_JOKER)
        await Learner(club).begin(game="bleeder")
        result = await club.tap(learner.person, learner.screen, "Write your move")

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


def test_the_coach_says_lock_in_only_where_that_button_is():
    game = GAMES["bleeder"]
    practice = Practice(game.spec, game.presenter.lesson, Progress("bleeder"), "Mika")
    while beat := practice.beat:
        coach = Coach(game.presenter, practice.lesson, practice.scene(), practice.progress.beat, 0, pictures=True)
        steps, wanted = [""], None
        for step in steps:
            screen = coach.hand(step, strayed=False)
            labels = [button.label for block in screen.blocks if isinstance(block, Row) for button in block.buttons]
            for shown in (screen, coach.hand(step, strayed=True)):
                assert "Lock in" in labels or "Lock in" not in plain(shown.blocks)
            for verb, arg in taps(screen):
                steps += [arg] if verb == "learn.look" and arg not in steps else []
                moves = game.presenter.moves(practice.scene().view, COMPANY, arg) if verb == "learn.do" else ()
                wanted = moves if moves and str(moves[0]).startswith(beat.wanted) else wanted
        assert practice.play(wanted)
