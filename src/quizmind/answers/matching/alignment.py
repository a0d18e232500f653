"""Pairing the words that somebody gave with those of a form."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from quizmind.answers.asked import Asked
from quizmind.answers.forms import Form, is_personal_name, own_name
from quizmind.answers.words.dictionary import is_rare
from quizmind.answers.words.numbers import in_other_terms
from quizmind.answers.words.spelling import (
    is_demonym,
    is_same_first_name,
    is_typo,
    is_usual_form,
    misspells,
    same_but_for_form,
    same_but_for_number,
    same_but_for_spelling,
    same_but_for_tense,
)
from quizmind.answers.words.tokens import SMALL_WORDS, Word, content

# What each liberty costs.
SLIGHT = 0.1
INFLECTED = 0.3
GUESSED = 0.5
MISSPELLED = 1.0

_LONGEST_JOIN = 4  # words written as one
_COMPASS = ("north", "south", "east", "west")
_POWERS = {"squared": "2", "cubed": "3"}
_SYMBOLS = _POWERS | {"flat": "b"}


class Leeway(NamedTuple):
    """What the rest of the line, and the question, allow."""

    asked: Asked
    spare_words: frozenset[str] = frozenset()  # those of the line's other accepted forms
    word_forms: bool = False
    first_names: bool = False  # the line gives none, so any may be added to a lone name
    spelled_out: bool = False  # the line itself says what its acronym stands for


class Alignment(NamedTuple):
    given: Sequence[Word]
    form: Form
    pairs: dict[int, range]  # for each given word that has a match, the form's words
    covered: set[int]  # those words
    cost: float
    worst: float  # the dearest single liberty

    @property
    def first(self) -> int:
        """The place of the first given word that has a match."""
        return min(self.pairs)

    @property
    def last(self) -> int:
        return max(self.pairs)

    @property
    def unsaid(self) -> list[Word]:
        return content([word for at, word in enumerate(self.form.words) if at not in self.covered])


class _Match(NamedTuple):
    cost: float
    ours: range
    theirs: range


def align(given: Sequence[Word], form: Form, leeway: Leeway) -> Alignment:
    words = form.words
    is_person = not form.is_title and is_personal_name(words, leeway.asked)
    matches = list(_joined_matches(given, words))
    for at, word in enumerate(given):
        for to, target in enumerate(words):
            cost = _word_cost(word, target, form, len(given) > 1, is_person, leeway.word_forms)
            if cost is not None:
                matches.append(_Match(cost, range(at, at + 1), range(to, to + 1)))
    if is_person and len(given) > 1:
        matches += _first_name_matches(given, words)
    aligned = _cheapest(matches, given, form)
    slips = list(_slips(aligned))
    return _cheapest(matches + slips, given, form) if slips else aligned


def _cheapest(matches: list[_Match], given: Sequence[Word], form: Form) -> Alignment:
    def preference(match: _Match) -> tuple[float, ...]:
        # "rail roads" is all of "railroads", though "rail" alone would do.
        cost = match.cost if len(match.ours) == 1 or match.cost > SLIGHT else -1
        return cost, -form.words[match.theirs.start].need, -abs(len(match.ours) - len(match.theirs))

    pairs: dict[int, range] = {}
    covered: set[int] = set()
    costs = [0.0]
    for cost, ours, theirs in sorted(matches, key=preference):
        if covered.isdisjoint(theirs) and pairs.keys().isdisjoint(ours):
            pairs |= dict.fromkeys(ours, theirs)
            covered.update(theirs)
            costs.append(cost)
    return Alignment(given, form, pairs, covered, sum(costs), max(costs))


def _word_cost(
    word: Word, target: Word, form: Form, in_phrase: bool, is_person: bool, word_forms: bool
) -> float | None:
    said, text = word.text, target.text
    core = target.marked if target.marked != target.written else ""  # an underlined part of it
    if said == text or word.written == target.written:
        return 0
    if _POWERS.get(said) == text or _POWERS.get(text) == said:
        return SLIGHT
    if word.is_number or target.is_number:
        is_decade = said.endswith("0s") and text == f"19{said}"
        return GUESSED if is_decade else None
    has_core = said == core or (text.startswith(said) and said.startswith(core))
    if core and has_core and (len(core) > 1 or in_phrase):
        return 0
    spellings = [text, core] if len(core) > 2 and not target.acronym else [text]
    if any(same_but_for_spelling(said, wanted) for wanted in spellings):
        return INFLECTED
    # Underlining only the root of a word, as in "viscos-ity", allows its other forms.
    is_root = len(spellings) > 1 and not target.capital and not same_but_for_number(core, text)
    any_form = word_forms or (is_root and said.startswith(core))
    for wanted in spellings:
        if same_but_for_tense(said, wanted) or (any_form and same_but_for_form(said, wanted)):
            return GUESSED
    if not form.is_known and is_usual_form(said, text, target.capital):
        return GUESSED
    if target.capital and is_demonym(said, text):
        # "Australian prime minister", and "Inca" for the Incan Empire.
        is_noun = not form.is_known and len(form.words) > 1 and len(said) < len(text)
        return GUESSED if in_phrase or is_noun else None
    if in_phrase and _is_clipped(word, target, is_last=target is form.words[-1]):
        return GUESSED
    spellings = [text, core] if len(core) > 4 else [text]
    is_misspelled = any(misspells(said, each, target.capital, is_person) for each in spellings)
    return MISSPELLED if is_misspelled and not target.acronym else None


def _is_clipped(word: Word, target: Word, is_last: bool) -> bool:
    """As in "mass spec" and "S. Korea"."""
    if not is_last:
        return target.text in _COMPASS and word.written == target.text[0]
    is_plain = not (target.marked or target.capital)
    return is_plain and len(word.text) > 3 and target.text.startswith(word.text)


def _joined_matches(given: Sequence[Word], words: Sequence[Word]) -> Iterator[_Match]:
    """Spacing doesn't count: "space walk", "fairytales", "JRR" for "J. R. R.", "US Senate"."""
    said, wanted = ({word.written for word in side} for side in (given, words))
    if said <= wanted or wanted <= said:
        return  # one side has nothing left to join
    ours = defaultdict(list)
    for run, joined in _joins(given):
        ours[_singular(joined)].append(run)
    for theirs, joined in _joins(words):
        for run in ours.get(_singular(joined), ()):
            if len(run) != len(theirs):
                yield _Match(SLIGHT, run, theirs)
    if len(given) > 1 and len(words) > 1:
        short = {
            word.written: at for at, word in enumerate(given) if word.written not in SMALL_WORDS
        }
        for theirs, initials in _initialled(words):
            if initials in short and all(words[at].capital for at in theirs):
                yield _Match(GUESSED, range(short[initials], short[initials] + 1), theirs)
        acronyms = {word.written: at for at, word in enumerate(words) if word.acronym}
        for run, initials in _initialled(given):
            if initials in acronyms and len(run) < len(given):
                yield _Match(GUESSED, run, range(acronyms[initials], acronyms[initials] + 1))


