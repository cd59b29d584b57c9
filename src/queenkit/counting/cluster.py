"""Mapping units to subtotals on a Dask cluster. Dask schedules and retries; this only feeds it."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import closing, contextmanager, suppress
from functools import partial
from math import ceil
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any

from queenkit.counting.plans import PLANS, Plan, stored_plan
from queenkit.counting.schedule import Batches, Counted, count_batch
from queenkit.errors import InputError, ResourceError, UnfinishedError, quoted
from queenkit.formats.instances import problem_to_json
from queenkit.work import Monitor, run_stoppable

if TYPE_CHECKING:
    from distributed import Client

_BATCH_SECONDS = 0.5
_POLL_SECONDS = 0.1
_CONNECT_SECONDS = 10
_MOST_LOSSES = 3
_DISCONNECTED = "the connection to the Dask scheduler was lost"


def count_on_cluster(
    scheduler: str | Client, plan: Plan, batches: Batches, monitor: Monitor
) -> Generator[Counted, None, None]:
    with (
        _connected(scheduler, monitor) as client,
        closing(_Feeder(client, plan, batches)) as feeder,
    ):
        while feeder.top_up():
            monitor.check()
            if counted := feeder.next_result():
                yield counted


def count_for_client(
    name: str, problem: str, units: int, batch: list[int], is_wanted: Callable[[], bool]
) -> tuple[dict[int, int], float] | str | None:
    """What a worker runs. Clients of other releases call it, so its form must stay.

    It returns the subtotals and their time, or what is wrong, or None once it is not wanted.
    """
    if name not in PLANS or (plan := stored_plan(name, problem)).units != units:
        return f"has another unit plan than {name}"

    def require_wanted() -> None:
        if not is_wanted():
            raise UnfinishedError

    monitor = Monitor()
    monitor.on_check = require_wanted
    try:
        subtotals, seconds = run_stoppable(partial(count_batch, plan.count_unit, batch), monitor)
    except UnfinishedError:
        return None
    return subtotals, seconds


def _task() -> Callable[..., Any]:
    # A nested function is sent as code, not by name. So the scheduler needs no queenkit, and a
    # worker without it can say so.
    def count_queens(name: str, problem: str, units: int, batch: list[int]) -> Any:
        from distributed import get_worker

        # Dask cannot stop a running task. It marks it, and the task has to look.
        worker: Any = get_worker()
        task = worker.state.tasks[worker.get_current_task()]
        try:
            from queenkit.counting.cluster import count_for_client
        except ImportError:
            answer: Any = "cannot import queenkit"
        else:
            answer = count_for_client(
                name, problem, units, batch, lambda: task.state != "cancelled"
            )
        return f"{worker.address} {answer}" if isinstance(answer, str) else answer

    return count_queens


class _Feeder:
    """Keeps enough batches in flight for the threads that the cluster has at the moment."""

    def __init__(self, client: Any, plan: Plan, batches: Batches) -> None:
        self._client, self._batches, self._task = client, batches, _task()
        self._arguments = (plan.name, problem_to_json(plan.problem), plan.units)
        self._in_flight: dict[Any, tuple[list[int], int]] = {}
        self._finished: SimpleQueue[Any] = SimpleQueue()
        self._threads, self._asked = 1, float("-inf")
        self._batch_seconds, self._queued_seconds = _BATCH_SECONDS, _seconds_to_queue()

    def top_up(self) -> bool:
        """Whether any work is left."""
        if self._client.status != "running":
            raise ResourceError(_DISCONNECTED)
        if time.monotonic() - self._asked > 1:
            with suppress(TimeoutError):
                workers = self._client.nthreads(callback_timeout=5 * _POLL_SECONDS)
                self._threads = max(1, sum(workers.values()))
            self._asked = time.monotonic()
        while len(self._in_flight) < self._batches_a_thread() * self._threads:
            if not (batch := self._batches.draw(_BATCH_SECONDS, self._threads)):
                break
            self._submit(batch, 0)
        return bool(self._in_flight)

    def next_result(self) -> Counted | None:
        from distributed import KilledWorker

        try:
            future = self._finished.get(timeout=_POLL_SECONDS)
        except Empty:
            return None
        batch, losses = self._in_flight.pop(future)
        try:
            answer = future.result(timeout=_POLL_SECONDS * 5)
        except TimeoutError:  # Its worker died with the result, which Dask will now count again.
            self._follow(future, batch, losses)
            return None
        except KilledWorker:
            if losses == _MOST_LOSSES:
                raise ResourceError(
                    "Dask workers keep dying; do they have 1 GB a thread?"
                ) from None
            self._submit(batch, losses + 1)
            return None
        except (CancelledError, OSError):  # Either, depending on when the scheduler went.
            raise ResourceError(_DISCONNECTED) from None
        except Exception as error:
            raise ResourceError(f"the Dask cluster failed: {quoted(error, 200)}") from error
        if answer is None:  # Dask cancelled the task, and then resumed it.
            self._submit(batch, losses)
            return None
        if isinstance(answer, str):
            raise ResourceError(f"the Dask worker {answer}; install this release of queenkit there")
        counted = Counted(*answer)
        self._batch_seconds = max(counted.seconds, _BATCH_SECONDS)
        return counted

    def close(self) -> None:
        for future in self._in_flight:
            future.release()

    def _batches_a_thread(self) -> int:
        """A long queue makes an adaptive cluster grow. A count that would fit in it is over before
        that can help, and would only be cut into many more batches.
        """
        if self._batches.expected_seconds() < self._queued_seconds * self._threads:
            return 2
        return max(2, ceil(self._queued_seconds / self._batch_seconds))

    def _submit(self, batch: list[int], losses: int) -> None:
        future = self._client.submit(self._task, *self._arguments, batch, pure=False)
        self._follow(future, batch, losses)

    def _follow(self, future: Any, batch: list[int], losses: int) -> None:
        self._in_flight[future] = batch, losses
        future.add_done_callback(self._finished.put)


def _seconds_to_queue() -> float:
    """An adaptive cluster asks for one thread for each `target-duration` of queued work. With
    twice that much queued for each thread, it doubles until it reaches its maximum.
    """
    from dask.config import get
    from dask.utils import parse_timedelta

    return 2 * float(parse_timedelta(get("distributed.adaptive.target-duration")))


@contextmanager
def _connected(scheduler: str | Client, monitor: Monitor) -> Iterator[Any]:
    """The caller's own client, left open, or one of ours for an address."""
    try:
        import distributed
    except ImportError:
        raise ResourceError("counting on Dask needs the extra: queenkit[dask]") from None

    if not isinstance(scheduler, str | distributed.Client) or not scheduler:
        raise InputError(f"the scheduler must be an address or a Client, not {quoted(scheduler)}")
    client: Any = _connect(scheduler, monitor) if isinstance(scheduler, str) else scheduler
    try:
        yield client
    except OSError as error:
        raise ResourceError(_DISCONNECTED) from error
    finally:
        if client is not scheduler:
            with suppress(Exception):
                client.close(timeout=0.5)


