"""Wikipedia's articles as people can get them, read a little at a time since dumps are huge.

That is QANTA's wiki_lookup.json, Hugging Face's Parquet files, JSON Lines, and WikiExtractor's output.
"""

import bz2
import gzip
import html
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from quizmind.errors import QuizmindError
from quizmind.runtime import progress
from quizmind.runtime.files import suffix

_HEAD = 1 << 20  # bytes that show what a file is
_CHUNK = 1 << 20  # characters
_LONGEST_RECORD = 20 << 20
_PARQUET = b"PAR1"  # at both ends of a file
_PARQUET_ROWS = 256
_HAS_ARTICLES = re.compile(
    r'\s*[\[{](?=.*?"title"\s*:)(?=.*?"text"\s*:)(?!.*?"lessonName")', re.I | re.S
)
_LOOKUP = re.compile(r'\s*\{(?=\s*"(?:[^"\\]|\\.)*"\s*:\s*\{[^{}]*?"(?:title|text)"\s*:)', re.I)
_DOCUMENT = re.compile(r'\s*<doc id="[^"]*"[^\n]* title="(.*)">\s*')
_XML_DUMP = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<mediawiki\b")
_BETWEEN = re.compile(r"[\s,:\[\]}]*")
_DAMAGE = (OSError, EOFError, zlib.error)
_LONGEST_HEADING = 12  # words


class Article(NamedTuple):
    title: str
    text: str

    def paragraphs(self) -> Iterator[str]:
        """Without the title and the headings, which stand on lines of their own."""
        lines = [line for line in map(str.strip, self.text.split("\n")) if line]
        lines = lines[1:] if html.unescape(lines[0]).replace("_", " ") == self.title else lines
        for line in lines:
            is_heading = line.count(" ") < _LONGEST_HEADING and line[-1] not in '.?!"”)'
            if len(lines) == 1 or not is_heading:
                yield line


def is_wikipedia(path: Path) -> bool:
    return _reader_of(path) is not None


def _reader_of(path: Path) -> Callable[[Path], Iterator[dict[str, Any]]] | None:
    """By its content, since WikiExtractor's files have no endings."""
    try:
        with _unpacked(path) as file:
            head = file.read(_HEAD)
    except _DAMAGE:
        return None  # the usual readers say what is wrong
    text = head.decode(json.detect_encoding(head), "replace")
    if text.startswith("version https://git-lfs"):
        raise QuizmindError(f"{path}: this is only Git's pointer to the file. Run `git lfs pull`.")
    if _XML_DUMP.match(text):
        raise QuizmindError(
            f"{path}: XML dumps can't be read. Run WikiExtractor on it, and give its folder."
        )
    if head.startswith(_PARQUET) or suffix(path) == ".parquet":
        return _parquet_rows
    if _DOCUMENT.fullmatch(text.lstrip().partition("\n")[0]):
        return _documents
    return _json_objects if _HAS_ARTICLES.match(text) else None


def articles(path: Path) -> Iterator[Article]:
    """Redirects, and other records without a title or without text, are counted and left out."""
    left_out = 0
    for record in (_reader_of(path) or _json_objects)(path):
        fields = {name.lower(): value for name, value in record.items()}
        title, text = fields.get("title"), fields.get("text")
        name = " ".join(html.unescape(str(title)).replace("_", " ").split())
        if (
            isinstance(title, str | int)
            and isinstance(text, str)
            and name
            and text.strip() not in ("", title)
        ):
            yield Article(name, text)
        else:
            left_out += 1
    if left_out:
        progress.warn(
            f"{path}: left out {progress.counted(left_out, 'record')} with no title or no text"
        )


def _unpacked(path: Path) -> IO[bytes]:
    with path.open("rb") as file:
        start = file.read(3)
    opener = gzip.open if start.startswith(b"\x1f\x8b") else bz2.open if start == b"BZh" else open
    return cast(IO[bytes], opener(path, "rb"))


def _parquet_rows(path: Path) -> Iterator[dict[str, Any]]:
    from arro3.io import read_parquet

    damaged = QuizmindError(f"{path}: the Parquet file is damaged or cut short. Download it again.")
    with path.open("rb") as file:  # the library would panic, in many lines
        file.seek(max(path.stat().st_size - len(_PARQUET), 0))
        if file.read() != _PARQUET:
            raise damaged
    try:
        batches = read_parquet(path, batch_size=_PARQUET_ROWS)
        columns = {name.lower(): name for name in batches.schema.names}
        if not {"title", "text"} <= columns.keys():
            raise QuizmindError(
                f"{path}: its columns are {', '.join(columns.values())}. Notes in Parquet need "
                '"title" and "text", as Wikipedia\'s have.'
            )
        for batch in batches:
            titles, texts = (batch.column(columns[name]).to_pylist() for name in ("title", "text"))
            yield from ({"title": a, "text": b} for a, b in zip(titles, texts, strict=True))
    except QuizmindError:
        raise
    except Exception as error:  # which is all that the library raises
        raise damaged from error


def _json_objects(path: Path) -> Iterator[dict[str, Any]]:
    """The objects on its lines, in its list or under its keys."""
    with _as_text(path) as text:
        yield from _scanned(text, path)


def _documents(path: Path) -> Iterator[dict[str, Any]]:
    """WikiExtractor's own layout, with each article between <doc> and </doc>."""
    title = ""
    lines: list[str] = []
    with _as_text(path) as text:
        for line in text:
            if line.startswith("</doc>"):
                yield {"title": title, "text": "".join(lines)}
                title = ""
            elif opening := _DOCUMENT.fullmatch(line):
                title, lines = opening[1], []
            else:
                lines.append(line)
        if title:
            raise EOFError


@contextmanager
def _as_text(path: Path) -> Iterator[IO[str]]:
    try:
        with _unpacked(path) as file:
            encoding = json.detect_encoding(file.read(4))
        with io.TextIOWrapper(_unpacked(path), encoding) as text:
            yield text
    except UnicodeError as error:
        raise QuizmindError(f"{path}: this isn't Unicode. Save it as UTF-8.") from error
    except _DAMAGE as error:
        raise QuizmindError(f"{path}: it is damaged or cut short. Download it again.") from error


def _scanned(file: IO[str], path: Path) -> Iterator[dict[str, Any]]:
    decoder, text, line = json.JSONDecoder(strict=False), file.read(_CHUNK), 1
    position = opening.end() if (opening := _LOOKUP.match(text)) else 0
    while True:
        position = cast(re.Match[str], _BETWEEN.match(text, position)).end()
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:  # most often, the rest is yet to be read
            line += text.count("\n", 0, position)
            text, more, position = text[position:], file.read(_CHUNK), 0
            if not text and not more:
                return
            if not more or len(text) > _LONGEST_RECORD:
                raise QuizmindError(
                    f"{path}, line {line}: the record that starts {text[:40]!r} isn't valid JSON, "
                    "or is cut short. Mend it, or download the file again."
                ) from error
            text += more
        else:
            if isinstance(value, dict):
                yield value
