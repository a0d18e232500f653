"""Carrying out a plan, in a process of its own that can be stopped at once and frees its memory.

    python -m quizmind.web.setup.worker FOLDER SERVER_PID

Each line of its output is a JSON object with a "stage", "task", "note", "warning" or "error".
"""

import json
import logging
import sys
from pathlib import Path

from quizmind.data.fetching import fetch
from quizmind.data.filters import Filters
from quizmind.errors import QuizmindError
from quizmind.runtime import progress
from quizmind.runtime.processes import end_with, exit_on_signals
from quizmind.tossups.models import train
from quizmind.web.setup.folder import Plan, SetupFolder


def main(folder: SetupFolder) -> None:
    progress.log.setLevel(logging.INFO)
    progress.log.addHandler(_Relay())
    progress.watch(lambda task, done, total: _send(task=task, done=done, total=total))
    try:
        if plan := folder.plan():
            _carry_out(plan, folder)
    except (QuizmindError, OSError) as error:
        _send(error=str(error))
        sys.exit(1)


def _carry_out(plan: Plan, folder: SetupFolder) -> None:
    sources = [folder.dropped]
    if plan.source == "qbreader":
        _send(stage="Downloading")
        filters = Filters(difficulty=plan.difficulty or ())
        sources = fetch("qbreader", filters=filters, newest=plan.newest)
    _send(stage="Training")
    train(sources, plan.model, out=folder.model)


class _Relay(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            _send(warning=record.getMessage().removeprefix("warning: "))
        else:
            _send(note=record.getMessage())


def _send(**event: object) -> None:
    print(json.dumps(event), flush=True)


if __name__ == "__main__":
    exit_on_signals()
    end_with(int(sys.argv[2]))
    main(SetupFolder(Path(sys.argv[1])))
