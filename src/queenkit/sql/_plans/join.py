"""The article's plan, in its names: one joined table a queen, pruned against the queens before it.

The table queen3 holds the squares (x3, y3) of the third file.
"""

from typing import NamedTuple

from queenkit.problem import Problem
from queenkit.sql._dialects import PORTABLE, Dialect
from queenkit.sql._plans.text import all_of, counting_up, cte, indented, lines, select, with_ctes
from queenkit.squares import file_name


class Join(NamedTuple):
    """The table of one file, counted from 1, and its conditions in SQL."""

    file: int
    table: str
    x: str  # How the statement names the coordinates of its queen.
    y: str
    attacks: list[str]  # One for each file that was joined before it. None may hold.
    rules: list[str]  # What the problem says about this file. All must hold.


def write(problem: Problem, dialect: Dialect, count: bool = False) -> str:
    first, *others = every = joins(problem, dialect)
    squares = (
        dialect.concat(f"'{file_name(join.file - 1).upper()}'", join.y) + f" AS queen{join.file}"
        for join in sorted(every)
    )
    body = ["SELECT COUNT(*) AS solutions" if count else select(squares), f"FROM {first.table}"]
    for join in others:
        attacks = indented("\nOR ".join(join.attacks))
        body.append(f"{dialect.ordered_join} {join.table} ON NOT (\n{attacks}\n)")
    rules = all_of("WHERE", (rule for join in every for rule in join.rules))
    return with_ctes([_columns(problem)], lines(*body, rules))


def survivors(problem: Problem) -> str:
    """A row for each join: how many rows survive it, and the ranks of the first, such as '2 4'.

    The conditions are those of `write`. Each join's rows are stored, so that none runs twice.
    """
    tables, questions, every = [_columns(problem)], [], joins(problem, PORTABLE)
    for position, join in enumerate(every):
        earlier = f"join{position - 1} CROSS JOIN " * (position > 0)
        conditions = [*(f"NOT ({each})" for each in join.attacks), *join.rules]
        body = lines(f"SELECT * FROM {earlier}{join.table}", all_of("WHERE", conditions))
        tables.append(cte(f"join{position}", body, stored_by=PORTABLE))
        ranks = " || ' ' || ".join(each.y for each in every[: position + 1])
        first_row = f"SELECT {ranks} FROM join{position} LIMIT 1"
        questions.append(f"SELECT COUNT(*), ({first_row}) FROM join{position}")
    return with_ctes(tables, "\nUNION ALL\n".join(questions))


def joins(problem: Problem, dialect: Dialect) -> list[Join]:
    # The files of given queens come first, so that they prune all the others.
    given = {column + 1 for _, column in problem.queens}
    every: list[Join] = []
    for file in sorted(range(1, problem.size + 1), key=lambda file: file not in given):
        table, x, y = "nqueens_columns", str(file), f"queen{file}.columns"
        if dialect.derived_tables:
            x, y = f"x{file}", f"y{file}"
            table = f"(SELECT {file} AS {x}, columns AS {y} FROM {table})"
        attacks = [_attack(earlier, x, y, problem, dialect) for earlier in every]
        every.append(Join(file, f"{table} AS queen{file}", x, y, attacks, _rules(file, y, problem)))
    return every


def _columns(problem: Problem) -> str:
    return counting_up("nqueens_columns", "columns", problem.size)


def _attack(earlier: Join, x: str, y: str, problem: Problem, dialect: Dialect) -> str:
    diagonals = [(f"{earlier.x} {sign} {earlier.y}", f"{x} {sign} {y}") for sign in "-+"]
    same = f"({{}} - ({{}})) {dialect.modulo} {problem.size} = 0" if problem.toroidal else "{} = {}"
    return " OR ".join([f"{earlier.y} = {y}", *(same.format(*pair) for pair in diagonals)])


def _rules(file: int, y: str, problem: Problem) -> list[str]:
    size = problem.size
    given = sorted(size - row for row, column in problem.queens if column == file - 1)
    # Two already rule out every board, and SQLite refuses a chain of a thousand conditions.
    rules = [f"{y} = {rank}" for rank in given[:2]]
    if closed := [rank for rank in range(1, size + 1) if not problem.allows(size - rank, file - 1)]:
        rules.append(f"{y} NOT IN ({', '.join(map(str, closed))})")
    return rules
