"""Plays a game on the stand-in with no browser and no JSPI: no_browser.py FOLDER ENTRY

Right is held for 50 frames of 20 ms, and then the page closes. It prints what happened as JSON.
"""

import asyncio
import gc
import json
import os
import sys
import time
from types import SimpleNamespace
from unittest import mock

from jumpstart.web import browser

sys.path.insert(0, os.path.dirname(browser.__file__))

from sdl2._page import own_code, running


class Page(mock.NonCallableMock):
    now, frames, notices, buttons, updates = 0.0, 0, (), None, None

    def clock(self):
        self.now += 1e-6
        return self.now

    def news(self):
        self.now += 1e-5 if self.frames else 0.01
        return SimpleNamespace(to_py=lambda: [["key", "ArrowRight", "ArrowRight", True]])

    def loadPicture(self, *details):
        return 1, 256, 128

    lettering = plain = stretched = loadPicture

    def openAudio(self):
        return False

    def showButtons(self, players):
        self.buttons = [list(player) for player in json.loads(players)]

    def showNotice(self, text):
        self.notices += (text,)

    async def nextFrame(self):
        self.now += 0.02
        self.frames += 1
        if self.frames > 50:
            self.updates = [it.updates for it in gc.get_objects() if type(it).__name__ == "Scenery"]
            self.drawn = [*self.draw.call_args[0][0][1:4]]
            sys.exit()

    async def after(self, seconds):
        await self.nextFrame()


page = Page(drawn=None)
time.perf_counter = page.clock
own_code.FOLDER = sys.argv[1] + os.sep
sys.modules["pyodide.ffi"] = SimpleNamespace(can_run_sync=lambda: False)
sys.path.insert(0, "")
ending = asyncio.run(running.play(page, sys.argv[2]))
seen = {name: getattr(page, name) for name in ("frames", "notices", "buttons", "updates", "drawn")}
print(json.dumps(ending._asdict() | seen))
