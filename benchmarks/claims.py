"""The two papers' claims, tested with `quizmind compare`.

    python benchmarks/claims.py tossups quizbowl OUT    history and literature, three seeds
    python benchmarks/claims.py exams exams OUT         the exam sets, likewise
    python benchmarks/claims.py sizes quizbowl OUT      the archive's history at three sizes

Writes a report for each set under OUT, where finished runs are reused. Prints Markdown rows.
`tossups` needs the vectors that `paper_gap.py vectors` writes to OUT.
"""

import json
import logging
import random
import sys
from pathlib import Path

import numpy as np
from exam_sets import SETS, TESTED, control
from scipy import stats

import quizmind
from quizmind import compare
from quizmind.exams.recipe import ExamRecipe
from quizmind.exams.supports import without_repeated_supports
from quizmind.statistics import Bootstrap
from quizmind.text.cleaning import clean
from quizmind.text.duplicates import duplicate_groups
from quizmind.text.vectors import unit
from quizmind.tossups.training.examples import find_labels, label_examples, to_examples

LSTMS = ["tree-lstm", "tree-lstm-rel", "tree-lstm-tensor"]
TREES = ["dt-rnn", *LSTMS]
BASELINES = ["bow", "bow-dt", "bow:default", "retrieval:default"]
NETWORKS = ["cnn", "lstm", "cnn-attention", "lstm-attention", "cnn-lstm-attention"]
UNREGULARIZED = {"base": "paper", "l2_U": 0, "l2_W": 0, "dimension": 100}  # Table 3's last column


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def folds(folder):
    return {name: folder / f"{name}.jsonl.gz" for name in ("dev", "test")}


def tossups(data, out):
    plain = out / "unregularized.json"
    plain.write_text(json.dumps(UNREGULARIZED))
    models = [*TREES, f"tree-lstm:{plain}", f"tree-lstm-rel:{plain}", *BASELINES]
    sets = [
        compare(
            data / n / "train.jsonl.gz",
            models,
            recipe="paper",
            vectors=out / f"{n}.bin",
            out=out / n,
            **folds(data / n),
        )
        for n in ("history", "literature")
    ]
    for each in sets:
        for label in each.entries:
            cells = [each.accuracy(label, name).percent() for name in each.measures_of(label)]
            row(each.folder.name, label, *cells, f"{each.seconds(label):.0f} s")
    pairs = [("tree-lstm", "dt-rnn"), *((name, "tree-lstm") for name in LSTMS[1:])]
    pairs += [(name, f"{name}:unregularized") for name in LSTMS[:2]]
    pairs.append(("tree-lstm-rel:unregularized", "tree-lstm:unregularized"))
    for pair in pairs:
        for measure in ("full", "sentence"):
            row(*pair, measure, *(each.difference(*pair, measure).percent() for each in sets))
    for pair in [(tree, baseline) for baseline in BASELINES for tree in TREES]:
        row(*pair, "full", *(each.difference(*pair).percent() for each in sets))
    for label in ("tree-lstm-rel", "tree-lstm-rel:unregularized"):
        for each in sets:
            row(each.folder.name, label, *gate_distances(each.entries[label].results))


def gate_distances(results):
    """Each gate's mean distance, and the output gate's over the others', with a t interval."""
    means = {}
    for gate in "ifou":
        matrices = np.array([result.distances[gate] for result in results])
        rows, columns = np.triu_indices(matrices.shape[1], 1)
        means[gate] = matrices[:, rows, columns].mean(axis=1)
    ratios = means["o"] / np.mean([means[gate] for gate in "ifu"], axis=0)
    low, high = stats.t.interval(0.95, len(ratios) - 1, ratios.mean(), stats.sem(ratios))
    cells = [f"{gate} {mean.mean():.1f}" for gate, mean in means.items()]
    farthest = {list(r.relations)[np.mean(r.distances["o"], axis=1).argmax()] for r in results}
    return [*cells, sorted(farthest), f"{ratios.mean():.2f} ({low:.2f} to {high:.2f})"]


