"""Mapping units to subtotals on a Dask cluster. Dask schedules and retries; this only feeds it."""

import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from math import ceil
from queue import Empty, SimpleQueue
from typing import Any

from queenkit.background import POLL_SECONDS, Call
from queenkit.counting.plans import PLANS, Plan, stored_plan
from queenkit.counting.schedule import Backlog, Counted, count_batch
from queenkit.errors import InputError, ResourceError, printable, quoted
from queenkit.formats.instances import problem_to_json
from queenkit.work import Monitor

try:
    import dask.config
    import dask.utils
    import distributed
    from distributed import Client
except ImportError:
    raise ResourceError("counting on Dask needs the extra: queenkit[dask]") from None

_BATCH_SECONDS = 0.5
_ANSWER_SECONDS = 0.5
_CONNECT_SECONDS = 10
_MOST_LOSSES = 3
_DISCONNECTED = "the connection to the Dask scheduler was lost"


def count_on_cluster(
    scheduler: str | Client, plan: Plan, backlog: Backlog, monitor: Monitor
) -> Generator[Counted, None, None]:
    """Keep enough batches in flight for the threads that the cluster has at the moment.

    While none comes back, it yields empty results, so that the caller gets its turns.
    """
    task, job = _task(), (plan.name, problem_to_json(plan.problem), plan.units)
    in_flight: dict[Any, tuple[list[int], int]] = {}
    finished: SimpleQueue[Any] = SimpleQueue()
    threads, asked_at, batch_seconds = 1, float("-inf"), _BATCH_SECONDS

    def submit(batch: list[int], losses: int = 0) -> None:
        if losses > _MOST_LOSSES:
            raise ResourceError("Dask workers keep dying; do they have 1 GB a thread?")
        future = client.submit(task, *job, batch, pure=False)
        in_flight[future] = batch, losses
        future.add_done_callback(finished.put)

    with _connected(scheduler, monitor) as client:
        try:
            while client.status == "running":
                monitor.check()
                if time.monotonic() - asked_at > 1:
                    with suppress(TimeoutError):
                        workers = client.nthreads(callback_timeout=_ANSWER_SECONDS)
                        threads = max(1, sum(workers.values()))
                    asked_at = time.monotonic()
                wanted = threads * _queue_length(backlog, threads, batch_seconds)
                while len(in_flight) < wanted and (batch := backlog.draw(_BATCH_SECONDS, threads)):
                    submit(batch)
                if not in_flight:
                    return
                counted = Counted({}, 0.0)
                try:
                    future = finished.get(timeout=POLL_SECONDS)
                    counted = _result(future)
                    del in_flight[future]
                    batch_seconds = max(counted.seconds, _BATCH_SECONDS)
                except Empty:
                    pass
                except TimeoutError:  # Its worker died with the result, which Dask counts again.
                    future.add_done_callback(finished.put)
                except distributed.KilledWorker:
                    batch, losses = in_flight.pop(future)
                    submit(batch, losses + 1)
                yield counted
            raise ResourceError(_DISCONNECTED)
        except (CancelledError, OSError):  # Either, depending on when the scheduler went.
            raise ResourceError(_DISCONNECTED) from None
        finally:
            for future in in_flight:
                future.release()


def count_on_worker(name: str, problem: str, units: int, batch: list[int]) -> tuple[Any, ...]:
    if name not in PLANS or (plan := stored_plan(name, problem)).units != units:
        raise ImportError(f"it has another unit plan than {name}")
    worker: Any = distributed.get_worker()
    task, stop = worker.state.tasks[worker.get_current_task()], bytearray(1)

    def watch() -> None:
        stop[0] |= task.state == "cancelled"  # Dask cannot stop a task. It only marks it.

    counting = Call[Counted]().start(lambda: count_batch(plan.count_unit, batch, stop)).wait(watch)
    if stop[0]:
        raise distributed.Reschedule  # In case it is wanted again by now.
    return tuple(counting.result())


def _task() -> Callable[..., Any]:
    # A nested function is sent as code, not by name. So the scheduler needs no queenkit, and a
    # worker without it can say so.
    def count_queens(*arguments: Any) -> Any:
        try:
            from queenkit.counting.cluster import count_on_worker

            return count_on_worker(*arguments)
        except ImportError as error:
            raise ImportError(f"{distributed.get_worker().address} cannot count: {error}") from None

    return count_queens


def _result(future: Any) -> Counted:
    try:
        return Counted(*future.result(timeout=_ANSWER_SECONDS))
    except (distributed.KilledWorker, CancelledError, OSError):
        raise
    except ImportError as error:
        raise ResourceError(
            f"the Dask worker {printable(str(error))}; install this release of queenkit there"
        ) from None
    except Exception as error:
        raise ResourceError(f"the Dask cluster failed: {quoted(error, 200)}") from error


def _queue_length(backlog: Backlog, threads: int, batch_seconds: float) -> int:
    """The batches to queue for each thread.

    An adaptive cluster asks for one thread for each `target-duration` of queued work. With twice
    that much queued, it doubles until it reaches its maximum. A short count is over before then.
    """
    target = dask.config.get("distributed.adaptive.target-duration")
    seconds = 2 * float(dask.utils.parse_timedelta(target))
    is_short = backlog.expected_seconds() / threads < seconds
    return 2 if is_short else max(2, ceil(seconds / batch_seconds))


@contextmanager
def _connected(scheduler: str | Client, monitor: Monitor) -> Iterator[Any]:
    """The caller's own client, left open, or one of ours for an address."""
    if isinstance(scheduler, Client):
        yield scheduler
        return
    if not isinstance(scheduler, str) or not scheduler:
        raise InputError(f"the scheduler must be an address or a Client, not {quoted(scheduler)}")
    if scheduler.startswith("tls://"):
        _require_tls_settings()
    # In two steps, so that a client that fails to connect can be closed. Left to the garbage
    # collector, it can deadlock the next one that starts in this process.
    client: Any = object.__new__(Client)
    opening = Call[None]().start(  # Dask itself would wait for ever on a frozen scheduler.
        lambda: client.__init__(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    )
    try:
        _check_opened(scheduler, opening.wait(monitor.check, _CONNECT_SECONDS))
        yield client
    finally:
        opening.add_done_callback(lambda _: _close(client))


def _close(client: Any) -> None:
    with suppress(Exception):
        client.close(timeout=_ANSWER_SECONDS)
    client.status = "closed"  # If that failed, its finalizer must not try again.


def _check_opened(address: str, opening: Call[None]) -> None:
    try:
        opening.result(timeout=0)
    except (ValueError, OverflowError):
        raise InputError(f"{quoted(address)} is not an address like tcp://host:8786") from None
    except (OSError, RuntimeError):
        raise ResourceError(f"no Dask scheduler answers at {quoted(address, 80)}") from None
    except Exception as error:
        raise ResourceError(f"cannot connect to {quoted(address, 80)}: {quoted(error)}") from None


def _require_tls_settings() -> None:
    """A Client that is made without them fails, and then takes 20 s to close."""
    try:
        context = distributed.Security().get_connection_args("client")["ssl_context"]  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ResourceError(f"Dask's TLS settings cannot be used: {error}") from None
    if context is None:
        raise ResourceError("a tls:// address needs Dask's settings distributed.comm.tls")
