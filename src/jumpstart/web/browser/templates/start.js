// Unpacks the page, starts Python and plays the game.
const GAME = "/game", HOME = "/home/player", LIBRARY = "/stand-in";
const contents = JSON.parse(byId("contents").textContent);

function decode(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const letters = atob(text), bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

function unpack(part, type = "application/octet-stream") {
  const pieces = [...document.querySelectorAll(`[data-part="${part}"]`)];
  const packed = new Blob(pieces.map((piece) => (piece.remove(), decode(piece.textContent))));
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
}

// The files of a part lie end to end, in the order of their list.
async function unpackFiles(part) {
  const bytes = new Uint8Array(await unpack(part).arrayBuffer());
  let at = 0;
  return new Map(contents.files[part].map(([name, size]) => [name, bytes.subarray(at, (at += size))]));
}

async function startPython() {
  // A page that is opened from disk may fetch nothing, so Pyodide is answered from the page itself.
  const indexURL = "https://pyodide.invalid/";
  const answers = new Map([
    [`${indexURL}pyodide.asm.wasm`, unpack("pyodide.asm.wasm", "application/wasm")],
    [`${indexURL}python_stdlib.zip`, unpack("python_stdlib.zip")],
  ]);
  window.fetch = async (address) => answers.get(String(address)) ?? Response.error();
  const module = async (part) => import(URL.createObjectURL(await unpack(part, "text/javascript").blob()));
  const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents] = await Promise.all([
    module("pyodide.mjs"),
    module("pyodide.asm.mjs"),
    unpack("pyodide-lock.json").text(),
  ]);
  const env = { HOME, USER: "player", LOGNAME: "player", PYTHONDONTWRITEBYTECODE: "1" };
  const python = await loadPyodide({ indexURL, createPyodideModule, lockFileContents, env });
  performance.mark("python");
  return python;
}

async function unpackGame() {
  const [game, pixels] = await Promise.all([unpackFiles("game"), unpackFiles("pixels")]);
  await Promise.all([...game].map(([name, bytes]) => pictures.prepare(`${GAME}/${name}`, bytes, pixels.get(name))));
  return game;
}

// A hidden page has no frames, so a game that is out of sight waits.
const nextFrame = () => new Promise((done) => requestAnimationFrame(() => done()));
const after = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000)).then(() => document.hidden && nextFrame());

async function start() {
  showProgress(0.97, "Starting Python…", 8);
  const [python, game, library] = await Promise.all([startPython(), unpackGame(), unpackFiles("library")]);
  window.python = python; // for the browser's console
  for (const [name, bytes] of game) writeFile(python.FS, `${GAME}/${name}`, bytes);
  for (const [name, bytes] of library) writeFile(python.FS, `${LIBRARY}/${name}`, bytes);
  const save = keepSaves(python.FS, [GAME, HOME], [contents.title, contents.entry]);

  const page = { nextFrame, after, showNotice, setTitle: (title) => void (document.title = title) };
  for (const part of [display, pictures, input, touch, sound]) Object.assign(page, part.forPython);
  python.pyimport("sys").path.append(LIBRARY);
  const ending = await python.pyimport("sdl2._page.running").play(page, contents.entry);
  sound.stop();
  save();
  showEnding(...ending);
}

hasArrived = true;
if (window.WebAssembly && window.DecompressionStream) {
  start().catch((error) => showEnding("unplayable", `Python could not run in this browser. Try a recent Chrome, Edge or Firefox.\n${error}`));
} else {
  showEnding("unplayable", "This browser is too old to run Python, or has WebAssembly switched off. Try another.");
}
