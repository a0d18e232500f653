"""Retrieval with all that helps it: a Tree-LSTM and an encoder on small sets, a reader on large ones."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from quizmind.answers.canonical import AnswerSet
from quizmind.runtime.store import State
from quizmind.text.encoder import SentenceEncoder
from quizmind.text.vectors import unit
from quizmind.tossups.buzzer import Buzzer
from quizmind.tossups.paper.trees import TreeScorer
from quizmind.tossups.retrieval.candidates import Member
from quizmind.tossups.retrieval.corpus import Corpus
from quizmind.tossups.retrieval.held_out import Split
from quizmind.tossups.retrieval.mentions.fitting import Effort
from quizmind.tossups.retrieval.reading.stage import ReadingStage
from quizmind.tossups.retrieval.scorer import RetrievalScorer
from quizmind.tossups.training.examples import Example, Examples
from quizmind.tossups.training.family import Floats, Runtime, ScoredTree, Training
from quizmind.tossups.training.prefixes import Prefixes
from quizmind.tossups.training.recipe import MANY_CLUES

_CLUES_AN_ANSWER = 10  # that the members learn from, in a large set
# The buzzer is fitted on retrieval's probabilities, a few words apart. A second look at every word
# passes the bar by chance more often, so it is raised by these log-odds.
_CAUTION = 0.7


class EnsembleScorer(RetrievalScorer):
    effort = Effort(held_out=6000, questions=12_000, early_cuts=3)
    looks_at_every_word = True

    @classmethod
    def train(cls, training: Training) -> tuple[Self, Buzzer]:
        scorer, buzzer = super().train(training)
        if len(scorer.past.texts) <= MANY_CLUES:
            return scorer, buzzer
        return replace(scorer, reading=ReadingStage(training.runtime)), buzzer.raised(_CAUTION)

    @classmethod
    def train_members(
        cls, training: Training, corpus: Corpus, split: Split, earlier: dict[str, Member]
    ) -> dict[str, Member]:
        is_large = len(corpus.texts) > MANY_CLUES
        if is_large and not training.has_settings:  # where they would add little, at great cost
            return {}
        is_titled = corpus.labels[corpus.owners] != training.answers.untitled
        clues = np.flatnonzero(_chosen_clues(corpus) & split.clues & is_titled)
        texts, labels = [corpus.texts[at] for at in clues], corpus.labels[corpus.owners[clues]]
        encoder = SentenceEncoder(device=training.runtime.device)
        dense = DenseMember.of(encoder, texts, labels, training.answers)
        if is_large and earlier:  # the few held-out questions aren't worth a second training
            return {"tree": earlier["tree"], "dense": dense}
        pairs = zip(texts, labels.tolist(), strict=True)
        sentences = Examples([Example("tossup", text, "", label=label) for text, label in pairs])
        for_tree = replace(training, model="tree-lstm", train=sentences, dev=Examples([]))
        recipe = replace(training.recipe, classifier="answers")  # the ranker does that job
        tree, _ = TreeScorer.train(replace(for_tree, recipe=recipe))
        return {"tree": TreeMember(tree), "dense": dense}

    @classmethod
    def restore_members(
        cls, state: State, answers: AnswerSet, runtime: Runtime
    ) -> dict[str, Member]:
        if "tree" not in state.about:
            return {}
        tree = TreeScorer.restore("tree-lstm", state.part("tree"), answers, runtime)
        return {
            "tree": TreeMember(tree),
            "dense": DenseMember.restore(state.part("dense"), runtime),
        }

    def scored_trees(self, sentences: Sequence[str], answers: Sequence[int]) -> list[ScoredTree]:
        member = self.members.get("tree")
        return (
            member.tree.scored_trees(sentences, answers) if isinstance(member, TreeMember) else []
        )


class TreeMember:
    """Dot products of the pooled hidden and word vectors with each candidate's vector."""

    prior_weights: ClassVar[list[float]] = [1, 1, 0, 0]  # on the gaps alone

    def __init__(self, tree: TreeScorer) -> None:
        self.tree = tree
        self._answers = tree.network.answers.cpu().numpy()

    def features(
        self, prefixes: Sequence[list[str]], answers: Sequence[NDArray[np.int64]]
    ) -> list[Floats]:
        pooled = self.tree.features(prefixes).reshape(len(prefixes), 2, -1)
        return [
            _with_gaps(self._answers[own] @ halves.T)
            for halves, own in zip(pooled, answers, strict=True)
        ]

    def state(self) -> State:
        return self.tree.state()


