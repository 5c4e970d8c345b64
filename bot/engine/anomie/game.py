"""Anomie's turn: lay a card, use its power, let standing rules fire, draw."""

import copy
import zlib
from collections.abc import Sequence
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from bot.engine.anomie import events as ev
from bot.engine.anomie import moves, powers, view
from bot.engine.anomie.events import Decided, Event, Played, Proposal
from bot.engine.anomie.fouls import JokerFoul, TurnFoul
from bot.engine.anomie.joker import standing
from bot.engine.anomie.joker.check import check_effects, is_gift
from bot.engine.anomie.joker.effects import MAX_CARDS, MAX_HOUSE_RULES, MAX_STEPS, Effects, Pile
from bot.engine.anomie.joker.free_move import FreeMove, Stage
from bot.engine.anomie.joker.moderation import latecomers
from bot.engine.anomie.joker.resolution import Firing, Resolution
from bot.engine.anomie.joker.select import bounds_of
from bot.engine.anomie.layout import EVERYONE, HAND_SIZE, Piece, deal, lay_out
from bot.engine.anomie.missions import deal_missions, fulfilled
from bot.engine.anomie.moves import Choose, Claim, Discard, House, JokerMove, Move, Panel, Pick, Play
from bot.engine.anomie.options import OPTIONS, PARTY_TURNS, RULES_VERSION, Rules
from bot.engine.anomie.state import POWERS, Laws, State
from bot.engine.anomie.turns import BOTH_PILES, TurnOrder, spend
from bot.engine.anomie.view import Ending, View
from bot.engine.cards import JOKER_RANK, QUEEN, Card
from bot.engine.contract import Company, Game, Outcome, Prompt, Wait
from bot.engine.dice import Dice
from bot.engine.errors import Foul, IllegalMoveError
from bot.engine.options import Options

TURNS_PER_DECK = 162
"""After this many, Queens and Jokers lose their powers and rules lapse, or they could fetch cards back for ever."""
_TURN = Wait.TURN


