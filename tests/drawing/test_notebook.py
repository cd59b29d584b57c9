import io
import re
import sqlite3
from base64 import b64decode
from dataclasses import replace

import pytest

import queenkit as qk
from queenkit.drawing import displays, palette
from queenkit.stream import BoardStream

EIGHT = list(qk.solutions(8))


def queens_shown(value):
    images = re.findall(r"base64,([^\"]*)", value._repr_html_())
    return sum(b64decode(image).count(b"<use") for image in images)


def cells(value):
    return re.findall(r"<t[dh] [^>]*>([^<]*)", value._repr_html_())


def test_a_legal_partial_board_is_in_progress():
    partial = qk.Placement(8, ((0, 0), (1, 4)))
    assert palette.WRONG not in partial._repr_svg_()
    assert str(qk.draw(partial)).endswith("in progress: 2 of 8 queens, none attacking another")
    assert "in progress" in str(qk.draw(partial, problem=qk.Problem(8, queens=["h6"])))
    assert not qk.verify(partial)


@pytest.mark.parametrize(
    "rules", [{"blocked": ["a8"]}, {"queens": ["a1"]}, {"excluded_diagonals": [0]}]
)
def test_a_partial_board_that_breaks_a_rule_is_wrong(rules):
    picture = qk.draw(qk.Placement(8, ((0, 0), (1, 4))), problem=qk.Problem(8, **rules))
    assert palette.WRONG in picture._repr_svg_()
    assert "in progress" not in str(picture)


def test_a_puzzle_keeps_its_answer_to_itself():
    puzzle = qk.Puzzle(qk.Problem(4, queens=["b4"]), qk.solve(4))
    assert puzzle._repr_svg_().count("<use") == 1
    assert "1, 3, 0, 2" not in repr([puzzle])


def test_a_verdict_is_a_table():
    wrong = qk.verify([0, 1, 2])
    assert cells(wrong) == ["Size", "Attacking pairs", "First fault", "3", "3", "diagonal"]
    assert "Not a solution" in wrong._repr_html_()
    assert "A solution" in qk.verify([0])._repr_html_()
    assert "&lt;b&gt;" in replace(wrong, message="<b>")._repr_html_()


def test_an_audit_is_a_table_with_its_missing_boards():
    good = [1, 3, 0, 2]
    audit = qk.audit([good, [0, 1, 2, 3], good], complete=True)
    shown = cells(audit)
    assert dict(zip(shown[:7], map(int, shown[7:14]), strict=True)) == {
        **{"Boards": 3, "Valid": 2, "Invalid": 1, "Repeated": 1},
        **{"Classes": 1, "Solutions": 2, "Missing": 1},
    }
    assert f"board 2: {qk.verify([0, 1, 2, 3])}\n  board 3: repeats board 1" in audit._repr_html_()
    assert queens_shown(audit) == 4
    assert "&lt;b&gt;" in replace(audit, notes=("<b>",))._repr_html_()
    assert "Passed over 1" in qk.audit(io.StringIO("Searching\n2 4 1 3\n3 1 4 2\n"))._repr_html_()


def test_an_audit_that_fails_only_by_its_total_says_so():
    audit = qk.audit(io.StringIO("2 4 1 3\n3 1 4 2\nTotal solutions: 3\n"), complete=True)
    assert "Wrong total: line 3 states 3, not 2" in audit._repr_html_()


@pytest.mark.parametrize("taken", [0, 1, 88])
@pytest.mark.parametrize(
    "make",
    [
        lambda: qk.solutions(8),
        lambda: qk.sql.solutions(8),
        lambda: BoardStream(EIGHT),
        lambda: qk.read(io.StringIO("".join(f"{[c + 1 for c in b]}\n" for b in EIGHT))),
    ],
)
def test_showing_a_stream_takes_nothing_from_it(make, taken):
    stream = make()
    first = [next(stream) for _ in range(taken)]
    assert queens_shown(stream) == queens_shown(stream) == 8 * min(12, 92 - taken)
    assert first + list(stream) == list(make())
    assert "none left" in stream._repr_html_()


def test_a_slow_stream_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(displays, "_SECONDS_TO_WAIT", 0.05)
    assert "none is ready yet" in qk.sql.solutions(40)._repr_html_()
    assert "stream" in qk.solutions(32, threads=1)._repr_html_()


def test_showing_a_stream_leaves_a_users_connection_alone():
    stream = qk.sql.solutions(6, db=sqlite3.connect(":memory:"))
    assert "none is ready yet" in stream._repr_html_()
    assert len(list(stream)) == 4


def test_an_error_in_a_stream_waits_for_its_reader():
    def failing():
        yield qk.Board([0])
        raise qk.InputError("line 2 is damaged")

    stream = BoardStream(failing())
    assert queens_shown(stream) == 1
    assert next(stream) == [0]
    with pytest.raises(qk.InputError, match="line 2"):
        next(stream)
