"""What notes add to a player, on the science tossups of some recorded games.

    python benchmarks/notes.py WITHOUT WITH games/2023-arcadia.jsonl.gz ...

WITHOUT and WITH are models trained alike, but for --notes.
"""

import sys

import quizmind

*folders, games = sys.argv[1], sys.argv[2], sys.argv[3:]
tossups = [tossup for tossup in quizmind.read(games) if "science" in tossup.category.lower()]
tossups = [tossup for tossup in tossups if "social" not in tossup.category.lower()]
print(f"{len(tossups)} tossups\n| Model | Won | Negs | Right at the end | Strictly |")
for folder in folders:
    report = quizmind.replay(folder, tossups).as_json()
    figures = [report[key] for key in ("share_won", "negs", "accuracy_at_end")]
    figures.append(report["strict"]["accuracy_at_end"])
    print(f"| {folder} |", *(f"{100 * figure:.1f} |" for figure in figures), flush=True)
