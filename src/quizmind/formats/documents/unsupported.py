"""Kinds of file that aren't read, each with its remedy."""

from pathlib import Path

from quizmind.errors import UnsupportedFile
from quizmind.runtime.files import suffix

_SAVE_AS = {".doc": ".docx", ".rtf": ".docx", ".odt": ".docx", ".pages": ".docx"}
_SAVE_AS |= {".xls": ".xlsx", ".ods": ".xlsx", ".numbers": ".xlsx"}
_PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".gif", ".heic")


def refuse_other_formats(path: Path) -> None:
    kind = suffix(path)
    if kind in _SAVE_AS:
        remedy = f"Open it in Microsoft Office or LibreOffice, and save it as {_SAVE_AS[kind]}."
    elif kind in _PICTURES:
        remedy = "For a picture or a scan, run OCR on it, and give the text."
    elif kind == ".qbj":
        remedy = (
            "They hold a game's buzzes: give one with its packet to `history --import` or `replay`."
        )
    elif kind == ".bson":
        name = path.name.partition(".")[0]
        remedy = (
            f"Take the backup's {name}.json, or make it with MongoDB's "
            f"`bsondump --outFile={name}.json {name}.bson`."
        )
    else:
        return
    if path.exists():
        raise UnsupportedFile(f"{path}: {kind} files can't be read. {remedy}")
