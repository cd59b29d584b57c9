"""PROBLEM on the command line: a size or an instance file, and the options that add to it."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, NamedTuple

import click

import queenkit
from queenkit import InputError, Problem
from queenkit.cli import clock, flags, progress
from queenkit.errors import quoted
from queenkit.formats.files import extension_of
from queenkit.problem import extended


class Rules(NamedTuple):
    """The options that pick a problem from a file, and those that add to it."""

    place: list[str]
    block: list[str]
    toroidal: bool
    diagonals: int | None
    pick: int | None

    @property
    def picks_one(self) -> bool:
        return self.diagonals is not None or self.pick is not None

    def added_to(self, problem: Problem) -> Problem:
        if not (self.place or self.block or self.toroidal):
            return problem
        return extended(problem, queens=self.place, blocked=self.block, toroidal=self.toroidal)

    def problems(self, text: str, *, only_one: bool = False) -> list[Problem]:
        """What PROBLEM names. With `only_one`, a file of many needs --pick."""
        if flags.looks_numeric(text):
            reason = f"needs an instance file, and {quoted(text)} is a board size"
            flags.refuse(reason, "diagonals", "pick")
            return [self.added_to(Problem(flags.parse_whole(text)))]
        if text != "-" and not os.path.lexists(text):
            raise InputError(f"{quoted(text, 200)} is neither a board size nor a file")
        if extension_of(text) in ("html", "htm"):
            raise InputError(f"{quoted(text, 200)} is a page; give the puzzles it was drawn from")
        with being_read(text):
            if only_one or self.picks_one:
                problem = queenkit.read_problem(text, diagonals=self.diagonals, pick=self.pick)
                return [self.added_to(problem)]
            return [self.added_to(puzzle.problem) for puzzle in queenkit.read_puzzles(text)]

    def to_check_against(self, problem: str | None, size: int | None) -> list[Problem] | None:
        """What --problem names. Without it, squares to place or block are on a board of --size."""
        if problem is None and not (self.place or self.block or self.picks_one):
            return None
        if problem is None and size is None:
            raise InputError(
                "--place, --block, --diagonals and --pick need --problem, as in --problem 8"
            )
        return self.problems(str(size) if problem is None else problem)


rule_options = flags.together(
    flags.squares("--place", "Given queens, as b4,d5 or as ROW:COLUMN pairs."),
    flags.squares("--block", "Squares to keep empty, as a1,c3."),
    flags.switch("--toroidal", "Diagonals wrap around the edges."),
    flags.number("--diagonals", "M", "From a .param file, only the first M diagonals.", least=0),
    flags.ordinal("--pick", "From a file of many problems, the K-th."),
    flags.gathered("rules", Rules),
)
argument_and_rules = flags.together(click.argument("problem", type=flags.PATH), rule_options)
option = flags.value(
    "--problem",
    "PROBLEM",
    "A size or an instance file to check against. With a file of many, FILE answers each.",
    type=flags.PATH,
)


def argument(callback: flags.Callback) -> flags.Callback:
    """Add PROBLEM and its options, and pass the callback one `problem`."""

    @argument_and_rules
    @wraps(callback)
    def with_problem(problem: str, rules: Rules, **options: Any) -> int | None:
        return callback(problem=rules.problems(problem, only_one=True)[0], **options)

    return with_problem


@contextmanager
def being_read(path: str) -> Iterator[None]:
    """Show progress and keep the time limit while reading problems, whose readers do neither."""
    gc.disable()  # The problems last as long as the command, so none of them is garbage.
    try:
        # Standard input may be slow because someone is typing it, or drawing a progress line too.
        with progress.line("Reading", hidden=path == "-"), clock.interrupting_at_limit():
            yield
    finally:
        gc.freeze()
        gc.enable()
