"""Each page's main flow, in headless Chromium. QUIZMIND_SCREENSHOTS names a folder for pictures."""

import re

import pytest
import requests
from playwright.sync_api import expect

from quizmind.coach.history import History
from quizmind.web.app import create_app
from quizmind.web.served import Served

CLAY = "This man was born in Hanover County in a wet April. His Raleigh letter opposed annexing Texas. For 10 points, name this Kentucky Whig, the Great Compromiser."
PACKET = f"""1. <img src=x onerror=alert(1)> This king had six wives, and broke with Rome over the first of them, who came from Aragon. (*) Name him.
ANSWER: <u>Henry VIII</u> [prompt on <u>Henry</u> by asking "which one?"]
1. Rivers, for 10 points each:
[10] It passes Cairo.
ANSWER: Nile
[10] It passes Paris.
ANSWER: Seine
2. {CLAY}
ANSWER: Henry <u>Clay</u>
"""


@pytest.fixture
def address(serving, trained, tmp_path):
    return serving(
        create_app(
            Served(trained("retrieval")[0]), History(tmp_path / "h"), reader="google/flan-t5-base"
        )
    )


def upload(page, selector, name, text):
    page.set_input_files(
        selector, {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )


def answer(page, text):
    expect(page.locator("#answer")).to_be_focused()
    expect(page.locator("#answer-label")).to_have_text(re.compile("Your answer|Prompt"))
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def test_play(page, look):
    page.select_option("#level", "full")
    upload(page, "#packet", "<b>round.txt", PACKET)
    expect(page.locator("#packet-note")).to_contain_text("The opponent knows 1 of its 2")
    expect(page.locator("#packet-read")).to_contain_text("round.txt: read 2 tossup, 1 bonus")
    expect(page.get_by_text("Henry VIII")).to_be_hidden()
    expect(page.locator("#opponent-size")).to_contain_text("knows only")
    look("packet-read")
    page.get_by_text("Start a match").press("Enter")
    expect(page.locator("#question")).to_contain_text("<img src=x onerror=alert(1)>")
    page.keyboard.press("p")
    expect(page.locator("#heading")).to_contain_text("paused")
    page.keyboard.press("Space")
    answer(page, "Henry")
    page.keyboard.press("Enter")  # a second one is no answer to the prompt
    expect(page.locator("#answer-label")).to_have_text("Prompt: which one?")
    answer(page, "the eighth")
    own_score = page.locator(".side.own strong")
    expect(own_score).to_have_text("15")
    page.reload()
    expect(own_score).to_have_text("15")
    page.keyboard.press("n")
    answer(page, "nile")
    page.keyboard.press("Enter")
    expect(page.locator("#question")).to_contain_text("It passes Paris")
    answer(page, "Loire")
    expect(page.locator("#next")).to_be_enabled()
    for score in ("35", "25"):
        page.keyboard.press("o")
        expect(own_score).to_have_text(score)
    look("bonus")
    page.get_by_text("Speed, voice and rules").click()
    page.locator("#speed").fill("900")
    page.keyboard.press("n")
    expect(page.locator("#rulings")).to_contain_text("Opponent: “Henry Clay” is right")
    expect(page.locator("#review")).to_contain_text("Clues that it knew")
    look("play")
    page.keyboard.press("n")
    expect(page.locator("#question")).to_have_text("Player 1 wins.")
    look("scoresheet")
    page.get_by_text("New match").click()
    expect(page.locator("#results")).to_contain_text("1 of 2")
    expect(page.locator("#missed-count")).to_contain_text("(1)")
    look("history")
    with page.expect_download() as download:
        page.get_by_text("Export them for Anki").click()
    assert "Hanover County" in download.value.path().read_text()


def start_alone(page, packet=PACKET):
    page.select_option("#level", "solo")
    upload(page, "#packet", "round.txt", packet)
    page.get_by_text("Start a match").click()


def test_letters_typed_as_the_time_runs_out_do_nothing(page):
    start_alone(page)
    page.get_by_text("Speed, voice and rules").click()
    page.fill("#answer_seconds", "1")
    page.keyboard.press("Tab")
    page.click("#buzz")
    page.keyboard.type("napoleon bonaparte", delay=120)
    page.wait_for_timeout(2000)
    page.keyboard.type(" or so on")
    expect(page.locator("#rulings")).to_contain_text("is wrong (−5)")
    expect(page.locator("#rulings")).to_contain_text("“nap")
    expect(page.locator("#rulings")).not_to_contain_text("host")
    expect(page.locator("#heading")).to_have_text("Tossup 1 of 2")


def test_a_prompt_on_an_answer_that_the_clock_sent(page):
    start_alone(page, "1. This king had six wives.\nANSWER: Henry VIII [prompt on Henry]\n")
    page.get_by_text("Speed, voice and rules").click()
    page.fill("#buzz_seconds", "60")
    page.fill("#answer_seconds", "4")
    page.keyboard.press("Tab")
    page.click("#buzz")
    page.keyboard.type("Henry")
    page.fill("#answer_seconds", "60")  # for the prompt
    page.keyboard.press("Tab")
    expect(page.locator("#answer-label")).to_contain_text("Prompt:")
    page.click("#answer")
    page.keyboard.type("VIII")
    page.keyboard.press("Escape")
    page.keyboard.press("p")
    expect(page.locator("#heading")).to_contain_text("paused")
    page.keyboard.press("p")
    expect(page.locator("#answer")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#rulings")).to_contain_text("“Henry VIII” is right")


def test_a_match_waits_for_its_packet(page):
    held = []
    page.route("**/uploads/packet*", lambda route: held.append(route))
    start_alone(page)
    expect(page.locator("#packet-note")).to_contain_text("A match will wait")
    page.wait_for_timeout(300)
    expect(page.locator("#match")).to_be_hidden()
    held[0].continue_()
    expect(page.locator("#question")).to_contain_text("This king")


VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => [["Cloud", false], ["Here", true]].map(([name, localService]) => ({ name, voiceURI: name, lang: "en-GB", localService })),
  addEventListener() {},
  speak(utterance) { window.utterance = utterance; said.push(`${utterance.voice.name}: ${utterance.text}`); },
  cancel() { said.push("cancel"); },
} });
"""


def test_reading_aloud(page):
    page.add_init_script(VOICES)
    page.reload()
    start_alone(
        page,
        "1. This king, a Tudor, had six wives, and broke with Rome. Name him.\nANSWER: Henry VIII\n"
        * 2,
    )
    page.get_by_text("Speed, voice and rules").click()
    expect(page.locator("#voice option")).to_have_text(["No", "Here"])
    page.select_option("#voice", "Here")
    page.evaluate("said.length = 0")
    page.click("#skip")
    expect(page.locator("#heading")).to_have_text("Tossup 2 of 2")
    expect(page.locator("#question")).to_have_text("This king, a Tudor,")
    page.evaluate("utterance.onend()")
    expect(page.locator("#question")).to_contain_text("had")
    page.click("#buzz")
    expect(page.locator("#answer-label")).to_have_text("Your answer")
    said = page.evaluate("said")
    assert said[said.index("Here: This king, a Tudor,") :][1:3] == [
        "cancel",
        "Here: had six wives,",
    ]
    assert said[-1] == "cancel"


def test_bad_uploads(address):
    upload = f"{address}/api/uploads/packet?name=round.txt"
    assert (
        requests.post(upload, b"1. Name this gas.")
        .json()["detail"]
        .startswith("round.txt, tossup 1: no answer line")
    )
    assert requests.post(upload, b"").status_code == 400
    assert requests.post(upload, bytes(21 << 20)).status_code == 413


def test_a_teacher_is_not_told_about_tossups(address):
    reply = requests.post(f"{address}/api/uploads/bank?name=a.txt", b"1. Why?\nAnswer: heat")
    assert reply.json()["detail"].startswith("a.txt: none of its questions has options")
