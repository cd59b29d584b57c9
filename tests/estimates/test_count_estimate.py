"""`qk.estimate` and `queens count --estimate`, as users meet them."""

import json
import re
import runpy
from math import inf, log10, nan
from pathlib import Path

import pytest
from in_process import queens

import queenkit as qk
from queenkit.engines import estimating


@pytest.fixture
def count():
    def run(arguments):
        done = queens("count", *arguments.split())
        return done.returncode, done.stdout, done.stderr

    return run


def test_the_text_cannot_be_taken_for_a_count():
    done = queens("count", 16, "--estimate", "--seed", 1)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.fullmatch(r"about 1\.4\d+e7 \(95% interval 1\.4\d+e7 to 1\.\d+e7\)\n", done.stdout)


@pytest.mark.parametrize(
    ("logarithm", "error", "text"),
    [
        (2158.5, 0.1, "3.2e2158"),
        (20.5, 0.0009, "3.1623e20"),
        (log10(9999.7), 0.01, "1.00e4"),
        (log10(4524), 0.005, "4524"),
        (log10(4524), 0.1, "4.5e3"),
        (log10(2.04), 0.02, "2.04"),
    ],
)
def test_only_the_digits_that_are_known_are_written(logarithm, error, text):
    ends = dict.fromkeys(["log10", "log10_low", "log10_high"], logarithm)
    result = qk.Estimate(problem=qk.Problem(8), **ends, relative_error=error, finished=True, seed=0)
    assert str(result) == f"about {text} (95% interval {text} to {text})"


def test_a_problem_that_is_counted_outright_has_no_interval():
    assert str(qk.estimate(12)) == "14200 (counted outright)"


def test_json_has_the_librarys_result_and_the_seed_that_repeats_it(count, tmp_path):
    assert count(f"15 --place b4 --estimate -o {tmp_path}/q.json") == (0, "", "")
    fields = json.loads((tmp_path / "q.json").read_text())
    result = qk.estimate(qk.Problem(15, queens=["b4"]), seed=fields["seed"])
    assert log10(float(fields.pop("estimate"))) == pytest.approx(result.log10, abs=0.003)
    assert (fields.pop("size"), fields.pop("toroidal")) == (15, False)
    assert fields == {name: value for name, value in vars(result).items() if name != "problem"}
    assert result.finished and result.relative_error <= 0.01


def test_a_proved_zero_is_strict_json(count):
    assert qk.estimate(3).log10 == -inf
    assert count("3 --estimate") == (0, "0 (proved)\n", "")
    fields = json.loads(count("3 --estimate --format json")[1])
    assert (fields["estimate"], fields["log10"], fields["log10_high"]) == ("0", None, None)


def test_progress_ends_at_its_total():
    reports = []
    qk.estimate(14, precision=0.003, seed=0, progress=lambda *report: reports.append(report))
    assert reports[0] == (0, None) and reports[-1][0] == reports[-1][1] > 32
    assert all(total is None or done <= total for done, total in reports)


def time_runs_out_after(runs_done, monkeypatch):
    """Time is measured in runs here, so that a slow machine gives the same result."""
    done = [0]
    monkeypatch.setattr(estimating.Monitor, "report", lambda _, runs, total: done.append(runs))
    monkeypatch.setattr(estimating.Monitor, "elapsed", lambda _: 9 * (done[-1] >= runs_done))


def test_a_timeout_gives_the_interval_so_far(count, monkeypatch):
    time_runs_out_after(20, monkeypatch)
    status, output, notes = count("14 --estimate --precision 1e-5 --timeout 5 --format json")
    fields = json.loads(output)
    assert (status, fields["finished"]) == (3, False)
    assert fields["log10_low"] < fields["log10"] == pytest.approx(log10(365596), abs=0.05)
    assert "time limit of 5 s" in notes


def test_an_early_timeout_gives_no_interval(count, monkeypatch):
    time_runs_out_after(3, monkeypatch)
    status, output, notes = count("14 --estimate --timeout 5")
    assert (status, output) == (3, "") and "too soon for an interval" in notes


def test_a_collapse_writes_nothing(count, monkeypatch, tmp_path):
    monkeypatch.setattr(estimating, "_LARGEST_POPULATION", 1)
    status, output, notes = count(
        f"31 --toroidal --block a1 --estimate --seed 0 -o {tmp_path}/q.txt"
    )
    assert (status, output, list(tmp_path.iterdir())) == (3, "", []) and "collapse" in notes


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("2001 --estimate", "up to size 2,000"),
        ("10^18 --estimate", "up to size 2,000"),
        ("8 --estimate --precision 1", "--precision is a relative error"),
        ("8 --precision 0.1", "--precision needs --estimate"),
        ("8 --seed 0", "--seed needs --estimate"),
        *(
            (f"8 --estimate {option}", f"{option.split()[0]} does not go with --estimate")
            for option in ("--unique", "--published", "--method search", "--shard 1/2")
        ),
        ("8 --estimate --checkpoint q.db", "--checkpoint does not go with --estimate"),
        ("8 --estimate --scheduler none", "--scheduler does not go with --estimate"),
        ("33", "--estimate can approximate the count"),
    ],
)
def test_refusals(count, arguments, message):
    status, output, notes = count(arguments)
    assert (status, output) == (2, "") and message in notes


def test_an_estimate_is_suggested_only_where_it_would_be_taken(count):
    assert "--estimate" in count("22 --timeout 0.001")[2]
    assert "--estimate" not in count("2001")[2]


@pytest.mark.parametrize(
    "options",
    [*({"precision": bad} for bad in (0, -1, nan, inf, True, "0.1", None)), {"seed": -1}],
)
def test_bad_arguments(options):
    with pytest.raises(qk.InputError):
        qk.estimate(8, **options)


def test_the_plot_shows_the_table_of_the_manual():
    folder = Path(__file__).parents[2] / "docs" / "images"
    drawn = runpy.run_path(folder / "simkin.py")["picture"]()
    assert drawn == (folder / "simkin.svg").read_text()
