"""Missions in words."""

from bot.engine.anomie.missions import CLOSE, Mission

_WORDS = {
    Mission.ALL_BELOW_ZERO: ("Misery", "everyone, you included, ends below zero"),
    Mission.NEIGHBOUR_LAST: ("Bad neighbour", "{neighbour} ends with the fewest points; a tie counts"),
    Mission.TWO_THIRDS: ("Well-wisher", "at least two thirds of the others fulfil their missions"),
    Mission.ALONE_BELOW_ZERO: ("Martyr", "you alone end below zero"),
    Mission.NEIGHBOUR_FIRST: ("Kingmaker", "{neighbour} ends with the most points; a tie counts"),
    Mission.RUNNER_UP: ("Silver medal", "exactly one player ends with more points than you"),
    Mission.LAST: ("Wooden spoon", "you end with the fewest points; a tie counts"),
    Mission.NEAREST_ZERO: ("Nihilist", "nobody ends nearer to zero than you"),
    Mission.IN_BETWEEN: (
        "Piggy in the middle",
        "you end above one of the two players beside you and below the other",
    ),
    Mission.ABOVE_BOTH: ("Tall poppy", "you end with more points than both of the players beside you"),
    Mission.CLOSE_TO_NEIGHBOUR: ("Shadow", f"you end within {CLOSE} points of {{neighbour}}"),
    Mission.ACROSS_ZERO: ("Seesaw", "you and {neighbour} end on opposite sides of zero; zero is on neither"),
    Mission.TIED: ("Dead heat", "you end on exactly the same score as another player"),
    Mission.MOST_ABOVE_ZERO: ("Good times", "at least three quarters of the players end above zero"),
}


def mission_title(mission: Mission) -> str:
    return _WORDS[mission][0]


def describe_mission(mission: Mission, neighbour_name: str) -> str:
    """One sentence for the mission's holder, whose left-hand neighbour at the deal is named."""
    return f"You win if {_WORDS[mission][1].format(neighbour=neighbour_name)}."
