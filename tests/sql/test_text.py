"""The statements as text: what is refused, and that they work in each engine's own shell."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import brute_force

from queenkit import InputError, LimitError, Problem, sql
from queenkit.pattern import pattern_board
from tests.sql.engines import STARTERS, execute, on

NAUCK = Problem(8, queens=["b4", "d5"])


def test_the_public_names():
    assert sql.__all__ == ["count", "query", "solutions", "verify"]
    assert [name for name in dir(sql) if not name.startswith("_")] == sql.__all__


def test_the_default_statement_has_the_articles_names():
    text = sql.query(4)
    assert "JOIN (SELECT 2 AS x2, columns AS y2 FROM nqueens_columns) AS queen2 ON NOT (" in text
    assert "y1 = y2 OR x1 - y1 = x2 - y2 OR x1 + y1 = x2 + y2" in text


@on("sqlite", "duckdb", "postgres")
@pytest.mark.parametrize("plan", ["join", "bitmask", "halves"])
def test_without_a_dialect_any_problem_runs_on_three_engines(connection, plan):
    for problem in NAUCK, Problem(7, queens=["a2"], blocked=["c3"], toroidal=True):
        assert len(execute(connection, sql.query(problem, plan=plan))) == len(brute_force(problem))


@pytest.mark.parametrize(
    ("engine", "dialect"),
    [(name, name) for name in STARTERS] + [("sqlite", None), ("duckdb", None), ("postgres", None)],
    indirect=["engine"],
)
def test_statements_work_pasted_into_the_shell(paste, dialect):
    def answer(problem, **options):
        return paste(sql.query(problem, dialect=dialect, **options))

    assert sorted(answer(4)) == [["A2", "B4", "C1", "D3"], ["A3", "B1", "C4", "D2"]]
    assert len(answer(8)) == 92
    lines = [[" ".join(str(c + 1) for c in board)] for board in brute_force(NAUCK)]
    for plan in ("bitmask", "halves"):
        assert sorted(answer(NAUCK, plan=plan)) == lines
    for plan in ("join", "bitmask", "halves"):
        assert answer(7, plan=plan, count=True) == [["40"]]
    assert answer(3, count=True) == [["0"]]
    assert answer(3, plan="pattern") == []
    queens = [[str(row + 1), str(c + 1)] for row, c in enumerate(pattern_board(2000))]
    assert answer(2000, plan="pattern") == queens
    assert answer(2000, verify=True) == [["1", *["2000"] * 6]]


@pytest.mark.parametrize("plan", ["join", "halves"])
def test_the_settings_in_the_comment_can_be_pasted_too(engine, paste, plan):
    text = sql.query(8, dialect=engine.name, plan=plan, count=True)
    assert paste(text.replace("--   SET", "SET")) == [["92"]]


def test_the_steps_of_the_tutorial(connection):
    page = (Path(__file__).parents[2] / "docs/sql.md").read_text()
    steps = re.findall(r"```sql\n(.*?)\n-- ([0-9,]+) rows\n```", page, re.DOTALL)
    assert [rows for _, rows in steps] == ["4", "16", "1,820", "256"]
    for statement, rows in steps:
        assert len(execute(connection, statement)) == int(rows.replace(",", ""))


def test_writing_imports_no_driver():
    script = f"""
import sys
from queenkit import sql
for dialect in {list(STARTERS)}:
    sql.query(8, dialect=dialect)
print(*{{"sqlite3", "duckdb", "psycopg", "pymysql", "numpy"}} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "\n"


@pytest.mark.parametrize("dialect", STARTERS)
def test_the_bitmask_plan_differs_between_sizes_only_in_its_numbers(dialect):
    texts = {sql.query(n, dialect=dialect, plan="bitmask") for n in (4, 9, 62)}
    assert len({re.sub(r"[0-9]+", "", text) for text in texts}) == 1


@pytest.mark.parametrize("dialect", STARTERS)
@pytest.mark.parametrize("plan", ["join", "bitmask", "halves", "pattern"])
def test_it_is_one_statement_without_division(dialect, plan):
    code = re.sub(r"--.*", "", sql.query(Problem(13, toroidal=True), dialect=dialect, plan=plan))
    assert code.lstrip().startswith("WITH RECURSIVE")
    assert code.count(";") == 1
    assert "/" not in code


@pytest.mark.parametrize("dialect", STARTERS)
@pytest.mark.parametrize("plan", ["bitmask", "halves"])
@pytest.mark.parametrize("toroidal", [False, True])
def test_no_bit_operator_relies_on_its_rank(dialect, plan, toroidal):
    text = sql.query(Problem(9, toroidal=toroidal), dialect=dialect, plan=plan, count=True)
    code = f"({re.sub('--.*', '', text)})"
    while innermost := re.search(r"\(([^()]*)\)", code):
        for expression in re.split(r",|\b(?:AND|ON|WHERE|FROM|END)\b", innermost[1]):
            operators = set(re.findall(r"<<|>>|<>|<=|>=|[-+|&=<>]", expression))
            assert len(operators) == 1 or not operators & {"<<", ">>", "|", "&"}, expression
        code = code.replace(innermost[0], "x", 1)


@pytest.mark.parametrize(
    ("problem", "options", "message"),
    [
        (65, {}, "at most 64 queens on SQLite, DuckDB and PostgreSQL; the pattern plan places one"),
        (62, {"dialect": "mariadb"}, "at most 61 queens on MariaDB; use the bitmask plan"),
        (63, {"plan": "bitmask"}, "at most 62 queens on .*; use the join plan"),
        (63, {"count": True}, "the halves plan takes at most 62 .* use the join plan"),
        (10**18, {"count": True}, "no plan reaches this size"),
        (Problem(10**6, queens=["a1"]), {}, "no plan reaches this size"),
        (10**10, {"plan": "pattern"}, "at most 2,000,000,000"),
    ],
)
def test_past_a_limit_a_plan_that_works_is_named(problem, options, message):
    with pytest.raises(LimitError, match=message):
        sql.query(problem, **options)


@pytest.mark.parametrize(
    ("problem", "options", "message"),
    [
        (0, {}, "at least 1"),
        (8, {"dialect": "mysql"}, "must be one of sqlite, duckdb, postgres, mariadb"),
        (8, {"plan": "x; DROP"}, "must be one of join"),
        (8, {"plan": "pattern", "count": True}, "places one solution"),
        (8, {"verify": True, "count": True}, "cannot go with count"),
        (8, {"verify": True, "plan": "join"}, "only with the pattern plan"),
        (8, {"variant": 0, "plan": "halves"}, "only with the pattern plan"),
        (8, {"variant": 2}, "size 8 has only 2"),
        (8, {"count": "no"}, "True or False"),
        (8, {"verify": "no"}, "True or False"),
        (8, {"variant": -1}, "at least 0"),
        (NAUCK, {"plan": "pattern"}, "only an empty board"),
    ],
)
def test_what_cannot_work_is_refused(problem, options, message):
    with pytest.raises(InputError, match=message):
        sql.query(problem, **options)
