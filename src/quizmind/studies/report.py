"""A comparison as files: one page that stands alone, and its figures and numbers."""

import base64
import json
from collections.abc import Iterator
from dataclasses import asdict
from html import escape
from importlib.metadata import version
from typing import Any

from quizmind.pictures import picture_bytes
from quizmind.studies import comparison_tables as tables
from quizmind.studies import figures
from quizmind.studies.comparison import Comparison
from quizmind.studies.figures import Drawing
from quizmind.studies.tables import Table

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem;
  color: #1a1a1a; background: white }
h2 { font-size: 1.2rem; margin: 2.5rem 0 .25rem }
p { max-width: 50rem; margin: .25rem 0 .75rem; color: #444 }
img { max-width: 100%; height: auto }
small { color: #666 }
.wide { overflow-x: auto }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: .3rem .6rem; border-bottom: 1px solid #ddd }
th { border-color: #555 }
td:first-child, #differences td { white-space: nowrap }
#table-6-examples td:first-child { white-space: normal; min-width: 15rem }
#table-6-examples table { font-size: .8rem }
.number { text-align: right; white-space: nowrap }
.right { color: #0b5cad }
"""


def report_files(comparison: Comparison) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    sections = []
    for part in _parts(comparison):
        table = part.numbers if isinstance(part, Drawing) else part
        if not table.rows:
            continue
        files[f"{table.name}.csv"] = table.as_csv()
        if isinstance(part, Drawing):
            files |= {
                f"{table.name}.{kind}": picture_bytes(part.figure, kind) for kind in ("png", "svg")
            }
            picture = base64.b64encode(files[f"{table.name}.png"]).decode()
            body = (
                f'<img alt="{escape(table.title)}" width="{96 * part.figure.get_figwidth():.0f}" '
                f'src="data:image/png;base64,{picture}">'
            )
        else:
            body = table.as_html()
        sections.append(
            f'<section id="{table.name}"><h2>{escape(table.title)}</h2>\n'
            f"<p>{escape(table.note)}</p>\n{body}</section>\n"
        )
    files["results.json"] = json.dumps(as_json(comparison), indent=1).encode()
    files[comparison.report.name] = _page(comparison, sections).encode(errors="replace")
    return files


def as_json(comparison: Comparison) -> dict[str, Any]:
    """Accuracies and differences are shares of 1."""
    return {
        "seeds": list(comparison.seeds),
        "fingerprint": comparison.data.fingerprint,
        "models": {
            label: {
                "model": entry.model,
                "recipe": asdict(entry.recipe),
                "seconds": comparison.seconds(label),
                "accuracy": {
                    name: comparison.accuracy(label, name)._asdict()
                    for name in comparison.measures
                    if label in comparison.measured(name)
                },
                "by_seed": {
                    name: [result.accuracy(name) for result in entry.results]
                    for name in entry.results[0].credit
                },
            }
            for label, entry in comparison.entries.items()
        },
        "differences": [
            {"model": first, "minus": second, "measure": name}
            | comparison.difference(first, second, name)._asdict()
            for name in comparison.measures
            for at, first in enumerate(comparison.measured(name))
            for second in comparison.measured(name)[:at]
        ],
    }


def _parts(comparison: Comparison) -> Iterator[Table | Drawing]:
    yield tables.accuracy(comparison)
    yield from figures.accuracy_and_time(comparison)
    if comparison.data.is_exam:
        yield tables.exam_data(comparison)
        yield from figures.costs(comparison)
    else:
        yield tables.tossup_data(comparison)
        yield tables.sizes(comparison)
        for draw in (figures.costs, figures.errors, figures.distances, figures.overlap):
            yield from draw(comparison)
        yield tables.examples(comparison)
        yield from figures.trees(comparison)
    yield tables.differences(comparison)
    yield tables.settings(comparison)


def _page(comparison: Comparison, sections: list[str]) -> str:
    kind, paper = (
        (
            "Exam",
            "A CNN-LSTM Model with Attention for Multi-choice Question Answering in Examinations",
        )
        if comparison.data.is_exam
        else ("Tossup", "Tree LSTMs for Quiz Bowl Question Answering")
    )
    seeds = comparison.seeds
    method = (
        f"Accuracies are means over seeds {seeds[0]} to {seeds[-1]}. Brackets hold 95% intervals, "
        "from resampling both the questions and the seeds. Examples, and figures that show single "
        f"models, come from seed {seeds[0]}."
        if len(seeds) > 1
        else f"Each model was trained once, with seed {seeds[0]}. Brackets hold 95% intervals from "
        "resampling the questions, so they leave out the luck of training."
    )
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width"><title>{kind} models compared</title>\n'
        f"<style>{_STYLE}</style>\n<h1>{kind} models compared</h1>\n<p>{method}</p>\n"
        f"<p>Made by quizmind {version('quizmind')}. Tables and figures are numbered as in "
        f"<i>{paper}</i>.</p>\n{''.join(sections)}</html>\n"
    )
