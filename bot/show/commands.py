"""What Discord's command picker says of each command. A game's own command is described by its presenter."""

from collections.abc import Mapping

from msgspec import Struct

from bot.show.language import N_


class CommandHelp(Struct, frozen=True):
    """Discord allows 100 characters for each line, in every language."""

    line: str
    arguments: Mapping[str, str] = {}


COMMANDS = {
    "hand": CommandHelp(N_("See your cards, privately.")),
    "help": CommandHelp(N_("What Freemove is, and its commands.")),
    "rules": CommandHelp(N_("How to play."), {"game": N_("By default, the game at this channel's table")}),
    "tutorial": CommandHelp(N_("Learn a game by playing a short one, privately."), {"game": N_("Which game to learn")}),
    "table": CommandHelp(N_("The table in this channel.")),
    "table show": CommandHelp(N_("Bring the board down, and see who is playing.")),
    "table leave": CommandHelp(N_("Leave. In a game, the queue or a computer takes your seat.")),
    "table end": CommandHelp(N_("End the table for everyone. For its host or a moderator.")),
    "table pause": CommandHelp(N_("Stop the clocks for a while. For the host or a moderator.")),
    "table resume": CommandHelp(N_("Carry on after a pause. For the host or a moderator.")),
    "table invite": CommandHelp(
        N_("Let someone join an invitation-only table. For its host."), {"player": N_("Who may join")}
    ),
    "table remove": CommandHelp(
        N_("Remove a player for good. In a game this is a vote, unless you moderate."), {"player": N_("Who should go")}
    ),
    "table gather": CommandHelp(
        N_("Set when your lobby starts, once or every week. For its host."),
        {
            "days": N_("Days from now"),
            "hours": N_("Hours from now"),
            "minutes": N_("Minutes from now"),
            "at": N_("A time of day in the server's time zone, such as 19:30"),
        },
    ),
    "daily": CommandHelp(N_("Today's patient: one deal for the whole server, played alone, once.")),
    "replay": CommandHelp(N_("Step through a finished game with every card face up.")),
    "stats": CommandHelp(
        N_("Your record, this month's standings and the best-liked Jokers."), {"player": N_("By default, you")}
    ),
    "export": CommandHelp(N_("This server's results, Joker moves and ratings, as CSV.")),
    "preferences": CommandHelp(N_("Your language, DMs, pictures and hints.")),
    "privacy": CommandHelp(N_("What is stored about you, and how to erase it.")),
    "settings": CommandHelp(
        N_("This server's moderators, game channels and default options."),
        {
            "moderator_role": N_("A role that moderates tables, besides people who can manage messages"),
            "hold_words": N_("Hold what players type for a Joker until a moderator releases it"),
            "time_zone": N_("Where this server's days begin and end. Type a city, such as Berlin"),
            "lobby_role": N_("A role that lobbies may ping when they gather"),
            "game_channel": N_("Add a channel to those where tables may be opened, or take it off the list"),
        },
    ),
}
