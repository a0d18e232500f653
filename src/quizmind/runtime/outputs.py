"""The one rule for what a command may write over.

An input is never replaced. Another file is replaced only if it is an earlier report, model or
study, if it would come out the same, or if the user gives --overwrite.
"""

import codecs
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from quizmind.errors import QuizmindError
from quizmind.runtime.files import write_bytes
from quizmind.runtime.places import locate

REPORT_MARK = "quizmind-generated report"  # in the metadata of pages, pictures and decks
AUDIT_COLUMNS = ["id", "question", "key", "chosen", "answer", "probabilities", "flags", "evidence"]
CHECK_COLUMNS = ["packet", "question", "kind", "detail"]
PREDICTION_COLUMNS = ["id", "position", "guess", "confidence", "buzz", "verdict", "points"]
STUDY_LIST = Path("runs", "written.json")  # the files that a study has put in its folder

_MARKED_FORMATS = (b"<!doctype html>", b"\x89PNG", b"<?xml", b"%PDF", b"PK")
_KNOWN_START = re.compile(
    f"{','.join(AUDIT_COLUMNS)}\r\n|{','.join(CHECK_COLUMNS)}\r\n|{','.join(PREDICTION_COLUMNS)},"
    r'|\{"id": ".*", "position": \d+, "guess": '.encode()
)
_SEARCHED = 1 << 16  # bytes at each end of a file; a PDF has its metadata last


class Outputs:
    def __init__(self, *inputs: object, overwrite: bool = False) -> None:
        """``inputs`` are a command's arguments: those that name files, folders or sets count."""
        self.overwrite = overwrite
        self._inputs = [locate(name) for name in _names(inputs)]

    def check(self, path: Path) -> None:
        """Refuse, before any long work, a place where a report can't or mustn't be written."""
        self.check_place(path)
        if _holds_something(path) and not is_report(path):
            if self._is_in_input_folder(path):
                raise _is_an_input(path)
            self.refuse(path, "isn't an earlier report")

    def check_place(self, path: Path) -> None:
        """The part of the rule that doesn't depend on what is written."""
        if path.exists() and not path.is_file():
            raise QuizmindError(f"{path}: this is a folder or a device. Give a file's name.")
        if any(_is_same(path, given) for given in self._inputs):
            raise _is_an_input(path)
        check_writable(path)

    def write(self, contents: Mapping[Path, bytes]) -> None:
        """Files with no mark to be known by, such as questions. If one is refused, none is written."""
        for path, content in contents.items():
            self.check_place(path)
            if not _holds_something(path) or is_report(path) or path.read_bytes() == content:
                continue
            # In an input folder, only an earlier output has nothing that the new one lacks.
            if self._is_in_input_folder(path) and not _lines(path.read_bytes()) <= _lines(content):
                raise _is_an_input(path)
            self.refuse(path, "would change")
        for path, content in contents.items():
            if content:
                write_bytes(path, content)
            else:
                path.unlink(missing_ok=True)

    def refuse(self, path: Path, reason: str) -> None:
        """Unless the user has allowed it."""
        if not self.overwrite:
            raise QuizmindError(
                f"{path}: this exists, and {reason}. Choose another name, or add --overwrite."
            )

    def _is_in_input_folder(self, path: Path) -> bool:
        inside = (file for given in self._inputs if given.is_dir() for file in given.rglob("*"))
        return any(_is_same(path, file) for file in inside)


def is_report(path: Path) -> bool:
    """Whether quizmind wrote this page, picture, deck, document, table of flags or file of predictions."""
    with path.open("rb") as file:
        start = file.read(_SEARCHED).removeprefix(codecs.BOM_UTF8)
        if not start.startswith(_MARKED_FORMATS):
            return bool(_KNOWN_START.match(start))
        file.seek(max(path.stat().st_size - _SEARCHED, 0))
        return REPORT_MARK.encode() in start + file.read()


def study_groups(folder: Path) -> dict[str, list[str]]:
    """The names of the files that studies have written in a folder, by what wrote them."""
    try:
        return dict(json.loads((folder / STUDY_LIST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def study_files(folder: Path) -> list[Path]:
    """Those files, and the subfolder of runs."""
    if not (folder / STUDY_LIST).is_file():
        return []
    names = [name for group in study_groups(folder).values() for name in group]
    return [folder / STUDY_LIST.parent, *(folder / name for name in names)]


def check_writable(path: Path) -> None:
    parent = next((above for above in path.resolve().parents if above.exists()), path)
    if not parent.is_dir() or not os.access(parent, os.W_OK):
        raise QuizmindError(f"{path}: can't write in {parent}. Choose another place.")


def _names(arguments: Iterable[object]) -> Iterator[str | os.PathLike[str]]:
    for argument in arguments:
        if isinstance(argument, str | os.PathLike):
            yield argument
        elif isinstance(argument, list | tuple):
            yield from _names(argument)


def _holds_something(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _is_same(first: Path, second: Path) -> bool:
    """Also through links, and in other letter case where the system ignores it."""
    return first.exists() and second.exists() and first.samefile(second)


def _lines(content: bytes) -> set[bytes]:
    return set(content.splitlines())


def _is_an_input(path: Path) -> QuizmindError:
    return QuizmindError(
        f"{path}: this is one of the inputs, which are never replaced. Choose another name."
    )
