"""The sieve and the shifts, against the simple method, the tile kernels and outside figures."""

import json
import random
from collections import Counter
from itertools import product
from math import comb, prod

import pytest
from counting import simple_halves

import queenkit as qk
from queenkit.counting import published
from queenkit.counting.plans import HalvesPlan
from queenkit.counting.shifts_plan import Cut, ShiftsPlan
from queenkit.engines.halves import sieve
from queenkit.engines.halves.shares import interleaved
from queenkit.engines.halves.sieve import Step, Walk, count_walk, tiles_of
from queenkit.engines.halves.tiles import Share, count_tile, order_weight

pytestmark = pytest.mark.native
GO = bytearray(1)


def plain(size):
    return [2**size - 1] * size


def plan_total(plan):
    return sum(plan.count_unit(unit, GO) for unit in range(plan.units))


def simply(size, walk):
    def sides(mask):
        return [tuple(i for i in range(size) if mask >> i & 1 == bit) for bit in (1, 0)]

    total = 0
    for step, even, odd in product(*walk):
        rows, columns = sides(interleaved(even.members, odd.members)), sides(step.columns)
        first = simple_halves.count_colour(rows[0], columns[0], step.parity)
        second = first and simple_halves.count_colour(rows[1], columns[1], 1 - step.parity)
        weight = even.copies * order_weight(step.rank, min(even.rank, odd.rank))
        total += step.weight * weight * first * second
    return total


def test_the_simple_method_gives_the_published_counts():
    assert all(simple_halves.count_plain_board(n) == qk.published_count(n) for n in range(1, 10))


@pytest.mark.parametrize("size", [8, 9, 10])
def test_each_walk_agrees_with_the_simple_method(size, isa):
    plan = ShiftsPlan(qk.Problem(size))
    for walk in map(plan.walk, range(plan.units)):
        expected = simply(size, walk)
        for shifts in (False, True):
            assert count_walk(plan.masks, walk, GO, shifts=shifts) == expected


@pytest.mark.parametrize("size", [12, 13, 14])
def test_arcs_and_parts_of_any_length_add_up(size, monkeypatch):
    for cuts in ("_CUTS", "_CYCLE_CUTS"):
        monkeypatch.setattr(f"queenkit.counting.shifts_plan.{cuts}", {size: Cut(3, 3, 9)})
    monkeypatch.setattr(sieve, "_MOST_TABLE_CELLS", 200)
    monkeypatch.setattr(sieve, "_LEAST_FOR_SEARCHED_RECHECK", 13)
    monkeypatch.setattr(sieve, "_LARGEST_FOR_WIDE_TILES", 12)
    plan = ShiftsPlan(qk.Problem(size))
    assert plan_total(plan) == qk.published_count(size)
    for unit in range(0, plan.units, 7):
        assert plan.recount_unit(unit, GO) == plan.count_unit(unit, GO)


@pytest.mark.parametrize("size", range(1, 18, 2))
def test_both_plans_of_an_odd_board_give_the_published_count(size):
    plans = [ShiftsPlan(qk.Problem(size), cycles=cycles) for cycles in (False, True)]
    assert [plan.name for plan in plans] == ["shifts-2", "shifts-3"]
    assert set(map(plan_total, plans)) == {qk.published_count(size)}


