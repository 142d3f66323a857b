// The clock and the controls of a replay.
const PAUSE_ON_THE_LINE = 0.8 * scene.rate;

class Replay {
  constructor(stage, racers) {
    Object.assign(this, { stage, racers, tick: 0, frame: null, isHeld: false, ranOut: false });
    this.cast(racers.find((racer) => racer.shown));
  }

  /** Those who are shown, with the one whom the camera follows first. */
  get inOrder() {
    return this.star ? [this.star, ...this.shown.filter((racer) => racer !== this.star)] : this.shown;
  }

  /** Take in a change of who is shown. The camera follows `star`, or the fastest if they are not. */
  cast(star) {
    this.shown = this.racers.filter((racer) => racer.shown).sort((a, b) => a.ticks - b.ticks);
    this.end = (this.shown.at(-1)?.ticks ?? 0) + 1;
    byId("scrub").max = this.end;
    const follow = (racer) => new Option(`Follow ${racer.name}`, this.racers.indexOf(racer));
    byId("camera").replaceChildren(...this.shown.map(follow), new Option("Whole map", "all"));
    byId("finishers").replaceChildren();
    this.aim(star && !star.shown ? this.shown[0] : star);
  }

  /** With no `star`, the whole map is in view. */
  aim(star) {
    this.star = star;
    const { spawn } = scene.rules;
    this.overview = star ? null : this.shown.length ? this.stage.overview(this.shown) : this.stage.around(spawn, spawn);
    byId("camera").value = star ? this.racers.indexOf(star) : "all";
    this.seek(this.tick);
  }

  seek(tick) {
    this.tick = Math.min(tick, this.end);
    const now = Math.max(this.tick, 0);
    const { star, shown, stage } = this;
    stage.draw(this.overview ?? stage.closeUp(star, now), this.inOrder, now);
    byId("scrub").value = now;
    byId("clock").value = formatTicks(Math.min(Math.floor(now), this.end - 1));
    this.listFinishers(shown.filter((racer) => now >= racer.ticks + 1));
    const isPlaying = this.frame !== null;
    if (!isPlaying || this.tick === this.end) this.pause(isPlaying || this.ranOut);
  }

  /** It plays on from there, unless the reader has paused it. */
  scrub(tick) {
    this.seek(tick);
    if (this.ranOut && tick < this.end) this.play();
  }

  listFinishers(finished) {
    if (finished.length === byId("finishers").children.length) return;
    const lines = finished.map((racer) => {
      const line = document.createElement("li");
      line.append(element("b", racer.rank ?? "–"), element("bdi", racer.name), element("span", formatTicks(racer.ticks)));
      line.style.color = racer.colour;
      return line;
    });
    byId("finishers").replaceChildren(...lines);
  }

  play() {
    if (this.tick <= 0 || this.tick === this.end) this.tick = -PAUSE_ON_THE_LINE;
    this.ranOut = false;
    let before = null;
    const step = (now) => {
      // A tab that was hidden carries on from where it was.
      const seconds = Math.min((now - (before ?? now)) / 1000, 0.25);
      const speed = this.isHeld ? 0 : this.tick < 0 ? 1 : Number(byId("speed").value);
      before = now;
      this.frame = requestAnimationFrame(step);
      this.seek(this.tick + seconds * scene.rate * speed);
    };
    this.frame = requestAnimationFrame(step);
    byId("play").textContent = "Pause";
  }

  pause(ranOut = false) {
    this.ranOut = ranOut;
    cancelAnimationFrame(this.frame);
    this.frame = null;
    byId("play").textContent = this.tick === this.end ? "Again" : "Play";
  }

  toggle() {
    if (this.frame === null) this.play();
    else this.pause();
  }
}

function connectReplay(replay) {
  const { racers, stage } = replay;
  new ResizeObserver(() => {
    stage.resize();
    replay.aim(replay.star);
  }).observe(stage.canvas);
  if (!racers.length) return;

  for (const id of ["play", "stage"]) byId(id).addEventListener("click", () => replay.toggle());
  byId("scrub").addEventListener("input", ({ target }) => replay.scrub(target.valueAsNumber));
  byId("scrub").addEventListener("pointerdown", () => (replay.isHeld = true));
  for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, () => (replay.isHeld = false));
  byId("camera").addEventListener("change", ({ target }) => replay.aim(racers[target.value]));
  connectTicks(replay);
}

/** The Watch ticks only ever show who is in the race. The page tells browsers not to restore them. */
function connectTicks(replay) {
  const { racers } = replay;
  const boxes = [...document.querySelectorAll("[data-racer]")];
  const recast = (star) => {
    if (!racers.some((racer) => racer.shown)) racers[0].shown = true;
    for (const box of boxes) box.checked = racers[box.dataset.racer].shown;
    replay.cast(star);
  };
  let me, guest; // the reader's own run, and the same if only their nickname put it in the race
  for (const box of boxes) {
    const racer = racers[box.dataset.racer];
    box.style.accentColor = racer.colour;
    box.addEventListener("change", () => {
      racer.shown = box.checked || replay.shown.length === 1;
      if (racer === guest) guest = undefined;
      recast(racer.shown && replay.star ? racer : replay.star);
    });
  }
  const followMe = () => {
    const found = racers[document.querySelector(".me [data-racer]")?.dataset.racer];
    if (found === me) return;
    if (guest) guest.shown = false;
    [me, guest] = [found, found?.shown ? undefined : found];
    if (me) me.shown = true;
    recast(me ?? racers[0]);
  };
  recast(replay.star);
  followMe();
  document.addEventListener("found", followMe);
}
