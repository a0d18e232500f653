"""The server with a guesser and a solver of the user's own, and as one for `evaluate`."""

import re
import subprocess
import sys

import pytest
import requests
from playwright.sync_api import expect

import quizmind
from quizmind import exams
from quizmind.coach.history import History
from quizmind.web.app import create_app
from quizmind.web.served import Served

MINE = """
def guess(text):
    return ("Henry Clay", 0.5) if "Kentucky" in text else ("Zog", 0.1)

def solve(stem, options):
    return 1
"""
PACKET = """1. This Kentucky (+) Whig lost to Polk, (*) and to Jackson before him. For 10 points, name him.
ANSWER: Henry <u>Clay</u>
1. Men, for the stated points each:
[5] He ruled Albania.
ANSWER: Zog
[15] He came from Kentucky.
ANSWER: Henry Clay
"""


@pytest.fixture
def address(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    options = ["--exam", "mine:solve", "--threshold", "0.4", "--port", "0", "--history", "h"]
    command = [sys.executable, "-m", "quizmind", "serve", "mine:guess", *options]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
        yield re.search(r"http://[\d.:]+", server.stderr.readline())[0]
        server.terminate()


def test_the_apis(address):
    reply = requests.post(f"{address}/api/1.0/quizbowl/act", json={"text": "From Kentucky"})
    assert reply.json() == {"guess": "Henry_Clay", "buzz": True, "confidence": 0.5}
    assert {solution.label for solution in exams.evaluate(address, "starter-exam").solutions} == {
        "B"
    }


def test_the_pages(page, look):
    expect(page.locator("#known-answers")).to_contain_text("The opponent is mine:guess.")
    page.select_option("#level", "full")
    page.set_input_files(
        "#packet", {"name": "a.txt", "mimeType": "text/plain", "buffer": PACKET.encode()}
    )
    expect(page.locator("#packet-read")).to_contain_text("a.txt: read 1 tossup")
    page.get_by_text("Start a match").press("Enter")
    expect(page.locator(".side:last-child strong")).to_have_text("20")
    expect(page.locator("#review")).to_contain_text("Henry Clay from word 2")
    look("own-opponent")
    page.keyboard.press("n")
    expect(page.locator(".side:last-child strong")).to_have_text("40")
    expect(page.locator("#question")).to_contain_text("[15] He came")
    page.goto(page.url.partition("#")[0] + "#write")
    page.fill("#draft-answer", "Henry Clay")
    page.fill("#draft", "He lost to Polk. Name this Kentucky Whig.")
    expect(page.locator("#checks")).to_contain_text("buzzes at word 7")
    look("own-write")


def test_a_model_scores_the_same_through_its_api(serving, trained, tmp_path):
    model, _ = trained("retrieval")
    url = serving(create_app(Served(model), History(tmp_path / "h")))
    assert (
        quizmind.evaluate(url, "starter").accuracy == quizmind.evaluate(model, "starter").accuracy
    )