@pytest.mark.parametrize("size", [19, 21])
def test_the_cycles_stand_for_every_share_of_the_columns_once(size):
    plan, weights = ShiftsPlan(qk.Problem(size)), Counter()
    for unit in range(plan.units):
        for step in plan.walk(unit).steps:
            weights[min(step.columns, int(f"{step.columns:0{size}b}"[::-1], 2))] += step.weight
    assert weights.total() == comb(size, size // 2)
    for columns, weight in weights.items():
        digits = f"{columns:0{size}b}"
        assert weight == len({digits, digits[::-1]})


def test_a_walk_may_repeat_a_share_of_the_rows(isa):
    walk = ShiftsPlan(qk.Problem(9)).walk(3)
    twice = Walk(walk.steps, [*walk.even_rows] * 2, [*walk.odd_rows] * 2)
    assert count_walk(plain(9), twice, GO, shifts=True) == 4 * simply(9, walk) > 0


@pytest.mark.parametrize("size", [20, 21])
def test_eight_shards_get_like_shares_of_the_work(size):
    plan, cells = ShiftsPlan(qk.Problem(size)), [0] * 8
    for unit in range(plan.units):
        cells[unit % 8] += prod(map(len, plan.walk(unit)))
    assert max(cells) < 1.1 * min(cells)


@pytest.mark.parametrize(("size", "quarter"), [(27, 7), (28, 8), (29, 8), (30, 8), (31, 8)])
def test_shifted_rows_and_columns_of_wide_boards_agree_with_the_tiles(size, quarter, isa):
    """Three patterns of even rows at every height, with a few sets of odd rows."""
    generator, evens, odds = random.Random(size + 1), (size + 1) // 2, size // 2

    def shares(lines, queens, patterns):
        sets = [
            sum(1 << i for i in generator.sample(range(lines - 2), queens)) for _ in range(patterns)
        ]
        return [Share(members << by) for members in sets for by in range(3)]

    even_rows, odd_rows = shares(evens, quarter, 1), shares(odds, quarter - size % 2, 3)
    columns = interleaved(even_rows[0].members, odd_rows[0].members)
    steps = [Step(columns << by, by % 2, 0, 1 + by) for by in (0, 1 + size % 2)]
    walk = Walk(steps, even_rows, odd_rows)
    expected = sum(count_tile(plain(size), tile, GO) for tile in tiles_of(walk, size))
    assert count_walk(plain(size), walk, GO, shifts=True) == expected > 0
    assert sieve.recount_walk(plain(size), walk, GO) == expected


def test_a_table_with_many_long_lanes_agrees_with_the_search(isa):
    """Only so large a table has its groups stacked by their length."""
    plan = ShiftsPlan(qk.Problem(25))
    walks = map(plan.walk, range(0, plan.units, 499))
    walk = next(walk for walk in walks if walk.steps and walk.steps[0].columns.bit_count() == 13)
    walk = walk._replace(steps=walk.steps[:1])
    searched = count_walk(plan.masks, walk, GO, shifts=False, is_recheck=True)
    assert count_walk(plan.masks, walk, GO, shifts=True) == searched > 0


def test_the_sieve_finishes_the_tiles_of_a_large_plain_board():
    plan = HalvesPlan(qk.Problem(22))
    for unit in (plan.units // 2, plan.units - 40):
        assert plan.count_unit(unit, GO) == count_tile(plan.masks, plan.tile(unit), GO)


def test_the_sum_of_a_walk_survives_2_to_the_64(isa):
    plan = ShiftsPlan(qk.Problem(20))
    walk = plan.walk(0)
    rows = [share._replace(copies=1000) for share in walk.even_rows]
    light, heavy = (
        Walk([step._replace(weight=weight) for step in walk.steps], rows, walk.odd_rows)
        for weight in (1, 2**31)
    )
    expected = count_walk(plan.masks, light, GO, shifts=True) << 31
    assert count_walk(plan.masks, heavy, GO, shifts=True) == expected > 2**64


def test_the_records_are_those_of_the_reference(reference_data):
    counts = json.loads((reference_data / "records.json").read_text())["counts"]
    assert {size: qk.published_count(int(size)) for size in counts} == {
        size: record["value"] for size, record in counts.items()
    }


@pytest.mark.parametrize("error", range(1, 8))
def test_a_count_with_no_published_total_must_keep_burnsides_congruence(error, monkeypatch):
    monkeypatch.setattr(published, "_SEQUENCES", {})
    assert qk.count(12) == 14200
    right = ShiftsPlan.count_unit
    monkeypatch.setattr(
        ShiftsPlan,
        "count_unit",
        lambda plan, unit, stop: right(plan, unit, stop) + error * (not unit),
    )
    with pytest.raises(qk.MismatchError, match="Burnside's lemma the count is 0 modulo 8"):
        qk.count(12)
