"""The estimator: unbiased, repeatable, and honest about its error."""

from math import inf, log, log10
from random import Random

import numpy
import pytest
from estimates.planted import planted, planted_beside_a_block
from hypothesis import given
from support import brute_force, problems

import queenkit as qk
from queenkit import machine
from queenkit.engines import estimating, sampling
from queenkit.engines.estimating import Average, estimate_frequencies, trusted_average
from queenkit.work import Monitor

pytestmark = pytest.mark.native


def blocked(size, part):
    random = Random(size)
    return qk.Problem(
        size, blocked=[s for s in numpy.ndindex(size, size) if random.random() < part]
    )


KINDS = {
    "empty": qk.Problem(14),
    "given": qk.Problem(19, queens=["a3", "e9", "k17", "p2", "s12"]),
    "blocked": blocked(15, 0.3),
    "excluded": qk.Problem(13, excluded_diagonals=[2, -5], excluded_antidiagonals=[7]),
    "torus": qk.Problem(13, toroidal=True),
}


def estimate(problem, precision=0.1, seed=0, threads=1):
    """By the general sampler alone, even where a count would be quick."""
    plan = sampling.Plan(problem, Monitor())
    average = trusted_average(plan, precision, seed, threads, Monitor())
    return average.estimate(problem, precision, seed)


def covers(result, count):
    return result.log10_low <= log10(count) <= result.log10_high


def frequencies_of(boards, size):
    return (numpy.array(boards)[:, :, None] == numpy.arange(size)).mean(axis=0)


def test_intervals_cover_the_count_as_often_as_they_claim(monkeypatch):
    monkeypatch.setattr(estimating, "_FIRST_POPULATION", 32)  # Quicker, and no easier.
    monkeypatch.setattr(estimating, "_LEAST_WORK_TO_STOP", 0)
    covered = 0
    for problem in KINDS.values():
        count = qk.count(problem, threads=1)
        results = [estimate(problem, seed=seed) for seed in range(40)]
        covered += sum(covers(result, count) for result in results)
        # The mean of all 40 would show a bias that is far too small for one interval to show.
        mean = numpy.mean([10**result.log10 for result in results])
        error = numpy.mean([result.relative_error for result in results]) / 40**0.5
        assert mean == pytest.approx(count, rel=4 * error)
    assert 180 <= covered < 200


@pytest.mark.parametrize("toroidal", [False, True])
def test_two_samples_are_unbiased_even_with_unscored_rows(toroidal, isa, monkeypatch):
    monkeypatch.setattr(sampling, "_OPEN_SQUARES_COUNTED", 12)
    monkeypatch.setattr(sampling, "_FEWEST_SQUARES_TO_DRAW", -2)
    monkeypatch.setattr(sampling.native, "MOST_LAST_ROWS", 5)
    problem = qk.Problem(11, blocked=["a1", "c7", "f6"], toroidal=toroidal)
    made = sampling.Plan(problem, Monitor())
    found = numpy.exp([made.run(2, seed, bytearray(1))[0] for seed in range(6000)])
    error = found.std() / len(found) ** 0.5
    assert error < 0.08 * found.mean()
    assert found.mean() == pytest.approx(qk.count(problem), abs=3.5 * error)


def test_a_board_too_large_to_count_here_agrees_with_the_record():
    result = estimate(qk.Problem(27), precision=0.005, threads=2)
    assert result.relative_error <= 0.005
    assert 10**result.log10 == pytest.approx(qk.published_count(27), rel=0.015)


def test_a_count_past_the_range_of_floats_is_estimated(monkeypatch):
    monkeypatch.setattr(estimating, "_FEWEST_RUNS_TO_STOP", 16)
    result = estimate(qk.Problem(220), precision=0.5, threads=2)
    assert result.log10_low > 308
    assert log(220) - result.log10 * log(10) / 220 == pytest.approx(1.944, abs=0.04)


@given(problems())
def test_a_small_problem_is_counted_outright(problem):
    solutions = brute_force(problem)
    result, frequencies = estimate_frequencies(problem, 0.1, 0, 1, Monitor())
    expected = log10(len(solutions)) if solutions else -inf
    assert (result.log10_low, result.log10, result.log10_high) == (expected,) * 3
    if solutions:
        assert frequencies == pytest.approx(frequencies_of(solutions, problem.size))


