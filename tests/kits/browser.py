"""Opens an exported page in Chromium, from disk and offline, and plays it with real input."""

import base64
import gzip
import io
import json
import os
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat

from jumpstart.web.page import page_html

LAPTOP = {"viewport": {"width": 1280, "height": 760}}
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
WIDE_PHONE = PHONE | {"viewport": {"width": 800, "height": 360}}
KEYS = {"L": "ArrowLeft", "R": "ArrowRight", "J": "Space"}
BUTTONS = {"L": "Left", "R": "Right", "J": "Jump"}

# How far a frame may be from that of SDL's software renderer, in a pixel's worst channel of 255.
NOTICEABLE, MOST_MEAN = 16, 2
MOST_DIFFERING, MOST_WITHOUT_LETTERING = 0.015, 0.002
PATCH = 13
"""Edges may differ, but no square this wide. A missing hero is too small a share to show."""

NO_JSPI = "for (const name of ['Suspending', 'promising', 'Suspender']) delete WebAssembly[name];"
# Time stands still, except in step(). A frame takes a hair more than one update's 20 ms.
STEPPED = """{
  let now = 1000, waiting = [], onWait = () => {};
  const timer = setTimeout;
  const wait = (due, callback) => (waiting.push({ due, callback }), onWait(), 0);
  const isOver = () => !["loading", "playing"].includes(document.documentElement.dataset.state);
  const settled = () => new Promise((done) => {
    onWait = done;
    const look = () => (waiting.length || isOver() ? done() : onWait === done && timer(look, 20));
    look();
  });
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => wait(0, callback);
  window.setTimeout = (callback, delay, ...rest) => {
    if (!callback.name && delay > 0 && /native code/.test(callback)) {  // a promise's: a sleep
      if (document.documentElement.dataset.state === "playing") return wait(now + delay, callback);
      return timer(() => ((now += delay), callback()));
    }
    return timer(callback, delay, ...rest);
  };
  window.step = async (updates, stride = 1) => {
    for (; updates > 0; updates -= stride) {
      await settled();
      now += 20.001 * Math.min(updates, stride);
      const due = waiting.filter((each) => each.due <= now);
      waiting = waiting.filter((each) => each.due > now);
      due.forEach(({ callback }) => callback(now));
    }
    await settled();
  };
}"""


def runtime():
    """Pyodide's npm package, unpacked. Without one, the test is skipped."""
    folder = os.environ.get("JUMPSTART_PYODIDE")
    if not folder:
        pytest.skip("needs JUMPSTART_PYODIDE, the folder of Pyodide's npm package")
    return Path(folder)


def write_page(path, folder, entry="game.py", title="A game", whole=False):
    """A page with all that is in `folder`, bar other quests' resources unless it is `whole`."""
    files = {}
    for file in sorted(folder.rglob("*")):
        name = file.relative_to(folder).as_posix()
        quest = not whole and re.match(r"resources/quests/([^/]+)/", name)
        if "__pycache__" not in name and not (quest and f"/{quest[1]}/" not in entry):
            files |= {name: file.read_bytes()} if file.is_file() else {f"{name}/": b""}
    path.write_text(page_html(runtime(), files, entry, title), encoding="utf-8")
    return path


def files_in(html):
    """The game's files, read back out of a page."""
    contents = json.loads(re.search(r'id="contents">(.*?)</script>', html)[1])
    pieces = re.findall(r'data-part="game">(.*?)</script>', html)
    packed = io.BytesIO(gzip.decompress(b"".join(map(base64.b64decode, pieces))))
    return {name: packed.read(size) for name, size in contents["files"]["game"]}


