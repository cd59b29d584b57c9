"""Print an SQL statement that solves the problem, or run it.

PROBLEM is a board size or an instance file. The statement creates nothing, and works as it is
in the engine's own shell.

\b
Examples:
  queens sql 8 | sqlite3 -table
  queens sql 8 --place b4,d5 --run --format chess
  queens sql 12 --count --run --db duckdb://
  queens sql 1e6 --plan pattern --verify --run --db postgresql://USER@HOST/DATABASE
"""

from contextlib import closing
from itertools import chain
from typing import Any

from queenkit import BoardStream, InputError, MismatchError, Problem, sql
from queenkit.cli import clock, exits, flags, problems, progress, writing
from queenkit.engines.obstacles import obstacle
from queenkit.sql._dialects import ALIASES, DIALECTS
from queenkit.sql._running.urls import parse_url
from queenkit.sql._statements import PLANS, chosen_plan
from queenkit.stream import pieces
from queenkit.words import counted


@problems.argument
@flags.choice(
    "--dialect",
    [*DIALECTS, *ALIASES],
    "The engine to write for.  [default: that of --db, else any but mariadb]",
)
@flags.choice("--plan", PLANS, "How to solve.  [default: join; halves with --count]")
@flags.switch("--count", "Count the solutions.")
@flags.switch("--verify", "Check the pattern's queens inside the database.")
@flags.ordinal("--variant", "The K-th pattern, from 1.")
@flags.switch("--run", "Run the statement, and print its result.")
@flags.value(
    "--db",
    "URL",
    "Where to run it: duckdb://, postgresql://... or mariadb://...  [default: in memory]",
)
@writing.options
@flags.timeout
def command(
    problem: Problem, run: bool, db: str | None, writer: writing.Writer, **query: Any
) -> int:
    if not run:
        flags.refuse("needs --run", "db", "timeout", "format", "base")
        writing.write_text(sql.query(problem, **query), writer.output)
        return exits.DONE
    db = _url(db, query.pop("dialect"))
    plan, variant = chosen_plan(**query), query["variant"]
    if query["count"]:
        flags.refuse("is for boards, and --count writes none", "format", "base")
        with progress.line("Counting"):
            total = sql.count(problem, db=db, plan=plan, timeout=clock.time_left())
        writing.write_text(f"{total}\n", writer.output)
        return exits.DONE
    if query["verify"]:
        flags.refuse("is for boards, and --verify writes none", "format", "base")
        return _verify(problem, db, variant, writer.output)

    writer.check(problem.size)
    stream = sql.solutions(problem, db=db, plan=plan, variant=variant, timeout=clock.time_left())
    with closing(stream):
        with progress.line("Querying"):
            first = next(stream, None)
        if first is None:
            return exits.no_solution(obstacle(problem) or "the query found no board")
        boards = first if plan == "pattern" else BoardStream(chain([first], pieces(stream)))
        writer.write(boards, problem)
    return exits.DONE


def _url(db: str | None, dialect: str | None) -> str:
    dialect = dialect and ALIASES.get(dialect, dialect)
    if db is None:
        if dialect in ("postgres", "mariadb"):
            raise InputError(f"to run on {DIALECTS[dialect].title}, give its URL with --db")
        return f"{dialect or 'sqlite'}://"
    if dialect not in (None, named := parse_url(db).dialect):
        raise InputError(f"--dialect is {dialect}, but --db is a URL for {DIALECTS[named].title}")
    return db


def _verify(problem: Problem, db: str, variant: int | None, output: str | None) -> int:
    with progress.line("Verifying"):
        is_valid = sql.verify(problem, db=db, variant=variant, timeout=clock.time_left())
    engine, queens = DIALECTS[parse_url(db).dialect].title, counted(problem.size, "queen")
    if is_valid:
        writing.write_text(f"valid: {engine} placed {queens}, and none attacks another\n", output)
        return exits.DONE
    if reason := obstacle(problem):
        return exits.no_solution(reason)
    raise MismatchError(f"{engine} finds the pattern wrong; run the statement to see its counts")
