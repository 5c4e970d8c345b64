"""Putting a finished draft, or a claim on a dare, to the table."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec.structs import replace

from bot.domain.refusals import RefusedError
from bot.domain.tables import Clearance, Person, Words
from bot.drafting.editor import Editor
from bot.engine.anomie.fouls import JokerFoul
from bot.engine.anomie.joker.effects import Effects
from bot.engine.anomie.joker.moderation import Invented, put_to_table
from bot.engine.anomie.moves import Add, Claim, Go, House, Propose
from bot.engine.anomie.view import View
from bot.engine.contract import Company
from bot.engine.errors import IllegalMoveError
from bot.history.redaction import Redactor
from bot.host import play, variants
from bot.host.change import Change
from bot.host.host import Host
from bot.host.table import Table
from bot.language_model.prompt import seat_label
from bot.show.anomie.in_force import is_held
from bot.show.anomie.joker_draft import JokerDraft

Check = Callable[[], Awaitable[None]]
"""Refuses someone whose words may not be posted at the table."""


async def keep(host: Host, person: Person, editor: Editor) -> Table:
    store = variants.keep_draft if editor.bounds.house else play.keep_draft
    return await host.apply(editor.state.id, store, person, editor.stored)


async def submit(host: Host, person: Person, prompt: int | None, editor: Editor, check_author: Check) -> None:
    """Make the draft what it was written for: a house rule, one more move of a spree, or a Joker's move."""
    state, bounds, draft = editor.state, editor.bounds, editor.draft
    try:
        if draft.words:
            await check_author()
        words = await host.screening.words(state.guild, person.id, draft.words)
        if bounds.house:
            await host.apply(state.id, variants.add_rule, person, str(House(draft.effects)), words, draft.needs_words)
        else:
            move = (Add if bounds.rules.spree else Propose)(bounds.seat, draft.effects)
            await host.apply(state.id, propose, person, prompt, move, words if words.text else None)
    except (RefusedError, IllegalMoveError):
        # A house rule or a spree's move comes straight from its form, and has not been stored.
        with suppress(RefusedError):
            await keep(host, person, editor)
        raise


async def begin_spree(host: Host, person: Person, editor: Editor, earlier: list[JokerDraft], check: Check) -> None:
    """`earlier` are the moves of a refused spree, to start from. Their author is checked before the clock starts."""
    if any(draft.words for draft in earlier):
        await check()
    await host.apply(editor.state.id, propose, person, editor.prompt, Go(editor.bounds.seat))
    for draft in earlier:
        await submit(host, person, None, replace(editor, draft=draft), check)


async def ask_model(host: Host, suggest: Callable[..., Awaitable[Effects | None]], user: int, editor: Editor) -> None:
    """Add a language model's suggestion to a stored draft, unless the player has moved on while it thought."""
    words = Redactor.at(editor.state, seat_label)(editor.draft.words)
    if effects := await suggest(words, editor.seating, editor.bounds):
        await host.apply(editor.state.id, play.replace_draft, user, editor.stored, editor.suggesting(effects).stored)


def propose(change: Change, person: Person, prompt: int | None, move: Invented, words: Words | None = None) -> None:
    """Make the move, naming its voters."""
    # A spree's words are yet to come. If none of them is held, the host skips the review.
    held = isinstance(move, Go) or (words is not None and words.clearance is Clearance.HELD)
    play.move(change, person, prompt, lambda view, company: [put_to_table(view, company, move, held)], words)


def claim(change: Change, person: Person, dare: int, subject: int) -> None:
    """Claim that the seat `subject` has earned a dare's stake."""
    holders = frozenset(n for n, seat in enumerate(change.state.seats) if not seat.vacant)

    def put(view: View, company: Company) -> list[Invented]:
        assert view.seat is not None
        if any(each.number == dare and is_held(change.table.words, each) for each in view.dares):
            raise IllegalMoveError(JokerFoul.DARE_HELD)
        # People who are away keep their votes, or a claim would stand because they had timed out.
        return [put_to_table(view, replace(company, late=holders - company.people), Claim(view.seat, dare, subject))]

    play.move(change, person, None, put)
