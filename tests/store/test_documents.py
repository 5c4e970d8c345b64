import asyncio

import pytest

from bot.domain.settings import Preferences
from bot.store.documents import Documents
from bot.store.store import Store

KINDS = [name for name, part in vars(Store(None)).items() if isinstance(part, Documents)]


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path / "freemove.db")
    await store.database.open()
    yield store
    await store.database.close()


@pytest.mark.parametrize("body", [b'{"secret 7H', b'"secret \xff', b'["secret 7H"]', b"[" * 100_000], ids=range(4))
async def test_a_damaged_document_of_any_kind_harms_only_itself(store, caplog, body):
    for documents in (getattr(store, name) for name in KINDS):
        defaults = await documents.get(1)
        await documents.put(2, defaults)
        await store.database.write(("INSERT INTO documents VALUES (?, 1, CAST(? AS TEXT))", (documents.kind, body)))

        assert [await documents.read(key) for key in (1, 1, 2)] == [(defaults, True)] * 2 + [(defaults, False)]
        assert await store.damaged_documents() == [(documents.kind, 1)]
        await documents.put(1, defaults)

    assert len(caplog.records) == len(KINDS) and "secret" not in caplog.text


async def test_cached_preferences_follow_a_write_that_races_a_read_and_forget_me(store):
    await asyncio.gather(store.preferences.get(1), store.preferences.put(1, Preferences(dms=False)))
    assert not (await store.preferences.get(1)).dms
    await store.forget(1)
    assert (await store.preferences.get(1)).dms
