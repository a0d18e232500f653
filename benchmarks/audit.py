"""Plant faults in question banks, and count what the audit finds and what it flags in clean ones.

    python benchmarks/audit.py exams          measures, on test questions
    python benchmarks/audit.py exams --fit    rewrites the limits that ship, from dev questions

Each takes about an hour on two cores, and minutes once the reader's scores are cached.
"""

import json
import random
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from exam_sets import split
from sklearn.linear_model import LogisticRegression

from quizmind import ExamQuestion, Passage, exams
from quizmind.exams.auditing import second_reading
from quizmind.exams.auditing.duplicates import Pair, neighbours
from quizmind.exams.auditing.examining import coverage, examined, notes_of
from quizmind.exams.auditing.findings import KINDS, Finding
from quizmind.exams.auditing.limits import SHIPPED_LIMITS, limits
from quizmind.exams.auditing.options import giveaway, length_lead
from quizmind.exams.auditing.run import Audit
from quizmind.exams.auditing.vectors import sentence_vectors
from quizmind.exams.combination import fit_weights
from quizmind.exams.knowledge import Knowledge
from quizmind.statistics import share

BANKS = Path(__file__).with_name("banks")
ENCODE = sentence_vectors()
DUPLICATES = ("reworded", "reworded-new-options", "other-key")
FALSE_ALARMS = {  # that each flag may raise on clean dev questions
    "key": 0.035,
    "both right": 0.004,
    "length": 0.002,
    "covered": 0.003,
    "pairs": 0.015,  # of duplicates, for each question
    "same answer": 0.03,  # of the look-alikes that have one
}
TESTED = 400  # questions of each set
UNIT = 60  # passages in a teacher's notes


def written(name, fold):
    return [json.loads(line) for line in (BANKS / f"{name}-{fold}.jsonl").open(encoding="utf-8")]


def question(row, rng):
    options = rng.sample(row[1:], len(row) - 1)
    return ExamQuestion(row[0], tuple(options), options.index(row[1]))


def with_two_right(fold):
    rng = random.Random(0)
    rows = written("options", fold)
    return [(row["kind"], question([*row["question"][:-1], row["second"]], rng)) for row in rows]


def judged_pairs(fold, reader):
    """Each kind's pairs, shuffled into one bank. One that isn't even compared is None."""
    rng, rows, found = random.Random(0), written("pairs", fold), {}
    bank = [question(row[side], rng) for row in rows for side in "ab"]
    earlier = neighbours(bank, ENCODE)
    for at, row in zip(range(0, len(bank), 2), rows, strict=True):
        pair = Pair(bank[at], bank[at + 1], ENCODE, reader) if at in earlier[at + 1] else None
        found.setdefault(row["kind"], []).append(pair)
    return found


def found_pairs(fold, reader):
    pairs = judged_pairs(fold, reader)
    return {kind: [bool(p and p.asks_the_same()) for p in own] for kind, own in pairs.items()}


def pooled(found, are_duplicates):
    return [
        each for kind in found if (kind in DUPLICATES) == are_duplicates for each in found[kind]
    ]


def coverages(sciq):
    """With a few questions' own passages as the notes: theirs, and as many other questions'."""
    supported, own, others = [q for q in sciq if q.support], [], []
    for start in range(0, len(supported) - 2 * UNIT, UNIT):
        unit, rest = supported[start : start + UNIT], supported[start + UNIT : start + 2 * UNIT]
        notes = Knowledge.of(Passage(q.support, "notes") for q in unit)
        own += [coverage(notes, q) for q in unit]
        others += [coverage(notes, q) for q in rest]
    return np.array(own), np.array(others)


def padded(q):
    """A key with the sort of qualification that careful writers add to the right option alone."""
    options = list(q.options)
    options[q.key] += ", provided that the other conditions stay the same"
    return replace(q, options=tuple(options))


def above(values, rate):
    return round(float(np.quantile(values, 1 - rate)), 3)


def fit_duplicates(banks, reader):
    """Real banks' pairs count as different questions, though a few are true duplicates."""
    real = [
        Pair(bank[other], bank[at], ENCODE, reader)
        for bank in banks
        for at, earlier in enumerate(neighbours(bank, ENCODE))
        for other in earlier
    ]
    judged = judged_pairs("dev", reader)
    same, alike, real = (
        [pair.features() for pair in pairs if pair and pair.settled() is None]
        for pairs in (pooled(judged, True), pooled(judged, False), real)
    )
    labels = [1] * len(same) + [0] * (len(alike) + len(real))
    fitted = LogisticRegression(C=10, max_iter=1000).fit(same + alike + real, labels)
    weights = fitted.coef_[0].round(3)
    allowed = FALSE_ALARMS["pairs"] * sum(map(len, banks)) / len(real)
    limit = max(above(real @ weights, allowed), above(alike @ weights, FALSE_ALARMS["same answer"]))
    return {"weights": weights.tolist(), "limit": limit}


