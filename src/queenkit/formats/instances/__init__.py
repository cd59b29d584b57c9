"""Instance files: telling their kinds apart by content, and handing each to its reader."""

import io
import os
import re
from collections.abc import Iterator
from typing import cast

from queenkit.errors import InputError, argument, whole_number
from queenkit.formats.instances import pictures, records, statements
from queenkit.formats.instances.document import PERCENT_COMMENT, SLASH_COMMENT, Document
from queenkit.formats.instances.records import holds_problem, problem_of_record, problem_to_json
from queenkit.formats.sources import Source, open_input, read_text
from queenkit.problem import Problem
from queenkit.puzzle import Puzzle
from queenkit.words import counted

__all__ = ["holds_problem", "problem_of_record", "problem_to_json"]

MAX_BYTES = 256 * 10**6
_HELD_BYTES = 1 << 22  # Longer standard input is streamed, and so is taken as boards.

_FENCES = r"(?m)^[ \t]*```\w*[ \t]*$"
_COMMENT_LINES = r"(?m)^[ \t]*(?:[$%#]|//)[^\n]*"
_LEADING_COMMENTS = rf"(?:\s++|{PERCENT_COMMENT}|{SLASH_COMMENT}|(?:[$%#]|//)[^\n]*+)*+"
_SIZE_ALONE = re.compile(rf"{_LEADING_COMMENTS}(0|[1-9][0-9]{{0,29}}+)\s*+\Z")
_SMALL_SIZE = re.compile(rb"\s*(?:[2-9]|[1-9][0-9]{1,2})\s*")  # 1 and 2413 are boards.
_MATRIX = re.compile(r"(?:[01][\s,;\[\]]*+){16}")
_LIST = re.compile(r"-?[0-9]++[\s,;]++-?[0-9]")


def read_problem(
    source: Source, *, diagonals: int | None = None, pick: int | None = None
) -> Problem:
    """The problem in an instance file: a path, "-" for standard input, or an open file.

    The kind is recognised by content: a size alone, CSPLib's .param, ASP facts, MiniZinc data, a
    drawn grid, FEN or JSON. `diagonals` keeps only the first so many of a .param file's `diags`.
    From a file of several problems, `pick` takes one, counted from 0.
    """
    diagonals = None if diagonals is None else whole_number("diagonals", diagonals, 0)
    pick = None if pick is None else whole_number("pick", pick, 0)
    document = _document(source)
    found = 0
    for found, puzzle in enumerate(_puzzles(document, diagonals), 1):
        if found - 1 == pick:
            return puzzle.problem
    if pick is None and found == 1:
        return puzzle.problem
    if pick is None:
        raise InputError(
            f"{document.name} holds {found:,} problems; choose one with {argument('pick')}"
        )
    raise InputError(f"{document.name} holds only {counted(found, 'problem')}")


def read_puzzles(source: Source) -> Iterator[Puzzle]:
    """Every problem in an instance file, in order, each with the answer that the file records."""
    return _puzzles(_document(source), None)


def look_for_problems(name: str) -> tuple[list[Problem], Source]:
    """The problems in a file that may hold boards instead, and where it can be read from again.

    A grid could be a problem or an answer: it is taken as a problem if it leaves queens to place.
    """
    is_file = name != "-"
    if is_file and not os.path.isfile(name):  # noqa: PTH113  # A named pipe can be read only once.
        return [], name
    with open_input(name) as opened:
        head = opened.binary.peek()
    again = name if is_file else cast(Source, opened.binary)
    if not head.translate(None, b"0123456789 \t\r\n,()[]") and not _SMALL_SIZE.fullmatch(head):
        return [], again
    if not is_file and len(head := opened.binary.peek(_HELD_BYTES)) >= _HELD_BYTES:
        return [], again
    try:
        problems = [each.problem for each in read_puzzles(name if is_file else io.BytesIO(head))]
    except InputError:
        if b'"queenkit"' in head[:200]:  # It says that it is a problem, so its fault must be told.
            raise
        return [], again
    return problems if all(len(each.queens) < each.size for each in problems) else [], again


def _document(source: Source) -> Document:
    return Document(*read_text(source, MAX_BYTES)).without(_FENCES)


def _puzzles(document: Document, diagonals: int | None) -> Iterator[Puzzle]:
    def opens_with(pattern: str) -> bool:
        return re.match(f"{_LEADING_COMMENTS}(?:{pattern})", document.text) is not None

    if opens_with(statements.ASSIGNMENT_OPENING):
        yield Puzzle(statements.read_assignments(document, diagonals))
    elif diagonals is not None:
        raise statements.no_diagonals(document)
    elif opens_with(records.JSON_OPENING):
        yield from records.read_json(document.without(_COMMENT_LINES))
    elif opens_with(statements.FACT_OPENING):
        yield Puzzle(statements.read_facts(document))
    elif opens_with(pictures.FEN_OPENING):
        yield from map(Puzzle, pictures.read_fens(document.without(_COMMENT_LINES)))
    elif size := _SIZE_ALONE.match(document.text):
        yield Puzzle(document.at(size.start(1), Problem, int(size[1])))
    else:
        yield from map(Puzzle, _drawn(document))


def _drawn(document: Document) -> list[Problem]:
    """Grids may stand anywhere among words. Bare numbers are refused: judges disagree on them."""
    if matrix := _MATRIX.search(document.text):
        doubt = "in a matrix, 1 is a queen on some sites, and a free or a blocked square on others"
        raise document.error(matrix.start(), f"{doubt}; {pictures.HOW_TO_DRAW}")
    if problems := list(pictures.read_grids(document)):
        return problems
    document.take(re.compile(_LEADING_COMMENTS))
    start = document.offset
    if _LIST.match(document.text[start:].lstrip("[( ")):
        doubt = "in a list of numbers, 0 is an empty row on some sites, and a column on others"
        example = '{"size": 4, "queens": ["b4"]}'
        raise document.error(start, f"{doubt}; write {example}, or {pictures.HOW_TO_DRAW}")
    kinds = "a size, a grid of Q . and #, JSON, FEN, .param, ASP facts or MiniZinc data"
    raise document.unexpected(start, f"a problem ({kinds})")
