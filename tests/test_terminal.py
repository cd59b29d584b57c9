"""What the command shows only on a terminal."""

import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

WITHOUT_DELAY = """
from queenkit.cli import main, progress
progress._DELAY_SECONDS = 0
main()
"""


def shown(command):
    ours, theirs = pty.openpty()
    program, text = [sys.executable, "-c", WITHOUT_DELAY, *command.split()], b""
    with subprocess.Popen(
        program, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    ):
        os.close(theirs)
        with suppress(OSError):  # How Linux says that the other end has closed.
            while chunk := os.read(ours, 1 << 16):
                text += chunk
    os.close(ours)
    return text.decode()


@pytest.mark.parametrize(
    ("command", "label", "result"),
    [
        ("list 28 --limit 1", "Searching", "1 3 5 2 4 9"),
        ("generate 12 --count 2 --seed 1 --format jsonl", "Generating", '{"queenkit"'),
    ],
)
def test_progress_is_shown_until_the_first_result(command, label, result):
    before, found, after = shown(command).partition(result)
    assert found and label in before and label not in after


def test_quiet_hides_progress():
    assert shown("list 28 --limit 1 -q").startswith("1 3 5 2 4 9")
