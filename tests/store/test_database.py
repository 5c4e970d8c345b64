import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import database as module
from bot.store.store import Store


@pytest.mark.parametrize("restart", [False, True])
async def test_what_is_erased_leaves_the_log_once_its_reader_has_gone(tmp_path, monkeypatch, restart):
    monkeypatch.setattr(module, "SCRUB_RETRY_SECONDS", 3600 if restart else 0.01)
    # A scrub that waited for the reader would now hang.
    monkeypatch.setattr(module, "BUSY_SECONDS", 3600)
    store = Store(tmp_path / "freemove.db")

    def on_disk():
        return b"Zebedee" in b"".join(path.read_bytes() for path in tmp_path.iterdir() if path.suffix != ".db-shm")

    await store.database.open()
    await store.database.write(("INSERT INTO members (guild_id, user_id, name) VALUES (1, 2, 'Zebedee')", ()))
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM members")
        await store.forget(2)
        if restart:
            await store.database.close()
        assert on_disk()
        reader.execute("COMMIT")

        await store.database.open()
        async with asyncio.timeout(30):
            while on_disk():  # noqa: ASYNC110 (a file gives no event)
                await asyncio.sleep(0.01)
    await store.database.close()
