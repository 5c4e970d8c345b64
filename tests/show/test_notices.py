from bot.domain.refusals import Why
from bot.domain.tables import News
from bot.show.refusals import REFUSALS
from bot.show.story import NOTICES


def test_every_refusal_and_notice_has_its_sentence():
    assert set(REFUSALS) == set(Why)
    assert set(NOTICES) == set(News) - {News.STARTED}
