"""Bleeder's tutorial: six turns, with all four cards of six ranks."""

from bot.show.language import N_
from bot.show.presenter import Beat, Lesson

BANDAGES = ("0 play 7C", "0 play 7S", "0 play 4D")

LESSON = Lesson(
    position={
        "hands": [
            ["7H", "7C", "4D", "KH", "KC", "7S"],
            ["4H", "7D", "2H", "4S", "KD", "2C"],
            ["9S", "4C", "9H", "QS", "9D", "QC"],
            ["KS", "2S", "QH", "9C", "2D", "QD"],
        ]
    },
    options={"wounds_to_close": 3},
    # Translators: in this lesson, write cards with your own rank letters. {1}, {2} and {3} are players' names.
    welcome=N_(
        "You and three others are paramedics, and you win or lose together. Every **heart** is a wound, and "
        "the other cards of its rank are its **bandages**. In this short game, close three wounds to win."
    ),
    beats=(
        Beat(
            say=N_("Each turn, all four play one card in secret. Start with a wound: tap **7♥**."),
            wanted=("0 signal heart",),
            otherwise=N_("A bandage would be wasted now, and a heart needs a warning. Tap **7♥**."),
            replies=("1 signal heart", "2 signal nothing_safe", "3 signal nothing_safe"),
        ),
        Beat(
            say=N_(
                "Picking a heart tells the team that one is coming, but never which. {1} plans one too, and two in a "
                "turn are safe. Lock in your **7♥**."
            ),
            wanted=("0 play 7H",),
            otherwise=N_(
                "Save that one. You hold two bandages for the 7, so it is the best wound to open: tap **7♥**."
            ),
            replies=("1 play 4H", "2 play 9S", "3 play KS"),
            after=N_(
                "Two wounds are open. {2} and {3} played bandages for wounds that were not open yet, so those "
                "are **wasted**. A wound needs two of its three bandages, so it can spare only one."
            ),
        ),
        Beat(
            say=N_("Now treat a wound. A green card can do no harm, so tap any of them."),
            wanted=BANDAGES,
            otherwise=N_(
                "Keep your Kings for later. The 7 and the 4 are bleeding now, so tap **7♣**, **7♠** or **4♦**."
            ),
            replies=("1 play 7D", "2 play 4C", "3 play 2S", "1 signal heart", "2 signal heart"),
            after=N_("Two bandages **close** a wound, whoever plays them. That is one of the three that you need."),
        ),
        Beat(
            say=N_("{1} and {2} both signal a heart, so there is no room for yours. Bandage a wound instead."),
            wanted=BANDAGES,
            otherwise=N_(
                "A third heart would nick an artery, and the King has no wound to bandage yet. Tap a 7 or the 4."
            ),
            replies=("1 play 2H", "2 play 9H", "3 play QH"),
            after=N_(
                "{3} played a heart without a word. Three hearts in one turn nick an **artery**, and none of "
                "those wounds can ever be closed. This is why you signal!"
            ),
        ),
        Beat(
            say=N_("Only the King is left to open, and its bandages are waiting. Play **K♥**."),
            wanted=("0 play KH",),
            otherwise=N_("The team cannot bandage the King until you open it. Tap **K♥**."),
            replies=("1 play 4S", "2 play QS", "3 play 9C"),
            after=N_(
                "Two bandages for the King are still in hand, and every card gets played in the end. "
                "So the win is certain."
            ),
        ),
    ),
    talk=("0 signal",),
    alone=N_("Play your last cards as you like, or tap **Finish now**."),
    farewell=N_("A real game has thirteen wounds, and you must close nine."),
)
