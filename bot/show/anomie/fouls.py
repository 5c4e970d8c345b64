"""The sentence for each way of breaking Anomie's rules. A test holds their numbers to the engine's limits."""

from enum import Enum

from bot.engine.anomie.fouls import EffectFoul, JokerFoul, TurnFoul
from bot.show.language import N_

FOULS: dict[Enum, str] = {
    TurnFoul.POWER_UNFINISHED: N_("The last card's power has to finish first."),
    TurnFoul.PILE_CLOSED: N_("A Joker has closed that pile to you. Lay on the other."),
    TurnFoul.NO_POWER: N_("That card has no power."),
    TurnFoul.BAD_JACK: N_("A Jack's power has no target: it takes from the opposite pile."),
    TurnFoul.BAD_QUEEN: N_("A Queen needs another player as her target."),
    TurnFoul.BAD_KING: N_("A King needs a target who holds cards and whose objective is not protected."),
    TurnFoul.BAD_ACE: N_("An Ace needs another player who holds cards, and a pile to put them on."),
    TurnFoul.BAD_JOKER: N_("A Joker's power has no target: its move is proposed next."),
    TurnFoul.BAD_RUN: N_("That run of cards cannot be taken at this table."),
    TurnFoul.NOT_THE_VICTIM: N_("Only a King's victim discards an objective."),
    TurnFoul.FORBIDDEN: N_("A rule in force forbids laying that card there."),
    JokerFoul.NO_JOKER: N_("No Joker is in play."),
    JokerFoul.NOT_YOUR_JOKER: N_("This Joker is another player's."),
    JokerFoul.WRONG_STAGE: N_("The Joker is not at that stage."),
    JokerFoul.BAD_VOTERS: N_("The voters must be other players at the table, each named once."),
    JokerFoul.NO_PROPOSAL: N_("No move is before the table."),
    JokerFoul.VOTE_NOT_OPEN: N_("No vote is open."),
    JokerFoul.VOTE_ALREADY_OPEN: N_("The vote is already open."),
    JokerFoul.NOT_A_VOTER: N_("You have no vote on this move."),
    JokerFoul.ALREADY_VOTED: N_("You have already voted."),
    JokerFoul.NOTHING_TO_PICK: N_("You have no cards to pick."),
    JokerFoul.NOT_ON_OFFER: N_("That card is not one of those on offer."),
    JokerFoul.NOTHING_TO_UNDO: N_("Nothing more can be taken back from this spree."),
    JokerFoul.NO_SUCH_DARE: N_("That dare is no longer open."),
    JokerFoul.NOT_DARED: N_("That dare is not for that player."),
    JokerFoul.CLAIMS_USED: N_("The table has refused three of your claims on that dare."),
    JokerFoul.DARE_HELD: N_("That dare cannot be claimed until a moderator releases its words."),
    JokerFoul.TOO_LATE_FOR_HOUSE_RULES: N_("House rules are made before the first card is laid."),
    JokerFoul.TOO_MANY_HOUSE_RULES: N_("A game has 5 house rules at most."),
    EffectFoul.NO_EFFECT: N_("A Joker needs a move. Type one, or build one from menus."),
    EffectFoul.CHAIN_TOO_LONG: N_("A Joker holds 5 moves at most."),
    EffectFoul.SPREE_TOO_LONG: N_("A spree holds 12 moves at most. Stop, and put it to the table."),
    EffectFoul.NUMBER_TOO_BIG: N_(
        "A Joker reaches 1000 points, 10 times a score, 216 cards, 2 turns and a hand size of 10 at most, "
        "and a rule counts to 50. Try a smaller number."
    ),
    EffectFoul.TOO_MANY_CARDS: N_("A game holds 216 cards at most. Make fewer new ones."),
    EffectFoul.TOO_MANY_VALUES: N_("What cards are worth can change 20 times in a game at most."),
    EffectFoul.OUT_OF_REACH: N_(
        "At this table, Jokers and house rules cannot touch scores, card values or the game's end."
    ),
    EffectFoul.PROTECTED_OBJECTIVE: N_("That would change a protected objective."),
    EffectFoul.SHOWS_STANDINGS: N_(
        "That would show the table who is ahead or behind. A player picked by score can only gain or lose points, "
        "or win."
    ),
    EffectFoul.UNKNOWN_PLAYER: N_("That move names a player who is not at this table."),
    EffectFoul.NO_PLAYER: N_("Say which player is meant."),
    EffectFoul.NO_SOURCE: N_("Say where the cards come from."),
    EffectFoul.NO_DESTINATION: N_("Say where the cards go."),
    EffectFoul.NO_OWNER: N_("Those cards belong to nobody, so name the player who is meant."),
    EffectFoul.BAD_PLACE: N_("Only hands and objectives belong to a player, and they always do."),
    EffectFoul.PICKED_WITHOUT_MOVING: N_("Cards can only be picked or newly made in order to move them."),
    EffectFoul.SECRET_WORTH: N_("Say which suit, colour or rank changes its worth."),
    EffectFoul.MISSIONS_DECIDE: N_("At this table missions decide who wins, whoever has the lowest score."),
    EffectFoul.TOO_INVOLVED: N_("A rule, condition or dare holds 5 moves at most. Make it simpler."),
    EffectFoul.TOO_MANY_RULES: N_("A table has 12 rules and dares in force at most."),
    EffectFoul.SECRET_RULE: N_("A rule has to name cards by suit, colour or rank, so that everyone can follow it."),
    EffectFoul.PERSONAL: N_("A house rule belongs to nobody, so it cannot say I or name a player."),
    EffectFoul.NOT_BEFORE_PLAY: N_("That cannot happen before the first card is laid. Say when it should."),
    EffectFoul.NO_SUCH_RULE: N_("No such rule is in force. **Details** lists those that are."),
    EffectFoul.TOO_MUCH_WORK: N_("Jokers have already done as much as one game allows."),
}
