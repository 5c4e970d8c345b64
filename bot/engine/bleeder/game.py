"""Bleeder's turn: four secret cards, one reveal."""

import copy
from collections.abc import Sequence
from itertools import chain
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.bleeder import moves
from bot.engine.bleeder.moves import HEART_INTENTS, MAX_SIGNALS, BleederFoul, Finish, Move, Play, Signal
from bot.engine.bleeder.options import OPTIONS, Rules
from bot.engine.bleeder.patient import BLEEDING, Condition, Prognosis, Reveal, count, prognosis, treat, unhurt
from bot.engine.bleeder.view import Certain, Event, FinishedEarly, Locked, View
from bot.engine.cards import PACK, RANKS, Card, Suit, check_supply, parse_card
from bot.engine.contract import Game, Outcome, Prompt, Wait
from bot.engine.dice import Dice
from bot.engine.errors import Foul, IllegalMoveError, MalformedError
from bot.engine.options import Options
from bot.engine.position import check_per_seat, read_position

SEATS = 4
FINISHERS_NEEDED = 3

_PROMPTS = {turn: [Prompt(seat, turn, Wait.TURN, turn) for seat in range(SEATS)] for turn in RANKS}


class Position(Struct, forbid_unknown_fields=True):
    hands: list[list[str]]


