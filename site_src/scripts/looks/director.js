// Gives each panel of the explorer the look that the address names.
import { element, refill } from "../shared/elements.js";
import { gpu } from "../viewer/gpu.js";
import { Look } from "./look.js";
import { lookOf } from "./offer.js";

/**
 * @import { Kit } from "../inspection/state.js"
 * @import { SceneView } from "../viewer/scene-view.js"
 * @import { Shown } from "../explorer/case-view.js"
 * @import { Subject } from "./offer.js"
 */

export class Director {
  /** @type {Map<SceneView, Look>} */
  #looks = new Map();
  /** @type {import("./player.js").Player | null} */
  #player = null;
  /** @type {import("./errors/maps.js").ErrorMaps | null} */
  #errors = null;
  /** Counts the calls of `show`, so that one that is overtaken stops. */
  #turn = 0;
  #bar;

  /** @param {HTMLElement} bar where legends and the player go */
  constructor(bar) {
    this.#bar = bar;
  }

  /** @param {Shown} shown @param {Subject[]} subjects */
  async show(shown, subjects) {
    const turn = ++this.#turn;
    const style = lookOf(shown.state);
    const showsErrors = style === "errors" && "errors" in shown.entry;
    const views = gpu.supported ? subjects.flatMap(({ picture }) => picture.view ?? []) : [];
    try {
      // 1. Fetch only the code that is called for.
      const [engine, errors, player] = await Promise.all([
        views.length > 0 && gpu.loadEngine(),
        showsErrors && import("./errors/maps.js"),
        Boolean(shown.state.animate) && !showsErrors && import("./player.js"),
      ]);
      if (turn !== this.#turn) return;

      // 2. Each scene gets a lens, which it keeps while it stays on the stage.
      this.#keepOnly(views);
      if (engine) for (const view of views) this.#lookOf(view, engine.kit).change({ style });

      // 3. Start or stop the error maps and the player.
      if (!errors) this.#errors?.dispose();
      this.#errors = errors ? (this.#errors ?? new errors.ErrorMaps()) : null;
      this.#errors?.show(shown, subjects, this.#looks);
      if (!player) this.#player?.dispose();
      this.#player = player ? (this.#player ?? new player.Player()) : null;
      this.#player?.show([...this.#looks.values()], shown.state);
      this.#fillBar(this.#errors?.element ?? this.#player?.element);
    } catch {
      this.#fillBar(element("p", { class: "notice", role: "alert" }, "This view did not load."));
    }
  }

  /** @param {HTMLElement | undefined} content */
  #fillBar(content) {
    if (content?.parentNode !== this.#bar) refill(this.#bar, content);
  }

  /** @param {SceneView} view @param {Kit} kit */
  #lookOf(view, kit) {
    const look = this.#looks.get(view) ?? new Look(view, kit);
    this.#looks.set(view, look);
    return look;
  }

  /** @param {SceneView[]} views */
  #keepOnly(views) {
    for (const [view, look] of this.#looks) {
      if (views.includes(view)) continue;
      look.dispose();
      this.#looks.delete(view);
    }
  }
}
