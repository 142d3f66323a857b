"""Collecting wheels with the real pip, from a folder of made-up packages."""

import zipfile
from importlib.metadata import distributions

import pytest

from jumpstart.classroom.release import wheels
from jumpstart.classroom.release.wheels import choose_targets
from kits.learner import run
from kits.release import unzipped

PACKAGES = {
    "top-1-py3-none-any": [
        "native",
        'paint; sys_platform == "win32"',
        'backport; python_version < "3.11"',
        'unwanted; extra == "docs"',
    ],
    "paint-1-py3-none-any": ["brush[soft]<2"],
    "brush-1-py3-none-any": ['bristle; extra == "soft"'],
    "brush-2-py3-none-any": [],
    "bristle-1-py3-none-any": [],
    "backport-1-py3-none-any": [],
    "native-1-cp310-cp310-win_amd64": [],
    "native-1-cp313-cp313-win_amd64": [],
    "native-1-cp313-cp313-macosx_10_13_universal2": [],
    "native-1-cp313-cp313-manylinux_2_24_x86_64": [],
}


@pytest.fixture(autouse=True)
def index(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("index")
    for stem, needs in PACKAGES.items():
        name, version, tag = stem.split("-", 2)
        info = f"{name}-{version}.dist-info"
        metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        metadata += ["Provides-Extra: soft", *(f"Requires-Dist: {each}" for each in needs)]
        with zipfile.ZipFile(folder / f"{stem}.whl", "w") as wheel:
            wheel.writestr(f"{info}/METADATA", "\n".join(metadata) + "\n")
            wheel.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())


@pytest.fixture
def small_course(monkeypatch):
    if not any(distributions(name="pip")):  # to import it would upset setuptools
        pytest.skip("pip is not installed")
    monkeypatch.setattr(wheels, "course_requirements", lambda: ["top"])


def test_what_only_the_target_needs_is_collected_too(small_course, tmp_path):
    assert run("release", tmp_path / "class", "--offline", "Windows", "--python", "3.10").code == 0
    held = {name for name in unzipped(tmp_path / "class.zip") if name.startswith("wheels/")}
    pure = ("top", "paint", "brush", "bristle", "backport")
    stems = [*(f"{name}-1-py3-none-any" for name in pure), "native-1-cp310-cp310-win_amd64"]
    assert held == {f"wheels/{stem}.whl" for stem in stems}


def test_platforms_add_up(small_course, tmp_path):
    options = ["--offline", "macos,linux", "--python", "3.13"]
    assert run("release", tmp_path / "class", *options).code == 0
    held = {path.stem for path in (tmp_path / "class/wheels").iterdir()}
    assert held >= {stem for stem in PACKAGES if "macosx" in stem or "manylinux" in stem}
    assert not [stem for stem in held if "win_amd64" in stem]


def test_a_missing_wheel_is_named_and_nothing_is_left(small_course, tmp_path):
    ran = run("release", tmp_path / "class", "--offline", "linux", "--python", "3.11")
    assert ran.code == 2
    assert "no wheel of native for linux with Python 3.11" in ran.err
    assert not list(tmp_path.iterdir())


def test_the_course_asks_for_what_start_py_builds_with(tmp_path):
    old, new = choose_targets(["windows"], ["3.10", "3.13.2"])
    lacking = " ".join(wheels.unmet(wheels.course_requirements(), old, tmp_path))
    assert all(name in lacking for name in ("pysdl2-dll", "hatchling", "editables", "tomli"))
    assert "tomli" not in " ".join(wheels.unmet(wheels.course_requirements(), new, tmp_path))
