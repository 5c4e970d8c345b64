"""/tutorial: a real game's board, hand and ending in one private message, with a coach beside them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bot.engine.contract import Company
from bot.show.language import N_, _
from bot.show.panel import redirected
from bot.show.presenter import AnyPresenter, Beat, Lesson
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Divider, Picture, Row, Screen, Tone, above_controls, row
from bot.show.tap import Tap, move_and_step
from bot.show.text import small

OVER = N_("That ends the game. Tap **Next** to see how it went.")
TEXT_STYLE = str.maketrans({sign: f"{sign}\ufe0e" for sign in "♥♦♣♠"})


def choose_lesson(presenters: Iterable[AnyPresenter]) -> Screen:
    intro = _("A few minutes with a coach. Only you see it, and it counts for nothing.")
    blocks: list[Block] = ["### " + _("Learn by playing"), intro]
    for presenter in presenters:
        if presenter.lesson:
            blocks += [Divider(), _(presenter.blurb), row(_learn(presenter))]
    return Screen(blocks)


class Coach:
    """Makes the screens for one moment of a lesson. Their buttons carry the `Practice.checksum`."""

    def __init__(self, presenter: AnyPresenter, lesson: Lesson, scene: Scene[Any], beat: int, checksum: int) -> None:
        self._presenter, self._lesson, self._scene = presenter, lesson, scene
        self._beat, self._checksum, self._pictures = beat, checksum, scene.preferences.pictures

    def board(self, first: int) -> Screen:
        """The story from move number `first` onwards, and the board."""
        scene, remarks = self._scene, [self._lesson.welcome, *(beat.after for beat in self._lesson.beats)]
        logged = [events for events in scene.log[first:] if isinstance(events, tuple)]
        story = [line for events in logged for line in self._presenter.narrate(scene, events)]
        board = self._presenter.board(scene) if scene.prompts else []
        remark = [self._says(_(text)) for text in remarks[self._beat :][:1] or ([] if scene.prompts else [OVER])]
        onwards = row(Button(_("Next"), self._tap("next"), Tone.MAIN))
        return self._screen([*story, *self._illustrated(board), *remark, onwards])

    def hand(self, step: str, strayed: bool) -> Screen:
        blocks = redirected(self._presenter.hand(self._scene, step), lambda tap: self._tap(tap.verb, tap.arg))
        if not self._pictures:
            blocks[:0] = self._presenter.details(self._scene)
        beat, advice = next(iter(self._lesson.beats[self._beat :]), None), _(self._lesson.alone)
        if beat:
            started = bool(beat.midway and (step or self._scene.draft))
            advice = _(beat.otherwise if strayed else beat.midway if started else beat.say)
            if step and self._is_wrong_step(beat, step):
                advice = _("Not this one: tap **Back**.")
        blocks = above_controls(blocks, self._says(advice) + "\n")
        skip = [row(Button(_("Skip to the ending"), self._tap("skip")))] if self._lesson.open_ended and not beat else []
        return self._screen([*blocks, *skip])

    def ending(self, presenters: Iterable[AnyPresenter]) -> Screen:
        presenter = self._presenter
        how = _("To start a table, use `/{command}` in a server. Computers fill any empty seats.")
        farewell = self._says(_(self._lesson.farewell) + " " + how.format(command=presenter.name))
        others = (_learn(other) for other in presenters if other.lesson and other is not presenter)
        again = Button(_("Again"), Tap("tutorial", arg=presenter.name))
        buttons = row(*others, again, Button(_("Rules"), Tap("rules", arg=presenter.name)))
        return self._screen([*self._illustrated(presenter.ending(self._scene)), farewell, buttons])

    def _illustrated(self, blocks: list[Block]) -> list[Block]:
        """With the details in place of a picture, for a learner who has pictures off."""
        if self._pictures:
            return blocks
        words = "\n".join(self._presenter.details(self._scene))
        return [words if isinstance(block, Picture) else block for block in blocks]

    def _is_wrong_step(self, beat: Beat, step: str) -> bool:
        """Whether this step of the hand offers moves, and the one that is wanted is not among them."""
        moves = list(self._moves_from(step))
        return bool(moves) and not any(move.startswith(beat.wanted) for move in moves)

    def _moves_from(self, step: str) -> Iterator[str]:
        rows = [block for block in self._presenter.hand(self._scene, step) if isinstance(block, Row)]
        for tap in (button.tap for buttons in rows for button in buttons.buttons if isinstance(button.tap, Tap)):
            if tap.verb in ("do", "joker.lay"):
                yield from map(str, self._presenter.moves(self._scene.view, Company(), move_and_step(tap.arg)[0]))
            # A step onwards adds to what has been chosen, and a step back takes from it.
            elif tap.verb == "look" and len(tap.arg) > len(step):
                yield from self._moves_from(tap.arg)

    def _screen(self, blocks: Sequence[Block]) -> Screen:
        steps = len(self._lesson.beats) + 1
        heading = _("{game} tutorial · step {step} of {steps}")
        heading = heading.format(game=_(self._presenter.title), step=min(self._beat + 1, steps), steps=steps)
        screen = Screen([small(heading), *blocks], self._presenter.accent)
        return screen if self._pictures else screen.without_pictures()

    def _says(self, text: str) -> str:
        return "> 🎓 " + text.translate(TEXT_STYLE).format(*self._scene.names, example=_(self._lesson.example))

    def _tap(self, verb: str, arg: str = "") -> Tap:
        return Tap(f"learn.{verb}", prompt=self._checksum, arg=arg)


def _learn(presenter: AnyPresenter) -> Button:
    return Button(_("Learn {game}").format(game=_(presenter.title)), Tap("tutorial", arg=presenter.name), Tone.MAIN)
