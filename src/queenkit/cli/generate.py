"""queens generate"""

from itertools import chain
from typing import Any

import click

from queenkit.cli import exits
from queenkit.cli.numbers import WholeNumber, parse_shard
from queenkit.cli.options import (
    output_option,
    quiet_option,
    seed_option,
    threads_option,
    timeout_option,
)
from queenkit.cli.output import is_terminal
from queenkit.cli.problems import ProblemCommand, problem_argument
from queenkit.cli.progress import progress_line
from queenkit.engines.obstacles import obstacle
from queenkit.formats.puzzles import FORMATS, puzzle_format, write_puzzles
from queenkit.problem import Problem
from queenkit.puzzle import DIFFICULTIES, Puzzle
from queenkit.puzzles.generate import KINDS, checked_difficulties, generate
from queenkit.puzzles.series import family_of
from queenkit.words import counted

_WIDEST_ON_TERMINAL = 40


@click.command("generate", cls=ProblemCommand)
@problem_argument
@click.option(
    "--kind",
    type=click.Choice(KINDS),
    default="completion",
    show_default=True,
    help="Given queens that leave exactly one solution, or a hard board of blocked squares.",
)
@click.option(
    "--count",
    type=WholeNumber(),
    metavar="K",
    help="Make K different ones.  [default: one of each difficulty]",
)
@click.option(
    "--given",
    type=WholeNumber(0),
    metavar="K",
    help="Give K queens.  [default: until none can be dropped]",
)
@click.option(
    "--blocks",
    type=WholeNumber(0),
    metavar="K",
    help="Block K squares.  [default: where half have a solution]",
)
@click.option(
    "--difficulty",
    type=str.lower,
    metavar="LEVELS",
    help=f"One of {', '.join(DIFFICULTIES)}, or several with commas for a mixed set in that "
    "order.  [default: any]",
)
@click.option(
    "--one-solution", is_flag=True, help="With --kind blocked: leave exactly one solution."
)
@click.option("--unique", is_flag=True, help="Leave out rotations and reflections.")
@click.option(
    "--shard",
    metavar="I/K",
    help="Use the I-th of K shares of the answers, from 1. No two shards have an answer in common.",
)
@seed_option
@click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="JSON Lines or a JSON array, with the answers, or pictures without.  "
    "[default: by the extension of -o, else jsonl; grid on a terminal]",
)
@output_option
@threads_option
@timeout_option
@quiet_option
def command(
    problem: Problem,
    shard: str | None,
    format: str | None,
    output: str | None,
    quiet: bool,
    **options: Any,
) -> int:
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
    on_terminal = is_terminal(output)
    fits = problem.size <= _WIDEST_ON_TERMINAL and not problem.toroidal
    pictured = format is None and on_terminal and fits
    format = "grid" if pictured else puzzle_format(output, format)
    is_single = (options["count"] or len(checked_difficulties(options["difficulty"]))) == 1
    families: list[bytes] = []

    def noted(puzzle: Puzzle) -> Puzzle:
        if shard and puzzle.answer:
            families.append(family_of(tuple(puzzle.answer)))
        return puzzle

    with progress_line("Generating", quiet or (on_terminal and not is_single)) as progress:
        share = None if shard is None else parse_shard(shard)
        puzzles = generate(problem, shard=share, progress=progress, **options)
        first = next(puzzles, None)
        if first and not on_terminal:
            write_puzzles(map(noted, chain([first], puzzles)), output, format=format)
    if first is None:
        return exits.no_solution(obstacle(problem))
    if on_terminal:  # Only now is the progress line out of the way.
        write_puzzles(map(noted, chain([first], puzzles)), format=format)
    if (different := len(set(families))) < len(families) and not quiet:
        exits.note(
            f"These {len(families):,} puzzles have only {counted(different, 'answer')}, apart from "
            f"rotations and reflections: shard {shard} has no more. For more, use a larger board."
        )
    if pictured and not quiet:
        if is_single and first.difficulty:
            exits.note(f"Difficulty: {first.difficulty}.")
        exits.note("To get the answers too, use -o FILE.jsonl, a pipe or --format jsonl.")
    return exits.DONE
