"""Names that a line lacks: a middle name, an author, a realm. Some are sure, and some doubtful."""

import re

from quizmind.answers.asked import Asked
from quizmind.answers.forms import is_personal_name, own_name
from quizmind.answers.matching.alignment import Alignment, Leeway
from quizmind.answers.words.dictionary import is_everyday, is_given_name, is_rare
from quizmind.answers.words.spelling import looks_like_an_adjective
from quizmind.answers.words.tokens import SMALL_WORDS, Word, content
from quizmind.answers.words.vocabulary import (
    ENOUGH_FIRST,
    KIND_MADE_BY,
    NOT_GIVEN_NAMES,
    PARTICLES,
    TITLES,
)

_YEAR = re.compile(r"\d{3,4}")
_MOST_NAMES = 4
_PEOPLES = {"france": "fren", "denmark": "dani", "spain": "span"}  # how their adjectives begin

SURE = ""
_FULLER = "The line has a shorter name, and more than one answer could go by it."
_UNCHECKED = "That adds something that neither the line nor the question has."
_ANOTHER_NOUN = "That adds a word, which may change its meaning."


def doubt_about(aligned: Alignment, places: list[int], leeway: Leeway) -> str | None:
    """About the words at these places: ``SURE``, the reason to prompt, or None for a wrong answer."""
    others = (word for at, word in enumerate(aligned.given) if at not in aligned.pairs)
    if any("/" in word.before or word.text == "and" for word in others):
        return None  # a list of guesses
    for explain in (_as_a_surname_spelled_out, _as_a_fuller_name, _as_a_detail, _as_whose_it_is):
        if (doubt := explain(aligned, places, leeway)) is not None:
            return doubt
    return None


def are_first_names(aligned: Alignment, at: int) -> bool:
    """As in "Ludwig van Beethoven's Ninth", or "James Watson and Francis Crick"."""
    given, words, pairs = aligned.given, aligned.form.words, aligned.pairs
    if at > aligned.last or len(content(words)) < 2:
        return False
    start, surname = at, min(other for other in pairs if other > at)
    while start and start - 1 not in pairs and given[start - 1].text not in SMALL_WORDS:
        start -= 1
    to = pairs[surname].start
    has_its_own = to > 0 and words[to - 1].capital and words[to].before in (" ", ". ")
    if has_its_own or not words[to].capital or not all(map(_could_be_a_name, given[start:surname])):
        return False
    link = given[start - 1].text if start else ""
    if link == "by" or given[surname].is_possessive:
        return True
    is_one_of_two = any(word.text in ("and", "v") for word in words)
    return (is_one_of_two and is_rare(given[start].text)) or (
        (is_one_of_two or link == "of") and is_given_name(given[start].text)
    )


def _as_a_surname_spelled_out(aligned: Alignment, places: list[int], leeway: Leeway) -> str | None:
    """The line has only "Clay", or "Dante"."""
    given, asked, (name, *others) = aligned.given, leeway.asked, aligned.form.words
    is_name = asked.kind == "person" or (
        asked.may_be_a_person and name.capital and not name.acronym
    )
    if others or not (is_name and leeway.first_names and _are_names(aligned, places)):
        return None
    is_before, is_after = places[-1] < aligned.first, places[0] > aligned.last
    if name.text in ENOUGH_FIRST:
        return SURE if is_after else None  # Dante Alighieri, but not Louis Napoleon
    if not is_before:
        return _FULLER if is_after and asked.kind == "person" else None
    texts = [given[at].text for at in places]
    is_personal = (
        is_given_name(texts[0])
        or given[0].is_initial
        or given[aligned.first - 1].text in ("van", "von")
    )
    if asked.kind == "person" or is_personal:
        return SURE
    return None if any(map(looks_like_an_adjective, texts)) else _FULLER


