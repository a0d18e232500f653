"""The features by which ``needs`` tells whether some words of a form may be left out."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from quizmind.answers.asked import Asked
from quizmind.answers.forms import (
    Form,
    catalogue_words,
    in_parentheses,
    is_personal_name,
    looks_like_a_title,
    own_name,
)
from quizmind.answers.lines import AnswerLine
from quizmind.answers.words.dictionary import is_everyday, is_given_name, uses
from quizmind.answers.words.spelling import looks_like_an_adjective
from quizmind.answers.words.tokens import SMALL_WORDS, Word, content
from quizmind.answers.words.vocabulary import (
    ENOUGH_FIRST,
    FATHERS,
    FOREIGN_ARTICLES,
    KINDS,
    NOT_GIVEN_NAMES,
    PARTICLES,
    SORTS,
    STYLES,
    TITLES,
)
from quizmind.text.words import stem

Features = dict[str, float]

_KIND_WORDS = KINDS | SORTS | TITLES | STYLES


class OtherForms:
    """How the rest of a line uses each word."""

    def __init__(self, line: AnswerLine) -> None:
        accepted = [_stems(form.words) for form in line.accepts]
        refused = [_stems(form.words) for form in (*line.prompts, *line.rejects, *line.refusals)]
        self.main = accepted[0] if accepted else set()
        others = [own for own in accepted if own != self.main]
        self.count = len(others)
        self.uses = Counter(word for own in others for word in own)
        self.not_enough = {word for own in refused if len(own) == 1 for word in own}
        self.prompts_on_part = line.prompts_on_part


def word_features(form: Form, others: OtherForms, asked: Asked) -> dict[int, Features]:
    """For the place of each word that could be required."""
    words = form.words
    places = [at for at in range(len(words)) if not _is_filler(words, at)]
    added = _added(words)
    named = [at for at in range(len(words)) if at not in added]
    if not form.is_title and is_personal_name([words[at] for at in named], asked):
        features = _of_a_person(words, places, named, others, asked)
    else:
        added |= _first_names(words)
        core = [at for at in places if at not in added] or places
        features = _of_a_thing(form, places, core, others, asked)
    has_more = any(at not in added for at in places)
    for at in places:
        features[at] |= {
            "after this": asked.calls_it(words[at].written),
            "an aside": at in added and has_more,
            "a number": words[at].is_number,
            "parts are prompted": others.prompts_on_part
            and not (at in added or _is_kind(words[at])),
        }
    return features


def said_features(words: Sequence[Word], said: Collection[int], asked: Asked) -> Features:
    """For the words that were said, at these places, as an answer by themselves."""
    first, last = min(said), max(said)
    telling = content([words[at] for at in sorted(said)])
    new = [w for w in telling if not (asked.has(w.written) or _is_kind(w) or w.text in PARTICLES)]
    joins = [at for at, word in enumerate(words) if word.text == "and"]
    features: Features = {
        "said": 1,
        "said: nothing new": not new,
        "said: only a word like North": bool(new) and all(w.text in NOT_GIVEN_NAMES for w in new),
        "said: one side of and": bool(joins) and not first < joins[0] < last,
    }
    if is_personal_name(words, asked):
        return features
    following = content(words[last + 1 : last + 2])
    is_plain = len(telling) == 1 and telling[0].capital and is_everyday(telling[0].text)
    lacks_its_noun = any(word.before == " " and not asked.has(word.written) for word in following)
    spare = _added(words) | _first_names(words)
    skipped = [
        at for at in range(first, last) if not (at in said or at in spare or _is_filler(words, at))
    ]
    return features | {
        "said: an everyday word, from a name": is_plain,
        "said: an everyday word, without its noun": is_plain and lacks_its_noun,
        "said: without a word like North": first > 0
        and words[first - 1].text in NOT_GIVEN_NAMES - SMALL_WORDS,
        "said: with a gap": any(words[at].text not in TITLES for at in skipped),
    }


def _of_a_person(
    words: Sequence[Word], places: list[int], named: list[int], others: OtherForms, asked: Asked
) -> dict[int, Features]:
    span = [named[at] for at in own_name([words[at] for at in named])]
    names = [at for at in span if words[at].text not in PARTICLES | FATHERS] or span
    first, last = names[0], names[-1]
    is_son_of = any(words[at].text in FATHERS for at in span[1:])
    first_is_enough = first != last and (is_son_of or words[first].text in ENOUGH_FIRST)
    last_is_prompted = first != last and stem(words[last].text) in others.not_enough
    is_fictional = first != last and asked.is_a_character
    is_regnal = any(word.is_number for word in words[first : last + 3])
    is_common = first == last and is_given_name(words[first].text)
    features: dict[int, Features] = {}
    for at in places:
        word, is_first, is_last = words[at], at == first, at == last
        is_epithet = at > last and at in named and (word.is_number or not is_regnal)
        features[at] = {
            "person": 1,
            "person: last name": is_last and not first_is_enough,
            "person: a character's last name": is_last and is_fictional,
            "person: a character's last name, prompted": is_last
            and is_fictional
            and last_is_prompted,
            "person: first name": is_first and not is_last,
            "person: first name that may be enough": is_first and first_is_enough,
            "person: first name, with the last prompted": is_first and last_is_prompted,
            "person: next to last name": len(names) > 2 and at == names[-2],
            "person: regnal name or number": is_regnal and (is_first or word.is_number),
            "person: epithet of a common name": is_epithet
            and is_common
            and not asked.has(word.text),
            "person: hyphenated": at in names[1:] and word.after in ("-", "–"),
        }
    return features


def _of_a_thing(
    form: Form, places: list[int], core: list[int], others: OtherForms, asked: Asked
) -> dict[int, Features]:
    words, own = form.words, _stems(form.words)
    is_main, is_title = own == others.main, looks_like_a_title(form, asked)
    new = [at for at in core if not _is_kind(words[at]) and not asked.has(words[at].written)]
    rarest = min(new, key=lambda at: uses(words[at].text), default=-1)
    has_names = any(words[at].capital for at in core)
    is_plain_name = all(words[at].capital and is_everyday(words[at].text) for at in new)
    style = max((at for at in core if _is_style(words, at)), default=-1)
    kept = {word for word in own if others.uses[word] > (0 if is_main else 1)}
    extends_main = not is_main and bool(own & others.main)
    has_prompted_word = bool(own & others.not_enough)
    features: dict[int, Features] = {}
    for at in places:
        word, root = words[at], stem(words[at].text)
        is_asked, is_noun = asked.has(word.written), not (word.capital or word.is_number)
        is_head = style < at < core[-1] and words[at + 1].text in SMALL_WORDS
        is_kind = _is_kind(word) and bool(new) and not is_head
        features[at] = {
            "thing": 1,
            "a title": is_title and at > style and at in core and word.text not in TITLES,
            "in the question": is_asked,
            "in the question, for the main answer": is_asked and is_main,
            "the only new word": new == [at],
            "the rarest new word": at == rarest and len(new) > 1,
            "a kind": is_kind,
            "a kind, in a title": is_kind and is_title and at > style and word.text not in TITLES,
            "a kind, after everyday words": is_kind and is_plain_name and at > core[0],
            "a style, before a name": at <= style,
            "a noun after a name": is_noun and has_names and at > core[0],
            "an adjective": is_noun and at != core[-1] and looks_like_an_adjective(word.text),
            "in a long form": math.log(len(core)) - 1,
            "in another form than the main one": not is_main,
            "in other forms": (others.uses[root] - (0 if is_main else 1)) / max(others.count, 1),
            "changed in other forms": bool(kept) and root not in kept,
            "prompted alone": root in others.not_enough,
            "the rest is prompted": has_prompted_word and root not in others.not_enough,
            "added to the main answer": extends_main and root not in others.main,
        }
    return features


def _is_filler(words: Sequence[Word], at: int) -> bool:
    """Small words, a foreign title's article, and the "No." before a number."""
    text, is_last = words[at].text, at == len(words) - 1
    if text in ("no", "number"):
        return at > 0 and not is_last and words[at + 1].is_number
    return text in SMALL_WORDS or (at == 0 and not is_last and text in FOREIGN_ARTICLES)


