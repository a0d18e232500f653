"""Dividing questions into train, dev and test folds."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from quizmind.answers.grouping import group_answers
from quizmind.answers.names import Mention
from quizmind.errors import QuizmindError
from quizmind.questions import Bonus, ExamQuestion, Question, Tossup
from quizmind.text.cleaning import clean
from quizmind.text.duplicates import duplicate_groups


def split(
    questions: Sequence[Question],
    *,
    min_questions: int = 1,
    dev: float = 0.1,
    test: float = 0.1,
    seed: int = 0,
) -> dict[str, list[Question]]:
    """Near-duplicates share a fold, and every tossup answer keeps a question in train.

    ``min_questions`` leaves out the tossups of answers that have fewer.
    """
    if min(dev, test) < 0 or dev + test >= 1:
        raise QuizmindError(
            f"dev and test take {dev + test:.0%}, which leaves nothing to train on. Lower them."
        )
    labels = _answer_numbers(questions)
    left = Counter(labels)
    labelled = zip(questions, labels, strict=True)
    kept = [(q, label) for q, label in labelled if label < 0 or left[label] >= min_questions]
    if not kept:
        raise QuizmindError(f"no answer has {min_questions} tossups. Lower --min-questions.")

    members = defaultdict(list)
    for pair, group in zip(kept, duplicate_groups([_wording(q) for q, _ in kept]), strict=True):
        members[group].append(pair)
    room = {"test": round(test * len(kept)), "dev": round(dev * len(kept))}
    folds: dict[str, list[Question]] = {"train": [], "dev": [], "test": []}
    for pairs in random.Random(seed).sample(list(members.values()), len(members)):
        taken = Counter(label for _, label in pairs if label >= 0)
        fold = max(room, key=room.__getitem__)
        if room[fold] >= len(pairs) and all(left[label] > count for label, count in taken.items()):
            room[fold] -= len(pairs)
            left.subtract(taken)
        else:
            fold = "train"
        folds[fold] += [replace(question, fold=fold) for question, _ in pairs]
    return folds


def deal(questions: Sequence[Question], count: int, seed: int = 0) -> list[int]:
    """Each question's fold in a cross-validation.

    Near-duplicates share a fold, and a tossup answer's questions are spread over the folds.
    """
    groups = duplicate_groups([_wording(question) for question in questions]).tolist()
    answers = dict(zip(groups, _answer_numbers(questions), strict=True))
    if len(answers) < count:
        raise QuizmindError(
            f"{len(answers)} distinct questions can't fill {count} folds. Ask for fewer."
        )
    order = sorted(random.Random(seed).sample(list(answers), len(answers)), key=answers.__getitem__)
    folds = {group: at % count for at, group in enumerate(order)}
    return [folds[group] for group in groups]


def _answer_numbers(questions: Sequence[Question]) -> list[int]:
    """Each tossup's canonical answer, and -1 for other questions."""
    _, numbers = group_answers([Mention.of(q) for q in questions if isinstance(q, Tossup)])
    in_order = iter(numbers.tolist())
    return [next(in_order) if isinstance(q, Tossup) else -1 for q in questions]


def _wording(question: Question) -> str:
    if isinstance(question, ExamQuestion):
        return " ".join([question.stem, *sorted(question.options, key=str.lower)])
    if isinstance(question, Bonus):
        return clean(" ".join([question.leadin, *(part.text for part in question.parts)]))
    return clean(question.text)
