"""Whether the words that somebody added to a form leave it the same answer."""

import re
from collections.abc import Sequence

from quizmind.answers.alignment import Alignment, Leeway
from quizmind.answers.dictionary import is_everyday, is_given_name
from quizmind.answers.forms import Form, catalogue_words, is_personal_name, own_name
from quizmind.answers.spelling import looks_like_an_adjective
from quizmind.answers.tokens import SMALL_WORDS, Word, content
from quizmind.answers.vocabulary import (
    ENOUGH_FIRST,
    GENERATIONS,
    KIND_MADE_BY,
    NAMESAKES,
    NEVER_ADDED,
    NOT_GIVEN_NAMES,
    PARTICLES,
    SORTS,
    SYMBOLS,
    TITLES,
    are_interchangeable,
)
from quizmind.text.referents import kind_of_noun

_OPENERS = frozenset(
    "what whats who where it its that um uh er hmm i think guess my answer".split()
)
_LIGHT_VERBS = frozenset("is are was were be being been get gets getting got has had".split())
_HEDGES = frozenset("or not never nor maybe either without non".split())
_NUMBERING = frozenset("both some several 2".split())
_YEAR = re.compile(r"\d{3,4}")
_FORMAL = frozenset("state province colony city duchy principality".split())  # before "of"
_STATES_OF_MATTER = frozenset("gas metal atom atoms ion ions".split())
_MOST_NARROWING = 3  # words
_MOST_NAMES = 4

_FULLER = "The line has a shorter name, and more than one answer could go by it."
_ANOTHER_NOUN = "That adds a word, which may change its meaning."
_UNNAMED = "Neither the line nor the question has one of those names."


