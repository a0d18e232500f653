"""Ruling on a player's answer as a moderator would: by the line, and by what a model knows."""

from collections import Counter
from dataclasses import replace
from typing import Protocol

from quizmind.answers.asked import Asked, asked_by
from quizmind.answers.canonical import Answer, AnswerSet
from quizmind.answers.conditions import ALWAYS, UNTIL_READ, Heard
from quizmind.answers.lines import LONGEST_LINE, AnswerLine
from quizmind.answers.names import Mention, line_name, name_key, same_answer
from quizmind.answers.needs import weighed_line
from quizmind.answers.ruling import Judgement, Ruling, Verdict, rule
from quizmind.answers.tokens import Word, content, tokenize
from quizmind.errors import QuizmindError
from quizmind.text.cleaning import clean

_WELL_KNOWN = 3  # questions. With fewer, an answer may be only a stray spelling of another
_ENOUGH_VOTES = 2  # one editor's "or", or two editors' "accept"

_ANOTHER = "That is also the name of another answer."


class KnowsAnswers(Protocol):
    @property
    def answers(self) -> AnswerSet: ...

    def identify(self, mention: Mention) -> int: ...


def judge(
    answer_line: str,
    given: str,
    heard: str = "",
    *,
    question: str = "",
    model: KnowsAnswers | None = None,
) -> Judgement:
    """Rule on a player's answer: "accept", "prompt" or "reject".

    Args:
        answer_line: As written, with any underlining and directions.
        given: What the player said.
        heard: The question so far, for directions such as "until read".
        question: All of it, if there is more. It shows what kind of answer is wanted.
        model: A trained model, for the rulings of the editors that it learned from.
    """
    if len(answer_line) > LONGEST_LINE:
        raise QuizmindError(
            f"the answer line is past the limit of {LONGEST_LINE:,} characters. Shorten it."
        )
    mention = Mention(answer_line, "", clean(question or heard))
    said, so_far, asked = tokenize(given[:LONGEST_LINE]), Heard(heard), asked_by(mention.text)
    number = model.identify(mention) if model else -1
    if model is None or number < 0:
        return rule(weighed_line(answer_line, asked), said, so_far, asked).judgement
    answer = model.answers[number]
    asked = asked.for_a(answer.kind)
    line = weighed_line(answer_line, asked)
    ruling = rule(line, said, so_far, asked)
    if ruling.is_directed or not said:
        return ruling.judgement
    named = model.answers.called(given)
    others = [] if number in named else [model.answers[other] for other in named]
    is_another = _is_well_known(answer) and any(map(_is_well_known, others))
    found = ruling.fit
    if is_another and found and found.is_whole and (found.is_misspelled or found.adds_a_name):
        # With only "Clay" in the line, the model may have the wrong Clay.
        is_sure = found.is_misspelled or len(found.form.words) > 1
        return Judgement("reject") if is_sure else Judgement("prompt", reason=_ANOTHER)
    if not _is_open(ruling, line, said, so_far, asked):
        return ruling.judgement
    votes = _votes(answer, mention, said, asked, is_part=found is not None)
    if votes["prompt"] >= _ENOUGH_VOTES and votes["prompt"] > votes["accept"]:
        return Judgement("prompt", reason="Other editors have prompted on that.")
    # It takes more to let in a name that is also an answer of its own: Hercules, but not swans.
    if votes["accept"] > votes["reject"] and votes["accept"] >= _ENOUGH_VOTES + is_another:
        return Judgement("accept")
    if votes["accept"] >= _ENOUGH_VOTES and ruling.judgement.verdict == "reject":
        return Judgement("prompt", reason="Only some editors have taken that.")
    return ruling.judgement


def _is_well_known(answer: Answer) -> bool:
    return bool(answer.title) or answer.uses >= _WELL_KNOWN


def _is_open(
    ruling: Ruling, line: AnswerLine, said: list[Word], heard: Heard, asked: Asked
) -> bool:
    """Whether the line leaves this answer to the moderator, and the question hasn't said it."""
    if found := ruling.fit:
        return bool(found.doubt) or (bool(found.unsaid) and not found.form.is_known)
    timeless = replace(line, accepts=[replace(form, condition=ALWAYS) for form in line.accepts])
    is_out_of_time = rule(timeless, said, heard, asked).judgement.verdict == "accept"
    return not is_out_of_time and heard.allows(UNTIL_READ, content(said))


def _votes(
    answer: Answer, mention: Mention, said: list[Word], asked: Asked, is_part: bool
) -> Counter[Verdict]:
    """What the answer's past lines say. ``is_part``: about whether part of this line is enough."""
    votes: Counter[Verdict] = Counter()
    for past in answer.lines:
        ruling = rule(weighed_line(past, asked), said, Heard(""), asked)
        found, verdict = ruling.fit, ruling.judgement.verdict
        if not found or found.form.condition != ALWAYS or found.adds_a_name:
            continue
        # A past line may be about something narrower, or about everyone called Churchill.
        is_shared_name = (
            asked.kind == "person"
            and name_key(line_name(past)) in name_key(mention.name).split()[1:]
        )
        if is_shared_name or not same_answer(mention._replace(line=past), mention):
            continue
        if ruling.is_directed:
            votes[verdict] += 1
        elif is_part and found.unsaid and not found.form.is_known:
            continue  # that would be the same estimate again
        elif verdict == "accept" and not (found.form.more or found.is_misspelled):
            votes[verdict] += _ENOUGH_VOTES if found.form.is_synonym else 1
    return votes
