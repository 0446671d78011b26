// Compares two products by their differences, from the cells of the map. `#compare=a,b` links to it.

const COMPARISON_LINK = "#compare=";
const TRAITS_NAMED = 6;

/** Children that are strings become text, never markup. */
function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const hasVerdict = (cell) => "verdict" in cell.dataset;

function traitsOnlyIn(cell, other) {
  const traitsOf = ({ dataset }) => JSON.parse(dataset.traits);
  const theirs = new Set(traitsOf(other));
  return traitsOf(cell).filter((trait) => !theirs.has(trait));
}

/** Two cells are the same only if both have a verdict. */
function relationOf([a, b]) {
  if (!hasVerdict(a) && !hasVerdict(b)) return "neither";
  if (!hasVerdict(a) || !hasVerdict(b)) return "one";
  const differs =
    a.dataset.verdict !== b.dataset.verdict ||
    traitsOnlyIn(a, b).length > 0 ||
    traitsOnlyIn(b, a).length > 0;
  return differs ? "different" : "same";
}

function listTraits(traits) {
  const named = traits.slice(0, TRAITS_NAMED).join(", ");
  const list = element("div", { className: "traits" }, `Only here: ${named}`);
  const rest = traits.slice(TRAITS_NAMED);
  if (rest.length > 0) {
    const summary = element("summary", {}, `and ${rest.length} more`);
    list.append(element("details", {}, summary, rest.join(", ")));
  }
  return list;
}

/** Where the verdicts are equal, the copy says what else differs. */
function comparedCell(cell, other) {
  const copy = element("td", { className: cell.className }, ...cell.cloneNode(true).childNodes);
  copy.querySelector("a")?.removeAttribute("tabindex");
  if (!hasVerdict(cell) || cell.dataset.verdict !== other.dataset.verdict) return copy;
  const words = cell.querySelector(".word").textContent;
  const traits = traitsOnlyIn(cell, other).filter((trait) => trait !== words);
  if (traits.length > 0) copy.append(listTraits(traits));
  return copy;
}

function comparedGroup(title, rows) {
  if (rows.length === 0) return [];
  const heading = element("th", { scope: "rowgroup", colSpan: 3 }, title);
  const lines = rows.map(({ axis, probe, cells: [a, b] }) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, element("small", {}, `${axis}.`), probe),
      comparedCell(a, b),
      comparedCell(b, a),
    ),
  );
  return [element("tbody", {}, element("tr", { className: "group" }, heading), ...lines)];
}

function comparedTable(products, groups) {
  const titles = ["Probe", ...products].map((title) => element("th", { scope: "col" }, title));
  const head = element("thead", {}, element("tr", {}, ...titles));
  return element("table", { className: "compared" }, head, ...groups);
}

/** Each probe for which either product has a cell, as { axis, probe, cells, relation }. */
function pairRows(map, products) {
  const headers = [...map.tHead.rows[0].cells];
  const columns = products.map((id) => headers.findIndex(({ dataset }) => dataset.product === id));
  return [...map.querySelectorAll("tbody tr:not(.group)")]
    .map((row) => {
      const cells = columns.map((column) => row.cells[column]);
      const { axis } = row.parentElement.dataset;
      return { axis, probe: row.cells[0].textContent, cells, relation: relationOf(cells) };
    })
    .filter(({ cells }) => cells.some((cell) => cell.querySelector("a")));
}

function showComparison(map, products, tally, place) {
  const rows = pairRows(map, products);
  const [different, one, neither, same] = ["different", "one", "neither", "same"].map((relation) =>
    rows.filter((row) => row.relation === relation),
  );
  const exposed = same.filter(({ cells }) => cells.some((cell) => cell.matches(".exposed, .bad")));
  tally.textContent =
    `Rows that differ: ${different.length}. Hidden as the same: ${same.length}, with ` +
    `${counted(exposed.length, "exposure")} among them. Without a verdict for one product: ` +
    `${one.length}, and for both: ${neither.length}.`;
  const groups = [
    ...comparedGroup("Different", different),
    ...comparedGroup("No verdict for one of them, so not known to be the same", one),
  ];
  if (groups.length > 0) place.append(comparedTable(products, groups));
  if (neither.length === 0) return;
  const summary = `${counted(neither.length, "row")} where neither has a verdict, which is not a pass`;
  const table = comparedTable(products, comparedGroup("No verdict", neither));
  place.append(element("details", {}, element("summary", {}, summary), table));
}

function setUpComparison(map, form) {
  const choices = [form.elements.first, form.elements.second];
  const tally = document.getElementById("tally");
  const place = document.getElementById("differences");
  const update = () => {
    const products = choices.map(({ value }) => value);
    place.replaceChildren();
    if (products.includes("") || products[0] === products[1]) {
      tally.textContent = "Choose two products to see only the rows in which they differ.";
      return "#compare";
    }
    showComparison(map, products, tally, place);
    return COMPARISON_LINK + products.map(encodeURIComponent).join(",");
  };
  const follow = () => {
    if (!location.hash.startsWith(COMPARISON_LINK)) return;
    const products = new URLSearchParams(location.hash.slice(1)).get("compare").split(",");
    choices.forEach((choice, i) => {
      choice.value = products[i]?.trim() ?? "";
    });
    update();
    if (products.length !== 2 || choices.some(({ value }) => value === "")) {
      place.replaceChildren();
      tally.textContent = `The link must name two products of this run, and it names: ${products.join(", ")}.`;
    }
    form.closest("section").scrollIntoView();
  };
  form.hidden = false;
  form.addEventListener("change", () => history.replaceState(null, "", update()));
  addEventListener("hashchange", follow);
  update();
  follow();
}

const pair = document.getElementById("pair");
if (pair && document.getElementById("map")) setUpComparison(document.getElementById("map"), pair);
