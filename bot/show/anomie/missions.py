"""Missions in words."""

from bot.engine.anomie.missions import CLOSE, Mission
from bot.show.language import N_, _

_WORDS = {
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
    return _(_WORDS[mission][0])


def describe_mission(mission: Mission, neighbour_name: str) -> str:
    """One sentence for the mission's holder, whose left-hand neighbour at the deal is named."""
    return _(_WORDS[mission][1]).format(neighbour=neighbour_name, n=CLOSE)
