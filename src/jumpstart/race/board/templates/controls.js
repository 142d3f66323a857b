// The keys and the touch buttons of a race. Keys go by their place, so W A S D suits any layout.
const KEYS = { ArrowLeft: "L", KeyA: "L", ArrowRight: "R", KeyD: "R", ArrowUp: "J", KeyW: "J", Space: "J" };

/** Whether a key press is somebody's typing, or a shortcut of the browser's. */
function isSpokenFor(event) {
  const typing = event.target.matches?.("select, input:not([type=checkbox])");
  return typing || event.ctrlKey || event.metaKey || event.altKey;
}

class Controls {
  constructor(pad) {
    this.buttons = [...pad.querySelectorAll("[data-key]")];
    /** L, R or J, by the key or the finger that is down. */
    this.held = new Map();
    this.tapped = new Set();
    const touch = (event) => this.hold(event.pointerId, this.under(event));
    pad.addEventListener("pointerdown", (event) => {
      pad.setPointerCapture(event.pointerId);
      touch(event);
    });
    pad.addEventListener("pointermove", (event) => this.held.has(event.pointerId) && touch(event));
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => this.release(event.pointerId));
    pad.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("keyup", (event) => this.release(event.code));
  }

  /** The nearest button, so that a thumb may slide from one to the next, or miss a little. */
  under({ clientX }) {
    const distance = (button) => {
      const { left, width } = button.getBoundingClientRect();
      return Math.abs(left + width / 2 - clientX);
    };
    return this.buttons.reduce((near, each) => (distance(each) < distance(near) ? each : near)).dataset.key;
  }

  hold(source, key) {
    if (this.held.get(source) === key) return;
    this.held.set(source, key);
    this.tapped.add(key);
    this.light();
  }

  release(source) {
    if (this.held.delete(source)) this.light();
  }

  clear() {
    this.held.clear();
    this.tapped.clear();
    this.light();
  }

  light() {
    const down = [...this.held.values()];
    for (const button of this.buttons) button.classList.toggle("down", down.includes(button.dataset.key));
  }

  /** The keys for one update. A tap that came and went since the last one still counts. */
  take() {
    const down = [...this.held.values(), ...this.tapped];
    this.tapped.clear();
    return [..."LRJ"].filter((key) => down.includes(key)).join("");
  }
}
