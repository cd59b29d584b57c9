"""A right answer key does not pass for an answer that looks nothing like a board."""

import io

import pytest

import queenkit as qk


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("id,expected,mine\n1,2 4 1 3,\n", "expected"),
        ("id,correct_board,ada\n1,2 4 1 3,no idea\n", "correct_board"),
        ('{"ground_truth": [1, 3, 0, 2], "got": "timeout"}', "ground_truth"),
        ('{"solution": [1, 3, 0, 2], "model_output": "I give up"}', "solution"),
        ("id,solution,mine\n1,2 4 1 3,\n", "solution"),
        ("id,board,Student answer\n1,2 4 1 3,no idea\n", "board"),
        ('{"queens": [1, 3, 0, 2], "response": "I give up", "id": 7}', "queens"),
    ],
)
def test_text_beside_a_key_needs_a_field(text, key):
    with pytest.raises(qk.InputError, match="field"):
        qk.audit(io.StringIO(text), 4)
    assert qk.audit(io.StringIO(text), 4, field=key)


def test_text_beside_an_ordinary_field_is_harmless():
    assert qk.audit(io.StringIO("student,solution,note\nAda,2 4 1 3,late\n"), 4)


def test_text_beside_one_array_of_many_boards_is_harmless():
    text = '{"method": "dfs", "solutions": [[1, 3, 0, 2], [2, 0, 3, 1]]}'
    assert qk.audit(io.StringIO(text), 4, complete=True, threads=1)
