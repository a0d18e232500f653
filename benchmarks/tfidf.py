"""The strongest simple rival that we know for tossups: a tuned TF-IDF, with a document an answer.

    python benchmarks/tfidf.py sets quizbowl     history and literature, tuned on their dev folds
    python benchmarks/tfidf.py games quizbowl    the archive, tuned on three sets of games

It learns the same questions under the same canonical answers as the models beside it.
"""

import itertools
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from player import show
from sklearn.feature_extraction.text import TfidfVectorizer

import quizmind
from quizmind.data.folds import gather_training
from quizmind.text.words import STOP_WORDS, terms, words
from quizmind.tossups.guesser import Decision
from quizmind.tossups.models import set_aside
from quizmind.tossups.replay import summary
from quizmind.tossups.training.examples import label_examples, to_examples

TOKENS = {"words": lambda text: [w for w in words(text) if w not in STOP_WORDS], "stems": terms}
PRIORS = (0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)  # the power of an answer's number of questions
CONFIDENCES = {  # from the ten best scores, the best last
    "share": lambda ten: ten[-1] / max(ten.sum(), 1e-9),
    "margin": lambda ten: ten[-1] - ten[-2],
}
BUZZERS = [("share", each) for each in (0.14, 0.16, 0.18, 0.2, 0.23)]
BUZZERS += [("margin", each) for each in (0.02, 0.03, 0.05, 0.07, 0.1)]
TUNING = ["2023-arcadia", "2023-pace-nsc", "2024-chicago-open"]
TESTED = ["2023-acf-fall", "2024-acf-regionals"]


class TfIdf:
    """1- and 2-grams, with sublinear counts."""

    def __init__(self, questions, tokens):
        answers, examples = label_examples(to_examples(list(questions)))
        documents = defaultdict(list)
        for example in examples:
            documents[example.label].append(example.text)
        self._names = [answers[label].title or answers[label].spoken for label in documents]
        self._counts = np.array([len(texts) for texts in documents.values()], np.float32)
        options = {"tokenizer": TOKENS[tokens], "token_pattern": None, "dtype": np.float32}
        self._features = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, **options)
        self._index = self._features.fit_transform(map(" ".join, documents.values())).T.tocsr()
        self.tokens, self.prior, self._guesses = tokens, 0, {}
        self.confidence, self.threshold = BUZZERS[0]

    def decide(self, texts):
        new = [text for text in texts if (self.prior, text) not in self._guesses]
        for some in (new[at : at + 256] for at in range(0, len(new), 256)):
            scores = (self._features.transform(some) @ self._index).toarray()
            scores *= self._counts**self.prior
            tens = np.sort(np.partition(scores, -10)[:, -10:])
            for text, best, ten in zip(some, scores.argmax(axis=1), tens, strict=True):
                self._guesses[self.prior, text] = self._names[best], ten
        decisions = []
        for name, ten in (self._guesses[self.prior, text] for text in texts):
            confidence = min(float(CONFIDENCES[self.confidence](ten)), 1)
            decisions.append(Decision(name, confidence, confidence > self.threshold))
        return decisions


def accuracy(rival, questions):
    return quizmind.evaluate(rival, questions, buzzing=False).accuracy


def tuned(questions, dev, tokens=tuple(TOKENS)):
    rivals = {name: TfIdf(questions, name) for name in tokens}

    def with_settings(name, prior):
        rivals[name].prior = prior
        return rivals[name]

    settings = itertools.product(rivals, PRIORS)
    best = max(settings, key=lambda each: accuracy(with_settings(*each), dev)["full"].value)
    print("Chosen:", *best, flush=True)
    return with_settings(*best)


def sets(data):
    for name in ("history", "literature"):
        train, dev, test = (
            quizmind.read(data / name / f"{fold}.jsonl.gz") for fold in ("train", "dev", "test")
        )
        rival = tuned(train, dev)
        with_dev = TfIdf(train + dev, rival.tokens)
        with_dev.prior = rival.prior
        for label, each in (("train", rival), ("train and dev", with_dev)):
            cells = [figure.percent() for figure in accuracy(each, test).values()]
            print(f"| {name} | {label} | {' | '.join(cells)} |", flush=True)


def games(data):
    given = gather_training(data / "archive", (quizmind.Tossup, quizmind.Bonus), None)[0]
    learned, aside = set_aside(given, seed=0)
    tuning = [data / "games" / f"{name}.jsonl.gz" for name in TUNING]
    rival = tuned(learned, tuning[0], ["stems"])

    def won(buzzer):
        rival.confidence, rival.threshold = buzzer
        share = summary(quizmind.replay(rival, tuning).played, quizmind.Rules())["share_won"]
        print(*buzzer, f"wins {share:.1%}", flush=True)
        return share

    rival.confidence, rival.threshold = max(BUZZERS, key=won)
    for name in TESTED:
        show("TF-IDF", quizmind.replay(rival, data / "games" / f"{name}.jsonl.gz").played)
    bonuses = [question for question in aside if isinstance(question, quizmind.Bonus)]
    print("Bonus parts:", accuracy(rival, bonuses)["bonus"].percent())


if __name__ == "__main__":
    {"sets": sets, "games": games}[sys.argv[1]](Path(sys.argv[2]))
