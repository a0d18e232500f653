"""Fitting the ranker and the buzzer on questions that the index hasn't seen."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from quizmind.runtime import progress
from quizmind.tossups.buzzer import Buzzer, Moment, buzz_features
from quizmind.tossups.retrieval.candidates import (
    CANDIDATES,
    FEATURES,
    PRIOR_BIAS,
    PRIOR_WEIGHTS,
    CandidateFinder,
    Member,
)
from quizmind.tossups.retrieval.corpus import Corpus
from quizmind.tossups.retrieval.held_out import Cut, Split
from quizmind.tossups.retrieval.ranker import Ranker
from quizmind.tossups.training.examples import Example
from quizmind.tossups.training.family import NAMESAKES_AMONG, Ranking, Training, leading

_BATCH = 1024


class Fitted(NamedTuple):
    ranker: Ranker
    ranker_alone: Ranker  # which does without the members
    buzzer: Buzzer
    ranked: list[tuple[Cut, Ranking]]  # by the first of those


def fit_on_held_out(
    training: Training, corpus: Corpus, split: Split, finder: CandidateFinder, members: list[Member]
) -> Fitted:
    prior = [PRIOR_WEIGHTS.get(name, 0) for name in FEATURES]
    alone = Ranker.prior(prior, PRIOR_BIAS, training.seed)
    prior += [weight for member in members for weight in member.prior_weights]
    ranker = Ranker.prior(prior, PRIOR_BIAS, training.seed)
    if not split.held:
        return Fitted(ranker, alone, Buzzer(), [])
    cuts = split.cuts(corpus)
    answers, features = _candidates(finder, members, cuts)
    is_right = answers == corpus.labels[[cut.example for cut in cuts]][:, None]
    # Products this small gain nothing from more threads, and crawl if a core is busy.
    with threadpool_limits(1):
        ranker = ranker.fitted(features, is_right, training.seed)
        own = features[..., : len(FEATURES)]
        alone = alone.fitted(own, is_right, training.seed) if members else ranker
    ranked, moments = [], defaultdict(list)
    for at, cut in enumerate(cuts):
        ranking = Ranking.of(ranker.probabilities(features[at]), CANDIDATES, answers[at])
        ranked.append((cut, ranking))
        if cut.is_for_buzzer:
            example = corpus.examples[cut.example]
            moments[cut.example].append(_moment(training, example, cut, ranking))
    return Fitted(ranker, alone, Buzzer.fit(list(moments.values())), ranked)


def _candidates(
    finder: CandidateFinder, members: list[Member], cuts: list[Cut]
) -> tuple[NDArray[np.int64], NDArray[np.float16]]:
    """Answers and their features, with a row for each cut."""
    [first] = finder.find_all([cuts[0].clues], members)
    answers = np.empty((len(cuts), *first.answers.shape), np.int64)
    features = np.empty((len(cuts), *first.features.shape), np.float16)
    starts = range(0, len(cuts), _BATCH)
    for start in progress.track(starts, "Answering held-out questions", len(starts)):
        found = finder.find_all([cut.clues for cut in cuts[start : start + _BATCH]], members)
        for at, each in enumerate(found, start):
            answers[at], features[at] = each
    return answers, features


def _moment(training: Training, example: Example, cut: Cut, ranking: Ranking) -> Moment:
    best, second = leading(ranking.options(training.answers, NAMESAKES_AMONG))
    right = best.name.lower() == training.answers[example.label].spoken.lower()
    # Any notice that opens the tossup is read aloud, but isn't among its clues.
    points = training.rules.points(example.marks, example.marks.end - cut.words_left, right=right)
    payoff = points * float(training.opponents.still_open(cut.share))
    return Moment(buzz_features(best.probability, second, cut.clues), payoff)
