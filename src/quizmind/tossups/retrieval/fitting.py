"""Fitting the ranker and the buzzer on questions that the index hasn't seen."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from quizmind.runtime import progress
from quizmind.tossups.buzzer import Buzzer, Moment, buzz_features
from quizmind.tossups.retrieval.candidates import FEATURES, PRIOR_WEIGHTS, CandidateFinder, Member
from quizmind.tossups.retrieval.corpus import Corpus
from quizmind.tossups.retrieval.held_out import Cut, Split
from quizmind.tossups.retrieval.ranker import Ranker
from quizmind.tossups.training.examples import Example
from quizmind.tossups.training.family import NAMESAKES_AMONG, Ranking, Training

_BATCH = 1024


def fit_on_held_out(
    training: Training, corpus: Corpus, split: Split, members: list[Member]
) -> tuple[Ranker, Ranker, Buzzer]:
    """The second ranker does without the members."""
    prior = [PRIOR_WEIGHTS.get(name, 0) for name in FEATURES]
    alone = Ranker.prior(prior, training.seed)
    prior += [weight for member in members for weight in member.prior_weights]
    ranker = Ranker.prior(prior, training.seed)
    if not split.held:
        return ranker, alone, Buzzer()
    cuts = split.cuts(corpus)
    answers, features = _candidates(
        CandidateFinder.of(training.answers, corpus, split), members, cuts
    )
    is_right = answers == corpus.labels[[cut.example for cut in cuts]][:, None]
    right = np.where(is_right.any(axis=1), is_right.argmax(axis=1), -1)
    # Products this small gain nothing from more threads, and crawl if a core is busy.
    with threadpool_limits(1):
        ranker = ranker.fitted(features, right, training.seed)
        own = features[..., : len(FEATURES)]
        alone = alone.fitted(own, right, training.seed) if members else ranker
    moments = defaultdict(list)
    for at, cut in enumerate(cuts):
        example = corpus.examples[cut.example]
        if example.type == "tossup":
            ranking = Ranking.of(ranker.probabilities(features[at]), NAMESAKES_AMONG, answers[at])
            moments[cut.example].append(_moment(training, example, cut, ranking))
    return ranker, alone, Buzzer.fit(list(moments.values()))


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
    names = training.answers
    answer, best, second = ranking.leading(names)
    right = names[answer].spoken.lower() == names[example.label].spoken.lower()
    # Any notice that opens the tossup is read aloud, but isn't among its clues.
    points = training.rules.points(example.marks, example.marks.end - cut.words_left, right=right)
    payoff = points * float(training.opponents.still_open(cut.share))
    return Moment(buzz_features(best, second, cut.clues), payoff)
