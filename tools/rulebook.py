"""Write docs/rules.md from the pages that /rules shows: `make docs`."""

from pathlib import Path

from bot.games import presenters
from bot.show.setup import TABLE_HELP, TABLE_OPTIONS


def rulebook():
    parts = [
        "# The rules",
        "`/rules` shows these same pages. Edit them in `bot/show/*/rules.py`, then run `make docs`.",
    ]
    for presenter in presenters().values():
        parts.append(f"## {presenter.title}")
        parts += [f"### {page.title}\n\n{page.text}" for page in presenter.rules]
        helps = {**presenter.option_help, **TABLE_HELP}
        table = [
            f"| `{o.name}` | {o.allowed} | {o.default or 'automatic'} | {helps[o.name].line} |"
            for o in (*presenter.options, *TABLE_OPTIONS)
        ]
        parts.append(
            "\n".join(["### Options\n", "| Option | Values | Default | Meaning |", "|---|---|---|---|", *table])
        )
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    Path("docs/rules.md").write_text(rulebook(), "utf-8", newline="\n")
