from bot.domain.variants import SavedVariant
from bot.store.store import Store
from bot.store.variants import MOST_VARIANTS


async def test_a_server_keeps_its_own_variants_up_to_a_limit(tmp_path):
    store = Store(tmp_path / "freemove.db")
    await store.database.open()
    variants = [SavedVariant(f"v{n}", 7, (("house []", f"words {n}"),)) for n in range(MOST_VARIANTS + 1)]
    added = [await store.variants.add(1, "anomie", variant) for variant in variants]
    await store.variants.add(2, "anomie", variants[0])
    await store.variants.delete(1, 1)
    await store.database.write(("UPDATE variants SET body = CAST(x'ff' AS TEXT) WHERE id = 2", ()))
    kept = [[variant.name for variant in await store.variants.of(guild, "anomie")] for guild in (1, 2)]
    await store.database.close()

    assert [bool(key) for key in added] == [True] * MOST_VARIANTS + [False]
    assert kept == [[f"v{n}" for n in range(2, MOST_VARIANTS)], ["v0"]]
