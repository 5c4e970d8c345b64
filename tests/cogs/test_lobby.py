import discord
import pytest
from simcord.backend.models import Overwrite

from bot.domain.refusals import Why
from bot.domain.settings import ServerSettings
from bot.domain.tables import Setup, Status, Tempo
from bot.games import presenters
from bot.show.language import _ as translated
from bot.show.language import speaking
from bot.show.refusals import REFUSALS, UNKNOWN_COMMAND
from bot.show.setup import TABLE_HELP, TABLE_OPTIONS, flattened, value_name
from bot.show.table_screen import DONE
from tests.cogs.stale import stale_board
from tests.cogs.test_ladder import win
from tests.history.support import bleed
from tests.play.club import buttons, menus, open_club, said, text
from tests.play.positions import BLEEDER

WINNABLE = {"wounds_to_close": 5, "bandages_to_close": 1, "blood": 20, "due": 6, "silent": "2"}


@pytest.mark.parametrize("presenter", presenters().values(), ids=lambda presenter: presenter.name)
async def test_the_host_can_change_every_option_in_the_lobby_and_the_game_uses_them(tmp_path, presenter):
    async with open_club(tmp_path) as club:
        mika, jo = club.people[:2]
        await club.lobby(presenter.name, 2)
        await club.tap(jo, club.board, "Options")
        assert not menus(club.private(jo))
        await club.tap(mika, club.board, "Options")
        helps = {**presenter.option_help, **TABLE_HELP}
        chosen = {}
        for option in (*presenter.options, *TABLE_OPTIONS):
            # A patient takes the place of the others, and its menu is tested with the ladder.
            if (name := option.name) == "patient":
                continue
            chosen[name] = value = WINNABLE.get(name, option.values[-1])
            await club.choose(mika, club.private(mika), helps[name].label)
            assert helps[name].line in text(club.private(mika))
            await club.choose(mika, club.private(mika), shown := value_name(helps[name], value))
            if not (name == "language" or (option in presenter.options and presenter.terms(chosen))):
                assert text(club.board).count(f"**{helps[name].label}:** {shown}") == 1
        with speaking(chosen["language"]):
            start = translated("Start")
        await club.tap(mika, club.board, start)

        assert flattened(club.table.state.setup) == chosen
        assert club.table.game.options == {o.name: chosen[o.name] for o in presenter.options if o.name in chosen}
        assert {seat.level for seat in club.table.state.seats} == {"sharp"}
        command = club.bot.tree.get_command(presenter.name)
        assert {parameter.name for parameter in command.parameters} == helps.keys()


async def test_a_servers_defaults_apply_unless_the_command_says_otherwise(tmp_path):
    async with open_club(tmp_path) as club:
        boss = club.member("Boss", manage_guild=True)
        await boss.slash(club.channel, "settings")
        await club.tap(boss, club.private(boss), "Bleeder defaults")
        for label in ("Difficulty", "critical", "Tempo", "async"):
            await club.choose(boss, club.private(boss), label)
        await club.lobby("bleeder", 1, tempo="relaxed")
        assert club.table.state.setup == Setup({"difficulty": "critical"}, Tempo.RELAXED)

        club.env.backend.edit_member(club.guild.id, boss.id, {"role_ids": []})
        assert said(await club.choose(boss, club.private(boss), "Tempo")) == REFUSALS[Why.MANAGER_ONLY]


