"""Where a file can be read in two ways, the reader says which it took, and how to choose."""

import io

import numpy
import pytest
from reading.samples import A, B

import queenkit as qk
from queenkit.formats.reading import text as texts


def read(text, **options):
    boards = qk.read(io.StringIO(text), **options)
    return [board if isinstance(board, qk.Placement) else tuple(board) for board in boards]


def saved(array):
    numpy.save(out := io.BytesIO(), array)
    return out.getvalue()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "boards", "read_as"),
    [
        ("1 3 0 2", [A], "lists of columns, counted from 0"),
        ("2 4 1 3", [A], "lists of columns, counted from 1"),
        ("2 2 3 3\n1 3 0 2", [(2, 2, 3, 3), A], "lists of columns, counted from 0"),
        ("2 2 3 3\n2 4 1 3", [(1, 1, 2, 2), A], "lists of columns, counted from 1"),
        ("4 4 1 1", [(3, 3, 0, 0)], "lists of columns, counted from 1"),
        ("a2 b4 c1 d3\n2Q1/Q3/3Q/1Q2", [A, B], "chess squares and FEN"),
    ],
)
def test_the_base_is_decided_once_for_the_file(text, boards, read_as):
    reading = qk.read(io.StringIO(text))
    assert [tuple(board) for board in reading] == boards
    assert (reading.read_as, reading.notes) == (read_as, ())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "guess", "flag", "options", "settled"),
    [
        ("2 2 3 3", [(1, 1, 2, 2)], "input_base=0", {"input_base": 0}, [(2, 2, 3, 3)]),
        (
            "2 4 1 3\n0 0 1 1",
            [A, (-1, -1, 0, 0)],
            "input_base=0",
            {"input_base": 0},
            [(2, 4, 1, 3), (0, 0, 1, 1)],
        ),
        ("4 2 4 1 3", [A], "size=5", {"size": 5, "input_base": 1}, [(3, 1, 3, 0, 2)]),
        ("4 1 3 0 2", [(4, 1, 3, 0, 2)], None, {"size": 5}, [(4, 1, 3, 0, 2)]),
        (
            "a1 b3 c5 e2",
            [qk.Placement(5, ((0, 2), (2, 1), (3, 4), (4, 0)))],
            "`size`",
            {"size": 6},
            [qk.Placement(6, ((1, 2), (3, 1), (4, 4), (5, 0)))],
        ),
    ],
)
def test_a_guess_names_the_flag_that_settles_it(text, guess, flag, options, settled):
    if flag:
        with pytest.warns(qk.ReadingWarning, match=flag):
            assert read(text) == guess
    else:
        assert read(text) == guess
    assert read(text, **options) == settled


def test_sizes_may_change_between_whole_boards():
    with pytest.warns(qk.ReadingWarning, match="line 2 has a board of size 5"):
        assert read("2 4 1 3\n1 3 5 2 4") == [A, (0, 2, 4, 1, 3)]


@pytest.mark.parametrize(
    ("text", "boards", "doubt"),
    [
        ("2\n2 4 1 3\n3 1 4 2", [A, B], "line 1 was taken for the number of the boards"),
        ("2 4 1 3\n3 1 4 2\n2", [A, B], "line 3 was taken for the number of the boards"),
    ],
)
def test_a_guess_that_no_flag_settles_is_noted(text, boards, doubt):
    with pytest.warns(qk.ReadingWarning, match=doubt):
        assert read(text) == boards


@pytest.mark.parametrize(
    "text",
    [
        '{"queens": [2, 4, 1, 3], "blocked": [], "size": [4, 4]}',
        '{"queens": ["a2", "b4", "c1", "d3"], "blocked": ["a1"], "size": 4}',
        ",2,4,1,3,,",
        ",,,\n2,4,1,3\n,,,\n,,,",
        "(array([0, 1, 2, 3]), array([1, 3, 0, 2]))",
        "[[-1, 1, -1, -1], [-1, -1, -1, 1], [1, -1, -1, -1], [-1, -1, 1, -1]]",
        "-- Q1 -- --\n-- -- -- Q2\nQ3 -- -- --\n-- -- Q4 --",
    ],
)
def test_a_right_answer_that_looks_like_something_else(text):
    assert read(text) == [A]


