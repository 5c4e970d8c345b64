"""What an awaited player's phone says. It is plain text, and public."""

from bot.engine.anomie.events import Played
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.view import View
from bot.show.cards import card_name
from bot.show.language import _
from bot.show.scene import Scene


def notification(scene: Scene[View]) -> str:
    view, joker = scene.view, scene.view.joker
    if view.pickers:
        return _("Anomie: you have cards to pick.")
    if view.victim is not None:
        return _("Anomie: a King takes your objective. Pick its pile.")
    if joker and joker.stage in (Stage.DRAFT, Stage.SPREE):
        return _("Anomie: your Joker is waiting for its move.")
    if joker:
        claimed = joker.proposal and joker.proposal.claim
        question = _("Anomie: vote on {name}'s claim.") if claimed else _("Anomie: vote on {name}'s Joker.")
        return question.format(name=scene.plain_names[joker.seat])
    for move, events in reversed(list(scene.moves())):
        if events and isinstance(last := events[0], Played):
            name, card = scene.at(move).plain_names[last.seat], card_name(last.card)
            sentence = _("Your turn in Anomie: {name} played {card} on {pile}.")
            return sentence.format(name=name, card=card, pile=last.pile.name)
    return _("Your turn in {game}.").format(game=_("Anomie"))
