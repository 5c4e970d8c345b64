"""Where every card is, and which seats have been able to follow it there."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from msgspec import Struct, field

from bot.engine.anomie.joker.effects import Pile, Zone
from bot.engine.anomie.options import Rules
from bot.engine.cards import JOKER, PACK, Card, check_supply, parse_card
from bot.engine.dice import Dice
from bot.engine.errors import MalformedError
from bot.engine.position import check_per_seat, read_position

HAND_SIZE = 3
NOBODY, EVERYONE = 0, -1


class Piece(Struct, frozen=True, gc=False):
    """One physical card."""

    card: Card
    known: int = NOBODY
    """A bit for each seat that, forgetting nothing, would know that this card is here."""
    face_down: bool = False

    def known_to(self, seat: int | None) -> bool:
        return self.known == EVERYONE if seat is None else bool(self.known >> seat & 1)

    def seen_by(self, seats: int) -> "Piece":
        return Piece(self.card, self.known | seats, self.face_down)

    def kept_by(self, seats: int) -> "Piece":
        """Forgotten by everyone else."""
        return Piece(self.card, self.known & seats, self.face_down)

    def held_by(self, seat: int) -> "Piece":
        return Piece(self.card, self.known | 1 << seat)

    def turned_down(self) -> "Piece":
        return Piece(self.card, self.known, face_down=True)

    @property
    def shown(self) -> Card | None:
        """What someone looking at it on a pile sees."""
        return None if self.face_down else self.card

    def __str__(self) -> str:
        return f"{self.card}*" if self.face_down else str(self.card)


class Spot(NamedTuple):
    """One list of cards: a pile, the deck, one seat's hand or objectives, or the cards out of the game."""

    zone: Zone
    seat: int | None = None


class Layout(Struct):
    """Every list is top first."""

    hands: list[list[Piece]]
    objectives: list[list[Piece]]
    deck: list[Piece]
    piles: dict[Pile, list[Piece]]
    gone: list[Piece] = []
    made: list[Card] = []
    """Cards that Jokers have added to the game."""

    def __getitem__(self, spot: Spot) -> list[Piece]:
        if spot.seat is not None:
            return (self.hands if spot.zone is Zone.HAND else self.objectives)[spot.seat]
        if spot.zone is Zone.DECK:
            return self.deck
        return self.gone if spot.zone is Zone.GONE else self.piles[Pile(spot.zone)]

    def in_play(self) -> Iterator[Piece]:
        return chain(*self.hands, *self.objectives, self.deck, *self.piles.values())

    def copy(self) -> "Layout":
        return Layout(
            [list(hand) for hand in self.hands],
            [list(held) for held in self.objectives],
            list(self.deck),
            {pile: list(pieces) for pile, pieces in self.piles.items()},
            list(self.gone),
            list(self.made),
        )

    def draw(self, seat: int, up_to: int) -> None:
        hand, deck = self.hands[seat], self.deck
        while deck and len(hand) < up_to:
            hand.append(deck.pop(0).held_by(seat))

    def confuse_twins(self, seat: int, card: Card) -> None:
        """The first copy of this card is being laid. Whoever knew of one cannot tell that another is left."""
        hand = self.hands[seat]
        first, *twins = [index for index, piece in enumerate(hand) if piece.card == card]
        knew = hand[first].known
        for index in twins:
            hand[index], knew = hand[index].kept_by(knew), knew | hand[index].known

    def lose_track(self, spot: Spot, followers: int = NOBODY) -> None:
        """Cards here were mixed or taken unseen, so only their holder and these seats still know them."""
        if spot.seat is not None:
            followers |= 1 << spot.seat
        pieces = self[spot]
        pieces[:] = [piece.kept_by(followers) if piece.known else piece for piece in pieces]

    def notice_piles(self, open_piles: bool) -> None:
        """Everyone sees the face-up cards that are on show."""
        for pieces in self.piles.values():
            for depth, piece in enumerate(pieces if open_piles else pieces[:1]):
                if piece.known != EVERYONE and not piece.face_down:
                    pieces[depth] = Piece(piece.card, EVERYONE)

    def position(self) -> dict[str, Any]:
        return {
            "hands": [list(map(str, hand)) for hand in self.hands],
            "objectives": [list(map(str, held)) for held in self.objectives],
            "deck": list(map(str, self.deck)),
            **{pile.value: list(map(str, pieces)) for pile, pieces in self.piles.items()},
        }


class Position(Struct, forbid_unknown_fields=True):
    hands: list[list[str]]
    objectives: list[list[str]]
    deck: list[str] = []
    in_: list[str] = field(name="in", default_factory=list)
    out: list[str] = []
    missions: list[str] | None = None


def knowing_all(pieces: Iterable[Piece]) -> int:
    """The seats that know every one of these."""
    seats = EVERYONE
    for piece in pieces:
        seats &= piece.known
    return seats


def full_deck(decks: int) -> tuple[Card, ...]:
    return (*PACK, JOKER, JOKER) * decks


def deal(seats: int, rules: Rules, dice: Dice) -> Layout:
    """The cards that a short game has no turns for are set aside unseen."""
    cards = dice.shuffled(PACK * rules.decks)
    objectives = [[Piece(cards.pop(), 1 << seat)] for seat in range(seats)]
    deck = list(map(Piece, dice.shuffled(cards if rules.joker_each else cards + [JOKER] * 2 * rules.decks)))
    hands = [[Piece(JOKER, EVERYONE)] if rules.joker_each else [] for _ in range(seats)]
    layout = Layout(hands, objectives, deck, {Pile.IN: [], Pile.OUT: []})
    for seat in range(seats):
        layout.draw(seat, HAND_SIZE)
    kept = rules.turns(seats) - HAND_SIZE * seats
    layout.deck, layout.gone = deck[:kept], deck[kept:]
    return layout


def lay_out(raw: object, seats: int, rules: Rules) -> tuple[Layout, list[str] | None]:
    """A record's position, and the missions that it names."""
    position = read_position(raw, Position)
    check_per_seat("hands", len(position.hands), seats)
    check_per_seat("objectives", len(position.objectives), seats)
    layout = Layout(
        [_loose(hand, 1 << seat) for seat, hand in enumerate(position.hands)],
        [_loose(held, 1 << seat) for seat, held in enumerate(position.objectives)],
        _loose(position.deck, NOBODY),
        {Pile.IN: _piled(position.in_), Pile.OUT: _piled(position.out)},
    )
    check_supply((piece.card for piece in layout.in_play()), rules.pack(seats))
    if any(piece.card == JOKER for piece in chain(*layout.objectives)):
        raise MalformedError("A joker cannot be an objective.")
    return layout, position.missions


def _loose(texts: list[str], known: int) -> list[Piece]:
    return [Piece(parse_card(text), known) for text in texts]


def _piled(texts: list[str]) -> list[Piece]:
    return [
        Piece(parse_card(text[:-1]), face_down=True) if text.endswith("*") else Piece(parse_card(text), EVERYONE)
        for text in map(str.strip, texts)
    ]
