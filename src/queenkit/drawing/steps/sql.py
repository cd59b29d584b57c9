"""The article's query, join by join, with the rows that survive each join counted by SQLite."""

from collections.abc import Iterator, Sequence

from queenkit.drawing.position import Position
from queenkit.drawing.steps.trace import Bar, Step, Trace, plain_listing
from queenkit.problem import Problem
from queenkit.sql._dialects import PORTABLE
from queenkit.sql._plans import join as plan
from queenkit.sql._plans.join import Join
from queenkit.sql._running.session import session_for
from queenkit.sql._statements import Statement
from queenkit.squares import Square, file_name, square_name
from queenkit.words import counted
from queenkit.work import Monitor

# Every join is run. At this size they test ten million rows, and at the next five times as many.
MAX_SIZE = 12


def trace(problem: Problem, monitor: Monitor) -> Trace:
    every, query = plan.joins(problem, PORTABLE), plan.write(problem, PORTABLE)
    survivors, example = _measure(problem, every, monitor)
    return Trace(
        problem,
        title="One SQL query",
        about="Join a table for each queen, and drop a row as soon as two of its queens attack.",
        listing_title="The query",
        listing=plain_listing(query),
        counter_names=["Rows tested", "Rows that survive", "Without ON"],
        steps=list(_steps(problem, every, query.splitlines(), survivors, example)),
        seconds_per_step=2.4,
        bars=[
            Bar(f"queen{join.file}", rows, problem.size**tables)
            for tables, (join, rows) in enumerate(zip(every, survivors, strict=True), 1)
        ],
        keeps_columns=True,
        impossible=not survivors[-1],
    )


def _measure(
    problem: Problem, every: Sequence[Join], monitor: Monitor
) -> tuple[list[int], list[Square]]:
    """The number of rows after each join, and the queens of a row that gets furthest."""
    statement = Statement("join", "", (), plan.survivors(problem))
    rows = [row for batch in session_for(None).batches(statement, monitor) for row in batch]
    furthest = next((str(first) for count, first in reversed(rows) if count), "")
    example = [
        (problem.size - int(rank), join.file - 1)
        for rank, join in zip(furthest.split(), every, strict=False)
    ]
    return [count for count, _ in rows], example


def _steps(
    problem: Problem,
    every: Sequence[Join],
    query: list[str],
    survivors: list[int],
    example: list[Square],
) -> Iterator[Step]:
    size, select = problem.size, query.index("SELECT")
    text = (
        f"The table nqueens_columns holds 1 to {size}: the ranks y that a queen can take in its "
        "file x. The board follows one row that survives."
    )
    yield Step(text, [], [0, 0, 0], range(select))
    for position, join in enumerate(every):
        earlier = Position(problem, example[:position])
        queen = example[position] if position < len(example) else None
        tested, kept = size * (survivors[position - 1] if position else 1), survivors[position]
        text = _join_text(join, position, tested // size, size, kept)
        rejected = list(filter(earlier.attackers, ((row, join.file - 1) for row in range(size))))
        counters = [tested, kept, size ** (position + 1)]
        at_work = _lines_of(join, query)
        queens = example[: position + 1]
        yield Step(text, queens, counters, at_work, queen, rejected, bars=position + 1)
    text = "No row is left, so there is no solution."
    if survivors[-1]:
        names = " ".join(square_name(q, size).upper() for q in sorted(example, key=lambda q: q[1]))
        text = (
            f"SELECT names the squares of each row that is left: "
            f"{counted(survivors[-1], 'solution')}. The first is {names}."
        )
    yield Step(text, example, counters, range(select, select + size + 1), bars=size)


def _join_text(join: Join, position: int, before: int, size: int, kept: int) -> str:
    file = f"file {file_name(join.file - 1)}"
    if not position:
        start = f"FROM starts with a row for each of the {counted(size, 'rank')} of {file}."
        return start + f" WHERE keeps {kept:,} of them." * bool(join.rules)
    return (
        f"The join pairs the {counted(before, 'row')} so far with the {size} ranks of {file}. "
        f"Of those {before * size:,} rows, {'ON and WHERE keep' if join.rules else 'ON keeps'} "
        f"{kept:,}."
    )


def _lines_of(join: Join, query: list[str]) -> list[int]:
    start = next(i for i, line in enumerate(query) if join.table in line)
    length = len(join.attacks) + 2 if join.attacks else 1
    rules = [i for i, line in enumerate(query) if line.endswith(tuple(join.rules))]
    return [*range(start, start + length), *(i for i in rules if "OR" not in query[i])]
