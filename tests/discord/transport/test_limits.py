import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.discord.transport.limits import clip, length


@pytest.mark.parametrize(
    ("text", "clipped"), [("abcd", "abcd"), ("abcde", "abc…"), ("🃏🃏", "🃏🃏"), ("🃏🃏a", "🃏…"), ("a🃏🃏", "a🃏…")]
)
def test_most_emoji_count_as_two(text, clipped):
    assert clip(text, 4) == clipped


@settings(derandomize=True, max_examples=50)
@given(st.text("a é🃏"), st.integers(1, 12))
def test_a_clipped_text_fits_and_begins_as_it_did(text, limit):
    assert length(clip(text, limit)) <= limit
    assert text.startswith(clip(text, limit).removesuffix("…"))
