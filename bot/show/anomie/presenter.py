"""Anomie, as the table shows it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot.domain.results import FreeMoveSummary
from bot.engine.anomie.events import Event, Proposal
from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.moves import Add, Ballot, Discard, GiveUp, Move, Pick, Stop, Undo, Vote
from bot.engine.anomie.options import OPTIONS, Rules
from bot.engine.anomie.view import View
from bot.engine.contract import Company
from bot.engine.options import Options
from bot.show.anomie import (
    bare,
    board,
    builder,
    dares,
    details,
    effects,
    ending,
    hand,
    house_rules,
    lesson,
    proposal,
    rules,
    story,
    turn,
)
from bot.show.anomie.clashes import clashes
from bot.show.anomie.fouls import FOULS
from bot.show.anomie.notification import notification
from bot.show.language import N_, _
from bot.show.presenter import Presenter, Preset
from bot.show.scene import Scene
from bot.show.screen import Block, Button


class AnomiePresenter(Presenter[View]):
    name = "anomie"
    title = N_("Anomie")
    blurb = N_("Steer cards onto two piles to suit your secret objective. The Joker can do anything at all.")
    opening = N_("Cards like your secret objective score for you on IN, and against you on OUT.")
    accent = 0x8E6CEF
    seat_counts = range(4, 13)
    options = OPTIONS
    option_help = rules.OPTION_HELP
    presets = (Preset(N_("Party"), {"joker_deal": "each", "length": "short"}),)
    rules = rules.PAGES
    lesson = lesson.LESSON
    fouls = FOULS

    def rounds(self, seats: int, options: Options) -> int:
        return Rules.of(options, seats).turns(seats)

    def opening_under(self, options: Options) -> str:
        missions = options.get("missions", "off") != "off"
        goal = _("Whoever fulfils their secret mission wins.") if missions else _("The highest score wins.")
        return " ".join(("🎭", _(self.opening), goal))

    def clashes(self, options: Options) -> Iterable[str]:
        return clashes(options)

    def lobby_lines(self, scene: Scene[Any]) -> list[Block]:
        return house_rules.lobby_lines(scene)

    def option_buttons(self, scene: Scene[Any]) -> list[Button]:
        return [house_rules.button(scene)]

    def house_rules_in_words(self, rules: Sequence[str]) -> list[str]:
        return [house_rules.in_words(house_rules.effects_of(rule)) for rule in rules]

    def narrate(self, scene: Scene[View], events: Sequence[Event]) -> list[str]:
        return story.narrate(scene, events)

    def opens_post(self, scene: Scene[View], events: Sequence[Event], earlier: Sequence[Event]) -> bool:
        return story.opens_post(scene.view, events, earlier)

    def board(self, scene: Scene[View]) -> list[Block]:
        return board.board(scene)

    def board_buttons(self, scene: Scene[View]) -> list[Block]:
        return proposal.ballot(scene) + dares.claim_button(scene)

    def details(self, scene: Scene[View]) -> list[str]:
        return details.details(scene)

    def notification(self, scene: Scene[View]) -> str:
        return notification(scene)

    def result(self, scene: Scene[View]) -> str:
        return ending.result(scene)

    def hand(self, scene: Scene[View], step: str) -> list[Block]:
        return hand.hand(scene, step)

    def moves(self, view: View, company: Company, arg: str) -> Sequence[Move]:
        seat = view.seat
        assert seat is not None
        match arg.split("."):
            case ["discard", pile]:
                return [Discard(seat, Pile(pile))]
            case ["vote", ballot]:
                return [Vote(seat, Ballot(ballot))]
            case ["pick", indexes] if view.offer:
                return [Pick(seat, view.offer.cards[int(index)]) for index in indexes.split(",")]
            case ["add", idea] if view.joker:
                return [Add(seat, (builder.ideas(view.joker.bounds)[int(idea)].effect,))]
            case ["all", how]:
                return turn.lay_out_all(view, how)
            case ["undo"]:
                return [Undo(seat)]
            case ["stop"]:
                return [Stop(seat)]
            case ["give_up"]:
                return [GiveUp(seat)]
        return [turn.Plan.parse(arg).move(view)]

    def laid_bare(self, names: Sequence[str], views: Sequence[View], report: Mapping[str, Any]) -> list[Block]:
        return bare.laid_bare(names, views, report)

    def free_moves(self, view: View, names: Sequence[str]) -> list[FreeMoveSummary]:
        def told(made: Proposal) -> str:
            return " ".join(effects.describe(effect, names, made.seat) for effect in made.effects)

        house = [FreeMoveSummary(r.seat, r.said_at, told(r), True, 0, 0, False, "house") for r in view.house_rules]
        return house + [
            FreeMoveSummary(
                verdict.proposal.seat,
                verdict.proposal.said_at,
                told(verdict.proposal),
                verdict.stands,
                len(verdict.allowers),
                len(verdict.objectors),
                verdict.by_moderator,
                "claim" if verdict.proposal.claim else "joker",
                verdict.proposal.mover if verdict.proposal.claim else None,
                tuple(seat for seat in verdict.allowers if seat not in verdict.proposal.panel.computers),
            )
            for verdict in view.verdicts
        ]

    def ending(self, scene: Scene[View]) -> list[Block]:
        return ending.ending(scene)
