"""Notes, warnings and progress bars, all on standard error."""

import logging
import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import TypeVar

Item = TypeVar("Item")
Watcher = Callable[[str, int, int], None]  # of a task, the steps done, and the steps in all

log = logging.getLogger("quizmind")

_SECONDS_BETWEEN_LINES = 30
_SECONDS_BETWEEN_UPDATES = 0.2
_MEGABITS_A_SECOND = 40  # a modest connection
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_collected: ContextVar[list[str]] = ContextVar("warnings")
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_is_tracking: ContextVar[bool] = ContextVar("is tracking", default=False)


def printable(text: str) -> str:
    """Without control codes, by which users' text could take a terminal over."""
    return _CONTROL.sub("", text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


def counted(count: int, one: str, many: str = "") -> str:
    """As in "1 tossup" and "2 tossups"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def duration(seconds: float) -> str:
    """An estimate, in words no more exact than it is."""
    if seconds < 45:
        return "under a minute"
    if seconds < 90:
        return "about a minute"
    if seconds < 90 * 60:
        return f"about {seconds / 60:.0f} minutes"
    return f"about {seconds / 3600:.0f} hours"


def say(message: str) -> None:
    log.info(one_line(message))


def announce_download(name: str, megabytes: float) -> None:
    wait = duration(megabytes * 8 / _MEGABITS_A_SECOND)
    say(f"Downloading {name}: {megabytes:,.0f} MB, {wait} at {_MEGABITS_A_SECOND} Mbit/s")


def watch(watcher: Watcher) -> None:
    """From now on, this thread's progress goes to ``watcher``, and not to the terminal."""
    _watcher.set(watcher)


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
    log.warning("warning: %s", one_line(message))


def track(items: Iterable[Item], task: str, total: int) -> Iterator[Item]:
    """Yield the items, showing the time left if the ``quizmind`` logger is at INFO.

    A task within another isn't shown, unless the outer one has only one step.
    """
    if total <= 1 or _is_tracking.get():
        yield from items
        return
    _is_tracking.set(True)
    try:
        with _display(one_line(task), total) as show:
            show(0)
            shown = time.monotonic()
            for done, item in enumerate(items, 1):
                yield item
                if (now := time.monotonic()) - shown > _SECONDS_BETWEEN_UPDATES:
                    show(done)
                    shown = now
    finally:
        _is_tracking.set(False)


@contextmanager
def _display(task: str, total: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    is_main = threading.current_thread() is threading.main_thread()  # a terminal has one bar
    if watcher := _watcher.get():
        yield lambda done: watcher(task, done, total)
    elif is_main and console.is_terminal and log.isEnabledFor(logging.INFO):
        with Progress(console=console, transient=True) as bars:
            bar = bars.add_task(escape(task), total=total)
            yield lambda done: bars.update(bar, completed=done)
    else:
        yield _OccasionalLine(task, total)


class _OccasionalLine:
    """What a log file gets in place of a bar."""

    def __init__(self, task: str, total: int) -> None:
        self._task, self._total = task, total
        self._started = self._reported = time.monotonic()

    def __call__(self, done: int) -> None:
        now = time.monotonic()
        if now - self._reported > _SECONDS_BETWEEN_LINES and done < self._total:
            left = timedelta(seconds=round((now - self._started) * (self._total - done) / done))
            say(f"{self._task}: {done:,} of {self._total:,}, {left} left")
            self._reported = now
