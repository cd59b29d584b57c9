"""From a question to a statement: choose the plan, refuse what it cannot do, and write it."""

from typing import NamedTuple

from queenkit.errors import InputError, LimitError, one_of
from queenkit.problem import Problem, is_empty
from queenkit.sql._dialects import ALIASES, DIALECTS, PORTABLE, Dialect
from queenkit.sql._plans import join, masks, pattern
from queenkit.sql._plans.text import lines
from queenkit.words import counted

_SEARCHES = {"join": join.write, "bitmask": masks.write_bitmask, "halves": masks.write_halves}
PLANS = (*_SEARCHES, "pattern")


class Statement(NamedTuple):
    plan: str
    title: str
    settings: tuple[str, ...]  # Each is `name = value`.
    body: str

    def text(self) -> str:
        """For a person to read, and to paste into the engine's shell."""
        settings = [f"--   SET {setting};" for setting in self.settings]
        hint = "-- It runs faster after:" if settings else ""
        return lines(f"-- {self.title}", hint, *settings, f"{self.body};") + "\n"


def statement(
    problem: Problem,
    dialect_name: str | None,
    plan: str | None,
    *,
    count: bool = False,
    verify: bool = False,
    variant: int | None = None,
) -> Statement:
    dialect = PORTABLE
    if dialect_name is not None:
        one_of("the dialect", dialect_name, [*DIALECTS, *ALIASES])
        dialect = DIALECTS[ALIASES.get(dialect_name, dialect_name)]
    plan = chosen_plan(plan, count, verify, variant)
    _check_size(problem, dialect, plan, count)
    if plan == "pattern":
        body = pattern.write(problem, dialect, variant, verify)
        question = "Check one solution" if verify else "One solution"
    else:
        body = _SEARCHES[plan](problem, dialect, count)
        question = "Count the solutions" if count else "All solutions"
    title = f"{question} of {_description(problem)}: the {plan} plan, for {dialect.title}."
    return Statement(plan, title, dialect.settings.get(plan, ()), body)


def chosen_plan(plan: str | None, count: bool, verify: bool, variant: int | None) -> str:
    needs_pattern = "verify" if verify else "variant" if variant is not None else None
    if plan is None:
        plan = "pattern" if needs_pattern else "halves" if count else "join"
    one_of("the plan", plan, PLANS)
    if count and needs_pattern:
        raise InputError(f"{needs_pattern} is about one pattern board, so it cannot go with count")
    if count and plan == "pattern":
        raise InputError("the pattern plan places one solution; count with halves, bitmask or join")
    if needs_pattern and plan != "pattern":
        raise InputError(f"{needs_pattern} goes only with the pattern plan, not with {plan}")
    return plan


def _check_size(problem: Problem, dialect: Dialect, plan: str, count: bool) -> None:
    limits = {"join": dialect.max_tables, "bitmask": masks.MAX_SIZE, "halves": masks.MAX_SIZE}
    if plan == "pattern" or (is_empty(problem) and not count):
        limits["pattern"] = pattern.MAX_SIZE
    if problem.size <= limits[plan]:
        return
    advice = {
        "pattern": "the pattern plan places one solution of this size",
        None: "no plan reaches this size, so work without SQL (queens solve, list or count)",
    }
    other = next((name for name, limit in limits.items() if problem.size <= limit), None)
    raise LimitError(
        f"the {plan} plan takes at most {limits[plan]:,} queens on {dialect.title}; "
        + advice.get(other, f"use the {other} plan")
    )


def _description(problem: Problem) -> str:
    counts = {
        "given queen": len(problem.queens),
        "blocked square": len(problem.blocked),
        "excluded diagonal": len(problem.excluded_diagonals) + len(problem.excluded_antidiagonals),
    }
    notes = [counted(n, kind) for kind, n in counts.items() if n]
    text = f"{problem.size:,}-queens" + " on a torus" * problem.toroidal
    return f"{text} ({', '.join(notes)})" if notes else text
