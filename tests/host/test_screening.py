import pytest

from bot.host.screening import Keywords


@pytest.mark.parametrize(
    ("keyword", "matching", "passing"),
    [
        ("cat", ["cat", "a CAT!", "_cat_", "𝐜𝐚𝐭", "c\u200bat", "c\u200dat"], ["cats", "scat", "c at", ""]),
        ("cat*", ["cat", "catch"], ["wildcat"]),
        ("*cat", ["cat", "wildcat"], ["catch"]),
        ("*cat*", ["location"], ["act"]),
        ("the mat", ["on THE  mat."], ["the matter", "the big mat"]),
        ("a$$", ["you a$$"], ["a", "a$"]),
        ("🦆", ["go🦆go"], ["go"]),
        ("*太郎*", ["田中太郎の手札"], ["田中"]),
        ("*", [], ["anything", ""]),
    ],
)
def test_keywords_match_as_automods_do(keyword, matching, passing):
    assert list(filter(Keywords([keyword]).match, matching + passing)) == matching


def test_an_allowed_word_excuses_only_itself():
    rule = Keywords(["*cat*"], allowed=["location"])
    assert [rule.match(text) for text in ("my location", "location location", "location of the cat")] == [0, 0, 1]
