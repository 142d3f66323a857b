"""Downloads and gradebooks as the systems make them, through the command."""

import json
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from functools import cache
from pathlib import Path

import pytest

from jumpstart.classroom import jobs
from jumpstart.classroom.jobs import run_job
from jumpstart.cli import main
from jumpstart.files.folders import files_in, fingerprint
from kits.classroom import game, rows_of, write, zipped
from kits.lms import table

CASES = json.loads((Path(__file__).parents[1] / "data" / "classes.json").read_bytes())
RESULTS = {}


@cache
def submission(stage, *students):
    return zipped(game(stage) | {"submission.json": json.dumps({"students": students})})


@pytest.fixture
def grade(tmp_path, monkeypatch):
    """The cases share a few games, and each is run once."""

    def run_once(folder, objectives, *how):
        code = {name: path for name, path in files_in(folder).items() if name.endswith(".py")}
        if (key := (fingerprint(code), objectives)) not in RESULTS:
            RESULTS[key] = run_job(folder, objectives, *how)
        return RESULTS[key]

    def run(download, sheet, config, *more):
        write(tmp_path, {"in.zip": zipped(download), "sheet.csv": sheet, "c.toml": config})
        words = ["--gradebook", "sheet.csv", "--config", "c.toml", "--no-sandbox", "--jobs", "1"]
        return main(["grade", "in.zip", "--out", "out", *words, *more])

    monkeypatch.setattr(jobs, "_process", lambda: ThreadPoolExecutor(1))
    monkeypatch.setattr(jobs, "run_job", run_once)
    monkeypatch.chdir(tmp_path)
    return run


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=[each["name"] for each in CASES])
def test_a_class_gets_its_expected_column(grade, tmp_path, capsys, case):
    download = {
        name: submission(it) if isinstance(it, int) else it for name, it in case["download"].items()
    }
    sheet = ("\r\n".join(case["sheet"]) + "\r\n").encode(case.get("encoding", "utf-8-sig"))
    files, more = (download, sheet, case.get("config", "#")), case.get("args", [])
    if case.get("may_ask"):
        assert grade(*files) == 2
        assert "--column" in capsys.readouterr().err
        assert not (tmp_path / "out").exists()
        more = ["--column", case["column"]]
    assert grade(*files, *more) == 0
    [filled] = (tmp_path / "out").rglob("gradebook-filled.csv")
    header, *rows = table(filled.read_bytes())
    cells = {
        who: row[header.index(case["column"])]
        for who in case["expect"]
        for row in rows
        if any(cell.startswith(who) for cell in row)
    }
    assert {who: Decimal(it) if it else None for who, it in cells.items()} == case["expect"]


def test_a_latecomer_cannot_spoil_an_earlier_grade_by_naming_its_owner(grade, tmp_path):
    sheet, config = "Login,Grade\none,\ntwo,\nthree,\n", "objectives = [1]"
    pair = submission(1, "one", "three")
    assert grade({"one.zip": pair}, sheet, config) == 0
    assert grade({"two.zip": submission(0, "two", "one", "three")}, sheet, config) == 0
    rows = rows_of(tmp_path / "out" / "grades.csv")
    assert {who: row["score"] for who, row in rows.items()} == {
        "one": "10",
        "two": "0",
        "three": "10",
    }
    assert "name-conflict" in rows["one"]["flags"]
