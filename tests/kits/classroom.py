"""Submissions, sheets and classes for the tests of class grading."""

import csv
import io
import re
import zipfile
from html import unescape

from jumpstart.classroom.sample_class import Recipe
from jumpstart.files.writing import write_files


def game(stage=1, author="someone", under=""):
    return {under + name: data for name, data in Recipe("", stage).files(author).items()}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def write(folder, files):
    write_files(folder, files)
    return folder


def author_of(folder):
    return (folder / "game.py").read_text("utf-8").rpartition("# Made by ")[2].strip(".\n")


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def outputs_of(folder):
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in files.items()
        if path.is_file() and not name.startswith(".jumpstart-grading/")
    }


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*(>|$)", " ", html)).split())
