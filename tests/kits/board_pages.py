"""A board's pages in Chromium, on a clock that the test turns."""

from contextlib import contextmanager

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 640}

# The test hands out animation frames itself, and notes where each racer is drawn on the stage.
SPY = """
let waiting = new Map(), id = 0, now = 0;
window.requestAnimationFrame = (callback) => (waiting.set(++id, callback), id);
window.cancelAnimationFrame = (old) => waiting.delete(old);
window.pass = (seconds, rate = 10) => {
  for (let frame = 0; frame < Math.round(seconds * rate); frame++) {
    const due = [...waiting.values()];
    waiting.clear();
    now += 1000 / rate;
    due.forEach((callback) => callback(now));
  }
};
const draw = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (picture, x, y, size) {
  if (this.canvas.id === "stage" && !size) window.drawn = [];
  else if (this.canvas.id === "stage") drawn.unshift([x + size / 2, y + size / 2]);
  draw.apply(this, arguments);
};
"""


@contextmanager
def offline_page(browser, viewport=LAPTOP, script=SPY, **options):
    """Any error or complaint in it fails the test."""
    problems = []
    with browser.new_context(viewport=viewport, offline=True, **options) as context:
        context.set_default_timeout(120_000)
        context.add_init_script(f"{{{script}}}")
        page = context.new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("requestfailed", lambda request: problems.append(request.url))
        yield page
    assert problems == []


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
