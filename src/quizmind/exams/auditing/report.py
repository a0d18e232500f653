"""An audit in words, and as a spreadsheet."""

from collections import Counter
from collections.abc import Sequence

from quizmind.exams.auditing.findings import KINDS, Finding
from quizmind.formats.documents.delimited import csv_bytes
from quizmind.questions import ExamQuestion
from quizmind.runtime.outputs import AUDIT_COLUMNS
from quizmind.runtime.progress import counted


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
    split = ", ".join(f"{kinds[kind]:,} {name}" for kind, name in KINDS.items() if kinds[kind])
    return f"Flagged {flagged:,} of {counted(len(findings), 'question')}: {split}."


def about_solver(findings: Sequence[Finding]) -> list[str]:
    """A key without a flag isn't always one that the solver confirmed."""
    keyed = [finding for finding in findings if finding.solution.question.key is not None]
    lines = []
    if keyed:
        agreed = sum(finding.confirms_key for finding in keyed)
        unsure = len(keyed) - agreed - sum("key" in finding.by_kind for finding in keyed)
        rest = f", and can't tell for {unsure:,}" if unsure else ""
        lines.append(f"The solver agrees with {agreed:,} of {counted(len(keyed), 'key')}{rest}.")
    if sums := sum(finding.is_beyond_solver for finding in findings):
        lines.append(
            f"It can't calculate, which {counted(sums, 'question needs', 'questions need')}."
        )
    if silent := sum(each.is_unanswered and not each.is_beyond_solver for each in findings):
        lines.append(f"It chose no option for {counted(silent, 'question')}.")
    return lines


def draft_key(findings: Sequence[Finding]) -> str:
    """The solver's answers to the questions that have no key, or nothing."""
    drafts = [
        f"{finding.solution.question.id} {finding.solution.label}{'' if finding.is_sure else '?'}"
        for finding in findings
        if finding.solution.question.key is None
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
