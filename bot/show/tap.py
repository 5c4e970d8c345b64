"""The ids of buttons, menus and forms. They live on in old messages, so a released one must keep working."""

from msgspec import Struct

PREFIX = "fm"
ONE_TAP = "now."
"""It starts the `arg` of a "do" that plays a card which another player's preferences would have them confirm."""


class Tap(Struct, frozen=True):
    """All that a button or menu remembers. It never names a card: cards go by their place in a hand."""

    verb: str
    table: int = 0
    prompt: int | None = None
    arg: str = ""

    def __str__(self) -> str:
        return f"{PREFIX}:{self.verb}:{self.table}:{'' if self.prompt is None else self.prompt}:{self.arg}"

    @classmethod
    def parse(cls, text: str) -> "Tap | None":
        match text.split(":", 4):
            case [prefix, verb, table, prompt, arg] if prefix == PREFIX and f"{table}{prompt}".isdecimal():
                return cls(verb, int(table), int(prompt) if prompt else None, arg)
        return None


def move_and_step(arg: str) -> tuple[str, str | None]:
    """A "do" can name the step of the hand to show afterwards, as in "say.heart>card.3"."""
    move, arrow, step = arg.removeprefix(ONE_TAP).partition(">")
    return move, step if arrow else None
