// What covers the game: the loading bar, the ending and the notices. This runs before the rest has arrived.
"use strict";
const byId = (id) => document.getElementById(id);
const root = document.documentElement;
const HEADLINES = {
  ended: "Thanks for playing!",
  crashed: "The game stopped with an error",
  unplayable: "This game cannot play here",
};
let hasArrived = false;

// A transition of a transform keeps moving while Python's start keeps the page busy.
function showProgress(share, doing, seconds = 0.2) {
  const bar = byId("bar");
  bar.setAttribute("aria-valuenow", Math.round(share * 100));
  bar.firstChild.style.transition = `transform ${seconds}s cubic-bezier(0.1, 0.7, 0.3, 1)`;
  bar.firstChild.style.transform = `scaleX(${share})`;
  byId("doing").textContent = doing;
}

function showState(state) {
  root.dataset.state = state;
  byId("loading").hidden = true;
}

function showEnding(kind, message = "", place = "", code = "", details = "") {
  const texts = { headline: HEADLINES[kind], message, place, code, details };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  showState(kind);
  byId("ending").hidden = false;
  byId("again").hidden = kind === "unplayable";
  byId("again").focus();
}

function showNotice(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: false });
  setTimeout(() => (byId("notice").hidden = true), 8000);
}

byId("again").onclick = () => location.reload();
byId("about-button").onclick = () => byId("about").showModal();
byId("about").onclose = () => document.activeElement.blur();
byId("enlarge").hidden = !document.fullscreenEnabled;
byId("enlarge").onclick = () => {
  byId("enlarge").blur();
  if (document.fullscreenElement) document.exitFullscreen();
  else root.requestFullscreen();
};
addEventListener("DOMContentLoaded", () => {
  if (!hasArrived) showEnding("unplayable", "Only a part of this file has arrived. Fetch it again.");
});
