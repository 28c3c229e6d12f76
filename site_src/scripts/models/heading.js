// The top of a model's page: its name, what the author says of it, and its method's other variants.

import { modelAddress } from "../shared/address.js";
import { element } from "../shared/elements.js";
import { entries } from "./directory.js";

/** @import {Entry} from "./directory.js" */

/** @param {Entry} model */
export const modelLink = ({ id, label }) => element("a", { href: modelAddress(id) }, label);

/** @param {Entry} model */
export function modelHeading(model) {
  const copy = (/** @type {string} */ selector) => model.item.querySelector(selector)?.cloneNode(true);
  const variants = entries.filter(
    (other) => model.method && other.method === model.method && other !== model,
  );
  const links = variants.flatMap((variant, at) => [at > 0 && ", ", modelLink(variant)]);
  document.getElementById("view")?.setAttribute("style", model.item.getAttribute("style") ?? "");
  return element(
    "header",
    { class: "model-heading" },
    element("a", { class: "eyebrow", href: "models.html" }, "All models"),
    element("h1", {}, copy(".mark"), element("span", {}, model.label)),
    model.byline && element("p", { class: "muted" }, model.byline),
    copy(".about"),
    variants.length > 0 && element("p", { class: "variants muted" }, "Other variants: ", links),
  );
}
