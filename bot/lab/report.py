"""Findings as text for a person, or as data."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from bot.lab.experiment import MOVES, Experiment, Findings
from bot.lab.figures import CONFIDENCE, Difference, Estimate, Figure, Part


def as_data(findings: Findings) -> dict[str, Any]:
    experiment = findings.experiment
    data = {
        "game": experiment.game,
        "players": experiment.players,
        "options": experiment.options,
        "rules": [{"text": rule.text, "reading": rule.reading} for rule in experiment.house_rules],
        "seed": experiment.seed,
        "games": experiment.games,
        "moves": findings.figures[MOVES][None].total,
        "seconds": findings.seconds,
        **_each(findings.figures, "mean"),
        "intervals": _each(findings.figures, "interval"),
    }
    if findings.baseline:
        data["baseline_options"] = findings.baseline.options
        data["differences"] = _each(findings.differences, "interval")
        data["changes"] = _changes(findings)
    return data


def as_text(findings: Findings) -> str:
    experiment, baseline = findings.experiment, findings.baseline
    interval = f"{CONFIDENCE:.0%} interval"
    rows = [["", "mean", interval, *(("change", interval) if baseline else ())]]
    for figure, parts in findings.figures.items():
        if None not in parts:
            rows.append([figure.title])
        style = ".1%" if figure.rate else ".2f"
        for part, estimate in parts.items():
            name = figure.title if part is None else f"  {part_name(experiment, figure, part)}"
            difference = findings.differences[figure].get(part)
            rows.append([name, *_cells(estimate, style), *(_cells(difference, f"+{style}") if difference else ())])
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    lines = [f"{heading(experiment)}, {findings.seconds:.1f} s"]
    lines += [f"House rule: {rule.reading}" for rule in experiment.house_rules]
    for row in rows:
        cells = (format(cell, f"{align}{width}") for cell, align, width in zip(row, "<><><", widths, strict=False))
        lines.append("  ".join(cells).rstrip())
    if baseline:
        dropped = ", ".join(key for key in experiment.options if key not in baseline.options) or "house rules"
        lines.append(f"Against the same deals without {dropped}: {', '.join(_changes(findings)) or 'no clear change'}.")
    return "\n".join(lines)


def _cells(estimate: Estimate | Difference, style: str) -> tuple[str, str]:
    return format(estimate.mean, style), " to ".join(format(end, style) for end in estimate.interval or ())


def _changes(findings: Findings) -> list[str]:
    """In a designer's words, each main figure whose interval leaves out zero."""
    changes = []
    for figure, parts in findings.differences.items():
        if figure.words and (interval := next(iter(parts.values())).interval) and not interval[0] <= 0 <= interval[1]:
            changes.append(figure.words[interval[0] > 0])
    return changes


def heading(experiment: Experiment, without: str | None = None) -> str:
    options = "".join(f" {key}={value}" for key, value in experiment.options.items() if key != without)
    games = f"{experiment.games:,} game{'s' * (experiment.games != 1)}"
    players = ", ".join(experiment.players)
    return f"{experiment.game.title()}{options}: {players}; {games}, seed {experiment.seed}"


def part_name(experiment: Experiment, figure: Figure, part: int | str) -> str:
    if isinstance(part, str):
        return part
    return f"{part + 1}. {experiment.players[part]}" if figure.per_player else f"seat {part}"


def _each(figures: Mapping[Figure, Mapping[Part, Estimate | Difference]], field: str) -> dict[str, object]:
    """For each figure one value, a list where its parts are numbered, or a mapping where they are named."""
    data = {}
    for figure, parts in figures.items():
        if values := {part: getattr(estimate, field) for part, estimate in parts.items()}:
            data[figure.key] = values.get(None, list(values.values()) if 0 in values else values)
    return data
