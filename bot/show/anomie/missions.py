"""Missions in words."""

from bot.engine.anomie.missions import Mission

_WORDS = {
    Mission.ALL_BELOW_ZERO: ("Misery", "You win if everyone, you included, ends below zero."),
    Mission.NEIGHBOUR_LAST: (
        "Bad neighbour",
        "You win if {neighbour} ends with the fewest points; a tie counts.",
    ),
    Mission.TWO_THIRDS: (
        "Well-wisher",
        "You win if at least two thirds of the others fulfil their missions.",
    ),
    Mission.ALONE_BELOW_ZERO: ("Martyr", "You win if you alone end below zero."),
}


def mission_title(mission: Mission) -> str:
    return _WORDS[mission][0]


def describe_mission(mission: Mission, neighbour_name: str) -> str:
    """One sentence for the mission's holder, whose left-hand neighbour at the deal is named."""
    return _WORDS[mission][1].format(neighbour=neighbour_name)
