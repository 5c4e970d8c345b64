import pytest

from tests.host.harness import Harness


@pytest.fixture
async def harness(tmp_path, monkeypatch):
    harness = Harness(tmp_path / "freemove.db", monkeypatch)
    await harness.boot()
    yield harness
    await harness.shut()