def _singular(joined: str) -> str:
    return joined.removesuffix("s") if len(joined) > 4 and joined[-2].isalpha() else joined


def _runs(words: Sequence[Word]) -> Iterator[range]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_JOIN, len(words)) + 1):
            yield range(start, end)


def _joins(words: Sequence[Word]) -> Iterator[tuple[range, str]]:
    for span in _runs(words):
        run = words[span.start : span.stop]
        if not any(a.is_number and b.is_number for a, b in pairwise(run)):
            spellings = {
                "".join(word.written for word in run),
                "".join(word.text for word in run),
                "".join(_SYMBOLS.get(word.text, word.written) for word in run),
            }
            yield from ((span, joined.replace("bce", "bc")) for joined in spellings)
            if (
                len(run) == 2
                and run[0].is_number
                and (same := in_other_terms(run[0].text, run[1].text))
            ):
                yield span, same
        elif len(run) == 2:  # "nine eleven", but "Henry V, I" isn't Henry VI, nor 1 2 twelve
            yield span, f"{run[0].text}/{run[1].text}"


def _initialled(words: Sequence[Word]) -> Iterator[tuple[range, str]]:
    for span in _runs(words):
        if len(span) > 1:
            yield span, "".join(words[at].written[0] for at in span)


def _first_name_matches(given: Sequence[Word], words: Sequence[Word]) -> Iterator[_Match]:
    """An initial or a short form, either way round: "T." or "Tom" for "Thomas"."""
    for place, to in enumerate(own_name(words)[:-1]):
        # Sinclair Lewis isn't C. S. Lewis: only the first initial can open a name.
        start = 1 if place and words[to].is_initial else 0
        for at, word in enumerate(given[start:], start):
            if is_same_first_name(word.written, words[to].written):
                yield _Match(GUESSED, range(at, at + 1), range(to, to + 1))


def _slips(aligned: Alignment) -> Iterator[_Match]:
    """Among words that are right, a typo can't make another answer: "old man adn the sea"."""
    given, words = aligned.given, aligned.form.words
    right = len(content([words[at] for at in aligned.covered]))
    if not right or (aligned.worst >= MISSPELLED and right < 3):
        return
    for at, word in enumerate(given):
        if at in aligned.pairs or word.is_number or word.text in ("or", "not", "no"):
            continue
        for to, target in enumerate(words):
            if to not in aligned.covered and not target.acronym and is_typo(word.text, target.text):
                is_small = target.text in SMALL_WORDS
                is_long = len(target.text) > 3 or is_small
                if is_long and ((right > 1 and target.capital) or is_rare(word.text)):
                    yield _Match(MISSPELLED, range(at, at + 1), range(to, to + 1))
