"""What checkpoints, shards and Dask cost, and whether a count survives being killed."""

import random
import subprocess
import sys
import time
from itertools import islice
from unittest.mock import patch

from distributed import Client

import queenkit as qk
from benchmarks.harness import QUEENS, Row, best_in_turns, memory, run, seconds, within
from queenkit.counting.checkpoint import Checkpoint, writing
from queenkit.counting.schedule import Backlog, Counted
from queenkit.counting.shifts_plan import ShiftsPlan
from queenkit.work import Monitor
from tests.long_counts.clusters import dask_cluster


def measure(options):
    size = 19 if options.quick else 20
    yield checkpoint_cost(size, options.scratch / "cost.db")
    yield dask_cost(size, options.scratch, rounds=1 if options.quick else 5)
    yield shard_balance(size, 8)
    yield kills(10 if options.quick else 100, options.scratch / "killed.db")
    yield from large_checkpoint(10**6 if options.quick else 10**7, options.scratch)


def checkpoint_cost(size, path):
    """Timed inside one count: two counts differ by more than the cost itself."""
    spent, save = [], Checkpoint.save

    def timed_save(checkpoint, patience):
        started = time.perf_counter()
        save(checkpoint, patience)
        spent.append(time.perf_counter() - started)

    with patch.object(Checkpoint, "save", timed_save):
        whole = qk.tally(size, checkpoint=path, threads=2).seconds
    share = sum(spent) / whole
    work, beside = f"Saving a checkpoint, n={size}", f"the count {seconds(whole)}"
    return Row(work, seconds(sum(spent)), beside, f"{share:.2%}", "under 2%", share < 0.02)


def dask_cost(size, folder, rounds):
    with dask_cluster(folder) as cluster, Client(cluster.address) as client:
        for _ in range(2):
            cluster.start_worker()
        client.wait_for_workers(2)
        qk.count(16, scheduler=client)
        on_dask, on_threads = best_in_turns(
            rounds,
            lambda: qk.tally(size, scheduler=client).seconds,
            lambda: qk.tally(size, threads=2).seconds,
        )
    return within(f"Two Dask workers, n={size}", on_dask, "two threads", on_threads, 1.1)


def shard_balance(size, shards):
    """The shards' units take turns, so that a slow spell of the machine falls on all alike."""
    plan, costs = ShiftsPlan(qk.Problem(size)), [0.0] * shards
    for unit in Backlog(range(plan.units)):
        started = time.process_time()
        plan.count_unit(unit, bytearray(1))
        costs[unit % shards] += time.process_time() - started
    spread = max(costs) / min(costs) - 1
    work, beside = f"Slowest of {shards} shards, n={size}", f"fastest {seconds(min(costs))}"
    return Row(work, seconds(max(costs)), beside, f"{spread:.1%} more", "under 10%", spread < 0.1)


# It ends at the first report that has a total, which is when the counting would begin.
_RESUME = """
import sys, queenkit as qk
qk.count(30, checkpoint=sys.argv[1], progress=lambda done, total: total and sys.exit())
"""


def large_checkpoint(units, folder):
    """A count of n=30 with so many units done. Their subtotals are made up."""
    path = folder / "large.db"
    with writing(path, Monitor()) as checkpoint:
        checkpoint.begin(plan := ShiftsPlan(qk.Problem(30)))
        done = iter(sorted(islice(Backlog(range(plan.units)), units)))
        while page := {unit: 7 * 10**12 + unit for unit in islice(done, 100_000)}:
            checkpoint.add(Counted(page, 30.0 * len(page)))
            checkpoint.save(60)
    merge, count = [QUEENS, "merge", path], [QUEENS, "count", 30, "--checkpoint", path]
    for name, command, status in [
        ("merge", merge, 3),
        ("merge --checkpoint", [*merge, "--checkpoint", folder / "gathered.db"], 3),
        ("Resuming", [sys.executable, "-c", _RESUME, path], 0),
    ]:
        measured = run(command, status=status)
        row = memory(f"{name}, {units:,} units", measured.megabytes, 500)
        yield row._replace(result=seconds(measured.wall))
    for name, command in [("merge", merge), ("Resuming", count)]:
        wall = run([*command, "--timeout", 1, "--quiet"], status=3).wall
        yield within(f"{name} with --timeout 1, {units:,} units", wall, "the limit", 1, 2)


def kills(wanted, path):
    generator, killed, totals = random.Random(0), 0, []
    while killed < wanted or path.exists():
        command = [QUEENS, "count", "19", "--quiet", "--checkpoint", path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                process.wait(generator.uniform(0.02, 1.0) if killed < wanted else None)
            except subprocess.TimeoutExpired:
                process.kill()
                killed += 1
            else:
                totals.append(process.stdout.read())
                path.unlink()
    exact = totals.count(f"{qk.published_count(19)}\n")
    result = f"{exact} of {len(totals)} totals exact"
    return Row(
        f"{killed} kills at random moments, n=19", result, "", "", "all", exact == len(totals)
    )