def _as_a_fuller_name(aligned: Alignment, places: list[int], leeway: Leeway) -> str | None:
    given, words, asked = aligned.given, aligned.form.words, leeway.asked
    if len(words) < 2 or not is_personal_name(words, asked):
        return None
    names = [at for at in own_name(words) if words[at].text not in PARTICLES]
    leading = [at for at in places if at < aligned.first]
    trailing = [at for at in places if at > aligned.last]
    # Between a first name and a last, even "Pierce" or "Earl" is a middle name.
    is_sure = len(names) > 1 and (
        asked.kind == "person" or words[0].is_initial or is_given_name(words[0].text)
    )
    if not aligned.covered.issuperset(names) or not _are_names(
        aligned, leading + trailing if is_sure else places
    ):
        return None
    if len(names) > 1:
        # "Franco y Bahamonde" is Franco, but another name at either end may be somebody else's.
        return SURE if not leading and (not trailing or given[trailing[0]].text == "y") else _FULLER
    has_dynasty = words[-1].is_number and places == [aligned.last + 1]  # "Nicholas II Romanov"
    has_first_names = names[0] > 0 and not trailing  # "George Gordon, Lord Byron"
    return _FULLER if has_dynasty or has_first_names else None


def _as_a_detail(aligned: Alignment, places: list[int], leeway: Leeway) -> str | None:
    """A subtitle, a year, or a noun from the question, as in "kamikaze pilots"."""
    given, words, asked = aligned.given, aligned.form.words, leeway.asked
    word, is_after = given[places[0]], places[0] > aligned.last
    if is_after and given[places[0] - 1].text == "of" and any(w.text == "v" for w in words):
        return SURE  # "Brown v. Board of Education of Topeka"
    if is_after and ":" in given[aligned.last + 1].before:  # which may be a sequel's
        return _UNCHECKED if asked.kind in ("work", "") and words[0].capital else None
    is_dated = all(given[at].is_number for at in places) and len(places) <= 2  # "of 1870-71"
    if is_dated and _YEAR.fullmatch(word.text) and not any(_YEAR.fullmatch(w.text) for w in words):
        is_event = asked.kind in ("event", "") and len(words) > 1 and words[0].capital
        if is_event or asked.kind == "work":
            return SURE if asked.has(word.text) else _UNCHECKED
    if len(places) > 1:
        return None
    is_next_noun = places[0] == aligned.last + 1 and word.before == " " and not word.is_number
    return (
        _ANOTHER_NOUN
        if is_next_noun and not words[-1].capital and asked.has(word.written)
        else None
    )


def _as_whose_it_is(aligned: Alignment, places: list[int], leeway: Leeway) -> str | None:
    """ "Orwell's Animal Farm", "Emma by Austen", "Henry VIII of England" or "Paris, France"."""
    given, words, asked = aligned.given, aligned.form.words, leeway.asked
    names_another = any(word.capital and word.text not in KIND_MADE_BY for word in aligned.unsaid)
    if names_another or len(places) > _MOST_NAMES or any(given[at].is_number for at in places):
        return None
    link = given[places[0] - 1].text
    if places[-1] < aligned.first:
        fits = given[places[-1]].is_possessive and (asked.kind == "work" or aligned.form.is_title)
    elif places[0] < aligned.last or not words[0].capital:
        fits = False
    elif link == "by":
        fits = asked.kind in ("work", "")
    elif link in ("of", "the"):
        is_numbered = words[-1].is_number and words[-1].written.isalpha()
        is_ruler = is_numbered or (asked.kind == "person" and len(words) < 3)
        fits = is_ruler and all(word.text != link for word in words)
    else:
        is_place = asked.kind == "place" or (not asked.kind and asked.has(given[places[0]].written))
        fits = is_place and "," in given[places[0]].before
    if not fits:
        return None
    return SURE if _is_in_the_question(given[places[-1]], asked) else _UNCHECKED


def _is_in_the_question(word: Word, asked: Asked) -> bool:
    """It says "this English king" more often than it names the realm."""
    start = _PEOPLES.get(word.text, word.text[:4])
    return asked.has(word.written) or any(other.startswith(start) for other in asked.described_as)


def _are_names(aligned: Alignment, places: list[int]) -> bool:
    given = aligned.given
    is_list = any(
        "," in word.before and word.text not in TITLES
        for word in given[: max([aligned.last, *places]) + 1]
    )
    if is_list or aligned.form.is_title or len(places) > _MOST_NAMES:
        return False
    return all(_could_be_a_name(given[at]) for at in places)


def _could_be_a_name(word: Word) -> bool:
    if word.is_number or word.text in NOT_GIVEN_NAMES or word.text in KIND_MADE_BY:
        return False
    is_common = is_everyday(word.text) and not is_given_name(word.text)
    return word.is_initial or word.text in PARTICLES or not is_common
