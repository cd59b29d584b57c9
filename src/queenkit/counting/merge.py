"""Joining the checkpoints of one count, and counting a sample of their units again.

Each file gives its units in order, so the files are merged as streams. Memory does not grow with
the number of units.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, count, islice
from pathlib import Path
from random import Random

from queenkit.counting.checkpoint import PATIENCE_SECONDS, writing
from queenkit.counting.checkpoint_file import PAGE_ROWS, FilePath, Reader, checked_name
from queenkit.counting.plans import Plan
from queenkit.counting.result import Tally, concluded
from queenkit.counting.schedule import WHOLE, Counted, shard_units
from queenkit.counting.shifts_plan import core_seconds
from queenkit.engines import choose, exact
from queenkit.engines.solving import prove_impossible
from queenkit.errors import InputError, MismatchError, true_or_false, whole_number
from queenkit.machine import thread_count
from queenkit.problem import Problem
from queenkit.work import Monitor, Progress, map_in_threads

_SHOWN_UNITS = 8
_ROWS_IN_MEMORY = 500_000

_Row = tuple[int, int, str]
"""A unit, its subtotal, and the name of a file that has it."""


def merge(
    checkpoints: FilePath | Iterable[FilePath],
    *,
    unique: bool = False,
    checkpoint: FilePath | None = None,
    recheck: int = 0,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Tally:
    """Add up checkpoints of one count. The Tally has a `count` only if every unit is there.

    A unit that is in several files counts once, and MismatchError is raised if they disagree.
    `recheck` stored units, drawn from `seed`, are counted again by other kernels. All units are
    gathered into the file `checkpoint`, if one is named, beside those that it already holds.
    """
    if isinstance(checkpoints, str | bytes) or not isinstance(checkpoints, Iterable):
        checkpoints = [checkpoints]
    paths = list(checkpoints)
    monitor, threads = Monitor(timeout, progress), thread_count(threads)
    if not paths:
        raise InputError("there is no checkpoint to merge")
    if seed is not None and not recheck:
        raise InputError("the seed only draws the units to recheck; say how many")
    random = Random(None if seed is None else whole_number("the seed", seed, 0))
    recheck, unique = whole_number("recheck", recheck, 0), true_or_false("unique", unique)
    if checkpoint is not None and Path(checked_name(checkpoint)).exists():
        paths.append(checkpoint)
    files = [Reader(path, monitor) for path in paths]
    tally = _added_up(files, recheck, random, threads, monitor)
    tally = concluded(replace(tally, unique=unique), threads, monitor)
    if checkpoint is not None:  # Only now, so that nothing in doubt is written.
        _gather(files, checkpoint, monitor)
    return tally


def _added_up(
    files: Sequence[Reader], recheck: int, random: Random, threads: int, monitor: Monitor
) -> Tally:
    plan = _common_plan(files)
    # Missing shards can be named only if the files were made as shards of one division.
    divisions = {shards for file in files for _, shards in file.shards} - {1}
    shards = divisions.pop() if len(divisions) == 1 else 0
    done = subtotal = 0
    done_in_shard: Counter[int] = Counter()
    missing = list(range(_SHOWN_UNITS))  # The first units that no page so far has had.
    lots: list[tuple[float, _Row]] = []
    for page in _joined(files, plan, monitor):
        units = {unit: value for unit, value, _ in page}
        done, subtotal = done + len(units), subtotal + sum(units.values())
        if shards:
            done_in_shard.update(unit % shards for unit in units)
        candidates = chain(missing, count(missing[-1] + 1))
        missing = list(islice((unit for unit in candidates if unit not in units), _SHOWN_UNITS))
        lots = heapq.nsmallest(recheck, chain(lots, ((random.random(), row) for row in page)))
    _recheck([row for _, row in lots], plan, threads, monitor)

    tally = Tally(
        problem=plan.problem,
        unique=False,
        count=None,
        subtotal=subtotal,
        method=plan.method,
        units=plan.units,
        units_done=plan.units,
        rechecked=len(lots),
    )
    if done == plan.units or (not subtotal and _is_refuted(plan.problem, threads, monitor)):
        return tally
    seconds = _unit_seconds(files) * plan.units or core_seconds(plan.problem, WHOLE, plan.units)
    named = range(min(shards, plan.units))
    lacking = (i for i in named if done_in_shard[i] < len(shard_units(plan.units, (i, shards))))
    return replace(
        tally,
        units_done=done,
        first_missing=tuple(unit for unit in missing if unit < plan.units),
        missing_shards=tuple((index, shards) for index in lacking),
        core_seconds_left=seconds and seconds * (1 - done / plan.units),
    )


def _common_plan(files: Sequence[Reader]) -> Plan:
    begun = [(file.name, file.plan) for file in files if file.plan]
    if not begun:
        raise InputError(f"{files[-1].name} is empty: no count has begun in it")
    first, common = begun[0]
    for name, plan in begun:
        if plan.problem != common.problem:
            raise InputError(f"{name} counts {plan.problem}, but {first} counts {common.problem}")
        if plan.name != common.name:
            raise InputError(
                f"{name} has the plan {plan.name}, and {first} {common.name}, which do not mix\n"
                "A file keeps its plan, so start each further shard from a copy of an earlier one."
            )
    return common


def _joined(files: Sequence[Reader], plan: Plan, monitor: Monitor) -> Iterator[list[_Row]]:
    """Each unit that any file has, once, in order, and a page at a time."""
    page_rows = min(PAGE_ROWS, 1 + _ROWS_IN_MEMORY // len(files))
    page: list[_Row] = []
    last = (-1, 0, "")
    for row in heapq.merge(*(file.subtotals(page_rows) for file in files)):
        if row[0] != last[0]:
            if len(page) == PAGE_ROWS:
                yield page
                page = []
                monitor.check_and_report(row[0], plan.units)
            page.append(last := row)
        elif row[1] != last[1]:
            (unit, one, first), (_, other, second) = last, row
            raise MismatchError(f"{first} and {second} disagree on unit {unit}: {one} and {other}")
    if page:
        yield page


def _recheck(rows: Sequence[_Row], plan: Plan, threads: int, monitor: Monitor) -> None:
    def recount(row: _Row, stop: bytearray) -> int:
        return plan.recount_unit(row[0], stop)

    if rows:
        monitor.report(0, len(rows))
    with closing(map_in_threads(recount, rows, threads, monitor)) as results:
        for done, ((unit, stored, name), subtotal) in enumerate(results, 1):
            if subtotal != stored:
                raise MismatchError(
                    f"unit {unit} is stored as {stored} in {name}, but its recount is {subtotal}"
                )
            monitor.report(done, len(rows))


def _is_refuted(problem: Problem, threads: int, monitor: Monitor) -> bool:
    """A count that a search or a proof has ended at 0 leaves its other units out of its file."""
    if choose.may_be_deceptive(problem) and exact.short_count(problem, threads, monitor) == 0:
        return True
    return prove_impossible(problem, monitor) is not None


def _gather(files: Sequence[Reader], path: FilePath, monitor: Monitor) -> None:
    with writing(path, monitor) as gathering:
        # It is read anew, since a count may have begun in it in the meantime.
        files = [gathering, *(file for file in files if not Path(path).samefile(file.name))]
        plan = _common_plan(files)
        gathering.begin(plan, {shard for file in files for shard in file.shards})
        unit_seconds = _unit_seconds(files)
        for page in _joined(files, plan, monitor):
            subtotals = {unit: subtotal for unit, subtotal, _ in page}
            gathering.add(Counted(subtotals, unit_seconds * len(page)))
            gathering.save(PATIENCE_SECONDS)


def _unit_seconds(files: Sequence[Reader]) -> float:
    return sum(file.seconds for file in files) / max(1, sum(file.timed_units for file in files))
