"""Record files named on the command line."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from bot.commands import CommandError, failing_as
from bot.engine.errors import IllegalMoveError, RulesError
from bot.games import presenters
from bot.history.record import MAX_BYTES, Record, parse_record


@contextmanager
def opened_record(path: Path) -> Iterator[Record]:
    """The record in a file. A fault in reading or replaying it names the file."""
    with failing_as(path), path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        yield parse_record(data)
    except IllegalMoveError as error:
        # Importing the screens takes longer than checking a sound record does.
        from bot.show.refusals import foul_sentence

        raise CommandError(f"{path}: {error.where}{foul_sentence(error.foul, presenters().values())}") from None
    except RulesError as error:
        raise CommandError(f"{path}: {error}") from None


def report_each(paths: Sequence[Path], report: Callable[[Record], str], as_json: bool) -> None:
    """Print each file's report, under its name if there are several in words. A bad file does not stop the rest."""
    faults: list[str] = []
    for path in paths:
        try:
            with opened_record(path) as record:
                text = report(record)
        except CommandError as fault:
            faults.append(str(fault))
        else:
            print(text if as_json or len(paths) == 1 else f"{path}\n{text}\n")
    if faults:
        raise CommandError(*faults)
