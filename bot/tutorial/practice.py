"""A tutorial being played, on the real engine and at no table."""

import zlib
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bot.domain.game_spec import GameSpec
from bot.domain.tables import Setup, Words, detached_table
from bot.drafting.editor import Editor
from bot.engine.anomie.moves import Propose
from bot.engine.contract import Company, Move
from bot.show import language
from bot.show.names import COMPUTERS
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.tap import move_and_step
from bot.store.progress import Progress

LEARNER = 0
COMPANY = Company(frozenset({LEARNER}), LEARNER)
LEVEL = "casual"


class Practice:
    """One person's tutorial, rebuilt from the stored `progress` for every tap."""

    def __init__(self, spec: GameSpec, presenter: AnyPresenter, progress: Progress, name: str) -> None:
        lesson = presenter.lesson
        assert lesson
        self.presenter, self.lesson, self.progress = presenter, lesson, progress
        self.game = spec.game(spec.game.seat_counts[0], lesson.options, position=lesson.position)
        setup = Setup(lesson.options, language=language.current())
        self.table = detached_table(progress.game, [name, *COMPUTERS[1 : self.game.seats]], setup)
        self._computer = spec.players[LEVEL]
        self._log = [tuple(self.game.play(self.game.parse_move(move))) for move in progress.moves]

    @property
    def checksum(self) -> int:
        """Part of each button's id, so that an old one cannot make a move in a later position."""
        return zlib.crc32(repr((self.progress.game, self.progress.moves, self.progress.unseen)).encode())

    def scene(self) -> Scene[Any]:
        words = {move: Words(0, text) for move, text in self.progress.words.items()}
        view, prompts = self.game.view(LEARNER), self.game.prompts()
        return Scene(self.table, view, self._log, words, prompts, seat=LEARNER, draft=self.progress.draft)

    @property
    def editor(self) -> Editor:
        return Editor.for_joker(self.scene())

    async def tapped(self, verb: str, arg: str, typed: str = "") -> bool:
        """Do what a button or a form means. False if that is a move which the lesson does not want."""
        match verb:
            case "do" | "joker.lay":
                move, step = move_and_step(arg)
                played = self._play(self.presenter.moves(self.game.view(LEARNER), COMPANY, move))
                self._note(step=self.progress.step if step is None else step)
                return played
            case "look":
                self._note(step=arg)
            case "next":
                self._note(unseen=None)
            case "skip":
                self._let_computers_play(Company())
                self._note(unseen=None)
            case "joker.typed" | "joker.edit":
                editor = self.editor.tapped(arg) if verb == "joker.edit" else await self.editor.typed(typed)
                self._note(draft=editor.stored, step=editor.step)
            case "joker.propose":
                draft = self.editor.draft
                draft.checked(arg)
                self._play([Propose(LEARNER, draft.effects)], draft.words)
        return True

    def _note(self, **changes: Any) -> None:
        self.progress = replace(self.progress, **changes)

    def _play(self, moves: Sequence[Move], words: str = "") -> bool:
        """Make the learner's moves and everyone's answers. False, with nothing played, if the lesson wants others."""
        # One tap can signal and then play.
        beat = next(iter(self.lesson.beats[self.progress.beat :]), None)
        first, text = self.game.moves_made, str(moves[-1])
        is_talk = text.startswith(self.lesson.talk)
        if not is_talk:
            self._note(step="")
        if beat and not text.startswith(beat.wanted):
            # Signals are limited each turn, so a wrong one is refused while the lesson wants another.
            harmless = is_talk and not beat.wanted[0].startswith(self.lesson.talk)
            if harmless:
                self._make(moves[0])
            return harmless

        for move in (*moves, *map(self.game.parse_move, beat.replies if beat else ())):
            self._make(move)
        if self.progress.beat + 1 >= len(self.lesson.beats):
            self._let_computers_play(COMPANY)
        typed, unseen = {first: words} if words else {}, None if beat and not beat.after else first
        self._note(words=self.progress.words | typed, draft=None, beat=self.progress.beat + 1, unseen=unseen)
        return True

    def _let_computers_play(self, company: Company) -> None:
        while True:
            events = [event for happening in self._log for event in happening]
            seats = (prompt.seat for prompt in self.game.prompts() if prompt.seat not in company.people)
            choices = (self._computer(self.game.view(seat), events, company, self.game.dice()) for seat in seats)
            move = next((choice for choice in choices if choice is not None), None)
            if move is None:
                return
            self._make(move)

    def _make(self, move: Move) -> None:
        self._log.append(tuple(self.game.play(move)))
        self._note(moves=(*self.progress.moves, str(move)))