def fit(folder, solvers):
    sciq = split(folder, "dev", ["sciq"])
    dev, fitted = split(folder, "dev", ["arc-easy"]) + sciq[:300], limits()
    reader, pairs = second_reading.reader_of(solvers["closed book"]), []
    for name, solver in solvers.items():
        firsts = solver.answer(dev)
        views = [second_reading.views(reader, first) for first in firsts]
        weights = fit_weights(views, [q.key for q in dev], [1, 0, 0, 0])
        fitted.setdefault("second reading", {})[name] = weights.round(3).tolist()
        again = [second_reading.reconsidered(reader, f, name == "with notes") for f in firsts]
        pairs += [second_reading.leading_pair(reader, first) for first in firsts]
    # With notes, which come last. A confident disagreement is flagged whatever the limit.
    for limit in np.arange(2, 20, 0.1).round(1).tolist():
        fitted["key"] = limit
        if np.mean(["key" in Finding(each).by_kind for each in again]) <= FALSE_ALARMS["key"]:
            break

    clean = [features for _, features in filter(None, pairs)]
    firsts = solvers["closed book"].answer([q for _, q in with_two_right("dev")])
    faulty = [pair[1] for f in firsts if (pair := second_reading.leading_pair(reader, f))]
    labels = [0] * len(clean) + [1] * len(faulty)
    weights = LogisticRegression().fit(clean + faulty, labels).coef_[0].round(3)
    limit = above(clean @ weights, FALSE_ALARMS["both right"] * len(pairs) / len(clean))
    fitted["both right"] = {"weights": weights.tolist(), "limit": limit}

    every = split(folder, "dev", ["sciq", "arc-easy"])
    fitted["length"] = above(list(map(length_lead, every)), FALSE_ALARMS["length"])
    in_textbooks = [coverage(notes_of(solvers["with notes"]), q) for q in dev]
    covered = (coverages(sciq)[0], in_textbooks)
    fitted["covered"] = min(above(each, 1 - FALSE_ALARMS["covered"]) for each in covered)

    banks = [sciq[:500], split(folder, "dev", ["arc-easy"])]
    fitted["duplicates"] = {
        "with the reader": fit_duplicates(banks, reader),
        "without": fit_duplicates(banks, None),
    }
    SHIPPED_LIMITS.write_text(json.dumps(fitted, indent=1) + "\n")
    print(fitted)


def measure(folder, solvers):
    for name in ("sciq", "arc-easy"):
        bank = random.Random(0).sample(split(folder, "test", [name]), TESTED)
        for mode, solver in solvers.items():
            audit = Audit(bank)
            audit.run(solver)
            clean, planted, rng = audit.findings(), [], random.Random(0)
            for first in solver.answer(bank):
                q = first.question
                wrong = rng.choice([at for at in range(len(q.options)) if at != q.key])
                planted.append(examined(solver, replace(first, question=replace(q, key=wrong))))
            kinds = Counter(kind for finding in clean for kind in finding.by_kind)
            print(f"{name}, {mode}")
            print("  wrong keys flagged", share(["key" in f.by_kind for f in planted]).percent())
            print("  clean questions flagged", share([bool(f.flags) for f in clean]).percent())
            print("  by flag", {kind: f"{kinds[kind] / TESTED:.1%}" for kind in KINDS})
        print("  padded keys flagged", share([bool(giveaway(padded(q))) for q in bank]).percent())

    own, others = (
        each < limits()["covered"] for each in coverages(split(folder, "test", ["sciq"]))
    )
    print(
        f"Not covered: {others.mean():.1%} of others' questions, {own.mean():.1%} of the notes' own"
    )
    for reader in (second_reading.reader_of(solvers["closed book"]), None):
        found = found_pairs("test", reader)
        print("With the reader" if reader else "Without")
        print("  duplicates found", share(pooled(found, are_duplicates=True)).percent())
        print("  look-alikes flagged", share(pooled(found, are_duplicates=False)).percent())
        print(" ", {kind: f"{sum(each)} of {len(each)}" for kind, each in found.items()})
    solver, caught = solvers["closed book"], {}
    for kind, q in with_two_right("test"):
        caught.setdefault(kind, []).append(
            "options" in examined(solver, solver.answer([q])[0]).by_kind
        )
    print(
        "Two right options", {kind: f"{sum(each)} of {len(each)}" for kind, each in caught.items()}
    )


data = Path(sys.argv[1])
both = {
    "closed book": exams.load("open-book"),
    "with notes": exams.load("open-book", knowledge=sorted((data / "knowledge").iterdir())),
}
(fit if "--fit" in sys.argv else measure)(data, both)
