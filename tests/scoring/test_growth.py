"""The work on a reply or a sheet is linear, whatever it repeats.

What a regular expression does cannot be counted, so the suite `grading` times the same texts.
"""

import io
import sys
from contextlib import suppress
from itertools import count

import pytest

import queenkit as qk

PIECES = [
    *'#[({$\\*_-|"1Q \n',
    *("# ", "Q\n", "1.\n", "1 ", "a1 ", "?\n", "a,b\n", "a: ", "[2, 4, 1, 3] ", "1 2 3 4\n"),
    *("<answer>", "[answer]", "</answer>", "\\boxed{", "\\text{", "\\begin{array}{", "<think>"),
    *("final answer: ", "final answer\n", "is my final answer.", "no solution ", "1->2, "),
]


def score(text):
    qk.score(text, 4)


def grade(text):
    with suppress(qk.InputError):
        qk.audit(io.StringIO(text), [qk.Problem(4)] * 2)


def repeated(piece, length):
    return f"1 {piece * (length // len(piece))}1 2 1"


def calls(function, text):
    events = count()
    sys.setprofile(lambda *_: next(events))
    try:
        function(text)
    finally:
        sys.setprofile(None)
    return next(events)


@pytest.mark.parametrize("function", [score, grade])
def test_four_times_the_text_is_far_from_sixteen_times_the_calls(function):
    for piece in PIECES:
        short, long = repeated(piece, 400), repeated(piece, 1600)
        function(long)  # Imports and caches are no part of the work.
        assert calls(function, long) < 6 * calls(function, short), piece
