from pathlib import Path

import pytest

from bot.domain.tables import Setup, Tempo
from bot.games import GAMES, presenters
from bot.show import guide
from tests.show.support import assert_fits, text
from tools.rulebook import rulebook


@pytest.mark.parametrize(
    ("setup", "warned"),
    [(None, False), (Setup(tempo=Tempo.ASYNC), False), (Setup({"difficulty": "serious"}), True)],
)
def test_the_rules_warn_when_this_table_plays_by_others(setup, warned):
    assert ("usual rules" in text(guide.rules_screen(GAMES["bleeder"].presenter, 0, 1, setup).blocks)) is warned


@pytest.mark.parametrize("presenter", presenters().values(), ids=list(GAMES))
async def test_every_page_of_the_rules_fits_whole(presenter):
    for number, page in enumerate(presenter.rules):
        screen = guide.rules_screen(presenter, number, 1, Setup())
        await assert_fits(screen)
        assert page.text in screen.blocks
        assert len(page.text) < 3900
    assert set(presenter.option_help) == {option.name for option in presenter.options}
    assert all(len(words.line) <= 100 for words in presenter.option_help.values())


def test_the_rules_doc_is_what_the_bot_shows():
    doc = Path(__file__).parents[2] / "docs" / "rules.md"
    assert doc.read_text("utf-8") == rulebook(), "Run make docs."
