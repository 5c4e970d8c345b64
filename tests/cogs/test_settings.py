import pytest

from bot.domain.tables import Clearance
from tests.play.club import buttons, menus, open_club, said, text
from tests.play.positions import lay_joker, propose

ADMINISTRATOR, MANAGE_SERVER, MENTION_EVERYONE = 1 << 3, 1 << 5, 1 << 17


async def test_a_game_channel_or_role_that_is_deleted_stops_counting(tmp_path):
    async with open_club(tmp_path) as club:
        boss, arcade = club.member("Boss", manage_guild=True), club.guild.create_text_channel("arcade")
        role = club.guild.create_role("Mods")
        await boss.slash(club.channel, "settings", game_channel=arcade, moderator_role=role)
        assert f"<#{arcade.id}>" in said(await boss.slash(club.channel, "bleeder"))

        club.env.backend.delete_channel(arcade.id)
        club.env.backend.delete_role(club.guild.id, role.id)
        await club.restart()

        shown = said(await boss.slash(club.channel, "settings"))
        assert str(arcade.id) not in shown
        assert str(role.id) not in shown
        await boss.slash(club.channel, "bleeder")
        assert "Start" in buttons(club.board)


async def test_a_role_that_cannot_be_pinged_is_said_to_be(tmp_path):
    async with open_club(tmp_path) as club:
        boss = club.member("Boss", manage_guild=True)
        for role in club.env.backend.guilds[club.guild.id].roles.values():
            role.permissions &= ~(MENTION_EVERYONE | ADMINISTRATOR)
        quiet, loud = club.guild.create_role("Quiet"), club.guild.create_role("Loud", mentionable=True)

        shown = said(await boss.slash(club.channel, "settings", moderator_role=quiet, lobby_role=loud))

        assert f"does not reach <@&{quiet.id}>" in shown
        assert f"does not reach <@&{loud.id}>" not in shown


async def test_game_defaults_lead_back_to_the_settings(tmp_path):
    async with open_club(tmp_path) as club:
        boss = club.member("Boss", manage_guild=True)
        await boss.slash(club.channel, "settings")
        for label in ("Bleeder defaults", "Back"):
            await club.tap(boss, club.private(boss), label)
        assert "Server settings" in text(club.private(boss))


async def test_a_language_can_be_chosen_and_given_up(tmp_path):
    async with open_club(tmp_path) as club:
        boss, store = club.member("Boss", manage_guild=True), club.bot.store
        for command, documents, key in (
            ("settings", store.servers, club.guild.id),
            ("preferences", store.preferences, boss.id),
        ):
            await boss.slash(club.channel, command)
            await club.choose(boss, club.private(boss), "Deutsch")
            assert (await documents.get(key)).language == "de"
            [menu] = menus(club.private(boss))
            await boss.select(club.private(boss), ["automatic"], custom_id=menu.custom_id)
            assert (await documents.get(key)).language is None


async def test_a_channel_where_games_are_not_allowed_does_not_pass_the_check(tmp_path):
    async with open_club(tmp_path) as club:
        boss, arcade = club.member("Max", manage_guild=True), club.guild.create_text_channel("arcade")
        await boss.slash(club.channel, "settings", game_channel=arcade)
        assert "keeps its games in" in said(await club.tap(boss, club.private(boss), "Check this channel"))


async def test_a_time_zone_is_suggested_taken_as_typed_or_refused(tmp_path):
    async with open_club(tmp_path) as club:
        boss = club.member("Boss", manage_guild=True)
        suggested = await boss.autocomplete(club.channel, "settings", "time_zone", "los ang")
        assert [choice["value"] for choice in suggested] == ["America/Los_Angeles"]
        assert len(await boss.autocomplete(club.channel, "settings", "time_zone", "")) == 25

        assert "America/New_York" in said(await boss.slash(club.channel, "settings", time_zone=" new york"))
        for typed in ("Narnia", "../etc/passwd", "America", " "):
            assert "do not know" in said(await boss.slash(club.channel, "settings", time_zone=typed, hold_words=True))
        settings = await club.bot.store.servers.get(club.guild.id)
        assert (settings.time_zone, settings.hold_words) == ("America/New_York", False)


async def test_a_joker_with_a_blocked_word_waits_for_a_moderator(tmp_path):
    async with open_club(tmp_path) as club:
        boss = club.member("Boss", manage_guild=True)
        await boss.slash(club.channel, "settings")
        form = await club.press(boss, club.private(boss), "settings.words")
        await boss.submit_modal(form, {"text": "goose*, *,\nFree Nitro, goose*"})
        assert (await club.bot.store.servers.get(club.guild.id)).blocked_words == ("goose*", "Free Nitro")

        await lay_joker(club)
        await propose(club, "honk like a GOOSEberry")
        assert [words.clearance for words in club.table.words.values()] == [Clearance.HELD]
        assert "honk" not in club.channel_text()

        for hold in (True, False):
            await boss.slash(club.channel, "settings", hold_words=hold)
        assert "honk" not in club.channel_text()
        await boss.submit_modal(await club.press(boss, club.private(boss), "settings.words"), {"text": ","})
        assert "honk" in club.channel_text()


@pytest.mark.parametrize("may_read", [True, False])
async def test_automods_keywords_are_read_only_with_the_permission(tmp_path, may_read):
    async with open_club(tmp_path) as club:
        backend = club.env.backend
        for word, enabled, action in (("goose", True, 1), ("duck", False, 1), ("swan", True, 2)):
            rule = {"name": word, "event_type": 1, "trigger_type": 1, "trigger_metadata": {"keyword_filter": [word]}}
            actions = [{"type": action, "metadata": {"channel_id": str(club.channel.id)}}]
            backend.create_auto_mod_rule(club.guild.id, 1, rule | {"enabled": enabled, "actions": actions})
        for role in backend.guilds[club.guild.id].roles.values():
            role.permissions = role.permissions & ~(MANAGE_SERVER | ADMINISTRATOR) | MANAGE_SERVER * may_read
        await club.restart()

        held = list(filter(await club.bot.host.screening.screen(club.guild.id), ("goose", "duck", "swan")))
        asked = [request for request in club.env.http_requests if "auto-moderation" in request.path]
        assert (held, len(asked)) == ((["goose"], 1) if may_read else ([], 0))
