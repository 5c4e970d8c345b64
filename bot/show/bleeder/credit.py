"""Who really played each card and gave each signal. A seat can change hands at any moment of a turn."""

from bot.engine.bleeder.moves import Finish, Signal
from bot.engine.bleeder.patient import Reveal
from bot.engine.bleeder.view import Locked, View
from bot.show.scene import Scene


def players(scene: Scene[View], turn: int) -> list[str]:
    """By seat, whoever locked in this turn's card."""
    return _last_to(Locked, scene, turn)


def signallers(scene: Scene[View]) -> list[str]:
    """By seat, whoever gave its newest signal."""
    return _last_to(Signal, scene, scene.view.turn)


def finishers(scene: Scene[View]) -> list[str]:
    """Whoever has voted to finish. A vote stays with its seat."""
    names = _last_to(Finish, scene, scene.view.turn)
    return [names[seat] for seat in sorted(scene.view.finishers)]


def _last_to(kind: type[Locked | Signal | Finish], scene: Scene[View], turn: int) -> list[str]:
    moves = {}
    for move, events in scene.moves():
        if events and isinstance(events[0], kind):
            moves[events[0].seat] = move
        if any(isinstance(event, Reveal) and event.turn == turn for event in events):
            break
    return [scene.name_at(seat, moves[seat]) if seat in moves else name for seat, name in enumerate(scene.names)]
