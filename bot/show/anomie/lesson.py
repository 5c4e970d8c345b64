"""Anomie's tutorial: a plain card, a Jack and a Joker."""

from bot.show.lesson import Beat, Lesson

LESSON = Lesson(
    position={
        "hands": [["9H", "JC", "JOKER"], ["5C", "7C", "3S"], ["4H", "10H", "6D"], ["7D", "AS", "2C"]],
        "objectives": [["7H"], ["QS"], ["5D"], ["10C"]],
        "deck": ["2H"],
    },
    welcome="Everyone holds a secret **objective** card, and takes turns to lay a card on **IN** or **OUT**. "
    "At the end, cards like your objective score for you in IN, and against you in OUT. The highest score wins.",
    beats=(
        Beat(
            say="Your objective is 7♥, so each heart in IN is +1 for you, and each 7 is +3. Tap **9♥**, then **IN**.",
            midway="Lay **9♥** on **IN**.",
            wanted=("0 play 9H in",),
            otherwise="Only a heart in IN scores for you just now, and the Jack and the Joker are worth saving. "
            "Tap **9♥**, then **IN**.",
            replies=("1 play 5C in", "2 play 4H out", "3 play 7D out"),
            after="That is +1 for you, and you have drawn a new card. But in OUT, each heart or diamond is −1 "
            "and each 7 is −3. So that 4♥ and 7♦ would cost you 5.",
        ),
        Beat(
            say="Jacks, Queens, Kings and Aces have **powers**. A Jack drags the top two cards of the other pile "
            "onto its own. Tap **J♣**.",
            midway="Lay **J♣** on **IN**, then tap **Take them**.",
            wanted=("0 play JC in take",),
            otherwise="That would leave 7♦ and 4♥ in OUT, costing you 5. "
            "Rescue them: tap **J♣**, then **IN**, then **Take them**.",
            replies=("1 play 7C out", "2 play 10H out", "3 play AS in target 2 out"),
            after="In IN, those two cards are +4 in place of −5. But OUT has filled up again, and {3}'s Ace has "
            "added a card face down. It will score too.",
        ),
        Beat(
            say="Time for the **Joker**: one free move, anything that you can think of. Tap it.",
            midway="Lay the **Joker** on either pile, then tap **Make a free move**.",
            wanted=("0 play JOKER in free", "0 play JOKER out free"),
            otherwise="You could, in a real game. Here, try the best part: "
            "tap **Joker**, then a pile, then **Make a free move**.",
        ),
        Beat(
            say="Write anything, such as “burn the OUT pile” or “I steal {1}'s hand”. Or pick from **Ideas**.",
            midway="Any move will do. Once its preview shows what you want to happen, tap **Propose**.",
            wanted=("0 propose",),
            otherwise="Doing nothing would waste the Joker, and no move is wrong here. Write one or pick one, "
            "then tap **Propose**.",
            after="Your move stands, since computers do not vote. At a real table the other people do, on one "
            "question: can it be defended as a single move?",
        ),
    ),
    alone="The game ends when every card is down. The rest is up to you.",
    open_ended=True,
    farewell="In a real game, watch what the others lay: it gives their objectives away.",
)
