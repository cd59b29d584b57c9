"""The count of a torus beside --torus-peer and --release, and what larger ones would take.

Counts have one thread, and are timed in CPU seconds as whole commands. A projection samples units
of the plan, one from each of many equal stretches.
"""

import json
import shlex
import statistics
import subprocess
import sys
import time
from random import Random

import queenkit as qk
from benchmarks.harness import QUEENS, Row, best_run, faster, run, seconds
from benchmarks.suites.projection import one_of_each_stretch
from queenkit.counting.plans import OrbitsPlan

MOST_CORE_HOURS = {35: 10_000}
SAMPLED_PARTS, PARTS_OF_A_UNIT = 1000, 256
WHOLE_UNITS = 4
GIVEN_QUEENS, SOLVING_SECONDS = ("a1,b3,c8", "a1,b4,c12", "a1,b6,c14"), 5


def measure(options):
    ours = {size: best_run([QUEENS, *counting(size)]) for size in (23, 25)}
    if options.torus_peer and not options.quick:
        peer = run(shlex.split(options.torus_peer.format(n=25)))
        assert ours[25].output.strip() in peer.output
        yield faster("T(25)", ours[25].cpu, "peer", peer.cpu, 50)
    else:
        yield Row("T(25)", seconds(ours[25].cpu))
    if options.release and not options.quick:
        release = run([*shlex.split(options.release), *counting(23)])
        assert ours[23].output == release.output
        yield faster("T(23)", ours[23].cpu, "release", release.cpu, 300)
        start_up = best_run([QUEENS, *counting(5)]).cpu
        yield faster("T(23), less start-up", ours[23].cpu - start_up, "release", release.cpu, 1000)
    for size in (29, 31) if options.quick else (29, 31, 35, 37):
        yield projection(size)
    for size in () if options.quick else (35, 37):
        yield longest_unit(size)
        yield estimate(size)
    if not options.quick:
        beside = f"release {solved(shlex.split(options.release))}" if options.release else ""
        yield Row(
            f"Three given queens, solved within {SOLVING_SECONDS} s", solved([QUEENS]), beside
        )


def counting(size):
    return ["count", size, "--toroidal", "--threads", 1, "--quiet"]


def projection(size):
    """Many small parts of units give a closer mean than a few whole ones."""
    plan = OrbitsPlan(qk.Problem(size, toroidal=True))
    parts, costs = plan.units * PARTS_OF_A_UNIT, []
    for part in one_of_each_stretch(parts, SAMPLED_PARTS):
        pieces = list(plan.tree.pieces(part, parts))
        started = time.process_time()
        for piece in pieces:
            plan.tree.count(piece, bytearray(1))
        costs.append(time.process_time() - started)
    hours = statistics.mean(costs) * parts / 3600
    error = 2 * statistics.stdev(costs) / SAMPLED_PARTS**0.5 * parts / 3600
    shown = (f"{float(f'{x:.{digits}g}'):,g}" for x, digits in ((hours, 3), (error, 1)))
    row = Row(f"T({size}), projected", f"{' ± '.join(shown)} core-hours")
    if most := MOST_CORE_HOURS.get(size):
        return row._replace(target=f"under {most:,}", met=hours + error < most)
    return row


def longest_unit(size):
    units = OrbitsPlan(qk.Problem(size, toroidal=True)).units
    chosen = Random(size).sample(range(units), WHOLE_UNITS)
    runs = [run([sys.executable, "-m", __name__, size, unit]) for unit in chosen]
    longest, megabytes = max(each.cpu for each in runs), max(each.megabytes for each in runs)
    return Row(
        f"T({size}), longest of {WHOLE_UNITS} units, and memory",
        f"{seconds(longest)}, {megabytes:.0f} MB",
        target="under 60 s and 1000 MB",
        met=longest < 60 and megabytes < 1000,
    )


def solved(command):
    """How many of three boards get a solution at each size, until none does."""
    results = []
    for size in range(55, 200, 6):
        solve = [*command, "solve", str(size), "--toroidal", "--threads=1", "--verify"]
        runs = [
            [*solve, f"--timeout={SOLVING_SECONDS}", "--place", given] for given in GIVEN_QUEENS
        ]
        found = sum(subprocess.run(each, capture_output=True).returncode == 0 for each in runs)
        results.append(f"{found} at n={size}")
        if not found:
            break
    return ", ".join(results)


def estimate(size):
    """A standard error of 2.5% makes the 95% interval about 5% to each side."""
    options = ["--estimate", "--precision", 0.025, "--seed", 1, "--threads", 2, "--format", "json"]
    done = run([QUEENS, "count", size, "--toroidal", "--quiet", *options])
    found = json.loads(done.output)
    result = f"{found['estimate']} ± {2 * found['relative_error']:.1%}"
    work = f"T({size}), estimated on two threads"
    return Row(work, seconds(done.wall), result=result, target="under 60 s", met=done.wall < 60)


if __name__ == "__main__":
    size, unit = map(int, sys.argv[1:])
    OrbitsPlan(qk.Problem(size, toroidal=True)).count_unit(unit, bytearray(1))
