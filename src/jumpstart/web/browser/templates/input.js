// Keys, the mouse and gamepads, as news for sdl2/events.py.
const input = (() => {
  // SDL's number for each button of the browser's standard gamepad. Its triggers are not buttons.
  const BUTTONS = [0, 1, 2, 3, 9, 10, null, null, 4, 6, 7, 8, 11, 12, 13, 14, 5];
  const BROWSERS_OWN = /^(Tab|F\d+)$/;
  const keysDown = new Map(), gamepads = new Map(), waiting = [];
  let gamepadsSeen = 0;

  const isPlaying = () => root.dataset.state === "playing" && !byId("about").open;
  const tell = (...news) => void waiting.push(news);

  function letGo(place) {
    if (keysDown.has(place)) tell("key", place, keysDown.get(place), false);
    keysDown.delete(place);
  }

  addEventListener("keydown", (event) => {
    const isShortcut = event.metaKey || ((event.ctrlKey || event.altKey) && event.key.length === 1);
    // A key that was held to the end of the game is not meant for "Play again".
    if (event.repeat && event.target === byId("again")) event.preventDefault();
    if (!isPlaying() || isShortcut || event.target.matches("nav button")) return;
    if (!BROWSERS_OWN.test(event.code)) event.preventDefault();
    if (!keysDown.has(event.code)) keysDown.set(event.code, event.key);
    tell("key", event.code, keysDown.get(event.code), true);
    if ([...event.key].length === 1) tell("text", event.key);
  });
  addEventListener("keyup", (event) => letGo(event.code));
  addEventListener("blur", () => [...keysDown.keys()].forEach(letGo));

  const { canvas, locate } = display;
  canvas.onpointermove = (event) => event.isPrimary && tell("move", ...locate(event));
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    tell("move", ...locate(event));
    tell("click", ...locate(event), event.button + 1, true);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) =>
    tell("click", ...locate(event), Math.max(event.button, 0) + 1, false);
  canvas.oncontextmenu = (event) => event.preventDefault();

  function compare(known, { buttons, axes }) {
    BUTTONS.forEach((button, at) => {
      const down = buttons[at]?.pressed ?? false;
      if (button !== null && down !== (known.buttons[at] ?? false)) tell("button", known.id, button, down);
      known.buttons[at] = down;
    });
    for (let axis = 0; axis < 4; axis++) {
      const value = Math.round((axes[axis] ?? 0) * 32767);
      if (value !== (known.axes[axis] ?? 0)) tell("axis", known.id, axis, value);
      known.axes[axis] = value;
    }
  }

  function pluggedIn() {
    try {
      return [...navigator.getGamepads()].filter((gamepad) => gamepad?.connected);
    } catch {
      return []; // a page that is inside another may not be allowed to ask
    }
  }

  function pollGamepads() {
    const present = pluggedIn();
    for (const [index, known] of gamepads) {
      if (present.some((gamepad) => gamepad.index === index)) continue;
      compare(known, { buttons: [], axes: [] });
      tell("unplugged", known.id);
      gamepads.delete(index);
    }
    for (const gamepad of present) {
      if (!gamepads.has(gamepad.index)) {
        gamepads.set(gamepad.index, { id: gamepadsSeen, buttons: [], axes: [] });
        tell("plugged", gamepadsSeen++);
      }
      compare(gamepads.get(gamepad.index), gamepad);
    }
  }

  function news() {
    pollGamepads();
    return waiting.splice(0);
  }

  return { tell, forPython: { news } };
})();
