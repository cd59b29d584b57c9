"""What large counts would take, from samples of their units, and what a recheck adds.

With --release, each size stands beside release 1.0, which counts a few of its own shards. Every
count has one thread and is timed in CPU seconds. Two run at a time, ours and the release's in
turns, so that a slow spell of the machine falls on both.
"""

import json
import shlex
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise, zip_longest
from random import Random
from typing import NamedTuple

import queenkit as qk
from benchmarks.harness import Row, run, seconds, within
from queenkit.counting.shifts_plan import ShiftsPlan

AT_A_TIME = 2
BATCHES = 8
MOST_MEGABYTES, MOST_SECONDS_A_UNIT = 1000, 60
GOAL_SIZE, GOAL = 28, 10


class Sampling(NamedTuple):
    units: int  # of ours
    shards: int = 0  # The release's count is cut into so many, of which it counts BATCHES.
    floor: float | None = None


SAMPLINGS = {
    20: Sampling(652, BATCHES, 1.5),
    21: Sampling(200, 29, 1.3),
    22: Sampling(120, 211, 2),
    23: Sampling(120, 1201, 1.5),
    24: Sampling(80, 5003, 2.5),
    25: Sampling(40),
    26: Sampling(24),
    27: Sampling(40, 600_011, 2.5),
    28: Sampling(56, 999_983, 5),
    29: Sampling(16),
    30: Sampling(16),
}
RECHECKED_UNITS = {20: 6, 23: 6, 24: 4, 28: 2}


class Total(NamedTuple):
    seconds: float
    error: float  # two standard errors

    def __str__(self):
        scale, unit = (3600, "core-hours") if self.seconds > 3600 else (1, "s")
        value, error = (f"{float(f'{x / scale:.2g}'):,g}" for x in self)
        return f"{value} ± {error} {unit}"


def measure(options):
    for size, sampling in SAMPLINGS.items():
        if size <= 22 or not options.quick:
            yield from project(size, sampling, options.release if sampling.shards else None)
    for size, units in RECHECKED_UNITS.items():
        if size <= 22 or not options.quick:
            yield recheck(size, units)


def project(size, sampling, release):
    units = ShiftsPlan(qk.Problem(size)).units
    chosen = one_of_each_stretch(units, sampling.units)
    ours = [partial(time_units, "count_unit", size, chosen[i::BATCHES]) for i in range(BATCHES)]
    theirs = [
        partial(time_shard, release, size, shard, sampling.shards)
        for shard in (one_of_each_stretch(sampling.shards, BATCHES) if release else ())
    ]
    with ThreadPoolExecutor(AT_A_TIME) as pool:
        turns = [[pool.submit(job) for job in pair if job] for pair in zip_longest(ours, theirs)]
    batches = [turn[0].result() for turn in turns]
    costs = [cost for _, cost in sorted(pair for timed, _ in batches for pair in timed)]
    total = scaled(costs, units)
    row = Row(f"n={size}, {len(costs)} of {units:,} units", str(total))
    if release:
        old = scaled([turn[1].result() for turn in turns], sampling.shards)
        ratio = old.seconds / total.seconds
        error = ratio * sum((each.error / each.seconds) ** 2 for each in (old, total)) ** 0.5
        row = row._replace(beside=f"release {old}", result=f"{ratio:.2f} ± {error:.2f}x as fast")
        if size == GOAL_SIZE:
            yield row._replace(target=f"goal {GOAL}x", met=ratio >= GOAL)
        row = row._replace(target=f"{sampling.floor:g}x", met=ratio >= sampling.floor)
    yield row
    longest, megabytes = max(costs), max(peak for _, peak in batches)
    yield Row(
        f"n={size}, longest unit and memory",
        f"{seconds(longest)}, {megabytes:.0f} MB",
        target=f"under {MOST_SECONDS_A_UNIT} s and {MOST_MEGABYTES} MB",
        met=longest < MOST_SECONDS_A_UNIT and megabytes < MOST_MEGABYTES,
    )


def recheck(size, sampled):
    chosen = one_of_each_stretch(ShiftsPlan(qk.Problem(size)).units, sampled)
    jobs = [(way, size, [unit]) for way in ("recount_unit", "count_unit") for unit in chosen]
    with ThreadPoolExecutor(AT_A_TIME) as pool:
        costs = [timed[0][1] for timed, _ in pool.map(lambda job: time_units(*job), jobs)]
    work = f"n={size}, recheck of {sampled} units"
    return within(work, sum(costs[:sampled]), "their count", sum(costs[sampled:]), 10)


def one_of_each_stretch(population, sampled):
    edges, random = [population * i // sampled for i in range(sampled + 1)], Random(population)
    return [random.randrange(start, end) for start, end in pairwise(edges)]


def scaled(costs, population):
    """Neighbouring stretches cost alike, so the gaps between their samples give the error."""
    variance = statistics.mean((a - b) ** 2 for a, b in pairwise(costs)) / 2
    error = (variance / len(costs) * (1 - len(costs) / population)) ** 0.5
    return Total(population * statistics.mean(costs), 2 * population * error)


def time_units(way, size, units):
    """Each unit with its seconds, and the peak memory of a fresh process that counts them."""
    done = run([sys.executable, "-m", __name__, way, size, *units])
    return list(zip(units, json.loads(done.output), strict=True)), done.megabytes


def time_shard(release, size, shard, shards):
    command = [*shlex.split(release), "count", "--threads", 1, "--quiet"]
    return run([*command, size, "--shard", f"{shard + 1}/{shards}"]).cpu - run([*command, 4]).cpu


def unit_seconds(way, size, *units):
    count = getattr(ShiftsPlan(qk.Problem(int(size))), way)
    for unit in units:
        started = time.process_time()
        count(int(unit), bytearray(1))
        yield time.process_time() - started


if __name__ == "__main__":
    print(json.dumps(list(unit_seconds(*sys.argv[1:]))))
