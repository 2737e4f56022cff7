"""Reports in a real browser, a real spreadsheet and a Markdown parser."""

import csv
import io
import subprocess

import openpyxl
import pytest
from markdown_it import MarkdownIt
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from chromium import browser
from deepdesk_support import program
from stored_runs import write_run

__all__ = ["browser"]

MARKUP = "</script><!--<script><img src=x onerror=\"document.title='ran'\"> **é** | [a](b) &amp;"
FORMULAS = ["=1+1", "+2*3", "-2+3", "@SUM(1)", " =4", 'a",=5,"', "b\n=6", "c;=7"]


def find(browser, selector):
    return browser.find_elements(By.CSS_SELECTOR, selector)


def text(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector).text


def choose(browser, label, value):
    Select(find(browser, f"select[aria-label={label}]")[0]).select_by_value(value)


@pytest.fixture
def page(browser):
    yield lambda file: browser.get(file.as_uri())
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


@pytest.fixture
def hostile(tmp_path):
    finding = {"code": "WRONG", "place": MARKUP, "message": MARKUP, "points_lost": 1}
    step = {"kind": "tool_call", "tool": MARKUP, "arguments": {MARKUP: 1}, "result": MARKUP}
    answers = [MARKUP, *FORMULAS]
    return write_run(
        tmp_path / "run",
        [{"group": MARKUP}] * len(answers),
        [[0]] * len(answers),
        lambda task, attempt: {"answer": answers[task], "findings": [finding], "steps": [step]},
        agent=MARKUP,
    )


def test_a_run_is_read_filtered_and_opened(berth, browser, page, tmp_path):
    berth("run", "flowbench", "-a", "baseline", "--sample", 80, "-o", "run")
    rows = list(csv.DictReader(io.StringIO(berth("report", "run", "--format", "csv").stdout)))
    failed = [row for row in rows if row["reward"] == "0.0" and row["tag_depth"] == "1"]

    page(tmp_path / "run/report.html")

    assert text(browser, ".tile strong") == f"{sum(float(row['reward']) for row in rows) / 80:.4f}"
    assert "smoke" in text(browser, ".caveats").lower()
    fields = "model provider framework substrate prompt tool_exposure limits split_id split_kind"
    for field in fields.split():
        assert browser.find_elements(By.XPATH, f"//td[.='{field}']")
    assert text(browser, "#count") == "1 to 50 of 80"
    choose(browser, "outcome", "failed")
    choose(browser, "depth", "1")
    assert [button.text for button in find(browser, ".trial button")] == [
        row["task_id"] for row in failed
    ]
    find(browser, ".trial button")[0].send_keys("\n")
    assert text(browser, ".detail .finding h4").startswith("WRONG_VALUE")
    assert text(browser, ".detail .answer pre") == failed[0]["answer"]


def test_marks_stand_where_their_numbers_say_in_light_and_dark(berth, browser, page, tmp_path):
    write_run(tmp_path / "run", [{"group": "g"}] * 8, [[1], [1]] + [[0]] * 6)
    berth("report", "run")
    page(tmp_path / "run/report.html")
    track, dot, band = (
        find(browser, f"td .track {part}")[0].rect for part in ("", ".dot", ".interval")
    )

    def at(x):
        return pytest.approx((x - track["x"]) / track["width"], abs=0.01)

    # Wilson's interval for 2 of 8.
    assert (at(band["x"]), at(band["x"] + band["width"])) == (0.0715, 0.5907)
    assert at(dot["x"] + dot["width"] / 2) == 0.25
    reds = {}
    for scheme in ("dark", "light"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        colors = map(find(browser, "body")[0].value_of_css_property, ("color", "background-color"))
        reds[scheme] = [int(color.split("(")[1].split(",")[0]) for color in colors]
    assert reds["dark"][0] > 200 > 50 > reds["dark"][1]
    assert reds["light"][0] < 50 < 200 < reds["light"][1]


def test_markup_stays_text_in_pages_and_markdown(berth, browser, page, hostile):
    berth("report", hostile)
    page(hostile / "report.html")
    find(browser, ".trial")[0].click()

    assert browser.title == f"made-up, {MARKUP}"
    assert [block.text for block in find(browser, ".detail pre")] == [MARKUP] * 3
    assert not find(browser, "img, a:not([href^='#'])")

    berth("compare", hostile, hostile)
    page(hostile / "comparison.html")
    assert MARKUP in text(browser, "main") and not find(browser, "img, a:not([download]), script")

    tokens = (
        MarkdownIt("commonmark")
        .enable("table")
        .parse(berth("report", hostile, "--format", "markdown").stdout)
    )
    inline = [child for token in tokens for child in token.children or []]
    assert {child.type for child in inline} == {"text"}
    assert MARKUP in [child.content for child in inline]


def test_formulas_stay_text_in_a_spreadsheet(berth, hostile, tmp_path):
    berth("report", hostile, "-o", "trials.csv")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = [program("soffice"), profile, "--headless", "--convert-to", "xlsx", "trials.csv"]
    subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True)

    rows = list(openpyxl.load_workbook(tmp_path / "trials.xlsx").active.iter_rows())
    answer = [cell.value for cell in rows[0]].index("answer")
    assert not [cell for row in rows for cell in row if cell.data_type == "f"]
    assert [row[answer].value.replace("'", "") for row in rows[2:]] == FORMULAS


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_no_separator_makes_a_formula(berth, tmp_path, separator):
    pieces = ["", "a", ";", "\t", "\n", "\r", '"', ",", " "]
    texts = [f"{a}{b}{c}=1+1{a}" for a in pieces for b in pieces for c in pieces]
    tags = [{"g;=2+2;\t=3+3\t": text} for text in texts]
    run = write_run(tmp_path / "run", tags, [[0]] * len(texts), lambda n, _: {"answer": texts[n]})
    berth("report", run, "-o", "trials.csv")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    split = f"--infilter=CSV:{ord(separator)},34,76"
    convert = [program("soffice"), profile, "--headless", split, "--convert-to", "xlsx"]
    subprocess.run([*convert, "trials.csv"], cwd=tmp_path, check=True, capture_output=True)

    rows = list(openpyxl.load_workbook(tmp_path / "trials.xlsx").active.iter_rows())
    assert len(rows[0]) > 1
    assert not [cell.value for row in rows for cell in row if cell.data_type == "f"]
    with (tmp_path / "trials.csv").open(newline="", encoding="utf-8") as file:
        cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith("=")]


@pytest.mark.slow
def test_ten_thousand_trials_are_usable_and_more_are_declared(berth, browser, page, tmp_path):
    def steps(task, attempt):
        # They differ, since a page holds equal transcripts once.
        step = {"kind": "tool_call", "tool": f"get{task}.{attempt}", "arguments": {}}
        return {"steps": [step | {"result": "x" * 3600}]}

    rewards = [[1] * 10] * 1049 + [[0] * 9 + [None]]
    tags = [{"group": f"g{n % 12}"} for n in range(1050)]
    write_run(tmp_path / "run", tags, rewards, steps)
    berth("report", "run", status=1)

    page(tmp_path / "run/report.html")

    assert "This list has 10000 of the 10500 trials. The transcripts of" in text(browser, "main")
    assert len(find(browser, ".trial")) == 50
    find(browser, "#next")[0].click()
    assert text(browser, "#count") == "51 to 100 of 10000"
    find(browser, "input")[0].send_keys("T1049")
    assert text(browser, "#count") == "1 to 10 of 10"
    find(browser, ".trial")[9].click()
    assert text(browser, ".detail .fault pre") == "outage"
