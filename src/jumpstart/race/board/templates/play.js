// Racing the ghosts, and saving the best finish as a run file.
const LONGEST_FRAME = 250; // milliseconds. A longer stall is not made up, or it would cost the try.
const CAMERA_EASING = 0.08;
const LOOK_AHEAD = 30; // updates

/** One go at the map, from the spawn at rest, as in race/attempt.py. */
class Attempt {
  constructor(world) {
    this.game = new Simulation(world);
    this.inputs = [];
    this.path = [world.rules.spawn];
    this.hasMoved = false;
  }

  get isLost() {
    return this.game.hasFallen || this.path.length > scene.most_updates;
  }

  /** The time, once it has finished. */
  get ticks() {
    return this.game.last;
  }

  step(keys) {
    const before = this.game.body;
    this.game.step(keys);
    this.hasMoved ||= keys !== "";
    // Waiting at the spawn, for however long, is not part of the run.
    if (!this.hasMoved && this.inputs.length && this.game.body.every((value, i) => value === before[i])) return;
    if (this.inputs.at(-1)?.[1] === keys) this.inputs.at(-1)[0] += 1;
    else this.inputs.push([1, keys]);
    this.path.push(this.game.body.slice(0, 2));
  }

  /** The finished attempt that some stored inputs make, if they do. */
  static recalled(world, text) {
    const attempt = new Attempt(world);
    for (const [updates, keys] of JSON.parse(text ?? "[]")) {
      for (let n = 0; n < updates; n++) attempt.step(keys);
    }
    return attempt.ticks === null ? null : attempt;
  }
}

class Race {
  constructor(world, art) {
    Object.assign(this, { world, sheet: art["player.png"], dialog: byId("race"), frame: null, rivals: [] });
    this.stage = new Stage(byId("track"), world, art);
    this.controls = new Controls(byId("pad"));
    this.player = new Racer({ name: "", hue: null }, this.sheet, []);
    // For this tab only: the next pupil at a shared computer must not inherit it.
    this.kept = stored("sessionStorage", `jumpstart-best-${scene.blank_run.rules}-${scene.blank_run.map.sha256}`);
    this.setBest(Attempt.recalled(world, this.kept.read()));
  }

  setBest(attempt) {
    this.best = attempt;
    byId("keep").hidden = !attempt;
    if (!attempt) return;
    const { ticks, path } = attempt;
    this.ownGhost = new Racer({ name: "your best", ticks, hue: 190 }, this.sheet, path.slice(-(ticks + 2)));
    byId("save").textContent = `Save ${formatTicks(ticks)}`;
    byId("saved").textContent = "";
  }

  /** A finish is compared with the first of `rivals`. */
  open(rivals) {
    this.rivals = rivals;
    this.dialog.showModal();
    this.stage.resize();
    this.restart();
  }

  restart() {
    this.attempt = new Attempt(this.world);
    this.ghosts = this.best ? [...this.rivals, this.ownGhost] : this.rivals;
    this.focus = this.focusBefore = this.world.rules.spawn;
    this.age = 0;
    if (this.state !== "racing") this.enter("racing");
  }

  /** The states are racing, paused, finished and closed. The style sheet shows what belongs to each. */
  enter(state) {
    this.state = this.dialog.dataset.state = state;
    cancelAnimationFrame(this.frame);
    this.controls.tapped.clear();
    if (state === "paused" || state === "closed") return this.controls.clear();
    // Not the nickname box: the keys that won the race are still down.
    byId(state === "racing" ? "track" : "result").focus();
    let [before, owed] = [null, 0];
    const frame = (now) => {
      this.frame = requestAnimationFrame(frame);
      owed += (Math.min(now - (before ?? now), LONGEST_FRAME) * scene.rate) / 1000;
      before = now;
      for (; owed >= 1 && this.state === state; owed--) this.update();
      this.draw(this.state === state ? owed : 0);
      if (state === "finished" && this.ghosts.every((ghost) => this.ghostTick > ghost.ticks + scene.rate)) {
        cancelAnimationFrame(this.frame);
      }
    };
    this.frame = requestAnimationFrame(frame);
  }

  pause() {
    if (this.state === "racing") this.enter("paused");
  }

  resume() {
    if (this.state === "paused") this.enter("racing");
  }

  update() {
    if (this.state === "finished") return void (this.age += 1);
    if (this.attempt.isLost) this.restart();
    this.attempt.step(this.controls.take());
    const [x, y, vx] = this.attempt.game.body;
    this.focusBefore = this.focus;
    this.focus = between(this.focus, [x + vx * LOOK_AHEAD, y], CAMERA_EASING);
    if (this.attempt.ticks !== null) this.finish();
  }

  /** Ghosts wait on the start line, leave it when the player does, and run on after the finish. */
  get ghostTick() {
    const { running, last } = this.attempt.game;
    return last === null ? (running ?? 0) : last + 1 + this.age;
  }

