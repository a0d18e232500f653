"""Downloading a data set into the user's cache."""

import hashlib
import json
import re
import shutil
import zipfile
import zlib
from collections.abc import Sequence
from difflib import get_close_matches
from fnmatch import fnmatch
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from quizmind import progress, store
from quizmind.datasets import DATASETS, Dataset, dataset_folder
from quizmind.errors import QuizmindError
from quizmind.files import check_size, write_bytes
from quizmind.transfers import Client


def fetch(name: str, sets: Sequence[str] = (), mirror: str | None = None) -> Path:
    """Returns the set's folder. ``sets`` picks among qbreader's; ``mirror`` replaces the host."""
    if name not in DATASETS:
        raise QuizmindError(f"there is no data set {name!r}. Use one of {', '.join(DATASETS)}.")
    dataset, folder, client = DATASETS[name], dataset_folder(name), Client()
    if sets and not dataset.api:
        raise QuizmindError(f"{name} comes whole. Only qbreader takes the names of sets.")

    def address(url: str) -> str:
        return mirror.rstrip("/") + urlsplit(url).path if mirror else url

    if dataset.api:
        _fetch_packets(client, address(dataset.api), sets, folder)
    elif not folder.exists():
        # The folder appears only once it is whole.
        scratch = folder.with_name(f".{name}")
        whole = scratch / "whole"
        whole.mkdir(parents=True, exist_ok=True)
        for file_name, url in dataset.files.items():
            client.download(address(url), scratch / file_name)
        if dataset.archive:
            client.download(address(dataset.archive), scratch / f"{name}.zip")
            _extract(dataset, scratch / f"{name}.zip", whole)
        for file_name in dataset.files:
            (scratch / file_name).replace(whole / file_name)
        whole.rename(folder)
        shutil.rmtree(scratch)
    return folder


def _extract(dataset: Dataset, path: Path, folder: Path) -> None:
    """Members go under names of ours, so nothing in an archive chooses where it lands."""
    try:
        with path.open("rb") as file:
            if dataset.sha256 and hashlib.file_digest(file, "sha256").hexdigest() != dataset.sha256:
                raise ValueError("its checksum is wrong")
        with zipfile.ZipFile(path) as archive:
            for name, pattern in dataset.members.items():
                found = [
                    item
                    for item in archive.infolist()
                    if fnmatch(f"/{item.filename}", f"*/{pattern}")
                ]
                if not found:
                    raise ValueError(f"it has no {pattern}")
                check_size(path, found[0].file_size)
                (folder / name).parent.mkdir(exist_ok=True)
                with archive.open(found[0]) as source, (folder / name).open("wb") as target:
                    shutil.copyfileobj(source, target)
    except (ValueError, zipfile.BadZipFile, zlib.error) as error:
        path.unlink()
        raise QuizmindError(
            f"{path.name}: the download isn't what was expected ({error}). Fetch it again."
        ) from error


def _fetch_packets(client: Client, api: str, names: Sequence[str], folder: Path) -> None:
    known = _field(client.json(f"{api}/set-list"), "setList", list, api)
    spelled = {name.casefold(): name for name in known}
    for name in names:
        if name.casefold() not in spelled:
            near = get_close_matches(name, known, 3, 0)
            raise QuizmindError(
                f'qbreader has no set "{name}". The nearest are: {"; ".join(near)}.'
            )
    chosen = [spelled[name.casefold()] for name in names] or known
    for name in progress.track(chosen, "Downloading sets", len(chosen)):
        safe = re.sub(r"[^\w ]+", "-", name)[:80]
        set_folder = folder / f"{safe} {store.fingerprint([name])[:6]}"
        count = _field(client.json(f"{api}/num-packets", setName=name), "numPackets", int, api)
        for number in range(1, count + 1):
            target = set_folder / f"{number:02}.json"
            if not target.exists() and (
                packet := client.json(f"{api}/packet", setName=name, packetNumber=number)
            ):
                write_bytes(target, json.dumps(packet).encode())


def _field(reply: Any, name: str, kind: type, api: str) -> Any:
    if not isinstance(reply, dict) or not isinstance(reply.get(name), kind):
        raise QuizmindError(
            f"{api}: the reply has no {name}, so the service may have changed. Try later."
        )
    return reply[name]
