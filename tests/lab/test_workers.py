"""However a run ends, its workers do too."""

import os
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import psutil

from bot.cli import main
from bot.lab import workers
from tests.loopback.runner import ROOT

WAITING_RUN = """
from bot.lab.workers import spread
games = spread(abs, 100, 2)
print(next(games), flush=True)
input()
"""


def stall_after_the_first_batch(folder, number):
    if number >= workers.BATCH:
        (folder / str(number)).touch()
        while not workers._cancelled.value:
            time.sleep(0.01)
    return number


def die(_):
    os._exit(1)


def test_a_run_that_is_stopped_starts_no_more_games(tmp_path):
    with closing(workers.spread(partial(stall_after_the_first_batch, tmp_path), 100, 2)) as games:
        assert next(games) == 0
    assert len(list(tmp_path.iterdir())) <= 2


def test_workers_do_not_outlive_a_killed_run():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen((sys.executable, "-c", WAITING_RUN), cwd=ROOT, **pipes) as run:
        run.stdout.readline()
        children = psutil.Process(run.pid).children(recursive=True)
        assert children
        run.kill()
        try:
            # They share its output, which ends when the last of them does.
            assert run.communicate(timeout=30) == (b"", None)
        except subprocess.TimeoutExpired:
            for child in children:
                child.kill()
            raise


def test_a_killed_worker_gets_one_line(capsys, monkeypatch):
    monkeypatch.setattr("bot.lab.experiment.spread", lambda _, games, count: workers.spread(die, games, count))
    assert main(["simulate", "bleeder", "--games", "20", "--workers", "2"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "worker was killed" in line
