"""Where a clue says an answer."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from quizmind.answers.asked import asked_by
from quizmind.answers.directions.conditions import ALWAYS
from quizmind.answers.forms import Form, is_personal_name
from quizmind.answers.matching.needs import weighed_line
from quizmind.answers.names import Mention
from quizmind.answers.words.dictionary import is_everyday, is_word
from quizmind.answers.words.spelling import (
    is_irregular_form,
    same_but_for_form,
    same_but_for_spelling,
)
from quizmind.answers.words.tokens import Word, content, tokenize
from quizmind.answers.words.vocabulary import KINDS, TITLES
from quizmind.rules.phrases import FOR_POINTS
from quizmind.text.words import stem
from quizmind.tossups.checks.flags import FIX, LOOK, MINOR, Flag, Spot, quoted
from quizmind.tossups.checks.packets import Entry

_SHORTEST_ROOT = 4  # letters; "art" isn't given away by "artful"
_EARLIER_PARTS = 9
_BREAK = re.compile("[,;:()]")
_NAME_ENDINGS = "s n an ian ians ans ist ists ism ic ics ese ite ites esque ish".split()


class Wording(NamedTuple):
    """Words that a moderator would accept."""

    required: list[Word]
    form: Form
    is_main: bool
    is_a_person: bool

    @property
    def name(self) -> list[Word]:
        return content(self.form.words)


class Saying(NamedTuple):
    text: str  # as the clue has it
    is_exact: bool  # and not another form of the word
    is_in_another_name: bool  # as Williams is in "Roger Williams", if the answer is Tennessee


def wordings(mention: Mention) -> list[Wording]:
    """Without the forms that are accepted only for a time, since those are meant to appear."""
    # That a word is in the question mustn't count as a sign that it isn't required.
    asked = asked_by(mention.text)._replace(stems=frozenset())
    found = []
    for at, form in enumerate(weighed_line(mention.line, asked).accepts):
        if form.condition != ALWAYS or (at and form.more == "anything"):
            continue
        is_a_person = is_personal_name(form.words, asked) and asked.kind == "person"
        for way in map(content, form.ways):
            is_enough = form.is_known or is_a_person or _is_proper_name(way, form)
            required = way if is_enough else content(form.words)
            if required and not (at and all(is_everyday(word.text) for word in required)):
                found.append(Wording(required, form, at == 0, is_a_person))
    return found


def said_in(clue: str, wording: Wording) -> Saying | None:
    words = _words(clue)
    for at, word in enumerate(words):
        if not _is_same(word, wording.required[0], wording):
            continue
        said = _following(words[at:], wording)
        if said and not (len(said) == 1 and _is_harmless(words, at, wording)):
            pairs = zip(said, wording.required, strict=True)
            is_exact = all(same_but_for_spelling(a.text, b.text) for a, b in pairs)
            is_inside = len(said) == 1 and _is_in_another_name(words, at, wording)
            return Saying(clue[word.span[0] : said[-1].span[1]], is_exact, is_inside)
    return None


def own_answer_flags(entry: Entry) -> Iterator[Flag]:
    """A bonus part's answer may also be said by the lead-in, or by an earlier part."""
    for at, item in enumerate(entry.items):
        heard = [
            (earlier, number, clue)
            for earlier in entry.items[max(at - _EARLIER_PARTS, 0) : at + 1]
            for number, clue in enumerate(earlier.clues, 1)
        ]
        found = (
            (wording, saying, *where)
            for wording in wordings(item.mention)
            for where in heard
            if (saying := said_in(where[-1], wording))
        )
        for wording, saying, holder, number, clue in found:
            if not wording.is_main:
                what, weight = "an accepted answer", MINOR
            elif saying.is_exact:
                what, weight = "the answer", FIX
            else:
                what, weight = "a form of the answer", LOOK
            where = "The bonus" if item.part else f"Clue {number}"
            when = f", before part {item.part} is answered" if item.part else ""
            detail = f"{where} contains {what}, “{saying.text}”{when}: {quoted(clue, saying.text)}"
            spots = (Spot(item, clue),) if holder is item else (Spot(item), Spot(holder, clue))
            yield Flag("answer", detail, weight + 0.9, spots)
            break


