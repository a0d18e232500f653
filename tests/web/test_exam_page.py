import threading

import pytest
import requests
from playwright.sync_api import expect

import quizmind
from quizmind.coach.history import History
from quizmind.exams.solver import Solution
from quizmind.web import app
from quizmind.web.served import Served

BANK = """=Which tissue carries water in a plant?
A. cork
B. xylem
C. <img src=x onerror=alert(1)>
ANSWER: A

Who wrote Hamlet?
A. Marlowe
B. Shakespeare
ANSWER: B
"""
KEYLESS = "question,A,B\n" + "".join(f"What is {n} + 1?,0,{n + 1}\n" for n in range(1, 21))


class Gated:
    """A solver that picks B, and waits before its second batch."""

    name = "gated"

    def __init__(self):
        self.asked, self.may_go_on = [], threading.Event()

    def answer(self, questions):
        if self.asked:
            self.may_go_on.wait(60)
        self.asked += questions
        return [Solution(question, 1, (0.1, 0.9), ()) for question in questions]


@pytest.fixture
def gated():
    solver = Gated()
    yield solver
    solver.may_go_on.set()


@pytest.fixture
def address(serving, trained, tmp_path, gated):
    """With notes, the real solver answers."""
    served, history = Served(trained("retrieval")[0]), History(tmp_path / "h")
    return serving(app.create_app(served, history, solver=gated, reader="google/flan-t5-base"))


@pytest.fixture
def page(page):
    page.get_by_role("link", name="Exam").click()
    return page


def upload(page, selector, name, text):
    page.set_input_files(
        selector, {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(page, tmp_path, action):
    with page.expect_download() as download:
        action()
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)
    return path


def test_a_key_is_corrected_and_the_bank_saved(page, look, tmp_path):
    upload(page, "#bank", "bank.txt", BANK)
    expect(page.locator("#exam-keys")).to_have_text("2 of 2 questions have keys.")
    upload(page, "#notes", "notes.md", "Xylem is the tissue that carries water in a plant.")
    expect(page.locator("#exam-notes")).to_contain_text("notes.md")
    click(page, "Start")
    expect(page.locator("#exam-status")).to_contain_text("Checked 2 of 2. Flagged 2 of 2")
    first = page.locator("#question-0")
    expect(first.locator(".chosen")).to_contain_text("B. xylem")
    expect(first.locator("blockquote")).to_contain_text(["notes.md, line 1"])
    look("exam")
    audit = saved(page, tmp_path, page.get_by_text("Download the audit as CSV").click)
    assert "1,'=Which tissue" in audit.read_text("utf-8-sig")

    click(page, "Change the key to B")
    expect(first).to_contain_text("You changed the key from A to B.")
    expect(page.locator("#exam-status")).to_contain_text("Flagged 1 of 2")
    page.reload()
    page.select_option("#exam-order", "all")
    expect(first).to_contain_text("You changed the key from A to B.")
    first.get_by_role("radio", name="xylem").focus()
    for press, option in (("ArrowDown", "C"), ("ArrowUp", "B")):
        page.keyboard.press(press)
        expect(first).to_contain_text(f"from A to {option}")
    for ending in (".xlsx", ".xml"):
        page.select_option("#exam-format", ending)
        bank = saved(page, tmp_path, lambda: click(page, "Download the corrected bank"))
        assert (bank.name, [q.key for q in quizmind.read(bank)]) == (
            f"bank (corrected){ending}",
            [1, 1],
        )

    page.locator("#question-1").get_by_text("Leave it out").click()
    expect(page.get_by_text("Put it back")).to_be_visible()
    assert (
        len(
            quizmind.read(saved(page, tmp_path, lambda: click(page, "Download the corrected bank")))
        )
        == 1
    )

    upload(page, "#bank", "empty.txt", "Nothing here.")
    expect(page.locator("#exam-error")).to_contain_text("there are no questions in it")
    expect(page.locator("#findings")).to_be_empty()
    expect(page.locator("#exam-run")).to_be_hidden()


def test_an_audit_survives_and_runs_once(page, address, gated, tmp_path):
    upload(page, "#bank", "bank.csv", KEYLESS)
    expect(page.locator("#exam-keys")).to_contain_text("0 of 20 questions have keys")
    click(page, "Start")
    status = page.locator("#exam-status")
    expect(status).to_contain_text("Checked 16 of 20")
    expect(page.locator("#exam-start")).to_be_hidden()
    key = page.evaluate("localStorage.getItem('audits')")
    assert requests.post(f"{address}/api/audits/{key}/start").ok

    page.reload()
    expect(status).to_contain_text("Checked 16 of 20")
    page.route("**/api/audits/**", lambda route: route.abort())
    expect(page.locator("#exam-error")).to_contain_text("Trying again")
    gated.may_go_on.set()
    page.unroute("**/api/audits/**")
    expect(status).to_have_text("Checked 20 of 20. The checks that need no key found nothing.")
    expect(page.locator("#exam-error")).to_be_empty()
    assert len(gated.asked) == 20

    page.select_option("#exam-format", ".zip")
    click(page, "Download the corrected bank")
    expect(page.locator("#problem")).to_contain_text("20 have none")
    page.locator("#question-3").get_by_role("radio").first.check()
    click(page, "Accept 19 sure draft keys")
    expect(page.locator("#exam-keys")).to_have_text("20 of 20 questions have keys.")
    bank = saved(page, tmp_path, lambda: click(page, "Download the corrected bank"))
    assert [question.key for question in quizmind.read(bank)] == [1, 1, 1, 0, *[1] * 16]


def test_a_cancelled_audit_goes_on_from_where_it_was(page, gated):
    upload(page, "#bank", "bank.csv", KEYLESS)
    click(page, "Start")
    status = page.locator("#exam-status")
    expect(status).to_contain_text("Checked 16 of 20")
    click(page, "Cancel")
    expect(status).to_contain_text("Cancelled. Checked 16 of 20.")
    gated.may_go_on.set()
    click(page, "Go on")
    expect(status).to_contain_text("Checked 20 of 20.")
    assert [question.id for question in gated.asked].count("1") == 1


def test_a_bank_is_shown_as_read_with_what_starting_costs(page, look, monkeypatch):
    monkeypatch.setattr(app, "megabytes_to_download", lambda name: 3130)
    upload(
        page,
        "#bank",
        "unit 3.txt",
        "Unit 3 Test\nName: ______\n1. Which is <img src=x onerror=alert(1)> a metal?\na) oak\n*b) tin\n2. Explain why ice floats.\n"
        "4. What does the diagram below show?\na) a cell\nb) a star\n",
    )
    shown = page.locator("#bank-read")
    expect(shown).to_contain_text("unit 3.txt: read 2 multiple-choice questions.")
    expect(page.locator("#findings h2")).to_have_text(
        [
            "1. Which is <img src=x onerror=alert(1)> a metal?",
            "4. What does the diagram below show?",
        ]
    )
    expect(page.get_by_role("radio", name="tin")).to_be_checked()
    expect(page.locator("#exam-keys")).to_contain_text("1 of 2 questions have keys")
    expect(page.locator("#exam-download-note")).to_contain_text("download 3.1 GB")
    expect(shown.get_by_text("Explain why ice floats.")).to_be_visible()
    shown.get_by_text("2 lines left out").click()
    expect(shown.get_by_text("Name: ______")).to_be_visible()
    look("bank-read")


def test_the_template_is_a_bank(page, tmp_path):
    template = saved(page, tmp_path, page.get_by_role("link", name="template").click)
    assert [question.key for question in quizmind.read(template)] == [1, 1]
