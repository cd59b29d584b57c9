"""The count of an empty torus by orbits of triples, and the estimate from the same tree."""

import hashlib

import pytest
from counting import simple_torus
from support import queens

import queenkit as qk
from queenkit.counting.plans import OrbitsPlan
from queenkit.engines.torus import Piece, Tree

pytestmark = pytest.mark.native

GO = bytearray(1)


def torus(size, **constraints):
    return qk.Problem(size, toroidal=True, **constraints)


@pytest.mark.parametrize("size", [5, 7, 11, 13, 17, 19])
def test_the_counts_are_the_published_ones(size, isa):
    tally = qk.tally(torus(size))
    assert (tally.count, tally.method) == (qk.published_count(torus(size)), "orbits")


def test_a_count_whose_tree_is_deeper_than_its_endgames():
    assert qk.count(torus(23)) == qk.published_count(torus(23))


@pytest.mark.parametrize("size", [5, 7, 11, 13])
def test_each_orbit_has_the_subtotal_that_the_simple_form_gives(size):
    tree = Tree(size)
    fast = [(tuple(t), tree.count(Piece(k, ()), GO)) for k, t in enumerate(tree.triples)]
    assert fast == list(simple_torus.subtotals(size))


@pytest.mark.parametrize("units", [1, 7, 1000])
def test_any_number_of_units_covers_the_tree_once(units):
    tree = Tree(17)
    pieces = [piece for unit in range(units) for piece in tree.pieces(unit, units)]
    assert len(set(pieces)) == len(pieces)
    assert sum(tree.count(piece, GO) for piece in pieces) == 140692


@pytest.mark.parametrize("size", [29, 35, 37])
def test_the_plain_search_agrees_deep_in_a_large_tree(size, isa):
    """Size 35 is not prime, so it has fewer units to multiply by."""
    tree, units = Tree(size), OrbitsPlan(torus(size)).units << 12
    pieces = [p for i in (1, 5, 9, 13, 15) for p in tree.pieces(units * i // 16, units)]
    subtotals = [tree.count(piece, GO) for piece in pieces]
    assert any(subtotals)
    assert subtotals == [tree.count(piece, GO, plainly=True) for piece in pieces]


def test_the_units_are_those_that_checkpoints_rely_on():
    digest = hashlib.sha256()
    for size in (5, 13, 19, 23, 25, 29, 31, 35, 37):
        plan = OrbitsPlan(torus(size))
        for unit in range(0, plan.units, plan.units // 8 + 1):
            pieces = [tuple(piece) for piece in plan.tree.pieces(unit, plan.units)]
            digest.update(repr((plan.units, plan.tree.triples, pieces)).encode())
    assert digest.hexdigest()[:16] == "3e24306b31880d09"


def test_shards_merge_and_are_rechecked(tmp_path):
    files = [tmp_path / f"{shard}.db" for shard in range(3)]
    for shard, file in enumerate(files):
        qk.tally(torus(19), shard=(shard, 3), checkpoint=file)
    merged = qk.merge(files, recheck=8)
    assert (merged.count, merged.method, merged.rechecked) == (820496, "orbits", 8)


def test_the_largest_count_stops_on_time():
    with pytest.raises(qk.UnfinishedError):
        qk.count(torus(37), timeout=0.3)


def test_an_estimate_holds_the_published_count(monkeypatch):
    monkeypatch.setattr("queenkit.engines.estimating._FIRST_POPULATION", 32)
    estimate = qk.estimate(torus(31), precision=0.1, seed=1)
    error = 3 * estimate.relative_error
    assert 10**estimate.log10 == pytest.approx(qk.published_count(torus(31)), rel=error)
    assert 0 < error <= 0.3


def test_a_small_torus_is_counted_outright():
    estimate = qk.estimate(torus(19))
    assert (round(10**estimate.log10), estimate.relative_error) == (820496, 0)


@pytest.mark.parametrize(
    ("arguments", "message", "advises"),
    [
        ("41 --toroidal", "torus can be counted up to size 37", True),
        ("53 --toroidal", "torus can be counted up to size 37", False),
        ("53 --toroidal --estimate", "estimated up to size 49", False),
        ("35 --toroidal --unique", "classes of a torus", False),
        ("13 --method orbits", "only an empty torus", False),
        ("9 --toroidal --method orbits", "coprime to 6", False),
        ("13 --toroidal --place a1 --method orbits", "only an empty torus", False),
    ],
)
def test_a_refusal_advises_only_what_works(arguments, message, advises):
    done = queens("count", *arguments.split())
    assert done.returncode == 2 and message in done.stderr
    assert ("--estimate" in done.stderr) == advises
