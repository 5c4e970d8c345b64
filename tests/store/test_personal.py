from bot.store.personal import ROWS
from bot.store.store import Store

WITH_THE_TABLE = {"sitters", "words"}
"""Erased and downloaded along with the table that they belong to."""


async def test_every_column_that_names_a_person_is_downloaded_and_erased(tmp_path):
    database = Store(tmp_path / "freemove.db").database
    await database.open()
    found = await database.read(
        "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.name IN ('user_id', 'author')"
    )
    await database.close()
    assert {name for (name,) in found} == ROWS.keys() - {"documents"} | WITH_THE_TABLE
