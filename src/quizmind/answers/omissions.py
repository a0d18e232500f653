"""The features by which ``needs`` tells whether some words of a form may be left out."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

from quizmind.answers.asked import Asked
from quizmind.answers.dictionary import is_everyday, is_given_name
from quizmind.answers.forms import Form, catalogue_words, in_parentheses, is_personal_name, own_name
from quizmind.answers.lines import AnswerLine
from quizmind.answers.spelling import looks_like_an_adjective
from quizmind.answers.tokens import SMALL_WORDS, Word, content
from quizmind.answers.vocabulary import (
    ENOUGH_FIRST,
    FATHERS,
    GENERATIONS,
    KINDS,
    NAMESAKES,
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
    places = [at for at, word in enumerate(words) if word.text not in SMALL_WORDS]
    added = _added(words)
    core = [at for at in places if at not in added] or places
    named = [at for at in range(len(words)) if at not in added]
    is_person = not form.is_title and is_personal_name([words[at] for at in named], asked)
    if is_person:
        features = _of_a_person(words, places, named, others, asked)
    else:
        features = _of_a_thing(form, places, core, others, asked)
    for at in places:
        word = words[at]
        features[at] |= {
            "after this": asked.calls_it(word.written),
            "an aside": at not in core,
            "a number": word.is_number,
            "parts are prompted": others.prompts_on_part
            and not features[at].get("a first name")
            and not features[at].get("a kind"),
        }
    return features


def said_features(words: Sequence[Word], said: Collection[int], asked: Asked) -> Features:
    """For the words that were said, at these places, as an answer by themselves."""
    telling = [words[at] for at in sorted(said) if words[at].text not in SMALL_WORDS] or words
    new = [
        word
        for word in telling
        if not asked.has(word.written) and not _is_kind(word) and word.text not in PARTICLES
    ]
    first, last = min(said), max(said)
    lone = telling[0] if len(telling) == 1 else None
    following = words[last + 1] if last + 1 < len(words) else None
    is_cut_off = bool(following and following.before == " " and following.text not in SMALL_WORDS)
    needs_its_noun = is_cut_off and bool(following and not asked.has(following.written))
    is_person = is_personal_name(words, asked)
    is_plain_word = bool(lone and lone.capital and is_everyday(lone.text)) and not is_person
    joins = [
        at for at, word in enumerate(words) if word.text == "and" and not word.before.count("(")
    ]
    return {
        "said": 1,
        "said: nothing new": not new,
        "said: an everyday word, from a name": is_plain_word,
        "said: an everyday word, without its noun": is_plain_word and needs_its_noun,
        "said: without a word like North or New": first > 0
        and words[first - 1].text in NOT_GIVEN_NAMES - SMALL_WORDS
        and not is_person,
        "said: only a word like North or New": bool(new)
        and all(word.text in NOT_GIVEN_NAMES for word in new),
        "said: with a gap": any(
            at not in said and words[at].text not in SMALL_WORDS and "(" not in words[at].before
            for at in range(first, last)
        )
        and not is_person,
        "said: only whose it is": words[last].is_possessive
        and bool((following and not following.capital) or asked.kind == "work"),
        "said: one side of and": bool(joins) and not first < joins[0] < last,
    }


def _of_a_person(
    words: Sequence[Word], places: list[int], named: list[int], others: OtherForms, asked: Asked
) -> dict[int, Features]:
    span = [named[at] for at in own_name([words[at] for at in named])]
    names = [at for at in span if words[at].text not in PARTICLES | FATHERS] or span
    first, last = names[0], names[-1]
    first_is_enough = words[first].text in ENOUGH_FIRST or any(
        words[at].text in FATHERS for at in span[1:]
    )
    first_is_enough = first_is_enough and first != last
    has_namesakes = stem(words[last].text) in others.not_enough
    is_regnal = any(word.is_number for word in words[first : last + 3])
    return {
        at: {
            "person": 1,
            "person: last name": at == last and not first_is_enough,
            "person: a character's last name": at == last != first and asked.is_a_character,
            "person: a character's last name, prompted": at == last != first
            and asked.is_a_character
            and has_namesakes,
            "person: first name": at == first != last,
            "person: first name that may be enough": at == first and first_is_enough,
            "person: first name, with the last prompted": has_namesakes
            and at != last
            and (at == first or (words[at].text, words[last].text) in NAMESAKES),
            "person: next to last name": len(names) > 2 and at == names[-2],
            "person: regnal name or number": is_regnal and (at == first or words[at].is_number),
            "person: number, after a common name": words[at].is_number
            and at <= last + 2
            and is_given_name(words[first].text),
            "person: hyphenated": at in names[1:] and words[at].after in ("-", "–"),
            "person: title": words[at].text in TITLES | PARTICLES | GENERATIONS,
            "person: epithet, after a common name": at > span[-1]
            and not is_regnal
            and first == last
            and is_given_name(words[first].text),
        }
        for at in places
    }


def _of_a_thing(
    form: Form, places: list[int], core: list[int], others: OtherForms, asked: Asked
) -> dict[int, Features]:
    words = form.words
    is_proper = all(words[at].capital or words[at].is_number for at in core)
    has_article = words[0].text in ("the", "a", "an") and words[0].capital
    is_title = form.is_title or (
        is_proper and (asked.kind == "work" or (has_article and not asked.kind))
    )
    new = [at for at in core if not _is_kind(words[at]) and not asked.has(words[at].written)]
    is_plain = all(is_everyday(words[at].text) for at in new)
    has_names = any(words[at].capital for at in core)
    style = max((at for at in core if _is_style(words, at)), default=-1)
    case = next((at for at in core if words[at].text == "v"), len(words))
    own = _stems(words)
    extends_main = own != others.main and bool(own & others.main)
    kept = {word for word in own if others.uses[word] > (own != others.main)}
    features = {}
    for at in places:
        word, root = words[at], stem(words[at].text)
        is_head = (
            at != core[-1]
            and at > style
            and at + 1 < len(words)
            and words[at + 1].text in SMALL_WORDS
        )
        is_kind = _is_kind(word) and bool(new) and not is_head
        features[at] = {
            "thing": 1,
            "a title": is_title,
            "in the question": asked.has(word.written),
            "in the question, for the main answer": asked.has(word.written) and own == others.main,
            "a kind": is_kind,
            "a kind, in a title": is_kind and is_title and at > style,
            "a kind, after everyday words": is_kind and is_plain and is_proper and at > core[0],
            "a style, before a name": at <= style,
            "a noun before of": is_head and not word.capital and not asked.has(word.written),
            "the last noun": not word.capital and at == core[-1],
            "a noun after a name": has_names
            and not word.capital
            and not word.is_number
            and at > core[0],
            "the only new word": new == [at],
            "a first name": _is_first_name(words, at),
            "a second party": at >= case,
            "an adjective": not word.capital
            and at != core[-1]
            and looks_like_an_adjective(word.text),
            "in a long form": math.log(len(core)) - 1,
            "in another form than the main one": own != others.main,
            "in other forms": (others.uses[root] - (own != others.main)) / max(others.count, 1),
            "changed in other forms": bool(kept) and root not in kept,
            "prompted alone": root in others.not_enough,
            "the rest is prompted": bool(own & others.not_enough) and root not in others.not_enough,
            "added to the main answer": extends_main and root not in others.main,
        }
    return features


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


def _is_first_name(words: Sequence[Word], at: int) -> bool:
    """As "Shinzo" is in "assassination of Shinzo Abe"."""
    pair = words[at : at + 2]
    is_amid = any(word.text in ("of", "by") for word in words[max(at - 3, 0) : at])
    is_owner = (
        any(word.is_possessive for word in words[at + 1 : at + 4]) and not words[at].is_possessive
    )
    is_pair = (
        len(pair) == 2 and pair[1].before in (" ", ". ", ".") and all(word.capital for word in pair)
    )
    is_named = is_given_name(words[at].text) or words[at].is_initial
    return is_pair and (is_amid or is_owner or is_named) and (is_named or is_personal_name(pair))
