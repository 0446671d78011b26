// Adds filters, arrow keys and a dialog. The page is complete without them.

const MOST_PRODUCTS_WITH_WORDS = 12;
const MOST_ON_A_NARROW_SCREEN = 2;
const narrowScreen = matchMedia("screen and (max-width: 40rem)");

/** Shows the cell that a link names in a dialog, which returns the focus when it closes. */
function setUpDialog(dialog) {
  const show = (hash) => {
    const cell = document.getElementById(hash.slice(1));
    if (!cell?.matches("#details article")) return false;
    dialog.querySelector("div").replaceChildren(...cell.cloneNode(true).children);
    if (!dialog.open) dialog.showModal();
    return true;
  };
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (link && show(link.hash)) event.preventDefault();
    if (event.target === dialog && isOutside(event, dialog)) dialog.close();
  });
  addEventListener("hashchange", () => show(location.hash) || dialog.close());
  show(location.hash);
}

/** Not every browser opens the folds around the target of a link, and none prints what is in them. */
function setUpFolds() {
  const reveal = () => {
    const target = document.getElementById(location.hash.slice(1));
    if (!target?.closest("details")) return;
    for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(target);
    target.scrollIntoView();
  };
  addEventListener("hashchange", reveal);
  addEventListener("beforeprint", () => {
    for (const fold of document.querySelectorAll("#audit details")) fold.open = true;
  });
  reveal();
}

function isOutside({ clientX: x, clientY: y }, element) {
  const box = element.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

const visibleRows = (map) => [...map.querySelectorAll("tbody:not([hidden]) tr:not([hidden])")];
const linkIn = (cell) => (cell && !cell.hidden ? cell.querySelector("a") : null);

/** The whole map is one stop for the Tab key. */
function setTabStop(map, stop) {
  for (const link of map.querySelectorAll("a:not([tabindex='-1'])")) link.tabIndex = -1;
  if (stop) stop.tabIndex = 0;
}

function setUpArrowKeys(map) {
  map.addEventListener("focusin", (event) => setTabStop(map, event.target));
  map.addEventListener("keydown", (event) => {
    const cell = event.target.closest("td");
    if (!cell || event.altKey) return;
    const row = [...cell.parentElement.cells].map(linkIn).filter(Boolean);
    const column = visibleRows(map)
      .map((other) => linkIn(other.cells[cell.cellIndex]))
      .filter(Boolean);
    const step = (links, by) => links[links.indexOf(event.target) + by] ?? event.target;
    const next = {
      ArrowLeft: step(row, -1),
      ArrowRight: step(row, 1),
      ArrowUp: step(column, -1),
      ArrowDown: step(column, 1),
      Home: row[0],
      End: row.at(-1),
    }[event.key];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

function applyFilters(map, form) {
  const { axis, changed, exposed, count } = form.elements;
  const ticked = new FormData(form).getAll("product");
  const columns = [...map.querySelectorAll("[data-product]")];
  const wanted = columns.map(({ dataset }) => ticked.includes(dataset.product));
  for (const row of map.querySelectorAll("tr:not(.group)")) {
    wanted.forEach((isWanted, i) => {
      row.cells[i + 1].hidden = !isWanted;
    });
  }
  const passes = (cell) =>
    !cell.hidden &&
    (!changed.checked || cell.matches(".changed")) &&
    (!exposed.checked || cell.matches(".exposed, .bad"));
  let shown = 0;
  for (const body of map.tBodies) {
    const rows = [...body.querySelectorAll("tr:not(.group)")];
    const isOnAxis = !axis.value || axis.value === body.dataset.axis;
    for (const row of rows) row.hidden = !isOnAxis || ![...row.querySelectorAll("td")].some(passes);
    const visible = rows.filter((row) => !row.hidden).length;
    body.hidden = visible === 0;
    shown += visible;
  }
  const products = wanted.filter(Boolean).length;
  const most = narrowScreen.matches ? MOST_ON_A_NARROW_SCREEN : MOST_PRODUCTS_WITH_WORDS;
  map.classList.toggle("dense", products > most);
  count.value = `Probes shown: ${shown}. Products shown: ${products}.`;
  const cells = visibleRows(map).flatMap((row) => [...row.cells]);
  setTabStop(map, cells.map(linkIn).find(Boolean));
}

function setUpFilters(map, form) {
  form.hidden = false;
  form.addEventListener("change", () => applyFilters(map, form));
  narrowScreen.addEventListener("change", () => applyFilters(map, form));
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const button of form.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      for (const box of form.querySelectorAll("[name=product]"))
        box.checked = button.name === "all";
      applyFilters(map, form);
    });
  }
  applyFilters(map, form);
}

setUpFolds();
const heatMap = document.getElementById("map");
if (heatMap) {
  setUpDialog(document.querySelector("dialog"));
  setUpArrowKeys(heatMap);
  setUpFilters(heatMap, document.getElementById("filters"));
}
