"""Grading a sheet, which has one answer for each puzzle, from a file or from Python."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, cast

from queenkit.auditing.grading.marks import Answer, verdict_on
from queenkit.auditing.grading.matching import Entry, Matching, includes
from queenkit.auditing.grading.sheet_answers import AnswerReader
from queenkit.auditing.grading.sheet_files import entries_in
from queenkit.auditing.result import SHOWN, Audit, as_read
from queenkit.board import Board, Rows
from queenkit.checker import Verdict, check_each
from queenkit.formats.files import is_file
from queenkit.formats.reading import locate
from queenkit.formats.reading.context import Context
from queenkit.formats.sources import Source, open_input
from queenkit.formats.writing.pieces import as_pieces
from queenkit.placement import Placement
from queenkit.problem import Problem
from queenkit.stream import BoardStream
from queenkit.work import Monitor, Progress

Answers = Iterable[Iterable[int] | Placement | None]

_NAME_AND_ANSWER = re.compile(r"# .*\n1\. .{0,1000}\s*")


@dataclass(frozen=True)
class SheetFile:
    source: Source
    context: Context


def sheet_for_one(read: Context) -> SheetFile | None:
    """A file that was just read as the boards of one problem, if it is a sheet after all.

    A homework page with one puzzle hands in a name above "1. " and the answer. The name is no
    board, whatever it holds, and the answer need not be one.
    """
    text = "\n".join(read.opening)
    has_no_board = not read.kinds and re.search(r"(?m)^1\. ", text)
    if not (read.is_short and (has_no_board or _NAME_AND_ANSWER.fullmatch(text))):
        return None
    source = io.StringIO(text)
    source.name = read.name
    return SheetFile(source, Context("", read.input_format, read.input_base, field=read.field))


def grade_sheet(
    source: Any,
    context: Context,
    problems: list[Problem],
    show: int | None,
    threads: int | None,
    monitor: Monitor,
) -> Audit:
    sheet = SheetFile(source, context) if is_file(source) else source
    answers = answers_to(problems, sheet, monitor.check_and_report)
    faults: dict[int, tuple[int, Verdict]] = {}
    solved = check_each([answer.board for _, answer in answers], problems)
    for place, ((line, answer), problem) in enumerate(zip(answers, problems, strict=True)):
        if not solved[place] and not (verdict := verdict_on(answer, problem, monitor, threads)):
            faults[place] = line, verdict
    sizes = {problem.size for problem in problems}
    counts = Counter(verdict.fault for _, verdict in faults.values() if verdict.fault)
    audit = Audit(
        sizes.pop() if len(sizes) == 1 else None,
        valid=len(problems) - len(faults),
        invalid=len(faults),
        repeated=0,
        classes=None,
        faults=tuple(faults.values())[: SHOWN if show is None else show],
        repeats=(),
        toroidal=all(problem.toroidal for problem in problems),
        fault_counts=dict(counts.most_common()),
        puzzles=len(problems),
        failed_puzzles=tuple(faults),
    )
    return as_read(audit, source, context)


def answers_to(
    problems: list[Problem], sheet: Any, progress: Progress | None, limit: int | None = None
) -> list[tuple[int, Answer]]:
    """The line and the answer for each problem, or for each of the first `limit`.

    `sheet` is a SheetFile or boards. A puzzle that a numbered sheet leaves out has the line 0.
    """
    needed = min(limit or len(problems), len(problems))
    if isinstance(sheet, SheetFile):
        entries, blank = _read(sheet, problems, progress), "a line such as '?' or 'no solution'"
    else:
        entries, blank = _in_order(islice(_boards(sheet), limit and needed)), "None"
    answers, unplaced = [(0, Answer())] * len(problems), None
    for entry, place, _ in Matching(lambda: entries, problems, blank, needed):
        if place is None:
            unplaced = entry
        elif earlier := answers[place][0]:
            number = place + 1 if entry.number is None else entry.number
            raise entry.error(f"answers puzzle {number} again, after line {earlier}")
        elif entry.line and isinstance(entry.content, Answer):
            answers[place] = entry.line, entry.content
    if unplaced and all(line for line, _ in answers):
        raise unplaced.error("is no record, and stands among the answers")
    return answers[:needed]


def _read(sheet: SheetFile, problems: list[Problem], progress: Progress | None) -> list[Entry]:
    context, sizes = sheet.context, {problem.size for problem in problems}
    context.size, context.any_size = problems[0].size if len(sizes) == 1 else None, True
    with open_input(sheet.source, progress) as opened:
        context.name, context.check_time = opened.name, opened.report_progress
        if opened.is_npy:
            located = locate(cast(Source, opened.binary), context, None)
            return _in_order(_boards(each.piece for each in located), context.name)
        text = "".join(opened.text())
    reader = AnswerReader(context, sizes)
    entries = entries_in(text, reader, len(problems))
    bases = reader.bases - {None}
    context.base = bases.pop() if len(bases) == 1 else None
    # Records that hold the puzzles in order go by place: those may repeat, or have more rules.
    pairs = zip(entries, problems, strict=False)
    if all(entry.problem and includes(problem, entry.problem) for entry, problem in pairs):
        for entry in entries:
            entry.problem = None
    return entries


def _in_order(boards: Iterable[Board | Placement | None], file: str = "") -> list[Entry]:
    return [Entry(file, at, Answer(board, board is None)) for at, board in enumerate(boards, 1)]


def _boards(sheet: Any) -> Iterator[Board | Placement | None]:
    is_packed = isinstance(sheet, BoardStream | Rows | str | bytes | dict) or hasattr(sheet, "ndim")
    for item in sheet if isinstance(sheet, Iterable) and not is_packed else [sheet]:
        if item is None:  # As `solve` says that there is no solution.
            yield None
            continue
        for piece in as_pieces(item if item is sheet else [item])[0]:
            yield from [Board(piece)] if isinstance(piece, Rows) else piece.singles()
