"""What an audit says of the lines that hold no board, and of tables of counts."""

import io

import numpy
import pytest
from support import brute_force

import queenkit as qk


def audit(text, **options):
    return qk.audit(io.StringIO(text), **options)


@pytest.mark.parametrize("format", ["line", "chess", "fen", "grid"])
def test_lines_keep_their_numbers_when_boards_are_read_in_bulk(format):
    boards = [*brute_force(8)[:60], tuple(range(8)), brute_force(8)[40], *brute_force(8)[60:]]
    lines, starts, headings = [], [], []
    for number, board in enumerate(boards, 1):
        qk.write(board, text := io.StringIO(), format=format)
        headings.append(len(lines) + 1)
        starts.append(len(lines) + 2)
        lines += [f"Solution {number}", *text.getvalue().splitlines(), ""]
    result = audit("\n".join(lines))
    assert [line for line, _ in result.faults] == [starts[60]]
    assert result.repeats == ((starts[61], starts[40]),)
    assert (result.passed_over, result.first_passed_over) == (94, tuple(headings))
    assert f"Passed over 94 lines (lines {headings[0]}, {headings[1]}," in str(result)


@pytest.mark.parametrize(
    "text",
    [
        "8 92",
        "run,n,nodes,solutions\n1,8,2057,92\n2,8,876,92\n3,10,35539,724",
        "| N | Time (ms) | Solutions |\n|---|---|---|\n| 8 | 3 | 92 |\n| 12 | 950 | 14,200 |",
        "n=8 nodes=2057 solutions=92\nn=9 nodes=8394 solutions=352",
        "8x8: 12 unique solutions\n9x9: 46 unique solutions",
        "1 1\n2 0\n3 0\n4 2\n5 10",
        "Sizes 4 to 6\nn solutions\n4 2\n5 10\n6 4\nTotal time: 2 min 5 s",
        "n,count\n4,2\n6,4\n8,92",
        "N = 12: 14,200 solutions in 0.1 s\nN = 13: 73,712 solutions in 2 s",
        " N: Total Unique time\n 5: 10 2 0.00\n 6: 4 1 0.01\n 7: 40 6 0.01",
    ],
)
def test_a_table_of_published_counts_passes(text):
    result = audit(text)
    assert (bool(result), result.read_as) == (True, "a table of counts")
    with pytest.raises(qk.InputError, match="holds no board"):
        qk.read(io.StringIO(text))


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("12 14200\n13 47600\n14 365596", 2, "size 13 has 73,712 solutions, not 47,600"),
        ("n all unique\n5 10 2\n6 4 1\n7 40 7", 4, "size 7 has 6 symmetry classes, not 7"),
        ("n solutions\n8 12", 2, "size 8 has 92 solutions, not 12"),
        ("5 10\n6 ?\n7 40", 2, "size 6 has no count of its solutions"),
        ("n=4: 2\nn=5: 10\nn=6: 4\nn=7: timeout", 4, "size 7 has no count of its solutions"),
        ("8 92\n9 352\n40 999", 3, "size 40 has no published count to check by"),
    ],
)
def test_a_wrong_count_is_named(text, line, message):
    result = audit(text)
    assert not result
    assert [(place, str(verdict)) for place, verdict in result.faults] == [(line, message)]


@pytest.mark.parametrize(
    "text",
    [
        "n solutions\n8 92\n9 352\n\n2 4 x 3\n",
        "n,nodes\n8,2057\n9,8394",
        "n time\n8 92\n9 352",
        "8 2057\n9 8394\n10 35539",
        "10 724 35539\n11 2680 166926",
        "8 12\n9 46\n10 92",
        "n solutions\n11 2680\n12 14 200",
        "n solutions\n4 2\n5 10\n6 4\n*7 41",
        "n=4: 2 solutions\nn=5: 10 solutions\nN=6: 5 solutions\nn=7: 40 solutions",
    ],
)
def test_a_table_whose_columns_are_not_clear_gets_no_verdict(text):
    with pytest.raises(qk.InputError):
        audit(text)


def test_a_wide_table_of_counts_is_not_a_list_of_wrong_boards():
    assert audit("n solutions unique nodes ms\n4 2 1 17 0\n5 10 2 54 0\n6 4 1 153 1")


@pytest.mark.parametrize("text", ["4 2", "6 4", "Placed 5 queens, 10 conflicts left"])
def test_the_start_of_a_board_is_no_count(text):
    with pytest.raises(qk.InputError, match="holds no board"):
        audit(text)


def test_every_array_of_a_numpy_file_is_read():
    file = io.BytesIO()
    for board in ([1, 3, 0, 2], [0, 1, 2, 3]):
        numpy.save(file, board)
    result = qk.audit(io.BytesIO(file.getvalue()))
    assert (result.valid, [line for line, _ in result.faults]) == (1, [2])


@pytest.mark.parametrize("cell", ["a1 ", "(1,2) ", "[1,2],", "x1=2 ", "1:2 "])
def test_the_time_limit_holds_inside_one_long_line(cell):
    with pytest.raises(qk.UnfinishedError):
        audit("[" * cell.startswith("[") + cell * 500_000, timeout=0.05)


@pytest.mark.parametrize(
    "layout", ["INFO [{0}] working\nINFO [{0}] found: {1}", '{{"run": "{0} 1", "board": {1}}}']
)
def test_words_that_vary_hide_no_board(layout):
    boards = [list(board) for board in brute_force(8)]
    boards[70] = [0] * 8
    names = ["main", "left", "3f2a"]
    result = audit("\n".join(layout.format(names[k % 3], b) for k, b in enumerate(boards)))
    height = layout.count("\n") + 1
    assert (result.valid, [line for line, _ in result.faults]) == (91, [71 * height])
