"""The words that may be added to a form without making it another answer."""

from quizmind.answers.asked import Asked
from quizmind.answers.forms import catalogue_words, is_personal_name, own_name
from quizmind.answers.matching.added_names import are_first_names
from quizmind.answers.matching.alignment import Alignment, Leeway
from quizmind.answers.words.dictionary import is_everyday
from quizmind.answers.words.spelling import looks_like_an_adjective
from quizmind.answers.words.tokens import SMALL_WORDS
from quizmind.answers.words.vocabulary import (
    GENERATIONS,
    KIND_MADE_BY,
    NAME_ANOTHER,
    NAMESAKES,
    NOT_GIVEN_NAMES,
    STATES,
    SYMBOLS,
    TITLES,
    are_interchangeable,
)
from quizmind.text.referents import kind_of_noun

_OPENERS = frozenset("what whats who it its um uh er hmm".split())
_LIGHT_VERBS = frozenset("is are was were be being been get gets getting got has had".split())
_PATTER = (
    _OPENERS | _LIGHT_VERBS | SMALL_WORDS | {"i", "think", "guess", "my", "answer", "that", "where"}
)
_CLOSINGS = ("final answer", "i think", "i guess", "please", "together")
_HEDGES = frozenset("or not never nor maybe either without non".split())
_NUMBERING = frozenset("both some several 2".split())
_STATES_OF_MATTER = frozenset("gas metal atom atoms ion ions".split())
_MOST_NARROWING = 3  # words


def added_places(aligned: Alignment) -> list[int]:
    """Where the given words are that the form lacks, apart from small ones and mere patter."""
    unmatched = (at for at in range(len(aligned.given)) if at not in aligned.pairs)
    return [at for at in unmatched if not _is_patter(aligned, at)]


def unexplained(aligned: Alignment, added: list[int], leeway: Leeway) -> list[int] | None:
    """Those of the added words that aren't plainly harmless. None if one rules the answer out."""
    given, words = aligned.given, aligned.form.words
    for word in (given[at] for at in added):
        is_namesake = (word.text, given[-1].text) in NAMESAKES and len(words) > 1
        if word.text in _HEDGES or (is_namesake and word.text not in leeway.spare_words):
            return None
    harmless = {*_rank(aligned, leeway.asked), *_state_style(aligned, leeway.asked)}
    if not catalogue_words(words):
        harmless |= catalogue_words(given)
    left = [at for at in added if at not in harmless and not _is_harmless(aligned, at, leeway)]
    return [] if left and _line_allows(aligned, left) else left


def _is_patter(aligned: Alignment, at: int) -> bool:
    """As in "what is photosynthesis", "Lincoln was shot" and "O(n log n)"."""
    given, word = aligned.given, aligned.given[at]
    if word.text in SMALL_WORDS:
        return True
    if at < aligned.first and word.written == "o" and "(" in word.after:
        return True
    if at > aligned.last and " ".join(w.written for w in given[aligned.last + 1 :]) in _CLOSINGS:
        return True
    # "I, Claudius" isn't Claudius, nor "Being and Time" time.
    is_an_opening = given[0].written in _OPENERS or given[1].written in _PATTER - SMALL_WORDS
    if at < aligned.first and is_an_opening and all(w.written in _PATTER for w in given[: at + 1]):
        return True
    is_in_a_phrase = at > aligned.first or not aligned.form.words[0].capital
    is_light = word.written in _LIGHT_VERBS and at < aligned.last and given[at + 1].text != "and"
    return is_light and is_in_a_phrase


def _is_harmless(aligned: Alignment, at: int, leeway: Leeway) -> bool:
    word, words, asked = aligned.given[at], aligned.form.words, leeway.asked
    is_inside, is_after = aligned.first < at < aligned.last, at > aligned.last
    if word.is_initial and not is_after:
        is_middle = is_inside and not aligned.unsaid and is_personal_name(words, asked)
        return is_middle or any(other.written[0] == word.written for other in aligned.unsaid)
    if word.text in _NUMBERING and word.written.isalpha() and is_inside:  # "adding two vectors"
        return not any(other.capital or other.is_number for other in words)
    if word.text in _STATES_OF_MATTER and is_after and words[0].text in SYMBOLS:  # "oxygen gas"
        return len(words) == 1
    is_particle = word.text in ("de", "von", "van") or (
        word.text in ("al", "el") and word.after == "-"
    )
    if is_particle and at + 1 == aligned.first and words[0].capital:  # "de Medici"
        return True
    if word.text == "ad":
        return any(w.is_number for w in words) and all(w.text != "bc" for w in words)
    if (
        word.written in ("ii", "iii")
        and at == aligned.last + 1
        and len(own_name(words)) == len(words) > 1
    ):
        return is_personal_name(words, asked) and len(aligned.pairs) > 1  # "Barack Obama II"
    if word.is_number or len(word.text) == 1:
        return False
    if word.text in leeway.spare_words:
        return True
    if word.text in GENERATIONS:
        is_another = any(other.text in GENERATIONS for other in words)
        return is_after and not is_another and is_personal_name(words, asked)
    return _is_fitting_kind(aligned, at, asked) or are_first_names(aligned, at)


