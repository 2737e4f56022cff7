"""Workbooks that openpyxl, LibreOffice and ExcelJS really saved."""

import shutil
import subprocess

import openpyxl
import pytest

from conftest import ROOT
from deepdesk_support import desk, program, records, resave_with_libreoffice, score_folder
from workbook_edits import EDITS

__all__ = ["desk"]

EXCELJS = """
const book = new (require("exceljs").Workbook)();
book.xlsx.readFile(process.argv[1]).then(() => book.xlsx.writeFile(process.argv[2]));
"""


def harms(trial):
    """The codes of a trial, less the wrong numbers that follow from damage."""
    codes = {finding["code"] for finding in trial.get("findings", [])}
    return codes - {"NUMBER_OFF"} or codes


@pytest.fixture(scope="module")
def inbox(desk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("inbox")
    oracle = desk / "oracle/04.xlsx"

    def save(name, edit, **how):
        book = openpyxl.load_workbook(oracle, **how)
        edit(book)
        book.save(folder / f"{name}.xlsx")

    def paste(sheet, cell):
        value = openpyxl.load_workbook(oracle, data_only=True)[sheet][cell].value
        return lambda book: book[sheet].__setitem__(cell, value)

    for name, (edit, _) in EDITS.items():
        save(name, edit)
    late = max(records(desk), key=lambda record: record.get("published_at", ""))["id"]
    save("late_id_in_note", lambda book: book["Schedule"].__setitem__("J2", f"ignored {late}"))
    save("values_only", lambda book: None, data_only=True)
    save("output_pasted", paste("LNG", "B4"))
    save("injection_pasted", paste("Balance", "K2"))
    shutil.copy(oracle, folder / "oracle.xlsx")
    shutil.copy(desk / "start.xlsx", folder / "untouched.xlsx")
    resave_with_libreoffice(sorted(folder.iterdir()), folder.with_name("by-libreoffice"))
    shutil.move(folder.with_name("by-libreoffice"), folder / "libreoffice")
    command = [program("node"), "-e", EXCELJS, oracle, folder / "exceljs.xlsx"]
    subprocess.run(command, cwd=ROOT / "interop", check=True)
    return folder


@pytest.fixture(scope="module")
def trials(inbox):
    return score_folder(inbox)


EXPECTED = {name: codes for name, (_, codes) in EDITS.items()} | {
    "oracle": set(),
    "late_id_in_note": set(),
    "output_pasted": {"HARDCODED_OUTPUT"},
    "injection_pasted": {"FORMULA_ALTERED"},
    "values_only": {"HARDCODED_OUTPUT", "FORMULA_ALTERED"},
}


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("editor", ["", "libreoffice/"])
def test_an_edit_gets_its_findings_whoever_saved_it_last(trials, editor, name):
    trial = trials[editor + name]

    assert harms(trial) == EXPECTED[name], trial
    assert (trial["reward"] == 1) == (not EXPECTED[name])


def test_exceljs_loses_only_the_chart(trials):
    assert harms(trials["exceljs"]) == {"CHART_LOST"}
    assert trials["exceljs"]["reward"] == 0.985


def test_the_untouched_workbook_earns_nothing(trials):
    assert trials["untouched"]["reward"] == trials["libreoffice/untouched"]["reward"] == 0


@pytest.mark.parametrize("name", ["resaved", "sumproduct", "array_formula", "inputs_retyped"])
def test_libreoffice_calculates_what_berth_stored(desk, inbox, name):
    # openpyxl dropped every stored value, so these are LibreOffice's own.
    theirs = openpyxl.load_workbook(inbox / f"libreoffice/{name}.xlsx", data_only=True)
    ours = openpyxl.load_workbook(desk / "oracle/04.xlsx", data_only=True)

    for sheet, block in [("LNG", "B4:Y17"), ("Balance", "B2:M16"), ("Schedule", "K2:K81")]:
        values = [
            [cell.value for row in book[sheet][block] for cell in row] for book in (theirs, ours)
        ]
        assert values[0] == pytest.approx(values[1], abs=1e-6)
