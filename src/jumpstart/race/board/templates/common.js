// What all of a page's scripts use.
const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** One text in localStorage or sessionStorage. A browser may refuse those to a local file: it is then forgotten. */
function stored(storage, key) {
  const attempt = (use) => {
    try {
      return use(window[storage]);
    } catch {
      return null;
    }
  };
  return { read: () => attempt((it) => it.getItem(key)), write: (text) => attempt((it) => it.setItem(key, text)) };
}

const nickname = stored("localStorage", "jumpstart-nickname");
