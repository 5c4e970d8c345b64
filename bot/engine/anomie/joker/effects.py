"""The language of Joker effects: which players, which cards, and what happens to them.

Effects are plain data, logged as JSON, and each is one move. They describe cards and never name hidden ones.
"""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.engine.cards import Card, Suit

MAX_TEXT = 300
MAX_EFFECTS = 5
MAX_SPREE_EFFECTS = 12
MAX_TRANSFERS = 4
MAX_CARDS = 216
"""In play at once, newly made ones included."""
MAX_POINTS = 1000
MAX_FACTOR = 10
MAX_TURNS = 2
MAX_HAND_SIZE = 10
MAX_VALUES = 20
"""Changes to what cards are worth, in a whole game: each one slows every scoring."""
MAX_STANDING = 12
"""Rules, restrictions and dares in force at once."""
MAX_NESTED = 6
"""The effects in one rule, condition or dare, counting it and all that it holds."""
MAX_COUNTDOWN = 50
MAX_HOUSE_RULES = 5
MAX_STEPS = 500
"""Effects carried out, spree additions and cards picked in a game. With MAX_MADE, it bounds the work of a replay."""
MAX_MADE = 2 * MAX_CARDS
"""Cards newly made in a whole game."""
MAX_WORK = 40_000
"""Steps times the cards that the game has had. It bounds a replay of version 1, which had neither of those limits."""

Rank = Annotated[int, Meta(ge=0, le=13)]
Amount = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
Factor = Annotated[int, Meta(ge=-MAX_FACTOR, le=MAX_FACTOR)]
Turns = Annotated[int, Meta(ge=1, le=MAX_TURNS)]
Countdown = Annotated[int, Meta(ge=1, le=MAX_COUNTDOWN)]


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, repr_omit_defaults=True):
    pass


# Which players


class Party(StrEnum):
    """Players as seen from the Joker's seat. Left is next in the order of play. Ties all count."""

    ME = "me"
    LEFT = "left"
    RIGHT = "right"
    EACH = "each"
    OTHERS = "others"
    MOST_POINTS = "most_points"
    LEAST_POINTS = "least_points"
    MOST_CARDS = "most_cards"
    LEAST_CARDS = "least_cards"
    # These three are seen from whoever holds the cards being moved, and only say where they go or who picks.
    OWNER = "owner"
    OWNERS_LEFT = "owners_left"
    OWNERS_RIGHT = "owners_right"
    # These four are seen from whoever laid the last card, which in a rule is the card that set it off.
    # In a dare's stake they are seen from the player whom the claim names.
    ACTOR = "actor"
    ACTORS_LEFT = "actors_left"
    ACTORS_RIGHT = "actors_right"
    ALL_BUT_ACTOR = "all_but_actor"
    CHOSEN = "chosen"
    """Another player, named when the time comes by whoever set off the rule or earned the stake, or else by me."""


Who = Party | Annotated[tuple[int, ...], Meta(min_length=1, max_length=12)]
"""A party, or named seats."""

BY_SCORE = (Party.MOST_POINTS, Party.LEAST_POINTS)
BY_OWNER = (Party.OWNER, Party.OWNERS_LEFT, Party.OWNERS_RIGHT)
BY_ACTOR = {
    Party.ACTOR: Party.ME,
    Party.ACTORS_LEFT: Party.LEFT,
    Party.ACTORS_RIGHT: Party.RIGHT,
    Party.ALL_BUT_ACTOR: Party.OTHERS,
}
"""With what each is from the actor's own seat."""


# Places


class Pile(StrEnum):
    IN = "in"
    OUT = "out"

    @property
    def opposite(self) -> "Pile":
        return _OPPOSITE[self]


_OPPOSITE = {Pile.IN: Pile.OUT, Pile.OUT: Pile.IN}


