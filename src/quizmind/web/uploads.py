"""Files sent to and from the page. Uploads are kept in memory for as long as the server runs."""

import mimetypes
import re
import tempfile
import threading
import uuid
from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from fastapi import HTTPException, Response

from quizmind.errors import QuizmindError
from quizmind.formats.account import account
from quizmind.formats.readers import read_file
from quizmind.formats.remarks import Remark
from quizmind.questions import Question
from quizmind.runtime import progress

Content = TypeVar("Content")

_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)", re.IGNORECASE)  # on Windows


def safe_name(name: str, longest: int = 60) -> str:
    """One that stays in its folder, and that every system accepts."""
    safe = re.sub(r"[^\w .()-]", "_", name)[-longest:].strip(". ") or "upload"
    return f"_{safe}" if _DEVICE.match(safe) else safe


def download(content: bytes | str, name: str) -> Response:
    saving = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return Response(content, media_type=kind, headers=saving)


def read_upload(
    name: str, content: bytes, reader: Callable[[Path], Content]
) -> tuple[Content, list[str]]:
    """What the reader makes of the file, and its warnings."""
    safe = safe_name(name)
    with tempfile.TemporaryDirectory() as folder, progress.collected_warnings() as warnings:
        path = Path(folder, safe)
        path.write_bytes(content)
        try:
            found = reader(path)
        except QuizmindError as error:
            raise QuizmindError(str(error).replace(str(path), safe)) from error
    return found, [warning.replace(str(path), safe) for warning in warnings]


class Latest(Generic[Content]):
    """The last few things of one kind, under keys that can't be guessed."""

    def __init__(self, what: str, size: int = 20) -> None:
        self._what, self._size = what, size
        self._items: OrderedDict[str, Content] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, item: Content) -> str:
        key = uuid.uuid4().hex
        with self._lock:
            self._items[key] = item
            if len(self._items) > self._size:
                self._items.popitem(last=False)
        return key

    def __getitem__(self, key: str) -> Content:
        with self._lock:
            if key not in self._items:
                raise HTTPException(
                    404, f"The server no longer has that {self._what}. Start again."
                )
            self._items.move_to_end(key)
            return self._items[key]


def read_questions(name: str, content: bytes) -> tuple[list[Question], dict[str, Any]]:
    """A file's questions, and the account of them that the page shows."""
    (questions, read), warnings = read_upload(name, content, questions_and_account)
    return questions, read | {"warnings": warnings}


def questions_and_account(path: Path) -> tuple[list[Question], dict[str, Any]]:
    remarks: list[Remark] = []
    questions = read_file(path, remarks)
    return questions, account(path, questions, remarks) | {"warnings": []}
