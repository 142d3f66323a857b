// Draws one moment of a race, as the game would.
const scene = JSON.parse(byId("scene").textContent);
const TILE = scene.rules.tile;
const SKY = "rgb(110, 132, 174)";
const FONT = "Jumpstart, system-ui, sans-serif";
// From the back to the front: x, y, w, h on the sheet; dx, dy, w, h from the centre; mirrored.
const PARTS = [
  [192, 64, 64, 32, -60, 0, 96, 48],
  [192, 32, 64, 32, -60, 0, 96, 48],
  [96, 0, 96, 96, -48, -48, 96, 96],
  [0, 0, 96, 96, -48, -48, 96, 96],
  [192, 64, 64, 32, -36, 0, 96, 48],
  [192, 32, 64, 32, -36, 0, 96, 48],
  [64, 96, 32, 32, -18, -21, 36, 36],
  [64, 96, 32, 32, -6, -21, 36, 36, true],
];
const SPRITE = 128;
const GHOSTLY = 0.55;

const between = (from, to, part) => from.map((value, axis) => value + (to[axis] - value) * part);

function formatTicks(ticks) {
  const hundredths = Math.floor((ticks * 100) / scene.rate);
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  return `${two(hundredths / 6000)}:${two((hundredths / 100) % 60)}.${two(hundredths % 100)}`;
}

function blankCanvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
}

/** The player, put together at twice the game's size, and dyed unless `dye` is null. */
function assemble(sheet, dye) {
  const plain = blankCanvas(2 * SPRITE, 2 * SPRITE);
  const grid = sheet.width / 256;
  for (const [x, y, w, h, dx, dy, dw, dh, mirrored] of PARTS) {
    plain.setTransform(mirrored ? -2 : 2, 0, 0, 2, SPRITE, SPRITE);
    plain.drawImage(sheet, x * grid, y * grid, w * grid, h * grid, mirrored ? -dx - dw : dx, dy, dw, dh);
  }
  if (dye === null) return plain.canvas;
  const dyed = blankCanvas(2 * SPRITE, 2 * SPRITE);
  dyed.drawImage(plain.canvas, 0, 0);
  dyed.globalCompositeOperation = "hue";
  dyed.fillStyle = dye;
  dyed.fillRect(0, 0, 2 * SPRITE, 2 * SPRITE);
  dyed.globalCompositeOperation = "destination-in";
  dyed.drawImage(plain.canvas, 0, 0);
  return dyed.canvas;
}

function pathOf(steps) {
  const path = [];
  for (let i = 0, x = 0, y = 0; i < steps.length; i += 2) path.push([(x += steps[i]), (y += steps[i + 1])]);
  return path;
}

class Racer {
  constructor({ name, ticks, hue, shown, rank }, sheet, path) {
    Object.assign(this, { name, ticks, shown, rank, path });
    this.colour = hue === null ? "#fff" : `hsl(${hue}, 90%, 72%)`;
    this.sprite = assemble(sheet, hue === null ? null : this.colour);
  }

  /** The centre at any tick, whole or not. */
  at(tick) {
    const last = this.path.length - 1;
    const exact = clamp(tick, 0, last);
    const whole = Math.floor(exact);
    return between(this.path[whole], this.path[Math.min(whole + 1, last)], exact - whole);
  }
}

class Stage {
  constructor(canvas, world, art) {
    Object.assign(this, { canvas, world, art, columns: world.columns, rows: world.rows });
    this.pen = canvas.getContext("2d");
    this.backdrop = blankCanvas(1, 1);
    this.resize();
  }

  resize() {
    this.density = Math.min(devicePixelRatio, 2);
    this.width = Math.max(Math.round(this.canvas.clientWidth * this.density), 1);
    this.height = Math.max(Math.round(this.canvas.clientHeight * this.density), 1);
    for (const canvas of [this.canvas, this.backdrop.canvas]) {
      Object.assign(canvas, { width: this.width, height: this.height });
    }
    this.painted = "";
  }

  /** A view of one racer. It averages their path, so it is smooth however time is scrubbed. */
  closeUp(racer, tick) {
    const centre = [0, 0];
    const reach = 20;
    for (let offset = -reach; offset <= reach; offset++) {
      const weight = (reach - Math.abs(offset)) / reach ** 2;
      racer.at(tick + offset).forEach((value, axis) => (centre[axis] += value * weight));
    }
    return this.around(centre, racer.at(tick));
  }

  /** A view as near to `centre` as the map allows, which shows `headroom` above and below x, y. */
  around(centre, [x, y], headroom = TILE / 2) {
    const zoom = Math.min(this.width / (12 * TILE), this.height / (13 * TILE));
    const [width, height] = [this.width / zoom, this.height / zoom];
    const left = clamp(centre[0] - width / 2, 0, this.columns * TILE - width);
    const middle = clamp(centre[1], y + headroom - height / 2, y - headroom + height / 2);
    const top = Math.min(middle - height / 2, this.rows * TILE - height);
    // A racer may leave the map, whose edge tiles go on for ever.
    const edge = TILE / 2;
    return { zoom, left: clamp(left, x + edge - width, x - edge), top: Math.max(top, y + edge - height) };
  }

