"""The lobby, and the private screen for managing a table."""

from typing import Any

from bot.domain.tables import Presence, Seat, Status, Tempo
from bot.players.contract import LEVELS
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Menu, Screen, Tone, row, rows
from bot.show.setup import changed_options
from bot.show.text import counted, duration, paragraphs, small

TYPICAL_WAIT = {Tempo.LIVE: 20, Tempo.RELAXED: 180, Tempo.ASYNC: 6 * 3600}
"""A guess at how many seconds a person takes to answer."""


def lobby(presenter: AnyPresenter, scene: Scene[Any]) -> Screen:
    state = scene.state
    empty = presenter.seat_counts[0] - len(state.seats)
    seats = max(len(state.seats), presenter.seat_counts[0])
    seconds = presenter.rounds(seats, state.setup.options) * TYPICAL_WAIT[state.setup.tempo]
    filling = counted(empty, "A computer takes the empty seat.", "Computers take the {n} empty seats.")
    host = scene.name_of(state.host)
    length = f"A full table takes about {duration(seconds)}. Hands come by DM; /preferences turns that off."
    return Screen(
        [
            *paragraphs(
                [f"## {presenter.title}", presenter.blurb],
                roster(scene),
                changed_options(presenter, state.setup),
                [f"**{host}** can tap **Start** at any time. {filling if empty > 0 else ''}", small(length)],
            ),
            row(
                Button("Join", scene.lasting_tap("join"), Tone.MAIN),
                Button("Leave", scene.lasting_tap("leave")),
                Button("Add computer", scene.lasting_tap("computer")),
            ),
            row(
                Button("Start", scene.lasting_tap("start"), Tone.GOOD),
                Button("Rules", scene.lasting_tap("rules", presenter.name)),
                Button("Options", scene.lasting_tap("options")),
            ),
        ],
        presenter.accent,
    )


def roster(scene: Scene[Any]) -> list[str]:
    return [_role(scene, seat).format(name=name) for name, seat in zip(scene.names, scene.state.seats, strict=True)]


def _role(scene: Scene[Any], seat: Seat) -> str:
    if seat.user is None:
        return f"🤖 {{name}} ({seat.level} computer)"
    if seat.presence is not Presence.HERE:
        return "🤖 {name} (away)" if seat.presence is Presence.AWAY else "🤖 {name} (left)"
    return "👑 **{name}** (host)" if seat.user == scene.state.host else "🙂 **{name}**"


def computer_menu(scene: Scene[Any]) -> Menu:
    choices = [Choice(f"Add a {level} computer", level) for level in LEVELS]
    choices += [Choice("Remove the computers", "none")]
    return Menu("Computer players", scene.lasting_tap("computer"), tuple(choices))


def table_screen(presenter: AnyPresenter, scene: Scene[Any], user: int, moderator: bool) -> Screen:
    """The seats, and whatever this person may do about them."""
    state = scene.state
    heading = f"### This {presenter.title} table"
    blocks: list[Block] = [heading, *roster(scene), *changed_options(presenter, state.setup)]
    seated, in_charge = state.seat_of(user) is not None, moderator or user == state.host
    buttons = []
    if user not in state.people and (seated or any(seat.vacant for seat in state.seats)):
        label = "Take my seat back" if user in state.sat else "Take a seat"
        buttons.append(Button(label, scene.lasting_tap("join"), Tone.MAIN))
    if seated:
        buttons.append(Button("Leave", scene.lasting_tap("confirm", "leave")))
    if in_charge and state.status is Status.PLAYING:
        label, verb = ("Resume", "resume") if state.pause else ("Pause", "pause")
        buttons.append(Button(label, scene.lasting_tap(verb)))
    if in_charge:
        buttons.append(Button("End the table", scene.lasting_tap("confirm", "end"), Tone.BAD))
    buttons.append(Button("Preferences", scene.lasting_tap("preferences")))
    others = tuple(
        Choice(name, str(seat.user), _votes(scene, seat.user))
        for name, seat in zip(scene.plain_names, state.seats, strict=True)
        if seat.user not in (None, user) and not seat.vacant
    )
    if others and (moderator or (in_charge and state.status is Status.LOBBY)):
        blocks.append(Menu("Remove a player", scene.lasting_tap("remove"), others))
    elif others and seated and state.status is Status.PLAYING:
        blocks.append(Menu("Vote to remove a player", scene.lasting_tap("remove"), others))
    return Screen([*blocks, *rows(buttons, 3)], presenter.accent)


def _votes(scene: Scene[Any], user: int | None) -> str | None:
    votes = len(scene.state.ousting.get(user or 0, ()))
    return counted(votes, "{n} vote so far", "{n} votes so far") if votes else None


def confirmation(scene: Scene[Any], verb: str) -> Screen:
    if verb == "end":
        question, label = "End this table for everyone? The game will have no result.", "End it"
    elif sum(not seat.vacant for seat in scene.state.seats) == 1:
        question, label = "You are the last person here, so leaving ends the game. Leave?", "Leave"
    elif scene.state.status is Status.LOBBY:
        question, label = "Leave this lobby? You can join again while there is room.", "Leave"
    else:
        question, label = "Leave? A computer takes your cards, and you can come back unless someone else has.", "Leave"
    back = Button("Back", scene.lasting_tap("table"))
    return Screen([question, row(Button(label, scene.lasting_tap(verb), Tone.BAD), back)])


def note(sentence: str) -> Screen:
    return Screen([sentence])


DONE = {
    "join": "You have a seat. Once cards are dealt, **My hand** on the board shows yours.",
    "leave": "You have left the table.",
    "end": "The table is closed.",
    "pause": "The game is paused.",
    "resume": "The game carries on.",
    "invite": "They can now join. Let them know.",
    "removed": "They have been removed.",
    "voted": "Your vote is counted. It takes most of the other players.",
}


def opened_in_thread(thread: int) -> Screen:
    return note(f"This channel already has a table, so yours is in <#{thread}>.")


def thread_name(presenter: AnyPresenter) -> str:
    return f"{presenter.title} table"
