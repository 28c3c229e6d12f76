// A board as it first shows. What sorts, filters and explains it is in steering.js, which loads when it is wanted.

import { readBoardData } from "./board-data.js";
import { all } from "./elements.js";
import { startPinning } from "./pinning.js";
import { linkScores } from "./score-links.js";
import { homeState } from "./state.js";

/** @type {typeof import("./steering.js") | undefined} */
let steering;

/** @param {HTMLElement} board */
export function startBoard(board) {
  const data = readBoardData(board);
  if (!data) return;
  if (data.address) linkScores(data.table, data.entries);
  startPinning(board, data.table);

  /** @type {((target: Element) => void) | undefined} */
  let press;
  // With the script at hand this never waits, so a newly chosen track is drawn along with its tab.
  const steer = async () => {
    steering ??= await loadSteering(board);
    press ??= steering?.startSteering(board, data);
  };

  // Fields and buttons are heard from the start, so that nothing done while that loads is lost.
  board.addEventListener("input", ({ target }) => readField(/** @type {HTMLInputElement} */ (target)));
  board.addEventListener("click", async ({ target }) => {
    await steer();
    press?.(/** @type {Element} */ (target));
  });
  for (const type of ["pointerover", "focusin"]) board.addEventListener(type, steer);
  const sight = new IntersectionObserver((seen) => seen.some((own) => own.isIntersecting) && steer());
  for (const chart of all(board, ".pareto")) sight.observe(chart);

  const lacksChart = all(board, ".pareto-frame")[0]?.dataset.src;
  homeState.watch(({ track, scene, rows, columns, video, ...choices }) => {
    const differs = lacksChart || Object.values(choices).some((choice) => choice.length);
    if (differs && !board.closest("[hidden]")) steer();
  });
}

/** @param {HTMLElement} board */
async function loadSteering(board) {
  board.ariaBusy = "true";
  const loaded = await import("./steering.js").catch(() => undefined);
  board.querySelector(".steering-fault")?.toggleAttribute("hidden", Boolean(loaded));
  board.removeAttribute("aria-busy");
  return loaded;
}

/** @param {HTMLInputElement} field */
function readField({ name, value, checked }) {
  // A search is one step for Back, however many letters it takes.
  if (name === "text") homeState[homeState.read().find && value ? "replace" : "push"]({ find: value });
  if (name === "provider") homeState.push({ provider: value });
  if (name === "open") homeState.push({ weights: checked ? "open" : "" });
  if (name === "rank") homeState.push({ rank: value === "score" ? "" : value, order: "" });
}
