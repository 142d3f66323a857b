// Sorts and filters the table in each .list, and stacks its cells where it would be cut off.
// A cell sorts by its data-value, or else by its text. Blank ones come last either way.
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const valueOf = (cell) => cell.dataset.value ?? cell.textContent.trim();

function sortRows(list) {
  const body = list.querySelector("tbody"), heading = list.querySelector("th[aria-sort]");
  const sign = heading?.getAttribute("aria-sort") === "descending" ? -1 : 1;
  const compare = heading?.classList.contains("n") ? (a, b) => a - b : collator.compare;
  const rows = [...body.rows].map((row) => [row, heading ? valueOf(row.cells[heading.cellIndex]) : ""]);
  rows.sort(([one, a], [other, b]) =>
    (a && b ? sign * compare(a, b) : !a - !b) || one.dataset.order - other.dataset.order);
  if (rows.some(([row], place) => row !== body.rows[place])) body.append(...rows.map(([row]) => row));
}

function filterRows(list) {
  const wanted = (name) => list.querySelector(`.filters [name=${name}]`)?.value ?? "";
  const words = plain(wanted("name")).split(/[\s,]+/), section = wanted("section"), tag = wanted("tag");
  const rows = [...list.querySelector("tbody").rows];
  for (const row of rows) {
    const name = plain(row.dataset.name);
    row.hidden = !words.every((word) => name.includes(word))
      || (section !== "" && section !== `=${row.dataset.section}`)
      || (tag !== "" && !row.dataset.tags.split(",").includes(tag));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  list.querySelector("output").value = shown < rows.length ? `${shown} of ${rows.length}` : "";
}

function fit(list) {
  const top = scrollY;
  list.classList.remove("stacked");
  const isCut = list.querySelector("table").offsetWidth > list.clientWidth + 1;
  list.classList.toggle("stacked", isCut);
  if (scrollY !== top) scrollTo(scrollX, top);
}

function arrange(list) {
  sortRows(list);
  filterRows(list);
  fit(list);
}

// A third click on a heading brings back the order in which the page came.
function turn(list, heading) {
  const ways = heading.dataset.first === "descending" ? ["descending", "ascending"] : ["ascending", "descending"];
  const next = ways[ways.indexOf(heading.getAttribute("aria-sort")) + 1];
  list.querySelector("th[aria-sort]")?.removeAttribute("aria-sort");
  if (next) heading.setAttribute("aria-sort", next);
  arrange(list);
}

for (const list of document.querySelectorAll(".list")) {
  list.addEventListener("input", () => arrange(list));
  for (const button of list.querySelectorAll("th button")) {
    button.addEventListener("click", () => turn(list, button.parentElement));
  }
  for (const event of ["pageshow", "resize"]) addEventListener(event, () => arrange(list));
  arrange(list);
}
