// Whatever the game changes in its own folder or the home folder lasts in the browser's storage.
function keepSaves(FS, folders, game) {
  // Pages that are opened from disk share one storage, so each has its place and its name in the key.
  const key = `jumpstart-saves:${JSON.stringify([location.pathname, ...game])}`;
  const FOLDER = true, DELETED = null;
  let hasWarned = false;

  function look(paths = folders, found = new Map()) {
    for (const path of paths) {
      const { mode, mtime, size, ino } = FS.lstat(path);
      if (FS.isFile(mode)) found.set(path, `${ino} ${size} ${Number(mtime)}`);
      if (!FS.isDir(mode)) continue;
      found.set(path, FOLDER);
      const names = FS.readdir(path).filter((name) => name !== "." && name !== "..");
      look(names.map((name) => `${path}/${name}`), found);
    }
    return found;
  }

  const stored = () => JSON.parse(localStorage.getItem(key)) ?? {};
  const asText = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

  function restore() {
    for (const [path, content] of Object.entries(stored())) {
      if (content === FOLDER) FS.mkdirTree(path);
      else if (content !== DELETED) writeFile(FS, path, Uint8Array.from(content, (letter) => letter.charCodeAt(0)));
      else if (FS.analyzePath(path).object?.isFolder === false) FS.unlink(path);
    }
  }

  function save() {
    const before = known;
    known = look();
    const changes = {};
    for (const path of before.keys()) if (!known.has(path)) changes[path] = DELETED;
    for (const [path, version] of known) {
      if (version !== before.get(path)) changes[path] = version === FOLDER ? FOLDER : asText(FS.readFile(path));
    }
    try {
      if (Object.keys(changes).length) localStorage.setItem(key, JSON.stringify({ ...stored(), ...changes }));
    } catch {
      if (!hasWarned) showNotice("This browser will not keep what the game saves. It lasts until you leave.");
      hasWarned = true;
    }
  }

  try {
    restore();
  } catch (error) {
    console.warn("The saved files could not be read.", error); // the game plays without them
  }
  let known = look();
  setInterval(save, 1000);
  for (const kind of ["pagehide", "visibilitychange"]) addEventListener(kind, save);
  return save;
}

function writeFile(FS, path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  if (!path.endsWith("/")) FS.writeFile(path, bytes);
}
