"""Long work in a thread of its own, which a page follows by asking, and so can find again."""

import threading
import time
from collections.abc import Callable
from typing import Any

from quizmind.errors import QuizmindError
from quizmind.runtime import progress


class _Cancelled(Exception):
    pass


class Job:
    """``work`` calls ``step`` after each of its ``total`` steps, of which some may be ``done``."""

    def __init__(self, work: Callable[["Job"], None], total: int, done: int = 0) -> None:
        self.state, self._error = "running", ""
        self._total, self._done = total, done
        self._first_step: tuple[float, int] | None = None  # loading comes before it
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def step(self) -> None:
        if self.state != "running":
            raise _Cancelled
        self._done += 1
        self._first_step = self._first_step or (time.monotonic(), self._done)

    def cancel(self) -> None:
        if self.state == "running":
            self.state = "cancelled"

    def status(self) -> dict[str, Any]:
        done, wait = self._done, ""
        if self._first_step and done > self._first_step[1] + 2:
            since, before = self._first_step
            each = (time.monotonic() - since) / (done - before)
            wait = progress.duration(each * (self._total - done))
        counts = {"done": done, "total": self._total}
        return {"state": self.state, "error": self._error, "wait": wait, **counts}

    def _run(self, work: Callable[["Job"], None]) -> None:
        ending = "done"
        try:
            work(self)
        except _Cancelled:
            pass
        except Exception as error:  # a thread has nobody else to tell
            ending, self._error = "failed", str(error) or "It failed. The server's log says why."
            if not isinstance(error, QuizmindError):
                progress.log.exception("a job failed")
        if self.state == "running":
            self.state = ending
