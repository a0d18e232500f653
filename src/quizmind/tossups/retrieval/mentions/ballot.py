"""The terms that the nearest past clues name, each with a vote from every question that does."""

from collections import Counter

import numpy as np

from quizmind.tossups.retrieval.mentions.heard import Heard
from quizmind.tossups.retrieval.mentions.kinds import CUE_TRAITS, NAME_TRAITS, Kinds
from quizmind.tossups.retrieval.mentions.past import Memory, Named
from quizmind.tossups.retrieval.mentions.phrases import Form

_QUESTIONS_READ = 7  # for their phrases. Those further off give only their answers
_CLUES_READ = 6  # for each sentence, likewise
_LONGEST_QUESTION = 12  # clues
_USUAL_COSINE = 0.3  # of a clue that says the same
_LAST_SENTENCE = 1.5  # times the others' weight
_RAREST_IDF = 9.0  # past it, rarity is more often a slip than a name
_UNINDEXED_IDF = 7.0


class Ballot:
    """A place on it stands for a term. A use is one phrase of one clue."""

    def __init__(self, heard: Heard, memory: Memory, kinds: Kinds, nouns: list[int]) -> None:
        past, (weights, read) = memory.past, _near_clues(heard, memory)
        clues = sorted(weights, key=weights.__getitem__, reverse=True)
        each = [past.mentioned(at) if at in read else past.only_answer(at) for at in clues]
        sizes = [len(own.named) for own in each]
        self._named = [named for own in each for named in own.named]
        self._clues = np.array(clues, np.int32).repeat(sizes)
        self._weights = np.array([weights[clue] for clue in clues]).repeat(sizes)
        used = np.concatenate([np.zeros(0, np.int64), *(own.terms for own in each)])
        terms, places, uses = np.unique(used, return_inverse=True, return_counts=True)
        self._uses = np.argsort(places, kind="stable").tolist()  # place by place
        self._ends = [0, *np.cumsum(uses).tolist()]
        self._places = {term: place for place, term in enumerate(terms.tolist())}

        # The clues are in order, so a question's first use of a term is its strongest.
        _, firsts = np.unique(
            places * past.count + past.question_of[self._clues], return_index=True
        )
        self._votes = np.bincount(places[firsts], self._weights[firsts], len(terms))
        traits = np.concatenate([np.zeros((0, CUE_TRAITS.stop), int), *(o.traits for o in each)])
        fits = kinds.fit(nouns, traits)
        self._cue_fits = np.bincount(places, fits[:, CUE_TRAITS].mean(axis=1)) / uses
        name_fits = np.bincount(places, fits[:, NAME_TRAITS].mean(axis=1)) / uses
        idf = np.full(len(terms), _UNINDEXED_IDF)
        idf[terms >= 0] = past.index.clue_idf[terms[terms >= 0]].clip(max=_RAREST_IDF)
        promise = np.log(self._votes * idf) + name_fits + 0.5 * self._cue_fits
        self.terms: list[int] = terms[np.argsort(-promise, kind="stable")].tolist()  # best first

    def result(self, term: int) -> tuple[float, float]:
        """Its votes, and how well the words beside it fit what is asked for."""
        place = self._places.get(term)
        return (0, 0) if place is None else (self._votes[place], self._cue_fits[place])

    def wording(self, term: int) -> tuple[Named, list[int]]:
        """The best, which is a past answer's or else a full name. Then its clue, and the term's."""
        place = self._places[term]
        uses = self._uses[self._ends[place] : self._ends[place + 1]]
        scores: Counter[str] = Counter()
        for use in uses:
            text, codes, form, *_ = self._named[use].phrase
            length = len(codes) if form in (Form.NAME, Form.QUOTED, Form.ANSWER) else 1
            scores[text] += self._weights[use] * length * (3 if form is Form.ANSWER else 1)
        best = max(uses, key=lambda use: scores[self._named[use].phrase.text])
        return self._named[best], self._clues[[best, *uses]].tolist()


def _near_clues(heard: Heard, memory: Memory) -> tuple[dict[int, float], set[int]]:
    """Each one's weight, and which of them are worth reading whole."""
    weights: dict[int, float] = {}
    read: set[int] = set()
    nearness = heard.nearness[heard.nearest]
    for rank, question in enumerate(heard.nearest.tolist()):
        clues = memory.clues_in(question)[:_LONGEST_QUESTION].tolist()
        if rank < _QUESTIONS_READ:
            read.update(clues)
        else:
            labels = memory.past.index.clue_labels[clues].tolist()
            clues = list(dict(zip(labels, clues, strict=True)).values())  # one for each answer
        weights |= dict.fromkeys(clues, float(nearness[rank] / nearness[0]) ** 2)
    for sentence in heard.sentences:
        weight = _LAST_SENTENCE if sentence is heard.sentences[-1] else 1
        read.update(sentence.clues[:_CLUES_READ].tolist())
        for clue, cosine in zip(sentence.clues.tolist(), sentence.cosines.tolist(), strict=True):
            weights[clue] = weights.get(clue, 0) + weight * (cosine / _USUAL_COSINE) ** 2
    return weights, read
