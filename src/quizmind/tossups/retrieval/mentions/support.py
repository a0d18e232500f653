"""How far the past speaks for each proposal, as named features."""

import re

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse, special

from quizmind.rules.phrases import LEAD_IN, has_for_points
from quizmind.text.counts import ones
from quizmind.text.term_codes import word_codes
from quizmind.tossups.retrieval.answer_profiles import AnswerProfiles
from quizmind.tossups.retrieval.mentions.heard import Heard
from quizmind.tossups.retrieval.mentions.past import Memory, Numbers
from quizmind.tossups.retrieval.mentions.phrases import Form
from quizmind.tossups.retrieval.mentions.proposals import Proposal
from quizmind.tossups.training.family import Floats, Ranking

Features = dict[str, ArrayLike]  # each is a number for each proposal, or one for all

_PLURAL = re.compile(r"\b[Tt]hese\b")


def features_of(
    proposals: list[Proposal],
    heard: Heard,
    first: Ranking,
    memory: Memory,
    profiles: AnswerProfiles,
) -> Features:
    question_of = memory.past.question_of
    own = [question_of[each.on_it] for each in proposals]
    mentioning = [question_of[each.mentions] for each in proposals]
    chance_of = dict(zip(first.answers.tolist(), first.probabilities.tolist(), strict=True))
    chances = np.array([chance_of.get(each.answer, 0) for each in proposals], np.float32)
    text = " ".join(heard.clues)
    return {
        "first chance": chances,
        "first odds": special.logit(chances.clip(1e-4, 1 - 1e-4)) / 3 + 1.5,
        "ranked first": chances > 0,
        "best first chance": chances.max(),
        "own clues": np.log1p(list(map(len, own))) / 3,
        "mentions": np.log1p(list(map(len, mentioning))) / 3,
        **_scaled("votes", np.array([each.votes for each in proposals]), 1),
        **_agreement(heard, own, mentioning),
        **_company(heard, memory, list(map(np.concatenate, zip(own, mentioning, strict=True)))),
        **_kinds(proposals, heard, profiles, chances),
        **_wording(proposals, heard),
        "words": np.log1p(text.count(" ")) - 3.5,
        "sentences": np.log(len(heard.sentences)),
        "giveaway": has_for_points(text),
        "lead-in": bool(LEAD_IN.search(text)),
    }


def as_matrix(features: Features, count: int) -> Floats:
    matrix = np.empty((count, len(features)), np.float32)
    for column, values in enumerate(features.values()):
        matrix[:, column] = values
    return matrix


def _scaled(name: str, values: NDArray[np.floating], unit: float) -> Features:
    return {name: np.log1p(values / unit), f"{name}, relative": values / max(values.max(), 1e-9)}


def _highest(rows: list[Floats], groups: list[Numbers]) -> Floats:
    """(rows, groups): the highest of each row's values at each group's places."""
    sizes = np.array(list(map(len, groups)))
    places, starts = np.concatenate([*groups, [0]]), np.r_[0, np.cumsum(sizes)]
    highest = np.stack([np.maximum.reduceat(row[places], starts)[:-1] for row in rows])
    return np.asarray(highest * (sizes > 0), np.float32)


def _agreement(heard: Heard, own: list[Numbers], mentioning: list[Numbers]) -> Features:
    """How near its past questions come to each sentence. A common link is near to several."""
    rows = [*(sentence.questions for sentence in heard.sentences), heard.nearness]
    as_answer, as_mention = np.hsplit(_highest(rows, own + mentioning), 2)
    each = np.maximum(as_answer, as_mention)[:-1]
    in_order, nearest = np.sort(np.vstack([each, 0 * each[0]]), axis=0), heard.nearness.max()
    return {
        "best sentence": 1.5 * in_order[-1],
        "second sentence": 1.5 * in_order[-2],
        "last sentence": 1.5 * each[-1],
        "mean sentence": 2.5 * heard.weights @ each,
        **_scaled("all sentences", np.square(each).sum(axis=0), 0.2),
        "nearest as answer": as_answer[-1] / max(nearest, 1e-9),
        "nearest as mention": as_mention[-1] / max(nearest, 1e-9),
        "nearest of all": 4 * nearest,
    }


