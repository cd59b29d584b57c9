"""Instance files: telling their kinds apart by content, and handing each to its reader."""

import re
from collections.abc import Iterator

from queenkit.errors import InputError, argument, whole_number
from queenkit.formats.instances import assignments, facts, json_form, pictures
from queenkit.formats.instances.document import PERCENT_COMMENT, SLASH_COMMENT, Document
from queenkit.formats.instances.json_form import problem_to_json
from queenkit.formats.instances.parameters import no_diagonals, read_parameters
from queenkit.formats.sources import Source, read_text
from queenkit.problem import Problem
from queenkit.puzzle import Puzzle
from queenkit.words import counted

__all__ = ["problem_to_json", "read_problem", "read_puzzles"]

MAX_BYTES = 256 * 10**6

_FENCES = r"(?m)^[ \t]*```\w*[ \t]*$"
_COMMENT_LINES = r"(?m)^[ \t]*(?:[$%#]|//)[^\n]*"
_LEADING_COMMENTS = rf"(?:\s++|{PERCENT_COMMENT}|{SLASH_COMMENT}|(?:[$%#]|//)[^\n]*+)*+"


def read_problem(
    source: Source, *, diagonals: int | None = None, pick: int | None = None
) -> Problem:
    """The problem in an instance file: a path, "-" for standard input, or an open file.

    The kind is recognised by content: CSPLib's .param, ASP facts, MiniZinc data, a drawn grid, FEN
    or queenkit's JSON. `diagonals` keeps only the first so many of a .param file's `diags`. From a
    file of several problems, `pick` takes one, counted from 0.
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


def _document(source: Source) -> Document:
    return Document(*read_text(source, MAX_BYTES)).without(_FENCES)


def _puzzles(document: Document, diagonals: int | None) -> Iterator[Puzzle]:
    def opens_with(pattern: str) -> bool:
        return re.match(f"{_LEADING_COMMENTS}(?:{pattern})", document.text) is not None

    if opens_with(assignments.OPENING):
        yield Puzzle(read_parameters(document, diagonals))
    elif diagonals is not None:
        raise no_diagonals(document)
    elif opens_with(json_form.OPENING):
        yield from json_form.read_json(document.without(_COMMENT_LINES))
    elif opens_with(facts.OPENING):
        yield Puzzle(facts.read_facts(document))
    elif opens_with(pictures.FEN_OPENING):
        yield from map(Puzzle, pictures.read_fens(document.without(_COMMENT_LINES)))
    elif pictures.has_grid(document):
        yield from map(Puzzle, pictures.read_grids(document))
    else:
        start = re.match(_LEADING_COMMENTS, document.text)
        raise document.unexpected(
            start.end() if start else 0,
            "a problem (.param, ASP facts, MiniZinc data, a grid, FEN or JSON)",
        )
