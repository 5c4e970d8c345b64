"""The noun phrases of a Joker effect: which players, which place, which cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.anomie.joker.effects import ANY, HELD, Cards, Match, Party, Place, Take, Who, Zone
from bot.engine.cards import BLACK, RED
from bot.show.cards import RANK_NAMES, SUIT_NAMES
from bot.show.text import listed

_COLOURS = {frozenset(RED): "red", frozenset(BLACK): "black"}
_PARTIES = {
    Party.LEFT: "the player on {me}'s left",
    Party.RIGHT: "the player on {me}'s right",
    Party.EACH: "everyone",
    Party.OTHERS: "everyone but {me}",
    Party.MOST_POINTS: "whoever has the most points",
    Party.LEAST_POINTS: "whoever has the fewest points",
    Party.MOST_CARDS: "whoever holds the most cards",
    Party.LEAST_CARDS: "whoever holds the fewest cards",
    Party.OWNER: "the same player",
    Party.OWNERS_LEFT: "the player to their left",
    Party.OWNERS_RIGHT: "the player to their right",
    Party.ME: "{me}",
}
_ZONES = {
    Zone.IN: "the IN pile",
    Zone.OUT: "the OUT pile",
    Zone.PILES: "each pile",
    Zone.BIGGER_PILE: "the bigger pile (if there is one)",
    Zone.SMALLER_PILE: "the smaller pile (if there is one)",
    Zone.DECK: "the deck",
    Zone.GONE: "the cards out of the game",
    Zone.ANYWHERE: "the piles, deck and hands",
    Zone.NEW: "a new pack",
    Zone.BACK: "the same places",
}


class Noun(NamedTuple):
    text: str
    plural: bool = False

    def does(self, singular: str, plural: str | None = None) -> str:
        """With a verb that agrees; a regular verb needs only its singular."""
        return f"{self.text} {(plural or singular.removesuffix('s')) if self.plural else singular}"


def is_several(who: Who | None) -> bool:
    """Whether this is certain to be more than one player."""
    return who in (Party.EACH, Party.OTHERS) or (isinstance(who, tuple) and len(set(who)) > 1)


def kind(match: Match, plural: bool = False) -> str:
    """What a card must be, such as "face-down red 7", leaving out any likeness to an objective."""
    s = "s" * plural
    colour = _COLOURS.get(frozenset(match.suits))
    ranks = [RANK_NAMES[rank] + s for rank in sorted(set(match.ranks))]
    noun = listed(ranks, "or") if ranks else f"card{s}"
    if colour:
        noun = f"{colour} {noun}"
    elif match.suits:
        suits = [SUIT_NAMES[suit] for suit in sorted(set(match.suits))]
        if ranks:
            noun = f"{noun} of {listed(suits, 'or')}"
        else:
            noun = listed([suit.removesuffix("s") + s for suit in suits], "or")
    return f"face-{match.face} {noun}" if match.face else noun


@dataclass(frozen=True)
class Nouns:
    """Phrases for the Joker of one seat."""

    names: Sequence[str]
    seat: int

    def who(self, who: Who) -> Noun:
        if isinstance(who, tuple):
            seats = dict.fromkeys(who)
            return Noun(listed([self.names[seat] for seat in seats]), len(seats) > 1)
        return Noun(_PARTIES[who].format(me=self.names[self.seat]))

    def whose(self, who: Who, thing: str) -> Noun:
        """One `thing` for each of these players."""
        if who is Party.EACH:
            return Noun(f"each player's {thing}")
        if who is Party.OTHERS:
            return Noun(f"the {thing} of each player but {self.names[self.seat]}")
        owner = self.who(who)
        if owner.plural:
            return Noun(f"the {thing} of each of {owner.text}")
        if who is Party.ME or isinstance(who, tuple):
            return Noun(f"{owner.text}'s {thing}")
        return Noun(f"the {thing} of {owner.text}")

    def place(self, place: Place) -> Noun:
        if place.zone in HELD and place.who is not None:
            objectives = place.zone is Zone.OBJECTIVES
            return Noun(self.whose(place.who, "objectives" if objectives else "hand").text, objectives)
        return Noun(_ZONES.get(place.zone, "nowhere"), place.zone is Zone.GONE)

    def cards(self, cards: Cards) -> Noun:
        place, count = cards.place, cards.count
        where = self.place(place).text
        if cards.take is Take.ALL and cards.match == ANY and place.zone is not Zone.ANYWHERE:
            return self._whole(place)
        one_card = len(cards.match.suits) == len(cards.match.ranks) == 1
        if cards.take is Take.ALL and one_card and place.zone is Zone.NEW:
            return Noun(f"a new {self.matching(cards.match)}")
        among = f"{'among' if place.zone in (Zone.OBJECTIVES, Zone.GONE) else 'in'} {where}"
        if cards.take is Take.ALL:
            among = "in both piles" if place.zone is Zone.PILES else among
            return Noun(f"every {self.matching(cards.match)} {among}")
        if cards.take is Take.HALF:
            return Noun(f"a random half (rounded down) of the {self.matching(cards.match, True)} {among}")
        plural = count > 1
        things = self.matching(cards.match, plural)
        if cards.take is Take.RANDOM:
            return Noun(f"{count if plural else 'a'} random {things} from {where}", plural)
        if cards.take is Take.PICKED:
            picker = self.who(cards.picker).text
            if cards.picker is Party.OWNER and place.who is not None:
                picker = "that player" if is_several(place.who) else self.who(place.who).text
            picker = f"the first of {picker}" if is_several(cards.picker) else picker
            return Noun(f"{count if plural else 'one'} {things} from {where}, picked by {picker},", plural)
        number = f"{count} " * plural
        if cards.take in (Take.TOP, Take.BOTTOM):
            among = f"of {where}" if cards.match == ANY else among
            return Noun(f"the {cards.take} {number}{things} {among}", plural)
        return Noun(f"the {number}{cards.take} {things} {among} (Aces high)", plural)

    def _whole(self, place: Place) -> Noun:
        things = "hands" if place.zone is Zone.HAND else "objectives"
        if place.zone is Zone.PILES:
            return Noun("both piles", plural=True)
        if place.who is Party.EACH:
            return Noun(f"all {things}", plural=True)
        if place.who is not None and is_several(place.who):
            return Noun(f"the {things} of {self.who(place.who).text}", plural=True)
        return self.place(place)

    def matching(self, match: Match, plural: bool = False) -> str:
        if match.like is None:
            return kind(match, plural)
        owner = self.who(match.whose).text
        objective = self.whose(match.whose, "objective").text
        if is_several(match.whose):
            objective = "any objective" if match.whose is Party.EACH else f"any objective held by {owner}"
        return f"{kind(match, plural)} of the same {match.like} as {objective}"
