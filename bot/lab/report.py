"""Findings as text for a person, or as data."""

from collections.abc import Callable
from typing import Any

from bot.lab.experiment import MOVES, Experiment, Findings
from bot.lab.figures import CONFIDENCE, Estimate, Figure, Part


def as_data(findings: Findings) -> dict[str, Any]:
    experiment = findings.experiment

    def each(read: Callable[[Estimate], object]) -> dict[str, object]:
        return {figure.key: _shaped(parts, read) for figure, parts in findings.figures.items()}

    return {
        "game": experiment.game,
        "players": experiment.players,
        "options": experiment.options,
        "rules": [{"text": rule.text, "reading": rule.reading} for rule in experiment.house_rules],
        "seed": experiment.seed,
        "games": experiment.games,
        "moves": findings.figures[MOVES][None].total,
        "seconds": findings.seconds,
        **each(lambda estimate: estimate.mean),
        "intervals": each(lambda estimate: estimate.interval),
    }


def as_text(findings: Findings) -> str:
    experiment = findings.experiment
    rows = [("", "mean", f"{CONFIDENCE:.0%} interval")]
    for figure, parts in findings.figures.items():
        if None not in parts:
            rows.append((figure.title, "", ""))
        for part, estimate in parts.items():
            name = figure.title if part is None else f"  {part_name(experiment, figure, part)}"
            style = ".1%" if figure.rate else ".2f"
            interval = " to ".join(format(end, style) for end in estimate.interval or ())
            rows.append((name, format(estimate.mean, style), interval))
    width = max(len(name) for name, _, _ in rows)
    lines = [f"{name:{width}}  {mean:>7}  {interval}".rstrip() for name, mean, interval in rows]
    rules = [f"House rule: {rule.reading}" for rule in experiment.house_rules]
    return "\n".join([f"{heading(experiment)}, {findings.seconds:.1f} s", *rules, *lines])


def heading(experiment: Experiment, without: str | None = None) -> str:
    options = "".join(f" {key}={value}" for key, value in experiment.options.items() if key != without)
    games = f"{experiment.games:,} game{'s' * (experiment.games != 1)}"
    players = ", ".join(experiment.players)
    return f"{experiment.game.title()}{options}: {players}; {games}, seed {experiment.seed}"


def part_name(experiment: Experiment, figure: Figure, part: int | str) -> str:
    if isinstance(part, str):
        return part
    return f"{part + 1}. {experiment.players[part]}" if figure.per_player else f"seat {part}"


def _shaped(parts: dict[Part, Estimate], read: Callable[[Estimate], object]) -> object:
    """One value, a list where parts are numbered, or a mapping where they are named."""
    values = {part: read(estimate) for part, estimate in parts.items()}
    if None in values:
        return values[None]
    return list(values.values()) if 0 in values else values
