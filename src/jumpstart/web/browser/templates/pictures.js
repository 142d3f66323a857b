// The pictures and lettering that Python knows by their numbers.
const pictures = (() => {
  const MOST_LOOKS = 16;
  const files = new Map(), families = new Map(), kept = new Map();
  let lastNumber = 0, forgotten = [];

  function canvas(width, height) {
    const size = { width: Math.max(width, 1), height: Math.max(height, 1) };
    return Object.assign(document.createElement("canvas"), size).getContext("2d");
  }
  const ruler = canvas(1, 1);

  function keep(image, pixels) {
    kept.set(++lastNumber, { image, pixels, looks: new Map() });
    return [lastNumber, image.width, image.height];
  }

  // Phones allow canvases only so much memory, and are slow to take it back by themselves.
  function release(image) {
    if (image instanceof HTMLCanvasElement) image.width = 0;
  }

  // Decoding cannot be waited for later. A file that fails is left out, and the game hears of it then.
  function prepare(path, bytes, pixels) {
    if (/\.(ttf|otf)$/i.test(path)) {
      const face = new FontFace(`game${++lastNumber}`, bytes);
      return face.load().then(() => (document.fonts.add(face), families.set(path, face.family)), () => {});
    }
    if (/\.(png|jpe?g|gif|bmp|webp)$/i.test(path)) {
      const decoded = createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" });
      return decoded.then((image) => files.set(path, [image, pixels]), () => {});
    }
  }

  // A picture multiplied by a colour or, if it is `solid`, with nothing showing through.
  function look(number, tint, solid) {
    const { image, looks } = kept.get(number);
    if (tint === 0xffffff && !solid) return image;
    const key = tint * 2 + solid;
    if (!looks.has(key)) {
      if (looks.size >= MOST_LOOKS) {
        looks.forEach(release);
        looks.clear();
      }
      const pen = canvas(image.width, image.height), whole = [0, 0, image.width, image.height];
      if (solid) pen.fillRect(...whole);
      pen.drawImage(image, 0, 0);
      pen.globalCompositeOperation = "multiply";
      pen.fillStyle = `#${tint.toString(16).padStart(6, "0")}`;
      pen.fillRect(...whole);
      pen.globalCompositeOperation = "destination-in";
      if (!solid) pen.drawImage(image, 0, 0);
      looks.set(key, pen.canvas);
    }
    return looks.get(key);
  }

  // Only after a frame, because it may still draw what Python has let go of.
  function sweep() {
    for (const number of forgotten) {
      const { image, looks } = kept.get(number);
      [image, ...looks.values()].forEach(release);
      kept.delete(number);
    }
    forgotten = [];
  }

  // SDL starts each letter on a whole pixel. Scripts whose letters join up are left in one piece.
  function setOut(line, size) {
    const pieces = line.match(/[^\u0530-\uffff]\p{M}*|[\u0530-\uffff]+/gu) ?? [];
    const measure = (text) => (ruler.measureText(text).width * size) / 1000;
    const letters = [];
    let width = 0;
    pieces.forEach((piece, at) => {
      const next = pieces[at + 1] ?? ""; // for kerning
      letters.push([piece, width]);
      width += Math.round(measure(piece + next) - measure(next));
    });
    return { letters, width };
  }

  const colour = (red, green, blue, alpha) => `rgba(${red},${green},${blue},${alpha / 255})`;

  const forPython = {
    loadPicture: (path) => files.has(path) && keep(...files.get(path)),
    fontFamily: (path) => families.get(path) ?? "",
    forget: (number) => void forgotten.push(number),

    lettering(family, size, text, ...rgba) {
      // Browsers round a font's heights, each in its own way. At a large size that does not matter.
      ruler.font = `1000px ${family}`;
      const large = ruler.measureText("x");
      const ascent = Math.ceil((large.fontBoundingBoxAscent * size) / 1000);
      const height = Math.ceil(((large.fontBoundingBoxAscent + large.fontBoundingBoxDescent) * size) / 1000);
      const lines = text.split("\n").map((line) => setOut(line, size));
      const pen = canvas(Math.max(...lines.map(({ width }) => width)), height * lines.length);
      pen.font = `${size}px ${family}`;
      pen.textRendering = "geometricPrecision";
      pen.fillStyle = colour(...rgba);
      lines.forEach(({ letters }, row) => letters.forEach(([letter, x]) => pen.fillText(letter, x, ascent + row * height)));
      return keep(pen.canvas);
    },

    plain(width, height, ...rgba) {
      const pen = canvas(width, height);
      pen.fillStyle = colour(...rgba);
      pen.fillRect(0, 0, width, height);
      return keep(pen.canvas);
    },

    fromPixels(rgba, width, height) {
      const pen = canvas(width, height), pixels = rgba.toJs();
      pen.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
      return keep(pen.canvas, pixels);
    },

    stretched(number, width, height) {
      const pen = canvas(width, height);
      pen.drawImage(kept.get(number).image, 0, 0, width, height);
      return keep(pen.canvas);
    },

    pixelsOf(number) {
      const { image, pixels } = kept.get(number);
      if (pixels) return pixels;
      const pen = canvas(image.width, image.height);
      pen.drawImage(image, 0, 0);
      return pen.getImageData(0, 0, image.width, image.height).data;
    },
  };
  return { prepare, look, sweep, colour, forPython };
})();
