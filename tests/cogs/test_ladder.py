"""The night shift in the lobby: the way up it, and patients of one's own."""

from unittest import mock

import pytest

from bot.domain.settings import ServerSettings
from bot.domain.tables import Setup
from bot.engine.bleeder.options import PATIENTS
from tests.history.support import apply
from tests.play.club import menus, open_club, said, taps_in, text
from tools.fixtures import play_like_computers

LIKING = (("do", "finish"), ("do", "lay"), ("do", "now."), ("do", "say.heart"), ("look", ""))


async def win(club):
    """One person and three sharp computers, which is enough for the first two rungs."""
    mika = club.people[0]
    await club.start("bleeder", people=1, computers="sharp")
    while club.table:
        await club.press(mika, club.dm(mika), *next(tap for tap in LIKING if taps_in(club.dm(mika), *tap)))
    assert "The patient lives" in text(club.board)


async def opens_on(club, person, **options):
    await person.slash(club.channel, "bleeder", **options)
    chosen = club.table.state.setup.options
    await club.press(person, club.board, "leave")
    return chosen


async def test_a_win_moves_the_host_up_the_ladder_unless_something_else_is_chosen(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await win(club)
        assert [await opens_on(club, person) for person in (mika, jo)] == [{"patient": 1}, {}]
        await win(club)
        assert await opens_on(club, mika, tempo="relaxed") == {"patient": 2}
        assert await opens_on(club, mika, difficulty="serious") == {"difficulty": "serious"}

        await club.lobby("bleeder", 1)
        assert "Patient 2: The Duchess" in text(club.board)
        assert "nearly always save this patient" in text(club.board)
        await club.press(mika, club.board, "preset", "0.off")
        assert club.table.state.setup.options == {}
        await club.press(mika, club.board, "shift")
        assert (club.table.state.setup.options, club.table.state.setup.level) == ({"patient": 2}, "sharp")
        await club.press(mika, club.board, "patients")
        first, second = menus(club.private(mika))[0].options[:2]
        assert first.label.startswith("✅") and "Saved by Mika" in first.description and second.default
        await club.press(mika, club.board, "leave")

        await club.bot.store.servers.put(club.guild.id, ServerSettings(defaults={"bleeder": Setup({"patient": 5})}))
        assert await opens_on(club, mika) == {"patient": 5}
        assert await opens_on(club, mika, difficulty="critical") == {"difficulty": "critical"}


async def test_the_patient_menu_pages_through_any_number(tmp_path):
    more = {number: PATIENTS.get(number, PATIENTS[12]) for number in range(1, 201)}
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("bleeder", 1)
        with mock.patch.dict(PATIENTS, more):
            await club.press(mika, club.board, "patients")
            for page in range(1, 8):
                await club.press(mika, club.private(mika), "patients", f".{page}")
            assert menus(club.private(mika))[0].options[-1].label.startswith("200. The Viking (17)")
        await club.press(mika, club.board, "patients")
        await club.choose(mika, club.private(mika), "8.")
        assert "Patient 8: The Viking" in text(club.board)


async def test_changing_a_patients_option_makes_ones_own_which_another_patient_does_not_erase(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("bleeder", 1, patient=8)
        await club.press(mika, club.board, "options")
        await club.choose(mika, club.private(mika), "Deep")
        assert [option.value for option in menus(club.private(mika))[0].options if option.default] == ["J", "Q", "K"]
        await club.choose(mika, club.private(mika), "Ace", "King")
        own = PATIENTS[8] | {"deep": "A,K"}
        assert club.table.state.setup.options == own and "A patient of your own" in text(club.board)
        await club.press(mika, club.board, "shift")
        assert "Your own options are kept" in text(club.board) and "⚠️" not in text(club.board)
        await club.press(mika, club.board, "preset", "0.off")
        assert club.table.state.setup.options == own


async def test_options_given_with_a_patient_are_laid_over_theirs(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        assert await opens_on(club, mika, patient=8, deep="A") == PATIENTS[8] | {"deep": "A"}
        assert await opens_on(club, mika, patient=8, difficulty="serious") == {"patient": 8, "difficulty": "serious"}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"safe_hearts": 1, "wounds_to_close": 13}, "at most 12 wounds can close"),
        ({"allergy": "♣", "deep": "9 10 j q k"}, "at most 8 wounds can close"),
        ({"blood": 13}, "at least 13 drops"),
        ({"deep": "*j* @everyone"}, "**Deep wounds** cannot be “\\*j\\* @\u200beveryone”"),
    ],
)
async def test_a_bad_or_hopeless_patient_is_refused_with_the_reason(tmp_path, options, reason):
    async with open_club(tmp_path) as club:
        assert reason in said(await club.people[0].slash(club.channel, "bleeder", **options))
        assert club.table is None


async def test_the_finale_ends_on_the_dawn_and_blames_nobody(tmp_path):
    async with open_club(tmp_path) as club:
        for _ in range(20):
            await club.start("bleeder", people=1, patient=12)
            await apply(club, table := club.table.id, play_like_computers)
            if (await club.bot.host.table(table)).game.view().closed == 12:
                break
        assert "Dawn" in text(club.board) and "What cost wounds" not in text(club.board)
        assert taps_in(club.board, "rematch", "harder")
