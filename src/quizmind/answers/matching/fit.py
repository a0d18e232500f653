"""How well the words that somebody gave fit one form of an answer."""

from collections.abc import Sequence
from typing import NamedTuple

from quizmind.answers.asked import Asked
from quizmind.answers.forms import Form, in_parentheses, is_personal_name, looks_like_a_title
from quizmind.answers.matching.added_names import SURE, doubt_about
from quizmind.answers.matching.added_words import added_places, unexplained
from quizmind.answers.matching.alignment import (
    GUESSED,
    MISSPELLED,
    SLIGHT,
    Alignment,
    Leeway,
    align,
)
from quizmind.answers.matching.needs import chance_of_enough
from quizmind.answers.words.dictionary import is_everyday, is_given_name
from quizmind.answers.words.tokens import SMALL_WORDS, Word, content
from quizmind.answers.words.vocabulary import GENERATIONS, KIND_MADE_BY

_ENOUGH = 0.4  # the chance that an editor would have required nothing more, chosen on dev
DOUBTFUL = 0.12  # below this, an answer isn't worth a prompt
_LONGEST_ACRONYM = 8
_DIRECTIONS = frozenset("to into from over than".split())
_RELATIONS = frozenset("of by per minus before after under inside within on for".split())


class Fit(NamedTuple):
    form: Form
    extras: int  # words that the form lacks. The fewest decide a verdict, and then the lowest cost
    cost: float
    chance: float = 1  # that nothing required was left out
    unsaid: Sequence[Word] = ()
    doubt: str = ""  # why a word that was added may change the answer
    is_misspelled: bool = False
    adds_a_name: bool = False

    @property
    def is_whole(self) -> bool:
        return self.chance >= _ENOUGH

    @property
    def distance(self) -> tuple[int, float]:
        return self.extras, self.cost


def fit(given: Sequence[Word], form: Form, leeway: Leeway) -> Fit | None:
    """None if something was said that doesn't belong, or nothing that counts."""
    if _abbreviates(given, form, leeway):
        return Fit(form, 0, GUESSED)
    aligned = align(given, form, leeway)
    if not any(form.words[at].need for at in aligned.covered) or _reverses(aligned, leeway.asked):
        return None
    added = added_places(aligned)
    names = unexplained(aligned, added, leeway) if added else []
    doubt = doubt_about(aligned, names, leeway) if names else SURE
    if names is None or doubt is None:
        return None
    cost = aligned.cost + SLIGHT * (len(given) - len(aligned.pairs))
    if aligned.unsaid and not form.is_known:
        cost += GUESSED
    if (given[0].text == "the") != (form.words[0].text == "the"):
        cost += SLIGHT
    return Fit(
        form,
        extras=sum(given[at].text not in KIND_MADE_BY for at in added),
        cost=cost,
        chance=_chance(form, aligned.covered, leeway.asked),
        unsaid=aligned.unsaid,
        doubt=doubt,
        is_misspelled=aligned.worst >= MISSPELLED,
        adds_a_name=bool(names),
    )


def _chance(form: Form, covered: set[int], asked: Asked) -> float:
    if not form.parts_needed:
        return chance_of_enough(form, covered, asked)
    parts = {word.part for word in form.words if word.required}
    lacking = {
        word.part for at, word in enumerate(form.words) if word.required and at not in covered
    }
    return float(len(parts - lacking) >= form.parts_needed)


