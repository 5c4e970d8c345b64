"""Discord's limits on text, and the way that it counts: in UTF-16 units, so most emoji count as two."""

MESSAGE_TEXT = 4000
"""All the text displays of one message together."""
PLAIN_MESSAGE = 2000
NONCE = 25
ALT_TEXT = 1024
BUTTON_LABEL = 80
MENU_PROMPT = 150
OPTION_TEXT = 100
FORM_TITLE = 45
"""A form's title, and its field's label."""
FORM_NOTE = 100
"""A field's description, and its example."""
COMMAND_DESCRIPTION = 100


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    """The text, cut to end in an ellipsis if it is over the limit."""
    if 2 * len(text) <= limit or length(text) <= limit:
        return text
    # Ignoring errors drops the half of a surrogate pair that the cut may leave.
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip() + "…"
