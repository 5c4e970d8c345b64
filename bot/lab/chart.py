"""Findings as a picture. Only this module needs matplotlib."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure as Sheet
from matplotlib.ticker import PercentFormatter

from bot.lab.experiment import Findings
from bot.lab.figures import CONFIDENCE, Figure
from bot.lab.report import heading, part_name

BARS_WIDTH = 0.8


def draw(sweep: Sequence[Findings], swept: str | None, path: Path) -> None:
    """A panel for each of the game's main figures, with a group of bars for each swept value."""
    experiment = sweep[0].experiment
    charted = experiment.subject.charted
    sheet = Sheet(figsize=(4 * len(charted), 3.8), dpi=110, layout="constrained")
    title = f"{heading(experiment, without=swept)}\nWhiskers are {CONFIDENCE:.0%} intervals"
    sheet.suptitle(title, parse_math=False, wrap=True)
    for axes, figure in zip(sheet.subplots(1, len(charted), squeeze=False)[0], charted, strict=True):
        _draw_bars(axes, figure, sweep)
        values = [str(findings.experiment.options[swept]) for findings in sweep] if swept else []
        axes.set_xticks(range(len(values)), values)
        axes.set(title=figure.title, xlabel=swept, ylim=(0, max(axes.get_ylim()[1], 0.5)))
        axes.spines[["top", "right"]].set_visible(False)
        if figure.rate:
            axes.yaxis.set_major_formatter(PercentFormatter(1))
    sheet.savefig(path)


def _draw_bars(axes: Axes, figure: Figure, sweep: Sequence[Findings]) -> None:
    parts = sweep[0].figures[figure]
    width = BARS_WIDTH / len(parts)
    for place, part in enumerate(parts):
        estimates = [findings.figures[figure][part] for findings in sweep]
        means = [estimate.mean for estimate in estimates]
        lows, highs = zip(*(estimate.interval or (estimate.mean,) * 2 for estimate in estimates), strict=True)
        whiskers = [[abs(end - mean) for end, mean in zip(ends, means, strict=True)] for ends in (lows, highs)]
        centres = [group + (place + 0.5) * width - BARS_WIDTH / 2 for group in range(len(sweep))]
        label = None if part is None else part_name(sweep[0].experiment, figure, part)
        axes.bar(centres, means, width, yerr=whiskers, capsize=2, label=label)
    if None not in parts:
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=4, fontsize="x-small", frameon=False)