def _reverses(aligned: Alignment, asked: Asked) -> bool:
    """Order is free, except among numbers and around words that give each side a role."""
    given, form, words = aligned.given, aligned.form, aligned.form.words
    order = [span.start for _, span in sorted(aligned.pairs.items())]
    needed = [at for at in order if words[at].need > 0.2]
    roles = {at: _role(given, place) for place, span in aligned.pairs.items() for at in span}
    keeps_roles = all(roles[at] == _role(words, at) != "" for at in needed)  # "to RNA from DNA"
    is_directed = any(word.text in _DIRECTIONS for word in words) and not keeps_roles
    fixed = [at for at in needed if is_directed or words[at].is_number]
    if fixed != sorted(fixed) and not form.parts_needed:
        return True
    is_passive = any(word.text == "by" for word in given) != any(w.text == "by" for w in words)
    for place, pivot in enumerate(order):
        before = [at for at in order[:place] if at in needed]
        after = [at for at in order[place + 1 :] if at in needed]
        is_in_a_title = words[pivot].text == "and" and has_fixed_order(form, asked)
        if before and after and (_gives_roles(words[pivot]) or is_in_a_title):
            is_swapped = max(before) > pivot > min(after)
            is_kept = max(before) < pivot < min(after)
            # "Hector killed by Achilles" turns the roles round.
            if (
                is_kept
                if is_passive and words[pivot].text not in {"and", *_RELATIONS}
                else is_swapped
            ):
                return True
    return False


def _role(words: Sequence[Word], at: int) -> str:
    return words[at - 1].text if at and words[at - 1].text in _DIRECTIONS else ""


def has_fixed_order(form: Form, asked: Asked) -> bool:
    """ "War and Peace" has, and "Lewis and Clark" hasn't."""
    is_plain = all(
        w.capital and is_everyday(w.text) and not is_given_name(w.text) for w in content(form.words)
    )
    is_two_answers = " AND " in form.text or bool(form.parts_needed)
    return not is_two_answers and (looks_like_a_title(form, asked) or (is_plain and not asked.kind))


def _gives_roles(word: Word) -> bool:
    is_verb = not word.capital and word.text.endswith(("ing", "ed", "s")) and len(word.text) > 3
    return (is_verb and word.text not in ("times", "plus")) or word.text in _RELATIONS


def _abbreviates(given: Sequence[Word], form: Form, leeway: Leeway) -> bool:
    said = "".join(word.written for word in given if word.text != "the")
    is_short = len(said) <= _LONGEST_ACRONYM and (
        len(given) <= 2 or all(w.is_initial for w in given)
    )
    if is_short and said not in SMALL_WORDS and _is_acronym(said, form, leeway.asked):
        return True
    required = form.required
    if len(required) == 1 and required[0].acronym and not leeway.spelled_out:
        return len(content(given)) > 2 and required[0].written in _initials(content(given))
    return False


def _is_acronym(said: str, form: Form, asked: Asked) -> bool:
    pairs = zip(form.words, in_parentheses(form.words), strict=True)
    words = [word for word, is_aside in pairs if not is_aside and word.text not in GENERATIONS]
    telling = content(words)
    marked = [word for word in telling if word.marked]
    if (
        len(marked) > 1
        and all(word.marked != word.written for word in marked)
        and said == "".join(word.marked for word in marked)
    ):
        return True
    if len(telling) < 2:
        return False
    inner = words[words.index(telling[0]) :]  # with its small words, as in "ROK"
    if said in _initials(telling) | _initials(inner):
        is_proper = all(word.capital and not word.is_number for word in telling)
        return len(telling) > 2 or (
            is_proper and not is_personal_name(words, asked)
        )  # UK, but not HC
    if len(said) != len(telling) + 1 or any(word.capital for word in telling):
        return False
    # A long scientific word may give two letters: deoxyriboNucleic acid, adenosine triPhosphate.
    for at, word in enumerate(telling):
        is_initials = said[: at + 1] + said[at + 2 :] in _initials(telling)
        if is_initials and len(word.text) > 10 and said[at + 1] in word.text[3:-3]:
            return not is_everyday(said)
    return False


def _initials(words: Sequence[Word]) -> set[str]:
    """Numbers stay whole, as digits or as written: "ww1" and "wwi"."""
    return {
        "".join(getattr(word, spelling) if word.is_number else word.written[0] for word in words)
        for spelling in ("text", "written")
    }
