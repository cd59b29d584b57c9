"""The limits of containers and batch jobs, on control groups laid out as the kernel has them."""

import psutil
import pytest

from queenkit import machine

GIB = 1 << 30
LAYOUTS = {
    "Slurm, version 2, with the limits on the job above the task": (
        "0::/slurm/job_7/step_0/task_0\n",
        {
            "slurm/job_7/memory.max": GIB,
            "slurm/job_7/cpu.max": "100000 100000",
            "slurm/job_7/step_0/memory.max": 4 * GIB,
            "slurm/job_7/step_0/task_0/memory.max": "max",
            "slurm/job_7/step_0/task_0/cpu.max": "max 100000",
        },
        (GIB, 1),
    ),
    "docker --cpus 2.5, version 2": (
        "0::/\n",
        {"memory.max": 2 * GIB, "cpu.max": "250000 100000"},
        (2 * GIB, 3),
    ),
    "Kubernetes, version 1, where the group is mounted as the root": (
        "5:memory:/kubepods/pod1\n3:cpu,cpuacct:/kubepods/pod1\n1:name=systemd:/\n",
        {
            "memory/memory.limit_in_bytes": GIB,
            "cpu/cpu.cfs_quota_us": 50000,
            "cpu/cpu.cfs_period_us": 100000,
        },
        (GIB, 1),
    ),
    "no limits": (
        "3:cpu:/\n0::/\n",
        {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000},
        (None, None),
    ),
}


@pytest.mark.parametrize(("membership", "files", "limits"), LAYOUTS.values(), ids=LAYOUTS)
def test_the_tightest_limit_binds(membership, files, limits, tmp_path, monkeypatch):
    for name, text in {"membership": membership.strip(), **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(machine, "_CGROUP_ROOT", str(tmp_path))
    monkeypatch.setattr(machine, "_CGROUP_MEMBERSHIP", str(tmp_path / "membership"))
    monkeypatch.setattr(machine, "_cpu_quota", machine._cpu_quota.__wrapped__)  # Without its cache.
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.delenv("SLURM_CPUS_PER_TASK", raising=False)
    memory, cores = limits
    physical = psutil.virtual_memory().total
    assert machine.memory_bytes.__wrapped__() == min(physical, memory or physical)
    assert machine.thread_count(None) == (cores or 64)


@pytest.mark.parametrize(("granted", "threads"), [("16", 16), ("99", 64), ("", 64), ("0", 64)])
def test_slurm_may_grant_fewer_cores_than_it_binds(granted, threads, monkeypatch):
    monkeypatch.setattr(machine, "_cpu_quota", lambda: None)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", granted)
    assert (machine.thread_count(None), machine.thread_count(32)) == (threads, 32)
