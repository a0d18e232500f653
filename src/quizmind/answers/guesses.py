"""Ruling on a guesser's answer, which may be a plain name or a Wikipedia title."""

import re
from functools import lru_cache

from quizmind.answers.asked import asked_by
from quizmind.answers.directions.conditions import ALWAYS
from quizmind.answers.judging import KnowsAnswers, judge
from quizmind.answers.lines import LONGEST_LINE, parse_line
from quizmind.answers.matching.needs import weighed_line
from quizmind.answers.names import Mention, Name, line_name
from quizmind.answers.ruling import Verdict
from quizmind.answers.words.tokens import tokenize
from quizmind.text.markup import plain

_QUALIFIER = re.compile(r"\((?!.*\b(?:or|maybe|perhaps)\b)([^()]*)\)$")  # and no hedge


def rule_on_guess(
    mention: Mention, guess: str, heard: str = "", model: KnowsAnswers | None = None
) -> Verdict:
    """The judge's verdict, except that the page's name or the line's own is always accepted."""
    mention = mention._replace(line=mention.line[:LONGEST_LINE])  # which mustn't stop a match
    heard = heard if _has_conditions(mention.line) else ""
    if model is None:
        return _remembered(mention, guess[:LONGEST_LINE], heard)
    return _verdict(mention, guess[:LONGEST_LINE], heard, model)


def is_exact(mention: Mention, guess: str) -> bool:
    """Whether a guess has the underlined words of some accepted form, letter for letter."""
    said = {word.written for word in tokenize(guess)}
    forms = weighed_line(mention.line, asked_by(mention.text)).accepts
    ways = (way for form in forms for way in form.ways)
    return any(all(word.written in said or word.marked in said for word in way) for way in ways)


@lru_cache(maxsize=1024)
def _has_conditions(line: str) -> bool:
    parsed = parse_line(line)
    forms = [*parsed.accepts, *parsed.prompts, *parsed.rejects, *parsed.refusals]
    return any(form.condition != ALWAYS for form in [*forms, *(swap.form for swap in parsed.swaps)])


def _verdict(
    mention: Mention, guess: str, heard: str, model: KnowsAnswers | None = None
) -> Verdict:
    line, title = mention.line.replace("_", " ").strip(), mention.page.replace("_", " ")
    guess = guess.replace("_", " ").strip()
    if guess and (guess.casefold() == title.casefold() or _is_copied(guess, line)):
        return "accept"
    ours, theirs = _QUALIFIER.search(guess), _QUALIFIER.search(title)
    if ours and theirs and ours[1].casefold() != theirs[1].casefold():
        return "reject"  # "Mercury (planet)" isn't "Mercury (element)"
    name, asked = _QUALIFIER.sub("", guess), asked_by(mention.text)
    # A last word is enough only where a person is asked for: "France" isn't Vichy France.
    asked = asked._replace(may_be_a_person=asked.kind == "person")
    if title.strip() and "(" not in name and _is_titled(Name(name, asked), Name(title, asked)):
        return "accept"
    verdict = judge(mention.line, name, heard, question=mention.text, model=model).verdict
    # A bare title doesn't say what is required, so only its own names count.
    return "prompt" if verdict == "accept" and line == title else verdict


_remembered = lru_cache(maxsize=4096)(_verdict)  # one guess tends to stand for many words


def _is_copied(guess: str, line: str) -> bool:
    """Whether a guess is the line's main answer, alone or with more of the line as it is written."""
    own, copied = line_name(line).casefold(), line_name(guess).casefold()
    is_start = plain(line).casefold().lstrip().startswith(plain(guess).casefold().lstrip())
    return guess.casefold() == own or (is_start and copied == own)


def _is_titled(name: Name, title: Name) -> bool:
    """A title adds what tells its subject from namesakes, which nobody need say: "Portland, Oregon"."""
    return title.takes(name, surely=True) and (
        name.takes(title) or name.is_same(_without_place(title))
    )


def _without_place(title: Name) -> Name:
    is_work = title.asked.kind == "work"
    return title if is_work else Name(title.text.partition(", ")[0], title.asked)
