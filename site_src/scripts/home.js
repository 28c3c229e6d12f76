import "./ui/page.js";
import { startBoard } from "./home/board.js";
import { startLatexLink } from "./home/copy-latex.js";
import { all } from "./home/elements.js";
import { startDisclosure, startFold } from "./home/fold.js";
import { startScenes } from "./home/scenes.js";
import { homeState } from "./home/state.js";
import { startTracks } from "./home/tracks.js";
import { copyOnClick } from "./shared/copy.js";

// Each part watches the state, in this order: a board draws only once its tab has brought it into sight.
startTracks();
all(document, ".board").forEach(startBoard);
all(document, ".fold").forEach(startFold);
all(document, "details[data-name]").forEach(startDisclosure);
startScenes();
for (const button of all(document, "[data-copy]")) {
  const source = document.getElementById(button.dataset.copy ?? "");
  if (source) copyOnClick(button, source);
}
all(document, '[download$=".tex"]').forEach(startLatexLink);

// Back from another page, the Hub's address still names that one. A query with `page` is on its way there.
addEventListener("pageshow", () => new URLSearchParams(location.search).has("page") || homeState.record({}));
