// A result's card, and the heading over a group of them.

import { element, unseen } from "../explorer/elements.js";
import {
  breakdown,
  creditLine,
  groupsText,
  modelName,
  orDash,
  statusTag,
  whyNoScene,
} from "../explorer/figures.js";
import { siteUrl } from "../explorer/files.js";
import { sceneView } from "../explorer/scenes.js";
import { openLightbox } from "./lightbox.js";

/** @import {LoadedGroup} from "./results.js" */
/** @import {Track} from "./shapes.js" */

/**
 * @param {Track} track
 * @param {boolean} byModel
 * @param {LoadedGroup} group
 */
export function groupHeading(track, byModel, { position, prompt }) {
  const model = track.models[position];
  const title = byModel ? modelName(model) : track.cases.names[position];
  const note = byModel
    ? `Rank ${model.rank} · ${track.metric} ${model.score}`
    : groupsText(track.cases.groups[position]);
  return element(
    "header",
    {},
    element("h2", {}, title),
    note && element("p", { class: "muted" }, note),
    prompt && element("p", { class: "group-prompt" }, prompt),
  );
}

/**
 * @param {Track} track
 * @param {boolean} byModel
 * @param {LoadedGroup} group
 * @param {number} number
 */
export function card(track, byModel, group, number) {
  const result = group.result(number);
  const { model, media, at, caseName, subjectName } = result;
  const description = `${subjectName}, ${caseName}`;
  const status = result.group.status[at];

  function picture() {
    if (media?.pictures.length) {
      const [{ thumbnail, width, height }] = media.pictures;
      const image = element("img", {
        loading: "lazy",
        decoding: "async",
        src: siteUrl(thumbnail),
        width,
        height,
        alt: `Enlarge ${description}`,
      });
      return element(
        "button",
        { type: "button", "aria-haspopup": "dialog", onclick: () => openLightbox(track, group, number) },
        image,
      );
    }
    if (media?.scene) return sceneView({ src: siteUrl(media.scene.url), label: description });
    return element("p", { class: "no-picture" }, whyNoScene(status));
  }

  const name =
    model && !byModel
      ? modelName(model)
      : element("span", { title: byModel && caseName }, byModel ? caseName : subjectName);
  const score = model && [
    statusTag(status),
    unseen(` ${track.metric} `),
    element("b", {}, orDash(result.group.scores[at])),
  ];
  const credit = media?.scene?.credit;
  return element(
    "li",
    { class: model ? "shot" : "shot reference" },
    element("div", { class: "panel-picture" }, picture()),
    element("a", { href: result.href }, name, score),
    model && breakdown(track, result.group, at, model),
    credit && element("p", { class: "fine-print" }, creditLine(credit)),
  );
}
