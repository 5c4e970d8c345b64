"""The whole table in words: behind the Details button, and wherever there are no pictures."""

from bot.engine.anomie.view import View
from bot.show.anomie import board, ending, in_force, private
from bot.show.cards import card_list
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.text import paragraphs

_PEEKS_LENGTH = 1800


def details(scene: Scene[View]) -> list[str]:
    """The reader's own cards come last, since a message that is too long is cut from the top."""
    view = scene.view
    if view.ending:
        return paragraphs(ending.itemised(scene, view.ending), in_force.in_full(scene))
    public = paragraphs(board.table(scene), in_force.in_full(scene))
    if view.seat is None:
        return public
    own = [*private.aims(scene, explained=True), cards_held(view)]
    return [*public, *private.peeks(scene, _PEEKS_LENGTH), "", "\n".join(own)]


def cards_held(view: View) -> str:
    return "✋ " + (
        _("**Your hand:** {cards}").format(cards=card_list(view.hand)) if view.hand else _("No cards left.")
    )
