"""One count from start to end: choose how, add up the units, and check the total.

A search or a proof may settle the count before its units are done. A checkpoint then holds only the
units that were really counted, since a plan can have billions. Whoever resumes or merges it finds
the proof again.
"""

from __future__ import annotations

from collections.abc import Generator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from queenkit.counting import classes
from queenkit.counting.plans import Plan, new_plan
from queenkit.counting.result import Tally, concluded
from queenkit.counting.schedule import (
    WHOLE,
    Batches,
    Counted,
    Shard,
    count_batch,
    scattered,
    shard_units,
)
from queenkit.engines import choose, exact, shifts, torus
from queenkit.engines.masks import MAX_SIZE
from queenkit.engines.obstacles import size_obstacle
from queenkit.engines.schedule import Pause, Steps, with_proof
from queenkit.engines.solving import prove_impossible
from queenkit.errors import InputError, LimitError
from queenkit.machine import instruction_set
from queenkit.problem import Problem, is_empty
from queenkit.work import Monitor, poll_threads

if TYPE_CHECKING:
    from distributed import Client

    from queenkit.counting.checkpoint import Checkpoint
    from queenkit.counting.checkpoint_file import FilePath

_BATCH_SECONDS = 0.1
_SAMPLE_SECONDS = 0.2  # After this long, the units that are done give a forecast for the rest.


class _Sum(NamedTuple):
    subtotal: int
    method: str = "search"
    units: int = 1


