"""Who votes on a Joker, and when the result is certain."""

from collections.abc import Mapping

from bot.engine.anomie.events import Proposal
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.check import needs_approval
from bot.engine.anomie.moves import Ballot
from bot.engine.anomie.options import Rules
from bot.engine.contract import Company


def electorate(rules: Rules, seat: int, company: Company) -> tuple[int, ...]:
    """The other people at the table, or under moderator votes its host alone."""
    others = company.people - {seat}
    if rules.moderator_votes and company.host is not None and company.host in others:
        return (company.host,)
    return tuple(sorted(others))


def tally(ballots: Mapping[int, Ballot]) -> tuple[int, int]:
    cast = list(ballots.values())
    return cast.count(Ballot.ALLOW), cast.count(Ballot.OBJECT)


def result(proposal: Proposal, ballots: Mapping[int, Ballot], bounds: Bounds) -> bool | None:
    """Whether the move stands, or None while the ballots to come could still change that."""
    voters = proposal.panel.voters
    if not voters:
        return True
    allowed, objected = tally(ballots)
    lead = allowed - objected - needs_approval(proposal.effects, bounds)
    to_come = len(voters) - len(ballots)
    if lead - to_come >= 0:
        return True
    return False if lead + to_come < 0 else None
