"""The private screens for managing a table and one's seat at it."""

from typing import Any

from bot.domain.refusals import Why
from bot.domain.tables import Counts, Status, TableState
from bot.show.language import N_, _
from bot.show.lobby import hand_button, roster, seat_button, table_link
from bot.show.presenter import AnyPresenter
from bot.show.refusals import REFUSALS
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Menu, Screen, Tone, row, rows
from bot.show.setup import changed_options
from bot.show.tap import Tap
from bot.show.text import counted

DONE = {
    "join": N_("You have a seat."),
    "leave": N_("You have left the table."),
    "start": N_("The cards are dealt."),
    "end": N_("The table is closed."),
    "pause": N_("The game is paused."),
    "resume": N_("The game carries on."),
    "invite": N_("They can now join. Let them know."),
    "removed": N_("They have been removed."),
    "voted": N_("Your vote is counted. It takes most of the other players."),
    "pinged": N_("The role has been pinged."),
}
_COUNTS = {
    Counts.NOTHING: N_("The game will have no result."),
    Counts.RESULT: N_("Its result is already certain, and will count."),
    Counts.NOT_WON: N_("It will count as a game that was not won."),
}


def table_screen(presenter: AnyPresenter, scene: Scene[Any], user: int, moderator: bool) -> Screen:
    """The seats, and whatever this person may do about them."""
    state = scene.state
    heading = _("This {game} table").format(game=_(presenter.title))
    blocks: list[Block] = [f"### {heading}", *roster(scene), *changed_options(presenter, state.setup)]
    if user in state.barred or state.lost_seat(user):
        blocks.append(_(REFUSALS[Why.BARRED if user in state.barred else Why.SEAT_TAKEN]))
    seated, in_charge = user in state.holders, moderator or user == state.host
    buttons = list(filter(None, [seat_button(state, user)]))
    if seated:
        buttons.append(Button(_("Leave"), scene.lasting_tap("confirm", "leave")))
    if user in state.queue:
        buttons.append(_leave_queue(state))
    if in_charge and state.status is Status.PLAYING:
        label, verb = (_("Resume"), "resume") if state.pause else (_("Pause"), "pause")
        buttons.append(Button(label, scene.lasting_tap(verb)))
    if in_charge:
        buttons.append(Button(_("End the table"), scene.lasting_tap("confirm", "end"), Tone.BAD))
    buttons.append(Button(_("Preferences"), scene.lasting_tap("preferences")))
    others = tuple(
        Choice(name, str(seat.user), _votes(scene, seat.user))
        for name, seat in zip(scene.plain_names, state.seats, strict=True)
        if seat.user not in (None, user) and not seat.vacant
    )
    if others and (moderator or (in_charge and state.status is Status.LOBBY)):
        blocks.append(Menu(_("Remove a player"), scene.lasting_tap("remove"), others))
    elif others and seated and state.status is Status.PLAYING:
        blocks.append(Menu(_("Vote to remove a player"), scene.lasting_tap("remove"), others))
    return Screen([*blocks, *rows(buttons, 3)], presenter.accent)


def _leave_queue(state: TableState) -> Button:
    return Button(_("Leave the queue"), Tap("leave", state.id, arg="queue"))


def _votes(scene: Scene[Any], user: int | None) -> str | None:
    votes = len(scene.state.ousting.get(user or 0, ()))
    return counted(votes, "{n} vote so far", "{n} votes so far") if votes else None


def confirmation(scene: Scene[Any], verb: str, counts: Counts) -> Screen:
    record = f" {_(_COUNTS[counts])}" if scene.state.status is Status.PLAYING else ""
    if verb == "end":
        question = _("End this table for everyone?") + record
    elif len(scene.state.holders) == 1:
        question = _("You are the last person here, so leaving ends the game. Leave?") + record
    elif scene.state.waiting:
        question = _("Leave? Your seat goes to the first person in the queue.")
    elif scene.state.status is Status.LOBBY:
        question = _("Leave this lobby? You can join again while there is room.")
    else:
        question = _("Leave? A computer takes your cards, and you can come back unless someone else has.")
    agree = Button(_("End it") if verb == "end" else _("Leave"), scene.lasting_tap(verb), Tone.BAD)
    return Screen([question, row(agree, Button(_("Back"), scene.lasting_tap("table")))])


def done(verb: str, state: TableState, user: int, channel: int | None) -> Screen:
    """The private answer to something done at a table, with the way on from it. `channel` is where it is read."""
    link = [table_link(state)] if state.channel != channel and state.includes(user) and state.live else []
    if verb == "join" and user in state.queue:
        place = _("The table is full, and you are number {n} in the queue for a free seat or the next game.")
        teams = [_("The host can also start several tables, so that everyone plays.")] * (state.status is Status.LOBBY)
        return Screen([place.format(n=state.queue.index(user) + 1), *teams, row(_leave_queue(state), *link)])
    playing = verb in ("join", "start", "resume") and state.status is Status.PLAYING and user in state.holders
    return Screen([_(DONE[verb]), *rows([hand_button(state), *link] if playing else link)])
