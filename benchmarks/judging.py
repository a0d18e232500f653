"""The judge against known verdicts, and on real answer lines.

    python benchmarks/judging.py quizbowl [--model DIR] [--show]

Each line in games/ is given:

- the other main answer that is spelled most like its own. Pairs whose required words are equal, or
  that either line lists, count as one answer;
- without its markup but with its question, its underlined words, which should be accepted;
- the same, less each one of those words in turn, which shouldn't.
"""

import argparse
import csv
import re
from collections import Counter, defaultdict
from pathlib import Path

from rapidfuzz import fuzz, process

import quizmind
from quizmind.answers.directions.alternatives import main_names
from quizmind.answers.directions.clauses import main_answer
from quizmind.answers.lines import parse_line
from quizmind.answers.words.tokens import content, tokenize
from quizmind.text.markup import UNDERLINE, plain


def agreement(path, judge, show):
    totals, agreed = Counter(), Counter()
    with path.open(encoding="utf-8") as file:
        for expected, given, _, line in list(csv.reader(file))[1:]:
            verdict = judge(line, given)
            totals.update([expected, "all"])
            agreed.update([expected, "all"] if verdict == expected else [])
            if show and verdict != expected:
                print(f"  {given!r}: {verdict}, not {expected}: {line[:90]}")
    for verdict in ("all", "accept", "prompt", "reject"):
        print(f"{verdict}: {agreed[verdict]} of {totals[verdict]}")


def spellings(line):
    return {
        " ".join(word.text.removesuffix("s") for word in words)
        for form in parse_line(line).accepts
        for words in (form.required, form.words)
    }


def trials(tossup, everything):
    """Each trial's name, its line, what is given, and the question."""
    line, text = tossup.answer, tossup.text
    main, same = parse_line(line).main, spellings(line)
    others = [name for name, forms in everything.items() if not forms & same]
    rival, _, _ = process.extractOne(main, others, scorer=fuzz.ratio, processor=str.lower)
    yield "nearest other answer", line, rival, ""
    yield "nearest other answer, no markup", plain(line), rival, text
    yield "own main answer", line, main, ""
    name = main_names(main_answer(line))[0]
    words = [
        w[0]
        for w in re.finditer(r"[^\s()]+", name.text)
        if name[w.start() : w.end()].has(UNDERLINE)
    ]
    letters = "".join(
        c if style & UNDERLINE else " " for c, style in zip(name.text, name.styles, strict=True)
    )
    if words:
        yield "underlined words", plain(line), " ".join(words), text
        yield "underlined letters", plain(line), letters, text
    for at, word in enumerate(words):
        rest = " ".join(words[:at] + words[at + 1 :])
        is_too_little = quizmind.judge(line, rest).verdict != "accept"
        if content(tokenize(word)) and content(tokenize(rest)) and is_too_little:
            yield "one underlined word short", plain(line), rest, text


def real_lines(folder, judge, show):
    tossups = quizmind.read(folder)
    everything = {parse_line(tossup.answer).main: spellings(tossup.answer) for tossup in tossups}
    accepted = defaultdict(lambda: defaultdict(list))
    for tossup in tossups:
        part = "ACF" if "ACF" in tossup.set else "dev"
        for trial, line, given, text in trials(tossup, everything):
            verdict = judge(line, given, text)
            for group in (part, "all"):
                accepted[trial][group].append(verdict == "accept")
            is_wrong = (verdict == "accept") != trial.startswith(("own", "underlined"))
            if show and is_wrong and part == "dev":
                print(f"  {trial}: {verdict} {given!r}: {line[:110]}")
    for trial, groups in accepted.items():
        shares = (
            f"{name} {sum(a)} of {len(a)} ({sum(a) / len(a):.1%})"
            for name, a in sorted(groups.items())
        )
        print(f"Accepted, {trial}: {'; '.join(shares)}")


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("folder", type=Path)
    options.add_argument("--model", type=Path, help="a model for the judge to consult")
    options.add_argument("--show", action="store_true", help="list disagreements, ACF sets aside")
    arguments = options.parse_args()
    known = {"model": quizmind.load(arguments.model)} if arguments.model else {}

    def judge(line, given, question=""):
        return quizmind.judge(line, given, question, **known).verdict

    agreement(arguments.folder / "judging.csv", judge, arguments.show)
    real_lines(arguments.folder / "games", judge, arguments.show)
