"""Keys, through a real terminal."""

import os
import sys
import time

import pytest

from jumpstart.display import keys

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture
def press(monkeypatch):
    def press(text, count):
        os.write(typing, text.encode("utf-8"))
        names = []
        for _ in range(500):
            if len(names := names + keys.pressed()) >= count:
                break
            time.sleep(0.01)
        return names

    typing, reading = os.openpty()
    with open(reading, encoding="utf-8") as terminal:
        monkeypatch.setattr(sys, "stdin", terminal)
        keys._keyboard.cache_clear()
        with keys.single_keys():
            yield press
    keys._keyboard.cache_clear()
    os.close(typing)


def test_keys_are_named(press):
    names = ["l", "up", "down", "space", "page down", "home", "enter", "à", keys.END, "escape"]
    assert press("L\x1b[A\x1bOB \x1b[6~\x1b[1~\rà\x04\x1b", len(names)) == names


def test_an_editors_shortcuts_do_nothing_but_ctrl_c_stops(press):
    assert press("\x13\x1aq", 3)[-1] == "q"
    with pytest.raises(KeyboardInterrupt):
        press("\x03", 1)
