// Swaps in the parts of the page that have changed, and says whether they are up to date.
// See jumpstart/learner/feedback.py.
const root = document.documentElement;
const parts = (page) => [...page.querySelectorAll("[data-part]")];
// As written, so that a part which the reader has folded or unfolded does not count as changed.
const written = new Map(parts(document).map((part) => [part.id, part.innerHTML]));
const hintsGiven = (page) => Number(page.getElementById("main").dataset.hintsGiven);
let title = document.title, signal = null, heardAt = 0, polledAt = 0;

function load(name) {
  return new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = `${name}?${Date.now()}`;
    script.onload = script.onerror = (event) => {
      script.remove();
      resolve(event.type === "load");
    };
    document.head.append(script);
  });
}

function seeStamp(latest) {
  if (latest.beat !== signal?.beat) {
    // A beat that is seen to change is new, even if watch's clock is not the browser's, as in WSL.
    const justNow = signal && latest.beat && Date.now() - polledAt < LAPSE;
    heardAt = justNow ? Date.now() : Math.min(latest.beat * 1000, Date.now());
  }
  signal = latest;
}

function showPage(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const main = document.getElementById("main"), lesson = document.getElementById("lesson");
  const before = lesson.getBoundingClientRect().top;
  const newLesson = page.getElementById("lesson").innerHTML !== written.get("lesson");
  const newHint = hintsGiven(page) > hintsGiven(document);
  for (const part of parts(page)) {
    if (part.innerHTML === written.get(part.id)) continue;
    written.set(part.id, part.innerHTML);
    document.getElementById(part.id).replaceChildren(...part.childNodes);
  }
  for (const { name, value } of page.getElementById("main").attributes) main.setAttribute(name, value);
  title = page.title;
  root.dataset.stamp = page.documentElement.dataset.stamp;
  if (newLesson) scrollTo(0, 0);
  else if (before < 0) scrollBy(0, lesson.getBoundingClientRect().top - before);
  if (newHint) {
    document.getElementById("zoom").close();
    document.querySelector("#hints li:last-child")?.scrollIntoView({ block: "nearest" });
  }
}

function showState(behind) {
  const watched = Date.now() - heardAt < LAPSE;
  const state = !watched ? "unwatched" : signal.checking || behind ? "checking" : "current";
  const passed = "passed" in document.querySelector("#status time").dataset;
  root.dataset.state = state;
  document.title = (state === "checking" ? "Checking… " : state === "current" && passed ? "✓ " : "") + title;
}

async function poll() {
  await load("feedback-stamp.js");
  polledAt = Date.now();
  const changed = signal && signal.stamp !== root.dataset.stamp;
  showState(changed && !(await load("feedback-update.js")));
  setTimeout(poll, 250);
}

poll();
