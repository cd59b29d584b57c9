"""Laying out SQL."""

from collections.abc import Iterable
from textwrap import indent

from queenkit.sql._dialects import Dialect


def lines(*parts: str) -> str:
    """One part a line, without the empty ones."""
    return "\n".join(part for part in parts if part)


def indented(text: str) -> str:
    return indent(text, "  ")


def select(values: Iterable[str]) -> str:
    return "SELECT\n" + indented(",\n".join(values))


def all_of(keyword: str, conditions: Iterable[str]) -> str:
    """A WHERE or ON clause, or nothing if there is no condition."""
    text = "\n  AND ".join(conditions)
    return text and f"{keyword} {text}"


def cte(head: str, body: str, stored_by: Dialect | None = None) -> str:
    """A stored one is computed once, rather than merged into the query that reads it."""
    mark, end = (stored_by.materialized, stored_by.materialized_end) if stored_by else ("", "")
    return f"{head} AS {mark}(\n{indented(lines(body, end))}\n)"


def counting_up(name: str, column: str, last: int) -> str:
    """The CTE of the numbers from 1 to a small `last`."""
    step = f"SELECT {column} + 1 FROM {name} WHERE {column} < {last}"
    return cte(f"{name}({column})", lines("SELECT 1", "UNION ALL", step))


def with_ctes(ctes: Iterable[str], main: str) -> str:
    return "WITH RECURSIVE " + ",\n".join(ctes) + f"\n{main}"
