"""Fuzzes the readers with atheris. Any exception is a finding, except a file's InputError.

python fuzz/readers.py boards|sheets|instances|replies|reply-files [libFuzzer's options]
"""

import contextlib
import io
import json
import runpy
import sys
import tempfile
import warnings
from itertools import combinations, cycle, islice
from pathlib import Path

import atheris
import numpy

with atheris.instrument_imports(include=["queenkit"]):
    import queenkit as qk
    import queenkit.auditing.audit
    import queenkit.formats.instances
    import queenkit.formats.reading.npy
    from queenkit.auditing.grading.fields import REPLY_KEYS
    from queenkit.auditing.grading.matching import Matching
    from queenkit.auditing.grading.score import Replies, Report, as_dict, scores_of
    from queenkit.formats.reading import INPUT_FORMATS
    from queenkit.formats.records import open_records
    from queenkit.formats.writing import FORMATS
    from queenkit.work import Monitor

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))  # The tests' samples are the seeds.
PUZZLES = [qk.Problem(4, queens=[square]) for square in ("b4", "c4", "a1")]
NO_OPTIONS = b"\0\0"
OPTIONS = [
    {},
    *({"input_format": name} for name in INPUT_FORMATS),
    *({"input_base": base} for base in (0, 1)),
]


def read_boards(data: bytes) -> None:
    """The first two bytes choose the options, and the rest is the file."""
    choice, size = data[:2].ljust(2, b"\0")
    options = {**OPTIONS[choice % len(OPTIONS)], "size": size % 10 or None}
    with contextlib.suppress(qk.InputError):
        audit = qk.audit(io.BytesIO(data[2:]), **options)
        assert str(audit) and audit.to_dict()
        boards = list(qk.read(io.BytesIO(data[2:]), **options))
        assert len(boards) == audit.boards
        assert sum(qk.verify(board, options["size"]).valid for board in boards) == audit.valid
        qk.write(boards, io.BytesIO())


def board_seeds() -> list[bytes]:
    samples = runpy.run_path(str(ROOT / "tests/reading/samples.py"))
    texts = [*samples["ONLY_A"].values(), *samples["A_AND_B"].values()]
    texts += [text for text, _ in samples["DAMAGED"].values()]
    boards = list(qk.solutions(8))[:2]
    for layout in runpy.run_path(str(ROOT / "tests/layouts/files.py"))["LAYOUTS"].values():
        texts.append(layout.file(map(layout.notation.write, boards)))
    seeds = [text.encode() for text in texts]
    for format in FORMATS:
        qk.write(qk.solutions(6), out := io.BytesIO(), format=format)
        seeds.append(out.getvalue())
    for array in (numpy.eye(4), numpy.eye(4, dtype=bool)[None], numpy.arange(8).reshape(4, 2)):
        numpy.save(out := io.BytesIO(), array)
        seeds.append(out.getvalue())
    return [NO_OPTIONS + seed for seed in seeds]


def read_sheet(data: bytes) -> None:
    with contextlib.suppress(qk.InputError):
        audit = qk.audit(io.BytesIO(data), PUZZLES)
        assert str(audit) and audit.to_dict()
        assert audit.valid + audit.invalid == len(PUZZLES)


def sheet_seeds() -> list[bytes]:
    answers = (b"2 4 1 3", b"a3 b1 c4 d2", b"no solution", b"?", b".Q..\n...Q\nQ...\n..Q.")
    return [
        b"".join(label.replace(b"#", b"%d" % (i + 1)) + a + b"\n" for i, a in enumerate(chosen))
        for label in (b"", b"#. ", b"Puzzle #:\n", b"#,")
        for chosen in combinations(answers, 3)
    ]


def read_instances(data: bytes) -> None:
    with contextlib.suppress(qk.InputError):
        for puzzle in islice(qk.read_puzzles(io.BytesIO(data)), 10):
            assert puzzle.problem.size > 0
    with contextlib.suppress(qk.InputError):
        qk.read_problem(io.BytesIO(data), diagonals=1)


def instance_seeds() -> list[bytes]:
    tests = runpy.run_path(str(ROOT / "tests/instances/test_instances.py"))
    record = runpy.run_path(str(ROOT / "tests/instances/test_reasoning_gym.py"))["RECORD"]
    texts = [json.dumps(record), *(case[0] for case in (*tests["SAMPLES"], *tests["FAULTS"]))]
    return [text.encode() for text in texts]


def score_reply(data: bytes) -> None:
    """Not even an InputError is allowed here."""
    problem = qk.Problem(8, queens=["a8", "g7"])
    score = qk.score(data.decode(errors="surrogateescape"), problem)
    assert str(score) and 0 <= score.credit <= 1
    assert bool(score) == (score.credit == 1)
    assert bool(score) == (score.board is not None and qk.verify(score.board, problem).valid)


def reply_seeds() -> list[bytes]:
    tests = runpy.run_path(str(ROOT / "tests/scoring/test_score.py"))
    boards = [form.write(tests["RIGHT"]) for form in tests["FORMS"].values()]
    frames = cycle([*tests["FRAMES"], *tests["SENTENCES"]])
    wrong, puzzle = tests["listed"](tests["WRONG"]), tests["PUZZLE_GRID"]
    return [next(frames).format(A=board, B=wrong, P=puzzle).encode() for board in boards]


def score_file(data: bytes) -> None:
    for puzzles in (PUZZLES, PUZZLES[:1]):
        opened = open_records(io.BytesIO(data), REPLY_KEYS, lambda: None)
        with contextlib.suppress(qk.InputError), opened as records:
            replies = Replies(records, None, lambda problem: problem)
            report = Report(len(puzzles), 10, names_files=False)
            for scored in scores_of(Matching(replies.__iter__, puzzles, "?"), Monitor()):
                report.add(*scored)
                assert json.dumps(as_dict(*scored))
            assert report.lines()


def reply_file_seeds() -> list[bytes]:
    records = [
        "2 4 1 3",
        {"puzzle": 2, "reply": "No solution."},
        {"id": 0, "choices": [{"message": {"role": "assistant", "content": "3 1 4 2"}}]},
    ]
    files = [[record] * 3 for record in records]
    texts = [*map(json.dumps, files), *("\n".join(map(json.dumps, file)) for file in files)]
    texts += ['id,reply\n1,"2 4 1 3"\n', json.dumps({"results": files[1]}, indent=1)]
    return [text.encode() for text in texts]


TARGETS = {
    "boards": (read_boards, board_seeds),
    "sheets": (read_sheet, sheet_seeds),
    "instances": (read_instances, instance_seeds),
    "replies": (score_reply, reply_seeds),
    "reply-files": (score_file, reply_file_seeds),
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    target, seeds = TARGETS[sys.argv[1]]
    warnings.simplefilter("ignore", UserWarning)
    corpus = Path(tempfile.gettempdir(), f"queenkit-fuzz-{sys.argv[1]}")
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    defaults = ["-max_len=600", "-timeout=10", f"-artifact_prefix={corpus}-"]
    atheris.Setup([sys.argv[0], *defaults, *sys.argv[2:], str(corpus)], target)
    atheris.Fuzz()
