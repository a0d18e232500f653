"""Study, Search and Players, in headless Chromium."""

import base64
import json
import zipfile
from pathlib import Path

import pytest
import requests
from modaq import game, packet
from past_tossups import GRASS, MAHLKE, past_questions
from playwright.sync_api import expect

import quizmind
from quizmind.coach.history import History
from quizmind.web.app import create_app
from quizmind.web.served import Served

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def model():
    odd = quizmind.Tossup(f"This {MARKUP} tag opens a zeugma.", f"{MARKUP} & #1?", set=MARKUP)
    return quizmind.train([*past_questions(), odd], "retrieval")


@pytest.fixture
def address(serving, model, tmp_path):
    served = Served(model, [quizmind.Tossup(GRASS, "Günter Grass", category="Literature")])
    return serving(create_app(served, History(tmp_path / "h")))


def visit(page, name):
    page.locator("nav").get_by_text(name, exact=True).click()


def test_study(page, look):
    visit(page, "Study")
    page.select_option("#study-filters [name=difficulty]", "7")
    expect(page.locator("#card-place")).to_contain_text("Card 1 of 3")
    expect(page.locator("#flashcard")).not_to_contain_text("Grass")
    page.click("#card-turn")
    expect(page.locator("#flashcard")).to_contain_text("Günter GrassIn 9 tossups")
    look("study")
    page.locator("#flashcard a").click()
    expect(page.locator("#answer-head")).to_contain_text("9 tossups")
    page.go_back()
    page.click("#card-known")
    expect(page.locator("#flashcard")).to_have_text(MAHLKE)
    page.keyboard.press("x")
    expect(page.locator("#marked-count")).to_contain_text("2 cards")
    page.reload()
    expect(page.locator("#card-place")).to_contain_text("Card 1 of 1")
    with page.expect_download() as download:
        page.click("#card-anki")
    assert "collection.anki2" in zipfile.ZipFile(download.value.path()).namelist()
    page.click("#marked-count")
    page.get_by_text("Undo").first.click()
    expect(page.locator("#marked-count")).to_contain_text("1 card that")


def test_a_mark_waits_for_the_one_before(page):
    held = []
    page.route("**/api/marks", lambda route: held.append(route), times=1)
    visit(page, "Study")
    page.click("#card-known")
    page.click("#card-back")
    page.click("#card-unwanted")
    page.wait_for_timeout(300)
    with page.expect_response(lambda reply: "unwanted" in (reply.request.post_data or "")):
        held[0].continue_()
    expect(page.locator("#marked")).to_contain_text("Not wanted")


def test_search_and_answers(page, look):
    visit(page, "Search")
    expect(page.locator("#found tr").nth(1)).to_contain_text("Günter Grass")
    look("frequency")
    page.fill("#query", "points")
    page.keyboard.press("Enter")
    expect(page.locator("#found article")).to_have_count(20)
    page.locator("#found").get_by_role("button", name="More").click()
    expect(page.locator("#found article")).to_have_count(40)
    page.fill("#query", "schmuhs")
    page.keyboard.press("Enter")
    expect(page.locator("#found mark")).to_have_text(["Schmuh's"] * 3)
    page.fill("#query", "zeug*")
    page.keyboard.press("Enter")
    # Given a list, it waits for the last search's marks to go. Given a string, it fails on them.
    expect(page.locator("#found mark")).to_have_text(["zeugma"])
    look("search")
    page.get_by_text("Its clues").click()
    expect(page.locator("#answer-body")).to_contain_text(f"This {MARKUP} tag")
    visit(page, "Write")
    page.fill("#draft", GRASS)
    page.fill("#draft-answer", "Grass")
    page.get_by_text("Past clues and questions for Günter Grass").click()
    expect(page.locator(".ladder li")).to_have_count(3)
    look("answer")
    page.locator("#answer-head").get_by_text("Thomas Mann").click()
    expect(page.locator("#answer-head h1")).to_have_text("Thomas Mann")


def test_a_named_players_miss_leads_to_cards(page, tmp_path):
    visit(page, "Players")
    page.fill("#new-name", MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("#player-report h2")).to_have_text(MARKUP)
    visit(page, "Play")
    expect(page.locator("#play-player")).to_have_value(MARKUP)
    page.select_option("#level", "solo")
    page.get_by_text("Start a match").click()
    page.click("#buzz")
    expect(page.locator("#answer-label")).to_have_text("Your answer")
    page.fill("#answer", "Goethe")
    page.keyboard.press("Enter")
    expect(page.locator("#review")).to_contain_text("Earlier clues worth learning")
    expect(page.locator("#review a")).to_have_text("Past clues and questions for Günter Grass")
    visit(page, "Study")
    expect(page.locator("#card-place")).to_contain_text("from a tossup that you missed")
    assert [len(History(tmp_path / "h", name).played()) for name in (None, MARKUP)] == [0, 1]


def test_importing_games(page, look):
    def upload(name, content):
        return {"name": name, "mimeType": "text/plain", "buffer": json.dumps(content).encode()}

    tags = ["Jo, Science - Biology", "Jo, Science - Physics", "Jo, History"]
    played = upload("g.qbj", game([[("Ada", 4, 10)], [("Ada", 9, 10)], [("Cy", 2, -5)]]))
    read = upload("Round 1.json", packet([(GRASS, "x", tag) for tag in tags]))
    visit(page, "Players")
    page.get_by_text("Import real games").click()
    page.fill("#import-day", "2025-03-15")
    page.set_input_files("#games", [played, read])
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#imported")).to_contain_text("Added 1 game")
    page.select_option("#team", "Lincoln")
    expect(page.locator("#team-report table").first).not_to_contain_text("Dee")
    expect(page.locator("#team-report")).to_contain_text("Nobody covers History.")
    page.locator("#team-report").get_by_role("link", name="Ada").click()
    expect(page.locator("#player-report .note")).to_have_text("Study would gain most in History.")
    page.get_by_label("Over time in").select_option("Science: Biology")
    expect(page.locator("#player-report svg").first).to_have_attribute(
        "aria-label", "Points per 20 tossups: 200 on 2025-03-15"
    )
    look("players")
    page.fill("#other-name", "ben")
    expect(page.locator("#rename")).to_contain_text("Merge into Ben")
    page.fill("#other-name", "Ada Park")
    page.keyboard.press("Enter")
    expect(page.locator("#player-report h2")).to_have_text("Ada Park")
    page.get_by_role("button", name="Remove").click()
    expect(page.locator("#team-report")).not_to_contain_text("Ada")


def test_an_old_model_says_what_retraining_adds(page, serving, tmp_path):
    old = quizmind.load(Path(__file__).parents[1] / "released/version-1/tossups-retrieval")
    other = page.context.browser.new_page()
    other.goto(f"{serving(create_app(Served(old), History(tmp_path / 'h')))}/#study")
    expect(other.locator("#problem")).to_contain_text("Retrain it")
    other.close()


def test_a_refused_import_names_the_file_as_it_was_sent(address):
    content = base64.b64encode(json.dumps(game([[("Ada", 4, 10)]])).encode()).decode()
    files = [{"name": "g.qbj", "saved": 0, "content": content}]
    reply = requests.post(f"{address}/api/uploads/games", json={"files": files})
    assert reply.json()["detail"].startswith('g.qbj: its packet, "Round 1", isn\'t among')
