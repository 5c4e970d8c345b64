"""Waiting for a seat at a full table."""

from contextlib import suppress

from bot.domain.limits import QUEUE_LENGTH
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Person, Status
from bot.host import lobby, seating
from bot.host.change import Change


def join(change: Change, person: Person, lobby_only: bool = False) -> None:
    """Take a seat if there is one, and otherwise wait for one. A lobby's Join must do neither after the deal."""
    if lobby_only:
        change.require(Status.LOBBY)
    state = change.state
    was_absent = person.id in state.absent
    state.absent.discard(person.id)
    try:
        seating.join(change, person)
    except RefusedError as refusal:
        if refusal.why not in (Why.FULL, Why.SEAT_TAKEN):
            raise
        if person.id not in state.queue:
            if len(state.queue) >= QUEUE_LENGTH:
                raise
            lobby.enqueue(state, person.id)
        elif not was_absent:
            raise RefusedError(Why.ALREADY_QUEUED) from None
        change.heard_from(person)


def leave(change: Change, person: Person) -> None:
    """For a button made while they were waiting, which must not give up a seat that they have got since."""
    if person.id in change.state.holders:
        raise RefusedError(Why.ALREADY_SEATED)
    seating.leave(change, person)


def advance(change: Change) -> None:
    """Give any free seat, or any computer's, to whoever has waited longest and may take it."""
    for user in change.state.waiting:
        with suppress(RefusedError):
            seating.join(change, Person(user))
