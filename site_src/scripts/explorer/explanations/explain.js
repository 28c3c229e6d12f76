// Why the embedded scorer gave a trial its score. Gold and answers are there only where the track publishes them.

import { element } from "../../shared/elements.js";
import { explainFields } from "./fields.js";
import { explainGrid } from "./grid.js";
import { isReplayable, replay } from "./replay.js";
import { explainScene } from "./scene.js";
import { folded } from "./verdicts.js";

/** @type {Record<string, (why: any) => import("./verdicts.js").Explained>} */
const KINDS = {
  fields: explainFields,
  grid3d: explainGrid,
  repair: explainScene,
  "text-to-scene": explainScene,
};

/** @param {import("../../types/model-explanation.js").Explanation | undefined} why */
export function explain(why) {
  const { parts = [], boxes, boxesFitScene } = KINDS[why?.kind ?? ""]?.(why) ?? {};
  const steps = why?.steps;
  const hasReplay = isReplayable(steps);
  const texts = Object.entries({ Response: why?.response, Steps: !hasReplay && steps })
    .filter(([, text]) => text)
    .map(([name, text]) => {
      const shown = typeof text === "string" ? text : JSON.stringify(text, null, 2);
      return folded(name, element("pre", { tabindex: 0 }, shown));
    });
  const content = element(
    "div",
    { class: "why" },
    why?.problem && element("p", { class: "problem" }, why.problem),
    ...parts,
    hasReplay && folded("Replay", replay(steps)),
    isReplayable(why?.expert_steps) && folded("The expert's session", replay(why.expert_steps, "the expert")),
    texts,
  );
  return { content: content.hasChildNodes() && content, boxes, boxesFitScene };
}
