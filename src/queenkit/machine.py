"""What this machine offers: instruction sets, cores and memory."""

import os
from collections.abc import Iterator
from functools import cache
from itertools import chain

from queenkit._native import cpu
from queenkit.errors import InputError, LimitError, one_of, whole_number

INSTRUCTION_SETS = ("portable", "avx2", "avx512")
MAX_THREADS = 1024

_CGROUP_MEMBERSHIP = "/proc/self/cgroup"
_CGROUP_ROOT = "/sys/fs/cgroup"


def supported_instruction_sets() -> tuple[str, ...]:
    return INSTRUCTION_SETS[: cpu.widest_instruction_set() + 1]


def instruction_set() -> str:
    """The widest one that the CPU has, or the one that QUEENKIT_ISA forces."""
    supported = supported_instruction_sets()
    name = one_of("QUEENKIT_ISA", os.environ.get("QUEENKIT_ISA") or supported[-1], INSTRUCTION_SETS)
    if name not in supported:
        raise InputError(f"QUEENKIT_ISA is {name}, but this CPU runs only {', '.join(supported)}")
    return name


def isa_code() -> int:
    """The instruction set as the kernels number it."""
    return INSTRUCTION_SETS.index(instruction_set())


def thread_count(threads: int | None) -> int:
    """The number asked for, or by default as many as this process can keep busy."""
    if threads is not None:
        if whole_number("threads", threads, 1) > MAX_THREADS:
            raise LimitError(f"threads must be at most {MAX_THREADS}")
        return int(threads)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # Some Slurm clusters grant cores without binding the job to them.
    granted = os.environ.get("SLURM_CPUS_PER_TASK", "")
    return min(filter(None, (cores or 1, _cpu_quota(), granted.isdecimal() and int(granted))))


@cache  # Every call with the default threads asks, and the answer takes several files to find.
def _cpu_quota() -> int | None:
    """In cores, rounded up. A limit is a quota of time in each period."""
    limits = _cgroup_limits("cpu", "max", "cfs_quota_us", "cfs_period_us")
    return min((-(-limit[0] // limit[1]) for limit in limits if len(limit) == 2), default=None)


@cache  # An audit asks for each block of boards.
def memory_bytes() -> int:
    """The machine's memory, or the share of it that a container or a job may use."""
    import psutil

    physical: int = psutil.virtual_memory().total
    return min([physical, *chain(*_cgroup_limits("memory", "max", "limit_in_bytes"))])


def _cgroup_limits(controller: str, *files: str) -> Iterator[list[int]]:
    """The numbers in these files, for the process's Linux control group and each of its ancestors.

    Slurm, Docker and Kubernetes set such limits, and all of them bind. Both versions of the
    interface are in use (the kernel's admin-guide/cgroup-v2 and cgroup-v1).
    """
    for line in _text(_CGROUP_MEMBERSHIP).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):  # Version 2 names none.
            folder = f"{_CGROUP_ROOT}/{controllers and controller}"
            for name in path.rstrip("/").split("/"):
                folder += f"{name}/"
                words = " ".join(_text(f"{folder}{controller}.{file}") for file in files).split()
                yield [int(word) for word in words if word.isdigit()]  # No limit is "max" or -1.


def _text(path: str) -> str:
    try:
        # Not by pathlib, which is slow to import.
        with open(path, encoding="utf-8", errors="surrogateescape") as file:  # noqa: PTH123
            return file.read()
    except OSError:
        return ""


def require_memory(needed: int, work: str, advice: str) -> None:
    """Refuse work that cannot fit, before any memory is taken."""
    if needed > 1 << 26 and needed > (present := memory_bytes()):
        raise LimitError(
            f"{work} needs {byte_size(needed)} of memory and this machine has "
            f"{byte_size(present)}; {advice}"
        )


def byte_size(count: float) -> str:
    for unit in ("bytes", "kB", "MB", "GB", "TB", "PB"):
        if count < 999.5:
            return f"{count:.3g} {unit}"
        count /= 1000
    return f"{count:.3g} EB"
