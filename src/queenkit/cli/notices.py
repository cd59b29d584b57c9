"""The notes of a long count: that it resumes, and how long it will take."""

import time
from dataclasses import dataclass

from queenkit.cli.exits import say
from queenkit.cli.progress import Pace, duration
from queenkit.counting.schedule import WHOLE, Shard
from queenkit.counting.shifts_plan import core_seconds
from queenkit.engines import choose
from queenkit.engines.masks import MAX_SIZE
from queenkit.problem import Problem, is_empty
from queenkit.work import Progress

_SAMPLE_SECONDS = 3
_SILENT_SECONDS = 6
_LONG_SECONDS = 120


@dataclass
class Notices(Pace):
    """It passes progress on to `shown`. `cores` is None for a count on a cluster."""

    shown: Progress | None
    problem: Problem
    shard: Shard
    cores: int | None
    is_resumable: bool
    _started: float | None = None
    _has_estimated = _has_asked = False

    def update(self, done: int, total: int | None) -> None:
        super().update(done, total)
        if self.shown:
            self.shown(done, total)
        if not total or self._has_estimated:
            return
        if self._started is None:
            self._started = time.monotonic()
            if self.is_resumable and 0 < done < total:
                say(f"Resuming: {done:,} of {total:,} units are done.")
            if self.cores and (whole := core_seconds(self.problem, self.shard, total)):
                self._estimate("roughly", whole / self.cores * (1 - done / total))
            return
        elapsed = time.monotonic() - self._started
        if elapsed > _SAMPLE_SECONDS and (seconds := self.seconds_left()) is not None:
            self._estimate("roughly", seconds)
        elif elapsed > _SILENT_SECONDS and self.cores:
            # No unit is done yet, and the first may well be slower than most.
            self._estimate("perhaps", elapsed * (total - done) / self.cores)
        elif elapsed > _SILENT_SECONDS and not self._has_asked:
            say("No unit has come back from the cluster yet. Does it have workers?")
            self._has_asked = True

    def _estimate(self, how: str, seconds: float) -> None:
        self._has_estimated = True
        if seconds > _LONG_SECONDS:
            has_units = self.problem.size <= MAX_SIZE or is_empty(self.problem)
            lacks_checkpoint = has_units and not self.is_resumable
            advice = " With --checkpoint FILE it can stop and resume." * lacks_checkpoint
            instead = choose.estimate_advice(self.problem) * (self.shard == WHOLE)
            say(f"This count will take {how} {duration(seconds)}{instead}.{advice}")
