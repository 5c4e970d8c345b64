"""`freemove service`: write the file that keeps the bot running after a log-out or a reboot."""

import argparse
import getpass
import plistlib
import shlex
import sys
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from bot.commands import CommandError, failing_as
from bot.settings import ENV_FILE, load_settings, no_token

RUN = ("-m", "bot", "run")
LOG = "freemove.log"


class Service(NamedTuple):
    file: Path
    content: bytes
    turn_on: str
    notes: str


def systemd(folder: Path, python: str, user: str) -> Service:
    file = folder / "freemove.service"
    # systemd reads % as the start of a placeholder everywhere, and splits only the command at spaces.
    program = python.replace("\\", "\\\\").replace('"', '\\"')
    unit = f"""\
[Unit]
Description=Freemove, a Discord card table
StartLimitIntervalSec=0

[Service]
WorkingDirectory={folder}
ExecStart="{program}" {" ".join(RUN)}
Restart=always
RestartSec=30
KillMode=mixed

[Install]
WantedBy=default.target
""".replace("%", "%%")
    turn_on = f"loginctl enable-linger && systemctl --user enable --now {shlex.quote(str(file))}"
    notes = "Its log: journalctl --user -u freemove\nTo turn it off: systemctl --user disable --now freemove"
    return Service(file, unit.encode(), turn_on, notes)


def launchd(folder: Path, python: str, user: str) -> Service:
    """A daemon, since an agent stops at log-out."""
    file, installed = folder / "freemove.plist", "/Library/LaunchDaemons/freemove.plist"
    job = {
        "Label": "freemove",
        "UserName": user,
        "ProgramArguments": [python, *RUN],
        "WorkingDirectory": str(folder),
        "StandardErrorPath": str(folder / LOG),
        "KeepAlive": True,
        "ThrottleInterval": 30,
    }
    turn_on = f"sudo install -m 644 {shlex.quote(str(file))} {installed} && sudo launchctl bootstrap system {installed}"
    notes = f"Its log: {folder / LOG}\nTo turn it off: sudo launchctl bootout system/freemove && sudo rm {installed}"
    return Service(file, plistlib.dumps(job), turn_on, notes)


def task_scheduler(folder: Path, python: str, user: str) -> Service:
    """Windows does not restart a task that exits, so it is started every minute, which a running one ignores."""
    file, every_minute = folder / "freemove-task.xml", "<Repetition><Interval>PT1M</Interval></Repetition>"
    arguments = f'/s /c ""{python}" {" ".join(RUN)} 2>>{LOG}"'
    task = f"""\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers>
    <RegistrationTrigger>{every_minute}</RegistrationTrigger>
    <BootTrigger>{every_minute}</BootTrigger>
  </Triggers>
  <Principals>
    <Principal id="Owner"><UserId>{escape(user)}</UserId><LogonType>S4U</LogonType></Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
  </Settings>
  <Actions Context="Owner">
    <Exec>
      <Command>cmd.exe</Command>
      <Arguments>{escape(arguments)}</Arguments>
      <WorkingDirectory>{escape(str(folder))}</WorkingDirectory>
    </Exec>
  </Actions>
</Task>
"""
    notes = (
        f"Run that in a terminal opened as administrator.\nIts log: {folder / LOG}\n"
        "To turn it off: schtasks /Delete /TN Freemove, then restart the computer"
    )
    return Service(file, task.encode("utf-16"), f'schtasks /Create /F /TN Freemove /XML "{file}"', notes)


MANAGERS = {"systemd": systemd, "launchd": launchd, "windows": task_scheduler}


def configure(parser: argparse.ArgumentParser) -> None:
    usual = {"darwin": "launchd", "win32": "windows"}.get(sys.platform, "systemd")
    parser.add_argument("--manager", choices=MANAGERS, default=usual, help=f"what will run it (default {usual})")
    parser.epilog = "Run it in the bot's folder. It writes one file there, and turns nothing on."


def run(args: argparse.Namespace) -> None:
    if not load_settings(environment={}).token:
        raise CommandError(f"A service reads its settings from {ENV_FILE} alone. {no_token()}")
    service = MANAGERS[args.manager](Path.cwd(), sys.executable, getpass.getuser())
    with failing_as(f"{service.file} cannot be written"):
        service.file.write_bytes(service.content)
    print(f"Wrote {service.file}. Stop the bot if it is running, then turn the service on with:")
    print(f"\n    {service.turn_on}\n\n{service.notes}")
