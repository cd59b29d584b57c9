"""Grading sheets and scoring replies. With --release, the sheet stands beside that release."""

import json
import runpy
import shlex
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

import queenkit as qk
from benchmarks.harness import (
    QUEENS,
    Row,
    best_run,
    best_seconds,
    faster,
    memory,
    run,
    seconds,
    within,
)


def measure(options) -> Iterator[Row]:
    yield from _sheet(options)
    yield from _log(options)
    yield from _replies()
    yield from _growth()


def _sheet(options) -> Iterator[Row]:
    chance, count = Random(1), 10**4 if options.quick else 10**5
    boards = chance.choices(list(qk.solutions(12)), k=count)
    puzzles, sheet = options.scratch / "puzzles.jsonl", options.scratch / "sheet.txt"
    problems = (qk.Problem(12, queens=chance.sample([*enumerate(b)], 4)) for b in boards)
    qk.write_puzzles(map(qk.Puzzle, problems, boards), puzzles)
    lines = (" ".join(str(column + 1) for column in board) for board in boards)
    sheet.write_text("".join(f"{number}. {line}\n" for number, line in enumerate(lines, 1)))
    arguments = "verify", sheet, "--problem", puzzles
    work, ours = f"`verify` a sheet of {count:,} answers", best_run([QUEENS, *arguments], 2).wall
    if options.release:
        theirs = run([*shlex.split(options.release), *arguments]).wall
        yield faster(work, ours, "the release", theirs, None if options.quick else 10)
    else:
        yield Row(work, seconds(ours))


def _log(options) -> Iterator[Row]:
    """Memory must not grow with the log, so a short one is the baseline."""
    file, runs = options.scratch / "log.jsonl", []
    record = json.dumps({"id": 1, "response": "So the answer is <answer>2 4 1 3</answer>"})
    for count in (10**3, 10**4 if options.quick else 10**5):
        file.write_text(f"{record}\n" * count)
        runs.append(
            run([QUEENS, "score", file, "--problem", 4, "--format", "json"], keep_output=False)
        )
    row = memory(
        f"`score` a log of {count:,} replies", runs[1].megabytes, round(runs[0].megabytes) + 15
    )
    yield row._replace(
        beside=f"1,000 replies {runs[0].megabytes:.0f} MB", result=seconds(runs[1].wall)
    )


def _growth() -> Iterator[Row]:
    """Quadratic work would take 256 times as long."""
    test = runpy.run_path(str(Path(__file__).parents[2] / "tests/scoring/test_growth.py"))

    def time_of(name, piece, length):
        return best_seconds(partial(test[name], test["repeated"](piece, length)), 2)

    for name, work in (("score", "`score` a reply"), ("grade", "`verify` a sheet")):
        times = {
            piece: (time_of(name, piece, 32_000), time_of(name, piece, 2_000))
            for piece in test["PIECES"]
        }
        long, short = max(times.values(), key=lambda pair: pair[0] / pair[1])
        yield within(f"{work} of 32 KB that repeats one piece", long, "2 KB of it", short, 50)


def _replies() -> Iterator[Row]:
    puzzle, answer = qk.Problem(8, queens=["a8", "g7"]), "[1, 7, 5, 8, 2, 4, 6, 3]"
    step = "Row 3 cannot take column 6, so try [1, 7, 5, 8, 2, 3, 6, 4].\nThat fails on row 8.\n\n"
    working = (step * 400)[:20_000].rpartition("\n\n")[0]

    def time_of(reply):
        assert qk.score(reply, puzzle)
        return best_seconds(lambda: [qk.score(reply, puzzle) for _ in range(50)], 10) / 50

    one_line = time_of(f"Final answer: {answer}")
    met = one_line < 0.0003
    yield Row("`score` a one-line reply", seconds(one_line), target="under 0.3 ms", met=met)
    for name, reply in {
        "ends in its final answer": f"{working}\nFinal answer: {answer}",
        "ends in an unmarked board": f"{working}\nSo {answer} works.",
        "is an unmarked board and then words": f"{answer}\n{'No queen attacks the next. ' * 740}",
        "opens with an answer tag": f"<answer>{answer}</answer>\n{working}",
    }.items():
        yield within(f"`score` 20 KB that {name}", time_of(reply), "one line", one_line, 3)
    # To know that no later board exists, all of this one must be read.
    remarks = "Rows 3 and 5 are 2 apart, and their columns 5 and 2 are 3 apart.\n" * 310
    worst = time_of(f"{answer}\n{remarks}")
    yield Row("`score` an unmarked board, then 20 KB full of numbers", seconds(worst))
