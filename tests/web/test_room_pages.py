"""A coach and three players, each in a browser of their own."""

import pytest
from playwright.sync_api import expect

from quizmind.coach.history import History
from quizmind.web.app import create_app
from quizmind.web.rooms.door import Door
from quizmind.web.served import Served

CLUES = "He was born at Greenwich, and wrote a tract against Luther, and built a fleet. " * 14
PACKET = f"""1. This king had six wives. {CLUES}(*) Name him.
ANSWER: <u>Henry VIII</u> [prompt on <u>Henry</u> by asking "which one?"]
1. Rivers, for 10 points each:
[10] It passes Khartoum.
ANSWER: Blue Nile [accept, but do not reveal, Abbay]
[10] It passes Paris.
ANSWER: Seine
"""
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}


@pytest.fixture
def address(serving, trained, tmp_path):
    return serving(
        create_app(
            Served(trained("retrieval")[0]), History(tmp_path / "h"), door=Door("127.0.0.1", 0)
        )
    )


@pytest.fixture
def join(browser, page):
    guests, faults = [], []

    def as_guest(name, team, **device):
        guest = browser.new_page(**device)
        guests.append(guest)
        guest.on("pageerror", lambda error: faults.append(error))
        guest.on("response", lambda reply: reply.ok or faults.append(reply.url))
        guest.goto(page.locator(".invite").inner_text())
        guest.fill("#name", name)
        guest.fill("#team", team)
        guest.keyboard.press("Enter")
        expect(guest.locator("#waiting")).to_contain_text("Waiting for the host")
        page.get_by_text("Let in", exact=True).dblclick()
        expect(guest.locator("#scores")).to_contain_text(name)
        return guest

    yield as_guest
    for guest in guests:
        guest.close()
    assert faults == []


def answer(guest, label, text):
    expect(guest.locator("#answer-label")).to_have_text(label)
    guest.keyboard.type(text)
    guest.keyboard.press("Enter")


def test_three_players_who_reload_in_mid_tossup(page, join, look, tmp_path):
    page.get_by_text("Open a room to this network").click()
    ada, ben, cy = players = [join("Ada", "Red", **PHONE), join("Ben", "red"), join("<i>Cy", "")]
    with page.expect_popup() as opened:
        page.click("#screen")
    screen = opened.value
    expect(screen.locator(".qr")).to_be_visible()
    look("lobby")
    page.select_option("#level", "solo")
    page.get_by_text("Speed, voice and rules").click()
    page.locator("#speed").fill("400")
    for field in ("#answer_seconds", "#bonus_seconds", "#buzz_seconds"):
        page.fill(field, "60")
    page.set_input_files(
        "#packet", {"name": "a.txt", "mimeType": "text/plain", "buffer": PACKET.encode()}
    )
    page.get_by_text("Start a match").click()

    expect(ada.locator("#question")).to_contain_text("This")
    at_first = ada.locator("#buzz").bounding_box()
    expect(cy.locator("#buzz")).to_be_enabled()
    cy.keyboard.press("Space")
    expect(screen.locator("#answer-label")).to_have_text("<i>Cy buzzed")
    cy.reload()
    answer(cy, "Your answer", "Edward VI")
    for each in [*players, page]:
        each.reload()
        expect(each.locator("#scores strong")).to_have_text(["0", "−5"])
    expect(cy.locator("#answer-label")).to_have_text("You are locked out of this tossup.")
    expect(ada.locator("#paper")).not_to_have_js_property("scrollTop", 0)
    assert ada.locator("#buzz").bounding_box() == at_first
    assert at_first["y"] + at_first["height"] <= PHONE["viewport"]["height"]
    assert ada.evaluate("document.documentElement.scrollHeight <= innerHeight")
    ada.tap("#buzz")
    answer(ada, "Your answer", "Henry")
    answer(ada, "Prompt: which one?", "VIII")
    expect(screen.locator("#rulings")).to_contain_text("ANSWER: Henry VIII")

    page.click("#next")
    expect(ada.locator("#answer-label")).to_have_text("Your answer")
    ada.set_viewport_size({"width": 360, "height": 330})  # as with its keyboard open
    ada.keyboard.type("Blu")
    answer(ben, "Your answer", "Blue Nile")
    expect(ada.locator("#answer")).to_be_hidden()
    expect(ada.locator("#answer")).to_be_visible()
    ada.keyboard.type("e Nile")  # she was slower, and looking at her thumbs
    ada.keyboard.press("Enter")
    expect(ada.get_by_text("It passes Paris.")).to_be_in_viewport(ratio=0.9)
    expect(cy.locator("#question")).to_contain_text("It passes Paris.")
    answer(ada, "Your answer", "the Paris river")
    expect(page.locator("#next")).to_be_enabled()
    expect(ben.locator("#stage")).not_to_contain_text("Abbay")
    expect(ben.get_by_text("Overrule")).to_have_count(0)
    page.get_by_text("Overrule", exact=True).last.click()
    expect(ada.locator("#scores strong")).to_have_text(["35", "−5"])
    look("room")
    page.click("#next")
    expect(ben.locator("#question")).to_have_text("Red wins.")
    expect(ada.locator("#sheet")).to_be_visible()
    assert ada.locator(".sheet .scroll").evaluate("box => box.scrollWidth <= box.clientWidth")
    with ben.expect_download() as download:
        ben.get_by_text("Download as CSV").click()
    assert "total,,,Red,,,,,35" in download.value.path().read_text()
    histories = [History(tmp_path / "h", name) for name in ("Ada", "Ben", "<i>Cy")]
    assert [(own.played()[0].finished.points, len(own.bonus_parts())) for own in histories] == [
        (15, 2),
        (0, 2),
        (-5, 0),
    ]
    screen.close()
