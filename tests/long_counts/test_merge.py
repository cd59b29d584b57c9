"""Shards add up to the count, and `merge` never mistakes a part for the whole."""

import json
import resource
from random import Random
from threading import Event
from types import SimpleNamespace

import pytest
from support import queens

import queenkit as qk
from queenkit.cli.progress import Pace
from queenkit.counting import checkpoint_file
from queenkit.counting.checkpoint import writing
from queenkit.counting.schedule import Backlog, Counted
from queenkit.counting.shifts_plan import ShiftsPlan
from queenkit.work import Monitor


@pytest.fixture
def parts(tmp_path):
    paths = [tmp_path / f"part{index}.db" for index in range(3)]
    for index, path in enumerate(paths):
        qk.tally(14, shard=(index, 3), checkpoint=path)
    return paths


def test_a_backlog_has_each_unit_once_until_it_is_skipped():
    for count in (*range(70), 1024, 3000):
        units = range(2, 2 + 3 * count, 3)
        order = list(backlog := Backlog(units))
        assert sorted(order) == list(units)
        for unit in {*order[: count // 2], *order[::3]}:
            backlog.skip(unit, 1)
        assert list(backlog) == [
            u for turn, u in enumerate(order) if turn >= count // 2 and turn % 3
        ]


def test_a_shard_is_only_a_subtotal():
    lines = [queens("count", 14, "--shard", f"{i}/3").stdout.split() for i in (1, 2, 3)]
    assert [line[0] for line in lines] == ["subtotal"] * 3
    assert sum(int(line[1]) for line in lines) == 365596
    assert qk.tally(14, shard=(0, 3)).count is None


def test_overlaps_count_once(parts, tmp_path):
    qk.tally(14, shard=(1, 2), checkpoint=tmp_path / "half.db")
    done = queens("merge", *parts, tmp_path / "half.db", parts[0])
    assert (done.returncode, done.stdout) == (0, "365596\n")
    assert qk.merge(parts, unique=True).count == 45752


def test_what_is_missing_is_named(parts):
    done = queens("merge", parts[0], parts[2])
    assert done.returncode == 3
    assert done.stdout.startswith("unfinished: ")
    assert "in shard 2/3" in done.stdout
    fields = json.loads(queens("merge", parts[0], "--format", "json").stdout)
    assert (fields["count"], fields["missing_shards"]) == (None, ["2/3", "3/3"])
    assert qk.merge(parts[0]).first_missing[:3] == (1, 2, 4)


def test_gathered_units_can_be_resumed(parts, tmp_path):
    gathered = qk.merge(parts[:2], checkpoint=tmp_path / "all.db")
    assert qk.merge(tmp_path / "all.db").subtotal == gathered.subtotal
    assert qk.merge(parts[2], checkpoint=parts[1]).missing_shards == ((0, 3),)
    assert qk.merge(parts[:2], checkpoint=parts[0]).count == qk.merge(parts[0]).count == 365596
    assert qk.count(14, checkpoint=tmp_path / "all.db") == 365596


def test_a_wrong_argument_is_refused_before_any_unit_is_read(parts, tmp_path):
    (thesis := tmp_path / "thesis").write_text("my thesis")
    for wrong in (thesis, tmp_path / "no" / "all.db"):
        with pytest.raises(qk.InputError, match=wrong.name):
            qk.merge(parts, checkpoint=wrong, recheck=1, progress=lambda *_: pytest.fail("began"))
    for wrong in (7, None, b"part0.db"):
        with pytest.raises(qk.InputError, match=f"path of a file, not {wrong!r}"):
            qk.merge(wrong)


def test_the_text_no_does_not_ask_for_classes(parts):
    for function, subject in (qk.count, 8), (qk.published_count, 8), (qk.merge, parts):
        with pytest.raises(qk.InputError, match="True or False"):
            function(subject, unique="no")


def test_a_wrong_subtotal_is_caught_by_an_overlap_or_a_recheck(parts, tmp_path):
    with writing(tmp_path / "wrong.db", Monitor()) as checkpoint:
        checkpoint.begin(ShiftsPlan(qk.Problem(14)))
        checkpoint.add(Counted({0: 123}, 0))
    with pytest.raises(qk.MismatchError, match=r"wrong.db and .*part0.db disagree on unit 0"):
        qk.merge([*parts, tmp_path / "wrong.db"])
    with pytest.raises(qk.MismatchError, match="unit 0 is stored as 123"):
        qk.merge(tmp_path / "wrong.db", recheck=1)
    assert qk.merge(parts, recheck=2, seed=1).rechecked == 2


@pytest.mark.parametrize(
    ("size", "method", "reason"),
    [(13, "shifts", "Problem"), (14, "search", "do not mix"), (14, "halves", "do not mix")],
)
def test_other_counts_do_not_mix(size, method, reason, parts, tmp_path):
    qk.count(size, method=method, checkpoint=tmp_path / "other.db")
    with pytest.raises(qk.InputError, match=reason):
        qk.merge([*parts, tmp_path / "other.db"])


@pytest.mark.parametrize(
    "arguments",
    [
        "merge kept -o kept",
        "merge kept -o all.db",
        "merge kept --checkpoint new -o new",
        "count 9 -o kept",
        "count 9 --published -o kept",
    ],
)
def test_the_result_never_takes_the_place_of_a_checkpoint(arguments, tmp_path):
    qk.count(8, checkpoint=tmp_path / "kept")
    done = queens(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert [file.name for file in tmp_path.iterdir()] == ["kept"]
    assert queens("merge", "kept", "-o", "total.txt", cwd=tmp_path).returncode == 0
    assert (tmp_path / "total.txt").read_text() == "92\n"


def test_more_files_than_a_process_may_hold_open(tmp_path):
    for index in range(80):
        qk.tally(9, method="search", shard=(index, 80), checkpoint=tmp_path / f"{index}.db")

    def limit_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40))

    assert queens("merge", *tmp_path.iterdir(), preexec_fn=limit_files).stdout == "352\n"
    some = queens("merge", *(tmp_path / f"{index}.db" for index in (0, 3, 5)))
    assert "in shards 2/80, 3/80, 5/80, 7/80 to 80/80\n" in some.stdout


@pytest.mark.parametrize("problem", [qk.Problem(17, toroidal=True), qk.Problem(14, blocked=["a1"])])
@pytest.mark.parametrize("shards", [2, 4])
def test_search_shards_are_alike(problem, shards):
    subtotals = [
        qk.tally(problem, method="search", shard=(index, shards)).subtotal
        for index in range(shards)
    ]
    assert max(subtotals) < 1.3 * min(subtotals)


def made_up(path, size, units, seconds=0):
    """A checkpoint in which each unit's subtotal is its number."""
    with writing(path, Monitor()) as checkpoint:
        checkpoint.begin(plan := ShiftsPlan(qk.Problem(size)))
        checkpoint.add(Counted({unit: unit for unit in units}, seconds))
    return plan


def test_files_are_joined_across_their_pages(tmp_path, monkeypatch):
    monkeypatch.setattr("queenkit.counting.merge.PAGE_ROWS", 7)
    paths, stored, random = [tmp_path / f"{index}.db" for index in range(4)], set(), Random(1)
    for path in paths:
        stored.update(units := random.sample(range(300), 140))
        made_up(path, 22, units)
    joined = qk.merge(paths, checkpoint=paths[1])
    for result in (joined, qk.merge(paths[1])):
        assert (result.units_done, result.subtotal) == (len(stored), sum(stored))
        assert list(result.first_missing) == sorted(set(range(400)) - stored)[:8]


def test_the_work_left_goes_by_the_pace_so_far(tmp_path):
    plan = made_up(tmp_path / "fast.db", 22, range(100), seconds=100)
    made_up(tmp_path / "slow.db", 22, range(100, 200), seconds=500)
    result = qk.merge([tmp_path / "fast.db", tmp_path / "slow.db"], checkpoint=tmp_path / "all.db")
    assert result.core_seconds_left == pytest.approx(3 * (plan.units - 200))
    assert qk.merge(tmp_path / "all.db").core_seconds_left == pytest.approx(3 * (plan.units - 200))


def test_the_command_gives_the_share_done_and_the_work_left(tmp_path):
    units = ShiftsPlan(qk.Problem(25)).units
    made_up(tmp_path / "q.db", 25, range(units - 1), seconds=180 * (units - 1))
    text = queens("merge", tmp_path / "q.db").stdout
    assert "(99.9%)" in text and text.endswith("work left: about 3.0 min on one core\n")
    fields = json.loads(queens("merge", tmp_path / "q.db", "--format", "json").stdout)
    assert fields["core_seconds_left"] == 180


def test_reading_a_checkpoint_does_not_set_the_pace_of_the_count(monkeypatch):
    clock, pace = iter([0, 50, 60, 70]), Pace()
    monkeypatch.setattr("queenkit.cli.progress.time", SimpleNamespace(monotonic=clock.__next__))
    for report in [(100, None), (900, None), (900, 1000), (901, 1000)]:
        pace.update(*report)
    assert pace.seconds_left() == 990


def test_a_file_without_a_pace_gets_a_forecast(tmp_path):
    made_up(tmp_path / "q.db", 26, range(100))
    assert qk.merge(tmp_path / "q.db").core_seconds_left > 1000


@pytest.mark.parametrize(
    "read", [qk.merge, lambda path, **how: qk.count(28, checkpoint=path, **how)]
)
def test_reading_shows_progress_and_ends_at_the_time_limit(read, tmp_path, monkeypatch):
    made_up(tmp_path / "q.db", 28, range(70_000))
    reports = []
    monkeypatch.setattr(Monitor, "elapsed", lambda _: 9 * len(reports))
    with pytest.raises(qk.UnfinishedError, match="time limit"):
        read(tmp_path / "q.db", timeout=10, progress=lambda done, _: reports.append(done))
    assert reports == [20_000, 40_000]


def test_the_time_limit_holds_while_sqlite_checks_a_file_on_a_slow_disk(parts, monkeypatch):
    connect, started, released, ended = checkpoint_file.connect, Event(), Event(), Event()

    def stall(statement):
        if "quick_check" in statement:
            started.set()
            released.wait(20)
            ended.set()

    def connect_slowly(*arguments):
        (database := connect(*arguments)).set_trace_callback(stall)
        return database

    monkeypatch.setattr(checkpoint_file, "connect", connect_slowly)
    monkeypatch.setattr(Monitor, "elapsed", lambda _: 9 * started.is_set())
    with pytest.raises(qk.UnfinishedError, match="time limit"):
        qk.merge(parts[0], timeout=1)
    assert not ended.is_set()
    released.set()
