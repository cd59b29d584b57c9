"""The public functions of `queenkit.sql`, and how they read each plan's rows."""

from array import array
from collections.abc import Iterable, Iterator
from contextlib import closing

from queenkit.board import Board, board_of
from queenkit.engines.obstacles import size_obstacle
from queenkit.errors import MismatchError, UnfinishedError, true_or_false
from queenkit.formats.arguments import ProblemLike, as_problem
from queenkit.machine import require_memory
from queenkit.problem import Problem
from queenkit.sql._running.session import Row, session_for
from queenkit.sql._statements import statement
from queenkit.squares import file_name
from queenkit.stream import Block, BoardStream, with_twin
from queenkit.work import Monitor, Progress

_Batches = Iterable[list[Row]]


def query(
    problem: ProblemLike,
    *,
    dialect: str | None = None,
    plan: str | None = None,
    count: bool = False,
    verify: bool = False,
    variant: int | None = None,
) -> str:
    """One self-contained statement that lists the solutions, counts them, or checks the pattern.

    `dialect` is "sqlite", "duckdb", "postgres" (also "postgresql") or "mariadb". Without one, the
    statement runs on the first three. `plan` is "join" (the default for listing), "bitmask",
    "halves" (the default for counting) or "pattern", which `verify` and `variant` imply. The text
    may change between releases; the columns of its result do not.
    """
    count, verify = true_or_false("count", count), true_or_false("verify", verify)
    problem = as_problem(problem)
    return statement(problem, dialect, plan, count=count, verify=verify, variant=variant).text()


def solutions(
    problem: ProblemLike,
    *,
    db: object = None,
    plan: str | None = None,
    variant: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> BoardStream:
    """The solutions as the database finds them, in its order. The pattern plan gives just one.

    The query starts when the first board is asked for, and closing the stream stops it.
    """
    problem, session, monitor = as_problem(problem), session_for(db), Monitor(timeout, progress)
    listing = statement(problem, session.dialect, plan, variant=variant)
    require_memory(
        4 * problem.size, f"a board of {problem.size:,} rows", "check it in the database instead"
    )

    def boards() -> Iterator[Board | Block]:
        with closing(session.batches(listing, monitor)) as batches:
            if listing.plan == "pattern":
                yield from _one_queen_a_row(batches, problem, monitor)
                return
            blocks = _one_board_a_row(batches, listing.plan, problem.size, monitor)
            # Between two boards, users may use their own connection to a server.
            yield from blocks if session.owns_connection or not session.has_server else list(blocks)

    def twin(seconds: float) -> BoardStream:
        if not session.owns_connection:
            raise UnfinishedError("a second query could disturb the first on a user's connection")
        return solutions(problem, db=db, plan=plan, variant=variant, timeout=seconds)

    return with_twin(BoardStream(boards(), monitor), twin)


def count(
    problem: ProblemLike,
    *,
    db: object = None,
    plan: str | None = None,
    timeout: float | None = None,
) -> int:
    """The number of solutions, counted by the database."""
    session = session_for(db)
    counting = statement(as_problem(problem), session.dialect, plan, count=True)
    [[(total,)]] = session.batches(counting, Monitor(timeout))  # MariaDB warns only at the end.
    return int(total)


def verify(
    problem: ProblemLike,
    *,
    db: object = None,
    variant: int | None = None,
    timeout: float | None = None,
) -> bool:
    """Have the database place the pattern's queens and check them; no queen leaves it.

    False if any is missing or attacked, as on a board that has no solution.
    """
    session = session_for(db)
    checking = statement(as_problem(problem), session.dialect, None, verify=True, variant=variant)
    [[(valid, *_)]] = session.batches(checking, Monitor(timeout))
    return int(valid) == 1


def _one_board_a_row(batches: _Batches, plan: str, size: int, monitor: Monitor) -> Iterator[Block]:
    """The join plan's rows are such as A2, B4, C1, D3. The others have a text such as '2 4 1 3'."""
    files, found = range(size), 0
    names = {f"{file_name(file).upper()}{size - row}": row for file in files for row in files}
    # A user's connection may give bytes.
    row_of = {key: row for name, row in names.items() for key in (name, name.encode())}
    for rows in batches:
        columns = array("i")
        for row in rows:
            if plan == "join":
                columns.extend(sorted(files, key=[row_of[name] for name in row].__getitem__))
            else:
                columns.extend([int(column) - 1 for column in row[0].split()])
        found += len(rows)
        monitor.report(found)
        yield Block(size, memoryview(columns))


def _one_queen_a_row(batches: _Batches, problem: Problem, monitor: Monitor) -> Iterator[Board]:
    """For rows of queen_row and queen_column, in any order."""
    size = 0 if size_obstacle(problem) else problem.size
    columns, placed = array("i", [-1]) * size, 0
    for rows in batches:
        for row, column in rows:
            columns[int(row) - 1] = int(column) - 1
        placed += len(rows)
        monitor.report(placed, problem.size)
    if placed != size or -1 in columns:
        raise MismatchError(f"the database placed {placed:,} of {problem.size:,} queens")
    if columns:
        yield board_of(columns)
