"""A moderator's rulings and corrections. `seat` is the moderator's own, and `prompt` says which proposal they saw."""

from msgspec.structs import replace

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import TableState
from bot.drafting.editor import Editor
from bot.engine.anomie.events import Proposal
from bot.engine.anomie.joker.moderation import may_decide, may_edit, pending
from bot.engine.anomie.moves import Correct, Ruling, Verdict
from bot.engine.anomie.view import JokerView, View
from bot.show.anomie.joker_draft import JokerDraft


def open_proposal(prompt: int | None, view: View, seat: int | None) -> tuple[JokerView, Proposal]:
    """Refused if that proposal has closed, or is the moderator's own."""
    found = pending(view)
    if found is None or found[1].said_at[0] != prompt:
        raise RefusedError(Why.STALE)
    if not may_edit(found[1], seat):
        raise RefusedError(Why.OWN_MOVE)
    return found


def ruling(arg: str, prompt: int | None, view: View, seat: int | None) -> Ruling:
    verdict, _, checksum = arg.partition(".")
    proposal = open_proposal(prompt, view, seat)[1]
    if not may_decide(proposal, seat, view):
        raise RefusedError(Why.PLAYING_MODERATOR)
    if checksum != JokerDraft(proposal.effects).checksum:
        raise RefusedError(Why.STALE)
    return Ruling(Verdict(verdict))


def correcting(state: TableState, view: View, user: int, prompt: int | None) -> Editor:
    """The moderator's draft, which starts as the proposal's own effects."""
    joker, proposal = open_proposal(prompt, view, state.sat.get(user))
    draft = JokerDraft.of(state.drafts.get(user), prompt)
    draft = JokerDraft(proposal.effects) if draft == JokerDraft() else draft
    return Editor(state, joker.bounds, proposal.said_at[0], draft)


async def typed(editor: Editor, text: str) -> Editor:
    """Only the effect is wanted, and words that are not kept never need erasing."""
    read = await replace(editor, draft=JokerDraft()).typed(text)
    return replace(read, draft=replace(read.draft, words=""))


def correction(editor: Editor, view: View, seat: int | None) -> Correct:
    if open_proposal(editor.prompt, view, seat)[1].effects == editor.draft.effects:
        raise RefusedError(Why.UNCHANGED)
    return Correct(editor.draft.effects)
