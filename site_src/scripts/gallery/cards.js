// A result's card, and the heading over a group of them.

import { element, unseen } from "../shared/elements.js";
import {
  breakdown,
  creditLine,
  groupsText,
  modelName,
  orDash,
  provenanceTag,
  resultText,
  statusTag,
  unitOf,
  whyNoScene,
} from "../shared/figures.js";
import { siteUrl } from "../shared/files.js";
import { scoreAt } from "../shared/results.js";
import { galleryState } from "./state.js";

/** @import {LoadedGroup} from "./results.js" */
/** @import {Selection} from "./selection.js" */

/**
 * @param {Selection} selection
 * @param {LoadedGroup} group
 */
export function groupHeading({ track, byModel, sorter, cells }, { position, prompt }) {
  const model = track.models[position];
  const title = byModel ? modelName(model) : track.cases.names[position];
  const note = byModel
    ? `Rank ${model.rank} · ${track.metric} ${model.score}`
    : groupsText(track.cases.groups[position]);
  const sortedBy = !byModel &&
    sorter &&
    cells && [`${sorter.label}: `, element("b", {}, resultText(scoreAt(cells, position)))];
  return element(
    "header",
    {},
    element("h2", {}, title),
    note && element("p", { class: "muted" }, note),
    byModel && provenanceTag(model),
    sortedBy && element("p", { class: "sorted-by" }, sortedBy),
    prompt && element("p", { class: "group-prompt" }, prompt),
  );
}

/**
 * @param {Selection} selection
 * @param {LoadedGroup} group
 * @param {number} number
 */
export function card({ track, byModel }, group, number) {
  const { model, result, showing, href, subject, subjectName, caseId, caseName, runLabel, meanLabel } =
    group.card(number);
  const description = `${subjectName}, ${caseName}`;

  // A page of cards is lighter with stills, so the work itself shows only where it has none.
  function picture() {
    if (showing.poster) {
      const enlarge = () => galleryState.open({ open: subject, on: caseId, picture: "" });
      const { thumbnail, width, height } = showing.poster;
      const image = element("img", {
        loading: "lazy",
        decoding: "async",
        src: siteUrl(thumbnail),
        width,
        height,
        alt: `Enlarge ${description}`,
      });
      return element("button", { type: "button", "aria-haspopup": "dialog", onclick: enlarge }, image);
    }
    const { work } = showing;
    if (work?.raster || work?.thumbnail) {
      const link = element("a", { class: "cover", href, "aria-label": `Open ${description}` });
      import("./covers.js").then(
        ({ fillCover }) => fillCover(link, work),
        () => link.append(element("p", { class: "no-picture" }, "The preview did not download")),
      );
      return link;
    }
    return (
      showing.mainView({ label: description }) ??
      element("p", { class: "no-picture" }, whyNoScene(result?.status))
    );
  }

  const name =
    model && !byModel
      ? modelName(model)
      : element("span", { title: byModel && caseName }, byModel ? caseName : subjectName);
  const score = result && [
    statusTag(result.status),
    unseen(` ${track.metric} `),
    element("b", {}, orDash(result.score), unitOf(track, result.score)),
  ];
  const credit = showing.work?.credit;
  return element(
    "li",
    { class: model ? "shot" : "shot reference" },
    element(
      "div",
      { class: "panel-picture" },
      picture(),
      runLabel && element("span", { class: "run-label" }, runLabel),
    ),
    element("a", { href }, name, score),
    meanLabel && element("p", { class: "fine-print mean-label" }, meanLabel),
    !byModel && provenanceTag(model),
    model && result && breakdown(track, result, model),
    credit && element("p", { class: "fine-print" }, creditLine(credit)),
  );
}
