"""One game, as MODAQ exports it in the Quiz Bowl Schema (.qbj)."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from quizmind.errors import QuizmindError
from quizmind.runtime.files import LARGEST_DOCUMENT, decoded, read_bytes, suffix

_LARGEST_JSON = 2 << 20  # bytes. A larger .json file holds questions, and isn't searched
_MATCH = re.compile(rb'"match_(?:questions|teams)"')
_REMEDY = "Export the game from MODAQ again, as QBJ."


class Seat(NamedTuple):
    team: str
    player: str


class Named(BaseModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


class Position(BaseModel):
    word_index: Annotated[int, Field(ge=0)]


class Result(BaseModel):
    value: Annotated[int, Field(ge=-1000, le=1000)]


class MatchBuzz(BaseModel):
    team: Named
    player: Named
    buzz_position: Position
    result: Result

    @property
    def seat(self) -> Seat:
        return Seat(self.team.name, self.player.name)


class Numbered(BaseModel):
    question_number: Annotated[int, Field(ge=1)]


class MatchQuestion(Numbered):
    tossup_question: Numbered | None = None
    replacement_tossup_question: Numbered | None = None
    buzzes: list[MatchBuzz] = []

    @property
    def tossup_number(self) -> int:
        """In the packet. After a tossup is thrown out, it runs ahead of the game's own count."""
        return (self.replacement_tossup_question or self.tossup_question or self).question_number


class Lineup(BaseModel):
    first_question: int
    players: list[Named]


class MatchPlayer(BaseModel):
    player: Named


class MatchTeam(BaseModel):
    team: Named
    match_players: list[MatchPlayer] = []
    lineups: list[Lineup] = []

    def seats_at(self, question: int) -> list[Seat]:
        begun = [lineup for lineup in self.lineups if lineup.first_question <= question]
        players = begun[-1].players if begun else [each.player for each in self.match_players]
        return [Seat(self.team.name, player.name) for player in players]


class Match(BaseModel):
    match_teams: list[MatchTeam] = []
    match_questions: Annotated[list[MatchQuestion], Field(min_length=1)]
    packets: Annotated[str, Field(coerce_numbers_to_str=True)] | None = (
        None  # the packet's file, without its ending
    )
    round: Annotated[int | None, Field(alias="_round")] = None

    def seats_at(self, question: MatchQuestion) -> list[Seat]:
        """Who heard a tossup: those in a lineup, and anyone else who buzzed on it."""
        lined_up = [s for team in self.match_teams for s in team.seats_at(question.question_number)]
        return list(dict.fromkeys([*lined_up, *(buzz.seat for buzz in question.buzzes)]))


def is_game(path: Path) -> bool:
    """Some programs save a game as .json."""
    if suffix(path) == ".json" and path.is_file() and path.stat().st_size < _LARGEST_JSON:
        return bool(_MATCH.search(path.read_bytes()))
    return suffix(path) == ".qbj"


def read_match(path: Path) -> Match:
    if not (content := read_bytes(path, LARGEST_DOCUMENT)):
        raise QuizmindError(f"{path}: the file is empty. {_REMEDY}")
    try:
        fields: Any = json.loads(decoded(content, path))
    except (ValueError, RecursionError) as error:
        raise QuizmindError(f"{path}: not valid JSON ({error}). {_REMEDY}") from error
    if isinstance(fields, dict) and "objects" in fields:
        raise QuizmindError(
            f"{path}: this is a whole tournament's file. Give the .qbj file that MODAQ saved for each game."
        )
    try:
        match = Match.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(step + 1 if isinstance(step, int) else step) for step in first["loc"])
        raise QuizmindError(
            f"{path}, {place or 'line 1'}: {first['msg'].lower()}. {_REMEDY}"
        ) from error
    teams = {side.team.name for side in match.match_teams}
    for question in match.match_questions if teams else ():
        if strays := [buzz.team.name for buzz in question.buzzes if buzz.team.name not in teams]:
            raise QuizmindError(
                f"{path}, tossup {question.tossup_number}: \"{strays[0]}\" buzzes, but isn't one of the game's teams. "
                "Spell each team's name the same way throughout."
            )
    return match
