"""Plant repeated answers in packets, count the flags on real ones, and time the checks.

    python benchmarks/set_checks.py MODEL games BONUSES PACKET...

MODEL is trained on the archive. A repeat is a tossup of the games whose line gives another name with
"or", and one of the archive's BONUSES' parts on the same answer, its line cut down to that name.
"""

import random
import sys
import time
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import median

import quizmind
from quizmind import Bonus, Tossup
from quizmind.answers.names import line_name, line_names, name_key
from quizmind.questions import BonusPart
from quizmind.statistics import share
from quizmind.text.cleaning import clean
from quizmind.tossups.checks.packets import Entry
from quizmind.tossups.checks.tossup import check_tossup

model, games = quizmind.load(sys.argv[1]), quizmind.read(sys.argv[2])
packets, rng = sys.argv[4:], random.Random(0)

parts = defaultdict(list)
for bonus in quizmind.read(sys.argv[3]):
    for part in bonus.parts[1:]:
        parts[name_key(line_name(part.answer))].append(part)


def is_found(first, second):
    """Both are bonuses, which is the quicker to check, and is judged the same as with a tossup."""
    flags = quizmind.check_set(model, [Bonus("", (first,)), Bonus("", (second,))]).flags
    return any(flag.kind == "repeat" for flag in flags)


found = defaultdict(list)
for tossup in (tossup for tossup in games if "ACF" in tossup.set):
    name, *aliases = line_names(tossup.answer)
    if others := parts[name_key(name)]:
        own, other = BonusPart(tossup.text, tossup.answer), rng.choice(others)
        found["each as written"].append(is_found(own, other))
        if aliases := [alias for alias in aliases if name_key(alias) != name_key(name)]:
            renamed = replace(other, answer=aliases[0])
            found["by an alias that one line gives"].append(is_found(own, renamed))
            found["by one that neither gives"].append(is_found(replace(own, answer=name), renamed))
for way, each in found.items():
    print(f"Repeats found, {way}: {share(each).percent()} of {len(each)}")

kinds, seconds, questions = Counter(), [], 0
for packet in packets:
    started = time.perf_counter()
    result = quizmind.check_set(model, packet)
    seconds.append(time.perf_counter() - started)
    kinds.update(flag.kind for flag in result.flags)
    questions += len(result.tossups)
print(f"{len(packets)} packets, {questions} tossups: {dict(kinds)}; {median(seconds):.1f} s each")

seconds = []
for start in range(0, 100, 10):
    text = " ".join(clean(tossup.text) for tossup in games[start : start + 10])[:4000]
    started = time.perf_counter()
    check_tossup(model, Entry(Tossup(text, games[start].answer)))
    seconds.append(time.perf_counter() - started)
print(f"A new draft of 4,000 characters: {median(seconds):.2f} s")
