"""A file without boards passes only if it claims, rightly, that there is no solution."""

import io

import pytest

import queenkit as qk

STATISTICS = "c a line of statistics\n" * 150
CLAIMS = [
    "",
    "[]",
    "[\n]\n",
    "queen1,queen2,queen3\n",
    "Solutions for n = 3:\n",
    "No solution exists.",
    "Solution does not exist",
    "Solving...\nFound 0 solutions in 0.1 s\n",
    "Total solutions: 0",
    "None",
    "```csv\nsep=;\nq1;q2;q3\n```\n",
    "# The solutions of size 3\n",
    "=====UNSATISFIABLE=====",
    "unsat",
    "Solving...\nUNSATISFIABLE\n\nModels       : 0\nCalls        : 1\n",
    '{\n  "Solver": "clingo",\n  "Result": "UNSATISFIABLE",\n  "Calls": 1\n}',
    f"{STATISTICS * 3}s UNSATISFIABLE\n{STATISTICS}",
    "status: INFEASIBLE",
    " queen1 | queen2 | queen3\n--------+--------+--------\n(0 rows)\n",
]
NOT_CLAIMS = {
    "Solving...\nSATISFIABLE\n\nModels       : 2\n": "the solver found one",
    "sat\n((board unreadable))\nunsat\n": "the solver found one",
    '{\n  "Solver": "clingo",\n  "Result": "SATISFIABLE"\n}': "the solver found one",
    "=====UNKNOWN=====": "did not finish",
    "=====ERROR=====": "did not finish",
    "status: UNKNOWN\nsolutions: 0\n": "did not finish",
    "No solution found within the time limit.": "did not finish",
    "Segmentation fault": "holds no board",
    "Killed": "holds no board",
    "Found 10 solutions": "holds no board",
    "92": "holds no board",
    "Total time: 0": "holds no board",
    STATISTICS: "holds no board",
    "\n" * 300 + "I found two.": "holds no board",
}


@pytest.mark.parametrize("text", CLAIMS, ids=range(len(CLAIMS)))
def test_a_claim_is_checked(text):
    assert qk.audit(io.StringIO(text), 3, complete=True)
    assert qk.audit(io.StringIO(text), 4, complete=True).missing == 2


@pytest.mark.parametrize(("text", "cause"), NOT_CLAIMS.items(), ids=range(len(NOT_CLAIMS)))
def test_text_that_was_not_understood_is_no_claim(text, cause):
    with pytest.raises(qk.InputError, match=f"(?s){cause}.*only an empty list or a line such as"):
        qk.audit(io.StringIO(text), 3, complete=True)
    assert qk.audit(io.StringIO(text), 4, complete=True).missing == 2


def test_a_claim_that_is_not_checked_says_how_to_check_it():
    with pytest.raises(qk.InputError, match="give `problem` and `complete=True`"):
        qk.audit(io.StringIO("s UNSATISFIABLE"), 3)
