"""Nothing that was typed or saved is lost without asking."""

import pytest

from bot.domain.settings import ServerSettings
from tests.play.club import open_club, said, taps_in, text


async def form(club, verb, words):
    mika = club.people[0]
    return await mika.submit_modal(await club.press(mika, club.private(mika), verb), {"text": words})


async def type_rules(club, *rules):
    await club.press(club.people[0], club.board, "house")
    for rule in rules:
        result = await form(club, "house.write", rule)
    return result


async def saved(club, game="anomie"):
    return [
        (each.name, [words for _, words in each.rules])
        for each in await club.bot.store.variants.of(club.guild.id, game)
    ]


async def end_lobby(club):
    await club.press(club.people[0], club.board, "leave")


@pytest.mark.parametrize(
    ("how", "expected"), [("keep", ["swap the piles", "spades count double"]), ("replace", ["spades count double"])]
)
async def test_using_a_variant_asks_what_becomes_of_the_typed_rules(tmp_path, how, expected):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("anomie", 1)
        await type_rules(club, "spades count double")
        await form(club, "house.name", "Spades")
        await end_lobby(club)
        await club.lobby("anomie", 1)
        await type_rules(club, "swap the piles")
        await club.choose(mika, club.private(mika), "Spades")

        await club.press(mika, club.private(mika), "house.load")
        assert [words.text for words in club.table.words.values()] == ["swap the piles"]
        [answer] = [tap for tap in taps_in(club.private(mika), "house.load") if tap.arg.endswith(how)]
        await club.click(mika, club.private(mika), answer)

        assert [words.text for words in club.table.words.values()] == expected


async def test_saving_under_a_name_that_exists_in_any_case_asks_first(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("anomie", 1)
        await type_rules(club, "spades count double")
        await form(club, "house.name", "Spades")
        await type_rules(club, "swap the piles")

        await form(club, "house.name", "SPADES")
        assert await saved(club) == [("Spades", ["spades count double"])]
        await club.press(mika, club.private(mika), "house.overwrite")

        assert await saved(club) == [("Spades", ["spades count double", "swap the piles"])]


async def test_the_same_rule_cannot_be_added_twice(tmp_path):
    async with open_club(tmp_path) as club:
        await club.lobby("anomie", 1)
        assert "already" in said(await type_rules(club, "spades count double", "Spades count double!"))
        assert len(club.table.state.setup.house_rules) == 1


async def test_an_option_that_a_rule_cannot_be_played_under_names_that_rule(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("anomie", 1)
        await type_rules(club, "swap the piles", "spades count double")
        await club.press(mika, club.board, "options")
        await club.choose(mika, club.private(mika), "Joker reach")

        refusal = said(await club.choose(mika, club.private(mika), "cards"))

        assert "spade" in refusal.lower() and "swap" not in refusal.lower()
        await club.press(mika, club.board, "start")
        assert club.table.game


async def test_a_server_saves_a_patient_of_its_own_and_anyone_can_treat_it(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        await club.lobby("bleeder", 1, safe_hearts=1, wounds_to_close=10)
        options = club.table.state.setup.options
        await club.press(mika, club.board, "patients")
        await club.press(mika, club.private(mika), "variants")
        await form(club, "house.name", "Uncle Bob")
        assert "## Bleeder · Uncle Bob" in text(club.board)
        await end_lobby(club)

        await jo.slash(club.channel, "bleeder", patient=5)
        await club.press(jo, club.board, "patients")
        await club.press(jo, club.private(jo), "variants")
        await club.choose(jo, club.private(jo), "Uncle Bob")
        assert "10" in text(club.private(jo))
        await club.press(jo, club.private(jo), "house.load")

        assert club.table.state.setup.options == options
        await club.restart()
        assert "## Bleeder · Uncle Bob" in text(club.board)


@pytest.mark.parametrize("gone", ["changed", "held", "forgotten"])
async def test_a_lobby_shows_no_saved_name_that_is_untrue_held_or_erased(tmp_path, gone):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        await club.bot.store.servers.put(club.guild.id, ServerSettings(hold_words=gone == "held"))
        await club.lobby("bleeder", 2, safe_hearts=1)
        await club.press(mika, club.board, "patients")
        await club.press(mika, club.private(mika), "variants")
        await form(club, "house.name", "Uncle Bob")
        if gone == "changed":
            await club.press(mika, club.board, "shift")
        elif gone == "forgotten":
            await club.forget(mika)
        assert jo.id in club.table.state.people and "Uncle Bob" not in text(club.board)
