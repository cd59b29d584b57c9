"""The article's query, join by join, with the rows that survive each join counted by SQLite."""

from queenkit.drawing.panel import Position
from queenkit.drawing.steps.trace import Bar, Span, Step, Trace
from queenkit.problem import Problem
from queenkit.sql._dialects import PORTABLE
from queenkit.sql._plans import join as plan
from queenkit.sql._plans.join import Join
from queenkit.sql._running.session import session_for
from queenkit.sql._statements import Statement
from queenkit.squares import file_name, square_name
from queenkit.words import counted
from queenkit.work import Monitor

# Every join is run. At this size they test ten million rows, and at the next five times as many.
MAX_SIZE = 12


def trace(problem: Problem, monitor: Monitor) -> Trace:
    size, joins = problem.size, plan.joins(problem, PORTABLE)
    query = plan.write(problem, PORTABLE).splitlines()
    statement = Statement("join", "", (), plan.survivors(problem))
    survivors = [row for batch in session_for(None).batches(statement, monitor) for row in batch]
    # The board follows a row that gets furthest.
    ranks = next((str(first) for count, first in reversed(survivors) if count), "").split()
    example = [(size - int(rank), join.file - 1) for rank, join in zip(ranks, joins, strict=False)]

    text = (
        f"The table nqueens_columns holds 1 to {size}: the ranks y that a queen can take in its "
        "file x. The board follows one row that survives."
    )
    select, rows, bars = query.index("SELECT"), 1, []
    steps = [Step(text, [], [0, 0, 0], range(select))]
    for done, (join, (kept, _)) in enumerate(zip(joins, survivors, strict=True)):
        bars.append(Bar(f"queen{join.file}", kept, size ** (done + 1)))
        text, counters = _in_words(join, rows, size, kept), [rows * size, kept, bars[-1].whole]
        earlier, queen = Position(problem, example[:done]), next(iter(example[done:]), None)
        rejected = list(filter(earlier.attackers, ((row, join.file - 1) for row in range(size))))
        queens, lines, rows = example[: done + 1], _lines_of(join, query), kept
        steps.append(Step(text, queens, counters, lines, queen, rejected, bars=done + 1))
    text = "No row is left, so there is no solution."
    if rows:
        names = " ".join(square_name(q, size).upper() for q in sorted(example, key=lambda q: q[1]))
        text = f"SELECT names the squares of each row that is left: {counted(rows, 'solution')}."
        text += f" The first is {names}."
    steps.append(Step(text, example, counters, range(select, select + size + 1), bars=size))
    return Trace(
        problem,
        title="One SQL query",
        about="Join a table for each queen, and drop a row as soon as two of its queens attack.",
        listing_title="The query",
        listing=[[Span(line)] for line in query],
        counter_names=["Rows tested", "Rows that survive", "Without ON"],
        steps=steps,
        seconds_per_step=2.4,
        bars=bars,
        keeps_columns=True,
        impossible=not rows,
    )


def _in_words(join: Join, rows: int, size: int, kept: int) -> str:
    ranks = f"{counted(size, 'rank')} of file {file_name(join.file - 1)}"
    if not join.attacks:  # It is the first table.
        where = f" WHERE keeps {kept:,} of them." if join.rules else ""
        return f"FROM starts with a row for each of the {ranks}.{where}"
    keeping = "ON and WHERE keep" if join.rules else "ON keeps"
    pairing = f"The join pairs the {counted(rows, 'row')} so far with the {ranks}."
    return f"{pairing} Of those {rows * size:,} rows, {keeping} {kept:,}."


def _lines_of(join: Join, query: list[str]) -> list[int]:
    start = next(i for i, line in enumerate(query) if join.table in line)
    length = len(join.attacks) + 2 if join.attacks else 1
    rules = [i for i, line in enumerate(query) if line.endswith(tuple(join.rules))]
    return [*range(start, start + length), *(i for i in rules if "OR" not in query[i])]
