"""The noun phrases of a Joker effect: which players, which place, which cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from bot.engine.anomie.joker.effects import ANY, HELD, Aspect, Cards, Face, Match, Party, Pile, Place, Take, Who, Zone
from bot.engine.cards import ACE, BLACK, JACK, JOKER_RANK, KING, QUEEN, RANKS, RED, Suit
from bot.show.anomie.effect_grammar import Noun, noun, several
from bot.show.cards import SUIT_NAMES
from bot.show.language import _, npgettext, pgettext
from bot.show.text import listed


def is_several(who: Who | None) -> bool:
    """Whether this is certain to be more than one player."""
    return who in (Party.EACH, Party.OTHERS, Party.ALL_BUT_ACTOR) or (isinstance(who, tuple) and len(set(who)) > 1)


def _spared(match: Match) -> tuple[int, ...]:
    """The ranks that it leaves out, if they are so few that it is shorter to name those."""
    others = tuple({JOKER_RANK, *RANKS} - set(match.ranks))
    return others if len(others) <= 4 else ()


def _kind(match: Match, plural: bool) -> Noun:
    """What a card must be, such as "face-down red 7", leaving out any likeness to an objective."""
    number, suits = 2 if plural else 1, sorted(set(match.suits))
    if spared := _spared(match):
        head, but = _kind(structs.replace(match, ranks=()), plural), _kind(Match(ranks=spared), plural=True)
        return noun(pgettext("noun", "{head} other than {cards}"), plural, head=head, cards=but)
    # Translators: every message in the context "noun" may list its forms and gender; see docs/joker-effects.md.
    head = noun(npgettext("noun", "card", "cards", number), plural)
    if match.ranks:
        head = several([noun(_rank(rank, number), plural, n=rank) for rank in sorted(set(match.ranks))], "or")
    if tuple(suits) == RED:
        head = noun(npgettext("noun", "red {head}", "red {head}", number), plural, head=head)
    elif tuple(suits) == BLACK:
        head = noun(npgettext("noun", "black {head}", "black {head}", number), plural, head=head)
    elif suits and match.ranks:
        names = listed([_(SUIT_NAMES[suit]) for suit in suits], "or")
        head = noun(pgettext("noun", "{head} of {suits}"), plural, head=head, suits=names)
    elif suits:
        head = several([noun(_suit(suit, number), plural) for suit in suits], "or")
    if match.face:
        up = match.face is Face.UP
        head = noun(
            pgettext("noun", "face-up {head}") if up else pgettext("noun", "face-down {head}"), plural, head=head
        )
    return head


def _rank(rank: int, number: int) -> str:
    return {
        JOKER_RANK: npgettext("noun", "Joker", "Jokers", number),
        ACE: npgettext("noun", "Ace", "Aces", number),
        JACK: npgettext("noun", "Jack", "Jacks", number),
        QUEEN: npgettext("noun", "Queen", "Queens", number),
        KING: npgettext("noun", "King", "Kings", number),
        # Translators: a card from 2 to 10, as in "every 7" and "7s score double".
    }.get(rank, npgettext("noun", "{n}", "{n}s", number))


def _suit(suit: Suit, number: int) -> str:
    return {
        # Translators: this and the other suits are a card of that suit, as in "every heart".
        Suit.HEARTS: npgettext("noun", "heart", "hearts", number),
        Suit.DIAMONDS: npgettext("noun", "diamond", "diamonds", number),
        Suit.CLUBS: npgettext("noun", "club", "clubs", number),
        Suit.SPADES: npgettext("noun", "spade", "spades", number),
    }[suit]


def on_pile(cards: Noun, pile: Pile | None) -> Noun:
    if pile is None:
        return cards
    # Translators: where a card is laid, as in "lays a Queen on IN".
    return noun(pgettext("noun", "{head} on {pile}"), cards.plural, head=cards, pile=pile.name)


def is_sifted(cards: Cards) -> bool:
    """Whether these are told as "every heart in…" rather than as a whole place."""
    return cards.take is Take.ALL and (cards.match != ANY or cards.place.zone is Zone.ANYWHERE)


@dataclass(frozen=True)
class Nouns:
    """Phrases for the Joker of one seat."""

    names: Sequence[str]
    seat: int
    brief: bool = False
    """Whether to leave out small print."""
    actor: Noun | None = None
    """What to call the actor inside a rule or a dare."""
    in_rule: bool = False

    def noted(self, clause: str, note: str) -> str:
        """With a further sentence of small print."""
        return clause if self.brief else f"{clause}. {note}"

    def who(self, who: Who) -> Noun:
        if isinstance(who, tuple):
            return several([Noun(self.names[seat]) for seat in dict.fromkeys(who)])
        me = Noun(self.names[self.seat])
        actor = self.actor or noun(pgettext("noun", "whoever laid the last card"))
        if who in (Party.ME, Party.ACTOR):
            return me if who is Party.ME else actor
        message = {
            # Translators: every phrase for players takes a singular verb, so this is like "each player".
            Party.EACH: pgettext("noun", "everyone"),
            Party.OTHERS: pgettext("noun", "everyone but {who}"),
            Party.LEFT: pgettext("noun", "the player on {who}'s left"),
            Party.RIGHT: pgettext("noun", "the player on {who}'s right"),
            Party.MOST_POINTS: pgettext("noun", "whoever has the most points"),
            Party.LEAST_POINTS: pgettext("noun", "whoever has the fewest points"),
            Party.MOST_CARDS: pgettext("noun", "whoever holds the most cards"),
            Party.LEAST_CARDS: pgettext("noun", "whoever holds the fewest cards"),
            Party.OWNER: pgettext("noun", "the same player"),
            Party.OWNERS_LEFT: pgettext("noun", "the player to their left"),
            Party.OWNERS_RIGHT: pgettext("noun", "the player to their right"),
            Party.ALL_BUT_ACTOR: pgettext("noun", "everyone but {who}"),
            Party.ACTORS_LEFT: pgettext("noun", "the player after {who}"),
            Party.CHOSEN: pgettext("noun", "a player of {who}'s choice"),
            Party.ACTORS_RIGHT: pgettext("noun", "the player before {who}"),
        }[who]
        if self.in_rule and who is Party.ACTORS_LEFT:
            return noun(pgettext("noun", "the next player"))
        if who is Party.CHOSEN and self.actor:
            return noun(pgettext("noun", "a player of their choice"))
        return noun(message, who=me if who in (Party.OTHERS, Party.LEFT, Party.RIGHT, Party.CHOSEN) else actor)

    def any_of(self, who: Who) -> Noun:
        if isinstance(who, tuple):
            return several([self.who((seat,)) for seat in dict.fromkeys(who)], "or")
        if who is Party.EACH:
            return noun(pgettext("noun", "anyone"))
        if is_several(who):
            but = self.who(Party.ME if who is Party.OTHERS else Party.ACTOR)
            return noun(pgettext("noun", "anyone but {who}"), who=but)
        return self.who(who)

    def first_of(self, who: Who) -> Noun:
        return noun(pgettext("noun", "the first of {who}"), who=self.who(who)) if is_several(who) else self.who(who)

    def whose(self, who: Who, thing: Noun | str) -> Noun:
        """One `thing` for each of these players."""
        head, owner = thing if isinstance(thing, Noun) else Noun(thing), self.who(who)
        if who is Party.EACH:
            message = pgettext("noun", "each player's {head}")
        elif who is Party.OTHERS:
            message, owner = pgettext("noun", "the {head} of each player but {who}"), self.who(Party.ME)
        elif owner.plural:
            message = pgettext("noun", "the {head} of each of {who}")
        elif who is Party.ME or isinstance(who, tuple) or (who is Party.ACTOR and self.in_rule):
            message = pgettext("noun", "{who}'s {head}")
        else:
            message = pgettext("noun", "the {head} of {who}")
        return noun(message, head.plural, head=head, who=owner)

    def place(self, place: Place) -> Noun:
        zone, who = place.zone, place.who
        if zone is Zone.HAND and who:
            # Translators: this, "objectives" and "final score" fill "{who}'s {head}". Put any article here.
            return self.whose(who, noun(pgettext("noun", "hand")))
        if zone is Zone.OBJECTIVES and who:
            return self.whose(who, noun(pgettext("noun", "objectives"), plural=True))
        if zone is Zone.LAID and who:
            return noun(pgettext("noun", "the last card laid by {who}"), who=self.any_of(who))
        if self.brief and zone in (Zone.IN, Zone.OUT):
            return Noun(zone.name)
        message = {
            Zone.PILES: pgettext("noun", "each pile"),
            Zone.BIGGER_PILE: pgettext("noun", "the bigger pile (if there is one)"),
            Zone.SMALLER_PILE: pgettext("noun", "the smaller pile (if there is one)"),
            Zone.DECK: pgettext("noun", "the deck"),
            Zone.GONE: pgettext("noun", "the cards out of the game"),
            Zone.ANYWHERE: pgettext("noun", "the piles, deck and hands"),
            Zone.NEW: pgettext("noun", "a new pack"),
            Zone.LAID: pgettext("noun", "that card") if self.in_rule else pgettext("noun", "the last card laid"),
        }.get(zone, pgettext("noun", "the {pile} pile"))
        return noun(message, zone is Zone.GONE, pile=zone.name)

    def cards(self, cards: Cards) -> Noun:
        place, take, count = cards.place, cards.take, cards.count
        if cards.rest:
            spared = self.cards(structs.replace(cards, rest=False))
            return noun(
                pgettext("noun", "every {head} {there} except {cards}"),
                head=self.kind_of(cards.match),
                there=self._among(Cards(place), self.place(place)),
                cards=spared,
            )
        if take is Take.ALL and not is_sifted(cards):
            return self._whole(place)
        plural = take is Take.HALF or (take is not Take.ALL and count > 1)
        where, picker = self.place(place), self.first_of(cards.picker)
        if cards.picker is Party.OWNER and place.who is not None:
            picker = noun(pgettext("noun", "that player")) if is_several(place.who) else self.who(place.who)
        if take is Take.ALL and place.zone is Zone.PILES:
            where = self._whole(place)
        head = self.kind_of(cards.match, plural)
        parts = {"head": head, "n": count, "place": where, "picker": picker, "there": self._among(cards, where)}
        return noun(_selection(cards), plural and take is not Take.HALF, **parts)

    def kind_of(self, match: Match, plural: bool = False) -> Noun:
        head = _kind(match, plural)
        if match.like is None:
            return head
        if match.whose is Party.EACH:
            objective = noun(pgettext("noun", "any objective"))
        elif is_several(match.whose):
            objective = noun(pgettext("noun", "any objective held by {who}"), who=self.who(match.whose))
        else:
            objective = self.whose(match.whose, noun(pgettext("noun", "objective")))
        message = {
            Aspect.SUIT: pgettext("noun", "{head} of the same suit as {objective}"),
            Aspect.COLOUR: pgettext("noun", "{head} of the same colour as {objective}"),
            Aspect.RANK: pgettext("noun", "{head} of the same rank as {objective}"),
        }[match.like]
        return noun(message, plural, head=head, objective=objective)

    def one(self, match: Match) -> Noun:
        """Such as "a Queen". Each rank of a list has its own article, since their genders may differ."""
        ranks = [] if _spared(match) else sorted(set(match.ranks))
        if len(ranks) > 1 and match == Match(ranks=match.ranks):
            return several([self.one(Match(ranks=(rank,))) for rank in ranks], "or")
        plain = not match.face and set(match.suits) not in (set(RED), set(BLACK))
        vowel = plain and min(ranks, default=None) in (ACE, 8)
        # Translators: English has "an" before Ace and 8. Translate both alike.
        message = pgettext("noun", "an {head}") if vowel else pgettext("noun", "a {head}")
        return noun(message, head=self.kind_of(match))

    def in_a_rule(self) -> "Nouns":
        return replace(self, actor=noun(pgettext("noun", "that player")), in_rule=True)

    def _whole(self, place: Place) -> Noun:
        hands = place.zone is Zone.HAND
        if place.zone is Zone.PILES:
            return noun(pgettext("noun", "both piles"), plural=True)
        if place.zone not in HELD or place.who is None or not is_several(place.who):
            return self.place(place)
        if place.who is Party.EACH:
            return noun(pgettext("noun", "all hands") if hands else pgettext("noun", "all objectives"), plural=True)
        things = noun(pgettext("noun", "hands") if hands else pgettext("noun", "objectives"))
        return noun(pgettext("noun", "the {head} of {who}"), True, head=things, who=self.who(place.who))

    @staticmethod
    def _among(cards: Cards, where: Noun) -> str:
        if cards.take in (Take.TOP, Take.BOTTOM) and cards.match == ANY:
            # Translators: this, "among {place}" and "in {place}" fill {there}, as in "the top card {there}".
            return pgettext("where", "of {place}").format(place=where)
        among = cards.place.zone in (Zone.OBJECTIVES, Zone.GONE)
        return (pgettext("where", "among {place}") if among else pgettext("where", "in {place}")).format(place=where)


def _selection(cards: Cards) -> str:
    count, one_card = cards.count, len(cards.match.suits) == len(cards.match.ranks) == 1
    match cards.take:
        case Take.ALL if one_card and cards.place.zone is Zone.NEW:
            # Translators: in this and the next seven, {head} is a kind of card, such as "card", "red 7" or "Queens".
            return pgettext("noun", "a new {head}")
        case Take.ALL:
            return pgettext("noun", "every {head} {there}")
        case Take.HALF:
            return pgettext("noun", "a random half (rounded down) of the {head} {there}")
        case Take.RANDOM:
            return npgettext("noun", "a random {head} from {place}", "{n} random {head} from {place}", count)
        case Take.PICKED:
            return npgettext(
                "noun",
                "one {head} from {place}, picked by {picker},",
                "{n} {head} from {place}, picked by {picker},",
                count,
            )
        case Take.TOP:
            return npgettext("noun", "the top {head} {there}", "the top {n} {head} {there}", count)
        case Take.BOTTOM:
            return npgettext("noun", "the bottom {head} {there}", "the bottom {n} {head} {there}", count)
        case Take.HIGHEST:
            return npgettext(
                "noun", "the highest {head} {there} (Aces high)", "the {n} highest {head} {there} (Aces high)", count
            )
        case Take.LOWEST:
            return npgettext(
                "noun", "the lowest {head} {there} (Aces high)", "the {n} lowest {head} {there} (Aces high)", count
            )
