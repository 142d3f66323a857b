// Buttons for fingers. sdl2/_page/buttons.py says which ones the game needs.
const touch = (() => {
  // Each arrow's angle, and its row and column in a cross.
  const ARROWS = { UP: [0, 1, 2], LEFT: [270, 2, 1], RIGHT: [90, 2, 3], DOWN: [180, 3, 2] };
  const SELDOM = /^(RESTART|PAUSE|BACK|NEXT|GO_ON|CHOOSE|RETURN|KEYPAD ENTER)$/;
  const MOST_UNDER_THUMB = 4;
  const fingers = new Map(), presses = new WeakMap();
  let held = new Set();

  const wayOf = (name) => name.split("_").at(-1);

  const labelOf = (name) => name[0] + name.slice(1).toLowerCase().replaceAll("_", " ");

  function button(name, key, arrow) {
    const made = document.createElement("div"), label = labelOf(name);
    Object.assign(made, { role: "button", ariaLabel: label, textContent: label });
    made.dataset.key = key;
    presses.set(made, [made]);
    if (arrow) {
      made.innerHTML = '<svg viewBox="0 0 10 10"><path d="M5 1l5 8H0z"/></svg>';
      made.firstChild.style.rotate = `${arrow[0]}deg`;
    }
    return made;
  }

  // Arrows make a cross, or a row if there are only left and right. Words go above them, in twos.
  function fill(pad, buttons) {
    const arrows = buttons.filter(([name]) => wayOf(name) in ARROWS);
    const isCross = arrows.some(([name]) => /UP|DOWN/.test(wayOf(name)));
    const words = buttons.filter((each) => !arrows.includes(each));
    const rows = Math.ceil(words.length / 2);
    pad.replaceChildren();
    words.forEach(([name, key], at) => {
      const column = pad.id === "right" && words.length + arrows.length > 1 ? 2 - (at % 2) : 1 + (at % 2);
      pad.appendChild(button(name, key)).style.gridArea = `${rows - (at >> 1)} / ${column}`;
    });
    const made = {};
    for (const [name, key] of arrows) {
      const arrow = ARROWS[wayOf(name)], [, row, column] = arrow;
      const place = isCross ? `${rows + row} / ${column}` : `${rows + 1} / ${Math.min(column, 2)}`;
      made[name] = pad.appendChild(button(name, key, arrow));
      made[name].style.gridArea = place;
    }
    // The corners of a cross press two arrows, so that one thumb can run and jump.
    for (const [upright, across] of [["UP", "LEFT"], ["UP", "RIGHT"], ["DOWN", "LEFT"], ["DOWN", "RIGHT"]]) {
      if (!made[upright] || !made[across]) continue;
      const corner = pad.appendChild(document.createElement("div"));
      corner.style.gridArea = `${rows + ARROWS[upright][1]} / ${ARROWS[across][2]}`;
      presses.set(corner, [made[upright], made[across]]);
    }
    // PULL_LEFT, PULL_UP and so on make a cross with "Pull" in its middle.
    const purpose = isCross && arrows[0][0].split("_").slice(0, -1).join("_");
    if (purpose) {
      const caption = pad.appendChild(document.createElement("span"));
      caption.textContent = labelOf(purpose);
      caption.style.gridArea = `${rows + 2} / 2`;
    }
    return isCross;
  }

  // One player steers with the left thumb and acts with the right. Two have a side each.
  function showButtons(json) {
    const players = JSON.parse(json).map(Object.entries);
    const left = [], right = [], extras = [];
    players.forEach((buttons, player) => {
      for (const each of buttons) {
        const side = (players.length > 1 ? player === 0 : each[0] in ARROWS) ? left : right;
        const isFull = side.length >= MOST_UNDER_THUMB && !(wayOf(each[0]) in ARROWS);
        (SELDOM.test(each[0]) || isFull || player > 1 ? extras : side).push(each);
      }
    });
    const crosses = [fill(byId("left"), left), fill(byId("right"), right)];
    byId("pads").classList.toggle("crowded", crosses.includes(true));
    byId("extras").replaceChildren(...extras.map(([name, key]) => button(name, key)));
  }

  function update() {
    const now = new Set([...fingers.values()].flat());
    for (const each of new Set([...held, ...now])) {
      if (now.has(each) === held.has(each)) continue;
      each.classList.toggle("held", now.has(each));
      input.tell("touch", Number(each.dataset.key), now.has(each));
    }
    held = now;
  }

  // A thumb may slide from one button to the next. Between them, it keeps the one that it had.
  function follow(event) {
    const under = presses.get(document.elementFromPoint(event.clientX, event.clientY)?.closest("div"));
    fingers.set(event.pointerId, under ?? fingers.get(event.pointerId) ?? []);
    update();
  }

  function lift(event) {
    fingers.delete(event.pointerId);
    update();
  }

  for (const area of [byId("pads"), byId("extras")]) {
    area.onpointerdown = follow;
    area.oncontextmenu = (event) => event.preventDefault();
    // Or an iPhone takes quick taps for a zoom.
    area.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  }
  addEventListener("pointermove", (event) => fingers.has(event.pointerId) && follow(event));
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);

  // The buttons are there for whoever touches the screen, and make way for a keyboard.
  root.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerdown", (event) => event.pointerType === "touch" && root.classList.add("touch"));
  addEventListener("keydown", (event) => event.code && root.classList.remove("touch"));

  return { forPython: { showButtons } };
})();