@pytest.mark.parametrize("text", ["2-4-6-1-3-5", "Answer: 2-4-6-1-3-5", "2.4.6.1.3.5"])
def test_numbers_joined_by_a_sign_are_no_row_of_a_grid(text):
    assert read(text) == [(1, 3, 5, 0, 2, 4)]
    assert qk.score(text, 6)


def test_a_size_makes_a_short_line_a_wrong_board():
    assert read("2 4 1 3\n3 1 4", size=4) == [A, qk.Placement(4, ((0, 2), (1, 0), (2, 3)))]
    with pytest.raises(qk.InputError, match="line 1 has a board of size 4, and `size` is 8"):
        read("2 4 1 3", size=8)


def test_a_format_passes_over_the_other_kinds():
    text = "2 4 1 3\n\n..Q.\nQ...\n...Q\n.Q..\n"
    assert (read(text, input_format="line"), read(text, input_format="grid")) == ([A], [B])
    with pytest.raises(qk.InputError, match="no board in the format fen"):
        read(text, input_format="fen")


def test_a_base_that_changes_nothing_is_noted():
    with pytest.warns(qk.ReadingWarning, match="changed nothing"):
        assert read("a2 b4 c1 d3", input_base=0) == [A]


def test_a_model_with_its_size():
    literals = [k if A[(k - 1) // 4] == (k - 1) % 4 else -k for k in range(1, 17)]
    text = " ".join(map(str, literals))
    assert read(f"s SATISFIABLE\nv {text}\nv 0\n", size=4) == read(f"SAT\n{text} 0", size=4) == [A]
    for after in ("5", "a3 b1 c4 d2"):  # With no 0 to end it.
        assert next(qk.read(io.StringIO(f"v {text}\n{after}"), size=4)) == qk.Board(A)


@pytest.mark.parametrize(
    ("array", "boards"),
    [
        (numpy.array(A, ">u2"), [A]),
        (numpy.array([A, B], float) + 1, [A, B]),
        (numpy.asfortranarray([A, B]), [A, B]),
        (numpy.eye(4, dtype=bool)[[A, B],], [A, B]),
        (numpy.array(list(enumerate(A))[::-1]), [A]),
    ],
)
def test_saved_arrays(array, boards):
    assert [tuple(board) for board in qk.read(io.BytesIO(saved(array)))] == boards


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (saved(numpy.array([1, None])), "array of object"),
        (saved(numpy.array([1.5, 2])), "not a whole number"),
        (saved(numpy.zeros((1, 1, 1, 1))), "1 to 3 dimensions"),
        (saved(numpy.array(A))[:-1], "cut short"),
        (saved(numpy.array(A)).replace(b"descr", b"decsr"), "damaged header"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arrays(content, cause):
    with pytest.raises(qk.InputError, match=cause):
        list(qk.read(io.BytesIO(content)))


def test_limits(monkeypatch):
    with pytest.raises(qk.LimitError, match="line 1 nests"):
        read("[" * 100_000)
    monkeypatch.setattr(texts, "MAX_PAGE", 100_000)
    with pytest.raises(qk.LimitError, match="line 2 is longer than the limit"):
        read("2 4 1 3\n" + "word " * 100_000)


@pytest.mark.parametrize("options", [{"size": 0}, {"input_base": 2}, {"input_format": "xml"}])
def test_bad_options(options):
    with pytest.raises(qk.InputError):
        read("2 4 1 3", **options)


def test_reading_is_lazy():
    file = io.BytesIO(b"2 4 1 3\n" * 1_000_000)
    assert tuple(next(qk.read(file))) == A
    assert file.tell() < 1_000_000


def test_batches():
    [batch] = qk.read(io.StringIO("2 4 1 3\n3 1 4 2")).batches()
    assert batch.tolist() == [list(A), list(B)]
    with pytest.raises(qk.InputError, match="no array can hold it"):
        list(qk.read(io.StringIO("QQ..\n....\nQ...\n..Q.")).batches())


def test_a_model_may_have_plus_signs():
    literals = (f"{k if k in (2, 8, 9, 15) else -k:+}" for k in range(1, 17))
    assert list(qk.read(io.StringIO(f"v {' '.join(literals)} 0"), size=4)) == [[1, 3, 0, 2]]


def test_columns_from_0_to_n_are_one_too_many():
    [note] = qk.audit(io.StringIO("2 4 0 3")).notes
    assert "has columns from 0 to 4, which is one too many" in note


def test_a_first_row_that_counts_up_may_be_a_header_or_a_board():
    text = "0,1,2,3\n" + "1,3,0,2\n2,0,3,1\n" * 500
    with pytest.raises(qk.InputError, match=r"line 1 may be a header or a board.*input_format"):
        read(text)
    assert read(text, input_format="table") == [A, B] * 500
    assert read(text, input_format="csv") == [(0, 1, 2, 3)] + [A, B] * 500


def test_a_document_that_is_longer_than_a_page_is_read_whole():
    text = '{"results": [\n' + '{"board": [1, 3, 0, 2]},\n' * 1000 + "@\n]}"
    audit = qk.audit(io.StringIO(text.replace("@", '{"board": [2, 0, 3, 1]}')))
    assert (audit.valid, audit.passed_over) == (1001, 0)
    with pytest.raises(qk.InputError, match="line 1002 holds 'timeout' under 'results'"):
        read(text.replace("@", '"timeout"'))


@pytest.mark.parametrize("save", [lambda rows: "\n".join(map(str, rows)).encode(), saved])
def test_a_doubt_about_the_base_names_its_own_line_far_down_a_file(save):
    rows = [[2, 4, 1, 3]] * 900 + [[0, 0, 1, 1]] + [[2, 4, 1, 3]] * 99
    [note] = qk.audit(io.BytesIO(save(rows))).notes
    assert note.startswith("line 901 looks as if it counts from 0, but line 1 from 1")


@pytest.mark.parametrize(("text", "size"), [("0\n1\n3\n0\n2\n", None), ("0\n2\n4\n1\n3\n", 4)])
def test_a_zero_above_a_column_may_be_its_header(text, size):
    with pytest.raises(qk.InputError, match="header or a board"):
        read(text, size=size)
    assert read(text, input_format="table") == [A]


def test_a_solution_with_a_column_on_each_line_may_start_with_zero():
    assert read("0\n2\n4\n1\n3\n") == [(0, 2, 4, 1, 3)]


@pytest.mark.parametrize(
    "text", ["2,0;4,0;1,0;3,0", "2,0\t4,0\t1,0\t3,0", '"2,0","4,0","1,0","3,0"']
)
def test_decimal_commas_are_not_taken_for_pairs(text):
    with pytest.raises(qk.InputError, match="decimal commas"):
        read(text)


@pytest.mark.parametrize("joint", [" | ", ", ", "; "])
@pytest.mark.parametrize("place", range(4))
def test_a_list_with_a_letter_does_not_hide_beside_a_board(place, joint):
    spoilt = " ".join("x" if at == place else column for at, column in enumerate("2413"))
    for lists in ([spoilt, "3 1 4 2"], ["3 1 4 2", spoilt]):
        with pytest.raises(qk.InputError):
            read(joint.join(lists))


@pytest.mark.parametrize(
    "format", ["line", "tuple", "csv", "json", "jsonl", "chess", "fen", "grid"]
)
@pytest.mark.parametrize("board", [(0,), (1, 0), (2, 0, 1)])
def test_small_boards_are_read_back_given_their_size(board, format):
    for copies in (1, 2, 5):
        qk.write([board] * copies, text := io.StringIO(), format=format)
        assert read(text.getvalue(), size=len(board)) == [board] * copies


@pytest.mark.parametrize("text", ["QQ", "Q\nQQ\n"])
def test_two_queens_in_a_row_are_no_board_of_size_one(text):
    with pytest.raises(qk.InputError):
        read(text, size=1)
