#!/bin/sh
# macOS: double-click this. Linux: sh freemove.command. Any words after it are a command, such as doctor.
cd "$(dirname "$0")" || exit

# An environment that this made stops working when Python is upgraded.
[ -f .venv/requirements.txt ] && ! .venv/bin/python -c 'import dotenv' 2>/dev/null && rm -r .venv

install() {
  python3 -c 'import bot' && python3 -m venv .venv && .venv/bin/python -m pip install -r requirements.txt &&
    cp requirements.txt .venv/requirements.txt
}

{ cmp -s requirements.txt .venv/requirements.txt || install; } && .venv/bin/python main.py "$@" && exit
[ $# = 0 ] && [ -t 0 ] && printf 'Press Enter to close. ' && read -r _
exit 1
