"""The sentence for each way of breaking Anomie's rules."""

from enum import Enum

from bot.engine.anomie.fouls import EffectFoul, JokerFoul, TurnFoul
from bot.engine.anomie.joker import effects as fx

FOULS: dict[Enum, str] = {
    TurnFoul.POWER_UNFINISHED: "The last card's power has to finish first.",
    TurnFoul.PILE_CLOSED: "A Joker has closed that pile to you. Lay on the other.",
    TurnFoul.NO_POWER: "That card has no power.",
    TurnFoul.BAD_JACK: "A Jack's power has no target: it takes from the opposite pile.",
    TurnFoul.BAD_QUEEN: "A Queen needs another player as her target.",
    TurnFoul.BAD_KING: "A King needs a target who holds cards and whose objective is not protected.",
    TurnFoul.BAD_ACE: "An Ace needs another player who holds cards, and a pile to put them on.",
    TurnFoul.BAD_JOKER: "A Joker's power has no target: its move is proposed next.",
    TurnFoul.BAD_RUN: "That run of cards cannot be taken at this table.",
    TurnFoul.NOT_THE_VICTIM: "Only a King's victim discards an objective.",
    JokerFoul.NO_JOKER: "No Joker is in play.",
    JokerFoul.NOT_YOUR_JOKER: "This Joker is another player's.",
    JokerFoul.WRONG_STAGE: "The Joker is not at that stage.",
    JokerFoul.BAD_VOTERS: "The voters must be other players at the table, each named once.",
    JokerFoul.NO_PROPOSAL: "No move is before the table.",
    JokerFoul.VOTE_NOT_OPEN: "No vote is open.",
    JokerFoul.VOTE_ALREADY_OPEN: "The vote is already open.",
    JokerFoul.NOT_A_VOTER: "You have no vote on this move.",
    JokerFoul.ALREADY_VOTED: "You have already voted.",
    JokerFoul.NOTHING_TO_PICK: "You have no cards to pick.",
    JokerFoul.NOT_ON_OFFER: "That card is not one of those on offer.",
    EffectFoul.NO_EFFECT: "A Joker needs a move. Type one, or build one from menus.",
    EffectFoul.CHAIN_TOO_LONG: f"A Joker holds {fx.MAX_EFFECTS} moves at most.",
    EffectFoul.SPREE_TOO_LONG: f"A spree holds {fx.MAX_SPREE_EFFECTS} moves at most. Stop, and put it to the table.",
    EffectFoul.NUMBER_TOO_BIG: f"A Joker reaches {fx.MAX_POINTS} points, {fx.MAX_FACTOR} times a score, "
    f"{fx.MAX_CARDS} cards, {fx.MAX_TURNS} turns and a hand size of {fx.MAX_HAND_SIZE} at most. "
    "Try a smaller number.",
    EffectFoul.TOO_MANY_CARDS: f"A game holds {fx.MAX_CARDS} cards at most. Make fewer new ones.",
    EffectFoul.TOO_MANY_VALUES: f"What cards are worth can change {fx.MAX_VALUES} times in a game at most.",
    EffectFoul.OUT_OF_REACH: "At this table a Joker cannot touch scores, card values or the game's end.",
    EffectFoul.PROTECTED_OBJECTIVE: "That would change a protected objective.",
    EffectFoul.SHOWS_STANDINGS: "That would show who is ahead or behind before the ending. Name a player instead.",
    EffectFoul.UNKNOWN_PLAYER: "That move names a player who is not at this table.",
    EffectFoul.NO_PLAYER: "Say which player is meant.",
    EffectFoul.NO_SOURCE: "Say where the cards come from.",
    EffectFoul.NO_DESTINATION: "Say where the cards go.",
    EffectFoul.NO_OWNER: "Those cards belong to nobody, so name the player who is meant.",
    EffectFoul.BAD_PLACE: "Only hands and objectives belong to a player, and they always do.",
    EffectFoul.PICKED_WITHOUT_MOVING: "Cards can only be picked or newly made in order to move them.",
    EffectFoul.SECRET_WORTH: "Say which suit, colour or rank changes its worth.",
    EffectFoul.MISSIONS_DECIDE: "At this table missions decide who wins, whoever has the lowest score.",
}
