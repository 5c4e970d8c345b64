"""Anomie's turn: lay a card, use its power, draw."""

import copy
from collections.abc import Sequence
from typing import Any, Self

from msgspec.structs import replace

from bot.engine.anomie import moves, powers, view
from bot.engine.anomie.events import Decided, Event, JokerLaid, Kinged, Played, Proposal, Skipped
from bot.engine.anomie.fouls import JokerFoul, TurnFoul
from bot.engine.anomie.joker.check import check_effects, is_gift
from bot.engine.anomie.joker.effects import Effects
from bot.engine.anomie.joker.free_move import FreeMove, Stage
from bot.engine.anomie.joker.resolution import Resolution
from bot.engine.anomie.joker.select import bounds_of
from bot.engine.anomie.layout import EVERYONE, HAND_SIZE, Piece, deal, lay_out
from bot.engine.anomie.missions import Mission, deal_missions, fulfilled, parse_mission
from bot.engine.anomie.moves import Discard, JokerMove, Move, Panel, Play
from bot.engine.anomie.options import OPTIONS, Rules
from bot.engine.anomie.state import Laws, State
from bot.engine.anomie.turns import BOTH_PILES, TurnOrder, spend
from bot.engine.anomie.view import Ending, View
from bot.engine.cards import JOKER, JOKER_RANK, QUEEN
from bot.engine.contract import Game, Outcome, Prompt, Wait
from bot.engine.dice import Dice
from bot.engine.errors import Foul, IllegalMoveError, MalformedError
from bot.engine.options import Options
from bot.engine.position import check_per_seat

TURNS_PER_DECK = 162
"""After this many, Queens and Jokers lose their powers, or two of them could fetch each other for ever."""
_TURN = Wait.TURN


