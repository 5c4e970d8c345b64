"""A player's private screens. The hand is the same in a DM and behind My hand."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from msgspec import structs

from bot.domain.limits import TABLES_PER_PERSON
from bot.domain.tables import Status
from bot.show import posts
from bot.show.cards import spelled
from bot.show.language import _, speaking
from bot.show.lobby import seat_button, series_line
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Divider, Menu, Row, Screen, Tone, above_controls, plain, row, rows
from bot.show.story import last_move, why_closed
from bot.show.tap import Tap
from bot.show.text import shorten, small, unlinked


@contextmanager
def _for_reader(scene: Scene[Any]) -> Iterator[None]:
    preferences = scene.preferences
    with speaking(preferences.language or scene.state.setup.language), spelled(preferences.spell_cards):
        yield


def panel(
    presenter: AnyPresenter, scene: Scene[Any], step: str = "", detailed: bool = False, user: int | None = None
) -> Screen:
    """With `user`, someone who has lost their seat is offered the way back."""
    with _for_reader(scene):
        state, heading = scene.state, f"### {_(presenter.title)}"
        blocks: list[Block]
        buttons: list[Button] = []
        if state.status is Status.OVER:
            blocks = _ending(presenter, scene, detailed)
            buttons = _details_toggle(scene, detailed)
        elif not state.live:
            blocks = [heading, why_closed(presenter, scene)]
            buttons = posts.next_game(presenter, scene)
        elif scene.seat is None:
            blocks = [heading, _("You no longer have a seat at this table.")]
            buttons = [sit] if user and (sit := seat_button(state, user)) else []
        elif not state.seats[scene.seat].attended and not state.pause:
            blocks = [heading, _("You seemed to be away, so a computer is minding your seat.")]
            buttons = [Button(_("I'm back"), scene.lasting_tap("hand"), Tone.MAIN)]
        else:
            blocks = (_in_full if detailed or not scene.preferences.pictures else _hand)(presenter, scene, step)
            buttons = _details_toggle(scene, detailed)
        buttons += [Button(_("Go to the table"), scene.link)] if scene.link else []
        screen = Screen([*_fitted(blocks), *rows(buttons)], presenter.accent)
        return screen if scene.preferences.pictures else screen.without_pictures()


def details(presenter: AnyPresenter, scene: Scene[Any]) -> Screen:
    with _for_reader(scene):
        return Screen([f"### {_(presenter.title)}", *presenter.details(scene)], presenter.accent)


def notification(presenter: AnyPresenter, scene: Scene[Any], last_warning: bool = False) -> str:
    """What a phone shows to someone who is awaited, or whose game has ended."""
    with _for_reader(scene):
        if scene.state.status is Status.OVER:
            outcome = (scene.seat is not None and presenter.result(scene)) or _("The game is over.")
            return unlinked(f"{_(presenter.title)}: {plain([outcome])}")
        if scene.seat is None:
            return _("A move in {game} is waiting for a moderator.").format(game=_(presenter.title))
        if last_warning:
            return "⏰ " + _("Your time in {game} is nearly up.").format(game=_(presenter.title))
        return unlinked(presenter.notification(scene))


def _ending(presenter: AnyPresenter, scene: Scene[Any], detailed: bool) -> list[Block]:
    """All that the channel's last post has, so that nobody need go there."""
    in_words = presenter.details(scene) if detailed or not scene.preferences.pictures else []
    ending = [*last_move(presenter, scene), Divider(), *presenter.ending(scene), *in_words]
    return [*ending, *series_line(presenter, scene), row(*posts.next_game(presenter, scene))]


def _details_toggle(scene: Scene[Any], detailed: bool) -> list[Button]:
    label, arg = (_("Hide details"), "hide") if detailed else (_("Details"), "show")
    return [Button(label, scene.lasting_tap("details", arg))] if scene.preferences.pictures else []


def _in_full(presenter: AnyPresenter, scene: Scene[Any], step: str) -> list[Block]:
    """A hand for a reader with pictures off need not repeat the details above it."""
    scene = replace(scene, preferences=structs.replace(scene.preferences, pictures=False))
    return [*presenter.details(scene), Divider(), *_hand(presenter, scene, step)]


def _hand(presenter: AnyPresenter, scene: Scene[Any], step: str) -> list[Block]:
    if scene.state.pause:
        idle = presenter.hand(replace(scene, prompts=()), "")
        return above_controls([_disabled(b) for b in idle if not isinstance(b, Menu)], "⏸️ " + _("**Paused.**"))
    blocks = presenter.hand(scene, step)
    if scene.preferences.one_taps == 1 and not (scene.preferences.confirm or step):
        blocks.append(small(_("One tap played that. To confirm every card, use `/preferences`.")))
    deadline = next((a.deadline for a in scene.awaited if a.prompt.seat == scene.seat), None)
    return blocks if deadline is None else above_controls(blocks, small(posts.time_left(deadline)))


def redirected(hand: Iterable[Block], redirect: Callable[[Tap], Tap]) -> list[Block]:
    """For a game in no channel, such as the daily patient or a tutorial, whose controls go to its own handlers."""

    def sent(part: Any) -> Any:
        if isinstance(part, Menu | Button) and isinstance(part.tap, Tap):
            return structs.replace(part, tap=redirect(part.tap))
        return row(*map(sent, part.buttons)) if isinstance(part, Row) else part

    return list(map(sent, hand))


def _disabled(block: Block) -> Block:
    return row(*(structs.replace(b, disabled=True) for b in block.buttons)) if isinstance(block, Row) else block


def _fitted(blocks: list[Block]) -> list[Block]:
    """Shorten text from the top down, since the player's own cards and the question come last."""
    excess = sum(len(block) + 1 for block in blocks if isinstance(block, str)) - posts.ROOM
    kept: list[Block] = []
    for block in blocks:
        if excess > 0 and isinstance(block, str):
            room, excess = len(block) - excess, excess - len(block)
            if room <= 1:
                continue
            block = shorten(block, room)
        kept.append(block)
    return kept


def choose_table(scenes: list[tuple[AnyPresenter, Scene[Any]]]) -> Screen:
    """For someone who sits at several tables."""
    blocks: list[Block] = [_("You are at more than one table. Which hand do you want?")]
    buttons = []
    for number, (presenter, scene) in enumerate(scenes[:TABLES_PER_PERSON], 1):
        blocks.append(f"**{number}.** {_(presenter.title)} · <#{scene.state.channel}>")
        buttons.append(Button(f"{number}. {_(presenter.title)}", scene.lasting_tap("hand")))
    return Screen([*blocks, *rows(buttons)])
