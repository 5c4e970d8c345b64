"""Duel, the example in docs/api.md: two players lay a card each in turn, and the higher takes the trick."""

import copy

from msgspec import Struct

from bot.engine.cards import PACK, Card, parse_card
from bot.engine.contract import Game, Outcome, Prompt, Wait
from bot.engine.dice import Dice
from bot.engine.errors import Foul, IllegalMoveError
from bot.engine.options import Option

OPTIONS = (Option("tricks", range(1, 6), 3),)


class Lay(Struct, frozen=True):
    """The only move, and since it is public, the only event."""

    seat: int
    card: Card

    def __str__(self):
        return f"{self.seat} lay {self.card}"


class View(Struct, frozen=True):
    tricks: tuple[int, int]
    seat: int | None
    hand: tuple[Card, ...]


class Duel(Game):
    name = "duel"
    seat_counts = range(2, 3)
    declared_options = OPTIONS

    def _deal(self, position):
        deck, size = Dice(self.seed, "deal").shuffled(PACK), self.options.get("tricks", 3)
        self.hands = [sorted(deck[:size]), sorted(deck[-size:])]
        self.laid = []

    def _play(self, move):
        if not self.prompt_for(move.seat):
            raise IllegalMoveError(Foul.NOT_YOUR_TURN)
        if move.card not in self.hands[move.seat]:
            raise IllegalMoveError(Foul.NOT_IN_HAND)
        self.hands[move.seat].remove(move.card)
        self.laid.append(move.card)
        return [move]

    @property
    def over(self):
        return not any(self.hands)

    def prompts(self):
        return [] if self.over else [Prompt(self.moves_made % 2, self.moves_made, Wait.TURN, self.moves_made)]

    def legal_moves(self, seat):
        return [Lay(seat, card) for card in self.hands[seat]] if self.prompt_for(seat) else []

    def view(self, seat=None):
        first = [one > other for one, other in zip(self.laid[::2], self.laid[1::2], strict=False)]
        return View((first.count(True), first.count(False)), seat, () if seat is None else tuple(self.hands[seat]))

    def outcome(self):
        tricks = self.view().tricks
        return Outcome(tuple(seat for seat in (0, 1) if tricks[seat] == max(tricks)), tricks) if self.over else None

    def report(self):
        return {"over": self.over, "tricks": self.view().tricks}

    def copy(self):
        return copy.deepcopy(self)

    @classmethod
    def parse_move(cls, text):
        seat, _, card = text.split()
        return Lay(int(seat), parse_card(card))
