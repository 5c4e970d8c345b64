"""Anomie, as the table shows it."""

from collections.abc import Mapping, Sequence

from bot.domain.results import FreeMoveSummary
from bot.engine.anomie.events import Proposal
from bot.engine.anomie.moves import Add, Move, Pick, parse_move
from bot.engine.anomie.options import OPTIONS, Rules
from bot.engine.anomie.view import View
from bot.engine.contract import Company
from bot.engine.options import Options
from bot.show.anomie import board, builder, details, ending, hand, house_rules, in_force, proposal, story, turn
from bot.show.anomie.fouls import FOULS
from bot.show.anomie.lesson import LESSON
from bot.show.anomie.rules import OPTION_HELP, PAGES, clashes
from bot.show.language import N_, _
from bot.show.presenter import Presenter, Preset
from bot.show.scene import Scene
from bot.show.screen import Block


class AnomiePresenter(Presenter[View]):
    name = "anomie"
    title = N_("Anomie")
    blurb = N_("Steer cards onto two piles to suit your secret objective. The Joker can do anything at all.")
    opening = N_("Cards like your secret objective score for you on IN, and against you on OUT.")
    accent = 0x8E6CEF
    seat_counts = range(4, 13)
    options = OPTIONS
    option_help = OPTION_HELP
    presets = (Preset(N_("Party"), {"joker_deal": "each", "length": "short"}),)
    rules = PAGES
    lesson = LESSON
    fouls = FOULS
    editor = "house"

    clashes = staticmethod(clashes)
    lobby_lines = staticmethod(house_rules.lobby_lines)
    option_buttons = staticmethod(house_rules.option_buttons)
    house_rules_in_words = staticmethod(house_rules.all_in_words)
    narrate = staticmethod(story.narrate)
    opens_post = staticmethod(story.opens_post)
    board = staticmethod(board.board)
    laid_bare = staticmethod(details.laid_bare)
    details = staticmethod(details.details)
    notification = staticmethod(hand.notification)
    hand = staticmethod(hand.hand)
    progress = staticmethod(ending.progress)
    result = staticmethod(ending.result)
    ending = staticmethod(ending.ending)

    def rounds(self, seats: int, options: Options) -> int:
        return Rules.of(options, seats).turns(seats)

    def opening_under(self, options: Options) -> str:
        missions = options.get("missions", "off") != "off"
        goal = _("Whoever fulfils their secret mission wins.") if missions else _("The highest score wins.")
        return " ".join(("🎭", _(self.opening), goal))

    def board_buttons(self, scene: Scene[View]) -> list[Block]:
        return proposal.ballot(scene) + in_force.claim_button(scene)

    def moves(self, view: View, company: Company, arg: str) -> Sequence[Move]:
        seat = view.seat
        assert seat is not None
        match arg.split("."):
            case ["discard" | "vote" | "choose" | "undo" | "stop" | "give_up", *_] as words:
                return [parse_move(f"{seat} {' '.join(words).replace('_', ' ')}")]
            case ["pick", indexes] if view.offer:
                return [Pick(seat, view.offer.cards[int(index)]) for index in indexes.split(",")]
            case ["add", idea] if view.joker:
                return [Add(seat, (builder.ideas(view.joker.bounds)[int(idea)].effect,))]
            case ["all", how]:
                return turn.lay_out_all(view, how)
        return [turn.Plan.parse(arg).move(view)]

    def playtest_facts(self, view: View) -> Mapping[str, Sequence[int | str | None]]:
        assert view.ending
        objectives = [" ".join(map(str, score.objectives)) for score in view.ending.scores]
        return {"objective": objectives, "mission": view.ending.missions or [None] * len(objectives)}

    def free_moves(self, view: View, names: Sequence[str]) -> list[FreeMoveSummary]:
        def told(made: Proposal) -> str:
            return proposal.in_full(made.effects, names, made.seat)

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
                verdict.proposal.claim.seat if verdict.proposal.claim else None,
                tuple(seat for seat in verdict.allowers if seat not in verdict.proposal.panel.computers),
            )
            for verdict in view.verdicts
        ]
