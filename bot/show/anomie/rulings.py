"""Turns a moderator's taps into moves. `seat` is the moderator's own, and `prompt` says which proposal they saw."""

import zlib
from collections.abc import Mapping, Sequence

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, Words
from bot.engine.anomie.events import Proposal
from bot.engine.anomie.joker.effects import Effects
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


def correction(effects: Effects, prompt: int | None, view: View, seat: int | None) -> Correct:
    if open_proposal(prompt, view, seat)[1].effects == effects:
        raise RefusedError(Why.UNCHANGED)
    return Correct(effects)


def judgement(words: Mapping[int, Words], moves: Sequence[int], clearance: Clearance) -> str:
    """A button's `arg` for striking or releasing these words. A lobby's words can change, so it has their checksum."""
    texts = [words[move].text for move in moves if move in words]
    return f"{clearance}.{zlib.crc32(repr(texts).encode()):x}.{','.join(map(str, moves))}"


def judged(words: Mapping[int, Words], arg: str) -> tuple[list[int], Clearance]:
    """What `judgement` wrote, provided that the words are still those that the moderator saw."""
    parts = arg.split(".")
    moves, clearance = [int(move) for move in parts[2].split(",")], Clearance(parts[0])
    if arg != judgement(words, moves, clearance):
        raise RefusedError(Why.STALE)
    return moves, clearance
