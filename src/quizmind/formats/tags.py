"""The tag after a question, such as "<Jo Bloggs, Science - Biology>"."""

import re
from typing import NamedTuple

from quizmind.questions import Question
from quizmind.text.cleaning import TAG

_EDITING = r"~\d+~|<\d+>|[\[(](?:[Ee]dited|[Ee]d\.|[Ee]ditor)[^\[\]()]{0,300}[\])]"
TAGS = re.compile(
    rf"(?:{TAG}|{_EDITING})(?:[\s/,;&]{{0,5}}(?:{TAG}|{_EDITING})){{0,9}}[\s.]{{0,5}}$"
)
# A tag may have a note after it, or have lost its closing bracket.
_INNER_TAGS = re.compile(rf"(?:{TAG}[\s/]{{0,5}}){{1,9}}(?=[(\[][^<>]*$)|<[A-Z][^<>]{{0,60}}$")

_CATEGORIES = {
    "Science": "science|biology|chemistry|physics|math|astronomy|earth and space",
    "History": "history",
    "Literature": r"lit\b|literature|poetry|drama|fiction",
    "Fine Arts": r"arts?\b|music|painting|sculpture|opera|architecture",
    "Mythology": "myth",
    "Religion": "religion|belief",
    "Philosophy": "philosophy|thought",
    "Social Science": "social science|social studies|economics|psychology|linguistics|anthropology",
    "Geography": "geography",
    "Current Events": "current events",
    "Trash": "trash|pop culture|sports",
    "Other Academic": "(?:other|general) (?:academic|knowledge)",
}
_CATEGORY = re.compile(
    "|".join(rf"(\b(?:{words}))" for words in _CATEGORIES.values()), re.IGNORECASE
)
_NARROWER = re.compile(
    rf"(?:american|european|british|world|ancient|classical|other|misc\w*|{_CATEGORY.pattern})\w*",
    re.IGNORECASE,
)
_RMP = re.compile(r"RMP(?: [-–—] (.+))?")
_NOT_AN_AUTHOR = re.compile(
    r"RMP(?:$| [-–—] )|ed(?:\.|:| |ited|itor)|[^a-z]*$|[~\[(]", re.IGNORECASE
)


class Tag(NamedTuple):
    author: str = ""
    category: str = ""
    subcategory: str = ""
    metadata: str = ""


def find_tags(answer: str) -> re.Match[str] | None:
    """The tags at the end of an answer line."""
    start = max(0, len(answer) - 600)
    return TAGS.search(answer, start) or _INNER_TAGS.search(answer, start)


def names_a_subject(text: str) -> bool:
    """Whether some words are a label such as "World History"."""
    words = re.findall(r"[^\W\d_]+", text)
    is_label = all(word[0].isupper() or word in ("and", "of", "the") for word in words)
    return is_label and len(words) <= 8 and bool(_CATEGORY.search(text))


def read_tag(tags: str) -> Tag:
    """``tags`` may be with or without their angle brackets."""
    metadata = re.sub(r">\W*<", ", ", tags).replace("<", "").replace(">", "").strip(" .")
    parts = [part.strip(" /") for part in re.split(r"[<>,|]|/(?=ed)", tags) if part.strip(" /")]
    subjects = {part: found for part in parts if (found := _CATEGORY.search(part))}
    # A writer called Art isn't a category, if anything else is.
    subject = max(subjects, key=lambda p: len(subjects[p][0]) >= 5 or " " not in p, default="")
    others = [part for part in parts if part != subject and not _NOT_AN_AUTHOR.match(part)]
    narrower = [
        part for part in others if subject and _NARROWER.fullmatch(part)
    ]  # "Science, Biology"
    people = [part for part in others if part not in narrower]
    author = people[0] if people else ""
    if not subject:
        # Religion, myth and philosophy, where a packet doesn't say which.
        mixed = next(filter(None, map(_RMP.fullmatch, parts)), None)
        return (
            Tag(author, "RMP", mixed[1] or "", metadata)
            if mixed
            else Tag(author, metadata=metadata)
        )
    category = list(_CATEGORIES)[(subjects[subject].lastindex or 1) - 1]
    narrowest = narrower[0] if narrower else re.split(r" [-–—] |: ", subject, maxsplit=1)[-1]
    subcategory = "" if narrowest.casefold() == category.casefold() else narrowest
    return Tag(author, category, subcategory, metadata)


def tag_for(question: Question) -> str:
    """A tag that says what is known of a question that came without one."""
    subject = " - ".join(filter(None, [question.category, question.subcategory]))
    return ", ".join(filter(None, [question.author, subject]))
