"""`python main.py` is `freemove run`, with no install. `python main.py doctor` and the rest work too.

Any Python must be able to get as far as importing `bot`, which says if it is too old. So there is no pathlib here.
"""
# ruff: noqa: PTH100, PTH110, PTH120

import os
import sys

from bot.cli import main

if __name__ == "__main__":
    # So that .env and data/ are the ones beside this file, wherever a panel or a double click starts it.
    os.chdir(os.path.dirname(os.path.abspath(__file__)))
    launcher = ".\\freemove.bat" if os.name == "nt" else "sh freemove.command"
    sys.exit(main(sys.argv[1:] or ["run"], launcher if os.path.exists(".venv/requirements.txt") else "python main.py"))
