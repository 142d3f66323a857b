// Marks the reader's own rows, and remembers their nickname from page to page.
const finder = byId("me");
const plainName = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toUpperCase().toLowerCase();

/** What to say about the nickname in the box, given the player who has it and their rows. */
function finding(player, rows) {
  if (!finder.value.trim()) return "";
  if (player === undefined) return `Nobody on this board is called “${finder.value.trim()}”.`;
  return rows.find((row) => row.dataset.standing)?.dataset.standing ?? `${player} ${finder.dataset.absent}`;
}

function findMe() {
  const players = [...finder.list.options].map((option) => option.value);
  const player = players.find((name) => plainName(name) === plainName(finder.value));
  const rows = [...document.querySelectorAll("[data-player]")];
  for (const row of rows) row.classList.toggle("me", row.dataset.player === player);
  byId("found").textContent = finding(player, rows.filter((row) => row.dataset.player === player));
  document.dispatchEvent(new Event("found"));
}

function recallMe() {
  finder.value = nickname.read() ?? finder.value;
  findMe();
}

recallMe();
addEventListener("pageshow", recallMe); // it may have been changed on the page that Back has left
finder.addEventListener("input", () => {
  nickname.write(finder.value);
  findMe();
});
finder.addEventListener("keydown", (event) => {
  if (event.key === "Enter") document.querySelector("tr.me")?.scrollIntoView({ block: "center" });
});
