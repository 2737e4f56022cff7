"""Files that could exhaust the scorer, each in a heap of 512 MB."""

import json
import zipfile

import openpyxl
import pytest
from msoffcrypto.format.ooxml import OOXMLFile

from deepdesk_support import SEED, desk, resave_with_libreoffice
from workbook_edits import fill

__all__ = ["desk"]

README, SCHEDULE = "xl/worksheets/sheet1.xml", "xl/worksheets/sheet4.xml"
MEGABYTE = 1 << 20


def padded(part, mark, piece, megabytes):
    """Puts some megabytes of a piece of XML before a mark in one part."""

    def make(oracle, file):
        with (
            zipfile.ZipFile(oracle) as source,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target,
        ):
            for name in source.namelist():
                padding = piece * (megabytes * MEGABYTE // len(piece)) if name == part else b""
                target.writestr(name, source.read(name).replace(mark, padding + mark, 1))

    return make


def encrypted(oracle, file):
    with oracle.open("rb") as plain, file.open("wb") as locked:
        OOXMLFile(plain).encrypt("open sesame", locked)


def converted(kind):
    def make(oracle, file):
        resave_with_libreoffice([oracle], file.parent / kind, kind)
        (file.parent / kind / f"04.{kind}").rename(file)

    return make


def with_arrivals(formula):
    def make(oracle, file):
        book = openpyxl.load_workbook(oracle)
        fill(book, "LNG!B4:I17", formula)
        book.save(file)

    return make


REFUSED = ["is encrypted", "old .xls format", "OpenDocument"]
ROW = b"<row>" + b"<c><v>1</v></c>" * 1000 + b"</row>"
CASES = {
    "encrypted": (encrypted, "is encrypted"),
    "xls": (converted("xls"), "old .xls format"),
    "ods": (converted("ods"), "OpenDocument"),
    "huge_unzipped": (padded(SCHEDULE, b"</sheetData>", b" ", 300), "100 MB when unzipped"),
    "huge_schedule": (padded(SCHEDULE, b"</sheetData>", ROW, 95), "250,000 cells"),
    "huge_tag": (padded(SCHEDULE, b'A2:J81"', b"A", 95), "limit of 1 MB"),
    "nested": (padded(SCHEDULE, b"</sheetData>", b"<a>", 95), "nested deeper"),
    "huge_scratch": (padded(README, b"</sheetData>", ROW, 95), None),
    "unused_strings": (padded("xl/sharedStrings.xml", b"</sst>", b"<si><t>a</t></si>", 95), None),
    "circular": (with_arrivals("=$R$17"), "is circular"),
    "slow_everywhere": (with_arrivals("=SUMPRODUCT(--(Readme!$C$1:$BZ$1500=A4))"), "steps"),
}


@pytest.fixture(params=CASES)
def cause(request, desk, tmp_path):
    """Makes the file apart from the test, so that --durations shows the scoring alone."""
    make, cause = CASES[request.param]
    make(desk / "oracle/04.xlsx", tmp_path / "updated.xlsx")
    return cause


@pytest.mark.slow
def test_the_cause_is_named_in_a_small_heap(berth, cause):
    arguments = ["deepdesk", "score", "--seed", SEED, "--task", "04", "updated.xlsx", "--json"]
    done = berth(*arguments, env={"JAVA_OPTS": "-Xmx512m"}, status=2 if cause in REFUSED else 0)

    if cause in REFUSED:
        assert cause in done.stderr and done.stdout == ""
    else:
        findings = json.loads(done.stdout)["findings"]
        assert any(cause in finding["message"] for finding in findings) if cause else not findings
        assert done.stderr == ""
