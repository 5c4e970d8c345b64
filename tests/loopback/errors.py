"""Discord's refusals, and what its client would not let a person do."""

from enum import IntEnum


class Code(IntEnum):
    """A JSON error code, with the HTTP status that carries it."""

    status: int

    def __new__(cls, code: int, status: int = 400) -> "Code":
        member = int.__new__(cls, code)
        member._value_ = code
        member.status = status
        return member

    UNAUTHORIZED = 0, 401
    UNKNOWN_CHANNEL = 10003, 404
    UNKNOWN_GUILD = 10004, 404
    UNKNOWN_MEMBER = 10007, 404
    UNKNOWN_MESSAGE = 10008, 404
    UNKNOWN_USER = 10013, 404
    UNKNOWN_EMOJI = 10014, 404
    UNKNOWN_WEBHOOK = 10015, 404
    UNKNOWN_INTERACTION = 10062, 404
    TOO_MANY_OLD_EDITS = 30046, 429
    OPENING_DMS_TOO_FAST = 40003, 400
    REQUEST_TOO_LARGE = 40005, 413
    ALREADY_ACKNOWLEDGED = 40060, 400
    MISSING_ACCESS = 50001, 403
    ANOTHER_USERS_MESSAGE = 50005, 403
    EMPTY_MESSAGE = 50006, 400
    DMS_CLOSED = 50007, 403
    MISSING_PERMISSIONS = 50013, 403
    WRONG_CHANNEL_TYPE = 50024, 400
    INVALID_WEBHOOK_TOKEN = 50027, 401
    INVALID_FORM_BODY = 50035, 400
    THREAD_ARCHIVED = 50083, 400
    NO_MUTUAL_GUILD = 50278, 403
    THREAD_LOCKED = 160005, 403
    UPLOADS_RESTRICTED = 400001, 403


class Refusal(Exception):
    """An error reply to the bot."""

    def __init__(self, code: Code, detail: str = "") -> None:
        super().__init__(detail or code.name.replace("_", " ").capitalize())
        self.code = code


class Malformed(Refusal):
    """A refusal that the bot could have foreseen, which counts as a violation."""


class CannotAct(Exception):
    """Discord's client would not offer a person this action."""


def require_form(holds: object, detail: str) -> None:
    """Refuse a request body that breaks one of Discord's limits."""
    if not holds:
        raise Malformed(Code.INVALID_FORM_BODY, detail)
