from bot.domain.refusals import Why
from bot.domain.tables import Clearance
from bot.engine.anomie.joker.effects import MAX_HOUSE_RULES, Worth
from bot.show.refusals import REFUSALS
from tests.play.club import buttons, menus, open_club, said, text

TAX = "every queen costs its player 4"


async def open_editor(club, person, *rules):
    await club.tap(person, club.board, "House rules")
    for words in rules:
        result = await club.type(person, club.private(person), "Add a rule", words)
    return result if rules else None


async def save(club, person, name):
    return await club.type(person, club.private(person), "Save as a variant", name)


async def next_lobby(club, host):
    await club.tap(club.people[0], club.board, "Leave")
    await host.slash(club.channel, "anomie")
    await open_editor(club, host)


async def test_a_typed_rule_is_shown_as_read_holds_from_the_deal_and_survives_a_restart(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.lobby("anomie", 2)
        await open_editor(club, mika, TAX, "spades count double")
        assert "lays a Queen" in text(club.board) and "score double" in text(club.board)
        await open_editor(club, jo)
        assert "Add a rule" not in buttons(club.private(jo))

        await club.choose(mika, club.private(mika), "Spades")
        await club.restart()
        await club.tap(mika, club.board, "Start")
        view = club.table.game.view()
        assert (len(view.in_force), any(view.laws.values)) == (1, False)
        assert "lays a Queen" in text(club.board)


async def test_words_that_give_no_rule_are_never_added_unasked(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("anomie", 1)
        for words in ("I get 5 points", "talk like a pirate"):
            await open_editor(club, mika, words)
            assert club.table.state.setup.house_rules == ()
        await club.tap(mika, club.private(mika), "Just the words")
        assert "On your honour: “talk like a pirate”" in text(club.board)
        assert not club.table.state.drafts


async def test_a_rule_that_names_someone_in_the_lobby_is_refused_with_the_reason_and_no_guesses(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("anomie", 2)
        await open_editor(club, mika, "Jo loses 5 points")
        assert "belongs to nobody" in text(club.private(mika)) and "Did you mean" not in text(club.private(mika))


async def test_a_suggestion_is_added_with_one_tap(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.reader.suggest_rule", lambda *_: ((Worth(2),),))
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("anomie", 1)
        await open_editor(club, mika, "spades yadda yadda double trouble")
        await club.tap(mika, club.private(mika), next(iter(buttons(club.private(mika)))))
        assert "score double" in text(club.board)


async def test_no_more_rules_are_offered_than_the_engine_takes(tmp_path):
    async with open_club(tmp_path) as club:
        await club.lobby("anomie", 1)
        await open_editor(
            club, club.people[0], *(f"every queen costs its player {n + 1}" for n in range(MAX_HOUSE_RULES))
        )
        assert "Add a rule" not in buttons(club.private(club.people[0]))


async def test_a_saved_variant_is_offered_again_and_goes_with_its_author(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.lobby("anomie", 1)
        await open_editor(club, mika, TAX)
        await save(club, mika, "Royal **tax**")
        await next_lobby(club, jo)
        await club.choose(jo, club.private(jo), "Royal **tax**")
        assert r"Royal \*\*tax\*\*" in text(club.private(jo)) and "Delete" not in buttons(club.private(jo))
        await club.tap(jo, club.private(jo), "Use it")
        assert TAX in text(club.board)
        assert said(await save(club, jo, "royal **TAX**")) == REFUSALS[Why.VARIANT_NAME_TAKEN]

        await club.bot.host.forget(mika.id)
        await club.env.settle()
        assert TAX not in text(club.board) and "lays a Queen" in text(club.board)
        assert await club.bot.store.variants.of(club.guild.id, "anomie") == []


async def test_held_words_and_variants_wait_for_a_moderator_and_a_strike_leaves_the_variant(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        boss = club.member("Boss", manage_guild=True)
        await boss.slash(club.channel, "settings", hold_words=True)
        await club.lobby("anomie", 2)
        await open_editor(club, mika, TAX)
        await save(club, mika, "Royal tax")
        await open_editor(club, jo)
        assert TAX not in text(club.board) + text(club.private(jo)) and not menus(club.private(jo))

        await open_editor(club, boss)
        await club.choose(boss, club.private(boss), "Royal tax")
        assert TAX in text(club.private(boss)) and mika.mention in text(club.private(boss))
        await club.tap(boss, club.private(boss), "Release the words")
        await open_editor(club, jo)
        assert [option.label for option in menus(club.private(jo))[0].options] == ["Royal tax"]

        await club.tap(boss, club.board, "Moderate")
        await club.choose(boss, club.private(boss), TAX)
        await club.tap(boss, club.private(boss), "Strike")
        assert TAX not in club.channel_text()
        assert len(await club.bot.store.variants.of(club.guild.id, "anomie")) == 1


async def test_deleting_a_variant_asks_first(tmp_path):
    async with open_club(tmp_path) as club:
        mika, saved = club.people[0], club.bot.store.variants
        await club.lobby("anomie", 1)
        await open_editor(club, mika, TAX)
        await save(club, mika, "Royal tax")
        await club.choose(mika, club.private(mika), "Royal tax")
        for left in (1, 0):
            await club.tap(mika, club.private(mika), "Delete")
            assert len(await saved.of(club.guild.id, "anomie")) == left


async def test_a_variant_keeps_only_its_savers_own_words(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.lobby("anomie", 2)
        await open_editor(club, mika, TAX)
        await club.tap(mika, club.board, "Leave")
        await open_editor(club, jo, "spades count double")
        assert "without the words that others typed" in said(await save(club, jo, "Ours"))
        [variant] = await club.bot.store.variants.of(club.guild.id, "anomie")
        assert [words for _, words in variant.rules] == ["", "spades count double"]


async def test_a_table_limited_to_cards_takes_no_house_rule_that_gives_points(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("anomie", 1, joker_reach="cards")
        await open_editor(club, mika, TAX)
        assert "cannot touch scores" in text(club.private(mika)) and club.table.state.setup.house_rules == ()


async def test_rules_on_the_players_honour_go_by_their_words(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("anomie", 1)
        for words in ("talk like a pirate", "honk like a goose"):
            await open_editor(club, mika, words)
            await club.tap(mika, club.private(mika), "Just the words")
        await club.choose(mika, club.private(mika), "On your honour: “talk like")
        assert "pirate" not in text(club.board) and "goose" in text(club.board)


async def test_no_longer_holding_words_releases_saved_variants(tmp_path):
    async with open_club(tmp_path) as club:
        boss = club.member("Boss", manage_guild=True)
        await boss.slash(club.channel, "settings", hold_words=True)
        await club.lobby("anomie", 1)
        await open_editor(club, club.people[0], TAX)
        await save(club, club.people[0], "Tax")
        await club.tap(boss, club.private(boss), "Stop holding words")

        [variant] = await club.bot.store.variants.of(club.guild.id, "anomie")
        assert variant.clearance is Clearance.SHOWN


async def test_a_repeated_rule_is_refused_and_its_words_come_back_in_the_form(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("anomie", 1)
        assert "already" in said(await open_editor(club, mika, TAX, TAX.capitalize()))
        assert len(club.table.state.setup.house_rules) == 1
        await open_editor(club, mika)
        assert TAX.capitalize() in str((await club.press(mika, club.private(mika), "house.write")).modal)


async def test_an_option_that_would_break_a_rule_names_the_rule(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("anomie", 1)
        await open_editor(club, mika, "hand size is 4", TAX)
        await club.press(mika, club.board, "options")
        await club.choose(mika, club.private(mika), "Joker reach")
        refusal = said(await club.choose(mika, club.private(mika), "cards"))
        assert "lays a Queen" in refusal and "hand size" not in refusal.lower()
        assert club.table.state.setup.options == {} and len(club.table.state.setup.house_rules) == 2
