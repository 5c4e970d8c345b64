"""The lobby, and the calls and buttons that bring people to a table."""

from typing import Any

from bot.domain.limits import QUIET_WEEKS
from bot.domain.tables import CALLS, News, Notice, Presence, Seat, Status, TableState, Tempo
from bot.domain.tempo import DAY, HOUR, MINUTE
from bot.players.contract import LEVELS
from bot.show.language import _
from bot.show.presenter import AnyPresenter, Preset
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Menu, Screen, Tone, plain, row, rows
from bot.show.setup import TABLE_HELP, changed_options, preset_on, value_name
from bot.show.story import NOTICES, tell_notice
from bot.show.tap import Tap
from bot.show.text import counted, duration, escape, listed, paragraphs, small, unlinked

TYPICAL_WAIT = {Tempo.LIVE: 20, Tempo.RELAXED: 180, Tempo.ASYNC: 6 * 3600}
"""A guess at how many seconds a person takes to answer."""
_WAITS = (
    *(n * MINUTE for n in (15, 30, 45)),
    *(n * HOUR for n in (1, 2, 3, 4, 6, 8, 12)),
    *(n * DAY for n in range(1, 8)),
)
_LEADERS_SHOWN = 4


def lobby(presenter: AnyPresenter, scene: Scene[Any]) -> Screen:
    state = scene.state
    seats = max(len(state.seats), presenter.seat_counts[0])
    seconds = presenter.rounds(seats, state.setup.options) * TYPICAL_WAIT[state.setup.tempo]
    length = _("Playing time with a full table: about {time}.").format(time=duration(seconds))
    hands = _("Hands come by DM; `/preferences` turns that off.") if scene.dms and not state.rematch_of else ""
    expected = () if state.night else tuple(user for user in state.lineup if not state.includes(user))
    not_ready = _("⏳ Tap **Join** to play again: {people}").format(people=_mentions(expected))
    tables = state.tables_needed(presenter.seat_counts[-1])
    split = (
        Button(_("Start {n} tables").format(n=tables), scene.lasting_tap("split"), Tone.GOOD) if tables > 1 else None
    )
    title = " · ".join(filter(None, (_(presenter.title), escape(scene.variant_name))))
    choosing = [] if state.practice else [*_presets(presenter, scene), *presenter.option_buttons(scene)]
    return Screen(
        [
            *paragraphs(
                [f"## {title}", *(series_line(presenter, scene) or [_(presenter.blurb)])],
                [*roster(scene), *([not_ready] if expected else [])],
                changed_options(presenter, state.setup),
            ),
            *presenter.lobby_lines(scene),
            "",
            _when(scene, seats - len(state.seats), tables),
            _(NOTICES[News.PRACTICE]) if state.practice else small(f"{length} {hands}".strip()),
            row(
                Button(_("Join"), scene.lasting_tap("join"), Tone.MAIN),
                Button(_("Leave"), scene.lasting_tap("leave")),
                split or Button(_("Add computer"), scene.lasting_tap("computer")),
            ),
            row(
                Button(_("Start"), scene.lasting_tap("start"), Tone.PLAIN if split else Tone.GOOD),
                Button(_("Rules"), scene.lasting_tap("rules", presenter.name)),
                Button(_("Options"), scene.lasting_tap("options")),
            ),
            *rows([*choosing, *(reminder_buttons(state.night)[:1] if state.night else ())], 3),
        ],
        presenter.accent,
        expected,
    )


def _when(scene: Scene[Any], empty: int, tables: int) -> str:
    if (starts := scene.state.starts) is not None:
        weekly = f" {_('It repeats every week.')}" if scene.state.night else ""
        return _("🕒 Starts {time}. Tap **Join** to be pinged then.").format(time=moment(starts)) + weekly
    if not scene.state.people:
        return _("🔁 It is game night. Whoever joins first is the host.")
    if tables > 1:
        choice = _(
            "**{name}** can start {n} tables, so that everyone plays at once. **Start** leaves the queue waiting."
        )
        return choice.format(name=scene.name_of(scene.state.host), n=tables)
    start = _("**{name}** can tap **Start** at any time.").format(name=scene.name_of(scene.state.host))
    filling = counted(empty, "A computer takes the empty seat.", "Computers take the {n} empty seats.")
    return f"{start} {filling}" if empty else start


def moment(unix_time: float) -> str:
    return f"<t:{int(unix_time)}:f> (<t:{int(unix_time)}:R>)"


