"""An exported page's size and speed, in Chromium: python benchmarks/export.py PYODIDE_FOLDER

The folder is Pyodide's npm package, unpacked.
"""

import contextlib
import io
import os
import shutil
import statistics
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from measuring import Targets
from playwright.sync_api import Browser, sync_playwright

from jumpstart import cli
from jumpstart.course.stages import write_game

STARTS, BURSTS = 7, 40

BARE = """<!doctype html><script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
performance.mark("python");
</script>"""
WHEN = """(name) => new Promise((done) => new PerformanceObserver((marks) => {
  for (const mark of marks.getEntriesByName(name)) done(mark.startTime / 1000);
}).observe({ type: "mark", buffered: true }))"""

# The same on both sides: all that a frame does before `present`, which is where the drawing is.
FRAMES = """
import time, game as module

window = module.open_window()
renderer = module.sdl2.ext.Renderer(window)
game, controller = module.Game(module.load_resources()), module.Controller()

def burst(after_each=lambda: None, frames=20):
    spent = 0
    for _ in range(frames):
        start = time.perf_counter()
        controller.handle_input()
        game.update(controller)
        renderer.clear()
        game.render(renderer)
        spent += time.perf_counter() - start
        after_each()
    return spent / frames

burst
"""
# A page pauses a loop that asks for events and never presents, as these bursts do.
NO_WAITING = "from sdl2._page import pacing; pacing.wait = lambda seconds: None"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextlib.contextmanager
def serving(folder: Path) -> Iterator[str]:
    """Pyodide's own loader cannot start from a file."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def in_turns(rounds: int, *measures: Callable[[], float]) -> tuple[float, str]:
    """The median ratio of the first to the second, each taken just after the other."""
    pairs = [[measure() for measure in measures] for _ in range(rounds)]
    ours, theirs = (statistics.median(column) * 1000 for column in zip(*pairs, strict=True))
    return statistics.median(a / b for a, b in pairs), f"{ours:,.2f} ms against {theirs:,.2f} ms"


def seconds_until(browser: Browser, address: str, mark: str) -> float:
    """In a new profile, so that nothing is cached."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address, wait_until="commit")
        return float(page.evaluate(WHEN, mark))


def frame_costs(browser: Browser, address: str, game: Path) -> tuple[float, str]:
    sys.path.insert(0, str(game))
    # With batching SDL draws in `present`, as a page does.
    os.environ.update(
        SDL_VIDEODRIVER="dummy", SDL_RENDER_DRIVER="software", SDL_RENDER_BATCHING="1"
    )
    desktop: dict[str, Any] = {}
    exec(FRAMES, desktop)
    with browser.new_context() as context:
        context.add_init_script("requestAnimationFrame = () => {}")  # main() waits for good
        page = context.new_page()
        page.goto(address, wait_until="commit")
        page.evaluate(WHEN, "first frame")
        burst = page.evaluate_handle("(code) => python.runPython(code)", NO_WAITING + FRAMES)
        return in_turns(
            BURSTS,
            partial(burst.evaluate, "(burst) => burst()"),
            partial(desktop["burst"], desktop["renderer"].present),
        )


def main(folder: Path, runtime: Path) -> bool:
    game, page, bare = folder / "game", folder / "game.html", folder / "bare"
    write_game(game, 8)
    with contextlib.redirect_stdout(io.StringIO()):
        cli.main(["export", "--dir", str(game), "--out", str(page), "--runtime", str(runtime)])
    shutil.copytree(runtime, bare)
    (bare / "index.html").write_text(BARE, encoding="utf-8")

    targets = Targets()
    targets.report("The page, in millions of bytes", page.stat().st_size / 1e6, 10)
    with sync_playwright() as driver, serving(bare) as address:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        ratio, detail = in_turns(
            STARTS,
            partial(seconds_until, browser, page.as_uri(), "first frame"),
            partial(seconds_until, browser, address, "python"),
        )
        targets.report("Its first frame, against bare Pyodide's start", ratio, 1.3, detail)
        ratio, detail = frame_costs(browser, page.as_uri(), game)
        targets.report("A frame's Python, against the desktop's", ratio, 3, detail)
    return targets.missed


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch), Path(sys.argv[1])))
