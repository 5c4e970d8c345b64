"""Anomie's rules and options, as players read them."""

from bot.engine.anomie.joker import effects as fx
from bot.show.presenter import OptionHelp, Page

PAGES = (
    Page(
        "Summary",
        """\
Anomie, by Cliff Hammett, is for 4 to 12 players. It is meant to be confusing and silly.

- You have a secret **objective** card, and a hand of three.
- On your turn, lay one card on the **IN** pile or the **OUT** pile, then draw.
- You want your objective's **suit** and **rank** in IN, and its **colour** and **rank** kept out of OUT. Hearts and \
diamonds count as one colour, and clubs and spades as the other.
- Jacks, Queens, Kings and Aces have powers. A **Joker** lets you do anything at all, if the table allows it.

When the deck and all hands are empty, objectives are shown and both piles scored. **The highest score wins.**""",
    ),
    Page(
        "Scoring",
        """\
Every card on the piles counts for everyone, whoever laid it and even if it is face down.

- **+1** for each card in IN of your objective's suit
- **+3** for each card in IN of its rank
- **−1** for each card in OUT of its colour (hearts and diamonds are red; clubs and spades are black)
- **−3** for each card in OUT of its rank

The lines add up, so one card can cost 4. Jokers score nothing. Several objectives add up, and none scores 0. The \
highest score wins even below zero, and ties share the win.

With **missions**, each player is also dealt a secret mission about the final scores, and everyone who fulfils theirs \
wins.""",
    ),
    Page(
        "Powers",
        """\
A power is optional, and works only as its card is laid. The opposite pile is the one that you did not lay on.

- **Jack:** move the top two cards of the opposite pile onto the Jack.
- **Queen:** another player takes the top three cards of the opposite pile into their hand.
- **King:** any player who holds cards, even you, puts their objective face down on a pile of their choice and draws \
a new one.
- **Ace:** another player's whole hand goes face down on the pile of your choice.
- **Joker:** one free move. Seize a hand, take twenty objectives, throw a pile out of the window: anything that can \
be defended as a single move and does not bring that Joker back to your hand.""",
    ),
    Page(
        "The Joker",
        f"""\
Type your move in plain words, or build it from menus. You see exactly what it would do before you **Propose** it. \
Anything that the bot cannot do can still be a house rule or a dare, on the players' honour.

- The other people at the table vote in secret: can this be defended as one move? It stands unless more object than \
allow. A move that hands out points or ends the game needs more to allow than object, and leaving no card to play \
is ending it.
- Alone with computers, any move stands. After three refusals, or if you give up, the Joker does nothing.
- The Joker is held aside while its move happens, and then lands on its pile.
- Hidden cards and dice are settled after the vote. A player picked by score is not named until the ending.
- Changes to scores apply to the final score, in the order played. Destroyed cards do not score.
- A moderator may strike the words or correct the effect, but never on their own move. One who is not playing may \
also allow or refuse it outright.

Limits: {fx.MAX_TEXT} characters, {fx.MAX_EFFECTS} chained moves ({fx.MAX_SPREE_EFFECTS} in a spree), \
{fx.MAX_POINTS} points, {fx.MAX_FACTOR} times a score, {fx.MAX_TURNS} skipped or extra turns, a hand size of \
{fx.MAX_HAND_SIZE}, {fx.MAX_VALUES} changes to what cards are worth, and {fx.MAX_CARDS} cards in play.""",
    ),
    Page(
        "Rulings",
        """\
Where the designer's text is silent or unclear, we rule as follows.

- **Seats** are drawn at random. Left is the next seat in the order of play.
- **Drawing:** only the player whose turn it is draws, after the power, up to three cards.
- **An empty hand** draws at the start of its turn. With the deck empty, that player is passed over, but still scores \
and votes.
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
- **No endless game:** after 162 turns for each deck, Queens and Jokers lose their powers. A closed pile that would \
leave a player no move stays open.
- **Missions:** zero is not below zero; your neighbour is the player on your left at the deal, and a tie for fewest \
counts; those who rely on the others' missions fail if they rely only on each other.""",
    ),
)

OPTION_HELP = {
    "decks": OptionHelp("Decks", "One deck or two. Automatic is two from six players up."),
    "open_piles": OptionHelp("Open piles", "All face-up cards in both piles are on show. Always on with runs."),
    "runs": OptionHelp("Runs", "Jacks and Queens take from anywhere in an open pile: their fixed number, or any run."),
    "joker": OptionHelp("Joker", "One move, or a spree of as many moves as its player can make against the clock."),
    "spree_seconds": OptionHelp("Spree seconds", "How long a Joker spree lasts."),
    "missions": OptionHelp("Missions", "Secret missions decide who wins: the designer's classic four, or all."),
    "joker_vote": OptionHelp("Joker vote", "Who judges a Joker: a majority of the table, or the host or a moderator."),
    "joker_reach": OptionHelp("Joker reach", "Anything, or cards only: no changing scores, values or the game's end."),
}