  /** A view of everywhere that these racers go. */
  overview(racers) {
    const [low, high] = [[Infinity, Infinity], [-Infinity, -Infinity]];
    for (const point of racers.flatMap((racer) => racer.path)) {
      point.forEach((value, axis) => {
        low[axis] = Math.min(low[axis], value - 3 * TILE);
        high[axis] = Math.max(high[axis], value + 3 * TILE);
      });
    }
    const zoom = Math.min(this.width / (high[0] - low[0]), this.height / (high[1] - low[1]));
    const left = (low[0] + high[0] - this.width / zoom) / 2;
    return { zoom, left, top: (low[1] + high[1] - this.height / zoom) / 2 };
  }

  /** The first of `racers` is drawn in front. Beside a `player`, who keeps its own time, they are ghosts. */
  draw(view, racers, tick, player = null) {
    if (this.painted !== JSON.stringify(view)) {
      this.painted = JSON.stringify(view);
      this.paintScenery(view);
      this.paintTiles(view);
    }
    this.pen.drawImage(this.backdrop.canvas, 0, 0);
    const size = Math.max(SPRITE * view.zoom, 34 * this.density);
    const onScreen = ([x, y]) => [(x - view.left) * view.zoom, (y - view.top) * view.zoom];
    const tags = [];
    for (const racer of racers) this.drawTrail(racer, tick, onScreen, size);
    for (const racer of racers) this.drawTag(racer, onScreen(racer.at(tick)), size, tags);
    const drawBody = (racer, when, opacity) => {
      const [x, y] = onScreen(racer.at(when));
      this.pen.globalAlpha = opacity;
      this.pen.drawImage(racer.sprite, x - size / 2, y - size / 2, size, size);
    };
    for (const racer of [...racers].reverse()) drawBody(racer, tick, player ? GHOSTLY : 1);
    if (player) drawBody(player, player.now, 1);
  }

  paintScenery(view) {
    const pen = this.backdrop;
    const zoom = this.height / 720;
    const sink = clamp(this.rows * TILE - view.top - this.height / view.zoom, 0, 1000);
    pen.fillStyle = SKY;
    pen.fillRect(0, 0, this.width, this.height);
    for (const [name, y, height, depth, top] of [
      ["hills.png", 0, 280, 0.08, 150],
      ["clouds.png", 0, 200, 0.14, 24],
      ["hills.png", 280, 440, 0.25, 281],
    ]) {
      const picture = this.art[name];
      const width = Math.ceil(picture.width * zoom);
      const shift = Math.round(view.left * depth * zoom) % width;
      for (let x = -((shift + width) % width); x < this.width; x += width) {
        const down = (top + sink * depth * 0.6) * zoom;
        pen.drawImage(picture, 0, y, picture.width, height, x, down, width, height * zoom);
      }
    }
  }

  paintTiles({ zoom, left, top }) {
    const atlas = this.art["grass.png"];
    const cell = atlas.width / 16;
    // From very far off, one tile stands for its neighbours.
    const stride = Math.ceil(3 / (TILE * zoom));
    // Whole pixels, or thin gaps would flicker between the tiles.
    const pixel = (index, origin) => Math.round(index * TILE * zoom) - Math.round(origin * zoom);
    for (let row = Math.floor(top / TILE); pixel(row, top) < this.height; row += stride) {
      for (let column = Math.floor(left / TILE); pixel(column, left) < this.width; column += stride) {
        const tile = this.world.cell(column, row);
        if (!tile) continue;
        const [x, y] = [pixel(column, left), pixel(row, top)];
        const [w, h] = [pixel(column + stride, left) - x, pixel(row + stride, top) - y];
        this.backdrop.drawImage(atlas, (tile % 16) * cell, (tile >> 4) * cell, cell, cell, x, y, w, h);
      }
    }
  }

  drawTrail(racer, tick, onScreen, size) {
    const pen = this.pen;
    pen.save();
    Object.assign(pen, { strokeStyle: racer.colour, lineWidth: size / 16, globalAlpha: 0.5 });
    pen.lineCap = pen.lineJoin = "round";
    pen.beginPath();
    for (let ago = 0; ago <= 24; ago++) pen.lineTo(...onScreen(racer.at(tick - ago)));
    pen.stroke();
    pen.restore();
  }

  /** A name, clear of the `tags` drawn so far. It waits at the edge for a racer out of sight. */
  drawTag(racer, [x, y], size, tags) {
    const pen = this.pen;
    const height = 19 * this.density;
    const arrow = x < 0 ? "← " : x > this.width ? "→ " : y < 0 ? "↑ " : y > this.height ? "↓ " : "";
    pen.font = `${13 * this.density}px ${FONT}`;
    const width = Math.min(pen.measureText(arrow + racer.name).width, 7 * height) + height * 0.6;
    const left = clamp(x - width / 2, 0, this.width - width);
    let top = clamp(y - size * 0.42 - height, 0, this.height - height);
    const away = top > this.height / 4 ? -1 : 1;
    const covers = (tag) =>
      left < tag.left + tag.width && tag.left < left + width && Math.abs(tag.top - top) < height;
    for (let tag; (tag = tags.find(covers)); ) top = tag.top + away * (height + 1);
    tags.push({ left, top, width });
    pen.fillStyle = "#1b1e2ecc";
    pen.fillRect(left, top, width, height);
    Object.assign(pen, { fillStyle: racer.colour, textAlign: "center", textBaseline: "middle" });
    pen.fillText(arrow + racer.name, left + width / 2, top + height * 0.55, 7 * height);
  }
}
