"""Write docs/rules.md from the pages that /rules shows: `make docs`."""

from pathlib import Path

from bot.games import presenters
from bot.show.guide import rulebook

if __name__ == "__main__":
    Path("docs/rules.md").write_text(rulebook(presenters().values()), "utf-8", newline="\n")
