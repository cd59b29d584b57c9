"""Comparing a table of counts, such as a solver prints for each size, with the published ones.

A column of times or of nodes would get a false verdict. So a column is checked only if it is named
as a count, or if it stands alone beside the sizes, has no name, and is mostly right.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from queenkit.auditing.result import SHOWN, Audit
from queenkit.checker import Verdict
from queenkit.counting.published import published_count
from queenkit.errors import InputError
from queenkit.formats.reading import boards_in
from queenkit.formats.reading.context import Context
from queenkit.problem import Problem

_NUMBER = re.compile(
    r"[0-9]{1,3}(?:[,_'][0-9]{3})++(?![0-9,.])|[0-9]++(?:[.:][0-9]++)*+(?:e[-+]?[0-9]++)?"
)
_SIZE_TWICE = re.compile(r"\b([0-9]++) ?[x\u00d7] ?\1\b")
_NAME_BEFORE = re.compile(r"((?:[^\W\d]++ ?){1,4})[:=] *+$")
_NAME_AFTER = re.compile(r"[ -]?((?:[^\W\d]++ ?){1,2})(?![\w:=])")
_SIZE = re.compile(r"(?i)^(?:n|queens)$|\b(?:size|board|n-?queens)\b")
_COUNT = re.compile(r"(?i)sol|^(?:count|total|all|ways)$|arrangement|placement")
_CLASSES = re.compile(r"(?i)unique|distinct|fundamental|classes")
_OTHER = re.compile(r"(?i)time|node|step|call|first|sec|\b[mnµ]?s\b|per\b|/|tried|partial|limit")
_LARGEST_SIZE = 64


class _Row(NamedTuple):
    line: int
    numbers: dict[int, int]
    """The whole numbers by their column. A time or a fraction is none."""
    names: list[str]
    """The word beside each number, be it whole or not."""


def audit_counts(context: Context, toroidal: bool, show: int, has_finds: bool) -> Audit | None:
    """None unless the file is such a table, and holds no board. Each row counts as a board.

    `has_finds` says that the reader took something for a wrong or a damaged board. A wide row looks
    like one, so that is overruled if all are in a table with named sizes and counts.
    """
    lines = context.opening if context.is_short else []
    rows, strays = _rows(lines)
    if not rows:
        return None
    names = _header(lines, rows) or max((row.names for row in rows), key=len)
    size_at = next((at for at, name in enumerate(names) if _SIZE.search(name)), 0)
    sizes = [row.numbers.get(size_at, 0) for row in rows]
    in_table = {row.line for row in rows}
    others = {n: text for n, text in enumerate(lines, 1) if text.strip() and n not in in_table}
    is_named = any(map(_is_count, names))
    if not all(0 < size <= _LARGEST_SIZE for size in sizes):
        return None
    is_headed = is_named and _SIZE.search(names[size_at])
    if has_finds and (not is_headed or boards_in("\n".join(others.values()))):
        return None
    # Small numbers with no word for them, such as "4 2", may be the start of a board.
    last_number = rows[-1].numbers.get(len(rows[-1].names) - 1, 0)
    if not (is_named or len(rows) > 2 or last_number > 20):
        return None
    problems = [Problem(size, toroidal=toroidal) for size in sizes]
    if not (columns := _columns(rows, problems, names, size_at)):
        raise InputError(
            f"{context.name} holds no board, and is no table whose sizes and counts are clear\n"
            "To check counts, give two columns under the heading 'n solutions'."
        )
    # A title may name sizes of the table. A line with any other size may be a row, and wrong.
    for line, numbers, words in strays:
        has_count = any(not words[at] or _is_count(words[at]) for at in columns if at in numbers)
        size = numbers.get(size_at, 0)
        if has_count and 0 < size <= _LARGEST_SIZE and size not in sizes:
            raise InputError(
                f"{context.name}, line {line}: this may be the count of size {size}, but it starts "
                "unlike the other rows\nWrite it as they are, or leave it out."
            )
    faults = [
        (row.line, Verdict(problem.size, f"size {problem.size} has {fault}", "count"))
        for row, problem in zip(rows, problems, strict=True)
        if (fault := _fault(row, problem, columns))
    ]
    return Audit(
        sizes[0] if len(rows) == 1 else None,
        valid=len(rows) - len(faults),
        invalid=len(faults),
        repeated=0,
        classes=None,
        faults=tuple(faults[:show]),
        repeats=(),
        toroidal=toroidal,
        read_as="a table of counts",
        fault_counts={"count": len(faults)} if faults else {},
        passed_over=len(others),
        first_passed_over=tuple(others)[:SHOWN],
        _of_counts=True,
    )


def _rows(lines: list[str]) -> tuple[list[_Row], list[_Row]]:
    """The lines that start as most do, even without a count; and others with several numbers."""
    is_csv = any(re.search(r"[^\W\d],[^\W\d]|^[0-9]++,[0-9]", line) for line in lines)
    by_start = defaultdict(list)
    for line, text in enumerate(lines, 1):
        text = _SIZE_TWICE.sub(r"\1", text.replace(",", ";") if is_csv else text)
        if found := list(_NUMBER.finditer(text)):
            digits = enumerate(re.sub("[,_']", "", number[0]) for number in found)
            numbers = {at: int(each) for at, each in digits if each.isdecimal() and len(each) < 40}
            start = "".join(text[: found[0].start()].split())
            by_start[start].append(_Row(line, numbers, list(map(_name, found))))
    starts = Counter(start for start, rows in by_start.items() for row in rows if row.names[1:])
    table = by_start.pop(starts.most_common(1)[0][0]) if starts else []
    return table, [row for rows in by_start.values() for row in rows if len(row.numbers) > 1]


def _name(number: re.Match[str]) -> str:
    """As in "solutions: 92" or "92 solutions"."""
    before = _NAME_BEFORE.search(number.string, max(number.start() - 40, 0), number.start())
    name = before or _NAME_AFTER.match(number.string, number.end())
    return name[1].strip() if name else ""


def _header(lines: list[str], rows: list[_Row]) -> list[str]:
    """The nearest line of words above the rows, cut into as many names as they have numbers."""
    above = next((line for line in lines[: rows[0].line - 1][::-1] if re.search(r"\w", line)), "")
    [(width, _)] = Counter(len(row.names) for row in rows).most_common(1)
    for delimiter in (r"[,;|│\t]", r"\s{2,}", r"\s"):
        names = [name.strip(' ":') for name in re.split(delimiter, above) if re.search(r"\w", name)]
        if len(names) == width and not any(map(_is_count, rows[0].names)):
            return names
    return []


def _is_count(name: str) -> bool:
    return bool(_COUNT.search(name) or _CLASSES.search(name)) and not _OTHER.search(name)


def _columns(
    rows: list[_Row], problems: list[Problem], names: list[str], size_at: int
) -> dict[int, bool]:
    """The columns to check, and for each whether it counts symmetry classes."""

    def right(at: int, unique: bool) -> int:
        published = (published_count(problem, unique=unique) for problem in problems)
        return sum(row.numbers.get(at) == count for row, count in zip(rows, published, strict=True))

    # In a row with more numbers, or with fewer and no names, nobody can tell which is which.
    if any(
        len(row.names) > len(names) or (1 < len(row.names) < len(names) and not any(row.names))
        for row in rows
    ):
        return {}
    if named := [at for at, name in enumerate(names) if at != size_at and _is_count(name)]:
        # People say "unique" and "distinct" of both numbers.
        return {
            at: bool(_CLASSES.search(names[at])) and right(at, True) >= right(at, False)
            for at in named
        }
    whole = list({at for row in rows for at in row.numbers} - {size_at})
    do_grow = all(earlier.size < later.size for earlier, later in pairwise(problems))
    is_clear = len(whole) == 1 and not names[whole[0]] and do_grow
    return {whole[0]: False} if is_clear and 2 * right(whole[0], False) >= len(rows) else {}


def _fault(row: _Row, problem: Problem, columns: dict[int, bool]) -> str | None:
    """It continues a sentence that starts "size 8 has"."""
    for at, unique in columns.items():
        things = "symmetry classes" if unique else "solutions"
        if at not in row.numbers:
            return f"no count of its {things}"
        if (published := published_count(problem, unique=unique)) is None:
            return "no published count to check by"
        if published != row.numbers[at]:
            return f"{published:,} {things}, not {row.numbers[at]:,}"
    return None
