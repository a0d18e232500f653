"""A copy of an editor's Word document, with a comment at each flag."""

from collections.abc import Iterator
from pathlib import Path

from quizmind.formats.documents.word.comments import Comment, with_comments
from quizmind.runtime.files import suffix
from quizmind.text.markup import plain
from quizmind.tossups.checks.flags import KINDS, Spot
from quizmind.tossups.checks.packets import Entry
from quizmind.tossups.checks.report import gaps
from quizmind.tossups.checks.sets import SetCheck

_OPENING = 30  # characters of the first question, which a comment on the whole packet is put on


def word_files(entries: list[Entry]) -> dict[Path, str]:
    """The packets that are Word documents, each with a name for its copy."""
    files = dict.fromkeys(e.file for e in entries if e.file and suffix(e.file) == ".docx")
    names: dict[Path, str] = {}
    for file in files:
        is_taken = file.name.casefold() in map(str.casefold, names.values())
        names[file] = f"{file.stem} ({len(names) + 1}).docx" if is_taken else file.name
    return names


def commented(result: SetCheck, file: Path, content: bytes) -> bytes:
    passages: list[str] = []
    comments: list[Comment] = []
    for entry in result.entries:
        if entry.file == file:
            comments += _comments(result, entry, first=len(passages))
            passages += map(plain, entry.passages)
    own = [check for entry, check in result.tossups.items() if entry.file == file]
    comments += [Comment(range(2), passages[0][:_OPENING], gap) for gap in gaps(own)]
    return with_comments(content, passages, comments)


def _comments(result: SetCheck, entry: Entry, first: int) -> Iterator[Comment]:
    for flag in result.flags_on[entry]:
        own = [spot for spot in flag.spots if spot.item.entry is entry]
        spot = next((spot for spot in own if spot.clue), own[0])
        start, end = _passages(spot)
        text = f"{flag.level}. {KINDS[flag.kind]}: {flag.detail}"
        yield Comment(range(first + start, first + end), spot.clue, text)


def _passages(spot: Spot) -> tuple[int, int]:
    """Among its entry's. A first part's clues start in the lead-in."""
    part = spot.item.part
    answer = 2 * part if part else 1
    if not spot.clue:
        return answer, answer + 1
    return (answer - 1 if part > 1 else 0), answer
