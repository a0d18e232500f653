"""Users' files as bytes or text, within the size limit, and output that is never half written."""

import gzip
import io
import os
import uuid
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from quizmind.errors import QuizmindError, UnsupportedFile

LARGEST_FILE = 1 << 30  # bytes, packed or unpacked
LARGEST_DOCUMENT = 200 << 20  # for Word, Excel, PDF and XML files, which take more memory to read

_CHUNK = 1 << 22
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def suffix(path: Path) -> str:
    """The ending that names the format: ".json" for "a.JSON.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    """The file's content, unpacked if it is gzipped."""
    try:
        check_size(path, path.stat().st_size, limit)
        content = path.read_bytes()
        if content.startswith(b"\x1f\x8b"):
            # Measured first, so that a file past the limit never fills the memory.
            with gzip.open(path) as file:
                while file.read(_CHUNK):
                    check_size(path, file.tell(), limit)
            content = gzip.decompress(content)
    except FileNotFoundError as error:
        raise QuizmindError(f"{path}: there is no such file. Check the name.") from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise QuizmindError(
            f"{path}: the gzip data is damaged or cut short. Copy it again."
        ) from error
    except OSError as error:
        raise QuizmindError(f"{path}: can't be read ({error.strerror}).") from error
    return content


def read_archive(path: Path) -> bytes:
    """A Word or Excel file's content, once its zip archive is known to be sound and in bounds."""
    content = read_bytes(path, LARGEST_DOCUMENT)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_size(path, sum(item.file_size for item in archive.infolist()), LARGEST_DOCUMENT)
            if archive.testzip():
                raise zipfile.BadZipFile
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise QuizmindError(
            f"{path}: it is damaged, locked with a password, or in an old format under a new "
            f"name. Open it, and save it as {suffix(path)} without a password."
        ) from error
    return content


def read_text(path: Path) -> str:
    """The file's text, with plain line feeds and spaces."""
    from charset_normalizer import from_bytes

    match = from_bytes(
        read_bytes(path), cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise UnsupportedFile(f"{path}: this isn't text. Save it as UTF-8.")
    return (
        str(match)
        .removeprefix("\ufeff")
        .replace("\r\n", "\n")
        .replace("\r", "\n")
        .replace("\xa0", " ")
    )


def check_size(path: Path, size: int, limit: int = LARGEST_FILE) -> None:
    if size > limit:
        raise QuizmindError(
            f"{path}: it holds more than the limit of {limit >> 20:,} MB. "
            "Split it into smaller files."
        )


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse, before any long work, to write over a folder or one of the inputs."""
    if path.is_dir() or path.resolve() in [given.resolve() for given in inputs]:
        raise QuizmindError(f"{path}: this is a folder or one of the inputs. Choose another name.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of ``path`` once the block has finished."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex[:8]}.{path.name}")
    try:
        yield scratch
        os.replace(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)