  /** `part` of the way from the update before the latest to the latest, for screens of any rate. */
  draw(part = 1) {
    const { attempt, player, stage } = this;
    const own = attempt.ticks === null ? part : 1;
    Object.assign(player, { path: attempt.path, now: attempt.path.length - 2 + own });
    const view = stage.around(between(this.focusBefore, this.focus, own), player.at(player.now), 3 * TILE);
    stage.draw(view, this.ghosts, this.ghostTick - 1 + part, player);
    byId("time").value = formatTicks(attempt.ticks ?? attempt.game.running ?? 0);
    byId("how").hidden = attempt.hasMoved;
  }

  finish() {
    const { attempt, best } = this;
    const isBest = !best || attempt.ticks < best.ticks;
    if (isBest) {
      this.setBest(attempt);
      this.kept.write(JSON.stringify(attempt.inputs));
    }
    this.showResult(attempt.ticks, !isBest ? `Your best is ${formatTicks(best.ticks)}.` : best ? "A new best!" : "");
  }

  /** The card of the best so far, for saving it after all. */
  showBest() {
    this.attempt = this.best;
    this.focus = this.focusBefore = this.best.path.at(-1);
    this.showResult(this.best.ticks, "This is your best.");
  }

  showResult(ticks, remark) {
    const [medal] = scene.medals.find(([, most]) => ticks <= most) ?? [];
    byId("final").textContent = formatTicks(ticks);
    byId("medal").className = medal ?? "";
    byId("medal").textContent = medal ? `${medal} medal` : "";
    byId("verdict").replaceChildren(...comparison(ticks, this.rivals[0]), remark);
    byId("nickname").value ||= nickname.read() ?? "";
    this.enter("finished");
  }

  save(player) {
    const { ticks, inputs } = this.best;
    const text = JSON.stringify({ ...scene.blank_run, player, ticks, inputs }) + "\n";
    const words = [scene.blank_run.map.name, String(ticks).padStart(5, "0"), player];
    const name = `${words.join("-").match(/[\p{L}\p{N}]+/gu).join("-")}.json`;
    const file = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href: file, download: name }).click();
    nickname.write(player);
    byId("saved").textContent = `Look for ${name} in your downloads. Hand it in, or send it to a friend.`;
  }
}

function comparison(ticks, rival) {
  if (!rival) return [];
  const name = element("bdi", rival.name);
  const gap = `${(Math.abs(ticks - rival.ticks) / scene.rate).toFixed(2)} s`;
  if (ticks === rival.ticks) return ["A tie with ", name, "! "];
  return ticks < rival.ticks ? ["You beat ", name, ` by ${gap}! `] : [`${gap} behind `, name, ". "];
}

function connectRace(race, replay) {
  const { dialog, controls } = race;
  const open = () => {
    replay.pause();
    race.open(replay.inOrder);
  };
  const pressed = (event) => {
    if (isSpokenFor(event)) return;
    const key = KEYS[event.code];
    const { top, bottom } = byId("stage").getBoundingClientRect();
    if (!dialog.open && (key === "L" || key === "R") && bottom > 0 && top < innerHeight) open();
    if (!dialog.open) return;
    dialog.classList.remove("touch");
    const onButton = event.target.matches("button");
    if (key) {
      if (race.state === "finished" && onButton && event.code === "Space") return;
      event.preventDefault();
      race.resume();
      controls.hold(event.code, key);
    } else if (event.code === "KeyR" || event.key.toLowerCase() === "r") {
      if (!event.repeat) race.restart();
    } else if (event.key === "Enter" && !onButton) {
      if (race.state === "finished") race.restart();
      else race.resume();
    }
  };
  addEventListener("keydown", pressed);
  addEventListener("blur", () => (race.pause(), controls.clear()));
  document.addEventListener("visibilitychange", () => document.hidden && race.pause());
  dialog.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerdown", (event) => event.pointerType === "touch" && dialog.classList.add("touch"));
  for (const id of ["pad", "track", "paused"]) byId(id).addEventListener("pointerdown", () => race.resume());
  dialog.addEventListener("close", () => dialog.open || race.enter("closed"));

  byId("join").addEventListener("click", open);
  byId("leave").addEventListener("click", () => dialog.close());
  byId("keep").addEventListener("click", () => race.showBest());
  for (const id of ["restart", "again"]) {
    byId(id).addEventListener("click", () => {
      race.restart();
      byId("track").focus();
    });
  }
  byId("result").addEventListener("submit", (event) => {
    event.preventDefault();
    race.save(byId("nickname").value.trim());
    byId("result").focus();
  });
  new ResizeObserver(() => {
    if (!dialog.open) return;
    race.stage.resize();
    race.draw();
  }).observe(race.stage.canvas);
  byId("join").disabled = false;
}