@dataclass(eq=False)
class DenseMember:
    """Cosines of the text with each candidate's clues, with their mean, and with its name."""

    encoder: SentenceEncoder
    clues: NDArray[np.int8]  # (clues, width), sorted by answer
    offsets: NDArray[np.int64]  # (answers + 1,)
    names: NDArray[np.int8]  # (answers, width)

    prior_weights: ClassVar[list[float]] = [0.5] * 4 + [0] * 4

    @classmethod
    def of(
        cls,
        encoder: SentenceEncoder,
        texts: list[str],
        labels: NDArray[np.int64],
        answers: AnswerSet,
    ) -> "DenseMember":
        clues = encoder.encode_cached(texts)[np.argsort(labels, kind="stable")]
        offsets = np.r_[0, np.cumsum(np.bincount(labels, minlength=len(answers)))]
        names = encoder.encode_cached([answer.name for answer in answers.answers])
        return cls(encoder, clues, offsets, names)

    @classmethod
    def restore(cls, state: State, runtime: Runtime) -> "DenseMember":
        return cls(SentenceEncoder(state.about["encoder"], runtime.device), **state.arrays)

    def state(self) -> State:
        arrays: dict[str, NDArray[Any]] = {
            "clues": self.clues,
            "offsets": self.offsets,
            "names": self.names,
        }
        return State({"encoder": self.encoder.name}, arrays=arrays)

    def features(
        self, prefixes: Sequence[list[str]], answers: Sequence[NDArray[np.int64]]
    ) -> list[Floats]:
        heard = Prefixes.of(prefixes)
        encoded = self.encoder.encode_remembered(heard.sentences)
        vectors = dict(zip(heard.sentences, encoded, strict=True))
        blank = [np.zeros(self.names.shape[1], np.float32)]
        return [
            self._features(np.stack([vectors[clue] for clue in clues] or blank), own)
            for clues, own in zip(prefixes, answers, strict=True)
        ]

    def _features(self, heard: Floats, answers: NDArray[np.int64]) -> Floats:
        # An answer without clues is stood in for by its name.
        blocks = []
        for answer in answers.tolist():
            own = self.clues[self.offsets[answer] : self.offsets[answer + 1]]
            blocks.append(own if len(own) else self.names[[answer]])
        starts = np.cumsum([0, *map(len, blocks[:-1])])
        past, whole = unit(np.concatenate(blocks).astype(np.float32)), unit(heard.mean(axis=0))
        nearest = np.maximum.reduceat(past @ heard.T, starts)  # (answers, sentences)
        means = unit(np.add.reduceat(past, starts))
        names = unit(self.names[answers].astype(np.float32))
        cosines = [nearest.mean(axis=1), nearest.max(axis=1), means @ whole, names @ whole]
        return _with_gaps(5 * np.column_stack(cosines) - 2)  # to the scale of the other features


def _with_gaps(signals: Floats) -> Floats:
    """How far each candidate is behind the best, and then the signals themselves."""
    return np.hstack([signals - signals.max(axis=0), signals]).astype(np.float32)


def _chosen_clues(corpus: Corpus) -> NDArray[np.bool_]:
    """In a large set, a few clues for each answer. Choosing by content keeps the caches useful."""
    if len(corpus.texts) <= MANY_CLUES:
        return np.ones(len(corpus.texts), bool)
    labels = corpus.labels[corpus.owners]
    codes = np.array([zlib.crc32(text.encode(errors="replace")) for text in corpus.texts])
    order = np.lexsort((codes, labels))
    chosen = np.empty(len(order), bool)
    ranks = np.arange(len(order)) - np.searchsorted(labels[order], labels[order])
    chosen[order] = ranks < _CLUES_AN_ANSWER
    return chosen
