"""Which heart and which bandage a hand would best play, and how much it needs to be the heart."""

from bisect import bisect
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.bleeder.patient import HEARTS, Condition
from bot.engine.bleeder.view import View
from bot.engine.cards import Card

AT_ONCE = 4
"""The highest urge: offer the heart without waiting for anyone to signal."""
URGE_STEPS = (-5, 0, 6)
"""The needs at which `sharp`'s urge for the heart rises from 1 to AT_ONCE."""


class Plan(Struct, frozen=True):
    heart: Card | None
    bandage: Card | None
    safe: bool
    """Whether the bandage can be played without wasting it on a wound that is still to come."""
    urge: int
    """It offers the heart once fewer than this many other computers have yet to speak; at 0, never."""
    pressing: bool = False
    """Whether it asks others to give up the heart."""


def casual_plan(view: View) -> Plan:
    """Want the heart when no bandage is safe, and waste a bandage where the fewest have been wasted."""
    hearts, bandages = _hearts_and_bandages(view)

    def harm(card: Card) -> int:
        if _premature(view, card):
            urgent = card.rank in view.rules.urgent
            return view.rules.needed(card.rank) + len(view.wounds[card.rank].wasted) + urgent
        return -view.urgency(card)

    heart = max(hearts, key=lambda card: (_awaited(view, card.rank), view.urgency(card)), default=None)
    bandage = min(bandages, key=harm, default=None)
    safe = bandage is not None and harm(bandage) <= 0
    if heart is None or _last_chance(view, bandage):
        return Plan(heart, bandage, safe, 0)
    waits = (safe and not view.urgency(heart)) or _outranked(view, heart)
    return Plan(heart, bandage, safe, 1 if waits else AT_ONCE)


def sharp_plan(view: View) -> Plan:
    """Score each card, and how much this hand needs the heart."""
    hand = _Hand(view)
    heart = max(hand.hearts, key=hand.opening, default=None)
    bandage = max(hand.safe, key=hand.treating) if hand.safe else max(hand.early, key=hand.wasting, default=None)
    if heart is None or bandage is None:
        return Plan(heart, bandage, bool(hand.safe), 0)
    urge = hand.urge(heart, bandage)
    fatal = hand.loses_wound(bandage) and view.prognosis.most == view.rules.wounds_to_close
    return Plan(heart, bandage, bool(hand.safe), urge, urge == AT_ONCE and (fatal or heart.rank in view.rules.urgent))


def neglect(view: View) -> Plan:
    """The win as printed wants wounds left open: throw the bandages away first, and play hearts last."""
    hearts, bandages = _hearts_and_bandages(view)
    heart = min(hearts, key=lambda card: _awaited(view, card.rank), default=None)
    bandage = max(
        bandages, key=lambda card: (_awaited(view, card.rank), Card(card.rank, HEARTS) not in hearts), default=None
    )
    return Plan(heart, bandage, safe=True, urge=0)


