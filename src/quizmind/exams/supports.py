"""The passages that questions were written from. A question's own would give its answer away."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from quizmind.exams.knowledge import Knowledge
from quizmind.questions import ExamQuestion, Passage
from quizmind.text.duplicates import near_duplicates

_SOURCE = "support of "


def as_passages(questions: Iterable[ExamQuestion]) -> list[Passage]:
    return [
        Passage(question.support, f"{_SOURCE}{os.path.basename(question.place) or question.id}")
        for question in questions
        if question.support
    ]


def repeated_supports(supports: Iterable[str], others: Iterable[ExamQuestion]) -> set[str]:
    """Those supports that mostly repeat a support of ``others``, or hold most of one."""
    ours, theirs = sorted(set(supports) - {""}), sorted({q.support for q in others} - {""})
    if not (ours and theirs):
        return set()
    repeats = near_duplicates(ours + theirs)[: len(ours), len(ours) :]
    return {ours[row] for row in repeats.nonzero()[0]}


def without_repeated_supports(
    training: Sequence[ExamQuestion], others: Iterable[ExamQuestion]
) -> list[ExamQuestion]:
    leaking = repeated_supports((question.support for question in training), others)
    return [replace(q, support="") if q.support in leaking else q for q in training]


def knowledge_for_testing(knowledge: Knowledge, questions: Sequence[ExamQuestion]) -> Knowledge:
    """Without the training supports that repeat these questions', which training couldn't know."""
    sentences = (knowledge[at] for at in range(len(knowledge)))
    passages = [
        Passage(" ".join(sentence.text for sentence in same), source)
        for source, same in groupby(sentences, lambda sentence: sentence.source)
        if source.startswith(_SOURCE)
    ]
    leaking = repeated_supports((passage.text for passage in passages), questions)
    return knowledge.without({passage.source for passage in passages if passage.text in leaking})