@pytest.mark.parametrize("kind", ["given", "excluded", "torus"])
def test_frequencies_are_those_of_the_solutions(kind, monkeypatch):
    problem = qk.Problem(13, blocked=["a1"], toroidal=True) if kind == "torus" else KINDS[kind]
    monkeypatch.setattr(estimating, "_count_outright", lambda *_: None)
    result, frequencies = estimate_frequencies(problem, 0.007, 0, 2, Monitor())
    assert result == estimate(problem, 0.007)
    boards = numpy.concatenate(list(qk.solutions(problem).batches(10**5)))
    assert frequencies == pytest.approx(frequencies_of(boards, problem.size), abs=0.02)


def test_a_seed_gives_one_result_on_any_threads_and_instruction_set(monkeypatch):
    problem = qk.Problem(34, queens=["b7"])
    first = estimate(problem)
    assert estimate(problem, threads=3) == first
    assert estimate(problem, seed=1).log10 != first.log10
    for isa in machine.supported_instruction_sets():
        monkeypatch.setenv("QUEENKIT_ISA", isa)
        assert estimate(problem) == first


def test_runs_that_all_agree_still_leave_a_margin():
    board = qk.solve(20)
    only = [(r, c) for r, c in numpy.ndindex(20, 20) if c != board[r] and (r + c) % 2]
    problem = qk.Problem(
        20, blocked=only + [(r, c) for r, c in numpy.ndindex(8, 20) if c != board[r]]
    )
    result = estimate(problem)
    assert result.log10_low < result.log10_high
    assert covers(result, qk.count(problem))


def test_a_few_planted_solutions_are_counted_outright():
    assert str(qk.estimate(planted(40, 3, 0, seed=2))) == "3 (counted outright)"


def test_samples_alone_reach_every_planted_solution():
    """Steered by the guesses alone, the runs on many of these agree on too few solutions."""
    boards = [planted(size, 3, 0, seed) for size in (28, 40) for seed in range(6)]
    results = [(estimate(board), qk.count(board)) for board in boards]
    for result, count in results:
        assert 10**result.log10 == pytest.approx(count, rel=3.5 * result.relative_error)


def test_planted_solutions_with_too_many_completions_to_count_are_sampled():
    result = qk.estimate(planted_beside_a_block(50, 3, 22, seed=0), precision=0.1, seed=0)
    assert 0 < result.relative_error <= 0.1
    assert 10**result.log10 == pytest.approx(5_195_739, rel=3 * result.relative_error)


def test_a_collapse_is_met_with_more_samples(monkeypatch):
    monkeypatch.setattr(estimating, "_FIRST_POPULATION", 1)
    monkeypatch.setattr(estimating, "_LEAST_WORK_TO_STOP", 0)
    results = [estimate(KINDS["torus"], 0.3, seed) for seed in range(100)]
    assert sum(covers(result, 4524) for result in results) >= 90
    assert max(result.relative_error for result in results) <= 0.1


def test_collapsed_weights_give_no_interval(monkeypatch):
    monkeypatch.setattr(estimating, "_FIRST_POPULATION", 8)
    monkeypatch.setattr(estimating, "_LARGEST_POPULATION", 32)
    with pytest.raises(qk.UnfinishedError, match="weights collapse"):
        estimate(qk.Problem(19, toroidal=True))


def test_no_finished_sample_is_not_a_count_of_zero(monkeypatch):
    monkeypatch.setattr(estimating, "_LARGEST_POPULATION", 1)
    with pytest.raises(qk.UnfinishedError, match="no sample reached a solution"):
        estimate(qk.Problem(101, toroidal=True))


@pytest.mark.parametrize(
    "problem",
    [
        qk.Problem(100, toroidal=True),
        qk.Problem(100, queens=["a1", "b2"]),
        qk.Problem(40, blocked=list(numpy.ndindex(5, 36))),
        qk.Problem(40, excluded_diagonals=range(-6, 7), excluded_antidiagonals=range(33, 46)),
    ],
)
def test_a_proof_gives_zero(problem):
    assert qk.estimate(problem).log10_high == -inf


def test_the_average_has_the_textbook_error():
    values = numpy.random.default_rng(1).uniform(1, 3, 21)
    average = Average(population=1000, work=1)
    for value in values:
        average.add(5000 + log(value), None)
    error = values.std(ddof=1) / 21**0.5 / values.mean()
    result = average.estimate(qk.Problem(8), 0.1, 0)
    assert result.log10 * log(10) == pytest.approx(5000 + log(values.mean()), abs=1e-9)
    assert result.relative_error == pytest.approx(error)
    margin = (result.log10_high - result.log10) * log(10)
    assert margin == pytest.approx(2.086 * error, rel=1e-3)  # Student's t, from a table.
    assert not average.has_collapsed()
    average.add(5000 + log(30), None)
    assert average.has_collapsed()
