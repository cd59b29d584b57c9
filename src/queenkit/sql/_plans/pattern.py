"""The paper's placement as one SELECT over a number series, and a check of it."""

from queenkit.engines.obstacles import size_obstacle
from queenkit.errors import InputError, whole_number
from queenkit.pattern import Pattern, Run
from queenkit.problem import Problem, is_empty
from queenkit.sql._dialects import Dialect
from queenkit.sql._plans.text import all_of, cte, indented, lines, select, with_ctes

MAX_SIZE = 2_000_000_000


def write(problem: Problem, dialect: Dialect, variant: int | None, verify: bool) -> str:
    if not is_empty(problem):
        raise InputError(
            "the pattern plan fills only an empty board; with given queens or closed squares, "
            "use join, bitmask or halves"
        )
    variant = 0 if variant is None else whole_number("the variant", variant, 0)
    size, queens = problem.size, _queens(problem, dialect, variant)
    numbers = cte("numbers(i)", dialect.series.format(size))
    if not verify:
        return with_ctes([numbers], lines(queens, "ORDER BY queen_row ASC"))
    # Adding before subtracting keeps MariaDB's unsigned numbers from going below zero.
    down, up = f"queen_row + {size} - queen_column", "queen_row + queen_column"
    if problem.toroidal:
        down, up = f"({down}) {dialect.modulo} {size}", f"({up}) {dialect.modulo} {size}"
    on_board = f"queen_row BETWEEN 1 AND {size}\n  AND queen_column BETWEEN 1 AND {size}"
    counts = {
        "queens": "COUNT(*)",  # A series that was cut short has no conflicts either.
        "on_board": f"COUNT(CASE WHEN {on_board} THEN 1 END)",
        "distinct_rows": "COUNT(DISTINCT queen_row)",
        "distinct_columns": "COUNT(DISTINCT queen_column)",
        "diagonals": f"COUNT(DISTINCT {down})",
        "antidiagonals": f"COUNT(DISTINCT {up})",
    }
    counted = select(f"{value} AS {name}" for name, value in counts.items())
    ctes = [numbers, cte("placement", queens), cte("counts", lines(counted, "FROM placement"))]
    complete = all_of("CASE WHEN", (f"{name} = {size}" for name in counts))
    verdict = select([f"{complete}\nTHEN 1 ELSE 0 END AS valid", "counts.*"])
    return with_ctes(ctes, lines(verdict, "FROM counts"))


def _queens(problem: Problem, dialect: Dialect, variant: int) -> str:
    if size_obstacle(problem):
        head = "SELECT i AS queen_row, i AS queen_column"
        return lines(head, "FROM numbers", "WHERE 0 = 1  -- This board has no solution.")
    cases = [
        f"WHEN i <= {start + run.length} THEN {_column(run, f'(i - {start + 1})', dialect)}"
        for start, run in Pattern(problem.size, variant).placed_runs()
    ]
    column = lines("CASE", indented(lines(*cases)), "END AS queen_column")
    return lines(select(["i AS queen_row", column]), "FROM numbers")


def _column(run: Run, position: str, dialect: Dialect) -> str:
    if run.length == 1:
        return str(run.low)
    if run.swapped:
        return f"{run.low + 2} + 2 * {position} - 4 * ({position} {dialect.modulo} 2)"
    return f"{run.low} + 2 * {position}"
