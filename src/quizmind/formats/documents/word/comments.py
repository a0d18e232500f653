"""Adding comments to a Word document, each on the words that it is about."""

import copy
import io
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.text.run import Run
from rapidfuzz import fuzz

from quizmind.formats.documents.word.reader import seen_runs
from quizmind.runtime.outputs import REPORT_MARK
from quizmind.runtime.progress import printable

Span = tuple[int, int]

_AUTHOR = "quizmind"
_COMMENT_MARKS = ("w:comment", "w:commentRangeStart", "w:commentRangeEnd", "w:commentReference")
_GOOD_MATCH = 80  # percent
_MOST_SKIPPED = 5000  # letters between two passages, where a loose match is sought


class Comment(NamedTuple):
    passages: range
    quote: str  # within them, roughly. Without one, the comment is on all of them
    text: str


def with_comments(content: bytes, passages: Sequence[str], comments: Sequence[Comment]) -> bytes:
    """``passages`` are texts that were read from the document, in its order."""
    document = docx.Document(io.BytesIO(content))
    _remove_own_comments(document)
    text = _Letters(document)
    spans = text.find_all(passages)
    for comment in comments:
        whole = spans[comment.passages[0]][0], spans[comment.passages[-1]][1]
        runs = text.runs(*text.find(comment.quote, *whole) or whole)
        anchors = [Run(run, document) for run in runs]
        document.add_comment(anchors, printable(comment.text), author=_AUTHOR, initials="qm")
    saved = io.BytesIO()
    document.save(saved)
    # Word drops this when it saves, so a copy that has been worked on is never replaced.
    with zipfile.ZipFile(saved, "a") as archive:
        archive.comment = REPORT_MARK.encode()
    return saved.getvalue()


class _Letters:
    """A document's letters and digits, which is what reading leaves unchanged."""

    def __init__(self, document: Any) -> None:
        self._runs = [run for run in seen_runs(document) if _letters(run.text)]
        pieces = [_letters(run.text) for run in self._runs]
        self._text, self._starts = "".join(pieces), [0]
        for piece in pieces:
            self._starts.append(self._starts[-1] + len(piece))

    def find_all(self, passages: Sequence[str]) -> list[Span]:
        """One that can't be found, such as an empty lead-in, is put where it was due."""
        spans, position = [], 0
        for passage in passages:
            found = self.find(passage, position, position + len(passage) + _MOST_SKIPPED)
            if found:
                position = found[1]
            elif (at := self._text.find(_letters(passage))) > 0:  # as in a list of answers
                found = at, at + len(_letters(passage))
                position = found[1] if len(passage) > 100 else position
            spans.append(found or (position, position))
        return spans

    def find(self, text: str, start: int, end: int) -> Span | None:
        wanted = _letters(text)
        if not wanted:
            return None
        if (at := self._text.find(wanted, start, end)) >= 0:
            return at, at + len(wanted)
        near = fuzz.partial_ratio_alignment(wanted, self._text[start:end], score_cutoff=_GOOD_MATCH)
        return (start + near.dest_start, start + near.dest_end) if near else None

    def runs(self, start: int, end: int) -> list[Any]:
        """The first and the last run of a span, split off where they can be."""
        start = min(start, len(self._text) - 1)
        end = max(end, start + 1)
        self._split(start)
        self._split(end)
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end) - 1
        return [self._runs[first], self._runs[last]]

    def _split(self, offset: int) -> None:
        """So that a run starts with this letter."""
        at = bisect_right(self._starts, offset) - 1
        if at == len(self._runs):
            return
        run, before = self._runs[at], offset - self._starts[at]
        first = _split_off(run, before)
        if before:
            self._runs.insert(at, first)
            self._starts.insert(at + 1, offset)


def _split_off(run: Any, letters: int) -> Any:
    """Move what comes before a run's next letter into a new run. Breaks and symbols stay whole."""
    first = copy.deepcopy(run)
    run.addprevious(first)
    for ours, theirs in zip(list(first), list(run), strict=True):
        text = ours.text or "" if ours.tag == qn("w:t") else ""
        places = [at for at, character in enumerate(text) if character.isalnum()]
        if ours.tag == qn("w:rPr"):
            continue
        if letters < 0:
            first.remove(ours)
        elif letters >= len(places):
            run.remove(theirs)
        else:
            ours.text, theirs.text = text[: places[letters]], text[places[letters] :]
            for piece in (ours, theirs):
                piece.set(qn("xml:space"), "preserve")
        letters -= len(places)
    return first


def _remove_own_comments(document: Any) -> None:
    """A copy that comes back from its writer is commented afresh."""
    own = {str(each.comment_id) for each in document.comments if each.author == _AUTHOR}
    comments = document.part.part_related_by(RELATIONSHIP_TYPE.COMMENTS).element
    for part in (document.element.body, comments):
        for mark in list(part.iter(*map(qn, _COMMENT_MARKS))):
            if mark.get(qn("w:id")) in own:
                mark.getparent().remove(mark)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
