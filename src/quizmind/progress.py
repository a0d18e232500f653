"""Notes, warnings and progress bars, all on standard error."""

import logging
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import TypeVar

Item = TypeVar("Item")

log = logging.getLogger("quizmind")

_SECONDS_BETWEEN_LINES = 30
_collected: ContextVar[list[str]] = ContextVar("warnings")


def say(message: str) -> None:
    log.info(message)


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """Also put this thread's warnings in a list, for a page to show."""
    token = _collected.set([])
    try:
        yield _collected.get()
    finally:
        _collected.reset(token)


@contextmanager
def quiet() -> Iterator[None]:
    """Only warnings, for work that is one step of a larger progress bar."""
    level = log.level
    log.setLevel(max(log.getEffectiveLevel(), logging.WARNING))
    try:
        yield
    finally:
        log.setLevel(level)


def warn(message: str) -> None:
    _collected.get([]).append(message)
    log.warning("warning: %s", message)


def track(items: Iterable[Item], task: str, total: int) -> Iterator[Item]:
    """Yield the items, showing the time left if the ``quizmind`` logger is at INFO."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    is_main = threading.current_thread() is threading.main_thread()  # a terminal has one bar
    if is_main and console.is_terminal and log.isEnabledFor(logging.INFO):
        yield from progress.track(items, task, total=total, console=console, transient=True)
        return
    # A log file gets an occasional line in place of a bar.
    started = reported = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if now - reported > _SECONDS_BETWEEN_LINES and done < total:
            left = timedelta(seconds=round((now - started) * (total - done) / done))
            say(f"{task}: {done:,} of {total:,}, {left} left")
            reported = now