class Anomie(Game[Move, View, Event]):
    name = "anomie"
    seat_counts = range(4, 13)
    declared_options = OPTIONS
    rules_version = RULES_VERSION
    parse_move = staticmethod(moves.parse_move)

    def _deal(self, position: object) -> None:
        rules = Rules.of(self.options, self.seats)
        if position is None:
            layout, named = deal(self.seats, rules, Dice(self.seed, "deal")), None
        else:
            layout, named = lay_out(position, self.seats, rules)
        laws = Laws((HAND_SIZE,) * self.seats, ((),) * self.seats)
        self.state = State(rules, layout, TurnOrder(tuple(range(self.seats))), laws, version=self.version)
        self.missions = deal_missions(rules.missions, self.seats, named, Dice(self.seed, "missions"), self.version)
        self.victim: int | None = None
        self.joker: FreeMove | None = None
        self.firing: Firing | None = None
        self.verdicts: tuple[Decided, ...] = ()
        self.house_rules: tuple[Proposal, ...] = ()
        # The card whose power is being used, and how many rules had been made when it was laid.
        self.laying: tuple[Played, int] | None = None
        # If seat 0's hand is empty it draws now, but `rehearse` needs the position as it was given.
        self._opening = None if layout.hands[0] else self.state.copy()
        self._start_turn(0, [])

    def variant(self) -> Options:
        """House rules count as one more option, `house_rules`, whose value is a digest of their effects."""
        effects = [effect for proposal in self.house_rules for effect in proposal.effects]
        return super().variant() | (
            {"house_rules": f"{zlib.crc32(msgspec.json.encode(effects)):08x}"} if effects else {}
        )

    def _rules_under(self, options: Options) -> Rules:
        rules = Rules.of(options, self.seats)
        return rules if rules.spree else replace(rules, spree_seconds=0)

    @property
    def over(self) -> bool:
        return self.state.ended and self.joker is None and self.firing is None

    def prompts(self) -> Sequence[Prompt]:
        if self.joker:
            return self.joker.prompts(self.state)
        if self.firing and self.firing.resolution:
            return self.firing.resolution.prompts(self.firing.since)
        if self.state.ended:
            return []
        seat = self.state.order.seat if self.victim is None else self.victim
        return [Prompt(seat, self.moves_made, _TURN, self.moves_made)]

    def on_seating(self, company: Company) -> Sequence[Move]:
        return latecomers(self.view(), company)

    def legal_moves(self, seat: int | None) -> Sequence[Move]:
        return self._moves(seat, self.state.rules.runs)

    def timeout_move(self, seat: int | None) -> Move:
        return self._moves(seat, runs="off")[0]

    def _moves(self, seat: int | None, runs: str) -> Sequence[Move]:
        state = self.state
        if self.joker:
            return self.joker.legal_moves(state, seat)
        if self.firing and self.firing.resolution:
            return self.firing.resolution.legal_moves(seat)
        if self.victim is not None:
            return [Discard(self.victim, pile) for pile in BOTH_PILES if seat == self.victim]
        if seat != state.order.seat or state.ended:
            return []
        plain: list[Play] = []
        powered: list[Play] = []
        for card, piles in self._piles_allowed(seat).items():
            plain += powers.plain_plays(seat, card, piles)
            if card.rank in POWERS or state.laws.powers:
                powered += powers.plays(state, seat, card, piles, runs)
        return plain + powered

    def _piles_allowed(self, seat: int) -> dict[Card, tuple[Pile, ...]]:
        state = self.state
        cards = sorted({piece.card for piece in state.layout.hands[seat]})
        return standing.piles_allowed(state.laws, seat, cards, state.order.piles_open_to(seat))

    @property
    def _card_awaited(self) -> bool:
        return not (self.joker or self.firing or self.victim is not None or self.state.ended)

    def view(self, seat: int | None = None) -> View:
        state, joker, unfinished = self.state, self.joker, self.joker or self.firing
        resolution = unfinished.resolution if unfinished else None
        return View(
            rules=state.rules,
            laws=state.laws,
            turn=state.order.seat,
            direction=state.order.direction,
            deck=len(state.layout.deck),
            gone=len(state.layout.gone),
            piles=view.pile_views(state),
            seats=view.seat_views(state),
            laid=state.laid,
            victim=resolution.victims[0] if resolution and resolution.victims else self.victim,
            joker=view.joker_view(state, joker, seat) if joker else None,
            verdicts=self.verdicts,
            ending=self._ending() if self.over else None,
            memory=view.memory(state.layout, seat),
            seat=seat,
            hand=() if seat is None else view.sorted_cards(state.layout.hands[seat]),
            objectives=() if seat is None else view.sorted_cards(state.layout.objectives[seat]),
            mission=self.missions[seat] if self.missions and seat is not None else None,
            glimpses=tuple(shown for viewer, shown in state.glimpses if viewer == seat),
            offer=resolution.offer(seat) if resolution else None,
            moves=tuple(self._moves(seat, runs="off")),
            order=state.order.seating,
            pickers=tuple(resolution.pickers()) if resolution else (),
            house_rules=self.house_rules,
            standings=None if seat is None else state.standings.get(seat),
            version=self.version,
        )

    def outcome(self) -> Outcome | None:
        if not self.over:
            return None
        ending = self._ending()
        # Computers never allow a gift, so one that was allowed had another person's vote.
        unopposed = [each for each in self.verdicts if each.stands and not (each.allowers or each.by_moderator)]
        gifted = any(is_gift(verdict.proposal.effects) for verdict in unopposed)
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
        twin.firing = self.firing and self.firing.copy()
        return twin

    def rehearse(self, effects: Effects, seat: int = 0) -> Self:
        """A copy straight after this seat's Joker did these things, before it lands or anyone draws.

        Wherever a player would pick, the first card or pile on offer is picked.
        """
        twin, dice = self.copy(), self.dice()
        if self._opening and not self.moves_made:
            twin.state = self._opening.copy()
        check_effects(effects, bounds_of(twin.state, seat))
        resolution = Resolution(Proposal(seat, effects, Panel(), ()))
        resolution.advance(twin.state, dice)
        while not resolution.done:
            resolution.answer(twin.state, resolution.legal_moves(resolution.prompts(0)[0].seat)[0], dice)
            resolution.advance(twin.state, dice)
        twin.state.layout.notice_piles(twin.state.rules.open_piles)
        return twin

    def _play(self, move: Move) -> list[Event]:
        if isinstance(move, Play):
            return self._lay(move)
        if isinstance(move, House):
            return self._add_house_rule(move)
        if isinstance(move, Claim):
            if not self._card_awaited:
                raise IllegalMoveError(TurnFoul.POWER_UNFINISHED)
            pile = self.state.laid[0].pile if self.state.laid else Pile.OUT
            return self._continue_joker(FreeMove.begin(move.seat, pile, self.moves_made + 1, card=None), move)
        if self.joker:
            return self._continue_joker(self.joker, move)
        if self.firing and self.firing.resolution and isinstance(move, Pick | Choose | Discard):
            return self._fire(self.firing, self.firing.resolution.answer(self.state, move, self.dice()))
        if isinstance(move, Discard):
            return self._discard(move)
        raise IllegalMoveError(JokerFoul.NO_JOKER)

    def _lay(self, move: Play) -> list[Event]:
        state, seat = self.state, move.seat
        if seat != state.order.seat:
            raise IllegalMoveError(Foul.NOT_YOUR_TURN)
        if not self._card_awaited:
            raise IllegalMoveError(TurnFoul.POWER_UNFINISHED)
        copies = [piece.card for piece in state.layout.hands[seat]].count(move.card)
        if not copies:
            raise IllegalMoveError(Foul.NOT_IN_HAND)
        if state.order.closed and move.pile not in state.order.piles_open_to(seat):
            raise IllegalMoveError(TurnFoul.PILE_CLOSED)
        if state.laws.standing and move.pile not in self._piles_allowed(seat)[move.card]:
            raise IllegalMoveError(TurnFoul.FORBIDDEN)
        if move.power:
            powers.check(state, move, move.power)

        if copies > 1:
            state.layout.confuse_twins(seat, move.card)
        if state.order.closed:
            state.order.serve_restrictions(seat)
        event = powers.lay(state, move)
        self.laying = (event, state.rules_made)
        if isinstance(event, ev.Kinged):
            self.victim = event.victim
        elif isinstance(event, ev.JokerLaid):
            self.joker = FreeMove.begin(seat, move.pile, self.moves_made + 1, move.card)
        else:
            return self._after_power([event])
        return [event]

    def _discard(self, move: Discard) -> list[Event]:
        if move.seat != self.victim:
            raise IllegalMoveError(TurnFoul.NOT_THE_VICTIM)
        self.victim = None
        return self._after_power([powers.replace_objective(self.state, move.seat, move.pile, self.dice())])

    def _continue_joker(self, joker: FreeMove, move: JokerMove | Discard) -> list[Event]:
        state = self.state
        events = joker.play(state, move, self.moves_made, self.dice())
        self.verdicts += tuple([event for event in events if isinstance(event, Decided)])
        self.joker = None if joker.stage is Stage.DONE else joker
        if joker.card and not self.joker:
            # Held aside until now, it cannot have come back to its player's hand.
            state.layout.piles[joker.pile].insert(0, Piece(joker.card, EVERYONE))
        state.layout.notice_piles(state.rules.open_piles)
        if self.joker or state.ended:
            return events
        return self._after_power(events) if joker.card else self._start_turn(state.order.seat, events)

    def _add_house_rule(self, move: House) -> list[Event]:
        state, hand_sizes = self.state, self.state.laws.hand_sizes
        if self.moves_made != len(self.house_rules):
            raise IllegalMoveError(JokerFoul.TOO_LATE_FOR_HOUSE_RULES)
        if len(self.house_rules) == MAX_HOUSE_RULES:
            raise IllegalMoveError(JokerFoul.TOO_MANY_HOUSE_RULES)
        check_effects(move.effects, replace(bounds_of(state, 0), house=True))
        proposal = Proposal(0, move.effects, Panel(), (self.moves_made,), house=True)
        self.house_rules += (proposal,)
        events = [ev.HouseRuled(proposal), *Resolution(proposal).advance(state, self.dice())]
        if state.laws.hand_sizes != hand_sizes:
            for seat, size in enumerate(state.laws.hand_sizes):
                state.layout.draw(seat, size)
        state.layout.notice_piles(state.rules.open_piles)
        return self._start_turn(state.order.seat, events)

    def _after_power(self, events: list[Event]) -> list[Event]:
        assert self.laying
        state, (lay, made_before), self.laying = self.state, self.laying, None
        state.laid = (lay, *state.laid)
        if state.laws.standing and (due := standing.count_turn(state, lay, made_before)):
            return self._fire(Firing(lay, tuple(due)), events)
        return self._end_turn(events)

    def _fire(self, firing: Firing, events: list[Event]) -> list[Event]:
        state = self.state
        # The card's own power may have used this move's dice already.
        events += firing.advance(state, self.moves_made, Dice(self.seed, f"{self.moves_made}/rules"))
        self.firing = firing if firing.resolution else None
        state.layout.notice_piles(state.rules.open_piles)
        return events if self.firing or state.ended else self._end_turn(events)

    def _end_turn(self, events: list[Event]) -> list[Event]:
        state, order = self.state, self.state.order
        if order.seat not in order.out:
            state.layout.draw(order.seat, state.laws.hand_sizes[order.seat])
        order.taken += 1
        again = order.extras and spend(order.extras, order.seat)
        return self._start_turn(order.seat if again else order.left_of(order.seat), events)

    def _start_turn(self, seat: int, events: list[Event]) -> list[Event]:
        """Give the turn to the first seat from this one that can take it, or end the game."""
        state, order, layout, laws = self.state, self.state.order, self.state.layout, self.state.laws
        if not layout.deck and state.rules.party and self.version >= 3:
            events += self._restock()
        if not layout.deck and not any(hand for other, hand in enumerate(layout.hands) if other not in order.out):
            state.ended = True
            return events
        if order.taken >= TURNS_PER_DECK * state.rules.decks or state.steps >= MAX_STEPS:
            events += [ev.Lapsed()] if laws.standing or laws.powers else []
            state.laws = replace(laws, powerless=laws.powerless | {QUEEN, JOKER_RANK}, standing=(), powers={})
        while True:
            if (layout.hands[seat] or layout.deck) and seat not in order.out:
                if not (order.skips and spend(order.skips, seat)):
                    break
                events.append(ev.Skipped(seat))
            seat = order.left_of(seat)
        order.seat = seat
        if not layout.hands[seat]:
            layout.draw(seat, laws.hand_sizes[seat])
        return events

    def _restock(self) -> list[Event]:
        """Nobody sits and watches a Party: an empty hand is owed what is left of its turns."""
        state, gone = self.state, self.state.layout.gone
        events: list[Event] = []
        for seat, hand in enumerate(state.layout.hands):
            if not hand and seat not in state.order.out:
                owed = PARTY_TURNS - sum(lay.seat == seat for lay in state.laid)
                room = MAX_CARDS - len(list(state.layout.in_play()))
                # Those that were set aside lie under any that Jokers have destroyed.
                hand += [gone.pop().held_by(seat) for _ in range(min(owed, HAND_SIZE, len(gone), room))]
                events += [ev.Restocked(seat, len(hand))] if hand else []
        return events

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
        piles = {pile: tuple([piece.card for piece in pieces]) for pile, pieces in state.layout.piles.items()}
        return Ending(scores, winners, state.declared_winners is not None, self.missions, buried, piles)
