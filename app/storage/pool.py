"""Threads that work in the database, so that a request can stop waiting for one that hangs."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar
from weakref import WeakSet

from app.storage.faults import NO_ANSWER, Unavailable

T = TypeVar("T")


class Pool:
    def __init__(self, threads: int, name: str) -> None:
        self._executor = ThreadPoolExecutor(threads, name)
        self._timed_out: WeakSet[Future[Any]] = WeakSet()
        self._overdue: tuple[Future[Any], float] | None = None  # A job, and when it was sent.

    @property
    def is_stuck(self) -> bool:
        return any(job.running() for job in self._timed_out)

    @property
    def silent_for(self) -> float:
        """For how many seconds a job that timed out has been running, with none done since."""
        overdue = self._overdue
        return time.monotonic() - overdue[1] if overdue and not overdue[0].done() else 0

    def run(
        self, job: Callable[[], T], timeout: float, may_give_up: Callable[[], bool] = lambda: True
    ) -> T:
        """The job's result. Raises Unavailable after the timeout, unless it is too late to give up.

        While the database has been silent for longer than the timeout, nobody waits again.
        """
        if self.silent_for >= timeout:
            raise Unavailable(NO_ANSWER)
        sent_at, future = time.monotonic(), self._executor.submit(job)
        if not wait([future], timeout).done and may_give_up():
            self._timed_out.add(future)
            if not future.cancel() and not self.silent_for:
                self._overdue = future, sent_at
            raise Unavailable(NO_ANSWER)
        self._overdue = None
        return future.result()

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
