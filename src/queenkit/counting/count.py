"""One count from start to end: choose how, add up the units, and check the total."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing, nullcontext
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from queenkit.counting.plans import Plan, new_plan
from queenkit.counting.result import Tally, check_classes_limit, concluded
from queenkit.counting.schedule import WHOLE, Backlog, Counted, Shard, count_batch, shard_units
from queenkit.engines import choose, exact
from queenkit.engines.masks import MAX_SIZE
from queenkit.engines.obstacles import size_obstacle
from queenkit.engines.schedule import Pause, Steps, with_proof
from queenkit.errors import InputError, LimitError, checked_shard, true_or_false
from queenkit.formats.arguments import ProblemLike, as_problem
from queenkit.machine import instruction_set, thread_count
from queenkit.problem import Problem, is_empty
from queenkit.work import Monitor, Progress, poll_threads

if TYPE_CHECKING:
    from distributed import Client

    from queenkit.counting.checkpoint import Checkpoint
    from queenkit.counting.checkpoint_file import FilePath

_MOST_SHARDS = 10**6
_BATCH_SECONDS = 0.1
_SAMPLE_SECONDS = 0.2  # After this long, the units that are done give a forecast for the rest.

_Sum = tuple[int, str, int]
"""A subtotal, the method that found it, and the units of the whole count."""


def count(
    problem: ProblemLike,
    *,
    method: str | None = None,
    unique: bool = False,
    checkpoint: FilePath | None = None,
    scheduler: str | Client | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> int:
    """The exact number of solutions, or with `unique`, of their classes under symmetry.

    `method` is "search", "halves", "shifts" or "orbits". The count is always computed; if it then
    differs from a published one, or breaks Burnside's congruence, MismatchError is raised. Finished
    work is kept in the file `checkpoint`, from which the same call resumes. `scheduler` is a Dask
    address or Client to do the work. After `timeout` seconds, UnfinishedError is raised.
    """
    result = tally(
        problem,
        method=method,
        unique=unique,
        checkpoint=checkpoint,
        scheduler=scheduler,
        threads=threads,
        timeout=timeout,
        progress=progress,
    )
    assert result.count is not None
    return result.count


def tally(
    problem: ProblemLike,
    *,
    method: str | None = None,
    unique: bool = False,
    checkpoint: FilePath | None = None,
    shard: tuple[int, int] | None = None,
    scheduler: str | Client | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Tally:
    """Like `count`, but it also tells how the count was made, and it can count one shard.

    `shard` is (i, k): the i-th, from 0, of k balanced shares, whose subtotals add up to the count.
    """
    problem, monitor = as_problem(problem), Monitor(timeout, progress)
    if shard is not None:
        shard = checked_shard(shard, _MOST_SHARDS)
        if unique:
            raise InputError("a shard cannot count classes; ask for unique when you merge them")
    if scheduler is not None and threads is not None:
        raise InputError("on a Dask cluster, each worker sets its own threads")
    if unique := true_or_false("unique", unique):
        check_classes_limit(problem)
    job = _Job(problem, method, thread_count(threads), scheduler, monitor)
    if (checkpoint, shard, scheduler) == (None, None, None):
        subtotal, method, units = job.by_any_means()
    else:
        subtotal, method, units = job.by_units(checkpoint, shard or WHOLE)
    result = Tally(
        problem=problem,
        unique=unique,
        count=None,
        subtotal=subtotal,
        method=method,
        units=units,
        units_done=len(shard_units(units, shard or WHOLE)),
        shard=shard,
        instruction_set=instruction_set() if scheduler is None else None,
        threads=job.threads if scheduler is None else None,
    )
    return concluded(result, job.threads, monitor)


@dataclass(frozen=True)
class _Job:
    problem: Problem
    method: str | None
    threads: int
    scheduler: str | Client | None
    monitor: Monitor

    def by_any_means(self) -> _Sum:
        """By a theorem, by one exact search where that is brief or the only way, or by a plan."""
        problem, threads, monitor = self.problem, self.threads, self.monitor
        if self._has_theorem():
            return 0, "theorem", 1
        engine = choose.for_counting(problem, self.method)
        if problem.size > MAX_SIZE and engine is exact:
            search = exact.count_solutions(problem, threads, monitor)
            with closing(with_proof(problem, search, monitor)) as steps:
                return sum(step for step in steps if isinstance(step, int)), "search", 1
        may_search = engine is exact or (self.method is None and not is_empty(problem))
        if may_search and (choose.counts_at_once(problem) or choose.may_be_deceptive(problem)):
            count = exact.short_count(problem, threads, monitor)
            if count is not None:
                monitor.report(1, 1)
                return count, "search", 1
        # Once the units give a forecast, the search gets half of the time that they still need.
        # It gives up early if that is too little, and tries again if the forecast grows eightfold.
        plan = new_plan(problem, engine)
        backlog, started, tried_at = Backlog(range(plan.units)), monotonic(), 0.0
        with closing(with_proof(problem, self._steps(plan, backlog), monitor)) as steps:
            for _ in steps:
                spent = monotonic() - started
                forecast = spent * (plan.units / max(1, backlog.done) - 1)
                is_long = spent > _SAMPLE_SECONDS and forecast > 2 * _SAMPLE_SECONDS
                if may_search and not is_empty(problem) and is_long and forecast > 8 * tried_at:
                    work = forecast / 2 * threads * exact.WORK_A_SECOND
                    if (count := exact.short_count(problem, threads, monitor, work)) is not None:
                        return count, "search", 1
                    started, tried_at = monotonic() - spent, forecast
        return backlog.subtotal, plan.method, plan.units

    def by_units(self, path: FilePath | None, shard: Shard) -> _Sum:
        """For a count that is kept or shared out.

        A search or a proof may still settle it early. A checkpoint then holds only the units that
        were really counted, since a plan can have billions.
        """
        from queenkit.counting.checkpoint import writing

        problem, monitor = self.problem, self.monitor
        if self._has_theorem():
            raise InputError(
                f"a torus of size {problem.size} has no solution (Pólya), so there is no work "
                "to keep or to share; name the search method to have that computed"
            )
        engine = choose.for_counting(problem, self.method)
        if problem.size > MAX_SIZE and engine is exact:
            raise LimitError(f"checkpoints, shards and Dask take boards up to size {MAX_SIZE}")
        with nullcontext() if path is None else writing(path, monitor) as file:
            plan = (file and file.plan_for(problem, self.method)) or new_plan(problem, engine)
            backlog = Backlog(shard_units(plan.units, shard))
            if file:
                file.resume(backlog)  # First, so that a damaged file is left as it is.
                file.begin(plan, [shard])
            if self.method in (None, "search") and choose.may_be_deceptive(problem):
                count = exact.short_count(problem, self.threads, monitor)
                # The whole count gives a shard's subtotal only if it is 0.
                if count == 0 or (count and shard == WHOLE):
                    return count, "search", plan.units
            for _ in with_proof(problem, self._steps(plan, backlog, file), monitor):
                pass  # The backlog keeps the sum, which stays 0 if the proof comes first.
        return backlog.subtotal, plan.method, plan.units

    def _has_theorem(self) -> bool:
        return self.method is None and self.problem.toroidal and bool(size_obstacle(self.problem))

    def _steps(self, plan: Plan, backlog: Backlog, file: Checkpoint | None = None) -> Steps[int]:
        """Count the backlog. Until a solution is found it pauses, so that a proof gets turns."""
        units = len(backlog.units)
        self.monitor.report(backlog.done, units)
        if backlog.done == units:
            return
        with closing(self._batches(plan, backlog)) as batches:
            for counted in batches:
                if file and counted.subtotals:
                    file.add(counted)
                backlog.record(counted)
                self.monitor.report(backlog.done, units)
                yield backlog.subtotal or Pause(backlog.done / units)

    def _batches(self, plan: Plan, backlog: Backlog) -> Generator[Counted, None, None]:
        """Each batch once, on threads or on a cluster. While it waits, it yields empty ones."""
        if self.scheduler is not None:
            from queenkit.counting.cluster import count_on_cluster

            yield from count_on_cluster(self.scheduler, plan, backlog, self.monitor)
            return
        tasks = iter(lambda: backlog.draw(_BATCH_SECONDS, self.threads), [])
        count = partial(count_batch, plan.count_unit)
        with closing(poll_threads(count, tasks, self.threads, self.monitor)) as polls:
            for finished in polls:
                yield from [counted for _, counted in finished] or [Counted({}, 0.0)]
