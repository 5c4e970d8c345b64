"""Anomie's variants."""

from msgspec import Struct

from bot.engine.cards import JOKER, PACK, Card
from bot.engine.options import SWITCH, Option, Options, with_defaults

OPTIONS = (
    Option("decks", range(1, 3), None),
    Option("open_piles", SWITCH, "off"),
    Option("runs", ("off", "fixed", "any"), "off"),
    Option("joker", ("one_move", "spree"), "one_move"),
    Option("spree_seconds", range(10, 121), 10),
    Option("missions", ("off", "classic", "all"), "off"),
    Option("joker_vote", ("majority", "moderator"), "majority"),
    Option("joker_reach", ("anything", "cards"), "anything"),
    Option("joker_deal", ("deck", "each"), "deck"),
    Option("length", ("full", "short"), "full"),
)
RULES_VERSION = 3
"""What each version changed is in docs/records.md."""
SHORT_TURNS = 5
"""For each seat in a short game."""
PARTY_TURNS = 4
"""The fewest that a seat gets in a Party, for as long as there are cards set aside."""
TWO_DECKS_FROM = 6


class Rules(Struct, frozen=True):
    decks: int
    open_piles: bool
    runs: str
    spree: bool
    spree_seconds: int
    missions: str
    moderator_votes: bool
    cards_only: bool
    joker_each: bool = False
    short: bool = False

    @classmethod
    def of(cls, chosen: Options, seats: int) -> "Rules":
        options = with_defaults(OPTIONS, chosen)
        return cls(
            decks=int(options.get("decks", 2 if seats >= TWO_DECKS_FROM else 1)),
            open_piles=options["open_piles"] == "on" or options["runs"] != "off",
            runs=str(options["runs"]),
            spree=options["joker"] == "spree",
            spree_seconds=int(options["spree_seconds"]),
            missions=str(options["missions"]),
            moderator_votes=options["joker_vote"] == "moderator",
            cards_only=options["joker_reach"] == "cards",
            joker_each=options["joker_deal"] == "each",
            short=options["length"] == "short",
        )

    @property
    def party(self) -> bool:
        return self.joker_each and self.short

    def pack(self, seats: int) -> tuple[Card, ...]:
        """Every card that the game begins with."""
        return PACK * self.decks + (JOKER,) * (seats if self.joker_each else 2 * self.decks)

    def turns(self, seats: int) -> int:
        """The cards in the hands and the deck after the deal. Powers and Jokers make a game longer or shorter."""
        cards = len(self.pack(seats)) - seats
        return min(cards, SHORT_TURNS * seats) if self.short else cards
