// models.html: the list of models or, under ?id=, one model's page.

import { entries, startDirectory } from "./models/directory.js";
import { modelHeading } from "./models/heading.js";
import { absences, trackSection } from "./models/track.js";
import { refill } from "./shared/elements.js";
import { loadItem, loadJson, readSettings } from "./shared/files.js";
import { showState } from "./shared/frame.js";
import { pageState } from "./shared/page-state.js";

/** @import {ModelsSettings, Standing, TrackOutline} from "./types/site-models-data.js" */

/** @type {ModelsSettings} */
const settings = readSettings();
const view = /** @type {HTMLElement} */ (document.getElementById("view"));
const state = pageState("models", { id: "", search: "" });
const showDirectory = startDirectory((search) => state.replace({ search }));
const listTitle = document.title;

showState(view, state, async ({ id, search }, isStale) => {
  // This tells the Hub which page is open.
  state.record({});
  const position = entries.findIndex((entry) => entry.id === id);
  const model = entries[position];
  document.documentElement.classList.toggle("one-model", position >= 0);
  document.title = model ? listTitle.replace(/^Models/, () => model.label) : listTitle;
  if (!model) return showDirectory(search, id && `This site has no model with the id “${id}”.`);

  /** @type {[TrackOutline[], Standing[]]} */
  const [outlines, standings] = await Promise.all([
    loadJson(settings.outlines),
    loadItem(settings.standings, settings.perFile, position),
  ]);
  if (isStale()) return;
  const hasResults = (/** @type {Standing} */ standing) => standing.reason !== "";
  refill(
    view,
    modelHeading(model),
    standings
      .filter(hasResults)
      .map((standing) => trackSection(outlines[standing.track], standing, position)),
    absences(standings.filter((standing) => !hasResults(standing)).map(({ track }) => outlines[track].name)),
  );
});
