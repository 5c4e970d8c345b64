"""Anomie's tutorial: a plain card, a Jack and a Joker."""

from bot.show.anomie.rules import JOKERS
from bot.show.language import N_
from bot.show.presenter import Beat, Lesson

LESSON = Lesson(
    position={
        "hands": [["9H", "JC", "JOKER"], ["5C", "7C", "3S"], ["4H", "10H", "6D"], ["7D", "AS", "2C"]],
        "objectives": [["7H"], ["QS"], ["5D"], ["10C"]],
        "deck": ["2H"],
    },
    welcome=N_(
        "Everyone has a secret **objective** card, and takes turns to lay a card on **IN** or **OUT**. "
        "At the end, cards like your objective score for you on IN, and against you on OUT."
    ),
    beats=(
        Beat(
            say=N_("Your objective is 7♥, so you want hearts and 7s on IN. Tap **IN** beside **9♥**."),
            midway=N_("Lay **9♥** on **IN**."),
            wanted=("0 play 9H in",),
            otherwise=N_("Save the Jack and the Joker for now. Tap **IN** beside **9♥**."),
            replies=("1 play 5C in", "2 play 4H out", "3 play 7D out"),
            after=N_("That is +1 for you. But on OUT, red cards are −1 and 7s are −3, so 4♥ and 7♦ would cost you 5."),
        ),
        Beat(
            say=N_("Jacks, Queens, Kings and Aces have **powers**. A Jack pulls two cards. Tap **IN** beside **J♣**."),
            midway=N_("Lay **J♣** on **IN**, and take the two cards."),
            wanted=("0 play JC in take",),
            otherwise=N_("That would leave 7♦ and 4♥ on OUT. Rescue them: tap **IN** beside **J♣**."),
            replies=("1 play 7C out", "2 play 10H out", "3 play AS in target 2 out"),
            after=N_(
                "Now those two are +4 in place of −5. But OUT has filled up again, and face-down cards score too."
            ),
        ),
        Beat(
            say=N_("Time for the **Joker**: one free move. Lay it on either pile, and type anything you can think of."),
            wanted=("0 play JOKER in free", "0 play JOKER out free"),
            otherwise=N_("You could, in a real game. Here, try the best part: the **Joker**'s free move."),
        ),
        Beat(
            say=N_("Write anything, such as “{example}”. Or pick from **Ideas**."),
            midway=N_("Any move will do. Once it says what you want, propose it."),
            wanted=("0 propose",),
            otherwise=N_("Doing nothing would waste the Joker, and no move is wrong here."),
            after=N_("Alone with computers, any move stands. At a table of friends, they vote on it."),
        ),
    ),
    alone=N_("The game ends when every card is down. The rest is up to you."),
    open_ended=True,
    example=JOKERS[3],
    farewell=N_("In a real game, watch what the others lay: it gives their objectives away."),
)
