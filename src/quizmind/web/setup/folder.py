"""Where set-up keeps its plan, the dropped files and the finished opponent."""

import filecmp
import shutil
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import BaseModel, Field, ValidationError

from quizmind.runtime.files import write_bytes
from quizmind.runtime.store import MANIFEST


class Plan(BaseModel):
    source: Literal["qbreader", "files"]
    difficulty: Annotated[str, Field(max_length=20)] = ""  # these two pick among qbreader's sets
    newest: Annotated[int, Field(ge=1)] | None = None
    model: Literal["retrieval", "ensemble"] = "retrieval"


class SetupFolder:
    def __init__(self, path: Path | None = None) -> None:
        """By default the user's data folder, which unlike the cache isn't safe to delete."""
        self.path = path or platformdirs.user_data_path("quizmind")
        self.model = self.path / "opponent"
        self.dropped = self.path / "setup" / "files"
        self._plan = self.path / "setup" / "plan.json"

    @property
    def has_model(self) -> bool:
        return (self.model / MANIFEST).exists()

    def plan(self) -> Plan | None:
        """That of a set-up which was begun and never finished."""
        try:
            return Plan.model_validate_json(self._plan.read_bytes())
        except (FileNotFoundError, ValidationError):
            return None

    def keep_plan(self, plan: Plan) -> None:
        write_bytes(self._plan, plan.model_dump_json().encode())

    def forget_plan(self) -> None:
        self._plan.unlink(missing_ok=True)

    def files(self) -> list[Path]:
        return sorted(self.dropped.glob("[!.]*"))

    def add_file(self, scratch: Path, name: str) -> Path:
        """Every set has a "Round 1", so a name that is taken gets a number, unless it is a copy."""
        stem, dot, ending = name.partition(".")
        path, number = self.dropped / name, 1
        while path.exists() and not filecmp.cmp(path, scratch, shallow=False):
            number += 1
            path = self.dropped / f"{stem} ({number}){dot}{ending}"
        return scratch.replace(path)

    def remove_files(self) -> None:
        shutil.rmtree(self.dropped, ignore_errors=True)
