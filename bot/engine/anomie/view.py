"""What an Anomie seat may know. Each field is built from that, never by blanking the whole state."""

from collections.abc import Iterable

from msgspec import Struct

from bot.engine.anomie.events import Decided, Played, Proposal, ScoresShown, Shown
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import Dare, Pile
from bot.engine.anomie.joker.free_move import FreeMove, Stage
from bot.engine.anomie.joker.resolution import Offer
from bot.engine.anomie.joker.select import bounds_of
from bot.engine.anomie.layout import Layout, Piece
from bot.engine.anomie.missions import Mission
from bot.engine.anomie.moves import Move
from bot.engine.anomie.options import RULES_VERSION, Rules
from bot.engine.anomie.scoring import Score
from bot.engine.anomie.state import Laws, StandingRule, State
from bot.engine.anomie.turns import TurnOrder
from bot.engine.cards import JOKER, Card


class PileView(Struct, frozen=True):
    size: int
    top: Card | None
    """None if the pile is empty or its top card is face down."""
    face_down: int
    cards: tuple[Card | None, ...] | None
    """The whole pile, top first, where piles are open."""


class SeatView(Struct, frozen=True):
    cards: int
    objectives: int
    open_hand: tuple[Card, ...] | None
    skips: int
    extra_turns: int
    may_lay_on: tuple[Pile, ...]
    sits_out: bool = False


class JokerView(Struct, frozen=True):
    seat: int
    stage: Stage
    tries_left: int
    bounds: Bounds
    proposal: Proposal | None
    """The move before the table or being carried out; for its own player, also a spree so far."""
    voted: frozenset[int]
    voters: tuple[int, ...] = ()
    card: Card | None = JOKER
    """The card held aside. None while this is a claim on a dare, made by `seat`."""


class Memory(Struct, frozen=True):
    """What a seat that forgot nothing would know. It is for computer players and hints, and is never shown."""

    piles: dict[Pile, tuple[Card | None, ...]]
    deck: tuple[Card | None, ...]
    hands: tuple[tuple[Card, ...], ...]
    objectives: tuple[tuple[Card, ...], ...]
    gone: tuple[Card, ...]
    face_down: frozenset[tuple[Pile, int]]
    """The depths in the piles of those known cards that lie face down."""


class Ending(Struct, frozen=True):
    scores: tuple[Score, ...]
    winners: tuple[int, ...]
    declared: bool
    """Whether a Joker named the winners."""
    missions: tuple[Mission, ...]
    buried: dict[Pile, tuple[Card, ...]]
    """The cards that lay face down."""
    piles: dict[Pile, tuple[Card, ...]] = {}
    """Every card, top first."""


class Tabletop(Struct, frozen=True, kw_only=True):
    """The part of a view that the board's picture shows. It is not redrawn when some other part changes."""

    rules: Rules
    turn: int
    """The seat whose turn it is."""
    direction: int
    order: tuple[int, ...]
    """The seats as they now sit round the table."""
    deck: int
    piles: dict[Pile, PileView]
    seats: tuple[SeatView, ...]
    victim: int | None
    """A King's victim, who has yet to pick a pile."""


class View(Tabletop, frozen=True, kw_only=True):
    laws: Laws
    gone: int
    """How many cards are out of the game."""
    laid: tuple[Played, ...]
    """Every card laid, newest first."""
    joker: JokerView | None
    verdicts: tuple[Decided, ...]
    ending: Ending | None
    memory: Memory

    seat: int | None
    hand: tuple[Card, ...]
    """Sorted."""
    objectives: tuple[Card, ...]
    mission: Mission | None
    glimpses: tuple[Shown, ...]
    offer: Offer | None
    moves: tuple[Move, ...]
    """This seat's legal moves, leaving a Jack's or Queen's run at the top of the pile."""

    pickers: tuple[int, ...] = ()
    """Those who must pick cards, for a Joker or for a rule."""
    house_rules: tuple[Proposal, ...] = ()
    standings: ScoresShown | None = None
    """This seat's last look at the scores."""
    version: int = RULES_VERSION

    @property
    def in_force(self) -> tuple[StandingRule, ...]:
        """Standing rules and restrictions, in the order made."""
        return tuple(rule for rule in self.laws.standing if not isinstance(rule.effect, Dare))

    @property
    def dares(self) -> tuple[StandingRule, ...]:
        return tuple(rule for rule in self.laws.standing if isinstance(rule.effect, Dare))

    def supposing(self, layout: Layout) -> State:
        """A state to try moves on, with the cards lying like this."""
        out = frozenset(n for n, seat in enumerate(self.seats) if seat.sits_out)
        order = TurnOrder(self.order, self.turn, self.direction, out=out)
        return State(self.rules, layout, order, self.laws, version=self.version)


def pile_views(state: State) -> dict[Pile, PileView]:
    return {
        pile: PileView(
            len(pieces),
            pieces[0].shown if pieces else None,
            sum([piece.face_down for piece in pieces]),
            tuple(piece.shown for piece in pieces) if state.rules.open_piles else None,
        )
        for pile, pieces in state.layout.piles.items()
    }


def seat_views(state: State) -> tuple[SeatView, ...]:
    order = state.order
    return tuple(
        SeatView(
            len(hand),
            len(state.layout.objectives[seat]),
            sorted_cards(hand) if seat in state.laws.open_hands else None,
            order.skips[seat],
            order.extras[seat],
            order.piles_open_to(seat),
            seat in order.out,
        )
        for seat, hand in enumerate(state.layout.hands)
    )


def joker_view(state: State, joker: FreeMove, seat: int | None) -> JokerView:
    visible = joker.stage is not Stage.DRAFT and (joker.stage is not Stage.SPREE or seat == joker.seat)
    return JokerView(
        joker.seat,
        joker.stage,
        joker.tries_left,
        bounds_of(state, joker.proposal.seat),
        joker.proposal if visible else None,
        frozenset(joker.ballots if joker.stage is Stage.VOTE else ()),
        joker.proposal.panel.voters,
        joker.card,
    )


def memory(layout: Layout, seat: int | None) -> Memory:
    # Only a card that everyone knows has a bit set beyond the last seat's.
    bit = 1 << (len(layout.hands) if seat is None else seat)

    def in_order(pieces: list[Piece]) -> tuple[Card | None, ...]:
        return tuple([piece.card if piece.known & bit else None for piece in pieces])

    def known(pieces: list[Piece]) -> tuple[Card, ...]:
        return tuple(sorted([piece.card for piece in pieces if piece.known & bit]))

    return Memory(
        {pile: in_order(pieces) for pile, pieces in layout.piles.items()},
        in_order(layout.deck),
        tuple(map(known, layout.hands)),
        tuple(map(known, layout.objectives)),
        known(layout.gone),
        frozenset(
            (pile, depth)
            for pile, pieces in layout.piles.items()
            for depth, piece in enumerate(pieces)
            if piece.face_down and piece.known & bit
        ),
    )


def sorted_cards(pieces: Iterable[Piece]) -> tuple[Card, ...]:
    return tuple(sorted(piece.card for piece in pieces))