@lru_cache(maxsize=256)
def _words(clue: str) -> list[Word]:
    return content(tokenize(FOR_POINTS.sub(lambda found: " " * len(found[0]), clue)))


def _following(words: Sequence[Word], wording: Wording) -> list[Word]:
    """The required words, if they come next, with nothing between them but the rest of the name."""
    said, rest = [words[0]], {word.text for word in wording.name}
    for word in words[1 : len(wording.name)]:
        if len(said) == len(wording.required) or _BREAK.search(said[-1].after + word.before):
            break
        if _is_same(word, wording.required[len(said)], wording):
            said.append(word)
        elif word.text not in rest:
            break
    return said if len(said) == len(wording.required) else []


def _is_proper_name(way: list[Word], form: Form) -> bool:
    """As Nile is in "Nile River". Other estimates of what is required make too many false flags."""
    rest = [word for word in content(form.words) if word not in way]
    return all(word.capital for word in way) and all(word.text in KINDS for word in rest)


def _is_same(said: Word, wanted: Word, wording: Wording) -> bool:
    if wanted.acronym and not (said.acronym or wanted.is_number):
        return False  # "US" and "us"
    if said.text == wanted.text:
        # The judge takes "minus" for "negative", but saying one doesn't give the other away.
        return wanted.is_number or said.written[0] == wanted.written[0]
    if said.text[0] == wanted.text[0] and same_but_for_spelling(said.text, wanted.text):
        return wording.is_main or not wanted.capital
    return wording.is_main and _is_word_form(said, wanted)


def _is_word_form(said: Word, wanted: Word) -> bool:
    """Darwinian for Darwin, and mitotic for mitosis, but not "difference" for diffusion."""
    first, second = said.text, wanted.text
    if is_irregular_form(first, second):
        return True
    if first[:_SHORTEST_ROOT] != second[:_SHORTEST_ROOT]:
        return False
    if said.capital and wanted.capital:
        return bool(_roots(first) & _roots(second))
    is_plain = stem(first) == stem(second) and len(stem(first)) > _SHORTEST_ROOT + 1
    return is_plain or (same_but_for_form(first, second) and not is_everyday(first))


def _roots(name: str) -> set[str]:
    bare = {name[: -len(ending)] for ending in _NAME_ENDINGS if name.endswith(ending)}
    return {root.rstrip("aeioy") for root in bare | {name}}


def _is_harmless(words: Sequence[Word], at: int, wording: Wording) -> bool:
    """Whether one word is there in a sense of its own: "clay pots", or "King Lear" for Stephen King."""
    said, [wanted] = words[at], wording.required
    rest = {word.text for word in wording.name} - {wanted.text}
    if any(word.text in rest for word in _beside(words, at)):
        return False
    if said.is_number or (len(said.text) < 3 and not said.acronym):
        return True
    if said.capital and at and not wanted.capital and not said.acronym:
        return is_word(said.text)  # the Song dynasty has no songs
    if not rest:
        return False
    if not wanted.capital:
        return is_everyday(wanted.text) and wanted.text != wording.name[-1].text
    if not said.capital:
        return is_word(said.text)
    if not is_everyday(wanted.text):
        return _is_in_another_name(words, at, wording) and not wording.form.is_known
    opens_the_sentence = at == 0 and not said.is_possessive and not wording.is_a_person
    return _is_in_another_name(words, at, wording) or opens_the_sentence


def _is_in_another_name(words: Sequence[Word], at: int, wording: Wording) -> bool:
    own = {word.text for word in wording.name} | TITLES
    # A sentence's first word has a capital anyway.
    others = (w for w in _beside(words, at) if w is not words[0] or not is_everyday(w.text))
    return any(word.capital and word.text not in own for word in others)


def _beside(words: Sequence[Word], at: int) -> list[Word]:
    """Those with nothing but a space or a hyphen between."""
    start, end = words[at].span
    near = words[max(at - 1, 0) : at + 2]
    return [word for word in near if word.span[1] == start - 1 or word.span[0] == end + 1]
