"""How Duel looks."""

from typing import ClassVar

from bot.show.cards import card_button, card_list, card_name
from bot.show.presenter import OptionHelp, Page, Presenter
from bot.show.screen import rows
from tests.third_game.game import OPTIONS, Lay


class DuelFace(Presenter):
    name = "duel"
    title = "Duel"
    blurb = "The higher card takes the trick."
    opening = "En garde."
    accent = 0x3BA55D
    seat_counts = range(2, 3)
    options = OPTIONS
    option_help: ClassVar = {"tricks": OptionHelp("Tricks", "How many cards each player is dealt.")}
    rules = (Page("Summary", "Lay a card each. The higher takes the trick, and most tricks wins."),)

    def rounds(self, seats, options):
        return 2 * options.get("tricks", 3)

    def narrate(self, scene, events):
        return [f"{scene.names[event.seat]} lays {card_name(event.card)}." for event in events]

    def board(self, scene):
        return [f"{name}: {tricks}" for name, tricks in zip(scene.names, scene.view.tricks, strict=True)]

    def hand(self, scene, step):
        cards = [card_button(card, scene.tap("do", str(n))) for n, card in enumerate(scene.view.hand)]
        return [f"Your hand: {card_list(scene.view.hand)}", *rows(cards if scene.prompt else [])]

    def moves(self, view, company, arg):
        return [Lay(view.seat, view.hand[int(arg)])]

    def ending(self, scene):
        return ["## The duel is over", *self.board(scene)]
