"""Fitting names and typed words to the font."""

import pytest

from bot.show.art import lettering


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë Ångström", "Zoë Ångström"),
        ("Zoe\u0308", "Zoë"),
        ("Nguyễn Łukasz", "Nguyễn Łukasz"),
        ("Наташа Ελένη", "Наташа Ελένη"),
        ("🎲 Jo 👩‍👩‍👧 🔥x", "Jo x"),
        ("𝓕𝓪𝓷𝓬𝔂", "Fancy"),
        ("a\nb\u202e\x00c\ue000\ud800", "a bc"),
        ("x\u0336\u0351y\u0353", "xy"),
        ("{name}", "{name}"),
        ("さくら", "Seat 3"),
        ("Ali علي", "Ali …"),
        ("Zoë ツ", "Zoë …"),
        ("Mikツa", "Mik…a"),
        ("さくらx", "Seat 3"),
        ("🎲🎲", "Seat 3"),
        ("⭐ 🇫🇷", "Seat 3"),
        ("\u3164", "Seat 3"),
        ("", "Seat 3"),
    ],
)
def test_a_name_is_drawn_or_becomes_its_seat(name, shown):
    assert lettering.player(name, 2, 12, 200) == shown


def test_long_names_are_cut_to_fit_and_keep_their_numbers():
    one, two = (lettering.player(f"Computer player {number}", 0, 12, 60) for number in (1, 2))
    assert (one[-2:], two[-2:]) == ("…1", "…2")
    assert 45 < lettering.width(two, 12) <= 60


def test_words_that_the_font_lacks_become_one_ellipsis():
    assert lettering.drawable("Say ありがとう ございます 🎲 twice") == "Say … twice"
    assert lettering.drawable("ありがとう") == ""
