"""The verdict that one answer line gives, with nothing else known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from quizmind.answers.asked import Asked
from quizmind.answers.directions.conditions import Heard
from quizmind.answers.forms import Form, is_personal_name, own_name
from quizmind.answers.lines import AnswerLine
from quizmind.answers.matching.alignment import GUESSED, Leeway, align
from quizmind.answers.matching.fit import DOUBTFUL, Fit, fit, has_fixed_order
from quizmind.answers.swaps import Swap
from quizmind.answers.words.dictionary import is_everyday
from quizmind.answers.words.tokens import Word, content
from quizmind.answers.words.vocabulary import NOT_GIVEN_NAMES

Verdict = Literal["accept", "prompt", "reject"]

LONGEST_ANSWER = 40  # words
_MOST_WORDINGS = 12
_FAR = (LONGEST_ANSWER, float("inf"))


@dataclass(frozen=True)
class Judgement:
    """What ``judge`` returns.

    Args:
        verdict: "accept", "prompt" or "reject".
        question: What a directed prompt asks.
        reason: Why it prompts. It never gives the answer away, so a player may see it.
    """

    verdict: Verdict
    question: str = ""
    reason: str = ""


class Ruling(NamedTuple):
    judgement: Judgement
    fit: Fit | None = None  # the one that decided, or else the nearest
    is_directed: bool = False  # the line itself says to prompt on it, or to reject it


def rule(line: AnswerLine, said: list[Word], heard: Heard, asked: Asked) -> Ruling:
    if not 0 < len(said) <= LONGEST_ANSWER:
        return Ruling(Judgement("reject"))
    allowed, prompts, rejects, refusals = (
        [form for form in forms if heard.allows(form.condition, form.required)]
        for forms in (line.accepts, line.prompts, line.rejects, line.refusals)
    )
    swaps = [swap for swap in line.swaps if heard.allows(swap.form.condition, swap.form.required)]
    leeway = Leeway(
        asked,
        spare_words=frozenset(word.text for form in allowed for word in form.words),
        word_forms=line.takes_word_forms,
        first_names=not any(
            len(f.words) > 1 and is_personal_name(f.words, asked) for f in line.accepts
        ),
        spelled_out=any(len(form.required) > 1 for form in line.accepts),
    )
    fits = _fits(said, allowed, leeway)
    # "Ivan the Great" is another answer, and no case of "prompt on Ivan".
    prompt_fits = [found for found in _fits(said, prompts, leeway) if not found.adds_a_name]
    for words, used in _wordings(said, swaps, leeway):
        swapped = [
            found._replace(cost=found.cost + GUESSED) for found in _fits(words, allowed, leeway)
        ]
        asking = next((swap.form for swap in used if swap.prompts), None)
        if asking:
            prompt_fits += [found._replace(form=asking) for found in swapped]
        else:
            fits += swapped
    accepted = _nearest([found for found in fits if not found.doubt])
    prompted = _nearest(prompt_fits)
    # A rejection reaches no further than its own words, and wins any tie.
    strict = Leeway(asked._replace(described_as=frozenset()), spelled_out=True)
    rejected, refused = (_nearest(_fits(said, forms, strict)) for forms in (rejects, refusals))
    ruled_out = min(_distance(rejected), _distance(refused))
    if accepted and ruled_out > accepted.distance <= _distance(prompted):
        return Ruling(Judgement("accept"), accepted)
    if prompted and prompted.distance < _distance(rejected):
        reason = "That is close."
        return Ruling(
            Judgement("prompt", prompted.form.question, reason), prompted, is_directed=True
        )
    if rejected or refused:
        return Ruling(Judgement("reject"), rejected or refused, is_directed=True)
    for found in sorted(fits, key=lambda found: -found.chance):
        if reason := _why_prompt(said, found, line, asked):
            return Ruling(Judgement("prompt", reason=reason), found)
    return Ruling(Judgement("reject"), max(fits, key=lambda found: found.chance, default=None))


def _fits(said: Sequence[Word], forms: list[Form], leeway: Leeway) -> list[Fit]:
    return [found for form in forms if (found := fit(said, form, leeway))]


def _nearest(fits: list[Fit]) -> Fit | None:
    return min((found for found in fits if found.is_whole), key=_distance, default=None)


def _distance(found: Fit | None) -> tuple[int, float]:
    return found.distance if found else _FAR


def _wordings(
    said: list[Word], swaps: list[Swap], leeway: Leeway
) -> Iterator[tuple[list[Word], list[Swap]]]:
    """What was said, with some of its words put back to those that they may stand for."""
    wordings: list[tuple[list[Word], list[Swap]]] = [(said, [])]
    for swap in swaps:
        for words, used in list(wordings):
            pairs = align(words, swap.form, leeway).pairs
            found = fit([words[at] for at in sorted(pairs)], swap.form, leeway) if pairs else None
            if (
                found
                and found.is_whole
                and not found.is_misspelled
                and len(wordings) < _MOST_WORDINGS
            ):
                rest = [
                    word for at, word in enumerate(words) if at > min(pairs) and at not in pairs
                ]
                wordings.append(([*words[: min(pairs)], *swap.stands_for, *rest], [*used, swap]))
                yield wordings[-1]


def _why_prompt(said: Sequence[Word], found: Fit, line: AnswerLine, asked: Asked) -> str:
    """The reason to ask for more, about an answer that is neither right nor ruled out, or ""."""
    form, words = found.form, content(said)
    if found.is_whole:
        return found.doubt
    if found.doubt or line.rejects_part or all(word.is_initial for word in words):
        return ""
    if form.parts_needed > 1 or line.prompts_on_part or _is_one_of_two_names(found, asked):
        return "That is only part of the answer."
    missing = [word for word in found.unsaid if word.required]
    if (
        len(words) == len(missing) == 1
        and _is_regnal_number(missing[0])
        and missing[0] != form.words[0]
    ):
        return "More than one has that name."
    if form.is_known or not found.chance:
        return ""
    if is_personal_name(form.words, asked) and not form.is_title:
        is_first_name = words[0].text == form.words[own_name(form.words)[0]].text
        return "That is only part of the name." if is_first_name or found.chance > DOUBTFUL else ""
    if any(word.text in NOT_GIVEN_NAMES for word in found.unsaid):
        return ""  # "Carolina"
    last = form.words[-1]
    lacks_modifier = not (last.capital or last.is_number) and last not in found.unsaid
    is_word_of_a_name = last.capital and len(words) == 1 and is_everyday(words[0].text)
    if lacks_modifier or (found.chance > DOUBTFUL and not is_word_of_a_name):
        return "The line doesn't show how much is required, and that may be too little."
    return ""


def _is_regnal_number(word: Word) -> bool:
    return word.is_number and word.written.isalpha() and word.capital


def _is_one_of_two_names(found: Fit, asked: Asked) -> bool:
    """As "Lewis" is of Lewis and Clark, and "peace" isn't of War and Peace."""
    return any(word.text == "and" for word in found.form.words) and not has_fixed_order(
        found.form, asked
    )
