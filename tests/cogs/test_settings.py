from tests.play.club import buttons, menus, open_club, said, text

ADMINISTRATOR, MENTION_EVERYONE = 1 << 3, 1 << 17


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
