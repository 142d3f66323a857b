"""The stand-in has real PySDL2's names, numbers and signatures, and does what real SDL does."""

import base64
import ctypes
import importlib
import inspect
import io
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from jumpstart.course.objectives import side_quests
from jumpstart.web.browser.sdl2._page import keys
from jumpstart.web.page import STAND_IN
from kits.browser import assert_alike, playing, write_page
from quest_player import read_route, write_everything

PREFIX = "jumpstart.web.browser."
MODULES = [
    ".".join(path.relative_to(STAND_IN.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(STAND_IN.rglob("*.py"))
    if "_page" not in path.relative_to(STAND_IN).parts
]
# Each quest's route, and where its hero is.
QUESTS = {
    "double-jump": ("level1", "game.player.pos"),
    "two-player": ("race", "games[0].player.pos"),
    "saws": ("level1", "stage.hero.pos"),
    "snow": ("level1", "world.penguin.pos"),
    "gravity": ("level1", "world.astronaut.pos"),
    "invaders": ("waves", "battle.score"),
}


def own_names(module):
    """What it defines. A package also offers what it imports."""
    source = inspect.getsource(module)
    for name, value in vars(module).items():
        is_defined = re.search(rf"^(def |class )?{name}\b", source, re.MULTILINE)
        is_offered = hasattr(module, "__path__") and name.startswith(("SDL", "Uint"))
        if not name.startswith("_") and (is_defined or is_offered):
            yield name, value


def parameters(function):
    return [
        (it.name, it.default, it.kind) for it in inspect.signature(function).parameters.values()
    ]


def assert_same_call(ours, real):
    if hasattr(real, "argtypes"):
        assert len(parameters(ours)) == len(real.argtypes or ()), ours
    else:
        assert parameters(ours) == parameters(real)[: len(parameters(ours))], ours


@pytest.mark.parametrize("name", MODULES)
def test_all_that_it_offers_is_as_in_pysdl2(sdl, name):
    ours, real = importlib.import_module(PREFIX + name), importlib.import_module(name)
    names = dict(own_names(ours)) | {it: vars(ours)[it] for it in vars(ours).get("__all__", ())}
    assert names
    for member, value in names.items():
        theirs = getattr(real, member)
        if isinstance(value, int | bytes) or value is ctypes.c_uint8:
            assert value == theirs, member
        elif inspect.isfunction(value):
            assert_same_call(value, theirs)
        elif issubclass(value, ctypes.Structure | ctypes.Union):
            assert dict(value._fields_).keys() <= dict(theirs._fields_).keys()
        elif name.startswith("sdl2.ext") and not issubclass(value, Exception):
            for method, function in vars(value).items():
                if inspect.isfunction(function) and (method == "__init__" or method[0] != "_"):
                    assert_same_call(function, getattr(theirs, method))
                elif isinstance(function, property):
                    assert isinstance(getattr(theirs, method), property)


def test_its_keys_are_sdls(sdl):
    for key in keys.BY_PLACE.values():
        assert sdl.SDL_GetKeyName(key.keycode).decode() == key.name
        assert sdl.SDL_GetScancodeFromKey(key.keycode) == key.scancode
    assert {key for name, key in own_names(keys.keycode) if key} == keys.BY_KEYCODE.keys()


@pytest.mark.parametrize(
    ("place", "letter", "keycode"), [("KeyQ", "A", "a"), ("KeyD", "в", "d"), ("Digit1", "!", "1")]
)
def test_keys_work_in_other_layouts(place, letter, keycode):
    assert keys.pressed(place, letter) == (keys.BY_PLACE[place].scancode, ord(keycode))


@pytest.mark.slow
def test_a_script_sees_the_same_in_a_page_as_on_real_sdl(browser, tmp_path):
    folder = tmp_path / "game"
    write_everything(folder)
    shutil.copy(Path(__file__).parents[1] / "data" / "browser" / "sampler.py", folder)
    routes = {
        quest.module[:-3].replace("/", "."): (read_route(quest, route)[:40], hero)
        for quest in side_quests()
        if quest.name in QUESTS
        for route, hero in [QUESTS[quest.name]]
    }
    (folder / "routes.json").write_text(json.dumps(routes), encoding="utf-8")
    (folder / "damaged.png").write_bytes(b"\x89PNG and no more")
    page = write_page(tmp_path / "page.html", folder, "sampler.py", whole=True)

    with playing(browser, page, stepped=False) as game:
        game.wait_until_stopped()
        assert game.state == "ended", game.ending
        in_page = game.python("json.load(open('seen.json'))")
    headless = {
        "SDL_VIDEODRIVER": "dummy",
        "SDL_RENDER_DRIVER": "software",
        "JUMPSTART_SILENT": "1",
    }
    subprocess.run(
        [sys.executable, "sampler.py"], cwd=folder, env=os.environ | headless, check=True
    )
    real = json.loads((folder / "seen.json").read_bytes())

    for name, value in real["values"].items():
        assert in_page["values"][name] == value, name
    assert all(len(set(real["values"][quest])) > 5 for quest in routes)
    assert len(real["frames"]) == 2 + len(QUESTS)
    for name in real["frames"]:
        frames = [io.BytesIO(base64.b64decode(seen["frames"][name])) for seen in (in_page, real)]
        assert_alike(*map(Image.open, frames), tmp_path / f"{name}.png", lettering=name in routes)


@pytest.mark.parametrize(
    ("box", "colour", "lettering"),
    [
        ((90, 90, 104, 104), (120, 100, 100), True),
        ((0, 0, 200, 4), (120, 100, 100), True),
        ((0, 90, 200, 91), (120, 100, 100), False),
        ((0, 0, 200, 200), (103, 100, 100), True),
    ],
    ids=["a small thing", "many pixels", "an edge where there is no lettering", "a faint cast"],
)
def test_the_tolerance_does_not_hide(tmp_path, box, colour, lettering):
    real = Image.new("RGB", (200, 200), (100, 100, 100))
    ours = real.copy()
    ours.paste(colour, box)
    with pytest.raises(AssertionError, match="differ"):
        assert_alike(ours, real, tmp_path / "evidence.png", lettering)
