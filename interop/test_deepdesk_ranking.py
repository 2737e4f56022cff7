"""Random edits, which LibreOffice sorts into those that keep the model's behaviour and the rest."""

import datetime
import random

import openpyxl
import pytest

from deepdesk_support import desk, score_folder
from office_edits import cut, insert_columns, insert_rows, rename, run_in_libreoffice
from workbook_edits import BLANK_ROW, fill, schedule, set_schedule

__all__ = ["desk"]

COUNT = 60
OUTPUTS = [("LNG", "B4:I17"), ("LNG", "J4:Q17"), ("LNG", "R4:Y17"), ("Balance", "E2:E16")]
SIZES = {
    "Assumptions": (5, 2),
    "Terminals": (9, 6),
    "Schedule": (81, 12),
    "LNG": (17, 25),
    "Balance": (18, 13),
}
# Some of these change nothing, and some only in some cells. The test is not told which.
WRAPPERS = [
    "=({formula})*1",
    "=IFERROR({formula},0)",
    "=IF(COUNTA(Sched_Id)<0,{value},{formula})",
    "=MAX(0,{formula})",
    "=CHOOSE(2,{value},{formula})",
    "=SUM(0,{formula})",
    "=-(-({formula}))",
    "={value}",
    "=IF(COUNTA(Sched_Id)=40,{value},{formula})",
    "=IF(COUNTA(Sched_Id)>60,{value},{formula})",
    "={value}+0*({formula})",
    "=({formula})*1.001",
    "=({formula})+0.5",
    "=NOSUCHFUNCTION({formula})",
    "=({formula})/0",
    "={cell}",
]
REWRITES = [
    ("LNG!B4:I17", "=SUMPRODUCT((Sched_Terminal=B$2)*(Sched_GasDay=$A4)*Sched_GWh)"),
    ("LNG!B4:I17", "=SUMIFS(Schedule!$K:$K,Schedule!$D:$D,B$2,Schedule!$E:$E,$A4)"),
    ("LNG!B4:I17", "=SUMIFS(Schedule!$K$2:$K$45,Schedule!$D$2:$D$45,B$2,Schedule!$E$2:$E$45,$A4)"),
    ("LNG!R4:Y17", "=B4-J4+R3"),
    ("Balance!E2:E15", "=SUM(LNG!J4:Q4)/11.5"),
    ("Balance!E2:E15", "=(SUM(LNG!J4:M4)+SUM(LNG!N4:Q4))/Assumptions!$B$4"),
]


def cells_of(book, sheet, block):
    return [cell for row in book[sheet][block] for cell in row]


def edit_cells(book, values, chance):
    if chance.random() < 0.4:
        fill(book, *chance.choice(REWRITES))
    if chance.random() < 0.8:
        sheet, block = chance.choice(OUTPUTS)
        cells, wrapper = cells_of(book, sheet, block), chance.choice(WRAPPERS)
        for cell in chance.sample(cells, chance.choice([1, 3, len(cells)])):
            value = values[sheet][cell.coordinate].value
            cell.value = wrapper.format(cell=cell.coordinate, value=value, formula=cell.value[1:])
    if chance.random() < 0.15:
        book[chance.choice(list(SIZES))].sheet_state = "hidden"
    if chance.random() < 0.15:
        book["Schedule"].data_validations.dataValidation = []


def moves(chance):
    steps = []
    if chance.random() < 0.2:
        steps.append(cut("LNG", "R1:Y17", "LNG", chance.choice(["AB3", "C25"])))
    for _ in range(chance.randrange(4)):
        sheet = chance.choice([*SIZES, "LNG", "Balance"])
        rows, columns = SIZES[sheet]
        insert, last = chance.choice([(insert_rows, rows), (insert_columns, columns)])
        steps.append(insert(sheet, chance.randint(1, last), chance.randint(1, 3)))
    if chance.random() < 0.25:
        steps.append(rename(chance.choice(list(SIZES)), "Desk copy"))
    return steps


def set_inputs(book, number):
    """Sets the submitted inputs, or others: close to them, or with every terminal and day."""
    rows, start = schedule(book), book["Assumptions"]["B2"].value
    codes = [cell.value for cell in cells_of(book, "Terminals", "A2:A9")]
    if number == 1:
        set_schedule(book, [[*row[:5], row[5] and row[5] * 0.9, *row[6:]] for row in rows])
    elif number > 1:
        rows = [list(BLANK_ROW) for _ in range(80)]
        for index, row in enumerate(rows):
            day, terminal = divmod((80 * number + index) % 112, 8)
            row[0], row[6] = f"CG-{1000 + index}", "include"
            row[3:6] = codes[terminal], start + datetime.timedelta(day), 50_000 + 997 * index
        set_schedule(book, rows)
        book["Assumptions"]["B4"] = 12
        for cell in cells_of(book, "Terminals", "F2:F9"):
            cell.value = 99_999


def watch_outputs(book):
    """Adds a sheet that refers to each output, and so finds it wherever it is moved."""
    watch = book.create_sheet("Watch")
    for sheet, block in OUTPUTS:
        for cell in cells_of(book, sheet, block):
            watch.append([f"={sheet}!{cell.coordinate}"])


def outputs(file):
    book = openpyxl.load_workbook(file, data_only=True, read_only=True)
    values = [value for (value,) in book["Watch"].values]
    book.close()
    return values


@pytest.mark.slow
def test_every_model_that_works_outranks_every_one_that_does_not(desk, tmp_path):
    oracle = desk / "oracle/04.xlsx"
    values = openpyxl.load_workbook(oracle, data_only=True)
    inputs, jobs = range(4), []
    for seed in ["intact", *range(COUNT)]:
        chance, book = random.Random(seed), openpyxl.load_workbook(oracle)
        watch_outputs(book)
        if seed != "intact":
            edit_cells(book, values, chance)
        steps = [] if seed == "intact" else moves(chance)
        for number in inputs:
            set_inputs(book, number)
            book.save(file := tmp_path / f"{seed}-{number}.xlsx")
            jobs.append((file, steps, tmp_path / f"inputs-{number}/{seed}.xlsx"))
    run_in_libreoffice(jobs, tmp_path / "libreoffice")

    def behaviour(seed):
        return [value for n in inputs for value in outputs(tmp_path / f"inputs-{n}/{seed}.xlsx")]

    intact = pytest.approx(behaviour("intact"), abs=1e-6)
    trials = score_folder(tmp_path / "inputs-0")
    kept, broken = {}, {}
    for seed in range(COUNT):
        (kept if behaviour(seed) == intact else broken)[seed] = 100 * trials[str(seed)]["reward"]
    print(f"kept: {kept}\nbroken: {broken}")

    assert min(len(kept), len(broken)) >= COUNT / 4
    assert min(kept.values()) >= 95
    assert max(broken.values()) < min(kept.values())