class _Hand:
    """Its weights were tuned by self-play, with and without `casual` teammates, and then rounded."""

    def __init__(self, view: View) -> None:
        rules = view.rules
        self.view = view
        self.hearts, bandages = _hearts_and_bandages(view)
        self.early = [card for card in bandages if _premature(view, card)]
        self.safe = [card for card in bandages if card not in self.early]
        self.held = Counter(card.rank for card in bandages if card.suit is not rules.allergy)
        self.turns_to_open = view.turns - view.turn + 1 - rules.delay
        # There may be more wounds than turns to open them. Every `sharp` gives up the same ones, from public cards
        # alone, so their bandages are free to waste, and nobody has to guess which wound the last turns are for.
        to_come = [rank for rank, suit in view.unplayed if suit is HEARTS and _awaited(view, rank)]
        to_come.sort(key=lambda rank: (rank not in rules.urgent, rules.needed(rank)))
        self.wanted = to_come[: rules.safe_hearts * self.turns_to_open]

    def treating(self, bandage: Card) -> int:
        """What is urgent or draining comes first, above all if nobody else can close it."""
        view, rank = self.view, bandage.rank
        if not (urgency := view.urgency(bandage)):
            return 0
        return urgency + 2 * (self.held[rank] > view.to_spare(rank) + len(view.wounds[rank].bandages))

    def wasting(self, bandage: Card) -> int:
        """The more of a rank one holds, the less likely that someone else wastes it on the same turn.

        After that, everyone starting from the same suit keeps them apart.
        """
        rank, suit = bandage.rank, bandage.suit or 0
        if rank not in self.wanted:
            return 15 + suit
        if self.loses_wound(bandage):
            return 10 * self.held[rank] + suit - 40
        return 10 * self.held[rank] + suit - 4 * (Card(rank, HEARTS) in self.hearts)

    def loses_wound(self, bandage: Card) -> bool:
        return bandage in self.early and bandage.rank in self.wanted and self.view.to_spare(bandage.rank) < 1

    def opening(self, heart: Card) -> int:
        """The best wound to open is one whose bandages other seats are stuck with."""
        rules, rank = self.view.rules, heart.rank
        if rank not in self.wanted:
            return -50
        own = self.held[rank] * (8 if self.safe else 3)
        return 27 * (rank in rules.urgent) + 7 * (rank in rules.deep) + 7 * (self.view.to_spare(rank) < 1) - own

    def urge(self, heart: Card, bandage: Card) -> int:
        view, rules = self.view, self.view.rules
        if heart.rank not in self.wanted:
            # It waits for the last turn, unless there is room to spare and no blood to lose.
            return int(len(self.wanted) < rules.safe_hearts * self.turns_to_open and not rules.blood)
        if _last_chance(view, bandage):
            return 0
        if heart.rank in rules.urgent:
            return AT_ONCE
        unwanted = sum(card.rank not in self.wanted for card in self.hearts)
        if not view.silent and self._holds_back(len(self.hearts) - unwanted):
            return 0
        need = self.opening(heart) + 8 * self.loses_wound(bandage) - 11 * _outranked(view, heart)
        need -= 6 * min(len(self.safe), 4) + 3 * self.treating(bandage) + 4 * unwanted
        # Lower seats are asked first, which would otherwise win them every close call.
        return 1 + bisect(URGE_STEPS, need + 3 * (view.seat or 0))

    def _holds_back(self, hearts: int) -> bool:
        """Whether its last heart is for a silent turn, or a second wound at once would only drain more blood."""
        view, rules = self.view, self.view.rules
        if hearts == 1 and any(view.seat in replace(view, turn=turn).rota for turn in rules.silent if turn > view.turn):
            return True
        in_time = len(view.prognosis.sure) + self.turns_to_open
        return bool(rules.blood and view.hearts_planned - {view.seat} and in_time >= rules.wounds_to_close)


def _hearts_and_bandages(view: View) -> tuple[list[Card], list[Card]]:
    hearts = [card for card in view.hand if card.suit is HEARTS]
    return hearts, [card for card in view.hand if card.suit is not HEARTS]


def _awaited(view: View, rank: int) -> bool:
    """Whether this rank's heart is still to come, and could yet be closed."""
    return view.wounds[rank].condition is Condition.UNOPENED and rank not in view.prognosis.lost


def _last_chance(view: View, bandage: Card | None) -> bool:
    """Whether an urgent wound needs this bandage on this very turn."""
    return bandage is not None and view.urgency(bandage) > 0 and view.rules.overdue(bandage.rank, view.turn + 1)


def _outranked(view: View, heart: Card) -> bool:
    """Whether someone else holds the heart of an urgent wound, and should have the room before this one."""
    urgent = [rank for rank in view.rules.urgent if _awaited(view, rank)]
    return bool(urgent) and heart.rank not in urgent


def _premature(view: View, bandage: Card) -> bool:
    """Whether playing it now would waste a bandage that could be of use later."""
    return _awaited(view, bandage.rank) and bandage.suit is not view.rules.allergy