class Extras:
    def __init__(
        self,
        given: Sequence[Word],
        form: Form,
        aligned: Alignment,
        unsaid: list[Word],
        leeway: Leeway,
    ) -> None:
        self._given, self._form, self._aligned = given, form, aligned
        self._unsaid, self._leeway, self._asked = unsaid, leeway, leeway.asked
        self._first, self._last = min(aligned.pairs), max(aligned.pairs)
        self._places = [
            at
            for at, word in enumerate(given)
            if at not in aligned.pairs and word.text not in SMALL_WORDS and not self._is_patter(at)
        ]
        self._matched = [given[at] for at in aligned.pairs]
        self.adds_a_name = False
        self.count = sum(given[at].text not in KIND_MADE_BY for at in self._places)

    def doubt(self) -> str | None:
        """None if they make another answer, "" if they are harmless, or else why it isn't clear."""
        if any(map(self._changes_the_answer, self._places)):
            return None
        left = [at for at in self._places if not self._is_harmless(at) and at not in self._rank()]
        if left and not catalogue_words(self._form.words):
            left = sorted(set(left) - catalogue_words(self._given))
        if not left or self._is_allowed(left):
            return ""
        if any(
            "/" in word.before or word.text == "and"
            for word in self._given[1:]
            if word not in self._matched
        ):
            return None  # a list of guesses
        self.adds_a_name = True
        doubt = self._doubt_about_names(left)
        return self._doubt_about_whose(left) if doubt is None else doubt

    def _changes_the_answer(self, at: int) -> bool:
        text = self._given[at].text
        is_namesake = (text, self._given[-1].text) in NAMESAKES and len(self._form.words) > 1
        return text in _HEDGES or (is_namesake and text not in self._leeway.spare_words)

    def _is_patter(self, at: int) -> bool:
        """As in "what is photosynthesis", or "Lincoln was shot"."""
        text = self._given[at].written
        if text == "o" and at < self._first and "(" in self._given[at].after:
            return True  # "O(n log n)"
        opens = at < self._first and all(
            word.written in _OPENERS | _LIGHT_VERBS | SMALL_WORDS for word in self._given[: at + 1]
        )
        # "I, Claudius" isn't Claudius, nor "Being and Time" time.
        is_word_of_a_title = at == 0 and self._given[1].written not in _OPENERS | _LIGHT_VERBS
        if opens and (
            not is_word_of_a_title or text in ("its", "whats", "um", "uh", "it", "what", "who")
        ):
            return True
        is_action = not self._form.words[0].capital or at > self._first
        return (
            text in _LIGHT_VERBS
            and at < self._last
            and is_action
            and self._given[at + 1].text != "and"
        )

    def _is_harmless(self, at: int) -> bool:
        word, words = self._given[at], self._form.words
        is_inside = self._first < at < self._last
        if word.is_initial and at < self._last:
            is_middle = is_inside and not self._unsaid and is_personal_name(words, self._asked)
            return is_middle or any(other.written[0] == word.written for other in self._unsaid)
        if word.text in _NUMBERING and word.written.isalpha() and is_inside:
            return not any(other.capital or other.is_number for other in words)
        if word.text in _STATES_OF_MATTER and at > self._last and words[0].text in SYMBOLS:
            return len(words) == 1  # "oxygen gas"
        if word.text in ("al", "el") and at + 1 == self._first and word.after == "-":
            return True
        if word.text == "ad":
            return any(w.is_number for w in words) and all(w.text != "bc" for w in words)
        if word.is_number or len(word.text) == 1:
            return False
        if word.text in self._leeway.spare_words:
            return True
        if word.text in GENERATIONS:
            is_another = any(other.text in GENERATIONS for other in words)
            return at > self._last and not is_another and is_personal_name(words, self._asked)
        return self._is_fitting_kind(at) or self._is_a_first_name(at)

    def _is_fitting_kind(self, at: int) -> bool:
        """ "Republic of Iraq" is Iraq, but Queen Victoria isn't Lake Victoria."""
        text, asked = self._given[at].text, self._asked
        left_out = [
            word.text
            for word in self._unsaid
            if word.text in KIND_MADE_BY or (word.capital and word.text in SORTS)
        ]
        if any(are_interchangeable(text, other) for other in left_out):
            return True
        if asked.calls_it(self._given[at].written) and text not in TITLES:
            return text not in NOT_GIVEN_NAMES or len(self._places) > 1
        if text in _FORMAL and at < self._first and self._given[at + 1].text == "of":
            return asked.kind in ("", "place") and not left_out
        if text in KIND_MADE_BY:
            # The heat equation isn't heat.
            if not any(
                w.capital or w.is_number or looks_like_an_adjective(w.text)
                for w in self._form.words
            ):
                return False
            if text in TITLES and (at > self._first or not self._form.words[0].capital):
                return False
            is_lady = text == "lady" and len(self._aligned.pairs) > 1
            makes = KIND_MADE_BY[text]
            suits = asked.kind in ("", makes) or text == "no"
            if text in TITLES:
                left_out = [other for other in left_out if other not in TITLES]
            return suits and not left_out and (is_lady or text not in NEVER_ADDED)
        # "the planet Neptune"
        kind = kind_of_noun(text)
        is_introduced = at + 1 == self._first and at > 0 and self._given[at - 1].text == "the"
        return bool(kind) and is_introduced and asked.kind in ("", kind) and not left_out

    def _is_allowed(self, places: list[int]) -> bool:
        if self._form.more == "narrowing":
            after_of = {
                at
                for at in places
                if any(w.text in ("of", "in") for w in self._given[self._last : at])
            }
            is_list = any(
                "," in w.before or "/" in w.before or w.text == "and" for w in self._given
            )
            narrows = all(at < self._last or at in after_of for at in places)
            return narrows and len(places) <= _MOST_NARROWING and not is_list
        return self._form.more == "anything"

    def _is_a_first_name(self, at: int) -> bool:
        """As in "Ludwig van Beethoven's Ninth", or "James Watson and Francis Crick"."""
        given, words, pairs = self._given, self._form.words, self._aligned.pairs
        surname = next((other for other in range(at, len(given)) if other in pairs), None)
        if surname is None or len(content(words)) < 2:
            return False
        start, to = at, pairs[surname].start
        while start - 1 in self._places:
            start -= 1
        has_its_own = to > 0 and words[to - 1].capital and words[to].before in (" ", ". ")
        if (
            has_its_own
            or not words[to].capital
            or not all(map(_could_be_a_name, given[start:surname]))
        ):
            return False
        link = given[start - 1].text if start else ""
        is_among_people = link == "of" or any(word.text == "and" for word in words)
        return (
            link == "by"
            or given[surname].is_possessive
            or (is_among_people and is_given_name(given[start].text))
        )

    def _rank(self) -> range:
        """Where it has one, as in "Robert Walpole, 1st Earl of Orford"."""
        start, words = self._last + 1, self._form.words
        rest = self._given[start : start + 3]
        is_rank = bool(rest) and "," in rest[0].before and any(word.text in TITLES for word in rest)
        is_person = len(words) > 1 and is_personal_name(words, self._asked)
        return range(start, len(self._given) if is_rank and is_person else start)

    def _doubt_about_names(self, places: list[int]) -> str | None:
        """A person's fuller name: a middle name, or a first or last one that the line lacks."""
        given, words, asked = self._given, self._form.words, self._asked
        is_lone_name = len(words) == 1 and (
            asked.kind == "person" or (words[0].capital and not words[0].acronym)
        )
        is_person = is_personal_name(words, asked) or (is_lone_name and asked.may_be_a_person)
        if not is_person or self._form.is_title or len(places) > _MOST_NAMES:
            return None
        names = own_name(words)
        is_list = any(
            "," in given[at].before
            for at in [*places, *self._aligned.pairs]
            if given[at].text not in TITLES
        )
        if names[-1] not in self._aligned.covered or is_list:
            return None
        if not all(_could_be_a_name(given[at]) for at in places):
            return None
        leading = [at for at in places if at < self._first]
        trailing = [at for at in places if at > self._last]
        if is_lone_name:
            if not self._leeway.first_names or (leading and trailing):
                return None
            if words[0].text in ENOUGH_FIRST:
                return "" if trailing else None  # Dante Alighieri, but not Louis Napoleon
            if trailing:
                return _FULLER if asked.kind == "person" else None
            texts = [given[at].text for at in leading]
            if (
                asked.kind == "person"
                or is_given_name(texts[0])
                or given[0].is_initial
                or {"van", "von"} & set(texts)
            ):
                return ""
            return None if any(map(looks_like_an_adjective, texts)) else _FULLER
        is_numbered = len(names) == 1 and words[-1].is_number  # "Nicholas II Romanov"
        if is_numbered and not leading and len(trailing) == 1:
            return _FULLER
        if len(names) == 1 and names.start and not trailing:  # "George Gordon, Lord Byron"
            return _FULLER
        if len(names) == 1 or any(
            at not in self._aligned.covered for at in names if words[at].text not in PARTICLES
        ):
            return None
        # "Franco y Bahamonde" is Franco, but another name at either end may be somebody else's.
        is_plain = not trailing or given[trailing[0]].text == "y"
        return "" if is_plain and not leading else _FULLER

    def _doubt_about_whose(self, places: list[int]) -> str | None:
        """As in "Orwell's Animal Farm", "Emma by Jane Austen" and "Henry VIII of England"."""
        given, words, asked = self._given, self._form.words, self._asked
        if places[0] > self._last and ":" in given[self._last + 1].before:
            return (
                _UNNAMED if asked.kind in ("work", "") and words[0].capital else None
            )  # a subtitle, or a sequel's
        if len(places) == 1 and _YEAR.fullmatch(given[places[0]].text):
            is_event = asked.kind in ("event", "") and any(w.text in KIND_MADE_BY for w in words)
            if not (is_event or asked.kind == "work") or any(
                _YEAR.fullmatch(word.text) for word in words
            ):
                return None
            return "" if asked.has(given[places[0]].text) else _UNNAMED
        if len(places) > _MOST_NAMES or any(given[at].is_number for at in places):
            return None
        if any(word.capital and word.text not in KIND_MADE_BY for word in self._unsaid):
            return None  # the line names somebody else
        link, is_after = given[places[0] - 1].text, places[0] > self._last
        if places[-1] == self._first - 1 and given[places[-1]].is_possessive:
            fits = asked.kind == "work" or self._form.is_title
        elif is_after and link == "by":
            fits = asked.kind in ("work", "") and words[0].capital
        elif is_after and link in ("of", "the"):
            is_numbered = words[-1].is_number and words[-1].written.isalpha()
            fits = words[0].capital and (is_numbered or (asked.kind == "person" and len(words) < 3))
            fits = fits and all(word.text != link for word in words)
        elif (
            is_after
            and not words[-1].capital
            and len(places) == 1
            and "," not in given[places[0]].before
        ):
            return (
                _ANOTHER_NOUN if asked.has(given[places[0]].written) else None
            )  # "kamikaze pilots"
        else:
            fits = is_after and "," in given[places[0]].before and asked.kind == "place"
        if not fits:
            return None
        return "" if self._is_asked_about(given[places[-1]]) else _UNNAMED

    def _is_asked_about(self, word: Word) -> bool:
        if self._asked.has(word.written) or word.text in PARTICLES:
            return True
        # A question says "English" or "French" more often than it names the realm.
        start = {"france": "fren", "denmark": "dani", "spain": "span"}.get(word.text, word.text[:4])
        return any(other.startswith(start) for other in self._asked.described_as)


def _could_be_a_name(word: Word) -> bool:
    if word.is_number or word.text in NOT_GIVEN_NAMES or word.text in KIND_MADE_BY:
        return False
    is_common = is_everyday(word.text) and not is_given_name(word.text)
    return word.is_initial or word.text in PARTICLES or not is_common
