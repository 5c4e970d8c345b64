"""A split lobby in its channel: how its teams stand, and who did best."""

from typing import Any

from bot.domain.tables import Team
from bot.show.language import _
from bot.show.lobby import series_line
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Screen, Tone, row
from bot.show.text import listed, small


def overview(presenter: AnyPresenter, scene: Scene[Any]) -> list[Block]:
    teams = scene.state.teams
    done = all(team.done for team in teams)
    best = _best(teams) if done else []
    lines = [_line(scene, number, team, team in best and bool(team.winners)) for number, team in enumerate(teams, 1)]
    if not done:
        hand = Button(_("My hand"), scene.lasting_tap("hand"), Tone.MAIN)
        rules = Button(_("Rules"), scene.lasting_tap("rules", presenter.name))
        late = small(_("To join late, open a team's thread and tap **Table**."))
        return [f"## {_(presenter.title)}", *lines, late, row(hand, rules)]
    if not best:
        verdict = _("No team played to the end")
    elif len(best) == len(teams):
        verdict = _("It is a tie")
    else:
        verdict = _("Best of all: {teams}").format(teams=listed([_name(teams.index(team) + 1) for team in best]))
    harder = (Button(team.onwards, scene.lasting_tap("rematch", "harder"), Tone.GOOD) for team in teams if team.onwards)
    rematch = row(Button(_("Rematch"), scene.lasting_tap("rematch"), Tone.MAIN), next(harder, None))
    mixes = small(_("**Rematch** brings everyone back, in new teams."))
    return [f"## {verdict}", *lines, *series_line(presenter, scene), mixes, rematch]


def one_table_instead(obstacle: str | None) -> Screen:
    started = _("I cannot make a thread for each team here, so one table has started and the others are in its queue.")
    return Screen([started, obstacle] if obstacle else [started])


def _best(teams: list[Team]) -> list[Team]:
    """A win comes before a score."""
    merits = {team: (bool(team.winners), team.score) for team in teams if team.score is not None}
    return [team for team, merit in merits.items() if merit == max(merits.values())]


def _name(number: int) -> str:
    return _("Team {n}").format(n=number)


def _line(scene: Scene[Any], number: int, team: Team, best: bool) -> str:
    solo = set(team.winners) != set(team.seats)
    names = listed([scene.names[n] + " 👑" * (solo and n in team.winners) for n in team.seats])
    progress = _("Ended early") if team.done and team.score is None else team.progress
    return "\n".join(filter(None, (f"{'🏆 ' * best}**{_name(number)}** · <#{team.channel}>", names, small(progress))))
