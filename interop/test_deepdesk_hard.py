"""The hard level's files, in the programs that an agent with a shell would use."""

import csv
import json
import re
import subprocess
from datetime import date
from pathlib import Path
from typing import Any

import openpyxl
import pytest
from openpyxl.formula.translate import Translator
from openpyxl.utils import get_column_letter, range_boundaries
from pypdf import PdfReader

from conftest import LAUNCHER
from deepdesk_support import records, resave_with_libreoffice

pytestmark = pytest.mark.slow

KEYS = {
    "Id": "cargo_id",
    "Vessel": "vessel",
    "Imo": "imo",
    "Terminal": "terminal",
    "Decision": "decision",
    "Reason": "reason",
}


def scenario(seed: int) -> list[str]:
    return ["--level", "hard", "--seed", str(seed), "--task", "03"]


@pytest.fixture(scope="module", params=[1, 2, 3, 4])
def handout(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("hard") / str(request.param)
    command = [LAUNCHER, "deepdesk", "generate", *scenario(request.param), "--handout"]
    subprocess.run([*command, "-o", folder], check=True)
    return folder


def as_the_tools_show(handout: Path, paths: list[str]) -> list[str]:
    calls = (
        {
            "jsonrpc": "2.0",
            "id": number,
            "method": "tools/call",
            "params": {"name": "fetch_portal", "arguments": {"path": path}},
        }
        for number, path in enumerate(paths)
    )
    choice = ["--level", "hard", "--seed", handout.name]
    task = f"hard{handout.name}-03-schedule-update"
    served = subprocess.run(
        [LAUNCHER, "mcp", "deepdesk", *choice, "--task", task, "-o", handout.with_name("run")],
        input="".join(json.dumps(call) + "\n" for call in calls),
        capture_output=True,
        text=True,
        check=False,  # It leaves without submitting, which is status 1.
    )
    replies = sorted(map(json.loads, served.stdout.splitlines()), key=lambda reply: reply["id"])
    return [reply["result"]["content"][0]["text"] for reply in replies]


def words(text: str) -> list[str]:
    return re.sub(r"\.0\b|\|", "", text).split()


def test_real_readers_get_the_text_that_the_tools_give(handout: Path) -> None:
    paths = [record["attachment"] for record in records(handout) if "attachment" in record]
    for path, shown in zip(paths, as_the_tools_show(handout, paths), strict=True):
        file = handout / f"portal{path}"
        if file.suffix == ".pdf":
            (page,) = PdfReader(file, strict=True).pages
            assert page.extract_text().split() == shown.split()
        elif file.suffix == ".xlsx":
            rows = openpyxl.load_workbook(file).worksheets[0].values
            cells = " ".join(str(cell) for row in rows for cell in row if cell is not None)
            assert words(cells) == words(shown)
        else:
            assert file.read_text("utf-8") == shown
            lines = shown.splitlines()
            table = list(csv.reader(lines, delimiter=";" if ";" in lines[1] else ","))
            assert {len(row) for row in table} == {1, len(table[1])}
    assert {Path(path).suffix for path in paths} == {".pdf", ".xlsx", ".csv"}


def fill(source: Any, target: Any) -> None:
    target.value = Translator(source.value, source.coordinate).translate_formula(target.coordinate)


def resize(book: Any, name: str, rows: int) -> tuple[Any, int, int]:
    """Gives a name so many rows, and returns its sheet, its first row and its column."""
    ((title, cells),) = book.defined_names[name].destinations
    column, top, _, _ = range_boundaries(cells)
    assert column and top
    letter = get_column_letter(column)
    book.defined_names[name].attr_text = f"{title}!${letter}${top}:${letter}${top + rows - 1}"
    return book[title], top, column


def wire_in_and_unplug(book: Any, manual: str) -> None:
    told = re.search(
        r"code (\w+), the name (.+?), a floor of (\d+) .+? of (\d+) .+? of (\d+) ", manual
    )
    assert told
    for name in ("Floor", "Opening", "MaxSendout", "Code"):
        sheet, top, left = resize(book, f"Term_{name}", 9)
    for across, value in enumerate([told[1], told[2], *map(int, told.groups()[2:])]):
        sheet.cell(top + 8, left + across, value)

    for cell in [cell for sheet in book for row in sheet.rows for cell in row]:
        sheet, top, left = cell.parent, cell.row, cell.column
        if cell.value in ("Arrivals, GWh", "Send-out, GWh", "Closing stock, GWh"):
            sheet.cell(top + 1, left + 8, told[1])
            if sheet.cell(top + 2, left).value:
                fill(sheet.cell(top + 2, left), sheet.cell(top + 2, left + 8))
            for row in sheet.iter_rows(top + 3, top + 23, left, left + 8):
                for target in row:
                    fill(sheet.cell(top + 3, left), target)
        elif found := re.fullmatch(r"(=SUM\(.+:)([A-Z]+)(\d+\)/GWhPerMcm)", str(cell.value)):
            last = openpyxl.utils.column_index_from_string(found[2])
            cell.value = found[1] + get_column_letter(last + 1) + found[3]


def enter(book: Any, decisions: list[dict[str, Any]]) -> None:
    for name in [name for name in book.defined_names if name.startswith("Sched_")]:
        sheet, top, column = resize(book, name, len(decisions))
        unit = 1000 if "thousand" in sheet.cell(top - 1, column).value else 1
        for down, row in enumerate(decisions):
            cell = sheet.cell(top + down, column)
            values = {short: row.get(key) for short, key in KEYS.items()}
            values["Evidence"] = "; ".join(row["evidence"])
            if "gas_day" in row:
                values["GasDay"] = date.fromisoformat(row["gas_day"])
                values["Volume"] = row["volume_m3"] / unit
            if name in ("Sched_GWh", "Sched_Check"):
                fill(sheet.cell(top, column), cell)
            else:
                cell.value = values.get(name.removeprefix("Sched_"))


def test_the_manuals_work_earns_full_points_in_openpyxl_and_libreoffice(
    handout: Path, tmp_path: Path
) -> None:
    book = openpyxl.load_workbook(handout / "start.xlsx")
    wire_in_and_unplug(book, json.loads((handout / "portal/api/rules.json").read_bytes())["rules"])
    enter(book, json.loads((handout / "decisions.json").read_bytes())["decisions"])
    book.save(tmp_path / "updated.xlsx")
    resave_with_libreoffice([tmp_path / "updated.xlsx"], tmp_path / "resaved")

    for file in (tmp_path / "updated.xlsx", tmp_path / "resaved/updated.xlsx"):
        command = [LAUNCHER, "deepdesk", "score", *scenario(int(handout.name)), file, "--json"]
        card = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        assert (card["points"], card["findings"]) == (100, [])
