"""A question bank as a spreadsheet, or as a learning platform imports it. The readers take all back."""

import html
import io
import uuid
import zipfile
from collections.abc import Callable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from quizmind.errors import QuizmindError
from quizmind.formats.documents.delimited import csv_bytes
from quizmind.questions import LETTERS, ExamQuestion
from quizmind.runtime.progress import printable

Bank = Sequence[ExamQuestion]

TEMPLATE = [
    ExamQuestion(
        "Which gas do plants take in to make sugar?",
        ("Oxygen", "Carbon dioxide", "Nitrogen", "Helium"),
        key=1,
        id="1",
    ),
    ExamQuestion("Sound travels through a vacuum.", ("True", "False"), key=1, id="2"),
]

_LONGEST_NAME = 60  # characters of a stem, by which Moodle lists its question


class Format(NamedTuple):
    name: str
    write: Callable[[Bank], bytes]
    needs_keys: bool = True


def exported(questions: Bank, ending: str) -> bytes:
    """``ending`` is one of ``FORMATS``."""
    wanted = FORMATS[ending]
    keyless = [question.id for question in questions if question.key is None]
    if keyless and wanted.needs_keys:
        raise QuizmindError(
            f"{wanted.name} needs a key for every question, and question {keyless[0]} has none. "
            "Give it one, or take a spreadsheet."
        )
    return wanted.write(questions)


def _rows(questions: Bank) -> list[list[str]]:
    width = max(len(question.options) for question in questions)
    rows = [["No.", "Question", *LETTERS[:width], "Answer", "Category"]]
    for question in questions:
        options = [*question.options, *[""] * (width - len(question.options))]
        key = "" if question.key is None else LETTERS[question.key]
        rows.append([question.id, question.stem, *options, key, question.category])
    return [list(map(printable, row)) for row in rows]


def _workbook(questions: Bank) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Questions", "A2"
    for row in _rows(questions):
        sheet.append(row)
    for column in sheet.iter_cols():
        shown = sheet.column_dimensions[column[0].column_letter]
        shown.width = min(max(len(cell.value) for cell in column), 58) + 6
        shown.number_format = "@"  # or Excel would turn a typed "1/2" into a date
        column[0].font = Font(bold=True)
        for cell in column:
            cell.data_type, cell.number_format = "s", "@"  # never a formula
            cell.alignment = Alignment(wrap_text=True, vertical="top")
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _moodle(questions: Bank) -> bytes:
    quiz, category = Element("quiz"), ""
    for question in questions:
        if question.category != category:
            category = question.category
            path = "/".join(filter(None, ["$course$/top", category.replace("/", "//")]))
            _add(SubElement(quiz, "question", type="category"), "category/text", path)
        item = SubElement(quiz, "question", type="multichoice")
        _add(item, "name/text", f"{question.id}. {question.stem[:_LONGEST_NAME]}")
        _add(SubElement(item, "questiontext", format="html"), "text", _html(question.stem))
        _add(item, "single", "true")
        _add(item, "shuffleanswers", "0")  # an option may say "both A and B"
        _add(item, "answernumbering", "ABCD")
        for at, option in enumerate(question.options):
            credit = "100" if at == question.key else "0"
            _add(SubElement(item, "answer", fraction=credit, format="html"), "text", _html(option))
    return _xml(quiz)


def _qti(questions: Bank) -> bytes:
    name = f"q{uuid.uuid4().hex}"  # Canvas may overwrite a quiz that has the same one
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    section = _add(SubElement(root, "assessment", ident=name, title="Questions"), "section")
    section.set("ident", "root_section")
    section.extend(_qti_item(question, f"{name}_{at}") for at, question in enumerate(questions))

    manifest = Element(
        "manifest", xmlns="http://www.imsglobal.org/xsd/imscp_v1p1", identifier=f"m{name}"
    )
    _add(manifest, "organizations")
    listed = SubElement(
        _add(manifest, "resources"), "resource", identifier=name, type="imsqti_xmlv1p2"
    )
    SubElement(listed, "file", href=f"{name}/{name}.xml")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("imsmanifest.xml", _xml(manifest))
        archive.writestr(f"{name}/{name}.xml", _xml(root))
    return packed.getvalue()


def _qti_item(question: ExamQuestion, name: str) -> Element:
    item = Element("item", ident=name, title=printable(f"Question {question.id}"))
    about = _add(item, "itemmetadata/qtimetadata")
    for label, entry in (("question_type", "multiple_choice_question"), ("points_possible", "1")):
        field = _add(about, "qtimetadatafield")
        _add(field, "fieldlabel", label)
        _add(field, "fieldentry", entry)

    shown = _add(item, "presentation")
    _add(shown, "material/mattext", _html(question.stem), texttype="text/html")
    choices = _add(
        _add(shown, "response_lid", ident="response1", rcardinality="Single"), "render_choice"
    )
    for at, option in enumerate(question.options, 1):
        choice = _add(choices, "response_label", ident=str(at))
        _add(choice, "material/mattext", _html(option), texttype="text/html")

    scoring = _add(item, "resprocessing")
    _add(
        scoring, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal"
    )
    right = SubElement(scoring, "respcondition", {"continue": "No"})
    _add(right, "conditionvar/varequal", str((question.key or 0) + 1), respident="response1")
    _add(right, "setvar", "100", action="Set", varname="SCORE")
    return item


def _blackboard(questions: Bank) -> bytes:
    lines = []
    for question in questions:
        cells = ["MC", question.stem]
        for at, option in enumerate(question.options):
            cells += [option, "correct" if at == question.key else "incorrect"]
        lines.append("\t".join(map(_blackboard_cell, cells)))
    return "\r\n".join(lines).encode(errors="replace")


def _blackboard_cell(text: str) -> str:
    """Blackboard reads HTML in it, and a tab or a line break would end it."""
    flat = " ".join(printable(text).split())
    return _html(flat) if any(mark in flat for mark in '<>&"') else flat


def _add(parent: Element, path: str, text: str = "", **attributes: str) -> Element:
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = printable(text) or None
    parent.attrib.update(attributes)
    return parent


def _html(text: str) -> str:
    return "<p>" + html.escape(text).replace("\n", "<br>") + "</p>"


def _xml(root: Element) -> bytes:
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


FORMATS = {
    ".xlsx": Format("Excel", _workbook, needs_keys=False),
    ".csv": Format("CSV", lambda questions: csv_bytes(_rows(questions)), needs_keys=False),
    ".xml": Format("Moodle XML", _moodle),
    ".zip": Format("Canvas (QTI)", _qti),
    ".txt": Format("Blackboard", _blackboard),
}