async def test_rematch_keeps_the_options_and_a_second_tap_joins_it(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        position = {"hands": [["2H"], ["2C"], ["2D"], ["2S"]]}
        await club.start_from("bleeder", position, 1, wounds_to_close=1, same_turn_bandages=True, tempo="relaxed")
        await club.taps(mika, "2♥")
        ending = club.board
        await club.press(mika, ending, "rematch")
        await club.tap(jo, ending, "Rematch")
        assert said(await club.tap(jo, ending, "Rematch")) == REFUSALS[Why.ALREADY_SEATED]

        assert club.table.state.setup == Setup({"wounds_to_close": 1, "same_turn_bandages": "on"}, Tempo.RELAXED)
        assert club.table.state.people == [mika.id, jo.id]
        assert "Start" in buttons(club.board)


async def test_a_busy_channel_gives_the_next_table_a_thread_and_hand_asks_which(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        assert said(await mika.slash(club.channel, "hand")) == REFUSALS[Why.NO_TABLE]
        await club.start_from("bleeder", BLEEDER, 1)
        answer = said(await mika.slash(club.channel, "anomie"))
        [thread] = club.channel.threads
        assert thread.mention in answer
        assert said(await mika.slash(thread, "hand")) == REFUSALS[Why.NOT_STARTED]
        assert "2♥" in buttons((await mika.user.slash("hand")).response)

        await club.tap(mika, thread.last_message, "Start")
        assert list(buttons((await mika.user.slash("hand")).response)) == ["1. Bleeder", "2. Anomie"]
        elsewhere = club.env.create_guild()
        visitor = elsewhere.add_member(mika.user)
        assert said(await visitor.slash(elsewhere.create_text_channel("cards"), "hand")) == REFUSALS[Why.NO_TABLE]


async def test_a_lobby_outlives_a_restart_and_its_old_buttons_cannot_hurt_the_game(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await club.lobby("bleeder", 1, invite_only=True)
        await club.restart()
        old = await stale_board(club)
        assert said(await club.tap(jo, old, "Join")) == REFUSALS[Why.NOT_INVITED]
        await mika.slash(club.channel, "table invite", player=jo)
        await club.tap(jo, old, "Join")
        await club.tap(mika, club.board, "Start")

        for label in ("Leave", "Start", "Add computer"):
            assert said(await club.tap(mika, old, label)) == REFUSALS[Why.STARTED]
        assert (club.table.state.status, set(club.table.state.people)) == (Status.PLAYING, {mika.id, jo.id})


async def test_help_and_rules_answer_privately_with_or_without_a_table(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        assert "/bleeder" in said(await mika.slash(club.channel, "help"))
        assert "Anomie" in said(await mika.user.slash("rules", game="anomie"))
        await club.lobby("bleeder", 1, difficulty="critical")
        assert "Bleeder" in said(await mika.slash(club.channel, "rules"))
        pages = []
        for label in buttons(club.private(mika)):
            await mika.slash(club.channel, "rules")
            pages.append(said(await club.tap(mika, club.private(mika), label)))
        assert len(set(pages)) == len(pages) > 1
        assert any("**Difficulty:** critical" in page for page in pages)


@pytest.mark.parametrize(
    ("game", "options", "mend"),
    [
        ("anomie", {"runs": "any", "open_piles": False}, "set runs to off"),
        ("anomie", {"spree_seconds": 60}, "set joker to spree"),
        ("anomie", {"spree_seconds": 10}, None),
        ("anomie", {"joker": "spree", "spree_seconds": 60, "runs": "any"}, None),
        ("bleeder", {"win": "as_printed", "wounds_to_close": 12}, "way to win to close wounds"),
        ("bleeder", {"due": 5}, "until some wounds are urgent"),
        ("bleeder", {"difficulty": "critical"}, None),
    ],
)
async def test_a_lobby_says_which_options_contradict_each_other(tmp_path, game, options, mend):
    async with open_club(tmp_path) as club:
        await club.lobby(game, people=1, **options)
        warning = text(club.board).partition("⚠️")[2]
        assert mend in warning if mend else not warning


async def test_a_command_that_arrives_after_its_cog_has_gone_is_answered(tmp_path):
    async with open_club(tmp_path) as club:
        club.bot.tree.remove_command("help")
        assert said(await club.people[0].slash(club.channel, "help")) == UNKNOWN_COMMAND


async def test_a_fifth_friend_queues_and_plays_the_rematch_which_keeps_the_score(tmp_path):
    async with open_club(tmp_path, names=("Mika", "Jo", "Sam", "Al", "Nia")) as club:
        *players, nia = club.people
        await club.lobby("bleeder", wounds_to_close=1)
        assert "number 1 in the queue" in said(await club.tap(nia, club.board, "Join"))
        assert "In the queue: Nia" in text(club.board)
        await club.tap(players[0], club.board, "Start")
        await club.play_out()

        ending = club.board
        await club.tap(players[0], ending, "Rematch")
        assert all(person.mention in text(club.board) for person in club.people[1:])
        for person in club.people[1:]:
            await club.tap(person, club.board, "Join")
        assert "<@" not in text(club.board)
        assert "1 of 1" in text(club.board)
        assert nia.id in club.table.state.people
        assert len(club.table.state.queue) == 1


@pytest.mark.parametrize("presenter", presenters().values(), ids=lambda presenter: presenter.name)
async def test_a_preset_is_one_tap_on_and_one_tap_off_for_the_host_alone(tmp_path, presenter):
    async with open_club(tmp_path) as club:
        (mika, jo, *_), [preset] = club.people, presenter.presets
        await club.lobby(presenter.name, 2, tempo="relaxed")
        assert said(await club.tap(jo, club.board, preset.label)) == REFUSALS[Why.HOST_ONLY]
        await club.tap(mika, club.board, preset.label)
        assert club.table.state.setup.options == preset.options
        await club.tap(mika, club.board, preset.undo or preset.label)
        assert (club.table.state.setup.options, club.table.state.setup.tempo) == ({}, Tempo.RELAXED)


async def test_a_gathering_pings_the_role_when_asked_and_its_people_when_it_is_time(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        role = club.guild.create_role("Cards", mentionable=True)
        await club.member("Max", manage_guild=True).slash(club.channel, "settings", lobby_role=role)
        await club.lobby("bleeder", 2)
        await club.tap(mika, club.board, "Options")
        await club.tap(mika, club.private(mika), "Gather people")
        await club.choose(mika, club.private(mika), "a day")
        await mika.slash(club.channel, "table gather", hours=2, minutes=30)
        assert f"<t:{int(club.env.now().timestamp()) + 150 * 60}:R>" in text(club.board)
        await club.tap(mika, club.private(mika), "Ping the role")
        await club.restart()
        await club.env.advance_time(150 * 60 + 1)

        said_aloud = [message.content or text(message) for message in club.channel.history()]
        assert sum(role.mention in line for line in said_aloud) == 1
        [call] = [line for line in said_aloud if "time to play" in line]
        assert mika.mention in call
        assert jo.mention in call
        assert "Start" in buttons(club.board)


async def test_a_deleted_game_channel_does_not_keep_tables_out_of_the_others(tmp_path):
    async with open_club(tmp_path) as club:
        await club.bot.store.servers.put(club.guild.id, ServerSettings(channels=frozenset({404}), language="de"))
        await club.people[0].slash(club.channel, "bleeder")
        assert club.table.state.setup.language == "de"


async def test_rematch_in_a_dm_opens_the_lobby_in_the_channel_under_the_same_name(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.start("bleeder", people=1)
        await club.play_out()
        answer = await club.taps(mika, "Rematch")
        assert said(answer) == DONE["join"]
        assert "**Mika** (host)" in text(club.board)


async def let_the_bot_post(club, allowed):
    denied = 0 if allowed else discord.Permissions.send_messages.flag
    club.env.backend.set_overwrite(club.channel.id, Overwrite(club.bot.user.id, 1, 0, denied))
    await club.env.settle()


async def test_start_is_refused_with_the_cure_where_the_bot_can_no_longer_post(tmp_path):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await club.lobby("bleeder", 1)
        await let_the_bot_post(club, False)
        assert "**Send Messages**" in said(await club.tap(mika, club.board, "Start"))
        assert club.table.state.status is Status.LOBBY

        await let_the_bot_post(club, True)
        await club.tap(mika, club.board, "Start")
        assert club.table.state.status is Status.PLAYING


@pytest.mark.parametrize("by_dm", [False, True])
async def test_rematch_is_refused_with_the_cure_where_the_bot_can_no_longer_post(tmp_path, by_dm):
    async with open_club(tmp_path) as club:
        mika = club.people[0]
        await bleed(club)
        ending = club.dm(mika) if by_dm else club.board
        await let_the_bot_post(club, False)
        assert "**Send Messages**" in said(await club.tap(mika, ending, "Rematch"))
        assert club.table is None

        await let_the_bot_post(club, True)
        await club.tap(mika, ending, "Rematch")
        assert club.table.state.status is Status.LOBBY


async def test_a_ping_that_would_reach_nobody_is_refused_with_the_cure(tmp_path):
    async with open_club(tmp_path) as club:
        mika, role = club.people[0], club.guild.create_role("Cards")
        denied = discord.Permissions.mention_everyone.flag
        club.env.backend.set_overwrite(club.channel.id, Overwrite(club.bot.user.id, 1, 0, denied))
        await club.bot.store.servers.put(club.guild.id, ServerSettings(lobby_role=role.id))
        await club.lobby("bleeder", 1)
        await mika.slash(club.channel, "table gather", hours=2)
        assert "A ping does not reach" in said(await club.tap(mika, club.private(mika), "Ping the role"))
        assert club.table.state.pinged_role is None


async def test_a_won_game_offers_the_next_patient_beside_rematch(tmp_path):
    async with open_club(tmp_path) as club:
        await win(club)
        await club.press(club.people[0], club.dm(club.people[0]), "rematch", "harder")
        assert (club.table.state.setup.options, club.table.state.series.won) == ({"patient": 1}, 1)
