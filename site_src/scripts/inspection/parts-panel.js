// The list of parts, residues and atoms: find, select, hide and isolate.
import { counted, element, refill } from "../shared/elements.js";
import { button, section } from "./fields.js";

/** @import { Entry } from "./catalogue.js" */
/** @import { Inspector } from "./inspector.js" */

const LISTED_AT_ONCE = 150;

/** @param {Inspector} inspector */
export function partsPanel(inspector) {
  const search = element("input", { type: "search", class: "field" });
  const list = element("ul", { class: "inspector-list" });
  const count = element("p", { class: "muted" });
  let listed = LISTED_AT_ONCE;
  /** @type {Entry[]} */
  let matches = [];
  /** @type {string | undefined} */
  let latest;

  /** With nothing selected, the buttons act on what the search has found. */
  const chosenParts = () =>
    inspector.selection.length || !search.value
      ? inspector.state.selected
      : matches.flatMap(({ parts }) => parts);
  const hideAlso = (/** @type {string[]} */ parts) => [...new Set([...inspector.state.hidden, ...parts])];
  const hide = button("Hide", () => inspector.select([], { hidden: hideAlso(chosenParts()) }));
  const isolate = button("Isolate", () => {
    const kept = new Set(chosenParts());
    inspector.select([], { hidden: inspector.catalogue.parts.filter((name) => !kept.has(name)) });
  });
  const showAll = button("Show all", () => inspector.select([], { hidden: [] }));

  function draw() {
    const { selection, state } = inspector;
    const [hidden, selected] = [new Set(state.hidden), new Set(selection)];
    const first = matches.slice(0, listed);
    // What is selected is always listed, wherever it comes and whatever is searched for.
    const others = selection.filter((entry) => !first.includes(entry));
    const rows = [...others, ...first].map((entry) => row(entry, selected.has(entry), hidden, inspector));
    const showMore = () => {
      listed += LISTED_AT_ONCE;
      draw();
    };
    const more = element(
      "button",
      { type: "button", class: "more", "data-key": "\tmore", onclick: showMore },
      "Show more",
    );
    const { scrollTop } = list;
    refill(list, rows, matches.length > listed && element("li", {}, more));
    list.scrollTop = scrollTop;
    count.textContent = `${tally(matches)}; ${selection.length} selected`;
    hide.disabled = isolate.disabled = !chosenParts().length;

    const newest = selection.at(-1);
    if (newest && newest.name !== latest) scrollTo(list, rows[[...others, ...first].indexOf(newest)]);
    latest = newest?.name;
  }

  function find() {
    const label = inspector.catalogue.hasAtoms ? "Find parts, residues or atoms" : "Find parts";
    search.placeholder = search.ariaLabel = label;
    matches = inspector.catalogue.find(search.value);
    listed = LISTED_AT_ONCE;
    list.scrollTop = 0;
    draw();
  }
  search.addEventListener("input", find);
  inspector.addEventListener("catalogue", find);
  inspector.addEventListener("change", draw);
  find();

  const actions = element("div", { class: "inspector-row" }, hide, isolate, showAll);
  return section("Parts", search, list, count, actions);
}

/** @param {Entry} entry @param {boolean} isSelected @param {Set<string>} hidden @param {Inspector} inspector */
function row(entry, isSelected, hidden, inspector) {
  const isHidden = entry.parts.length > 0 && entry.parts.every((name) => hidden.has(name));
  const attributes = { type: "button", "data-key": entry.name, "aria-pressed": String(isSelected) };
  const onclick = () => inspector.choose(entry);
  const face = [entry.name, isHidden && element("i", {}, " hidden")];
  return element("li", {}, element("button", { ...attributes, onclick }, face));
}

/** Such as "4 parts, 801 residues, 4,779 atoms". @param {Entry[]} entries */
function tally(entries) {
  const counts = { part: 0, residue: 0, atom: 0 };
  for (const { kind } of entries) counts[kind]++;
  const found = Object.entries(counts).filter(([, count]) => count);
  return found.map(([kind, count]) => counted(count, kind)).join(", ") || "Nothing found";
}

/** Moves the list alone: `scrollIntoView` would also take a phone's screen away from the scene.
 * @param {HTMLElement} list @param {HTMLElement} item */
function scrollTo(list, item) {
  const top = item.offsetTop - list.scrollTop;
  if (top < 0 || top + item.offsetHeight > list.clientHeight) {
    list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
  }
}