class Zone(StrEnum):
    IN = "in"
    OUT = "out"
    PILES = "piles"
    BIGGER_PILE = "bigger_pile"
    SMALLER_PILE = "smaller_pile"
    """Neither pile is bigger or smaller on a tie."""
    DECK = "deck"
    HAND = "hand"
    OBJECTIVES = "objectives"
    GONE = "gone"
    """Out of the game."""
    ANYWHERE = "anywhere"
    """Only as a source: the piles, the deck and all hands, searched as one."""
    NEW = "new"
    """Only as a source: a fresh shuffled pack of 54, or as many as a count of cards needs."""
    BACK = "back"
    """Only as a destination: the very slots that the cards came from. It shuffles and flips in place."""
    LAID = "laid"
    """Only as a source: the last card laid, or the last that one player laid, while it lies face up on its pile."""


HELD = (Zone.HAND, Zone.OBJECTIVES)


class Place(Data, frozen=True):
    zone: Zone
    who: Who | None = None
    """Whose hand, objectives or last card; None elsewhere."""


# Which cards


class Face(StrEnum):
    UP = "up"
    DOWN = "down"


class Aspect(StrEnum):
    SUIT = "suit"
    COLOUR = "colour"
    RANK = "rank"


class Match(Data, frozen=True):
    """A card must pass every test that is set. Rank 0 is the joker; a colour is its two suits."""

    suits: Annotated[tuple[Suit, ...], Meta(max_length=4)] = ()
    ranks: Annotated[tuple[Rank, ...], Meta(max_length=14)] = ()
    face: Face | None = None
    like: Aspect | None = None
    """Shares this aspect with an objective of `whose`."""
    whose: Who = Party.ME

    def admits(self, card: Card, face_down: bool) -> bool:
        """The tests that need no objective."""
        return (
            (not self.suits or card.suit in self.suits)
            and (not self.ranks or card.rank in self.ranks)
            and (self.face is None or face_down == (self.face is Face.DOWN))
        )


ANY = Match()


class Take(StrEnum):
    ALL = "all"
    HALF = "half"
    """A random half, rounded down."""
    # The rest take `count` cards, or what there is.
    TOP = "top"
    BOTTOM = "bottom"
    RANDOM = "random"
    PICKED = "picked"
    HIGHEST = "highest"
    LOWEST = "lowest"


class Cards(Data, frozen=True):
    """Where a place is several (both piles, each hand), this many are taken from each."""

    place: Place
    take: Take = Take.ALL
    count: Annotated[int, Meta(ge=1, le=MAX_CARDS)] = 1
    match: Match = ANY
    picker: Who = Party.ME
    """Who chooses, seeing the candidates, when `take` is PICKED."""
    rest: bool = False
    """All the matching cards but those, as in "all but the top two"."""


class Order(StrEnum):
    KEPT = "kept"
    SHUFFLED = "shuffled"
    REVERSED = "reversed"


class Landing(StrEnum):
    TOP = "top"
    BOTTOM = "bottom"
    MIXED = "mixed"
    """Shuffled in with what is there."""


class Transfer(Data, frozen=True):
    """Cards going somewhere. Sent to several places, they are dealt round one at a time."""

    cards: Cards
    to: Place
    order: Order = Order.KEPT
    landing: Landing = Landing.TOP
    face: Face | None = None
    """On a pile. Unset, pile cards stay as they lie, objectives land face down and the rest face up."""
    apiece: bool = False
    """Take `count` cards for each destination, as in "everyone draws two"."""
    copy: bool = False
    """Send newly made twins and leave the cards where they are."""


# Conditions


class Compare(StrEnum):
    MORE = "more"
    FEWER = "fewer"
    EXACTLY = "exactly"
    MOST = "most"
    """Some, and no fewer than any player has in that kind of place."""
    FEWEST = "fewest"
    """No more than any player has there, which may be none."""


class Question(Data, frozen=True, tag_field="ask", tag=lambda name: name.lower()):
    pass


class Has(Question, frozen=True):
    """Compare how many of `cards` pass `match` with a number, or with a count of other cards. By default: do any?

    A face-down card on a pile passes no test of suit or rank here.
    """

    cards: Cards
    match: Match = ANY
    compare: Compare = Compare.MORE
    than: Annotated[int, Meta(ge=0, le=MAX_CARDS)] | Cards = 0


