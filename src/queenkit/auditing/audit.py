"""Check a whole list of boards: which are wrong, which come twice, and which are missing."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from queenkit.auditing.auditor import Auditor
from queenkit.auditing.count_tables import audit_counts
from queenkit.auditing.grading.sheets import Answers, grade_sheet, sheet_for_one
from queenkit.auditing.result import Audit, DamagedListError, as_read
from queenkit.board import Board, Rows
from queenkit.engines.masks import MAX_SIZE
from queenkit.errors import (
    InputError,
    UnfinishedError,
    argument,
    quoted,
    true_or_false,
    whole_number,
    zero_or_one,
)
from queenkit.formats.arguments import Problems, each_problem
from queenkit.formats.files import is_file
from queenkit.formats.reading import DamageError, context_for, locate
from queenkit.formats.reading.context import KIND_NAMES, Context
from queenkit.formats.reading.found import Damage, Located
from queenkit.formats.reading.outcomes import Outcome, outcome_of
from queenkit.formats.reading.result import ReadingWarning
from queenkit.formats.sources import EmptyError, Source
from queenkit.formats.writing.pieces import Boards, as_pieces
from queenkit.problem import Problem, free_rows, is_empty, is_plain
from queenkit.work import Monitor, Progress

_COMPLETE, _PROBLEM = argument("complete", True), argument("problem")
# From so many rows without a given queen on, a count takes many minutes, and each row more
# multiplies that by about seven. A plain board has a faster engine.
_LONG_ROWS, _LONG_PLAIN_ROWS = 19, 22


def audit(
    source: Source | Boards | Answers,
    problem: Problems | None = None,
    *,
    complete: bool = False,
    toroidal: bool = False,
    show: int | None = None,
    base: int | None = None,
    input_format: str | None = None,
    input_base: int | None = None,
    size: int | None = None,
    field: str | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Audit:
    """Check every board of a file, which is read as by `read`, or of an iterable of boards.

    With a `problem`, each must be a solution of it, and classes are those of its own symmetries.
    If it is several problems or puzzles, each board is the answer to the one in its place, or to
    the one whose number it bears. None holds a place, and is right if there is no solution.
    `complete` also counts the problem's solutions, on `threads`, and finds the missing ones.
    `show` is how many faults, repeats and missing boards to list: by default 100, 100 and 5, and
    in text 10, 10 and 5. The report writes missing boards from `base`, by default 1.
    `progress` is told the bytes read, then how far each further step has come.
    """
    monitor = Monitor(timeout, progress)
    complete, toroidal = true_or_false("complete", complete), true_or_false("toroidal", toroidal)
    show = None if show is None else whole_number("show", show, 0)
    if base is not None and not complete:
        raise InputError(
            f"{argument('base')} is for the missing boards of {_COMPLETE}; "
            f"a file's is {argument('input_base')}"
        )
    base = zero_or_one("the base", 1 if base is None else base)
    context = context_for(input_format, input_base, size, field)
    if not is_file(source) and (input_format is not None or input_base is not None):
        raise InputError("input_format and input_base are for files; boards in Python count from 0")
    if not is_file(source) and field is not None:
        raise InputError(f"{argument('field')} names a key, a column or a label of a file")
    problems = _problems(problem, context.size, toroidal)
    if len(problems) > 1 and complete:
        raise InputError(
            f"{_COMPLETE} is for the solutions of one problem; choose one with {argument('pick')}"
        )
    if len(problems) > 1:
        return grade_sheet(source, context, problems, show, threads, monitor)
    if threads is not None and not complete:
        raise InputError(f"threads are used only to count the solutions, which needs {_COMPLETE}")

    auditor = Auditor(problems[0] if problems else None, toroidal, show, monitor)
    failure = _enter_boards(source, context, auditor)
    if problems and not complete and (sheet := sheet_for_one(context)):
        return grade_sheet(sheet.source, sheet.context, problems, show, threads, monitor)
    if not (auditor.valid or problems or complete or input_format or field):
        has_finds = not isinstance(failure, EmptyError)
        if (table := audit_counts(context, toroidal, auditor.kept, has_finds)) is not None:
            return table
    result = as_read(auditor.result(), source, context)
    if isinstance(failure, DamageError):
        raise DamagedListError(str(failure), result if result.boards else None)
    if complete and (problems or not failure):  # "There are none" may be the right answer.
        result = _complete_audit(auditor, context, threads, failure)
        return as_read(replace(result, base=base), source, context)
    if not failure:
        return result
    if outcome_of(context) is Outcome.NONE:
        raise EmptyError(f"{failure}\nTo check that, give {_PROBLEM} and {_COMPLETE}.")
    raise failure


def _problems(problem: Problems | None, size: int | None, toroidal: bool) -> list[Problem]:
    if problem is None and size is None:
        return []
    problems = list(each_problem(size if problem is None else problem, toroidal))
    for each in problems:
        if size not in (None, each.size):
            raise InputError(f"the size is given as {size:,}, but the problem's is {each.size:,}")
    return problems


def _enter_boards(source: Any, context: Context, auditor: Auditor) -> InputError | None:
    """Give the auditor every board. It returns the damage that ends them, or the lack of any."""
    context.size, context.any_size = auditor.problem.size if auditor.problem else None, True
    progress = auditor.monitor.check_and_report
    located = locate(source, context, progress) if is_file(source) else _numbered(source, progress)
    kinds, fields = set(), set[str]()  # Those of the invalid boards.
    try:
        for each in located:
            assert not isinstance(each.piece, Damage)
            invalid = auditor.invalid
            auditor.enter(each.line, each.piece, each.step)
            if auditor.invalid > invalid:
                kinds.add(each.kind)
                if len(fields) < 2:
                    fields.add(each.field)
    except (DamageError, EmptyError) as error:
        return error
    if len(fields) == 1 < len(context.fields) and context.field is None:
        place = f"under {quoted(name)}" if (name := fields.pop()) else "without a label"
        advice = f"if only one field holds the answers, name it with {argument('field')}"
        context.notes["fields"] = f"all that is invalid stands {place}; {advice}"
    if len(kinds) == 1 < len(context.kinds):
        context.notes["kinds"] = (
            f"all that is invalid was read as {KIND_NAMES[kinds.pop()]}; if only another kind "
            f"holds the answers, name it with {argument('input_format')}"
        )
    return None


def _numbered(boards: Boards, progress: Progress) -> Iterator[Located]:
    place = 1
    for piece in as_pieces(boards)[0]:
        yield Located(place, Board(piece) if isinstance(piece, Rows) else piece)
        place += piece.boards
        progress(place - 1, None)
    if place == 1:
        raise EmptyError("there is no board to audit")


def _complete_audit(
    auditor: Auditor, context: Context, threads: int | None, no_board: InputError | None
) -> Audit:
    if (problem := auditor.problem) is None:
        if (size := auditor.result().size) is None:
            raise InputError(
                f"the boards differ in size, so {_COMPLETE} needs {_PROBLEM} to say which"
            )
        problem = Problem(size, toroidal=auditor.toroidal)
    # A misread size must not start a count of hours without a word.
    is_long = free_rows(problem) >= (_LONG_PLAIN_ROWS if is_plain(problem) else _LONG_ROWS)
    is_refused = problem.size > MAX_SIZE and is_empty(problem)
    if is_long and not is_refused:
        origin = f"That size was read from the boards; {_PROBLEM} states it. "
        warnings.warn(
            f"{_COMPLETE} must count the solutions of size {problem.size:,}, which may take hours "
            f"or far longer. {origin * (not auditor.problem)}{argument('timeout')} sets a limit.",
            ReadingWarning,
            stacklevel=3,
        )
    try:
        result = auditor.complete_result(problem, threads)
    except UnfinishedError:
        auditor.monitor.check()  # To name the whole time limit, and not what was left of it.
        raise
    if result and no_board and outcome_of(context) is not Outcome.NONE:
        cause = str(no_board).partition("\n")[0]
        raise EmptyError(f"{cause}\nThe problem has no solution, but this file does not say so.")
    for wording, (line, stated) in context.totals.items():
        may_be_classes = re.search("unique|distinct|fundamental|symmetr|rotat", wording)
        if stated != result.solutions and not (may_be_classes and stated == result.classes):
            return replace(result, wrong_total=(line, stated))
    return result
