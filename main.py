"""`python main.py` is `freemove run`, with no install. `python main.py doctor` and the rest work too."""

import os
import sys
from pathlib import Path

from bot.cli import main

if __name__ == "__main__":
    # So that .env and data/ are the ones beside this file, wherever a panel or a double click starts it.
    os.chdir(Path(__file__).parent)
    sys.exit(main(sys.argv[1:] or ["run"]))
