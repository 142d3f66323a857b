"""The lines that `export` refuses, and those that it must not."""

import pytest

from jumpstart.course import paths
from jumpstart.course.objectives import side_quests
from jumpstart.files.folders import files_in
from jumpstart.web import sdl_gaps
from jumpstart.web.program import Program
from jumpstart.web.values import read_game
from kits.exporting import read

WINDOW = "import sdl2.ext\nwindow = sdl2.ext.Window('', (9, 9))\n"
SCREEN = WINDOW + "screen = sdl2.ext.Renderer(window)\n"

# The line that has to be named ends with "#!".
REFUSED = [
    ("import threading\nthreading.Thread(target=print).start() #!", "only one"),
    ("import threading as t\nt.Timer(1, print).start() #!", "threading.Timer()"),
    ("from threading import Thread as T\nT() #!", "threading.Thread()"),
    ("from threading import *\nThread() #!", "threading.Thread()"),
    ("import threading\nStart = threading.Thread\nStart() #!", "threading.Thread()"),
    ("import threading\nclass Saver(threading.Thread): pass #!\nSaver()", "thread"),
    ("__import__('threading').Thread() #!", "thread"),
    ("import importlib\nm = importlib.import_module('subprocess')\nm.run([]) #!", "program"),
    ("import os\ngetattr(os, 'system')('cls') #!", "os.system()"),
    ("from concurrent.futures import ThreadPoolExecutor\nThreadPoolExecutor() #!", "thread"),
    ("from urllib import request\nrequest.urlopen('x') #!", "offline"),
    ("import socket\ndef send():\n    socket.socket() #!\nLATER = [send]", "offline"),
    ("name = input('Name? ') #!", "input() waits"),
    ("ask = input\nask() #!", "input() waits"),
    ("import sys\nsys.stdin.readline() #!", "typing"),
    ("class A:\n    def do_ask(self):\n        input() #!\ngetattr(A(), f'do_{1}')()", "typing"),
    ("try:\n    while True:\n        input() #!\nexcept Exception:\n    print()", "typing"),
    ("import tkinter.messagebox #!", "tkinter is not in a browser's Python"),
    ("from numpy import array #!", "numpy is neither one of your files"),
    ("try:\n    import numpy #!\nexcept ImportError:\n    exit()", "numpy"),
    ("import sys\nif sys.platform != 'win32':\n    import curses #!", "curses"),
    ("import sdl2\nsdl2.SDL_CreateCursor(1, 2, 3) #!", "no sdl2.SDL_CreateCursor"),
    ("import sdl2 as s\ns.ext.World() #!", "no sdl2.ext.World"),
    ("from sdl2 import *\nfrom math import *\nSDL_HapticOpen(floor(1)) #!", "SDL_HapticOpen"),
    ("from sdl2 import SDL_HapticOpen #!", "no sdl2.SDL_HapticOpen"),
    ("from sdl2.sdlgfx import circleRGBA #!", "no sdl2.sdlgfx"),
    (WINDOW + "window.minimize() #!", "Window has no minimize.\nUse what it has: "),
    (WINDOW + "def f(it):\n    it.minimize() #!\nf(window)", "minimize"),
    (WINDOW + "def f(it: sdl2.ext.Window):\n    it.minimize() #!\nprint(f)", "minimize"),
    (WINDOW + "def make():\n    return window\nmake().minimize() #!", "minimize"),
    (
        WINDOW + "class A:\n    def __init__(self, it):\n        self.w = it\n"
        "    def go(self):\n        self.w.minimize() #!\nA(window).go()",
        "minimize",
    ),
    (WINDOW + "for event in sdl2.ext.get_events():\n    event.tfinger #!", "tfinger"),
    (WINDOW + "for event in sdl2.ext.get_events():\n    event.key.windowID #!", "windowID"),
    (WINDOW + "window.score = 0 #!", "no room"),
    (WINDOW + "sdl2.ext.init(haptic=True) #!", "init does not take haptic"),
    (WINDOW + "sdl2.ext.Renderer(sdl2.ext.load_img('a.png')) #!", "needs a Window"),
    ("import sdl2.ext\nsdl2.ext.Resources('a', None, '.*') #!", "does not take excludepattern"),
    (r"open(r'C:\Users\sam\my-game\words.txt') #!", 'Write "words.txt" instead'),
    ("from pathlib import Path\nPath('/home/sam/best.txt').write_text('') #!", "outside"),
    (r"open('data\\words.txt') #!", "backslash"),
    ("open('Words.TXT') #!", 'Write "words.txt"'),
]
CARRIED = [
    "import threading, subprocess, socket\nthreading.Lock()\nsocket.gethostname()",
    "import subprocess\ndef never():\n    subprocess.run([])\n    import numpy",
    "class Unused:\n    def __init__(self):\n        input()",
    "class A:\n    def debug(self):\n        input()\nA()",
    "def input(): pass\ninput()",
    "def f(input):\n    input()\nf(print)",
    "f = lambda input: input()",
    "class Thread: pass\nThread()",
    "# input()\n'''import numpy'''\nprint('threading.Thread()')",
    "try:\n    import numpy\nexcept ImportError:\n    numpy = None",
    "from contextlib import suppress\nwith suppress(Exception):\n    import winsound",
    "import sys\nif sys.platform == 'win32':\n    import winsound",
    "import sys\nif sys.platform.startswith('win'):\n    import winsound",
    "import sys\nif sys.platform != 'emscripten':\n    input()",
    "import os\nif os.name == 'nt' and os.getcwd():\n    os.system('cls')",
    "import sys\nWEB = sys.platform == 'emscripten'\nname = 'You' if WEB else input()",
    "DEBUG = False\nif DEBUG:\n    breakpoint()",
    "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import numpy",
    "import sdl2\ndef f(it: sdl2.SDL_Haptic): pass\nf(1)",
    "import sdl2\nif hasattr(sdl2, 'SDL_HapticOpen'):\n    sdl2.SDL_HapticOpen(0)",
    "from sdl2 import *\nfrom math import *\nprint(sin(SDLK_a))",
    "import tool",
    WINDOW
    + "class Map:\n    def minimize(self): pass\nfor it in [Map(), window]:\n    it.minimize",
    WINDOW + "events = sdl2.ext.get_events()\nevents.append(1)\nevents.copy()",
    SCREEN + "screen.color = 0\nscreen.fill((1, 2, 3, 4), color=0)\nscreen.clear(*[0])",
    "try:\n    open('/home/sam/a.txt')\nexcept OSError:\n    pass",
]
FILES = {
    "words.txt": "",
    "tool.py": "if __name__ == '__main__':\n    input()\n",
    "editor.py": "import tkinter\n",
}


