// Draws a frame's commands, which sdl2/render.py wrote. Like SDL's software renderer, it keeps to whole pixels.
const display = (() => {
  const canvas = byId("screen"), pen = canvas.getContext("2d", { alpha: false });
  const { trunc, min, max } = Math;
  let scale = 1;

  function clear(red, green, blue) {
    view(0, 0, canvas.width, canvas.height, 1);
    fill(0, 0, canvas.width, canvas.height, red, green, blue, 255, 0);
  }

  function view(x, y, width, height, newScale) {
    pen.restore();
    pen.save();
    pen.imageSmoothingEnabled = false;
    pen.translate(trunc(x), trunc(y));
    pen.beginPath();
    pen.rect(0, 0, trunc(width), trunc(height));
    pen.clip();
    scale = newScale;
  }

  function fill(x, y, width, height, red, green, blue, alpha, blend) {
    pen.globalAlpha = 1;
    pen.fillStyle = pictures.colour(red, green, blue, blend ? alpha : 255);
    pen.fillRect(trunc(x * scale), trunc(y * scale), max(trunc(width * scale), 1), max(trunc(height * scale), 1));
  }

  function copy(number, left, top, across, down, x, y, width, height, angle, pivotX, pivotY, flip, tint, alpha, blend) {
    const image = pictures.look(number, tint, !blend);
    // SDL stretches what is left of a source that goes over the picture's edge.
    const right = min(trunc(left) + trunc(across), image.width), bottom = min(trunc(top) + trunc(down), image.height);
    left = max(trunc(left), 0), top = max(trunc(top), 0);
    x = trunc(x * scale), y = trunc(y * scale), width = trunc(width * scale), height = trunc(height * scale);
    if (right <= left || bottom <= top || width <= 0 || height <= 0) return;
    pen.globalAlpha = blend ? alpha / 255 : 1;
    if (!angle && !flip) return pen.drawImage(image, left, top, right - left, bottom - top, x, y, width, height);
    pen.save();
    [pivotX, pivotY] = Number.isNaN(pivotX) ? [width / 2, height / 2] : [pivotX * scale, pivotY * scale];
    pen.translate(x + pivotX, y + pivotY);
    pen.rotate((angle * Math.PI) / 180);
    pen.translate(width / 2 - pivotX, height / 2 - pivotY);
    pen.scale(flip & 1 ? -1 : 1, flip & 2 ? -1 : 1);
    pen.drawImage(image, left, top, right - left, bottom - top, -width / 2, -height / 2, width, height);
    pen.restore();
  }

  // In the order of sdl2/_page/display.py, each with the count of its arguments.
  const COMMANDS = [[clear, 4], [view, 5], [fill, 9], [copy, 16]];

  function draw(frame, width, height) {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const numbers = frame.toJs();
    for (let at = 0; at < numbers.length; ) {
      const [command, count] = COMMANDS[numbers[at++]];
      command.apply(null, numbers.subarray(at, (at += count)));
    }
    pictures.sweep();
    if (root.dataset.state === "loading") {
      performance.mark("first frame");
      showState("playing");
    }
  }

  // Where a pointer is in the game's window, which is as large as fits in the middle of its box.
  function locate({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect(), zoom = min(box.width / canvas.width, box.height / canvas.height);
    return [
      (clientX - box.left - box.width / 2) / zoom + canvas.width / 2,
      (clientY - box.top - box.height / 2) / zoom + canvas.height / 2,
    ];
  }

  return { canvas, locate, forPython: { draw } };
})();
