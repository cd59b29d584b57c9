"""What large counts would take, from samples of their units, and what a recheck adds.

With --release, each size stands beside the last release, which counts its own unit from the same
place in the same band. Every count has one thread and is timed in CPU seconds. Two run at a time,
ours and the release's, so that a slow spell of the machine falls on both.
"""

import json
import shlex
import statistics
import sys
import time
from bisect import bisect_right
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import queenkit as qk
from benchmarks.harness import Row, run, seconds, within
from queenkit.counting.shifts_plan import ShiftsPlan

MOST_MEGABYTES, MOST_SECONDS_A_UNIT = 1000, 60
ODD_FLOOR, EVEN_FLOOR = 1.3, 1
GOAL_SIZE, GOAL_CORE_HOURS = 29, 11_000
SAMPLED_UNITS = dict(enumerate((200, 150, 40, 60, 20, 24, 8, 12, 6, 8, 10), 20))  # From size 20.
RECHECKED_UNITS = {20: 6, 23: 6, 24: 4, 28: 1}


class Total(NamedTuple):
    seconds: float
    error: float  # two standard errors

    def __str__(self):
        scale, unit = (3600, "core-hours") if self.seconds > 3600 else (1, "s")
        value, error = (f"{float(f'{x / scale:.2g}'):,g}" for x in self)
        return f"{value} ± {error} {unit}"


class Timed(NamedTuple):
    """The seconds of each unit, the units of its band, and the peak memory of counting them."""

    costs: list[float]
    band_units: list[int]
    megabytes: float


def measure(options):
    release = options.release and Path(shlex.split(options.release)[0]).with_name("python")
    for size, units in SAMPLED_UNITS.items():
        if size <= 22 or not options.quick:
            yield from project(size, units, release)
    for size, units in RECHECKED_UNITS.items():
        if size <= 22 or not options.quick:
            yield recheck(size, units)


def project(size, sampled, release):
    units = ShiftsPlan(qk.Problem(size)).units
    pythons = [sys.executable, release] if release else [sys.executable]
    ours, *theirs = side_by_side(size, sampled, [(python, "count_unit") for python in pythons])
    total = scaled(ours.costs, units)
    row = Row(f"n={size}, {sampled} of {units:,} units", str(total))
    if size == GOAL_SIZE:
        met = total.seconds <= 3600 * GOAL_CORE_HOURS
        yield row._replace(target=f"goal {GOAL_CORE_HOURS:,} core-hours", met=met)
    for other in theirs:
        entries = zip(other.costs, other.band_units, ours.band_units, strict=True)
        costs = [cost * its_units / our_units for cost, its_units, our_units in entries]
        old, floor = scaled(costs, units), ODD_FLOOR if size % 2 else EVEN_FLOOR
        ratio = old.seconds / total.seconds
        residues = [cost - ratio * own for cost, own in zip(costs, ours.costs, strict=True)]
        result = f"{ratio:.2f} ± {scaled(residues, units).error / total.seconds:.2f}x as fast"
        row = Row(row.work, row.ours, f"release {old}", result, f"{floor:g}x", ratio >= floor)
    yield row
    longest = max(ours.costs)
    yield Row(
        f"n={size}, longest unit and memory",
        f"{seconds(longest)}, {ours.megabytes:.0f} MB",
        target=f"under {MOST_SECONDS_A_UNIT} s and {MOST_MEGABYTES} MB",
        met=longest < MOST_SECONDS_A_UNIT and ours.megabytes < MOST_MEGABYTES,
    )


def recheck(size, sampled):
    jobs = [(sys.executable, way) for way in ("recount_unit", "count_unit")]
    again, first = (sum(timed.costs) for timed in side_by_side(size, sampled, jobs))
    return within(f"n={size}, recheck of {sampled} units", again, "their count", first, 10)


def side_by_side(size, sampled, jobs):
    """Each job is a Python, and the method by which a fresh process of it counts the sample."""
    firsts, places = ShiftsPlan(qk.Problem(size))._firsts, []
    for unit in one_of_each_stretch(firsts[-1], sampled):
        band = bisect_right(firsts, unit) - 1
        places.append((band, (unit - firsts[band] + 0.5) / (firsts[band + 1] - firsts[band])))

    def timed(python, way):
        done = run([python, "-m", __spec__.name, way, size, json.dumps(places)])
        return Timed(*zip(*json.loads(done.output), strict=True), done.megabytes)

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(lambda job: timed(*job), jobs))


def one_of_each_stretch(population, sampled):
    edges, random = [population * i // sampled for i in range(sampled + 1)], Random(population)
    return [random.randrange(start, end) for start, end in pairwise(edges)]


def scaled(costs, population):
    """Neighbouring stretches cost alike, so the gaps between their samples give the error."""
    variance = statistics.mean((a - b) ** 2 for a, b in pairwise(costs)) / 2
    error = (variance / len(costs) * (1 - len(costs) / population)) ** 0.5
    return Total(population * statistics.mean(costs), 2 * population * error)


def unit_seconds(way, size, places):
    """A place is a band, and a share of the way through it."""
    plan = ShiftsPlan(qk.Problem(int(size)))
    for band, share in json.loads(places):
        first, last = plan._firsts[band : band + 2]
        started = time.process_time()
        getattr(plan, way)(first + int(share * (last - first)), bytearray(1))
        yield time.process_time() - started, last - first


if __name__ == "__main__":
    print(json.dumps(list(unit_seconds(*sys.argv[1:]))))