class Anomie(Game[Move, View, Event]):
    name = "anomie"
    seat_counts = range(4, 13)
    declared_options = OPTIONS

    def _deal(self, position: object) -> None:
        rules = Rules.of(self.options, self.seats)
        if position is None:
            layout, named = deal(self.seats, rules.decks, Dice(self.seed, "deal")), None
        else:
            layout, named = lay_out(position, self.seats, rules.decks)
        laws = Laws((HAND_SIZE,) * self.seats, ((),) * self.seats)
        self.state = State(rules, layout, TurnOrder(self.seats), laws)
        self.missions = self._missions(rules, named)
        self.victim: int | None = None
        self.joker: FreeMove | None = None
        self.verdicts: tuple[Decided, ...] = ()
        # If seat 0's hand is empty it draws now, but `rehearse` needs the position as it was given.
        self._opening = None if layout.hands[0] else self.state.copy()
        self._start_turn(0, [])

    def _rules_under(self, options: Options) -> Rules:
        rules = Rules.of(options, self.seats)
        return rules if rules.spree else replace(rules, spree_seconds=0)

    def _missions(self, rules: Rules, named: list[str] | None) -> tuple[Mission, ...]:
        if rules.missions == "off":
            if named:
                raise MalformedError("The position names missions, so the option missions must be classic or all.")
            return ()
        if named is None:
            return deal_missions(rules.missions, self.seats, Dice(self.seed, "missions"))
        check_per_seat("missions", len(named), self.seats)
        return tuple(map(parse_mission, named))

    @property
    def over(self) -> bool:
        return self.state.ended and self.joker is None

    def prompts(self) -> Sequence[Prompt]:
        if self.joker:
            return self.joker.prompts(self.state)
        if self.state.ended:
            return []
        seat = self.state.order.seat if self.victim is None else self.victim
        return [Prompt(seat, self.moves_made, _TURN, self.moves_made)]

    def legal_moves(self, seat: int | None) -> Sequence[Move]:
        return self._moves(seat, self.state.rules.runs)

    def timeout_move(self, seat: int | None) -> Move:
        return self._moves(seat, runs="off")[0]

    def _moves(self, seat: int | None, runs: str) -> Sequence[Move]:
        state = self.state
        if self.joker:
            return self.joker.legal_moves(state, seat)
        if self.victim is not None:
            return [Discard(self.victim, pile) for pile in BOTH_PILES if seat == self.victim]
        if seat != state.order.seat or state.ended:
            return []
        piles = state.order.piles_open_to(seat)
        plain: list[Play] = []
        powered: list[Play] = []
        for card in sorted({piece.card for piece in state.layout.hands[seat]}):
            plain += powers.plain_plays(seat, card, piles)
            if card.rank in powers.POWERS:
                powered += powers.plays(state, seat, card, piles, runs)
        return plain + powered

    def view(self, seat: int | None = None) -> View:
        state, joker = self.state, self.joker
        return View(
            rules=state.rules,
            laws=state.laws,
            turn=state.order.seat,
            direction=state.order.direction,
            deck=len(state.layout.deck),
            piles=view.pile_views(state),
            seats=view.seat_views(state),
            victim=self.victim,
            joker=view.joker_view(state, joker, seat) if joker else None,
            verdicts=self.verdicts,
            ending=self._ending() if self.over else None,
            memory=view.memory(state.layout, seat),
            seat=seat,
            hand=() if seat is None else view.sorted_cards(state.layout.hands[seat]),
            objectives=() if seat is None else view.sorted_cards(state.layout.objectives[seat]),
            mission=self.missions[seat] if self.missions and seat is not None else None,
            glimpses=tuple(shown for viewer, shown in state.glimpses if viewer == seat),
            offer=view.offer(joker, seat) if joker else None,
            moves=tuple(self._moves(seat, runs="off")),
        )

    def outcome(self) -> Outcome | None:
        if not self.over:
            return None
        ending = self._ending()
        gifted = any(verdict.stands and is_gift(verdict.proposal.effects) for verdict in self.verdicts)
        return Outcome(ending.winners, tuple(score.total for score in ending.scores), gifted)

    def report(self) -> dict[str, Any]:
        ending = self._ending()
        return {
            "over": self.over,
            "position": self.state.layout.position(),
            "scores": [score.total for score in ending.scores],
            "winners": list(ending.winners) if self.over else [],
        } | ({"missions": [mission.value for mission in self.missions]} if self.missions else {})

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.state = self.state.copy()
        twin.joker = self.joker and self.joker.copy()
        return twin

    @classmethod
    def parse_move(cls, text: str) -> Move:
        return moves.parse_move(text)

    def rehearse(self, effects: Effects, seat: int = 0) -> Self:
        """A copy straight after this seat's Joker did these things, before it lands or anyone draws.

        Wherever a player would pick, the first card on offer is picked.
        """
        twin, dice = self.copy(), self.dice()
        if self._opening and not self.moves_made:
            twin.state = self._opening.copy()
        check_effects(effects, bounds_of(twin.state, seat))
        resolution = Resolution(Proposal(seat, effects, Panel(), ()))
        resolution.advance(twin.state, dice)
        while not resolution.done:
            picker = resolution.pickers()[0]
            resolution.pick(picker, resolution.offered(picker)[0])
            resolution.advance(twin.state, dice)
        twin.state.layout.notice_piles(twin.state.rules.open_piles)
        return twin

    def _play(self, move: Move) -> list[Event]:
        if isinstance(move, Play):
            return self._lay(move)
        if isinstance(move, Discard):
            return self._discard(move)
        return self._continue_joker(move)

    def _lay(self, move: Play) -> list[Event]:
        state, seat = self.state, move.seat
        if seat != state.order.seat:
            raise IllegalMoveError(Foul.NOT_YOUR_TURN)
        if self.joker or self.victim is not None:
            raise IllegalMoveError(TurnFoul.POWER_UNFINISHED)
        held = [piece.card for piece in state.layout.hands[seat]]
        copies = held.count(move.card)
        if not copies:
            raise IllegalMoveError(Foul.NOT_IN_HAND)
        if state.order.closed and move.pile not in state.order.piles_open_to(seat):
            raise IllegalMoveError(TurnFoul.PILE_CLOSED)
        if move.power:
            powers.check(state, move, move.power)

        if copies > 1:
            state.layout.confuse_twins(seat, move.card)
        del state.layout.hands[seat][held.index(move.card)]
        if state.order.closed:
            state.order.serve_restrictions(seat)
        if not (move.power and move.card == JOKER):
            state.layout.piles[move.pile].insert(0, Piece(move.card, EVERYONE))
        if move.power is None:
            return self._end_turn([Played(seat, move.card, move.pile)])

        event = powers.use(state, move, move.power)
        if isinstance(event, Kinged):
            self.victim = event.victim
        elif isinstance(event, JokerLaid):
            self.joker = FreeMove.begin(seat, move.pile, self.moves_made + 1)
        else:
            return self._end_turn([event])
        return [event]

    def _discard(self, move: Discard) -> list[Event]:
        if move.seat != self.victim:
            raise IllegalMoveError(TurnFoul.NOT_THE_VICTIM)
        self.victim = None
        return self._end_turn([powers.replace_objective(self.state, move.seat, move.pile, self.dice())])

    def _continue_joker(self, move: JokerMove) -> list[Event]:
        state, joker = self.state, self.joker
        if joker is None:
            raise IllegalMoveError(JokerFoul.NO_JOKER)
        events = joker.play(state, move, self.moves_made, self.dice())
        self.verdicts += tuple([event for event in events if isinstance(event, Decided)])
        if joker.stage is Stage.DONE:
            # Held aside until now, it cannot have come back to its player's hand.
            state.layout.piles[joker.pile].insert(0, Piece(JOKER, EVERYONE))
            self.joker = None
        state.layout.notice_piles(state.rules.open_piles)
        return events if self.joker or state.ended else self._end_turn(events)

    def _end_turn(self, events: list[Event]) -> list[Event]:
        state, order = self.state, self.state.order
        state.layout.draw(order.seat, state.laws.hand_sizes[order.seat])
        order.taken += 1
        if order.taken == TURNS_PER_DECK * state.rules.decks:
            state.laws = replace(state.laws, powerless=state.laws.powerless | {QUEEN, JOKER_RANK})
        again = order.extras and spend(order.extras, order.seat)
        self._start_turn(order.seat if again else order.left_of(order.seat), events)
        return events

    def _start_turn(self, seat: int, events: list[Event]) -> None:
        """Give the turn to the first seat from this one that can take it, or end the game."""
        state, order, layout = self.state, self.state.order, self.state.layout
        if not layout.deck and not any(layout.hands):
            state.ended = True
            return
        while True:
            if layout.hands[seat] or layout.deck:
                if not (order.skips and spend(order.skips, seat)):
                    break
                events.append(Skipped(seat))
            seat = order.left_of(seat)
        order.seat = seat
        if not layout.hands[seat]:
            layout.draw(seat, state.laws.hand_sizes[seat])

    def _ending(self) -> Ending:
        state = self.state
        scores = state.scores()
        totals = [score.total for score in scores]
        if state.declared_winners is not None:
            winners = state.declared_winners
        elif self.missions:
            winners = fulfilled(self.missions, totals)
        else:
            best = min(totals) if state.laws.lowest_wins else max(totals)
            winners = tuple(seat for seat, total in enumerate(totals) if total == best)
        buried = {pile: tuple([p.card for p in pieces if p.face_down]) for pile, pieces in state.layout.piles.items()}
        return Ending(scores, winners, state.declared_winners is not None, self.missions, buried)