@pytest.mark.parametrize(("code", "words"), REFUSED)
def test_the_line_is_named(tmp_path, code, words):
    [line] = [n for n, text in enumerate(code.split("\n"), 1) if text.endswith("#!")]
    [obstacle] = read(tmp_path, code, FILES).obstacles
    assert obstacle.place == ("game.py", line)
    assert words in obstacle.message
    assert not obstacle.fails_here_too


@pytest.mark.parametrize("code", CARRIED)
def test_no_false_refusal(tmp_path, code):
    assert read(tmp_path, code, FILES).obstacles == []


def test_a_name_is_followed_through_other_modules(tmp_path):
    files = {
        "kit/__init__.py": "from .inner import *",
        "kit/inner.py": "from os import system as do",
    }
    [obstacle] = read(tmp_path, "import kit\n\nkit.do('cls')", files).obstacles
    assert obstacle.place == ("game.py", 3)


def test_modules_that_import_a_name_from_one_another_end(tmp_path):
    files = {"a.py": "from b import *\nfrom b import x", "b.py": "from a import *\nfrom a import x"}
    assert read(tmp_path, "from a import *\nx(y)", files).obstacles == []


def test_only_the_learners_lines_of_a_given_count(tmp_path):
    launch = (paths.GIVEN / "launch.py").read_text(encoding="utf-8") + "subprocess.call([])\n"
    [obstacle] = read(tmp_path, "import given", {"given/launch.py": launch}).obstacles
    assert obstacle.place == ("given/launch.py", launch.count("\n"))


def test_a_name_that_the_stand_in_gains_is_carried(tmp_path, monkeypatch):
    monkeypatch.setattr("jumpstart.web.browser.sdl2.SDL_HapticOpen", print, raising=False)
    assert read(tmp_path, "import sdl2\nsdl2.SDL_HapticOpen(0)").obstacles == []


@pytest.mark.parametrize("script", sorted({it.script for it in side_quests()}))
def test_the_stand_in_has_all_that_the_givens_use(solved, script):
    files = files_in(solved.folder)
    program = Program(files, script)
    values = read_game(program, files)
    gaps = [(it.place, gap) for it in program.sites for gap in sdl_gaps.gaps_at(it, values)]
    assert "given/controller.py" in program.modules
    assert gaps == []