@dataclass(frozen=True)
class Count:
    """A count whose arguments are already checked."""

    problem: Problem
    threads: int
    monitor: Monitor
    method: str | None = None
    checkpoint: FilePath | None = None
    shard: Shard | None = None
    scheduler: str | Client | None = None

    def run(self, unique: bool = False) -> Tally:
        problem, monitor, is_local = self.problem, self.monitor, self.scheduler is None
        engine = choose.for_counting(problem, self.method)
        if unique:
            classes.check_limit(problem)
        subtotal, method, units = self._without_plan(engine) or self._by_plan(engine)
        tally = Tally(
            problem=problem,
            unique=unique,
            count=None,
            subtotal=subtotal,
            method=method,
            units=units,
            units_done=len(shard_units(units, self.shard or WHOLE)),
            shard=self.shard,
            instruction_set=instruction_set() if is_local else None,
            threads=self.threads if is_local else None,
        )
        return concluded(tally, self.threads, monitor)

    @property
    def _needs_units(self) -> bool:
        return (self.checkpoint, self.shard, self.scheduler) != (None, None, None)

    @property
    def _may_search(self) -> bool:
        return self.method in (None, "search")

    def _without_plan(self, engine: choose.Engine) -> _Sum | None:
        """By a theorem, or by one exact search where that is brief or the only way."""
        problem, monitor = self.problem, self.monitor
        if self.method is None and problem.toroidal and size_obstacle(problem):
            if self._needs_units:
                raise InputError(
                    f"a torus of size {problem.size} has no solution (Pólya), so there is no work "
                    "to keep or to share; name the search method to have that computed"
                )
            return _Sum(0, "theorem")
        if problem.size > MAX_SIZE and engine is exact:
            if is_empty(problem):
                is_orbits = self.method is None and problem.toroidal
                kind, most = ("torus", torus.MAX_SIZE) if is_orbits else ("board", MAX_SIZE)
                advice = choose.estimate_advice(problem)
                raise LimitError(f"an empty {kind} can be counted up to size {most}{advice}")
            if self._needs_units:
                raise LimitError(f"checkpoints, shards and Dask take boards up to size {MAX_SIZE}")
            search = exact.count_solutions(problem, self.threads, monitor)
            with closing(with_proof(problem, search, monitor)) as steps:
                return _Sum(sum(step for step in steps if isinstance(step, int)))
        if self._needs_units or not self._may_search or engine in (shifts, torus):
            return None
        if not (choose.counts_at_once(problem) or choose.may_be_deceptive(problem)):
            return None
        if (count := exact.short_count(problem, self.threads, monitor)) is None:
            return None
        monitor.report(1, 1)
        return _Sum(count)

    def _by_plan(self, engine: choose.Engine) -> _Sum:
        problem, monitor = self.problem, self.monitor
        with ExitStack() as stack:
            plan, checkpoint = self._open(engine, stack)
            if self._needs_units and self._may_search and choose.may_be_deceptive(problem):
                count = exact.short_count(problem, self.threads, monitor)
                # The whole count gives a shard's subtotal only if it is 0.
                if count == 0 or (count and self.shard is None):
                    if checkpoint:
                        checkpoint.resume(self.shard or WHOLE, monitor)
                    return _Sum(count, units=plan.units)
            steps = with_proof(problem, self._subtotals(plan, checkpoint), monitor)
            return self._add_up(stack.enter_context(closing(steps)), plan)

    def _add_up(self, steps: Steps[int], plan: Plan) -> _Sum:
        """The sum of the subtotals, unless the exact search finishes first.

        Once the units give a forecast, the search gets half of the time that they still need. It
        gives up early if that is too little, and tries again if the forecast grows eightfold.
        """
        may_search = self._may_search and not self._needs_units and not is_empty(self.problem)
        total, started, tried_at = 0, monotonic(), 0.0
        for step in steps:
            if isinstance(step, int):
                total += step
            elif may_search and isinstance(step, Pause):
                spent = monotonic() - started
                forecast = spent / (step.share_done or 1 / plan.units) - spent
                if spent > _SAMPLE_SECONDS and forecast > max(2 * _SAMPLE_SECONDS, 8 * tried_at):
                    work = forecast / 2 * self.threads * exact.WORK_A_SECOND
                    count = exact.short_count(self.problem, self.threads, self.monitor, work)
                    if count is not None:
                        return _Sum(count)
                    started, tried_at = monotonic() - spent, forecast
        return _Sum(total, plan.method, plan.units)

    def _open(self, engine: choose.Engine, stack: ExitStack) -> tuple[Plan, Checkpoint | None]:
        """A count that is resumed keeps the plan with which it began."""
        if self.checkpoint is None:
            return new_plan(self.problem, engine), None
        from queenkit.counting.checkpoint import writing

        checkpoint = stack.enter_context(writing(self.checkpoint, self.monitor))
        plan = checkpoint.plan or checkpoint.begin(new_plan(self.problem, engine))
        if plan.problem != self.problem:
            raise InputError(
                f"{checkpoint.name} counts {plan.problem}, not {self.problem}; name another file"
            )
        if self.method not in (None, plan.method):
            raise InputError(
                f"{checkpoint.name} was begun by {plan.method}; resume by that, or name no method"
            )
        return plan, checkpoint

    def _subtotals(self, plan: Plan, checkpoint: Checkpoint | None) -> Steps[int]:
        """What the checkpoint holds, and then the other units, which it stores as they come."""
        shard, monitor = self.shard or WHOLE, self.monitor
        units = shard_units(plan.units, shard)
        stored, done, waiting = (
            checkpoint.resume(shard, monitor) if checkpoint else (0, 0, scattered(units))
        )
        monitor.report(done, len(units))
        if stored:
            yield stored
        if done == len(units):
            return
        batches = Batches(waiting, len(units) - done)
        with closing(self._count_batches(plan, batches)) as results:
            for counted in results:
                if checkpoint and counted.subtotals:
                    checkpoint.add(counted)
                batches.record(counted)
                done += len(counted.subtotals)
                monitor.report(done, len(units))
                if subtotal := sum(counted.subtotals.values()):
                    yield subtotal
                yield Pause(done / len(units))

    def _count_batches(self, plan: Plan, batches: Batches) -> Generator[Counted, None, None]:
        """Each batch once, on threads or on a cluster. While it waits, it yields empty ones."""
        if self.scheduler is not None:
            from queenkit.counting.cluster import count_on_cluster

            yield from count_on_cluster(self.scheduler, plan, batches, self.monitor)
            return
        tasks = iter(lambda: batches.draw(_BATCH_SECONDS, self.threads), [])
        count = partial(count_batch, plan.count_unit)
        with closing(poll_threads(count, tasks, self.threads, self.monitor)) as polls:
            for finished in polls:
                yield from [counted for _, counted in finished] or [Counted({}, 0.0)]


def is_refuted(problem: Problem, threads: int, monitor: Monitor) -> bool:
    """Whether a count of the problem ends at 0 without its units, for whoever merges them."""
    if choose.may_be_deceptive(problem) and exact.short_count(problem, threads, monitor) == 0:
        return True
    return prove_impossible(problem, monitor) is not None
