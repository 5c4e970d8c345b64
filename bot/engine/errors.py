"""What the engine refuses. Every message is a sentence fit to show to whoever caused it."""


class RulesError(ValueError):
    """Anything that the rules do not accept."""


class MalformedError(RulesError):
    """Text or data that is not a card, a move, an option or a record."""


class IllegalMoveError(RulesError):
    """A well-formed move that cannot be made now. The game is unchanged."""


def one_line(error: Exception) -> str:
    """A library's complaint, which may quote any amount of the input."""
    text = repr(str(error))[1:-1].replace("\\'", "'")
    return text if len(text) <= 160 else f"{text[:100]}…{text[-59:]}"


def excerpt(value: object) -> str:
    """Quote bad input on one short line."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:39]}…"
