import io
import re
import threading
import zipfile

import docx
import pytest
import requests
from documents import word_document
from playwright.sync_api import expect

from quizmind.coach.history import History
from quizmind.tossups.checks import sets
from quizmind.web.app import create_app
from quizmind.web.served import Served

CLAY = "This man was born in Hanover County in a wet April. His Raleigh letter opposed annexing Texas. (*) For 10 points, name this Kentucky Whig, the Great Compromiser."
FIRST = ["4. <img src=x onerror=alert(1)> Clay's foes sang. " + CLAY, "ANSWER: Henry <u>Clay</u>"]
SECOND = ["9. This Whig led the War Hawks. For 10 points, name him.", "ANSWER: Henry <u>Clay</u>"]


@pytest.fixture
def address(serving, trained, tmp_path):
    return serving(create_app(Served(trained("retrieval")[0]), History(tmp_path / "h")))


@pytest.fixture
def page(page):
    page.get_by_role("link", name="Write").click()
    return page


def file(name, paragraphs):
    content = io.BytesIO()
    if name.endswith(".docx"):
        word_document(paragraphs).save(content)
    else:
        content.write("\n".join(paragraphs).encode())
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content.getvalue()}


def downloaded(page, text):
    with page.expect_download() as download:
        page.get_by_role("link", name=text).click()
    return download.value.path().read_bytes()


def test_a_draft(page, look):
    expect(page.locator("#write-unfit")).to_contain_text(
        "Clue order and stock clues can't be checked"
    )
    page.fill(
        "#draft",
        f"12. {CLAY} Clay <script>alert(1)</script>\nANSWER: Henry Clay\n[or Harry]\n<Jo, History>",
    )
    expect(page.locator("#draft-answer")).to_have_value("Henry Clay [or Harry]")
    expect(page.locator("#draft")).to_have_value(f"{CLAY} Clay <script>alert(1)</script>")
    shown = page.locator("#checks")
    expect(shown).to_contain_text("contains the answer, “Clay”")
    expect(shown).to_contain_text("rightly, with Henry Clay")
    expect(shown).to_contain_text("the power mark")
    expect(shown).to_contain_text("Not checked for clue order")
    look("write")

    page.fill("#draft", "Word. " * 700)
    expect(shown).to_have_text(re.compile("^The draft has 4,200 characters, past the limit"))
    expect(page.locator("#draft")).to_have_value("Word. " * 700)
    page.fill("#draft", "1. One.\nANSWER: a\n2. Two.\nANSWER: b")
    expect(shown).to_contain_text("more than one answer line")


def test_a_set(page, look):
    files = [
        file("Round 10.docx", SECOND),
        file("Round 2.docx", FIRST),
        file("bad.txt", ["1. Name this gas."]),
    ]
    page.set_input_files("#draft-packet", files)
    shown = page.locator("#set-report")
    places = ["Round 2, tossup 4Henry Clay", "Round 10, tossup 9Henry Clay"]
    expect(shown.locator(".flags td:nth-child(2)")).to_have_text(places)
    expect(shown).to_contain_text("left out. bad.txt, tossup 1: no answer line")
    expect(shown).to_contain_text("Not checked for clue order and stock clues: 2 of 2 tossups")

    page.fill("#draft", CLAY)
    expect(page.locator("#checks")).to_contain_text("there is no answer line")
    page.reload()
    expect(shown.locator(".flags td:nth-child(2)")).to_have_text(places)
    shown.get_by_text("Answer in its question.").click()
    expect(shown.locator("mark")).to_have_text(["<img src=x onerror=alert(1)> Clay's foes sang."])
    shown.get_by_text("All about tossup 4").click()
    expect(shown).to_contain_text("Checked for the answer in its question")
    look("write-set")

    assert b"left out. bad.txt" in downloaded(page, "Download as HTML")
    assert b"Round 10,tossup 9,repeat" in downloaded(page, "CSV")
    copies = zipfile.ZipFile(io.BytesIO(downloaded(page, "2 Word files with comments")))
    counts = {name: len(docx.Document(copies.open(name)).comments) for name in copies.namelist()}
    assert counts == {"Round 2 (checked).docx": 3, "Round 10 (checked).docx": 2}

    page.set_input_files("#draft-packet", files[2])
    expect(shown.locator("p")).to_have_text([re.compile("^bad.txt, tossup 1")])
    page.reload()
    expect(page.locator("#checks")).to_contain_text("there is no answer line")
    expect(shown).to_be_empty()


def test_a_check_can_be_cancelled(page, address, monkeypatch):
    may_go_on, checked, check_tossup = threading.Event(), [], sets.check_tossup

    def slowly(model, entry):
        may_go_on.wait(60)
        checked.append(entry)
        return check_tossup(model, entry)

    monkeypatch.setattr(sets, "check_tossup", slowly)
    page.set_input_files("#draft-packet", file("a.txt", FIRST + SECOND))
    expect(page.locator("#set-status")).to_contain_text("0 of 2 questions")
    with page.expect_response("**/cancel") as cancelled:
        page.get_by_role("button", name="Cancel").click()
    may_go_on.set()
    expect(page.locator("#set-run")).to_be_hidden()
    report = cancelled.value.url.removesuffix("/cancel")
    assert requests.get(report).json()["state"] == "cancelled"
    assert requests.get(f"{report}/csv").status_code == 409


def test_a_report_that_the_server_has_lost_says_so(page):
    page.evaluate("localStorage.setItem('checks', 'old')")
    page.reload()
    expect(page.locator("#set-report")).to_contain_text("no longer has that report")