def _company(heard: Heard, memory: Memory, questions: list[Numbers]) -> Features:
    """How often it has been in one question with each term heard, beyond what chance would give."""
    count, total = len(questions), memory.past.count
    terms = np.unique(np.concatenate([sentence.terms for sentence in heard.sentences]))
    holders = [memory.holders(term) for term in terms.tolist()]
    ends = np.cumsum([0, *map(len, holders)], dtype=np.int32)
    columns = np.concatenate([np.zeros(0, np.int32), *holders])
    holding = sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, ends), (len(terms), total)
    )
    owners = np.arange(count).repeat(list(map(len, questions)))
    naming = ones(np.concatenate(questions), owners, (total, count))
    naming.data[:] = 1
    together = (holding @ naming).toarray()  # (terms, proposals)

    term_uses, uses = np.diff(ends)[:, None], np.bincount(naming.indices, minlength=count)
    expected, idf = term_uses * (uses / total), np.log(total / term_uses)
    excess = (together - expected).clip(0)
    precision, recall = excess / (term_uses + 2), excess / (uses + 3)
    both, surprise = np.sqrt(precision * recall), np.log((together + 0.1) / (expected + 0.1))
    in_sentence = np.zeros((len(heard.sentences), len(terms)))
    for row, sentence in zip(in_sentence, heard.sentences, strict=True):
        row[np.searchsorted(terms, sentence.terms)] = 1

    each = in_sentence @ both
    each /= each.max(axis=1, keepdims=True).clip(0.2)
    features: Features = {
        "questions": np.log1p(uses) / 3,
        "best precision": precision.max(axis=0, initial=0),
        "best recall": recall.max(axis=0, initial=0),
        "company of each": heard.weights @ each,
        "company of second": np.sort(np.vstack([each, 0 * each[0]]), axis=0)[-2],
    }
    for part, counted in (("", np.ones(len(terms))), ("last ", in_sentence[-1])):
        pmi = counted @ surprise
        features |= {
            **_scaled(f"{part}precision", counted @ precision, 0.5),
            **_scaled(f"{part}recall", counted @ (recall * idf), 2),
            **_scaled(f"{part}company", counted @ both, 0.3),
            f"{part}pmi": pmi / max(counted.sum(), 3),
            f"{part}pmi gap": -np.log1p((pmi.max() - pmi) / 3),
            f"{part}coverage": 2 * counted @ ((together > 0) * idf) / max(counted @ idf[:, 0], 10),
        }
    return features


def _kinds(
    proposals: list[Proposal], heard: Heard, profiles: AnswerProfiles, chances: Floats
) -> Features:
    """Whether it is the kind of thing that is asked for."""
    numbers = np.array([each.answer for each in proposals])
    known, numbers = numbers >= 0, numbers.clip(0)
    fits = profiles.type_fit(heard.pointing, numbers) * known[:, None] / 2
    last_fits = profiles.type_fit(heard.pointing[-1:], numbers) * known[:, None] / 2
    return {
        "known": known,
        "has noun": fits.shape[1] > 0,
        "type": fits.sum(axis=1) / max(fits.shape[1], 1),
        "worst type": fits.min(axis=1, initial=0),
        "last type": last_fits.sum(axis=1) / max(last_fits.shape[1], 1),
        "category": profiles.category_fit(numbers, (chances + 1e-3) * known) * known,
        "name fit": [each.name_fit for each in proposals],
        "cue fit": [each.cue_fit for each in proposals],
    }


def _wording(proposals: list[Proposal], heard: Heard) -> Features:
    """A question avoids its answer's words, apart from its noun: "this dynasty"."""
    phrases = [each.named.phrase for each in proposals]
    nouns = set(word_codes(" ".join(heard.nouns)))
    said = [
        [code in heard.codes for code in phrase.codes if code not in nouns] or [True]
        for phrase in phrases
    ]
    is_plural = np.array([phrase.text.endswith("s") for phrase in phrases])
    wants_plural = any(map(_PLURAL.search, heard.clues))
    return {
        "share said": [sum(words) / len(words) for words in said],
        "last word said": [words[-1] for words in said],
        "all said": list(map(all, said)),
        "has the noun": [not nouns.isdisjoint(phrase.codes) for phrase in phrases],
        "lower case": [phrase.text[:1].islower() for phrase in phrases],
        "length": [min(len(phrase.codes), 4) / 2 for phrase in phrases],
        "title": [phrase.form is Form.TITLE for phrase in phrases],
        "number agrees": (2 * is_plural - 1) * (1 if wants_plural else -0.3),
    }
