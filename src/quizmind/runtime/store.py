"""The model folder: a JSON manifest, JSON data, safetensors arrays and perhaps an SQLite library.

Data files are named after their content, and the manifest names them. So a model replaces an
older one in a single step, the renaming of its manifest, and no interruption can mix the two.
"""

import hashlib
import json
import os
import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from quizmind.errors import QuizmindError
from quizmind.runtime.files import remove_abandoned, scratch_beside
from quizmind.runtime.outputs import Outputs, check_writable

FORMAT = "quizmind model"
FORMAT_VERSION = 2  # which adds the library. A model without one is saved as version 1
MANIFEST = "manifest.json"

_DATA_FILE = re.compile(r"(?:data|arrays|library)-([0-9a-f]{16})\.(?:json|safetensors|sqlite)")


@dataclass
class State:
    """All that a model saves. ``about`` goes into the manifest, for people to read."""

    about: dict[str, Any] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)
    library: sqlite3.Connection | None = None

    def add(self, **parts: "State") -> "State":
        for name, part in parts.items():
            self.about[name], self.data[name] = part.about, part.data
            self.arrays.update({f"{name}/{key}": array for key, array in part.arrays.items()})
        return self

    def part(self, name: str) -> "State":
        prefix = f"{name}/"
        arrays = {k.removeprefix(prefix): v for k, v in self.arrays.items() if k.startswith(prefix)}
        return State(self.about[name], self.data[name], arrays)


def check_target(folder: Path, outputs: Outputs) -> None:
    """Refuse, before any long work, a place where a model can't or mustn't be written."""
    if folder.exists() and not folder.is_dir():
        raise QuizmindError(f"{folder}: this is a file, and a model is a folder. Choose another.")
    check_writable(folder)
    if folder.exists() and any(folder.iterdir()) and not model_files(folder):
        outputs.refuse(folder, "isn't a quizmind model")
        outputs.check(folder / MANIFEST)
    remove_abandoned(folder.resolve().parent)


def save(folder: Path, kind: str, state: State, overwrite: bool = False) -> None:
    check_target(folder, Outputs(overwrite=overwrite))
    folder = folder.resolve()
    with scratch_beside(folder) as staging:
        staging.mkdir()
        data, arrays = staging / "data.json", staging / "arrays.safetensors"
        data.write_bytes(json.dumps(state.data).encode())
        safetensors.numpy.save_file(
            {name: np.ascontiguousarray(array) for name, array in state.arrays.items()}, arrays
        )
        shutil.copymode(data, arrays)  # safetensors makes its files private
        files = {"data": _name_after_content(data), "arrays": _name_after_content(arrays)}
        if state.library:
            with closing(sqlite3.connect(staging / "library.sqlite")) as copy:
                state.library.backup(copy)
            files["library"] = _name_after_content(staging / "library.sqlite")
        version = FORMAT_VERSION if state.library else 1
        manifest = {"format": FORMAT, "version": version, "kind": kind, "files": files}
        (staging / MANIFEST).write_bytes(json.dumps(manifest | state.about, indent=1).encode())
        for path in staging.iterdir():
            with path.open("r+b") as file:
                os.fsync(file.fileno())
        if not folder.exists():
            staging.rename(folder)
            return
        for name in (*files.values(), MANIFEST):
            (staging / name).replace(folder / name)
        for path in folder.iterdir():
            if _DATA_FILE.fullmatch(path.name) and path.name not in files.values():
                with suppress(PermissionError):  # Windows keeps a library that a server has open
                    path.unlink()


def model_files(source: object) -> list[Path]:
    """If this names a folder, those of its files that belong to a model, even a damaged one."""
    if not (isinstance(source, str | os.PathLike) and os.path.isdir(source)):
        return []
    folder = Path(source)
    data = [path for path in folder.iterdir() if _DATA_FILE.fullmatch(path.name)]
    try:
        is_model = data or json.loads((folder / MANIFEST).read_bytes())["format"] == FORMAT
    except (OSError, ValueError, LookupError, TypeError):
        return []
    return [*data, folder / MANIFEST] if is_model else []


@contextmanager
def opened(folder: Path, kind: str, *, with_arrays: bool = True) -> Iterator[State]:
    """A saved state. Failing to rebuild a model from it is reported as damage."""
    if not (folder / MANIFEST).is_file():
        problem = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        raise QuizmindError(
            f"{folder}: not a model ({problem}). Give the --out folder of a training."
        )
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] != FORMAT:
            raise ValueError(f"{MANIFEST} belongs to another program")
        if manifest["version"] > FORMAT_VERSION:
            raise QuizmindError(
                f"{folder}: the model has format version {manifest['version']}, and this quizmind "
                f"reads up to {FORMAT_VERSION}. Upgrade quizmind."
            )
        if manifest["kind"] != kind:
            raise QuizmindError(
                f"{folder}: this is a model for {manifest['kind']}, not for {kind}. "
                "`quizmind exam` takes exam models, and the other commands tossup models."
            )
        files = manifest["files"]
        state = State(manifest, json.loads(_checked(folder, files["data"]).read_bytes()))
        if with_arrays:  # read, since mapping doubles the peak
            state.arrays = safetensors.numpy.load_file(
                _checked(folder, files["arrays"]), backend="pread"
            )
        if "library" in files:
            state.library = read_only(_checked(folder, files["library"]))
        yield state
    except (OSError, ValueError, LookupError, TypeError, RuntimeError, sqlite3.Error) as error:
        cause = f"no {error}" if isinstance(error, KeyError) else str(error).partition("\n")[0]
        raise QuizmindError(
            f"{folder}: the model is damaged ({cause}). Copy it again, or train it again."
        ) from error


def read_only(path: Path) -> sqlite3.Connection:
    """A finished database. It may be a stranger's, so nothing in its schema is allowed to run."""
    address = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
    database = sqlite3.connect(address, uri=True, check_same_thread=False)
    database.execute("PRAGMA trusted_schema = OFF")
    database.execute("SELECT count(*) FROM sqlite_master").fetchone()
    return database


def fingerprint(texts: Iterable[str]) -> str:
    """What a manifest records of the training data."""
    digest = hashlib.sha256()
    for text in texts:
        digest.update(f"{text}\0".encode(errors="replace"))
    return digest.hexdigest()


def short_hash(text: str) -> int:
    """64 bits by which a model recognises a training question without keeping its text."""
    return int.from_bytes(hashlib.sha256(f"{text}\0".encode(errors="replace")).digest()[:8])


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _name_after_content(path: Path) -> str:
    return path.rename(path.with_stem(f"{path.stem}-{_digest(path)}")).name


def _checked(folder: Path, name: str) -> Path:
    named = _DATA_FILE.fullmatch(name)
    if not named or not (folder / name).is_file():
        raise ValueError(f"{name} is missing")
    if _digest(folder / name) != named[1]:
        raise ValueError(f"{name} has changed since it was saved")
    return folder / name
