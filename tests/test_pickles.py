"""What any release has pickled must load. `promised/pickles` has a folder for each release."""

import copy
import io
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import queenkit as qk

STORED = sorted(Path(__file__).with_name("promised").glob("pickles/*/*.pickle"))
NAUCK = qk.Problem(8, queens=["b4", "d5"])
TORUS = qk.Problem(
    7,
    queens=["a7"],
    blocked=["b1", "c2"],
    excluded_diagonals=[-6],
    excluded_antidiagonals=[12],
    toroidal=True,
)
ANSWER = qk.Board([0, 2, 4, 6, 1, 3, 5])


def saves(picture, *formats):
    files = [io.BytesIO() for _ in formats]
    for file, format in zip(files, formats, strict=True):
        picture.save(file, format=format)
    return isinstance(picture, qk.Picture) and all(len(file.getvalue()) > 100 for file in files)


IS_WHOLE = {
    "problem": lambda problem: problem == TORUS and qk.verify(ANSWER, problem),
    "puzzle": lambda puzzle: puzzle == qk.Puzzle(TORUS, ANSWER, True) and not puzzle.difficulty,
    "stored-board": lambda board: type(board) is qk.Board and board == [1, 3, 0, 2],
    "pattern-board": lambda board: type(board) is qk.Board and board == qk.solve(10**12),
    "pattern-variant": lambda board: board == qk.solve(10**12 + 1, variant=5),
    "torus-board": lambda board: board == [(20 - 3 * row) % 35 for row in range(35)],
    "stored-rows": lambda rows: list(rows.squares()) == [(1, 3), (2, 0)],
    "pattern-rows": lambda rows: type(rows) is qk.Rows and rows == [11, 13, 15, 17],
    "placement": lambda placement: placement == qk.Placement(4, ((0, 1), (0, 2))),
    "verdict": lambda verdict: verdict == qk.verify([0, 1, 2, 3]),
    "tally": lambda tally: tally.count == tally.published == 4 and "Tally" in repr(tally),
    "estimate": lambda guess: guess.problem.size == 12 and "14200" in str(guess) and repr(guess),
    "audit": lambda audit: (
        (audit.valid, audit.invalid, audit.repeated, audit.missing) == (2, 1, 1, 3)
        and list(audit.missing_boards()) == list(qk.solutions(6))[1:]
        and "3 of 4 solutions are missing" in str(audit)
        and audit.to_dict()["missing"] == 3
    ),
    "graded-audit": lambda audit: audit.invalid == 1 and audit.to_dict()["puzzles"] and str(audit),
    "score": lambda score: not score and score.board == [0, 1, 2, 3] and repr(score),
    "explanation": lambda told: told.solvable and told.steps[0].text in str(told),
    "picture": lambda picture: saves(picture, "text", "svg", "png", "html"),
    "wrong-picture": lambda picture: saves(picture, "text", "svg", "html"),
    "heat-picture": lambda picture: saves(picture, "text", "svg"),
    "play-picture": lambda picture: saves(picture, "svg", "html"),
    "steps-picture": lambda picture: saves(picture, "text", "html"),
    "steps-sql": lambda picture: saves(picture, "text", "html", "gif"),
    "error": lambda error: type(error) is qk.InputError and "at least 1" in str(error),
    "no-board-error": lambda error: isinstance(error, qk.InputError) and "no board" in str(error),
    "empty-error": lambda error: isinstance(error, qk.InputError) and "empty" in str(error),
    "warning": lambda warning: type(warning) is qk.ReadingWarning,
}


class PublicOnly(pickle.Unpickler):
    def find_class(self, module, name):
        if module.startswith("queenkit"):
            assert module == "queenkit" and name in qk.__all__, f"{module}.{name} is private"
        return super().find_class(module, name)


def pickled_today(value):
    return PublicOnly(io.BytesIO(pickle.dumps(value))).load()


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_stored_value_loads_and_is_pickled_again_under_public_names(path):
    value = pickle.loads(path.read_bytes())
    assert IS_WHOLE[path.stem](value)
    assert IS_WHOLE[path.stem](pickled_today(value))
    assert IS_WHOLE[path.stem](copy.deepcopy(value))


@pytest.mark.parametrize(
    "make",
    [
        lambda: qk.solve(qk.Problem(35, toroidal=True), seed=1),
        lambda: qk.Board([2**40, 0]),
        lambda: qk.solve(30, seed=1)[::-2],
        lambda: qk.tally(6),
        lambda: qk.estimate(12, seed=1, precision=0.1),
        lambda: qk.audit(io.StringIO("2 4 1 3\n1 2 3 4\n"), complete=True),
        lambda: qk.audit(io.StringIO("2 4 1 3\nno solution\n"), [qk.Problem(4), qk.Problem(5)]),
        lambda: qk.score("The answer is [1, 2, 3, 4]", 4),
        lambda: qk.explain(NAUCK),
        lambda: next(qk.generate(8, seed=1)),
        lambda: qk.draw([0, 1, 2, 3]),
        lambda: qk.draw(6, heatmap=True),
        lambda: qk.draw(4, steps="backtracking"),
    ],
)
def test_a_new_value_is_pickled_under_public_names(make):
    value = make()
    again = pickled_today(value)
    assert (type(again), str(again)) == (type(value), str(value))


@pytest.mark.parametrize("text", ["", "hello", "2 4 1 3\n3 l 4 2\n"])
def test_a_private_kind_of_error_is_pickled_as_the_public_one(text):
    with pytest.raises(qk.InputError) as raised:
        qk.audit(io.StringIO(text))
    assert type(raised.value) is not qk.InputError
    raised.value.add_note("in job 7")
    again = pickled_today(raised.value)
    assert (type(again), str(again)) == (qk.InputError, str(raised.value))
    assert again.__notes__ == ["in job 7"]


class UsersError(qk.InputError):
    pass


def test_a_users_kind_of_error_stays_their_own():
    assert type(pickled_today(UsersError("wrong"))) is UsersError


def test_every_public_value_has_its_public_name():
    kinds = [kind for name in qk.__all__ if isinstance(kind := getattr(qk, name), type)]
    streams = [kind for kind in kinds if issubclass(kind, qk.BoardStream)]
    assert [kind for kind in kinds if kind.__module__ != "queenkit"] == streams


def test_an_old_module_is_found_before_queenkit_is_imported():
    script = "import pickle, sys; print(pickle.load(open(sys.argv[1], 'rb')).missing)"
    path = STORED[0].parents[1] / "1.0" / "audit.pickle"
    assert subprocess.check_output([sys.executable, "-c", script, path]).split() == [b"3"]
