"""Checking packets for their editor."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

import quizmind
from quizmind.cli.options import Files, ModelFolder, with_options
from quizmind.cli.output import show, show_json
from quizmind.data.filters import Filters
from quizmind.errors import QuizmindError
from quizmind.runtime import progress
from quizmind.runtime.files import read_archive, write_bytes
from quizmind.runtime.outputs import Outputs


@with_options("as_json overwrite parser device filters")
def check(
    folder: ModelFolder,
    files: Files,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write the report as a page.")] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write a row for each flag.")] = None,
    docx: Annotated[
        Path | None,
        Option(metavar="DIR", help="Write copies of Word packets, with a comment at each flag."),
    ] = None,
    details: Annotated[
        bool, Option("--details", help="Also print every question's clues.")
    ] = False,
    *,
    as_json: bool,
    overwrite: bool,
    filters: Filters,
    **runtime: Any,
) -> None:
    """Check packets for repeats, answers given away, and easy clues that come too early."""
    from quizmind.runtime.store import model_files
    from quizmind.tossups.checks import report
    from quizmind.tossups.checks.commenting import commented, word_files
    from quizmind.tossups.checks.packets import read_set
    from quizmind.tossups.checks.sets import check_entries

    outputs = Outputs(files, model_files(folder), overwrite=overwrite)
    for path in filter(None, [html, csv]):
        outputs.check(path)
    if html and csv and html.resolve() == csv.resolve():
        raise QuizmindError(f"{csv}: --html and --csv name one file. Give two names.")
    entries = read_set(files, filters)
    copies = {file: docx / name for file, name in word_files(entries).items()} if docx else {}
    if docx:
        _check_originals({entry.file for entry in entries if entry.file}, set(copies))
    for path in copies.values():
        Outputs(list(copies)).check_place(path)  # a folder's packets are inputs too
        outputs.check(path)

    result = check_entries(quizmind.load(folder, **runtime), entries)
    if html:
        title = files[0].name if len(files) == 1 else f"{files[0].name} and {len(files) - 1} more"
        write_bytes(html, report.as_html(result, title))
    if csv:
        write_bytes(csv, report.as_csv(result))
    for file, path in copies.items():
        write_bytes(path, commented(result, file, read_archive(file)))
    saved = [str(path) for path in (html, csv, docx) if path]
    if as_json:
        show_json([check.as_json() for check in result.tossups.values()])
    if as_json or (saved and not details):
        for line in [report.headline(result), *report.gaps(result.tossups.values())]:
            progress.say(line)
    else:
        show(report.as_text(result, details))
    if saved:
        progress.say(f"Saved {', '.join(saved)}")


def _check_originals(files: set[Path], in_word: set[Path]) -> None:
    if not in_word:
        raise QuizmindError(
            f"{min(files)}: --docx adds comments to Word packets, and none of these is one. "
            "Give the .docx files, or use --html or --csv."
        )
    for file in sorted(files - in_word):
        progress.warn(f"{file}: only Word packets get a copy with comments. Use --html or --csv.")
