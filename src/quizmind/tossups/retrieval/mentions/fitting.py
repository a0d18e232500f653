"""Fitting the second look's ranker on questions that its memory lacks."""

import json
import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from quizmind.answers.guesses import rule_on_guess
from quizmind.answers.names import Mention
from quizmind.runtime import progress
from quizmind.text.term_codes import word_codes
from quizmind.tossups.retrieval.candidates import CandidateFinder
from quizmind.tossups.retrieval.corpus import Corpus
from quizmind.tossups.retrieval.held_out import Cut, Split
from quizmind.tossups.retrieval.mentions.heard import Heard
from quizmind.tossups.retrieval.mentions.kinds import Kinds
from quizmind.tossups.retrieval.mentions.past import Memory, PastQuestions
from quizmind.tossups.retrieval.mentions.proposals import PROPOSALS, Proposal, propose
from quizmind.tossups.retrieval.mentions.second_look import SecondLook
from quizmind.tossups.retrieval.mentions.support import as_matrix, features_of
from quizmind.tossups.retrieval.ranker import Ranker
from quizmind.tossups.training.examples import Example
from quizmind.tossups.training.family import Ranking

# Where the ranker starts, and all that a tiny set gets. See benchmarks/mention_weights.py.
SHIPPED_WEIGHTS = Path(__file__).with_name("weights.json")

_NO_RANKING = Ranking(np.zeros(1, np.int64), np.ones(1, np.float32))


class Effort(NamedTuple):
    """How much is held out, and how much of that the second look is fitted on."""

    held_out: int  # tossups, and as many bonus parts
    questions: int  # of either kind, each heard whole
    early_cuts: int  # more for each of those that is a tossup


def unfitted(
    corpus: Corpus, split: Split, finder: CandidateFinder, traits: sparse.csr_array, seed: int
) -> SecondLook:
    """``traits`` is (answers, traits)."""
    past = PastQuestions(
        finder.index, corpus.origins(), corpus.texts, finder.answers, corpus.name_terms
    )
    memory, profiles = Memory(past, split.clues), finder.profiles
    kinds, heard = Kinds.of(traits, profiles), Heard.of([], memory, profiles)
    proposals = propose(heard, _NO_RANKING, memory, kinds, profiles)
    names = features_of(proposals, heard, _NO_RANKING, memory, profiles)
    shipped = json.loads(SHIPPED_WEIGHTS.read_bytes())
    prior = Ranker.prior([shipped.get(name, 0) for name in names], shipped["bias"], seed)
    return SecondLook(memory, kinds, profiles, prior)


def fitted_ranker(
    start: SecondLook,
    examples: list[Example],
    ranked: Sequence[tuple[Cut, Ranking]],
    effort: Effort,
    seed: int,
) -> Ranker:
    """``ranked`` has retrieval's ranking at each cut of the held-out questions."""
    chosen = _sample(ranked, effort.questions, effort.early_cuts, random.Random(seed))
    features = np.zeros((len(chosen), PROPOSALS, len(start.ranker.linear)), np.float16)
    is_right, is_absent = np.zeros((2, len(chosen), PROPOSALS), bool)
    tracked = progress.track(chosen, "Weighing what past questions mention", len(chosen))
    with threadpool_limits(1):
        for row, (cut, first) in enumerate(tracked):
            _, proposals, named = start.proposals(cut.clues, first)
            count = len(proposals)
            features[row, :count] = as_matrix(named, count)
            example = examples[cut.example]
            is_right[row, :count] = judged(proposals, example.mention, example.label)
            is_absent[row, count:] = True
        return start.ranker.fitted(features, is_right, seed, is_absent)


def _sample(
    ranked: Sequence[tuple[Cut, Ranking]], questions: int, cuts: int, rng: random.Random
) -> list[tuple[Cut, Ranking]]:
    by_example = defaultdict(list)
    for cut, ranking in ranked:
        by_example[cut.example].append((cut, ranking))
    chosen = []
    for *early, whole in rng.sample(list(by_example.values()), min(questions, len(by_example))):
        places = sorted(rng.sample(range(len(early)), min(cuts, len(early))))
        chosen += [*(early[at] for at in places), whole]
    return chosen


def judged(proposals: list[Proposal], mention: Mention, label: int) -> list[bool]:
    """The judge is slow, so it is asked only about names that share a word with the answer line."""
    in_line = set(word_codes(f"{mention.line} {mention.page.replace('_', ' ')}"))
    return [
        0 <= each.answer == label
        or (
            not in_line.isdisjoint(each.named.phrase.codes)
            and rule_on_guess(mention, each.name) == "accept"
        )
        for each in proposals
    ]
