"""What Discord's command picker says of each command. A game's own command is described by its presenter."""

from collections.abc import Mapping

from msgspec import Struct


class CommandHelp(Struct, frozen=True):
    """Discord allows 100 characters for each line."""

    line: str
    arguments: Mapping[str, str] = {}


COMMANDS = {
    "hand": CommandHelp("See your cards, privately."),
    "help": CommandHelp("What Freemove is, and its commands."),
    "rules": CommandHelp("How to play.", {"game": "By default, the game at this channel's table"}),
    "tutorial": CommandHelp("Learn a game by playing a short one, privately.", {"game": "Which game to learn"}),
    "table": CommandHelp("The table in this channel."),
    "table show": CommandHelp("Bring the board down, and see who is playing."),
    "table leave": CommandHelp("Leave. In a game, a computer takes your seat."),
    "table end": CommandHelp("End the table for everyone. For its host or a moderator."),
    "table pause": CommandHelp("Stop the clocks for a while. For the host or a moderator."),
    "table resume": CommandHelp("Carry on after a pause. For the host or a moderator."),
    "table invite": CommandHelp("Let someone join an invitation-only table. For its host.", {"player": "Who may join"}),
    "table remove": CommandHelp(
        "Remove a player for good. In a game this is a vote, unless you moderate.", {"player": "Who should go"}
    ),
    "replay": CommandHelp("Step through a finished game with every card face up."),
    "stats": CommandHelp("A player's record and this server's, by game and variant.", {"player": "By default, you"}),
    "export": CommandHelp("This server's results, Joker moves and ratings, as CSV."),
    "preferences": CommandHelp("Turn your DMs, pictures and hints on or off."),
    "privacy": CommandHelp("What is stored about you, and how to erase it."),
    "settings": CommandHelp(
        "This server's moderators, game channels and default options.",
        {
            "moderator_role": "A role that moderates tables, besides people who can manage messages",
            "hold_words": "Hold what players type for a Joker until a moderator releases it",
            "game_channel": "Add a channel to those where tables may be opened, or take it off the list",
        },
    ),
}
