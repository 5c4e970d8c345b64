"""One Joker from being laid to landing: draft, vote, and carry out. A claim on a dare is one with no draft."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie import moves as mv
from bot.engine.anomie.events import Corrected, Decided, Event, GaveUp, Proposal, Proposed, Voted
from bot.engine.anomie.fouls import JokerFoul, TurnFoul
from bot.engine.anomie.joker import standing, vote
from bot.engine.anomie.joker.check import check_effects
from bot.engine.anomie.joker.effects import Dare, Effects, Pile
from bot.engine.anomie.joker.parts import with_actor
from bot.engine.anomie.joker.resolution import Resolution
from bot.engine.anomie.joker.select import bounds_of
from bot.engine.anomie.moves import Ballot, JokerMove, Panel, Verdict
from bot.engine.anomie.state import State
from bot.engine.cards import JOKER, Card
from bot.engine.contract import Prompt, Wait
from bot.engine.dice import Dice
from bot.engine.errors import IllegalMoveError

TRIES = 3
CLAIMS = 3
"""The refused claims that each seat may make on one dare."""
MAX_EDITS = 60
"""After this many, nothing more is taken back from a spree, so that one cannot fill the log."""


class Stage(Enum):
    DRAFT = auto()
    SPREE = auto()
    HELD = auto()
    VOTE = auto()
    PICK = auto()
    DONE = auto()


AWAITING_VERDICT = (Stage.SPREE, Stage.HELD, Stage.VOTE)
"""The stages in which a move has voters, and they have yet to decide."""


class FreeMove(Struct):
    seat: int
    pile: Pile
    began: int
    """The id of its first prompt. Every draft of this Joker shares that deadline."""
    since: int
    """The id of the current stage's prompts."""
    proposal: Proposal
    stage: Stage = Stage.DRAFT
    tries_left: int = TRIES
    ballots: dict[int, Ballot] = {}
    resolution: Resolution | None = None
    card: Card | None = JOKER
    """The card held aside, which a claim does not have."""
    edits: int = 0
    """The additions to this spree, and those taken back."""

    @classmethod
    def begin(cls, seat: int, pile: Pile, prompt_id: int, card: Card | None = JOKER) -> "FreeMove":
        return cls(seat, pile, prompt_id, prompt_id, Proposal(seat, (), Panel(), ()), card=card)

    def copy(self) -> "FreeMove":
        return replace(self, ballots=dict(self.ballots), resolution=self.resolution and replace(self.resolution))

    def prompts(self, state: State) -> list[Prompt]:
        since, quotes = self.since, self.proposal.said_at
        if self.resolution:
            return self.resolution.prompts(since)
        match self.stage:
            case Stage.DRAFT:
                return [Prompt(self.seat, since, Wait.DRAFT, self.began)]
            case Stage.SPREE:
                return [Prompt(self.seat, since + self.edits, Wait.RACE, since, state.rules.spree_seconds, quotes)]
            case Stage.HELD:
                return [Prompt(None, since, Wait.REVIEW, since, quotes=quotes)]
        waiting = [seat for seat in self.proposal.panel.voters if seat not in self.ballots]
        return [Prompt(seat, since, Wait.BALLOT, since, quotes=quotes) for seat in waiting]

    def legal_moves(self, state: State, seat: int | None) -> Sequence[JokerMove | mv.Discard]:
        if seat not in [prompt.seat for prompt in self.prompts(state)]:
            return []
        if seat is None:
            return [mv.Ruling(verdict) for verdict in Verdict]
        if self.resolution:
            return self.resolution.legal_moves(seat)
        if self.stage is Stage.VOTE:
            return [mv.Vote(seat, ballot) for ballot in Ballot]
        return [mv.Stop(seat) if self.stage is Stage.SPREE else mv.GiveUp(seat)]

    def play(self, state: State, move: JokerMove | mv.Discard, index: int, dice: Dice) -> list[Event]:
        """Make the game's move number `index`."""
        before = self.stage
        if isinstance(move, mv.Ruling | mv.Correct):
            events = self._moderate(state, move)
        elif isinstance(move, mv.Summon):
            events = self._summon(state, move)
        elif isinstance(move, mv.Vote):
            events = self._vote(move)
        elif isinstance(move, mv.Pick | mv.Choose | mv.Discard):
            if self.resolution is None:
                raise IllegalMoveError(
                    TurnFoul.NOT_THE_VICTIM if isinstance(move, mv.Discard) else JokerFoul.NOTHING_TO_PICK
                )
            events = self.resolution.answer(state, move, dice)
        elif isinstance(move, mv.Claim):
            events = self._claim(state, move)
        else:
            events = self._draft(state, move, index)

        if self.stage is Stage.VOTE:
            stands = vote.result(self.proposal, self.ballots, bounds_of(state, self.proposal.seat))
            events += [] if stands is None else [self._decide(state, stands, by_moderator=False)]
        if self.resolution:
            events += self.resolution.advance(state, dice)
            self.stage = Stage.DONE if self.resolution.done else Stage.PICK
        if self.stage is not before or isinstance(move, mv.Correct):
            self.since = index + 1
        return events

    def _draft(self, state: State, move: mv.Drafting, index: int) -> list[Event]:
        if move.seat != self.seat:
            raise IllegalMoveError(JokerFoul.NOT_YOUR_JOKER)
        match move, self.stage:
            case mv.GiveUp(), Stage.DRAFT | Stage.SPREE:
                return self._give_up()
            case mv.Propose() as proposed, Stage.DRAFT if not state.rules.spree:
                self._check(state, proposed.effects, proposed.panel)
                self.proposal = Proposal(self.seat, proposed.effects, proposed.panel, (index,))
                return self._put_to_table()
            case mv.Go() as go, Stage.DRAFT if state.rules.spree:
                self._check_panel(state, go.panel)
                self.proposal, self.stage, self.edits = Proposal(self.seat, (), go.panel, ()), Stage.SPREE, 0
                return []
            case mv.Add() as added, Stage.SPREE if added.effects:
                longer = self.proposal.extended(added.effects, index)
                self._check(state, longer.effects, longer.panel)
                self.proposal, self.edits = longer, self.edits + 1
                # Checking it took work, even if it is never carried out.
                state.spend(1)
                return []
            case mv.Undo(), Stage.SPREE:
                if not self.proposal.effects or self.edits >= MAX_EDITS:
                    raise IllegalMoveError(JokerFoul.NOTHING_TO_UNDO)
                self.proposal, self.edits = self.proposal.shortened(), self.edits + 1
                return []
            case mv.Stop(), Stage.SPREE:
                return self._put_to_table() if self.proposal.effects else self._give_up()
        raise IllegalMoveError(JokerFoul.WRONG_STAGE)

    def _claim(self, state: State, move: mv.Claim) -> list[Event]:
        dare = next((rule for rule in state.laws.standing if rule.number == move.dare), None)
        if dare is None or not isinstance(dare.effect, Dare):
            raise IllegalMoveError(JokerFoul.NO_SUCH_DARE)
        if move.subject not in dare.seats:
            raise IllegalMoveError(JokerFoul.NOT_DARED)
        if dare.used.count(move.seat) >= CLAIMS:
            raise IllegalMoveError(JokerFoul.CLAIMS_USED)
        self._check_panel(state, move.panel)
        stake = with_actor(dare.effect.stake, bounds_of(state, move.subject).seats)
        # A claim has no words of its own to hold.
        panel = replace(move.panel, held=False)
        self.proposal = replace(dare.proposal, effects=stake, panel=panel, added_at=(), claim=move)
        self.tries_left = 1
        return self._put_to_table()

    def _check(self, state: State, effects: Effects, panel: Panel) -> None:
        self._check_panel(state, panel)
        check_effects(effects, bounds_of(state, self.proposal.seat))

    def _check_panel(self, state: State, panel: Panel) -> None:
        others, named = set(state.order.seating) - {self.seat}, panel.voters + panel.computers
        if len(others.intersection(named)) != len(named):
            raise IllegalMoveError(JokerFoul.BAD_VOTERS)

    def _give_up(self) -> list[Event]:
        self.stage = Stage.DONE
        return [GaveUp(self.seat)]

    def _put_to_table(self) -> list[Event]:
        panel = self.proposal.panel
        self.stage, self.ballots = Stage.HELD if panel.held and panel.voters else Stage.VOTE, {}
        return [Proposed(self.proposal)]

    def _summon(self, state: State, move: mv.Summon) -> list[Event]:
        if self.stage not in AWAITING_VERDICT:
            raise IllegalMoveError(JokerFoul.NO_PROPOSAL)
        before = self.proposal.panel
        computers = tuple(seat for seat in before.computers if seat != move.voter)
        panel = replace(before, voters=(*before.voters, move.voter), computers=computers)
        self._check_panel(state, panel)
        self.proposal = replace(self.proposal, panel=panel)
        return []

    def _vote(self, move: mv.Vote) -> list[Event]:
        if self.stage is not Stage.VOTE:
            raise IllegalMoveError(JokerFoul.VOTE_NOT_OPEN)
        if move.seat not in self.proposal.panel.voters:
            raise IllegalMoveError(JokerFoul.NOT_A_VOTER)
        if move.seat in self.ballots:
            raise IllegalMoveError(JokerFoul.ALREADY_VOTED)
        self.ballots[move.seat] = move.ballot
        return [Voted(move.seat)]

    def _moderate(self, state: State, move: mv.Ruling | mv.Correct) -> list[Event]:
        if self.stage not in (Stage.HELD, Stage.VOTE):
            raise IllegalMoveError(JokerFoul.NO_PROPOSAL)
        if isinstance(move, mv.Correct):
            self._check(state, move.effects, self.proposal.panel)
            self.proposal, self.ballots = replace(self.proposal, effects=move.effects, added_at=()), {}
            return [Corrected(self.proposal)]
        if move.verdict is not Verdict.OPEN:
            return [self._decide(state, move.verdict is Verdict.ALLOW, by_moderator=True)]
        if self.stage is Stage.VOTE:
            raise IllegalMoveError(JokerFoul.VOTE_ALREADY_OPEN)
        self.stage = Stage.VOTE
        return []

    def _decide(self, state: State, stands: bool, by_moderator: bool) -> Decided:
        if claim := self.proposal.claim:
            standing.settle_claim(state, claim.dare, claim.seat, stands)
        if stands:
            self.stage, self.resolution = Stage.PICK, Resolution(self.proposal, pile=self.pile)
        else:
            self.tries_left -= 1
            self.stage = Stage.DRAFT if self.tries_left else Stage.DONE
        allowers, objectors = vote.tally(self.proposal, self.ballots, bounds_of(state, self.proposal.seat))
        return Decided(self.proposal, stands, allowers, objectors, by_moderator, self.tries_left)
