"""Anomie, as the table shows it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot.domain.results import FreeMoveSummary
from bot.engine.anomie.events import Event
from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.moves import Add, Ballot, Discard, GiveUp, Move, Pick, Stop, Vote
from bot.engine.anomie.options import OPTIONS, Rules
from bot.engine.anomie.view import View
from bot.engine.contract import Company
from bot.engine.options import Options
from bot.show.anomie import bare, board, builder, effects, ending, hand, lesson, proposal, rules, story, turn
from bot.show.anomie.clashes import clashes
from bot.show.anomie.fouls import FOULS
from bot.show.presenter import Presenter
from bot.show.scene import Scene
from bot.show.screen import Block


class AnomiePresenter(Presenter[View]):
    name = "anomie"
    title = "Anomie"
    blurb = "Steer cards onto two piles to suit your secret objective. The Joker can do anything at all."
    opening = (
        "🎭 **The cards are dealt.** On your turn, lay one on IN or OUT. Cards like your secret objective "
        "score for you in IN, and against you in OUT."
    )
    accent = 0x8E6CEF
    seat_counts = range(4, 13)
    options = OPTIONS
    option_help = rules.OPTION_HELP
    rules = rules.PAGES
    lesson = lesson.LESSON
    fouls = FOULS

    def rounds(self, seats: int, options: Options) -> int:
        return 54 * Rules.of(options, seats).decks

    def opening_under(self, options: Options) -> str:
        if options.get("missions", "off") == "off":
            return f"{self.opening} When the cards run out, the highest score wins."
        return f"{self.opening} When the cards run out, everyone who has fulfilled their secret mission wins."

    def clashes(self, options: Options) -> Iterable[str]:
        return clashes(options)

    def narrate(self, scene: Scene[View], events: Sequence[Event]) -> list[str]:
        return story.narrate(scene, events)

    def board(self, scene: Scene[View]) -> list[Block]:
        return board.board(scene)

    def board_buttons(self, scene: Scene[View]) -> list[Block]:
        return proposal.ballot(scene)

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
            case ["stop"]:
                return [Stop(seat)]
            case ["give_up"]:
                return [GiveUp(seat)]
        return [turn.Plan.parse(arg).move(view)]

    def laid_bare(self, names: Sequence[str], views: Sequence[View], report: Mapping[str, Any]) -> list[Block]:
        return bare.laid_bare(names, views, report)

    def free_moves(self, view: View, names: Sequence[str]) -> list[FreeMoveSummary]:
        return [
            FreeMoveSummary(
                verdict.proposal.seat,
                verdict.proposal.said_at,
                " ".join(effects.describe(effect, names, verdict.proposal.seat) for effect in verdict.proposal.effects),
                verdict.stands,
                verdict.allowed,
                verdict.objected,
                verdict.by_moderator,
            )
            for verdict in view.verdicts
        ]

    def ending(self, scene: Scene[View]) -> list[Block]:
        return ending.ending(scene)
