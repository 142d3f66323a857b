// The standard rules, as in rules/simulation.py. A property test holds the two equal to the last bit.
class World {
  constructor({ width, height, tiles, rules }) {
    Object.assign(this, { columns: width, rows: height, rules });
    this.tiles = new Uint8Array(width * height);
    for (let i = 0, at = 0; i < tiles.length; i += 2) this.tiles.fill(tiles[i], at, (at += tiles[i + 1]));
  }

  /** Edge tiles go on for ever. */
  cell(column, row) {
    return this.tiles[clamp(row, 0, this.rows - 1) * this.columns + clamp(column, 0, this.columns - 1)];
  }

  tileAt(x, y) {
    return this.cell(Math.floor(x / this.rules.tile), Math.floor(y / this.rules.tile));
  }

  solid(column, row) {
    return !this.rules.open.includes(this.cell(column, row));
  }

  /** The first and the last column, or row, that the player's box covers. */
  span(centre) {
    const { tile, half } = this.rules;
    return [Math.floor((centre - half) / tile), Math.ceil((centre + half) / tile) - 1];
  }

  grounded(x, y) {
    const row = Math.floor((y + this.rules.half + 1) / this.rules.tile);
    return this.span(x).some((column) => this.solid(column, row));
  }

  /** The place and the speed after a move along one axis, which stops flush against a blocked cell. */
  slide(at, by, isBlocked) {
    const { tile, half } = this.rules;
    const [way, side] = by > 0 ? [1, 1] : [-1, 0];
    const last = this.span(at + by)[side];
    for (let cell = this.span(at)[side] + way; cell * way <= last * way; cell += way) {
      if (isBlocked(cell)) return [by > 0 ? cell * tile - half : (cell + 1) * tile + half, 0];
    }
    return [at + by, by];
  }

  advance([x, y, vx, vy], direction, jump) {
    const { physics } = this.rules;
    const ground = this.grounded(x, y);
    if (ground) vx = physics.ground_friction * vx + physics.ground_acceleration * direction;
    else vx = physics.air_friction * vx + physics.air_acceleration * direction;
    vx = clamp(vx, -physics.max_speed, physics.max_speed);
    vy = (jump && ground ? -physics.jump_speed : vy) + physics.gravity;
    [x, vx] = this.slide(x, vx, (column) => this.span(y).some((row) => this.solid(column, row)));
    [y, vy] = this.slide(y, vy, (row) => this.span(x).some((column) => this.solid(column, row)));
    return [x, y, vx, vy];
  }
}

/** The player, the restart rule and the stopwatch. A time is null until there is one. */
class Simulation {
  constructor(world) {
    this.world = world;
    this.respawn();
  }

  respawn() {
    this.body = [...this.world.rules.spawn, 0, 0];
    this.running = this.last = null;
  }

  get hasFallen() {
    return this.body[1] > this.world.rules.void;
  }

  /** One update. `keys` holds L, R and J for left, right and jump. */
  step(keys, restart = false) {
    const { world } = this;
    if (restart || this.hasFallen) this.respawn();
    this.body = world.advance(this.body, keys.includes("R") - keys.includes("L"), keys.includes("J"));

    const tile = world.tileAt(...this.body);
    if (tile === world.rules.start) this.running = 0;
    else if (this.running === null) return;
    else if (tile === world.rules.finish) [this.running, this.last] = [null, this.running];
    else this.running += 1;
  }
}
