"""Make puzzles or test instances, with their answers.

PROBLEM is a board size, or an instance file to add queens to. To print a sheet of the puzzles,
or to mark answers to them, see `queens draw`.

\b
Examples:
  queens generate 8
  queens generate 10 --difficulty easy,medium,hard --count 12 -o sheet.jsonl
  queens generate 8 --kind blocked --one-solution
  queens generate 12 --count 500 --shard 1/2 --seed 1 -o train.jsonl
  queens generate 40 --kind blocked --count 20 -o hard.jsonl
"""

from contextlib import ExitStack
from itertools import chain
from typing import Any

import click

from queenkit import Problem, Puzzle, generate, write_puzzles
from queenkit.cli import clock, exits, flags, problems, progress, writing
from queenkit.engines.obstacles import obstacle
from queenkit.formats.puzzles import FORMATS, puzzle_format
from queenkit.puzzle import DIFFICULTIES
from queenkit.puzzles.generate import KINDS
from queenkit.puzzles.series import family_of
from queenkit.words import counted

_WIDEST_ON_TERMINAL = 40


@problems.argument
@flags.choice(
    "--kind",
    KINDS,
    "Given queens that leave exactly one solution, or a hard board of blocked squares.",
    default="completion",
    show_default=True,
)
@flags.number("--count", "K", "Make K different ones.  [default: one of each difficulty]")
@flags.number("--given", "K", "Give K queens.  [default: until none can be dropped]", least=0)
@flags.number("--blocks", "K", "Block K squares.  [default: where half have a solution]", least=0)
@flags.value(
    "--difficulty",
    "LEVELS",
    f"One of {', '.join(DIFFICULTIES)}, or several with commas for a mixed set in that order.  "
    "[default: any]",
    type=str.lower,
    shell_complete=click.Choice(DIFFICULTIES).shell_complete,
)
@flags.switch("--one-solution", "With --kind blocked: leave exactly one solution.")
@flags.switch("--unique", "Leave out rotations and reflections.")
@flags.shard(
    "Use the I-th of K shares of the answers, from 1. No two shards have an answer in common."
)
@flags.seed
@flags.choice(
    "--format",
    FORMATS,
    "JSON Lines or a JSON array, with the answers, or pictures without.  "
    "[default: by the extension of -o, else jsonl; grid on a terminal]",
)
@flags.output
@flags.long_work
def command(problem: Problem, format: str | None, output: str | None, **options: Any) -> int:
    fits = problem.size <= _WIDEST_ON_TERMINAL and not problem.toroidal
    is_pictured = format is None and writing.is_terminal(output) and fits
    format = "grid" if is_pictured else puzzle_format(output, format)
    families: set[bytes] = set()

    def noted(puzzle: Puzzle) -> Puzzle:
        if options["shard"] and puzzle.answer:
            families.add(family_of(tuple(puzzle.answer)))
        return puzzle

    with ExitStack() as drawn:
        shown = drawn.enter_context(progress.line("Generating"))
        puzzles = generate(problem, timeout=clock.time_left(), progress=shown, **options)
        if (first := next(puzzles, None)) is None:
            return exits.no_solution(obstacle(problem))
        if writing.is_terminal(output):
            drawn.close()  # The progress line makes way for the puzzles.
        written = write_puzzles(map(noted, chain([first], puzzles)), output, format=format)
    if 0 < len(families) < written:
        place, shards = options["shard"]
        exits.note(
            f"These {written:,} puzzles have only {counted(len(families), 'answer')}, apart from "
            f"rotations and reflections: shard {place + 1}/{shards} has no more. For more, use a "
            "larger board."
        )
    if is_pictured:
        if written == 1 and first.difficulty:
            exits.note(f"Difficulty: {first.difficulty}.")
        exits.note("To get the answers too, use -o FILE.jsonl, a pipe or --format jsonl.")
    return exits.DONE
