"""What the reader is given: a few past clues under their answers, and the end of the question."""

import re
from typing import NamedTuple

import numpy as np

from quizmind.tossups.retrieval.mentions.second_look import Look

_EVIDENCE_WORDS = 190
_QUESTION_WORDS = 70
_OPTIONS_HEARD = 4  # each of which gets its best clue in
_NEAR_QUESTIONS = 4
_LAST_SENTENCES = 3
_POINTS = re.compile(
    r"(?i)[,-]* ?\b(?:for (?:10|ten|15) points?(?: each| apiece)?|FTPE?)\b[,:.-]* ?"
)


class Excerpt(NamedTuple):
    evidence: str
    question: str
    clues: tuple[int, ...]  # that the evidence is made of

    @classmethod
    def of(cls, look: Look) -> "Excerpt":
        past, lines, room = look.memory.past, {}, _EVIDENCE_WORDS
        for clue in _by_worth(look):
            text = past.texts[clue]
            if (length := len(text.split())) <= room:
                answer = past.answers[past.index.clue_labels[clue]].spoken
                lines[clue] = f"{answer}: {_without_points(text)}".removeprefix(": ")
                room -= length
        return cls(" ".join(lines.values()), _ending(look.heard.clues), tuple(lines))


def _by_worth(look: Look) -> list[int]:
    heard = look.heard
    best = [clue for option in look.options[:_OPTIONS_HEARD] for clue in look.clues_for(option)[:1]]
    near = [look.memory.clues_in(question) for question in heard.nearest[:_NEAR_QUESTIONS]]
    latest = [sentence.clues for sentence in heard.sentences[-_LAST_SENTENCES:]]
    return list(dict.fromkeys([*best, *look.best_of(np.concatenate([*near, *latest]))]))


def _ending(clues: list[str]) -> str:
    """The last sentence, and as many before it as fit."""
    totals = np.cumsum([len(clue.split()) for clue in reversed(clues)])
    return _without_points(" ".join(clues[-max(sum(totals <= _QUESTION_WORDS), 1) :]))


def _without_points(text: str) -> str:
    return " ".join(_POINTS.sub(" ", text).split())