def assert_alike(ours, real, evidence, lettering=True):
    """Two frames are within the tolerance. If not, `evidence` shows both and their difference."""
    assert ours.size == real.size
    difference = ImageChops.difference(ours.convert("RGB"), real.convert("RGB"))
    red, green, blue = difference.split()
    worst = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    differing = worst.point(lambda amount: 255 * (amount > NOTICEABLE))
    share = differing.histogram()[255] / (real.width * real.height)
    mean = ImageStat.Stat(worst).mean[0]
    has_patch = differing.filter(ImageFilter.BoxBlur(PATCH // 2)).getextrema()[1] == 255
    most = MOST_DIFFERING if lettering else MOST_WITHOUT_LETTERING
    if share > most or mean > MOST_MEAN or has_patch:
        sheet = Image.new("RGB", (real.width, 3 * real.height))
        for row, picture in enumerate((ours, real, difference)):
            sheet.paste(picture, (0, row * real.height))
        sheet.save(evidence)
        patch = "a whole patch" if has_patch else "no whole patch"
        raise AssertionError(
            f"{share:.2%} differ, with {patch}. The mean is {mean:.2f}: {evidence}"
        )


@contextmanager
def playing(browser, path, device=LAPTOP, jspi=True, stepped=True, script=""):
    """The page, once it has drawn a frame or stopped. An error in its scripts fails the test.

    `browser` is the fixture. A `stepped` page moves only in `step`, `hold` and `touch`.
    """
    problems = []
    with browser.new_context(offline=True, **device) as context:
        context.set_default_timeout(180_000)
        context.add_init_script(("" if jspi else NO_JSPI) + (STEPPED if stepped else "") + script)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda it: it.url.startswith("http") and problems.append(it.url))
        game = Playing(page)
        game.open(path)
        yield game
    assert problems == []


class Playing:
    def __init__(self, page):
        self.page = page
        self.stride = 1
        """Up to 12 steps can share one drawn frame, for a game that catches up. It is quicker."""
        self._keys = set()
        self._fingers = {}
        self._devtools = page.context.new_cdp_session(page)

    def open(self, path):
        self.page.goto(path.as_uri())
        self.wait_until("document.documentElement.dataset.state !== 'loading'")

    def wait_until(self, condition):
        """`condition` is JavaScript."""
        self.page.evaluate(
            f"""new Promise((done, fail) => {{
              const end = Date.now() + 180000, timer = setInterval(() => {{
                if ({condition}) done(clearInterval(timer));
                else if (Date.now() > end) fail(Error("It never happened."));
              }}, 30);
            }})"""
        )

    def wait_until_stopped(self):
        self.wait_until("!document.getElementById('ending').hidden")

    @property
    def state(self):
        """One of "playing", "ended", "crashed" and "unplayable"."""
        return self.page.evaluate("document.documentElement.dataset.state")

    @property
    def ending(self):
        """The words that a stopped game shows. While it plays there are none."""
        return self.page.inner_text("#ending") if self.page.is_visible("#ending") else ""

    def step(self, frames=1):
        """Let that many frames go by, each with one update at 50 a second."""
        self.page.evaluate("(pace) => step(...pace)", [frames, self.stride])

    def hold(self, keys, frames=1):
        """Hold just these keys, by Playwright's names for them."""
        for key in sorted(self._keys - set(keys)):
            self.page.keyboard.up(key)
        for key in sorted(set(keys) - self._keys):
            self.page.keyboard.down(key)
        self._keys = set(keys)
        self.step(frames)

    def send_key(self, kind, place, letter):
        """A "keyDown" or "keyUp" on any layout, by the event's `code` and `key`. Then one frame."""
        self._devtools.send("Input.dispatchKeyEvent", {"type": kind, "code": place, "key": letter})
        self.step()

    def touch(self, labels, frames=1):
        """Keep a finger on each of just these buttons."""
        for label in [label for label in self._fingers if label not in labels]:
            self._send_touch("touchEnd", [self._fingers.pop(label)])
        for label in [label for label in labels if label not in self._fingers]:
            number = min(set(range(10)) - {finger["id"] for finger in self._fingers.values()})
            self._fingers[label] = {"id": number, **self.buttons[label]}
            self._send_touch("touchStart", list(self._fingers.values()))
        self.step(frames)

    def _send_touch(self, kind, points):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    @property
    def buttons(self):
        """The middle of each touch button that shows, by its label."""
        return self.page.evaluate(
            """Object.fromEntries([...document.querySelectorAll("[data-key]")].flatMap((button) => {
              const { x, y, width, height } = button.getBoundingClientRect();
              return width ? [[button.ariaLabel, { x: x + width / 2, y: y + height / 2 }]] : [];
            }))"""
        )

    def python(self, expression):
        """Its value in the page, as JSON gives it. `the("Game")` is the object of that class."""
        code = (
            "import gc, json, sys\n"
            "the = lambda name: next(it for it in gc.get_objects() if type(it).__name__ == name)\n"
            f"json.dumps({expression})"
        )
        run = "(code) => python.runPython(code, { globals: python.toPy({}) })"
        return json.loads(self.page.evaluate(run, code))

    def frame(self):
        """The game's last frame, at its own size."""
        address = self.page.evaluate("document.getElementById('screen').toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")
