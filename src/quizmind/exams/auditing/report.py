"""An audit in words, and as a spreadsheet."""

from collections import Counter
from collections.abc import Sequence

from quizmind.exams.auditing.findings import KINDS, Finding
from quizmind.formats.documents.delimited import csv_bytes
from quizmind.questions import ExamQuestion
from quizmind.runtime.outputs import AUDIT_COLUMNS
from quizmind.runtime.progress import counted

_SURE = 0.7


def about_keys(questions: Sequence[ExamQuestion]) -> str:
    keyed, total = sum(q.key is not None for q in questions), counted(len(questions), "question")
    if keyed == len(questions):
        return f"{keyed:,} of {total} {'has a key' if keyed == 1 else 'have keys'}."
    if not keyed:
        return f"0 of {total} have keys, so no key can be checked."
    missing = len(questions) - keyed
    return (
        f"{keyed:,} of {total} have keys. The other {missing:,} can't be checked for a wrong one."
    )


def about_flags(findings: Sequence[Finding]) -> str:
    kinds = Counter(kind for finding in findings for kind in finding.by_kind)
    flagged = sum(bool(finding.flags) for finding in findings)
    if not flagged:
        is_keyed = any(finding.solution.question.key is not None for finding in findings)
        return (
            "No question is flagged." if is_keyed else "The checks that need no key found nothing."
        )
    split = ", ".join(f"{name} {kinds[kind]:,}" for kind, name in KINDS.items() if kinds[kind])
    return f"Flagged {flagged:,} of {counted(len(findings), 'question')}: {split}."


def draft_key(findings: Sequence[Finding]) -> str:
    """The solver's answers to the questions that have no key, or nothing."""
    drafts = [
        f"{s.question.id} {s.label}{'?' if s.probabilities[s.choice] < _SURE else ''}"
        for s in (finding.solution for finding in findings)
        if s.question.key is None
    ]
    return f"Draft key, with ? where the solver is unsure: {', '.join(drafts)}." if drafts else ""


def as_csv(findings: Sequence[Finding]) -> bytes:
    rows = [AUDIT_COLUMNS]
    for row in map(Finding.as_json, findings):
        chances = " ".join(f"{label}={p:.3f}" for label, p in row["probabilities"].items())
        evidence = " ".join(f"{found['text']} ({found['source']})" for found in row["evidence"])
        cells = [row["id"], row["question"], row["key"] or "", row["label"], row["answer"], chances]
        rows.append([*cells, " ".join(row["flags"]), evidence])
    return csv_bytes(rows)
