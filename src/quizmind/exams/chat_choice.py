"""Finding the option that a chat model chose, however many words it put around it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

_MARKUP = re.compile(r'\\(?:boxed|text)|[*`"“”{}]|^[#>]+|\$(?!\d)', re.MULTILINE)
_ANNOUNCEMENT = re.compile(
    r"(?:^|\b(?:the|my|final|correct|best|right) )\s*(?:answer|choice|option|label) *"
    r"(?::|(?:\w{2,} ){0,4}?(?:is|be)\b:?)"  # but not "Option A is a newt"
    r"|(?:\b(?:I think|I believe|so|therefore,?)|;) it(?: is|'s)\b"
    r"|\bI(?: would|'d|'ll| will)? (?:choose|pick|select|say|go with)\b",
    re.IGNORECASE | re.MULTILINE,
)
_ANY_OPTION = r"\s*(?:(?:option|choice|answer) +)?[(\[]?"
_NAME_ENDS = r"(?= *(?:$|[.,:;)\](!|](?!\d)|[-\N{EN DASH}\N{EM DASH}] |(?:because|since|as|is|with|confidence)\b))"
_PRAISED = re.compile(
    r"(?:\bis|[-:(\N{EN DASH}\N{EM DASH}]) *(?:the )?(?:correct|right|best|answer)\b", re.IGNORECASE
)
_REJECTED = re.compile(r"\b(?:incorrect|wrong|not (?:the )?(?:correct|right|answer))\b", re.I)
_SENTENCE = re.compile(r"(?:[^\n.!]|[.!](?! +\S+ +is\b))+")


class Choice(NamedTuple):
    option: int
    start: int  # where the reply names it
    end: int


class _Line(NamedTuple):
    choice: Choice  # that it starts with
    rest: str  # after the option's label and text
    is_label_alone: bool


def chosen(reply: str, labels: Sequence[str], texts: Sequence[str]) -> Choice | None:
    """The last answer announced, or else the only option that is praised, or that starts a line."""
    reply, texts = _unmarked(reply), list(map(_unmarked, texts))

    def lines(spans: Iterable[tuple[int, int]]) -> Iterator[_Line]:
        return filter(None, (_line(reply, *span, labels, texts) for span in spans))

    announced = lines((found.end(), len(reply)) for found in _ANNOUNCEMENT.finditer(reply))
    if standing := [
        line for line in announced if not _REJECTED.match(line.rest.removeprefix("is "))
    ]:
        return standing[-1].choice
    named = list(lines(found.span() for found in _SENTENCE.finditer(reply)))
    for group in (
        [line for line in named if _PRAISED.search(line.rest) and not _REJECTED.search(line.rest)],
        [line for line in named if line.is_label_alone],
        [line for line in named if not line.rest],
        [line for line in named if not _REJECTED.search(line.rest)],
    ):
        if len({line.choice.option for line in group}) == 1:
            return group[0].choice
    return None


def _unmarked(text: str) -> str:
    """With every other character in its old place."""
    return _MARKUP.sub(lambda found: " " * len(found[0]), text)


def _line(
    reply: str, start: int, end: int, labels: Sequence[str], texts: Sequence[str]
) -> _Line | None:
    """By a label if one fits, and else by the longest text. "A newt" starts with no label."""

    def match(pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.IGNORECASE | re.MULTILINE).match(reply, start, end)

    spelled = [re.escape(text.rstrip(". ").lstrip() or text) for text in texts]
    by_label = [
        match(rf"{_ANY_OPTION}({re.escape(label)})(?:(\W+{text}(?!\w))|{_NAME_ENDS})(.*)")
        for label, text in zip(labels, spelled, strict=True)
    ]
    by_text = [match(rf"\s*(?:(?:an?|the) )??({text})(){_NAME_ENDS}(.*)") for text in spelled]
    for matches in (by_label, by_text):
        if found := [(at, each) for at, each in enumerate(matches) if each]:
            at, best = max(found, key=lambda each: (len(each[1][1]), each[1][1] == texts[each[0]]))
            rest = best[3].strip(" .)]\r")
            is_alone = matches is by_label and not (best[2] or rest)
            return _Line(Choice(at, *best.span(1)), rest, is_alone)
    return None
