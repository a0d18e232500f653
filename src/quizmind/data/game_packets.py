"""Finding the packet that was read in a game, and numbering its tossups as MODAQ does."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from quizmind.errors import QuizmindError
from quizmind.formats.packets.qbj import Match, is_game
from quizmind.formats.readers import read_file
from quizmind.formats.remarks import Remark, warn_of
from quizmind.questions import Tossup
from quizmind.runtime import progress
from quizmind.runtime.files import suffix
from quizmind.text.words import words

# A packet that was read in MODAQ is one of the first two, so those are the surest copies.
_PACKETS = (".json", ".docx", ".jsonl", ".pdf", ".txt", ".md", ".html", ".csv", ".xlsx")


def packet_for(path: Path, match: Match, packets: Sequence[Path], is_one_round: bool) -> Path:
    """By the name that the game gives it, or failing that by its number."""
    beside = [file for file in path.parent.iterdir() if suffix(file) in _PACKETS]
    name = match.packets or ""
    for files in (packets, [] if packets else beside):
        if named := [
            file for file in files if _key(file.name) == _key(name) != "" and not is_game(file)
        ]:
            return _surest(path, named)
    if missing := [file for file in packets if not file.exists()]:
        raise QuizmindError(f"{missing[0]}: there is no such file. Check the name.")
    number = _number(name) if name else match.round
    readable = [file for file in packets if suffix(file) in _PACKETS]
    fitting = [
        file for file in readable if number is not None and _number(_key(file.name)) == number
    ]
    if (
        not fitting
        and len(packets) == 1
        and is_one_round
        and not (name and number and _number(_key(packets[0].name)))
    ):
        fitting = list(packets)
    if not fitting:
        wanted = (
            f'its packet, "{name}", isn\'t among the files'
            if name
            else "it doesn't name its packet"
        )
        remedy = (
            "Give that file too, under that name."
            if name
            else "Give this game and its packet alone."
        )
        raise QuizmindError(f"{path}: {wanted}. {remedy}")
    packet = _surest(path, fitting)
    if name:
        progress.warn(f'{path}: taking {packet.name} for its packet, "{name}"')
    return packet


def _surest(game: Path, packets: Sequence[Path]) -> Path:
    """Two tournaments may each have a "Round 1". Then the one in the nearest folder is meant."""

    def distance(packet: Path) -> tuple[int, int]:
        shared = set(game.resolve().parents) & set(packet.resolve().parents)
        return -len(shared), (*_PACKETS, suffix(packet)).index(suffix(packet))

    best, *others = sorted(packets, key=distance)
    if others and distance(others[0]) == distance(best):
        raise QuizmindError(
            f"{game}: two files could be its packet, {best} and {others[0]}. Import one tournament at a time."
        )
    return best


def round_name(match: Match) -> str:
    return _key(match.packets) if match.packets else str(match.round or "")


def _key(name: str) -> str:
    ending = suffix(Path(name))
    bare = name.lower().removesuffix(".gz").removesuffix(ending) if ending in _PACKETS else name
    return " ".join(words(bare))


def _number(name: str) -> int | None:
    """A packet's number, if its name has just one that isn't a year."""
    numbers = re.findall(r"(?<!\d)\d{1,2}(?!\d)", name)
    return int(numbers[0]) if len(numbers) == 1 else None


def read_packet(path: Path) -> dict[int, Tossup]:
    """By MODAQ's numbers, which are places in the packet. A tossup that can't be read keeps its place."""
    remarks: list[Remark] = []
    tossups = [
        replace(q, set=q.set or path.stem, rooms=())
        for q in read_file(path, remarks)
        if isinstance(q, Tossup)
    ]
    warn_of(path, remarks)
    places = [re.search(r"(?:tossup|question) (\d+)$", tossup.place) for tossup in tossups]
    numbers = [int(place[1]) for place in places if place]
    is_numbered = len(set(numbers)) == len(tossups) and numbers == sorted(numbers)
    return dict(zip(numbers, tossups, strict=True) if is_numbered else enumerate(tossups, 1))
