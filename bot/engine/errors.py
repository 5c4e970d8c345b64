"""What the engine refuses."""

from enum import Enum, auto


class Foul(Enum):
    """How a move can break the rules of any game. Each game has an enum of its own for the rest."""

    GAME_OVER = auto()
    NO_SUCH_SEAT = auto()
    NOT_YOUR_TURN = auto()
    NOT_IN_HAND = auto()


class RulesError(ValueError):
    """Anything that the rules do not accept."""

    where = ""
    """Which move of a record it was, as a prefix."""

    def __str__(self) -> str:
        return f"{self.where}{super().__str__()}"


class MalformedError(RulesError):
    """Text or data that is not a card, a move, an option or a record. The message is for whoever wrote it."""


class IllegalMoveError(RulesError):
    """A well-formed move that cannot be made now. The game is unchanged, and `bot.show` words the foul for players."""

    def __init__(self, foul: Enum) -> None:
        super().__init__(foul)
        self.foul = foul


def one_line(error: Exception) -> str:
    """A library's complaint, which may quote any amount of the input."""
    text = repr(str(error))[1:-1].replace("\\'", "'")
    return text if len(text) <= 160 else f"{text[:100]}…{text[-59:]}"


def excerpt(value: object) -> str:
    """Quote bad input on one short line."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:39]}…"
