"""Anomie's rules, options and missions, as players read them."""

from collections.abc import Iterator, Sequence

from bot.engine.anomie.missions import CLOSE, Mission, neighbour
from bot.engine.anomie.options import OPTIONS
from bot.engine.options import Options, with_defaults
from bot.show.language import N_, _
from bot.show.presenter import OptionHelp, Page

PAGES = (
    Page(
        N_("Summary"),
        N_("""\
Anomie, by Cliff Hammett, is for 4 to 12 players. It is meant to be confusing and silly.

- You have a secret **objective** card, and a hand of three.
- On your turn, lay one card on the **IN** pile or the **OUT** pile, then draw.
- You want your objective's **suit** and **rank** in IN, and its **colour** and **rank** kept out of OUT. Hearts and \
diamonds are red; clubs and spades are black.
- Jacks, Queens, Kings and Aces have powers. A **Joker** lets you do anything at all, if the table allows it.

When the deck and all hands are empty, objectives are shown and both piles scored. **The highest score wins.**"""),
    ),
    Page(
        N_("Scoring"),
        N_("""\
Every card on the piles counts for everyone, whoever laid it and even if it is face down.

- **+1** for each card in IN of your objective's suit
- **+3** for each card in IN of its rank
- **−1** for each card in OUT of its colour (hearts and diamonds are red; clubs and spades are black)
- **−3** for each card in OUT of its rank

The lines add up, so one card can cost 4. Jokers score nothing. Several objectives add up, and none scores 0. The \
highest score wins even below zero, and ties share the win.

With **missions**, each player is also dealt a secret mission about the final scores, and everyone who fulfils theirs \
wins."""),
    ),
    Page(
        N_("Powers"),
        N_("""\
A power is optional, and works only as its card is laid. The opposite pile is the one that you did not lay on.

- **Jack:** move the top two cards of the opposite pile onto the Jack.
- **Queen:** another player takes the top three cards of the opposite pile into their hand.
- **King:** any player who holds cards, even you, puts their objective face down on a pile of their choice and draws \
a new one.
- **Ace:** another player's whole hand goes face down on the pile of your choice.
- **Joker:** one free move. Seize a hand, take twenty objectives, throw a pile out of the window: anything that can \
be defended as a single move and does not bring that Joker back to your hand."""),
    ),
    Page(
        N_("The Joker"),
        N_("""\
Type your move in plain words, or build it from menus. You see exactly what it would do before you **Propose** it. \
Anything that the bot cannot do can still be kept on the players' honour.

- The other people at the table vote: can this be defended as one move? It stands unless more object than allow. A \
move that hands out points, changes what cards are worth or ends the game needs more to allow than object, and leaving \
no card to play is ending it.
- The vote is a show of hands: no ballot is seen until it closes, and then the verdict names who objected.
- Where only one or two other people can vote, the computers vote too. They allow a single move of cards or turns, \
whomever it hurts, and abstain on all else.
- Alone with computers, any move stands. After three refusals, or if you give up, the Joker does nothing.
- The Joker is held aside while its move happens, and then lands on its pile.
- Hidden cards and dice are settled after the vote. A player picked by score is not named until the ending.
- Changes to scores apply to the final score, in the order played. Destroyed cards do not score.
- A moderator may strike the words or correct the effect, but never on their own move. One who is not playing may \
also allow or refuse it outright.

Limits: 300 characters, 5 chained moves (12 in a spree), 1000 points, 10 times a score, 2 skipped or extra turns, a \
hand size of 10, 20 changes to what cards are worth, and 216 cards in play."""),
    ),
    Page(
        N_("Rules and dares"),
        N_("""\
A Joker can leave something behind. Up to 12 rules and dares are in force at once, and all are public.

- **Rules and delays** fire in the order made, after a card's power and before its player draws. What a rule does \
never sets off a rule.
- **Restrictions** say which cards may be laid where. One that would leave you no move gives way for that turn.
- **Conditions** on hidden cards stay secret if they only change final scores. Otherwise the preview warns of what \
they would give away.
- **Dares** name a stake. Anyone may **Claim** that a player has earned it, and the others vote as on a Joker, \
except that somebody must allow it. Whoever is accused has no vote on their own forfeit, unless nobody else could \
vote. You may have three claims on a dare refused. Unclaimed, it lapses at the end.
- **Swapped seats** change only the order of play. Someone who **sits out** still scores and votes, and the last \
player left plays on.
- **Taking back** a card does not undo its power.
- **House rules** are typed before the deal. They act as a Joker's would, and belong to nobody."""),
    ),
    Page(
        N_("Rulings"),
        N_("""\
Where the designer's text is silent or unclear, we rule as follows.

- **Seats** are drawn at random. Left is the next seat in the order of play.
- **Drawing:** only the player whose turn it is draws, after the power, up to three cards.
- **An empty hand** draws at the start of its turn. With the deck empty, that player is passed over, but still scores \
and votes.
- **Party:** once the deck is gone, an empty hand draws from the cards set aside until its player has laid four.
- **The end** is checked after the power. Final objectives stay out of the piles.
- **Public:** each play; each pile's size, top card and number of face-down cards; the sizes of the deck and hands; \
how many objectives each holds. There are no running scores.
- **Powers** work whole or not at all. A short pile gives what it has.
- **Jack:** the cards keep their order, and face-down ones stay unseen.
- **Queen:** only the victim sees face-down cards. An empty-handed player may be the victim.
- **King:** with the deck empty, the new objective is a random card from the victim's hand. A joker is never drawn; \
with nothing else to draw, the old objective stays.
- **Ace:** the victim must hold cards, and nobody else sees them.
- **Scoring** follows the designer's table, though his summary speaks of wanting the opposite colour in OUT.
- **No endless game:** after 162 turns for each deck, or 500 effects, Queens and Jokers lose their powers and all \
rules lapse. A closed pile that would leave a player no move stays open.
- **Missions:** zero is not below zero; your neighbour is the player on your left at the deal, and a tie for fewest \
counts; those who rely on the others' missions fail if they rely only on each other. From six players up, the \
designer's Martyr and Well-wisher are close to hopeless. Those of ours that would be are not dealt."""),
    ),
)

