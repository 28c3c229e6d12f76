// What the lightbox shows of one picture.

import { element, textButton, unseen } from "../shared/elements.js";
import {
  breakdown,
  creditLine,
  modelName,
  orDash,
  provenanceTag,
  statusTag,
  unitOf,
} from "../shared/figures.js";
import { siteUrl } from "../shared/files.js";
import { queryOf } from "../shared/page-state.js";

/**
 * @param {import("../types/site-gallery-data.js").GalleryIndex} track
 * @param {import("./places.js").Place} place
 * @param {(picture: number) => void} onChoose
 */
export function enlarged(track, { group, number, picture }, onChoose) {
  const { model, result, showing, href, caseName, subjectName, runLabel, meanLabel } = group.card(number);
  const { stills } = showing;
  const { name } = stills[picture];
  const which = name ? `${name}, reduced copy` : `view ${picture + 1} of ${stills.length}`;
  const score = result && [
    element("b", {}, unseen(` ${track.metric} `), orDash(result.score), unitOf(track, result.score)),
    statusTag(result.status),
    provenanceTag(model),
    meanLabel && element("span", { class: "fine-print" }, ` ${meanLabel}`),
  ];
  const choices = stills.map(({ thumbnail }, other) => {
    const attributes = {
      type: "button",
      "aria-pressed": String(other === picture),
      "data-key": `view ${other}`,
    };
    const image = element("img", { src: siteUrl(thumbnail), alt: `View ${other + 1}` });
    return element("button", { ...attributes, onclick: () => onChoose(other) }, image);
  });
  const credit = showing.work?.credit;
  return {
    title: [
      element("h2", {}, model ? modelName(model) : subjectName, score),
      element("p", {}, ` ${caseName} · ${which}`),
    ],
    picture: [
      ...fullPicture(stills[picture], `${subjectName}, ${caseName}, ${which}`),
      runLabel && element("span", { class: "run-label" }, runLabel),
    ],
    choices: choices.length > 1 && choices,
    facts: [
      element(
        "div",
        {},
        model && result && breakdown(track, result, model),
        credit && element("p", { class: "fine-print" }, creditLine(credit)),
      ),
      element(
        "a",
        { href: name ? `${href}&${queryOf({ output: name })}` : href, class: "button", "data-key": "case" },
        name ? "Zoom and compare" : showing.scene ? "Open in 3D" : "Open the case",
      ),
    ],
  };
}

/**
 * The thumbnail stands in until the full picture is there, then goes, as renders may be transparent.
 * @param {import("../types/site-shared.js").PictureEntry} picture
 * @param {string} alt
 */
function fullPicture({ url, thumbnail }, alt) {
  const standIn = element("img", { src: siteUrl(thumbnail), alt: "" });
  standIn.onerror = () => standIn.remove();
  const full = element("img", { src: siteUrl(url), alt, onload: () => standIn.remove() });
  const retry = () => Object.assign(full, { hidden: false, src: siteUrl(url) });
  full.onerror = () => {
    full.hidden = true;
    full.after(retryNotice("The full picture did not download.", retry));
  };
  return [standIn, full];
}

/** It goes when the reader presses Retry. @param {string} text @param {() => void} retry */
export function retryNotice(text, retry) {
  const onclick = () => {
    // The arrow keys work only while the focus is in the lightbox.
    notice.closest("dialog")?.querySelector("button")?.focus();
    notice.remove();
    retry();
  };
  const notice = element("p", { class: "notice", role: "alert" }, text, textButton("Retry", onclick));
  return notice;
}