def _is_fitting_kind(aligned: Alignment, at: int, asked: Asked) -> bool:
    """ "Battle of Hastings" is Hastings, but Queen Victoria isn't Lake Victoria."""
    given, words, text = aligned.given, aligned.form.words, aligned.given[at].text
    unsaid = [word.text for word in aligned.unsaid]
    if any(are_interchangeable(text, other) for other in unsaid):
        return True
    if text in TITLES:
        return _is_fitting_title(aligned, at, asked)
    if asked.calls_it(given[at].written):  # but "this West African state" isn't West Guinea
        return text not in NOT_GIVEN_NAMES or len(given) - len(aligned.pairs) > 1
    makes = KIND_MADE_BY.get(text, kind_of_noun(text))
    is_confirmed = bool(makes) and makes == asked.kind
    is_replacing = any(
        other in KIND_MADE_BY or (is_everyday(other) and not is_confirmed) for other in unsaid
    )
    if (
        is_replacing
        or (text in NAME_ANOTHER and not is_confirmed)
        or (asked.kind not in ("", makes) and text != "no")
    ):
        return False
    if text in KIND_MADE_BY:  # but the heat equation isn't heat
        return any(w.capital or w.is_number or looks_like_an_adjective(w.text) for w in words)
    is_introduced = at + 1 == aligned.first and at > 0 and given[at - 1].text == "the"
    return bool(makes) and is_introduced  # "the planet Neptune"


def _is_fitting_title(aligned: Alignment, at: int, asked: Asked) -> bool:
    """A whole name takes any title. But King George isn't Saint George, nor Lady Macbeth Macbeth."""
    words, title = aligned.form.words, aligned.given[at].text
    if at > aligned.last or not words[0].capital or asked.kind not in ("", "person"):
        return False
    if aligned.unsaid and not is_personal_name(words, asked):
        return False
    has_whole_name = len(own_name(words)) > 1
    has_another = any(word.text in TITLES for word in aligned.unsaid) or title == "lady"
    return has_whole_name or asked.calls_it(title) or not has_another


def _state_style(aligned: Alignment, asked: Asked) -> range:
    """The opening of "Federative Republic of Brazil"."""
    texts = [word.text for word in aligned.given[: aligned.first] if word.text != "the"]
    is_formal = 2 <= len(texts) <= 5 and texts[-1] == "of" and texts[-2] in STATES
    is_place = asked.kind in ("", "place") and aligned.form.words[0].capital
    has_its_own = any(word.text in KIND_MADE_BY for word in aligned.unsaid)
    is_the_other = "democratic" in texts and aligned.form.words[-1].text in ("congo", "korea")
    is_style = is_formal and is_place and not has_its_own and not is_the_other
    return range(aligned.first if is_style and not any(map(kind_of_noun, texts[:-2])) else 0)


def _rank(aligned: Alignment, asked: Asked) -> range:
    """The end of "Robert Walpole, 1st Earl of Orford"."""
    start, words = aligned.last + 1, aligned.form.words
    rest = aligned.given[start : start + 3]
    is_rank = bool(rest) and "," in rest[0].before and any(word.text in TITLES for word in rest)
    is_person = is_rank and len(words) > 1 and is_personal_name(words, asked)
    return range(start, len(aligned.given) if is_person else start)


def _line_allows(aligned: Alignment, places: list[int]) -> bool:
    """Under "accept specific types", "lung cancer" and "cancer of the lung" are both cancer."""
    given = aligned.given
    if aligned.form.more != "narrowing":
        return aligned.form.more == "anything"
    has_of = any(word.text in ("of", "in") for word in given[aligned.last + 1 : aligned.last + 2])
    narrows = has_of or all(at < aligned.last for at in places)
    is_list = any("," in word.before or "/" in word.before or word.text == "and" for word in given)
    return narrows and len(places) <= _MOST_NARROWING and not is_list
