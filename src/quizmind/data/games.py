"""MODAQ's games, each joined to the packet that was read in it."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache, cached_property
from pathlib import Path

from quizmind.data.filters import Filters
from quizmind.data.folds import Sources, gather
from quizmind.data.sources import Listing
from quizmind.errors import QuizmindError
from quizmind.formats.packets.modaq_words import likeliest_counting
from quizmind.formats.packets.qbj import Match, MatchQuestion, Seat, is_game, read_match
from quizmind.formats.readers import read_file
from quizmind.formats.remarks import Remark, warn_of
from quizmind.questions import Buzz, Question, Tossup
from quizmind.rules.read_aloud import ReadAloud
from quizmind.runtime import progress
from quizmind.runtime.files import suffix
from quizmind.runtime.places import Source
from quizmind.text.words import words

# A packet that was read in MODAQ is one of the first two, so those are the surest copies.
_PACKETS = (".json", ".docx", ".jsonl", ".pdf", ".txt", ".md", ".html", ".csv", ".xlsx")
_MOST_DEAD = 3  # tossups in a row, at the end of a game that was played out
_OVERRUN = 2  # words past the end that another copy of a packet can account for


@dataclass(frozen=True)
class Heard:
    """One tossup in one room."""

    number: int  # in the packet
    tossup: Tossup
    seats: list[Seat]
    buzzes: list[tuple[Seat, Buzz]]

    @cached_property
    def reading(self) -> ReadAloud:
        return ReadAloud(self.tossup.text)


@dataclass(frozen=True)
class Game:
    name: str  # of its file
    saved: datetime
    tossups: list[Heard]

    @property
    def seats(self) -> list[Seat]:
        return list(dict.fromkeys(seat for heard in self.tossups for seat in heard.seats))


def read_games(sources: Iterable[Source]) -> list[Game]:
    """From games and packets in any order, or folders of them."""
    given = list(sources)
    games, packets = _sorted_out(given)
    if not games:
        raise QuizmindError(
            f"{given[0]}: there is no game there. Give MODAQ's .qbj files, with their packets."
        )
    matches = {path: read_match(path) for path in games}
    read = cache(_read_packet)
    is_one_round = len({_key(match.packets or "") for match in matches.values()}) == 1
    joined = []
    for path, match in progress.track(matches.items(), "Reading games", len(matches)):
        packet = _packet_for(path, match, packets, is_one_round)
        joined.append(_joined(path, match, packet, read(packet)))
    return joined


def recorded_games(
    sources: Sources, filters: Filters | None = None
) -> tuple[list[Tossup], list[Game]]:
    """Tossups with their rooms, and MODAQ's games among those rooms."""
    games, others = _games_apart(sources)
    tossups = gather([*others, *_with_rooms(games)], Tossup, None, filters=filters)
    played = [tossup for tossup in tossups if tossup.rooms]
    if not played:
        raise QuizmindError(
            f"{tossups[0].place}: there are no recorded buzzes. Add MODAQ's .qbj files, or give "
            'each tossup "rooms": a list of games, each a list of {"word": 57, "points": 10}.'
        )
    if len(played) < len(tossups):
        progress.warn(f"leaving out {len(tossups) - len(played):,} tossups without recorded buzzes")
    return played, games


def _games_apart(sources: Sources) -> tuple[list[Game], list[Source | Question]]:
    """The games among some sources, and the sources that are neither games nor their packets."""
    given = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    named = [source for source in given if not isinstance(source, Question)]
    if not _sorted_out(named)[0]:
        return [], list(given)
    games = read_games(named)
    return games, [source for source in given if isinstance(source, Question) or _has_rooms(source)]


def _with_rooms(games: Sequence[Game]) -> list[Tossup]:
    """Each tossup once, with a room for every game that heard it."""
    rooms = defaultdict(list)
    for heard in (heard for game in games for heard in game.tossups):
        rooms[heard.tossup].append(tuple(buzz for _, buzz in heard.buzzes))
    return [replace(tossup, rooms=tuple(own)) for tossup, own in rooms.items()]


def _has_rooms(source: Source) -> bool:
    path = Path(source)
    if suffix(path) not in (".json", ".jsonl") or is_game(path):
        return False
    return any(isinstance(question, Tossup) and question.rooms for question in read_file(path, []))


def _sorted_out(sources: Sequence[Source]) -> tuple[list[Path], list[Path]]:
    """The games' files, and those that could be packets."""
    files = list(dict.fromkeys(path for source in sources for path in Listing.of(source).files))
    games = list(filter(is_game, files))
    return games, [path for path in files if path not in games]


def _packet_for(path: Path, match: Match, packets: Sequence[Path], is_one_round: bool) -> Path:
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
            f"{game}: its packet could be {best} or {others[0]}. Give only one of them."
        )
    return best


def _key(name: str) -> str:
    ending = suffix(Path(name))
    bare = name.lower().removesuffix(".gz").removesuffix(ending) if ending in _PACKETS else name
    return " ".join(words(bare))


def _number(name: str) -> int | None:
    """A packet's number, if its name has just one that isn't a year."""
    numbers = re.findall(r"(?<!\d)\d{1,2}(?!\d)", name)
    return int(numbers[0]) if len(numbers) == 1 else None


def _read_packet(path: Path) -> dict[int, Tossup]:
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


def _played(path: Path, match: Match) -> list[MatchQuestion]:
    """MODAQ lists all of a game's tossups, even if it was stopped early."""
    listed = match.match_questions
    last = max((at for at, question in enumerate(listed, 1) if question.buzzes), default=0)
    if not last:
        raise QuizmindError(
            f"{path}: nobody buzzed in this game. Export it again once it is played."
        )
    if len(listed) - last <= _MOST_DEAD:
        return listed
    progress.warn(f"{path}: nobody buzzed after tossup {last}, so the game is taken to end there")
    return listed[:last]


def _joined(path: Path, match: Match, packet: Path, tossups: dict[int, Tossup]) -> Game:
    remedy = "Give the packet that was read in this game."
    questions = _played(path, match)
    if lacking := [q.tossup_number for q in questions if q.tossup_number not in tossups]:
        raise QuizmindError(
            f"{path}, tossup {lacking[0]}: {packet.name} has no such tossup. {remedy}"
        )
    counting = likeliest_counting(
        (tossups[q.tossup_number].text, buzz.buzz_position.word_index, buzz.result.value)
        for q in questions
        for buzz in q.buzzes
    )
    heard = []
    for question in questions:
        tossup, buzzes = tossups[question.tossup_number], []
        places = counting.of(tossup.text).places
        for buzz in question.buzzes:
            index = buzz.buzz_position.word_index
            if index >= len(places) + _OVERRUN:
                raise QuizmindError(
                    f"{path}, tossup {question.tossup_number}: there is a buzz at word {index + 1}, "
                    f"but it has {len(places) - 1} words in {packet.name}. {remedy}"
                )
            buzzes.append((buzz.seat, Buzz(places[min(index, len(places) - 1)], buzz.result.value)))
        heard.append(Heard(question.tossup_number, tossup, match.seats_at(question), buzzes))
    return Game(path.name, datetime.fromtimestamp(path.stat().st_mtime, UTC), heard)
