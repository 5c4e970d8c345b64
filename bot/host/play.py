"""People's moves, drafts and words."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, Draft, Person, Status, Words
from bot.engine.contract import Company, Move, Prompt, Wait
from bot.host import seating
from bot.host.change import Change
from bot.host.table import Table

Chooser = Callable[[Any, Company], Sequence[Move]]
"""Turns a click into moves, given the seat's view. It runs under the lock, so the view is current."""


def awaited_seat(table: Table, user: int, prompt_id: int | None) -> int:
    """This user's seat, if it may answer that prompt now. A signal needs no prompt, and passes None."""
    table.require(Status.PLAYING)
    state, seat = table.state, table.require_seat(user)
    if state.pause:
        raise RefusedError(Why.PAUSED)
    if prompt_id is not None:
        prompt = table.prompt_for(seat)
        if prompt is None:
            raise RefusedError(Why.NOT_AWAITED)
        if prompt.id != prompt_id and not _outran_screen(prompt, prompt_id):
            raise RefusedError(Why.STALE)
        if state.seats[seat].attended and table.for_computer(prompt):
            raise RefusedError(Why.TOO_LATE)
    return seat


def _outran_screen(prompt: Prompt | None, prompt_id: int | None) -> bool:
    """In a race, a second tap can come before the first has reached the screen. It still counts."""
    if prompt is None or prompt_id is None:
        return False
    return prompt.wait is Wait.RACE and prompt.span <= prompt_id < prompt.id


def move(change: Change, person: Person, prompt_id: int | None, choose: Chooser, words: Words | None = None) -> None:
    seat = _take_turn(change, person, prompt_id)
    game, outran = change.game, _outran_screen(change.table.prompt_for(seat), prompt_id)
    change.state.drafts.pop(person.id, None)
    if words:
        change.set_words(game.moves_made, words)
    for chosen in choose(game.view(seat), change.table.company()):
        if chosen.seat != seat:
            raise RefusedError(Why.NOT_AWAITED)
        if outran and str(chosen) == change.table.lines[-1]:
            raise RefusedError(Why.STALE)
        change.play(chosen)


def keep_draft(change: Change, person: Person, draft: Draft) -> None:
    _take_turn(change, person, draft.prompt)
    change.state.drafts[person.id] = draft


def replace_draft(change: Change, user: int, old: Draft, new: Draft) -> None:
    """For something that arrives late, such as a language model's answer. A draft that has changed since is kept."""
    if change.state.drafts.get(user) == old:
        change.state.drafts[user] = new


def keep_correction(change: Change, person: Person, draft: Draft) -> None:
    """A moderator's draft, which answers no prompt of theirs."""
    change.require(Status.PLAYING)
    require_moderator(person)
    change.state.drafts[person.id] = draft


def _take_turn(change: Change, person: Person, prompt_id: int | None) -> int:
    seat = awaited_seat(change.table, person.id, prompt_id)
    seating.attend(change, person, seat)
    change.heard_from(person)
    return seat


def require_moderator(person: Person) -> Person:
    if not person.moderator:
        raise RefusedError(Why.MODERATOR_ONLY)
    return person


def rule(change: Change, person: Person, decide: Callable[[Any, int | None], Move]) -> None:
    """Make a moderator's move. `decide` gets the public view, and the seat that they have held, if any."""
    require_moderator(person)
    change.play(decide(change.game.view(), change.state.sat.get(person.id)))


def judge_words(change: Change, person: Person, moves: Sequence[int], clearance: Clearance) -> None:
    """Strike words, which erases them, or release held ones. This works after the game too.

    Moderators may release their own words, since a server may have no other moderator.
    """
    require_moderator(person)
    typed = {move: words for move in moves if (words := change.table.words.get(move))}
    if clearance is Clearance.STRUCK and any(words.author == person.id for words in typed.values()):
        raise RefusedError(Why.OWN_MOVE)
    if all(words.clearance in (clearance, Clearance.STRUCK) for words in typed.values()):
        raise RefusedError(Why.STALE)
    for number, words in typed.items():
        if clearance is Clearance.STRUCK:
            strike(change, words)
        elif words.clearance is Clearance.HELD:
            change.set_words(number, replace(words, clearance=clearance))


def release_waiting(change: Change, holds: Callable[[str], bool]) -> None:
    """Release what the server no longer holds, in house rules and in any move that is still being made or judged."""
    table = change.table
    waiting = {*range(len(change.state.setup.house_rules)), *(move for each in table.prompts() for move in each.quotes)}
    for number, words in table.words.items():
        if number in waiting and words.clearance is Clearance.HELD and not holds(words.text):
            change.set_words(number, replace(words, clearance=Clearance.SHOWN))


def strike(change: Change, struck: Words) -> None:
    """Also erase the same words from their author's other moves and draft."""
    for number, words in change.table.words.items():
        if (words.author, words.text) == (struck.author, struck.text):
            change.set_words(number, Words(words.author, "", Clearance.STRUCK))
    draft = change.state.drafts.get(struck.author)
    if draft and struck.text and struck.text in draft.words:
        del change.state.drafts[struck.author]