class Is(Question, frozen=True):
    """Whether any of `who` is one of `among`, as in "if I have the fewest points"."""

    who: Who
    among: Who


class Chance(Question, frozen=True):
    one_in: Annotated[int, Meta(ge=2, le=100)] = 2


Condition = Has | Is | Chance


# Operations


class Operation(Data, frozen=True, tag_field="do", tag=lambda name: name.lower()):
    pass


class MoveCards(Operation, frozen=True):
    """Transfers that happen at once, which gives swapping, rotating, dealing, shuffling and destroying."""

    transfers: Annotated[tuple[Transfer, ...], Meta(min_length=1, max_length=MAX_TRANSFERS)]


class Show(Operation, frozen=True):
    cards: Cards
    to: Who = Party.ME


class Points(Operation, frozen=True):
    """Add `amount` to final scores, times a die, a coin's sign or a count of cards if one is given."""

    who: Who
    amount: Amount
    payer: Who | None = None
    """Each of these pays the amount to each of `who`."""
    die: Annotated[int, Meta(ge=2, le=100)] | None = None
    coin: bool = False
    per: Cards | None = None


class Multiply(Operation, frozen=True):
    """Scale final scores by `times / over`, rounding towards zero."""

    who: Who
    times: Factor = 1
    over: Annotated[int, Meta(ge=1, le=MAX_FACTOR)] = 1


class SetScore(Operation, frozen=True):
    who: Who
    score: Amount


class SwapScores(Operation, frozen=True):
    """Where a side is several players, the first of them swaps."""

    who: Who
    other: Who


class PoolScores(Operation, frozen=True):
    """Each of them ends with the sum of all their scores."""

    who: Who


class CopyScore(Operation, frozen=True):
    """Set final scores to that of the first of `other`, divided by `over`, or with `add` add that to them."""

    who: Who
    other: Who
    add: bool = False
    over: Annotated[int, Meta(ge=1, le=MAX_FACTOR)] = 1


class LimitScore(Operation, frozen=True):
    """Final scores cannot end below this, or with `most` above it. It applies after every other change."""

    who: Who
    score: Amount = 0
    most: bool = False


class Worth(Operation, frozen=True):
    """Multiply what matching cards score for `who`, on one pile or one line of the scoring if given."""

    times: Factor
    match: Match = ANY
    pile: Pile | None = None
    line: Aspect | None = None
    who: Who = Party.EACH


class CountAs(Operation, frozen=True):
    """In scoring, every card of one suit, objectives too, counts as another."""

    suit: Suit
    counts_as: Suit


class Skip(Operation, frozen=True):
    who: Who
    turns: Turns = 1


class ExtraTurns(Operation, frozen=True):
    who: Who = Party.ME
    turns: Turns = 1


class Reverse(Operation, frozen=True):
    pass


class ClosePile(Operation, frozen=True):
    """`who` may not lay on this pile in their next turns, or with None for the rest of the game."""

    pile: Pile
    who: Who = Party.OTHERS
    turns: Countdown | None = 1


class EndGame(Operation, frozen=True):
    winner: Who | None = None
    """None leaves it to the scores."""


class LowestWins(Operation, frozen=True):
    pass


class OpenHand(Operation, frozen=True):
    who: Who


class Protect(Operation, frozen=True):
    """No King or Joker may change these players' objectives."""

    who: Who = Party.ME


class PowerOff(Operation, frozen=True):
    ranks: Annotated[tuple[Literal[0, 1, 11, 12, 13], ...], Meta(min_length=1, max_length=5)]


class HandSize(Operation, frozen=True):
    size: Annotated[int, Meta(ge=1, le=MAX_HAND_SIZE)]
    who: Who = Party.EACH


class HouseRule(Operation, frozen=True):
    """A rule or dare kept on the players' honour. Its words are stored outside the game; no card moves."""


class ShowScores(Operation, frozen=True):
    """Every score as it stands."""

    to: Who = Party.ME


class SwapSeats(Operation, frozen=True):
    """The first of each side change places in the order of play, keeping their cards."""

    who: Who
    other: Who


