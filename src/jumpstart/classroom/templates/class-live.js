// Swaps in the parts of live.html that have changed. See jumpstart/classroom/live/page.py.
const root = document.documentElement;
let beat = null, heardAt = 0, polledAt = 0;

function hearBeat(latest) {
  if (latest.time !== beat?.time) {
    // One that is seen to change is new, even if the grader's clock is not the browser's.
    heardAt = beat && Date.now() - polledAt < LAPSE ? Date.now() : Math.min(latest.time * 1000, Date.now());
  }
  beat = latest;
}

function showPage(html) {
  const page = new DOMParser().parseFromString(html, "text/html"), top = scrollY;
  for (const part of page.querySelectorAll("[data-part]")) {
    document.getElementById(part.id).replaceChildren(...part.childNodes);
  }
  const [own, sent] = [document, page].map((each) => each.querySelector("[name=section]"));
  if (sent && own?.innerHTML !== sent.innerHTML) {
    sent.value = [...sent.options].some((each) => each.value === own?.value) ? own.value : "";
    own?.remove();
    document.querySelector(".filters output").before(sent);
  }
  root.dataset.stamp = page.documentElement.dataset.stamp;
  arrange(document.querySelector(".list"));
  scrollTo(scrollX, top);
}

const run = (name) => new Promise((done) => {
  const script = Object.assign(document.createElement("script"), { src: `${name}?${Date.now()}` });
  script.onload = script.onerror = () => done(script.remove());
  document.head.append(script);
});

function showState() {
  const isCurrent = beat && !beat.stopped && Date.now() - heardAt < LAPSE;
  const when = new Date(heardAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  root.dataset.state = isCurrent ? "current" : "stale";
  document.getElementById("heard").textContent = heardAt ? `It shows the class as of ${when}.` : "";
}

async function poll() {
  await run(BEAT);
  polledAt = Date.now();
  if (beat && beat.stamp !== root.dataset.stamp) await run(ROWS);
  showState();
  setTimeout(poll, 1000);
}

poll();
setInterval(showState, 5000); // a script on a network disk that has gone may never load
