"""The tag after a question, such as "<Jo Bloggs, Science - Biology>"."""

import re
from typing import NamedTuple

TAGS = re.compile(r"(?:\s*(?:<[A-Za-z][^<>]{0,150}>|~\d+~|\[Edited\]))+\s*$")

_CATEGORIES = {
    "Science": "science|biology|chemistry|physics|math|astronomy",
    "History": "history",
    "Literature": r"lit\b|literature|poetry|drama|fiction",
    "Fine Arts": r"arts?\b|music|painting|sculpture|opera|architecture",
    "Mythology": "myth",
    "Religion": "religion|belief",
    "Philosophy": "philosophy|thought",
    "Social Science": "social science|economics|psychology|linguistics|anthropology",
    "Geography": "geography",
    "Current Events": "current events",
    "Trash": "trash|pop culture|sports",
    "Other Academic": "(?:other|general) (?:academic|knowledge)",
}
_CATEGORY = re.compile(
    "|".join(rf"(\b(?:{words}))" for words in _CATEGORIES.values()), re.IGNORECASE
)
_NOT_AN_AUTHOR = re.compile(r"ed(?:\.|:| |ited|itor)|[^a-z]*$|[~\[]", re.IGNORECASE)


class Tag(NamedTuple):
    author: str = ""
    category: str = ""
    subcategory: str = ""


def read_tag(tags: str) -> Tag:
    parts = [part.strip() for part in re.split(r"[<>,]", tags) if part.strip()]
    subjects = {part: found for part in parts if (found := _CATEGORY.search(part))}
    # A writer called Art isn't a category, if anything else is.
    subject = max(subjects, key=lambda p: len(subjects[p][0]) >= 5 or " " not in p, default="")
    people = [part for part in parts if part != subject and not _NOT_AN_AUTHOR.match(part)]
    author = people[0] if people else ""
    if not subject:
        return Tag(author)
    category = list(_CATEGORIES)[(subjects[subject].lastindex or 1) - 1]
    narrowest = re.split(r" [-–—] |: ", subject, maxsplit=1)[-1]
    return Tag(author, category, "" if narrowest.casefold() == category.casefold() else narrowest)