class SitOut(Operation, frozen=True):
    """They take no more turns, but still score and vote. The last player left plays on."""

    who: Who


class Borrow(Operation, frozen=True):
    """Use an Ace's, Jack's, Queen's or King's power now. All but the Jack's need a target."""

    power: Literal[1, 11, 12, 13]
    target: Who | None = None
    pile: Pile | None = None
    """The pile that the card counts as laid on, or an Ace's victim's hand goes on. Unset, it is this turn's pile."""


class Empower(Operation, frozen=True):
    """From now on, matching cards have this rank's power in place of their own."""

    match: Match
    power: Literal[0, 1, 11, 12, 13]


class Forbid(Operation, frozen=True):
    """`who` may not lay matching cards, or with `only` any others. It gives way on a turn where it leaves no move."""

    match: Match
    pile: Pile | None = None
    who: Who = Party.EACH
    turns: Countdown | None = None
    """Each player's next turns; None is for good."""
    only: bool = False


class Occasion(StrEnum):
    """What can be so of a card as it is laid, whichever card it is."""

    LAST_OF_GAME = "last_of_game"
    LAST_OF_HAND = "last_of_hand"
    """With nothing left to draw."""
    # These three compare it with the card laid before it.
    SAME_SUIT = "same_suit"
    SAME_COLOUR = "same_colour"
    SAME_RANK = "same_rank"


class When(Operation, frozen=True):
    """A standing rule: whenever `who` lays a matching card, on `pile` if one is given, `then` happens.

    A turn is a card laid, so "in 3 turns" is `nth=3, times=1`, and "on my next turn" is `who=ME, times=1`.
    """

    then: "Effects"
    match: Match = ANY
    pile: Pile | None = None
    who: Who = Party.EACH
    nth: Countdown = 1
    """The first such card to set it off."""
    times: Countdown | None = None
    """How often it can fire."""
    turns: Countdown | None = None
    """It lapses after this many turns, whoever takes them."""
    occasion: Occasion | None = None


class Repeal(Operation, frozen=True):
    """End the newest rule, restriction or dare in force that is about these cards, or with `every` all of them."""

    match: Match = ANY
    dares: bool = False
    """Only a dare will do."""
    every: bool = False

    def covers(self, rule: "Lasting") -> bool:
        about = ANY if isinstance(rule, Dare) else rule.match
        named = set(self.match.suits) <= set(about.suits) and set(self.match.ranks) <= set(about.ranks)
        return named and (isinstance(rule, Dare) or not self.dares)


class ForEach(Operation, frozen=True):
    """Do `then` once for each of `who`, who is its actor. With a condition, it picks players by what they hold."""

    then: "Effects"
    who: Who = Party.EACH


class If(Operation, frozen=True):
    condition: Condition
    then: "Effects"
    otherwise: "Effects" = ()


class Dare(Operation, frozen=True):
    """Anyone may claim that one of `who` has earned the stake, and the table votes. The words say what for."""

    stake: "Effects"
    who: Who = Party.EACH
    forfeit: bool = False
    """Whether the stake is a penalty, for breaking a rule or losing the dare, rather than a prize."""
    times: Countdown | None = 1
    """How many claims can succeed."""


# An effect joins the language through one of these groups, which decides whether it needs approval (see `check`).
# mypy then fails until `apply` carries it out and `bot.show.anomie.effects` has its words.
ScoreChange = Points | Multiply | SetScore | SwapScores | PoolScores | CopyScore | LimitScore
CardValue = Worth | CountAs
TurnChange = Skip | ExtraTurns | Reverse | ClosePile | SwapSeats | SitOut
Setting = LowestWins | OpenHand | Protect | PowerOff | HandSize | Empower
Look = Show | ShowScores
Lasting = When | Forbid | Dare
Lawmaking = Setting | Lasting | Repeal | HouseRule
Effect = MoveCards | Borrow | Look | ScoreChange | CardValue | TurnChange | Lawmaking | If | ForEach | EndGame
Effects = tuple[Effect, ...]
