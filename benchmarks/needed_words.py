"""Fits the weights that say which words of an answer line an editor would underline.

    python benchmarks/needed_words.py files/tournaments [--save]

It learns from packets with underlining: each line is stripped of its markup, and the underlined words
are the labels. Every line is used twice, with its question and without.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer

import quizmind
from quizmind.answers.asked import Asked, asked_by
from quizmind.answers.lines import parse_line
from quizmind.answers.matching import needs
from quizmind.answers.matching.omissions import OtherForms, said_features, word_features
from quizmind.text.cleaning import clean
from quizmind.text.markup import plain


def lines_and_questions(folder):
    for path in sorted(folder.iterdir()):
        try:
            questions = quizmind.read(path)
        except quizmind.QuizmindError:  # such as a scan
            continue
        for question in questions:
            for each in getattr(question, "parts", [question]):
                yield each.answer, each.text


def trials(markup, question):
    """Some of a form's words, as the features of those left out and of those said, and its verdict."""
    marked, bare = parse_line(markup), parse_line(plain(markup))
    underlined = {form.text: form for form in reversed(marked.accepts) if form.is_known}
    others = OtherForms(bare)
    for asked, share in ((asked_by(clean(question)), 1), (Asked(), 0.5)):
        for number, form in enumerate(bare.accepts[:6]):
            truth = underlined.get(form.text)
            if not truth or truth.parts_needed or len(truth.words) != len(form.words):
                continue
            features = word_features(form, others, asked)
            needed = frozenset(at for at in features if truth.words[at].required)
            # What players say: the underlined words, those less one, or any single word.
            for said in {
                needed,
                *(needed - {at} for at in needed),
                *(frozenset([at]) for at in features),
            }:
                if said and len(said) < len(features):
                    unsaid = [row for at, row in features.items() if at not in said]
                    weight = share * (1 if number == 0 else 0.3) * (1 if said <= needed else 0.3)
                    yield unsaid, said_features(form.words, said, asked), said == needed, weight


def fit(rows):
    """A trial passes if none of its rows of features, each with a logistic chance, fails it."""
    owners = [at for at, (unsaid, *_) in enumerate(rows) for _ in range(len(unsaid) + 1)]
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform(row for unsaid, said, *_ in rows for row in (*unsaid, said))
    passes, shares = np.array([row[2] for row in rows]), np.array([row[3] for row in rows])

    def loss(weights):
        logits = table @ weights
        surprise = np.bincount(owners, np.logaddexp(0, logits))  # minus the log of its chance
        losses = np.where(passes, surprise, -np.log(-np.expm1(-surprise)))
        slopes = shares * np.where(passes, 1, -1 / np.expm1(surprise))
        gradient = table.T @ (slopes[owners] * expit(logits))
        return shares @ losses + weights @ weights / 4, gradient + weights / 2

    best = minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B")
    print(f"{len(rows):,} trials, with a log loss of {best.fun / shares.sum():.3f}")
    return dict(zip(vectorizer.get_feature_names_out(), np.round(best.x, 2).tolist(), strict=True))


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("folder", type=Path)
    options.add_argument("--save", action="store_true", help="replace the package's weights")
    arguments = options.parse_args()
    lines = [pair for pair in lines_and_questions(arguments.folder) if "<u>" in pair[0]]
    print(f"{len(lines):,} underlined answer lines")
    text = json.dumps(fit([row for pair in lines for row in trials(*pair)]), indent=1)
    print(text)
    if arguments.save:
        Path(needs.__file__).with_name(needs.WEIGHTS).write_text(f"{text}\n", encoding="utf-8")
