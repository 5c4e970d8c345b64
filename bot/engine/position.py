"""Reading the `position` of a record."""

from typing import TypeVar

import msgspec

from bot.engine.errors import MalformedError, one_line

T = TypeVar("T")


def read_position(raw: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(raw, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise MalformedError(f"The position is malformed: {one_line(error)}.") from None


def check_per_seat(field: str, count: int, seats: int) -> None:
    if count != seats:
        raise MalformedError(f"The position lists {field} for {count} seats, but there are {seats} players.")
