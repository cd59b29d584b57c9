"""Programs are written against these names, so none may go or change.

`promised/surface.txt` has a line for each. Add a line with each new name, and never remove one.
"""

import inspect
import json
import re
import subprocess
from dataclasses import fields, is_dataclass
from pathlib import Path

import click
import pytest
from in_process import queens
from support import QUEENS

import queenkit as qk
from queenkit.cli import COMMANDS
from queenkit.cli import queens as group

PROMISED = Path(__file__).with_name("promised")
MADE_BY_USERS = (qk.Problem, qk.Board, qk.Placement, qk.Puzzle)
# What a board has in common with a block of many. The manual does not show it.
INTERNAL = {
    f"queenkit.{kind}.{name}"
    for kind in ("Board", "Rows", "Placement")
    for name in ("boards", "singles", "queen_count", "chunks", "whole_size")
}

each_command = pytest.mark.parametrize("name", COMMANDS)


def parameters(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        position = "keyword" if each.kind is each.KEYWORD_ONLY else f"argument {place}"
        default = "" if each.default is each.empty else f" = {each.default!r}"
        if each.name != "self":
            yield f"{name}: {position} {each.name}{default}"


def python_surface():
    for module in (qk, qk.sql):
        for short_name in module.__all__:
            name, value = f"{module.__name__}.{short_name}", getattr(module, short_name)
            yield name
            if not inspect.isclass(value) or value in MADE_BY_USERS:
                yield from parameters(name, value)
            if inspect.isclass(value) and issubclass(value, Exception):
                yield from (f"{name} is a {base.__name__}" for base in value.__bases__)
            elif inspect.isclass(value):
                yield from members(name, value)


def members(name, kind):
    own = {}
    for base in reversed(kind.__mro__):
        own |= vars(base) if base.__module__.startswith("queenkit") else {}
    names = {*own, *(field.name for field in (fields(kind) if is_dataclass(kind) else ()))}
    for member in names:
        if not member.startswith("_") and f"{name}.{member}" not in INTERNAL:
            yield f"{name}.{member}"
            if inspect.isfunction(method := own.get(member)):
                yield from parameters(f"{name}.{member}", method)


def command_surface():
    for name in COMMANDS:
        for option in group.get_command(click.Context(group), name).params:
            if isinstance(option, click.Option):
                yield from (f"queens {name} {flag}" for flag in option.opts)
                for choice in getattr(option.type, "choices", ()):
                    yield f"queens {name} {option.opts[-1]} {choice}"


def json_surface():
    def keys(value):
        for key, inner in value.items():
            yield key
            if isinstance(inner, list) and inner and isinstance(inner[0], dict):
                yield from (f"{key}.{each}" for each in inner[0])

    counts = ("count 4", "count 4 --published", "count 4 --estimate")
    for command in (
        *counts,
        "verify --complete",
        "generate 8 --seed 1",
        "explain 4",
        "score --problem 4",
    ):
        format = "jsonl" if "generate" in command else "json"
        done = queens(*command.split(), "--format", format, stdin="1 2 3 4\n2 4 1 3\n2 4 1 3\n")
        yield from (f"JSON of {command}: {key}" for key in keys(json.loads(done.stdout)))


def test_the_surface_is_the_promised_one():
    present = {*python_surface(), *command_surface(), *json_surface()}
    promised = set((PROMISED / "surface.txt").read_text().splitlines())
    assert sorted(promised - present) == [], "a promise is broken"
    assert sorted(present - promised) == [], "add these to surface.txt, or make them private"


def test_the_stub_and_the_manual_have_every_name():
    stub = Path(qk.__file__).with_suffix(".pyi").read_text()
    assert sorted(re.findall(r" as (\w+)", stub)) == sorted([*qk.__all__, "sql"])
    page = (Path(__file__).parents[1] / "docs" / "python.md").read_text()
    assert [name for name in qk.__all__ if not re.search(rf"`{name}\b", page)] == []


@pytest.mark.parametrize("path", sorted(PROMISED.glob("boards.*")), ids=lambda path: path.suffix)
def test_stored_board_files_open_whole(path):
    assert list(qk.read(path)) == list(qk.solutions(6))


def test_a_stored_problem_opens_whole():
    problem = qk.Problem(
        7,
        queens=["a7"],
        blocked=["b1", "c2"],
        excluded_diagonals=[-6],
        excluded_antidiagonals=[12],
        toroidal=True,
    )
    expected = qk.Puzzle(problem, qk.Board([0, 2, 4, 6, 1, 3, 5]), True)
    assert list(qk.read_puzzles(PROMISED / "puzzle.jsonl")) == [expected]


def test_stored_graded_puzzles_open_whole_and_keep_their_grades():
    puzzles = list(qk.read_puzzles(PROMISED / "graded-puzzles.jsonl"))
    assert [each.difficulty for each in puzzles] == ["easy", "medium", "hard", "expert", "easy"]
    for puzzle in puzzles:
        assert list(qk.solutions(puzzle)) == [puzzle.answer]
        assert qk.explain(puzzle).difficulty == puzzle.difficulty


@each_command
def test_help_has_an_example_and_explains_each_option(name):
    command = group.get_command(click.Context(group), name)
    assert f"queens {name}" in command.help.partition("Examples:")[2]
    assert all(each.help for each in command.params if isinstance(each, click.Option))


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("queens co", "count convert"),
        ("queens count 8 --method h", "halves"),
        ("queens generate 8 --difficulty e", "easy expert"),
    ],
)
def test_bash_completes(typed, offered, tmp_path):
    program = tmp_path / "queens"
    program.write_text(f'#!/bin/sh\nexec {subprocess.list2cmdline(QUEENS)} "$@"\n')
    program.chmod(0o755)
    script = f"""eval "$(_QUEENS_COMPLETE=bash_source "$0")"
        COMP_WORDS=({typed}) COMP_CWORD={typed.count(" ")}
        _queens_completion "$0"; echo "${{COMPREPLY[@]}}" """
    done = subprocess.run(["bash", "-c", script, program], capture_output=True, text=True)
    assert done.stdout.split() == offered.split()
