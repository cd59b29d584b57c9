"""Writing a problem for another solver, or for keeping."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import combinations, compress
from math import comb
from operator import not_

from queenkit.errors import LimitError
from queenkit.formats.arguments import ProblemLike, as_problem
from queenkit.formats.files import Destination, open_output, output_format
from queenkit.formats.instances import problem_to_json
from queenkit.problem import Problem
from queenkit.work import Monitor, Progress

FORMATS = ("dimacs", "minizinc", "json")
MAX_DIMACS_SIZE = 2000  # About a gigabyte.

_BY_EXTENSION = {
    **dict.fromkeys(["", "txt", "cnf", "dimacs"], "dimacs"),
    "mzn": "minizinc",
    **dict.fromkeys(["json", "jsonl"], "json"),
}
_PAIRWISE = 10  # Up to this many variables, at-most-one is encoded pair by pair.
_COMMANDER_CLAUSES = 7
_NUMBERS_A_LINE = 20


def export(
    problem: ProblemLike,
    file: Destination = None,
    *,
    format: str | None = None,
    progress: Progress | None = None,
) -> None:
    """Write the problem to a path, to an open file, or by default to standard output.

    | format | extension | what it is |
    |---|---|---|
    | "dimacs" | .cnf, or none | CNF in which variable row * size + column + 1 is that square |
    | "minizinc" | .mzn | a model with its data |
    | "json" | .json | queenkit's own form, which `read_problem` reads |
    """
    problem = as_problem(problem)
    format = output_format(file, format, _BY_EXTENSION)
    parts: Iterable[str]
    if format == "dimacs":
        parts = _dimacs(problem, Monitor(progress=progress))
    else:
        parts = _minizinc(problem) if format == "minizinc" else [problem_to_json(problem), "\n"]
    with open_output(file) as output:
        for part in parts:
            output.write(part.encode())


def _dimacs(problem: Problem, monitor: Monitor) -> Iterator[str]:
    """The squares decide every other variable, so there is one model for each solution."""
    if (size := problem.size) > MAX_DIMACS_SIZE:
        raise LimitError(
            f"DIMACS takes a variable a square, and boards of at most {MAX_DIMACS_SIZE:,} rows; "
            "the minizinc and json formats take any size"
        )
    table, ruled_out = _table(problem)
    lines = list(_lines(size, problem.toroidal))
    commanders, clauses = 0, len(problem.queens) + len(ruled_out)
    for line, is_full in lines:
        length = size - table[line].count(0)
        commanders += (count := _commanders(length))
        clauses += is_full + _COMMANDER_CLAUSES * count + comb(length - 2 * count, 2)
    yield (
        f"c {size} queens{' on a torus' * problem.toroidal}, written by queenkit\n"
        f"c Variable {size} * row + column + 1 is that square, from 0 at the top left.\n"
        f"c Variables above {size**2} are auxiliary, and follow from the squares.\n"
        f"p cnf {size**2 + commanders} {clauses}\n"
    )
    yield from (f"{row * size + column + 1} 0\n" for row, column in sorted(problem.queens))
    yield from (f"-{variable} 0\n" for variable in ruled_out)
    used = size**2
    for done, (line, is_full) in enumerate(lines):
        monitor.report(done, len(lines))
        squares = list(map(str, filter(None, table[line])))
        if is_full:  # Not every parser takes an empty clause, so a false variable stands in.
            yield f"{' '.join(squares) or ruled_out[0]} 0\n"
        yield _at_most_one(squares, used + 1)
        used += _commanders(len(squares))


def _table(problem: Problem) -> tuple["array[int]", "array[int]"]:
    """The variable of each square, or 0 where it is ruled out; and the variables of those.

    Each row stands between two margins, which are 0 or on a torus repeat it. So a line is a slice.
    """
    size, table, ruled_out = problem.size, array("i"), array("i")
    for row in range(size):
        variables = range(row * size + 1, (row + 1) * size + 1)
        cells = array("i", [v * problem.allows(row, column) for column, v in enumerate(variables)])
        margin = cells if problem.toroidal else array("i", [0]) * size
        table += margin + cells + margin
        ruled_out.extend(compress(variables, map(not_, cells)))
    return table, ruled_out


def _lines(size: int, toroidal: bool) -> Iterator[tuple[slice, bool]]:
    """Each line of the table, and whether it must hold a queen."""

    def line(row: int, column: int, step: int) -> slice:
        start = row * width + size + column
        return slice(start, start + size * step, step)

    width = 3 * size
    for index in range(size):
        yield line(index, 0, 1), True
        yield line(0, index, width), True
    for column in range(size if toroidal else 2 * size - 1):
        yield line(0, size - 1 - column, width + 1), toroidal
        yield line(0, column, width - 1), toroidal


def _commanders(length: int) -> int:
    return max(0, (length - _PAIRWISE + 1) // 2)


def _at_most_one(variables: list[str], first_commander: int) -> str:
    """Klieber and Kwon's commander encoding.

    Three variables at a time are replaced by one that is true exactly when one of them is. It joins
    the back of the queue, so the commanders form a shallow tree.
    """
    count = _commanders(len(variables))
    commanders = list(map(str, range(first_commander, first_commander + count)))
    queue = variables + commanders
    clauses = [
        f"-{a} -{b} 0\n-{a} -{c} 0\n-{b} -{c} 0\n"
        f"-{a} {either} 0\n-{b} {either} 0\n-{c} {either} 0\n-{either} {a} {b} {c} 0\n"
        for a, b, c, either in zip(queue[0::3], queue[1::3], queue[2::3], commanders, strict=False)
    ]
    return "".join(clauses + [f"-{a} -{b} 0\n" for a, b in combinations(queue[3 * count :], 2)])


def _minizinc(problem: Problem) -> Iterator[str]:
    yield (
        "% Written by queenkit. q[r] is the column of the queen in row r, from 1 at the top left.\n"
        'include "all_different.mzn";\n\n'
        f"int: n = {problem.size};\n"
        "array[1..n] of var 1..n: q;\n\n"
        "constraint all_different(q);\n"
    )
    wrapped = ("(q[r] + r) mod n", "(q[r] - r + n) mod n")
    for line in wrapped if problem.toroidal else ("q[r] + r", "q[r] - r"):
        yield f"constraint all_different([{line} | r in 1..n]);\n"
    for name, squares, sign in (("given", problem.queens, "="), ("blocked", problem.blocked, "!=")):
        if ordered := sorted(squares):
            yield "\n" + _array(f"{name}_row", [row + 1 for row, _ in ordered])
            yield _array(f"{name}_column", [column + 1 for _, column in ordered])
            rule = f"q[{name}_row[i]] {sign} {name}_column[i]"
            yield f"constraint forall(i in index_set({name}_row))({rule});\n"
    for name, lines, column in (
        ("excluded_differences", sorted(problem.excluded_diagonals), "r - line"),
        ("excluded_sums", sorted(line + 2 for line in problem.excluded_antidiagonals), "line - r"),
    ):
        if lines:
            yield "\n" + _array(name, lines)
            yield f"constraint forall(line in {name}, r in 1..n)(q[r] != {column});\n"
    yield (
        "\nsolve :: int_search(q, first_fail, indomain_median) satisfy;\n"
        'output ["q = \\(q);\\n"];\n'
    )


def _array(name: str, numbers: list[int]) -> str:
    starts = range(0, len(numbers), _NUMBERS_A_LINE)
    text = ",\n  ".join(", ".join(map(str, numbers[at : at + _NUMBERS_A_LINE])) for at in starts)
    return f"array[int] of int: {name} = [{text}];\n"
