"""Who votes on a Joker, and when the result is certain."""

from collections.abc import Mapping

from bot.engine.anomie.events import Proposal
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.check import needs_approval
from bot.engine.anomie.joker.effects import Borrow, MoveCards, TurnChange
from bot.engine.anomie.moves import Ballot, Panel
from bot.engine.anomie.options import Rules
from bot.engine.contract import Company

Seats = tuple[int, ...]
JURY = 3
"""With fewer other people than this, the computer players vote too."""


def electorate(rules: Rules, seats: int, mover: int, company: Company, accused: int | None = None) -> Panel:
    """The other people at the table, or under moderator votes its host alone."""
    people = company.people | company.late
    voters = people - {mover, accused} or people - {mover}
    if rules.moderator_votes and company.host is not None and company.host in voters:
        return Panel((company.host,))
    computers = set(range(seats)) - people - {mover, accused} if 0 < len(voters) < JURY else ()
    return Panel(tuple(sorted(voters)), computers=tuple(sorted(computers)))


def computer_ballot(proposal: Proposal, bounds: Bounds) -> Ballot:
    """A computer allows a single move of cards or turns, whomever it hurts, and abstains on all else."""
    first, *more = effects = proposal.effects
    plain = isinstance(first, MoveCards | Borrow | TurnChange) and not (more or proposal.claim)
    return Ballot.ALLOW if plain and not needs_approval(effects, bounds) else Ballot.ABSTAIN


def tally(proposal: Proposal, ballots: Mapping[int, Ballot], bounds: Bounds) -> tuple[Seats, Seats]:
    """Who allows it and who objects, computers included."""
    computers = dict.fromkeys(proposal.panel.computers, computer_ballot(proposal, bounds))
    cast = sorted({**computers, **ballots}.items())
    allowers, objectors = (tuple(s for s, ballot in cast if ballot is side) for side in (Ballot.ALLOW, Ballot.OBJECT))
    return allowers, objectors


def result(proposal: Proposal, ballots: Mapping[int, Ballot], bounds: Bounds) -> bool | None:
    """Whether the move stands, or None while the ballots to come could still change that."""
    voters = proposal.panel.voters
    if not voters:
        return True
    allowed, objected = map(len, tally(proposal, ballots, bounds))
    lead = allowed - objected - needs_approval(proposal.effects, bounds)
    # Since version 3, somebody has to allow a claim, so that none stands merely because the voters timed out.
    fewest = 1 if proposal.claim and bounds.version >= 3 else 0
    to_come = len(voters) - len(ballots)
    if lead - to_come >= 0 and allowed >= fewest:
        return True
    return False if lead + to_come < 0 or allowed + to_come < fewest else None
