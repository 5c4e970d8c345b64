"""What a moderator may do about a proposal. `seat` is their own, or None if they are not playing."""

from msgspec.structs import replace

from bot.engine.anomie.events import Proposal
from bot.engine.anomie.joker.free_move import AWAITING_VERDICT, Stage
from bot.engine.anomie.joker.vote import electorate
from bot.engine.anomie.moves import Add, Claim, Go, Panel, Propose, Summon
from bot.engine.anomie.options import Rules
from bot.engine.anomie.view import JokerView, View
from bot.engine.contract import Company

_Voted = Propose | Go | Claim


def pending(view: View) -> tuple[JokerView, Proposal] | None:
    """The Joker and its proposal, while that is before the table."""
    joker = view.joker
    if joker and joker.proposal and joker.stage in (Stage.HELD, Stage.VOTE):
        return joker, joker.proposal
    return None


def put_to_table(view: View, company: Company, move: _Voted | Add, held: bool) -> _Voted | Add:
    """The move with its voters named. An addition to a spree has the spree's."""
    if isinstance(move, Add):
        return move
    return replace(move, panel=Panel(electorate(view.rules, move.seat, company), held))


def latecomers(view: View, company: Company) -> list[Summon]:
    """The moves that give a vote to everyone who is now owed one."""
    joker = view.joker
    if joker is None or joker.stage not in AWAITING_VERDICT:
        return []
    return [Summon(seat) for seat in electorate(view.rules, joker.seat, company) if seat not in joker.voters]


def may_edit(proposal: Proposal, seat: int | None) -> bool:
    """Strike or release its words, or correct its effects."""
    return not (proposal.claim and seat == proposal.claim.seat) and (proposal.house or seat != proposal.seat)


def may_decide(proposal: Proposal, seat: int | None, rules: Rules) -> bool:
    """Allow or refuse it outright."""
    return may_edit(proposal, seat) and (seat is None or rules.moderator_votes)
