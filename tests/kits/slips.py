"""Beginners' slips, as edits of a game that was typed under the starter's comments."""

import json
from difflib import SequenceMatcher
from pathlib import Path

from jumpstart.course.stages import write_game

DATA = Path(__file__).parents[1] / "data" / "slips"


def read(name):
    return json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))


def write_typed(folder, stage):
    write_game(folder, 0)
    for files in read("typed")[:stage]:
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")


def write_slip(folder, slip):
    """Returns the places of the edited lines."""
    kind, _, stage = slip["base"].partition("-")
    (write_typed if kind == "typed" else write_game)(folder, int(stage))
    before = sources(folder)
    for edit in slip["edits"]:
        text = (folder / edit["file"]).read_text(encoding="utf-8")
        assert edit["old"] in text
        text = text.replace(edit["old"], edit["new"], 1)
        (folder / edit["file"]).write_text(text, encoding="utf-8")
    return edited_lines(before, sources(folder))


def sources(folder):
    paths = (path for path in folder.rglob("*.py") if "given" not in path.parts)
    return {
        path.relative_to(folder).as_posix(): path.read_text("utf-8", "replace").split("\n")
        for path in paths
    }


def edited_lines(before, after):
    """Each new or changed line, as FILE:LINE. Of two lines that changed places, both count."""
    places = set()
    for name in before.keys() & after.keys():
        numbered = list(enumerate(after[name], 1))
        for way in 1, -1:
            old, new = before[name][::way], numbered[::way]
            matcher = SequenceMatcher(None, old, [line for _, line in new], autojunk=False)
            for change, _, _, first, last in matcher.get_opcodes():
                changed = new[first:last] if change != "equal" else []
                places |= {f"{name}:{number}" for number, line in changed if line.strip()}
    return places