OPTION_HELP = {
    "decks": OptionHelp(N_("Decks"), N_("One deck or two. Automatic is two from six players up.")),
    "open_piles": OptionHelp(N_("Open piles"), N_("All face-up cards in both piles are on show. Always on with runs.")),
    "runs": OptionHelp(
        N_("Runs"),
        N_("Jacks and Queens take from anywhere in an open pile: their fixed number, or any run."),
        {"fixed": N_("fixed"), "any": N_("any")},
    ),
    "joker": OptionHelp(
        N_("Joker"),
        N_("One move, or a spree of as many moves as its player can make against the clock."),
        {"one_move": N_("one move"), "spree": N_("spree")},
    ),
    "spree_seconds": OptionHelp(N_("Spree seconds"), N_("How long a Joker spree lasts.")),
    "missions": OptionHelp(
        N_("Missions"),
        N_("Secret missions decide who wins: the designer's classic four, or all."),
        {"classic": N_("classic"), "all": N_("all")},
    ),
    "joker_vote": OptionHelp(
        N_("Joker vote"),
        N_("Who judges a Joker: a majority of the table, or the host or a moderator."),
        {"majority": N_("majority"), "moderator": N_("moderator")},
    ),
    "joker_reach": OptionHelp(
        N_("Joker reach"),
        N_("Anything, or cards only: no changing scores, values or the game's end."),
        {"anything": N_("anything"), "cards": N_("cards")},
    ),
    "joker_deal": OptionHelp(
        N_("Joker deal"),
        N_("Jokers are shuffled into the deck, or everyone starts with one."),
        {"deck": N_("in the deck"), "each": N_("one each")},
    ),
    "length": OptionHelp(
        N_("Length"),
        N_("The whole deck, or a short game of about five turns each."),
        {"full": N_("full"), "short": N_("short")},
    ),
}

# Tests check that each of these can be read in every language.
# Translators: examples of what a player might type. Write them as a player of your language would.
JOKERS = (
    N_("everyone pass your hand to the left"),
    N_("seize a hand"),
    N_("every queen costs its player 4"),
    N_("burn the OUT pile"),
)
HOUSE_RULES = (N_("spades count double"), N_("every queen costs its player 4"))

_MISSIONS = {
    Mission.ALL_BELOW_ZERO: (N_("Misery"), N_("You win if everyone, you included, ends below zero.")),
    Mission.NEIGHBOUR_LAST: (
        N_("Bad neighbour"),
        N_("You win if {neighbour} ends with the fewest points; a tie counts."),
    ),
    Mission.TWO_THIRDS: (N_("Well-wisher"), N_("You win if at least two thirds of the others fulfil their missions.")),
    Mission.ALONE_BELOW_ZERO: (N_("Martyr"), N_("You win if you alone end below zero.")),
    Mission.NEIGHBOUR_FIRST: (N_("Kingmaker"), N_("You win if {neighbour} ends with the most points; a tie counts.")),
    Mission.RUNNER_UP: (N_("Silver medal"), N_("You win if exactly one player ends with more points than you.")),
    Mission.LAST: (N_("Wooden spoon"), N_("You win if you end with the fewest points; a tie counts.")),
    Mission.NEAREST_ZERO: (N_("Nihilist"), N_("You win if nobody ends nearer to zero than you.")),
    Mission.IN_BETWEEN: (
        N_("Piggy in the middle"),
        N_("You win if you end above one of the two players beside you and below the other."),
    ),
    Mission.ABOVE_BOTH: (
        N_("Tall poppy"),
        N_("You win if you end with more points than both of the players beside you."),
    ),
    Mission.CLOSE_TO_NEIGHBOUR: (N_("Shadow"), N_("You win if you end within {n} points of {neighbour}.")),
    Mission.ACROSS_ZERO: (
        N_("Seesaw"),
        N_("You win if you and {neighbour} end on opposite sides of zero; zero is on neither."),
    ),
    Mission.TIED: (N_("Dead heat"), N_("You win if you end on exactly the same score as another player.")),
    Mission.MOST_ABOVE_ZERO: (
        N_("Good times"),
        N_("You win if at least three quarters of the players end above zero."),
    ),
}


def mission_title(mission: Mission) -> str:
    return _(_MISSIONS[mission][0])


def mission_card(mission: Mission, names: Sequence[str], seat: int, quoted: bool = False) -> str:
    """It addresses its holder, so anyone else reads it `quoted`."""
    words = _(_MISSIONS[mission][1]).format(neighbour=names[neighbour(seat, len(names))], n=CLOSE)
    return f"**{mission_title(mission)}:** " + (_("“{words}”").format(words=words) if quoted else words)


def clashes(options: Options) -> Iterator[str]:
    """The options that contradict each other, and which one gives way."""
    defaults = with_defaults(OPTIONS, {})
    changed = {name for name, value in options.items() if value != defaults.get(name)}
    if options.get("open_piles") == "off" and "runs" in changed:
        yield _("Runs need open piles, so the piles are open. To close them, set runs to off.")
    if "spree_seconds" in changed and "joker" not in changed:
        yield _("Spree seconds have no effect while a Joker is one move. To use them, set joker to spree.")
