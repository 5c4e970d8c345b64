"""Files, which the demo cannot offer."""

import csv
import io
import json

from tests.discord.loopback_player import LoopbackPlayer
from tests.loopback.components import walk
from tests.loopback.errors import Code


def files(message):
    """Those that a person can see: a file that no component shows is hidden."""
    shown = {int(part["file"]["attachment_id"]) for part in walk(message.components) if "file" in part}
    assert message.ephemeral
    return {file.filename: file.data for file in message.attachments if file.id in shown}


async def answer(table, interaction):
    return await table.until(lambda: next((each for each in (interaction.replies) if files(each)), None))


async def test_a_finished_game_can_be_downloaded_as_a_record_as_sheets_and_as_personal_data(discord, local_bot):
    table, people = LoopbackPlayer(discord), discord.people
    guild, jo = table.channel.guild, table.person
    guild.members[jo.id].roles.append(discord.world.add_role(guild, "Managers", manage_guild=True))
    await table.start()
    for turn in range(1, 13):
        await table.play()
        await table.revealed(turn)
    await table.finish()

    replay = await (await table.tap(table.board, "Replay")).reply()
    [record] = files(await answer(table, await table.tap(replay, "Get the record"))).values()
    assert sorted(move.split()[2] for move in json.loads(record)["moves"] if " play " in move) == sorted(table.plays)

    sheets = files(await answer(table, await people.command(jo, table.channel, "export")))
    results = csv.DictReader(io.StringIO(sheets["freemove-results.csv"].decode("utf-8-sig")))
    assert [row["game"] for row in results] == ["bleeder"] * 4

    privacy = await (await people.command(jo, table.channel, "privacy")).reply()
    [mine] = files(await answer(table, await table.tap(privacy, "Download my data"))).values()
    assert str(jo.id) in mine.decode() and json.loads(mine)

    table.channel.upload_refusal = Code.UPLOADS_RESTRICTED
    assert "will not let me attach" in (await (await people.command(jo, table.channel, "export")).reply()).text