def exams(data, out):
    def files(name, sets):
        return [path for each in sets for path in (data / each).glob(f"{name}.*")]

    result = compare(
        files("train", SETS),
        [*NETWORKS, *(f"{name}:paper" for name in NETWORKS)],
        dev=files("dev", SETS),
        test=files("test", TESTED),
        knowledge=sorted((data / "knowledge").iterdir()),
        out=out / "exams",
    )
    row("", *result.measures)
    for label in result.entries:
        cells = [result.accuracy(label, name).percent() for name in result.measures]
        row(label, *cells, f"{result.seconds(label):.0f} s")
    pairs = [("cnn-attention", "cnn"), ("lstm-attention", "lstm")]
    pairs += [(NETWORKS[-1], other) for other in NETWORKS[:-1]]
    for pair in pairs + [(f"{first}:paper", f"{second}:paper") for first, second in pairs]:
        row(*pair, *(result.difference(*pair, name).percent() for name in result.measures))
    cosines(result)


def cosines(result):
    """The controls: each seed's own word vectors, as word2vec leaves them and tuned, with no network."""
    data, ours = result.data, result.entries[NETWORKS[-1]].results
    questions = without_repeated_supports(data.train, [*data.dev, *data.test])
    ends = np.cumsum([len(each) for each in data.tests.values()])[:-1]
    for name, passes in (("word2vec cosine", 0), ("tuned cosine", ExamRecipe.tuning_passes)):
        credit = []
        for seed in result.seeds:
            recipe = {"base": "paper", "tuning_passes": passes, "epochs": 1}
            options = {"dev": data.dev, "knowledge": data.knowledge, "recipe": recipe, "seed": seed}
            embeddings = quizmind.exams.train(questions, "cnn", **options).scorer.embeddings
            solutions = cosine(embeddings).answer(data.test)
            credit.append([solution.credit for solution in solutions])
        both = np.array([[run.credit["test"] for run in ours], credit])
        sets = [Bootstrap(part, np.ones(part.shape[2])) for part in np.split(both, ends, axis=2)]
        row(name, *(each.accuracy(1).percent() for each in sets))
        row(f"{NETWORKS[-1]} minus that", *(each.difference(0, 1).percent() for each in sets))


def cosine(embeddings):
    def vector(text):
        return unit(embeddings.vectors[embeddings.rows(text)].sum(axis=0))

    def scores(problem):
        sign = -1 if problem.negated else 1  # as the networks have
        return [sign * vector(problem.stem) @ vector(option.text) for option in problem.options]

    return control("cosine", scores)


def archive_history(data):
    """History's training tossups, and then the archive's other ones on the same answers."""
    own = quizmind.read(data / "history" / "train.jsonl.gz")
    answers, _ = label_examples(to_examples(own.copy()))
    archive = [
        tossup
        for name in ("qanta", "qbreader")
        for tossup in quizmind.read(data / "archive" / f"{name}.jsonl.gz")
        if tossup.category == "History"
    ]
    examples = find_labels(to_examples(archive.copy()), answers)
    # Under history's titles, so that every size has the same answers.
    extra = [
        quizmind.Tossup(tossup.text, tossup.answer, answers[example.label].title, "History")
        for tossup, example in zip(archive, examples, strict=True)
        if example.label >= 0
    ]
    random.Random(0).shuffle(extra)
    held = [t for path in folds(data / "history").values() for t in quizmind.read(path)]
    groups = duplicate_groups([clean(tossup.text) for tossup in [*held, *own, *extra]]).tolist()
    taken = set(groups[: len(held) + len(own)])
    fresh = dict(zip(groups[len(held) + len(own) :], extra, strict=True))
    return own, [tossup for group, tossup in fresh.items() if group not in taken]


def sizes(data, out):
    own, extra = archive_history(data)
    everything = [*own, *extra]
    middle = round((len(own) * len(everything)) ** 0.5)
    results = [
        compare(everything[:size], LSTMS, recipe="paper", out=out / name, **folds(data / "history"))
        for size, name in ((len(own), "small"), (middle, "middle"), (len(everything), "large"))
    ]
    for measure in ("full", "sentence"):
        row(measure, *(len(each.data.train) for each in results), "gain", "extra gain", "lead")
        credit = np.array(
            [
                [[run.credit[measure] for run in each.entries[name].results] for name in LSTMS]
                for each in results
            ]
        )
        gains = Bootstrap(credit[-1] - credit[0], results[0].first_runs[LSTMS[0]].out_of[measure])
        for at, name in enumerate(LSTMS):
            row(
                name,
                *(each.accuracy(name, measure).percent() for each in results),
                gains.accuracy(at).percent(),
                gains.difference(at, 0).percent(),
                results[-1].difference(name, LSTMS[0], measure).percent(),
            )


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("quizmind").setLevel(logging.INFO)
    study, data, out = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    out.mkdir(parents=True, exist_ok=True)
    {"tossups": tossups, "exams": exams, "sizes": sizes}[study](data, out)
