"""How a move can break Anomie's rules. `bot.show.anomie.fouls` has the sentence for each."""

from enum import Enum, StrEnum, auto


class TurnFoul(Enum):
    """In laying a card and using its power."""

    POWER_UNFINISHED = auto()
    PILE_CLOSED = auto()
    NO_POWER = auto()
    BAD_JACK = auto()
    BAD_QUEEN = auto()
    BAD_KING = auto()
    BAD_ACE = auto()
    BAD_JOKER = auto()
    BAD_RUN = auto()
    NOT_THE_VICTIM = auto()
    FORBIDDEN = auto()


class JokerFoul(Enum):
    """In proposing, voting on or carrying out a free move."""

    NO_JOKER = auto()
    NOT_YOUR_JOKER = auto()
    WRONG_STAGE = auto()
    BAD_VOTERS = auto()
    NO_PROPOSAL = auto()
    VOTE_NOT_OPEN = auto()
    VOTE_ALREADY_OPEN = auto()
    NOT_A_VOTER = auto()
    ALREADY_VOTED = auto()
    NOTHING_TO_PICK = auto()
    NOT_ON_OFFER = auto()
    NOTHING_TO_UNDO = auto()
    NO_SUCH_DARE = auto()
    NOT_DARED = auto()
    CLAIMS_USED = auto()
    DARE_HELD = auto()
    TOO_LATE_FOR_HOUSE_RULES = auto()
    TOO_MANY_HOUSE_RULES = auto()


class EffectFoul(Enum):
    """In what a free move would do."""

    NO_EFFECT = auto()
    CHAIN_TOO_LONG = auto()
    SPREE_TOO_LONG = auto()
    NUMBER_TOO_BIG = auto()
    TOO_MANY_CARDS = auto()
    TOO_MANY_VALUES = auto()
    OUT_OF_REACH = auto()
    PROTECTED_OBJECTIVE = auto()
    SHOWS_STANDINGS = auto()
    UNKNOWN_PLAYER = auto()
    NO_PLAYER = auto()
    NO_SOURCE = auto()
    NO_DESTINATION = auto()
    NO_OWNER = auto()
    BAD_PLACE = auto()
    PICKED_WITHOUT_MOVING = auto()
    SECRET_WORTH = auto()
    MISSIONS_DECIDE = auto()
    TOO_INVOLVED = auto()
    TOO_MANY_RULES = auto()
    SECRET_RULE = auto()
    PERSONAL = auto()
    NOT_BEFORE_PLAY = auto()
    NO_SUCH_RULE = auto()
    TOO_MUCH_WORK = auto()


# It is not in the reader, so that the screens, and with them the drawing process, need not load that.
class Doubt(StrEnum):
    """Why nothing was read."""

    TOO_LONG = "too_long"
    UNKNOWN_NAME = "unknown_name"
    AMBIGUOUS_NAME = "ambiguous_name"
    NEGATION = "negation"
    UNDECIDED = "undecided"
    JOKER_BACK = "joker_back"
    INCOMPLETE = "incomplete"
    NOT_UNDERSTOOD = "not_understood"
    PERSONAL = "personal"
    """A house rule belongs to nobody, but this one is about a particular player."""