def _stems(words: Sequence[Word]) -> set[str]:
    return {stem(word.text) for word in content(words)}


def _is_kind(word: Word) -> bool:
    return word.text in _KIND_WORDS or word.text.removesuffix("s") in _KIND_WORDS


def _added(words: Sequence[Word]) -> set[int]:
    """The words in parentheses, and a subtitle, a rank or a place that follows the name."""
    added, has_ended = catalogue_words(words), False
    is_list = any(word.text == "and" for word in words)
    for at, (word, is_inside) in enumerate(zip(words, in_parentheses(words), strict=True)):
        if at and not is_inside:
            follows_comma = (
                "," in word.before
                and not is_list
                and (word.capital or word.is_number)
                and at not in added
            )
            has_ended = has_ended or follows_comma or ":" in word.before or ";" in word.before
        if is_inside or has_ended:
            added.add(at)
    return added


def _is_style(words: Sequence[Word], at: int) -> bool:
    """As "Republic" is in "Federative Republic of Brazil"."""
    following = words[at + 1 : at + 4]
    is_of = bool(following) and following[0].text == "of"
    return is_of and words[at].text in STYLES and any(w.capital or w.is_number for w in following)


def _first_names(words: Sequence[Word]) -> set[int]:
    """As in "the assassination of Shinzo Abe" and "Ludwig van Beethoven's Ninth"."""
    places: set[int] = set()
    for run in _runs_of_names(words):
        before = words[run.start - 1].text if run.start else ""
        after = words[run.stop].text if run.stop < len(words) else ""
        is_maker = before == "by" or (words[run[-1]].is_possessive and after)
        is_subject = before == "of" and not words[0].capital
        if (is_maker or is_subject or "and" in (before, after)) and is_personal_name(
            words[run.start : run.stop]
        ):
            places.update(run[:-1])
    return places


def _runs_of_names(words: Sequence[Word]) -> Iterator[range]:
    def is_a_name(word: Word) -> bool:
        is_small = word.text in SMALL_WORDS and not word.is_initial
        return (word.capital or word.text in PARTICLES) and not (word.is_number or is_small)

    start = 0
    for at, word in enumerate(words):
        goes_on = word.after in (" ", ". ", ".", "-") and any(
            map(is_a_name, words[at + 1 : at + 2])
        )
        if not (is_a_name(word) and goes_on):
            if is_a_name(word):
                yield range(start, at + 1)
            start = at + 1
