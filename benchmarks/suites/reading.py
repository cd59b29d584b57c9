"""Reading the layouts that programs print.

With --release, the first rows stand beside the latest release. A rate leaves out the time to start,
which is that of the same command on one board.
"""

import io
import json
import random
import shlex
import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial

import queenkit as qk
from benchmarks.harness import (
    QUEENS,
    Row,
    best_in_turns,
    best_run,
    memory,
    run,
    seconds,
    within,
)


def measure(options) -> Iterator[Row]:
    yield from _layouts(options)
    yield from _plain_numbers(options)
    yield from _long_lines(options)
    yield _growth(options)


def _written(format, _, board):
    return _in_format(format, tuple(board))


@cache
def _in_format(format, board):
    qk.write(qk.Board(board), text := io.StringIO(), format=format)
    return text.getvalue() + "\n" * (format == "grid")


def _object(number, board):
    return json.dumps({"run": f"run-{number:x}", "n": len(board), "solution": board}) + "\n"


def _log(number, board):
    worker = ("main", "left", "right")[number % 3]
    return (
        f"INFO [{worker}] searching\nINFO [{worker}] solution {number} in 0.{number} s: {board}\n"
    )


def _pairs(_, board):
    return f"{list(enumerate(board))}\n"


LAYOUTS = {
    "JSON Lines objects": _object,
    "a log": _log,
    "grids": partial(_written, "grid"),
    "chess squares": partial(_written, "chess"),
    "FEN": partial(_written, "fen"),
    "pairs": _pairs,
}


def _verify_seconds(command, file):
    return run([*command, "verify", file, "--quiet"]).wall


def _rate(command, write, boards, file, rounds):
    """Boards a second."""
    one = file.with_name("one.txt")
    one.write_text(write(1, boards[0]))
    file.write_text("".join(write(number, board) for number, board in enumerate(boards, 1)))
    timings = (partial(_verify_seconds, command, each) for each in (one, file))
    start, whole = best_in_turns(rounds, *timings)
    return len(boards) / (whole - start)


def _layouts(options) -> Iterator[Row]:
    """Each program gets enough boards that its time stands well clear of the time to start."""
    boards, file = [list(board) for board in qk.solutions(12)], options.scratch / "many.txt"
    for name, write in LAYOUTS.items():
        ours = _rate([QUEENS], write, boards * 10, file, 2)
        work, rate = f"`verify` boards of n=12, {name}", f"{ours:,.0f} a second"
        row = Row(work, rate, target="100,000 a second", met=ours >= 100_000)
        if options.release:
            theirs = _rate(shlex.split(options.release), write, boards * 10, file, 2)
            row = row._replace(beside=f"the release {theirs:,.0f} a second")
        yield row


def _plain_numbers(options) -> Iterator[Row]:
    file, size = options.scratch / "numbers.txt", 14 if options.quick else 15
    work = f"`verify` the {qk.write(qk.solutions(size), file):,} boards of n={size}, plain numbers"
    if not options.release:
        yield Row(work, seconds(best_run([QUEENS, "verify", file]).wall))
        return
    commands = [QUEENS], shlex.split(options.release)
    ours, theirs = best_in_turns(5, *(partial(_verify_seconds, each, file) for each in commands))
    yield within(work, ours, "the release", theirs, 1.05)  # The margin is for noise.


def _long_lines(options) -> Iterator[Row]:
    file = options.scratch / "line.txt"
    qk.write(qk.solve(10**6), file, format="chess")
    row = memory(
        "`verify` a chess line of 10^6 queens", run([QUEENS, "verify", file]).megabytes, 100
    )
    if options.release and not options.quick:
        theirs = run([*shlex.split(options.release), "verify", file])
        row = row._replace(beside=f"the release {theirs.megabytes:.0f} MB")
    yield row

    def failing(*arguments):
        return run(["sh", "-c", '! "$@" 2>/dev/null', "sh", QUEENS, "verify", file, *arguments])

    file.write_text("a1 " * (10**7 // 3))
    stopped = failing("--timeout", 1)
    work = "`verify --timeout 1` on a 10 MB line of `a1`"
    ours = f"{seconds(stopped.wall)}, {stopped.megabytes:.0f} MB"
    yield Row(work, ours, target="under 2 s", met=stopped.wall < 2)
    file.write_text("a1 " * 10**8)
    refused = failing().wall
    yield Row(
        "Refusing a line of 300 MB", seconds(refused), target="under 1.5 s", met=refused < 1.5
    )


_PIECES = [*"Q.#-|[](){},;:\"'/= \t\n012x?", "a1", "2 4 1 3", "row ", "null", '"a":', "q1,", "+--"]


def _audit_seconds(text):
    start = time.process_time()
    with suppress(qk.InputError), warnings.catch_warnings(action="ignore"):
        qk.audit(io.StringIO(text))
    return time.process_time() - start


def _growth(options) -> Row:
    """Texts that repeat a few signs. Quadratic work would take 256 times as long."""
    chance, units, ratios = random.Random(1), ["Q\n", "#", '{"a":\n'], []
    for _ in range(25 if options.quick else 400):
        units.append("".join(chance.choices(_PIECES, k=chance.randint(1, 4))))
    for unit in units:
        start, times = chance.choice(["", "2 4 1 3\n", "name,board\n"]), 2000 // len(unit)
        short, long = (_audit_seconds(start + unit * times * factor) for factor in (1, 16))
        ratios.append((long / max(short, 0.005), unit))  # A shorter time is mostly noise.
    ratio, unit = max(ratios)
    work = f"`audit` a text 16 times as long, the worst of {len(units)}"
    return Row(work, f"{ratio:.0f} times the time, for {unit!r}", target="under 64", met=ratio < 64)
