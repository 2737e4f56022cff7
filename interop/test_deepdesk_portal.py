"""The portal in a real browser, served and as files."""

import json
import subprocess

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import title_contains
from selenium.webdriver.support.wait import WebDriverWait

from chromium import browser
from conftest import LAUNCHER
from deepdesk_support import SEED, desk

__all__ = ["browser", "desk"]


@pytest.fixture(scope="module")
def portal():
    command = [LAUNCHER, "deepdesk", "portal", "--seed", str(SEED), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def follow(browser, link, title):
    browser.find_element(By.LINK_TEXT, link).click()
    WebDriverWait(browser, 20).until(title_contains(title))


def rows(browser):
    return browser.find_elements(By.CSS_SELECTOR, "tbody tr")


@pytest.mark.parametrize("served", [True, False])
def test_an_analyst_gets_from_the_tracker_to_the_evidence(browser, portal, desk, served):
    decisions = json.loads((desk / "tasks/03-schedule-update/decisions.json").read_bytes())
    cargo = next(row for row in decisions["decisions"][25:] if row["evidence"][0][:2] == "SL")
    browser.get(portal if served else (desk / "portal/index.html").as_uri())

    follow(browser, "Cargo tracker", "Cargo tracker")
    assert len(rows(browser)) == 25
    follow(browser, "Next", "Cargo tracker")
    assert len(rows(browser)) == 15
    follow(browser, cargo["vessel"], cargo["vessel"])
    follow(browser, cargo["evidence"][0], cargo["evidence"][0])

    assert cargo["imo"] in browser.find_element(By.TAG_NAME, "table").text
    assert "synthetic" in browser.find_element(By.TAG_NAME, "footer").text
    assert browser.get_log("browser") == []


def test_the_map_shows_the_pages_positions_and_leads_to_their_records(browser, portal):
    browser.get(portal + "ais")
    frame = browser.find_element(By.TAG_NAME, "svg").rect
    dots = browser.find_elements(By.TAG_NAME, "circle")

    assert len(dots) == len(rows(browser)) == 25
    for dot in dots:
        assert 0 < dot.rect["x"] - frame["x"] < frame["width"]
        assert 0 < dot.rect["y"] - frame["y"] < frame["height"]
    last = rows(browser)[-1].text.split()[0]
    dots[-1].click()
    WebDriverWait(browser, 20).until(title_contains(last))
    assert browser.get_log("browser") == []


def test_search_takes_what_is_typed_as_text(browser, portal):
    typed = '"><b id=typed>m³ & co'
    browser.get(portal)

    browser.find_element(By.NAME, "q").send_keys(typed + "\n")

    WebDriverWait(browser, 20).until(title_contains(typed))
    assert browser.find_element(By.NAME, "q").get_property("value") == typed
    assert browser.find_elements(By.ID, "typed") == rows(browser) == []


HIDDEN_CELLS = """
const width = document.documentElement.clientWidth;
return [document.body.scrollWidth > width, [...document.querySelectorAll("td, pre")]
  .filter(cell => cell.getBoundingClientRect().right > width
    || cell.scrollWidth > cell.clientWidth + 1)
  .map(cell => cell.textContent)];
"""


@pytest.mark.parametrize("page", ["", "slots/GATE", "notices", "ais", "rules", "search?q=a"])
def test_every_column_is_in_sight_on_a_desk_and_on_a_phone(browser, portal, page):
    browser.get(portal + page)
    try:
        for width in (1280, 800, 390):
            screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
            browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
            assert browser.execute_script(HIDDEN_CELLS) == [False, []], width
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
