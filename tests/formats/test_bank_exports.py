import io
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import quizmind
from quizmind import ExamQuestion, QuizmindError
from quizmind.formats.banks.exports import FORMATS, TEMPLATE, exported

AWKWARD = [
    "=1+1", "-3", "1/2", "007", "50%", "A", "B", "3", "x < y & y > z", "<b>bold</b>", '"Quoted," he said',
    "it's", "Ünï ½ π", "a;b,c", "correct", "True", "{x}", "&amp;", "@home",
]  # fmt: skip


@st.composite
def questions(draw):
    options = draw(st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=6, unique=True))
    stem = f"{draw(st.sampled_from(AWKWARD))} is which?"
    return ExamQuestion(stem, tuple(options), draw(st.integers(0, len(options) - 1)))


def read_back(bank, ending, folder):
    path = folder / f"bank{ending}"
    path.write_bytes(exported(bank, ending))
    return [(q.stem, q.options, q.key) for q in quizmind.read(path)]


@pytest.mark.parametrize("ending", FORMATS)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.lists(questions(), min_size=1, max_size=4))
def test_a_bank_reads_back_as_it_was(tmp_path, ending, bank):
    bank = [replace(question, id=str(at)) for at, question in enumerate(bank, 1)]
    assert read_back(bank, ending, tmp_path) == [(q.stem, q.options, q.key) for q in bank]


def test_only_a_spreadsheet_may_lack_keys(tmp_path):
    bank = [TEMPLATE[0], replace(TEMPLATE[1], key=None)]
    assert [key for *_, key in read_back(bank, ".xlsx", tmp_path)] == [1, None]
    with pytest.raises(QuizmindError, match="question 2 has none"):
        exported(bank, ".xml")


def test_no_cell_is_a_formula():
    content = exported([ExamQuestion("=HYPERLINK(1)\x07", ("=1", "+2"), 0, id="1")], ".xlsx")
    sheet = openpyxl.load_workbook(io.BytesIO(content)).active
    assert sheet["B2"].value == "=HYPERLINK(1)"
    assert "f" not in {cell.data_type for row in sheet.iter_rows() for cell in row}