class Bleeder(Game[Move, View, Event]):
    name = "bleeder"
    seat_counts = range(SEATS, SEATS + 1)
    declared_options = OPTIONS
    parse_move = staticmethod(moves.parse_move)

    def _deal(self, position: object) -> None:
        if position is None:
            deck = Dice(self.seed, "deal").shuffled(PACK)
            hands = [deck[seat::SEATS] for seat in range(SEATS)]
        else:
            hands = _read_hands(position)
        self.rules = Rules.of(self.options)
        self.hands = [sorted(hand) for hand in hands]
        self.turns = len(hands[0])
        self.laid: dict[int, Card] = {}
        self.wounds = unhurt()
        self.reveals: tuple[Reveal, ...] = ()
        self.signals: tuple[Signal, ...] = ()
        self.finishers: frozenset[int] = frozenset()
        self.finished_early: int | None = None
        self.turn = 1
        self.drained = 0
        self.announced: tuple[frozenset[int], ...] = ()
        self._prognosis: Prognosis | None = None
        self.won = self.prognosis.won
        self.certain_after = 0

    def _rules_under(self, options: Options) -> Rules:
        rules = Rules.of(options)
        return replace(rules, wounds_to_close=0) if rules.as_printed else rules

    @property
    def prognosis(self) -> Prognosis:
        """Computed on first use, and cached until the next reveal."""
        if self._prognosis is None:
            unplayed = chain(*self.hands, self.laid.values())
            self._prognosis = prognosis(self.wounds, unplayed, self.rules, self.turn, self.drained)
        return self._prognosis

    @property
    def over(self) -> bool:
        return self.turn > self.turns

    def closing_moves(self) -> Sequence[Move]:
        votes = [Finish(seat) for seat in range(SEATS) if seat not in self.finishers]
        return [] if self.won is None or self.over else votes[: FINISHERS_NEEDED - len(self.finishers)]

    def prompts(self) -> Sequence[Prompt]:
        return [] if self.over else [prompt for prompt in _PROMPTS[self.turn] if prompt.seat not in self.laid]

    def legal_moves(self, seat: int | None) -> Sequence[Move]:
        if seat is None or seat in self.laid:
            return []
        return [Play(seat, card) for card in self.hands[seat]]

    def view(self, seat: int | None = None) -> View:
        return View(
            rules=self.rules,
            turn=min(self.turn, self.turns),
            turns=self.turns,
            wounds=dict(self.wounds),
            reveals=self.reveals,
            unplayed=tuple(sorted(chain(*self.hands, self.laid.values()))),
            prognosis=self.prognosis,
            locked=frozenset(self.laid),
            signals=self.signals,
            finishers=self.finishers,
            finished_early=self.finished_early,
            over=self.over,
            seat=seat,
            hand=() if seat is None else tuple(self.hands[seat]),
            laid=None if seat is None else self.laid.get(seat),
            drained=self.drained,
            announced=self.announced,
            certain_after=self.certain_after,
        )

    def outcome(self) -> Outcome | None:
        if not self.over:
            return None
        winners = tuple(range(SEATS)) if self.won else ()
        return Outcome(winners, (count(self.wounds, Condition.CLOSED),) * SEATS)

    def report(self) -> dict[str, Any]:
        return {
            "over": self.over,
            "closed": count(self.wounds, Condition.CLOSED),
            "open": count(self.wounds, *BLEEDING),
            "won": self.won if self.over else None,
            "arteries": sum(reveal.artery for reveal in self.reveals),
        }

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.hands = [list(hand) for hand in self.hands]
        twin.laid = dict(self.laid)
        return twin

    def _play(self, move: Move) -> list[Event]:
        match move:
            case Play():
                return self._lock_in(move)
            case Signal():
                return self._signal(move)
            case Finish():
                return self._finish(move)

    def _lock_in(self, move: Play) -> list[Event]:
        if move.seat in self.laid:
            raise IllegalMoveError(BleederFoul.ALREADY_LOCKED_IN)
        try:
            self.hands[move.seat].remove(move.card)
        except ValueError:
            raise IllegalMoveError(Foul.NOT_IN_HAND) from None
        self.laid[move.seat] = move.card
        events: list[Event] = [Locked(move.seat)]
        if len(self.laid) == SEATS:
            events.append(self._reveal())
            if self.won is None:
                self.certain_after += 1
                self.won = self.prognosis.won
                if self.won is not None and not self.over:
                    events.append(Certain(self.won))
        return events

    def _reveal(self) -> Reveal:
        cards = tuple([self.laid[seat] for seat in range(SEATS)])
        self.wounds, results = treat(self.wounds, cards, self.rules, self.turn)
        if self.rules.blood:
            self.drained += count(self.wounds, *BLEEDING)
        intents = {signal.seat: signal.intent for signal in self.signals}
        self.announced += (frozenset(seat for seat in intents if intents[seat] in HEART_INTENTS),)
        reveal = Reveal(self.turn, cards, results)
        self.reveals += (reveal,)
        self.turn += 1
        self.laid, self.signals, self._prognosis = {}, (), None
        return reveal

    def _signal(self, move: Signal) -> list[Event]:
        if self.turn in self.rules.silent:
            raise IllegalMoveError(BleederFoul.SILENT_TURN)
        said = [signal for signal in self.signals if signal.seat == move.seat]
        if move in said[-1:]:
            raise IllegalMoveError(BleederFoul.ALREADY_SAID)
        if len(said) >= MAX_SIGNALS:
            raise IllegalMoveError(BleederFoul.TOO_MANY_SIGNALS)
        self.signals += (move,)
        return [move]

    def _finish(self, move: Finish) -> list[Event]:
        if self.won is None:
            raise IllegalMoveError(BleederFoul.RESULT_NOT_CERTAIN)
        if move.seat in self.finishers:
            raise IllegalMoveError(BleederFoul.ALREADY_VOTED_TO_FINISH)
        self.finishers |= {move.seat}
        if len(self.finishers) < FINISHERS_NEEDED:
            return [move]
        self.finished_early = self.turn
        while not self.over:
            for seat, hand in enumerate(self.hands):
                if seat not in self.laid:
                    self.laid[seat] = min(hand, key=self._harm)
                    hand.remove(self.laid[seat])
            self._reveal()
        return [move, FinishedEarly(self.finished_early, self.reveals[self.finished_early - 1 :])]

    def _harm(self, card: Card) -> int:
        """Sort key for the cards played automatically after Finish now: the least harmful goes first."""
        if card.suit is not Suit.HEARTS:
            return 2 if self.wounds[card.rank].condition is Condition.UNOPENED else 1
        hearts = sum(laid.suit is Suit.HEARTS for laid in self.laid.values())
        return 0 if hearts < self.rules.safe_hearts else 3


def _read_hands(position: object) -> list[list[Card]]:
    hands = [[parse_card(text) for text in hand] for hand in read_position(position, Position).hands]
    check_per_seat("hands", len(hands), SEATS)
    if len({len(hand) for hand in hands}) > 1:
        raise MalformedError("In Bleeder every hand must hold the same number of cards.")
    check_supply(chain(*hands), PACK)
    return hands