def _mentions(users: tuple[int, ...]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def _presets(presenter: AnyPresenter, scene: Scene[Any]) -> list[Button]:
    """Each button's id says which way it goes, so that a double tap does not undo itself."""

    def button(n: int, preset: Preset) -> Button:
        if not preset_on(presenter, scene.state.setup, preset):
            return Button(_(preset.label), scene.lasting_tap(preset.verb, f"{n}.on"))
        off = scene.lasting_tap("preset", f"{n}.off")
        if preset.undo and scene.state.setup.options.keys() == preset.options.keys():
            return Button(_(preset.undo), off)
        return Button(_(preset.label), off, Tone.MAIN, emoji="✅")

    return [button(n, preset) for n, preset in enumerate(presenter.presets)]


def series_line(presenter: AnyPresenter, scene: Scene[Any]) -> list[str]:
    """The running score, once there has been a rematch."""
    series = scene.state.series
    if scene.state.rematch_of is None or not series.games:
        return []
    if presenter.team_record:
        return [f"🏆 {_(presenter.team_record).format(won=series.won, games=series.games)}"]
    leaders = sorted(series.wins.items(), key=lambda item: -item[1])[:_LEADERS_SHOWN]
    # A lobby pings those who have yet to join. Any other mention could show as a number.
    pinged = set(scene.state.lineup if scene.state.status is Status.LOBBY else ()) - scene.state.names.keys()
    scores = [f"{f'<@{user}>' if user in pinged else scene.name_of(user)} {n}" for user, n in leaders]
    scores += [f"🤖 {series.games - series.won}"] if series.games > series.won else []
    line = counted(series.games, "Wins after {n} game: {scores}", "Wins after {n} games: {scores}")
    return [f"🏆 {line.format(scores=' · '.join(scores))}"]


def roster(scene: Scene[Any]) -> list[str]:
    """A line for each seat, and one for the queue."""
    lines = [_role(scene, seat, name) for name, seat in zip(scene.names, scene.state.seats, strict=True)]
    if waiting := [scene.name_of(user) for user in scene.state.queue]:
        lines.append(_("🪑 In the queue: {people}").format(people=listed(waiting)))
    return lines


def _role(scene: Scene[Any], seat: Seat, name: str) -> str:
    if seat.user is None:
        return _("🤖 {name} ({level} computer)").format(name=name, level=_level(seat.level))
    if seat.presence is not Presence.HERE:
        return (_("🤖 {name} (away)") if seat.presence is Presence.AWAY else _("🤖 {name} (left)")).format(name=name)
    return _("👑 **{name}** (host)").format(name=name) if seat.user == scene.state.host else f"🙂 **{name}**"


def _level(level: str) -> str:
    return value_name(TABLE_HELP["computers"], level)


def computer_menu(scene: Scene[Any]) -> Menu:
    choices = [Choice(_("Add a {level} computer").format(level=_level(level)), level) for level in LEVELS]
    choices += [Choice(_("Remove the computers"), "none")]
    return Menu(_("Computer players"), scene.lasting_tap("computer"), tuple(choices))


def gather_button(state: TableState) -> Button:
    # Translators: a button, to set a time for the game and call for players.
    return Button(_("Gather people"), Tap("gather", state.id), emoji="🕒")


def gather_screen(scene: Scene[Any], role: int | None, zone: str) -> Screen:
    """For the host: when to start, and whom to call."""
    starts = scene.state.starts
    waits = [Choice(duration(seconds), str(seconds)) for seconds in _WAITS]
    blocks: list[Block] = [
        _("When do you want to play? I keep the lobby open, and ping whoever has joined when it is time.")
        if starts is None
        else _("🕒 Starts {time}.").format(time=moment(starts)),
        small(_("For a time of day in {zone}, use `/table gather` with `at`.").format(zone=escape(zone))),
        Menu(_("How long from now?"), scene.lasting_tap("gather"), tuple(waits)),
    ]
    buttons = [] if starts is None else [Button(_("No set time"), scene.lasting_tap("gather", "0"))]
    if night := scene.state.night:
        buttons.append(Button(_("Game night"), Tap("night", night), emoji="🔁"))
    elif starts is not None:
        buttons.append(Button(_("Every week"), scene.lasting_tap("weekly"), Tone.GOOD, "🔁"))
    if role:
        blocks.append(_("You can also ask {role} to join.").format(role=f"<@&{role}>"))
        buttons.append(Button(_("Ping the role"), scene.lasting_tap("ping"), Tone.MAIN))
    return Screen([*blocks, *rows(buttons)])


def night_screen(
    presenter: AnyPresenter, state: TableState, user: int, next_time: float | None, in_charge: bool
) -> Screen:
    """A weekly game night, for one reader. `next_time` is None once it has stopped."""
    if next_time is None or state.weekly is None:
        return Screen([_("This game night has stopped, and reminds nobody.")])
    when = _("🔁 **{game}** every week in {channel}. Its next lobby opens {time}.").format(
        game=_(presenter.title), channel=f"<#{state.weekly.channel}>", time=moment(next_time)
    )
    remind, no_reminders = reminder_buttons(state.id)
    you = _("I ping you when its lobby opens.") if user in state.lineup else _("I do not ping you for it.")
    stops = _("It stops by itself after {n} weeks in which nobody plays.").format(n=QUIET_WEEKS)
    stop = Button(_("Stop it for everyone"), Tap("night.stop", state.id), Tone.BAD) if in_charge else None
    return Screen([when, you, small(stops), row(no_reminders if user in state.lineup else remind, stop)])


def stop_night_screen(night: int) -> Screen:
    stop = Button(_("Stop it for everyone"), Tap("night.stop", night, arg="yes"), Tone.BAD)
    question = _("Stop this game night, and forget who asked to be reminded?")
    return Screen([question, row(stop, Button(_("Back"), Tap("night", night)))])


def reminder_buttons(night: int) -> tuple[Button, Button]:
    return (
        Button(_("Remind me"), Tap("night", night, arg="on"), emoji="🔔"),
        Button(_("No reminders"), Tap("night", night, arg="off"), emoji="🔕"),
    )


def calls(scene: Scene[Any]) -> list[tuple[int, Notice]]:
    """The lines of the log that ping people, while they are still worth sending."""
    wanted = {Status.LOBBY: CALLS, Status.CLOSED: (News.CALLED_OFF,)}.get(scene.state.status, ())
    found = [(line, each) for line, each in enumerate(scene.log) if isinstance(each, Notice) and each.news in wanted]
    return [] if scene.state.sat else found


def call(presenter: AnyPresenter, scene: Scene[Any], notice: Notice) -> Screen:
    """The message that pings the server's role, a lobby's people, someone who queued, or a game night's regulars."""
    state, news = scene.state, plain([tell_notice(presenter, scene, notice)])
    sentence = unlinked(f"{_(presenter.title)}: {news}")
    if notice.news in (News.CALLED, News.MOVED) and state.starts:
        sentence += f" {moment(state.starts)}"
    if notice.news is News.CALLED:
        return Screen([f"{sentence} <@&{state.pinged_role}>"], ping_role=state.pinged_role)
    if state.night and notice.news in (News.GAME_NIGHT, News.LAST_NIGHT):
        regulars = tuple(state.lineup)
        return Screen([f"{sentence} {_mentions(regulars)}", row(reminder_buttons(state.night)[1])], ping=regulars)
    people = (notice.user,) if notice.user else tuple(user for user in (*state.people, *state.queue) if user > 0)
    return Screen([f"{sentence} {_mentions(people)}"], ping=people)


def hand_button(state: TableState) -> Button:
    return Button(_("My hand"), Tap("hand", state.id), Tone.MAIN)


def table_link(state: TableState) -> Button:
    return Button(_("Go to the table"), f"https://discord.com/channels/{state.guild}/{state.channel}")


def seat_button(state: TableState, user: int) -> Button | None:
    """How this user can come to play, unless they do already or may not."""
    if user in (*state.people, *state.waiting, *state.barred) or not state.admits(user):
        return None
    if state.status is Status.LOBBY:
        return Button(_("Join"), Tap("join", state.id, arg="lobby"), Tone.MAIN)
    if user in state.sat:
        label = _("Join the queue") if state.lost_seat(user) else _("Take my seat back")
    else:
        label = _("Take a seat") if any(seat.vacant for seat in state.seats) else _("Join the queue")
    return Button(label, Tap("join", state.id), Tone.MAIN)


def opened_in_thread(thread: int) -> Screen:
    return Screen([_("This channel already has a table, so yours is in {thread}.").format(thread=f"<#{thread}>")])


def one_table_instead(obstacle: str | None) -> Screen:
    started = _("I cannot make a thread for each team here, so one table has started and the others are in its queue.")
    return Screen([started, obstacle] if obstacle else [started])


def thread_name(presenter: AnyPresenter, team: int | None = None) -> str:
    if team:
        return _("{game}, team {n}").format(game=_(presenter.title), n=team)
    return _("{game} table").format(game=_(presenter.title))