def _connect(address: str, monitor: Monitor) -> Any:
    """Connect on a thread that can be abandoned: Dask waits for ever on a frozen scheduler."""
    from distributed import Client

    if address.startswith("tls://"):
        _require_tls_settings()
    opening: Future[Client] = Future()

    def connect() -> None:
        try:
            opening.set_result(Client(address, timeout=_CONNECT_SECONDS, set_as_default=False))  # type: ignore[no-untyped-call]
        except Exception as error:
            opening.set_exception(error)

    threading.Thread(target=connect, daemon=True).start()
    deadline = time.monotonic() + _CONNECT_SECONDS
    while wait([opening], _POLL_SECONDS).not_done and time.monotonic() < deadline:
        monitor.check()
    try:
        return opening.result(timeout=0)
    except (ValueError, OverflowError):
        raise InputError(f"{quoted(address)} is not an address like tcp://host:8786") from None
    except (OSError, RuntimeError):
        raise ResourceError(f"no Dask scheduler answers at {quoted(address, 80)}") from None
    except Exception as error:
        raise ResourceError(f"cannot connect to {quoted(address, 80)}: {quoted(error)}") from None


def _require_tls_settings() -> None:
    """A Client that is made without them fails, and then takes 20 s to close."""
    from distributed.security import Security

    try:
        context = Security().get_connection_args("client")["ssl_context"]  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ResourceError(f"Dask's TLS settings cannot be used: {error}") from None
    if context is None:
        raise ResourceError("a tls:// address needs Dask's settings distributed.comm.tls")
