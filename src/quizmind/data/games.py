"""MODAQ's games, each joined to the packet that was read in it."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache, cached_property
from pathlib import Path

from quizmind.data.filters import Filters
from quizmind.data.folds import Sources, gather
from quizmind.data.game_packets import packet_for, read_packet, round_name
from quizmind.data.sources import Listing
from quizmind.errors import QuizmindError
from quizmind.formats.packets.modaq_words import likeliest_counting
from quizmind.formats.packets.qbj import Match, MatchQuestion, Seat, is_game, read_match
from quizmind.formats.readers import read_file
from quizmind.questions import Buzz, Question, Tossup
from quizmind.rules.read_aloud import ReadAloud
from quizmind.runtime import progress
from quizmind.runtime.files import suffix
from quizmind.runtime.places import Source
from quizmind.text.words import fold

_MOST_DEAD = 3  # tossups in a row, at the end of a game that was played out
_MOST_MISFITS = 2
_OVERRUN = 2  # words past the end that another copy of a packet can account for


@dataclass(frozen=True)
class Heard:
    """One tossup in one room."""

    number: int  # in the packet
    tossup: Tossup
    seats: list[Seat]
    buzzes: list[tuple[Seat, Buzz]]
    recorded: list[str]  # the buzzes as the game has them, whatever the packet

    @property
    def room(self) -> tuple[Buzz, ...]:
        return tuple(buzz for _, buzz in self.buzzes)

    @cached_property
    def reading(self) -> ReadAloud:
        return ReadAloud(self.tossup.text)


@dataclass(frozen=True)
class Game:
    name: str  # of its file, with its folder if another has the same
    round: str  # and packet, as the game names them
    saved: datetime
    tossups: list[Heard]

    @property
    def teams(self) -> list[str]:
        return list(dict.fromkeys(seat.team for seat in self.seats))

    @cached_property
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
    read = cache(read_packet)
    is_one_round = len(set(map(round_name, matches.values()))) == 1
    names = Counter(path.name for path in games)
    joined = []
    for path, match in progress.track(matches.items(), "Reading games", len(matches)):
        packet = packet_for(path, match, packets, is_one_round)
        name = path.name if names[path.name] == 1 else f"{path.resolve().parent.name}/{path.name}"
        saved = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        joined.append(
            Game(name, round_name(match), saved, _joined(path, match, packet, read(packet)))
        )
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
        rooms[heard.tossup].append(heard.room)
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


def _joined(path: Path, match: Match, packet: Path, tossups: dict[int, Tossup]) -> list[Heard]:
    remedy = "Give the packet that was read in this game."
    questions = _played(path, match)
    if lacking := [q.tossup_number for q in questions if q.tossup_number not in tossups]:
        raise QuizmindError(
            f"{path}, tossup {lacking[0]}: {packet.name} has no such tossup. {remedy}"
        )
    counting, misfits = likeliest_counting(
        (tossups[question.tossup_number].text, buzz.buzz_position.word_index, buzz.result.value)
        for question in questions
        for buzz in question.buzzes
    )
    heard = []
    for question in questions:
        number, buzzes, recorded = question.tossup_number, [], []
        places = counting.of(tossups[number].text).places
        for buzz in question.buzzes:
            index, points = buzz.buzz_position.word_index, buzz.result.value
            # MODAQ lists a wrong buzz on a tossup that was thrown out under its replacement.
            may_be_elsewhere = question.replacement_tossup_question and points <= 0
            if index >= len(places) + _OVERRUN and not may_be_elsewhere:
                raise QuizmindError(
                    f"{path}, tossup {number}: there is a buzz at word {index + 1}, "
                    f"but it has {len(places) - 1} words in {packet.name}. {remedy}"
                )
            buzzes.append((buzz.seat, Buzz(places[min(index, len(places) - 1)], points)))
            recorded.append(f"{index} {fold(buzz.player.name)}")
        heard.append(Heard(number, tossups[number], match.seats_at(question), buzzes, recorded))
    if misfits > _MOST_MISFITS:
        progress.warn(
            f"{path}: the points of {misfits} buzzes don't fit their places in {packet.name}. "
            "If that is the wrong packet, import the game again with the right one"
        )
    return heard
