"""Anomie's variants."""

from msgspec import Struct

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
)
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
        )
