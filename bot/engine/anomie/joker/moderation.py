"""Who judges a proposal, and what a moderator may do about it. `seat` is their own, or None if not playing."""

from msgspec.structs import replace

from bot.engine.anomie.events import Proposal
from bot.engine.anomie.joker.effects import Dare
from bot.engine.anomie.joker.free_move import AWAITING_VERDICT, Stage
from bot.engine.anomie.joker.vote import electorate
from bot.engine.anomie.moves import Add, Claim, Go, Panel, Propose, Summon
from bot.engine.anomie.state import StandingRule
from bot.engine.anomie.view import JokerView, View
from bot.engine.contract import Company

Invented = Propose | Go | Add | Claim


def pending(view: View) -> tuple[JokerView, Proposal] | None:
    """The Joker and its proposal, while that is before the table."""
    joker = view.joker
    if joker and joker.proposal and joker.stage in (Stage.HELD, Stage.VOTE):
        return joker, joker.proposal
    return None


def put_to_table(view: View, company: Company, move: Invented, held: bool = False) -> Invented:
    """The move with its voters named. An addition to a spree has the spree's."""
    if isinstance(move, Add):
        return move
    panel = _panel(view, company, move.seat, move if isinstance(move, Claim) else None)
    return replace(move, panel=replace(panel, held=held))


def latecomers(view: View, company: Company) -> list[Summon]:
    """The moves that give a vote to everyone who is now owed one."""
    joker = view.joker
    if joker is None or joker.stage not in AWAITING_VERDICT:
        return []
    owed = _panel(view, company, joker.seat, joker.proposal.claim if joker.proposal else None).voters
    return [Summon(seat) for seat in owed if seat not in joker.voters]


def _panel(view: View, company: Company, mover: int, claim: Claim | None) -> Panel:
    return electorate(view.rules, len(view.seats), mover, company, accused(view, claim))


def accused(view: View, claim: Claim | None) -> int | None:
    """Whoever would pay a forfeit if this claim stood."""
    forfeits = [dare.number for dare in view.dares if is_forfeit(dare)]
    return claim.subject if claim and claim.dare in forfeits else None


def is_forfeit(dare: StandingRule) -> bool:
    return isinstance(dare.effect, Dare) and dare.effect.forfeit


def may_edit(proposal: Proposal, seat: int | None) -> bool:
    """Strike or release its words, or correct its effects."""
    return not (proposal.claim and seat == proposal.claim.seat) and (proposal.house or seat != proposal.seat)


def may_decide(proposal: Proposal, seat: int | None, view: View) -> bool:
    """Allow or refuse it outright."""
    judges = seat is None or (view.rules.moderator_votes and seat != accused(view, proposal.claim))
    return judges and may_edit(proposal, seat)
