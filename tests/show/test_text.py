import pytest

from bot.show.text import escape


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Jo's hand, please!", "Jo's hand, please!"),
        ("**a** _b_ ||c|| `d`", r"\*\*a\*\* \_b\_ \|\|c\|\| \`d\`"),
        ("[a](https://x.y) [b](https://x.y)", r"\[a\](https\://x\.y) \[b\](https\://x\.y)"),
        ("discord.gg/abc", r"discord\.gg/abc"),
        ("@everyone <@1> <t:1:R>", "@\u200beveryone \\<@\u200b1\\> \\<t\\:1\\:R\\>"),
        ("a\n# b\n> c", r"a \# b \> c"),
        ("1. one", r"1\. one"),
        ("-# small", r"\-\# small"),
        ("a\u202eb\u200b", "ab"),
    ],
)
def test_typed_text_stays_text(typed, shown):
    assert escape(typed) == shown


@pytest.mark.parametrize("name", ["שרה", "Jo محمد"])
def test_right_to_left_text_is_isolated_once_whatever_marks_it_came_with(name):
    assert escape(f"\u2069{name}\u2067") == escape(escape(name)) == f"\u2068{name}\u2069"
