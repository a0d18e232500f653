"""A study's folder: finished runs, kept for reuse, and the files made from them."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from quizmind.errors import QuizmindError
from quizmind.files import write_bytes
from quizmind.studies.runs import Result, Run

_WRITTEN = "written.json"  # among the runs: the files that each command wrote last time


class StudyFolder:
    def __init__(self, path: Path) -> None:
        self.path, self._runs = path, path / "runs"
        if not (self._runs / _WRITTEN).is_file():
            if path.exists() and (not path.is_dir() or any(self._visible())):
                raise QuizmindError(
                    f"{path}: this exists and isn't a quizmind study, so nothing is written "
                    "there. Choose a new or empty folder."
                )
            write_bytes(self._runs / _WRITTEN, b"{}")

    def result(self, run: Run) -> Result | None:
        """A finished run's result. A damaged one is run again."""
        try:
            return Result(**json.loads((self._runs / f"{run.name}.json").read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def keep(self, run: Run, result: Result) -> None:
        write_bytes(self._runs / f"{run.name}.json", json.dumps(asdict(result)).encode())

    def publish(self, command: str, files: Mapping[str, bytes]) -> None:
        """Write a command's files, and remove those of its last call that they don't replace."""
        try:
            written = dict(json.loads((self._runs / _WRITTEN).read_bytes()))
        except (ValueError, TypeError):
            written = {}
        for name, content in files.items():
            write_bytes(self.path / name, content)
        for path in self._visible():
            if path.name in written.get(command, ()) and path.name not in files:
                path.unlink()
        write_bytes(self._runs / _WRITTEN, json.dumps(written | {command: list(files)}).encode())

    def _visible(self) -> list[Path]:
        return [path for path in self.path.iterdir() if not path.name.startswith(".")]
