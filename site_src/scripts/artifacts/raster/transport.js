// One play button and one scrubber for every clip of a comparison.

import { element, iconButton } from "../../shared/elements.js";
import { say } from "./view.js";

export const RATES = [0.25, 0.5, 1, 2, 4];

/** @param {import("./comparison.js").Comparison} comparison */
export function transport(comparison) {
  const { clock } = comparison;
  const play = element("button", { type: "button", class: "button square play" });
  play.onclick = () => comparison.steer({ isPlaying: !clock.isPlaying });
  const scrubber = element("input", { type: "range", min: 0, step: "any", "aria-label": "Time" });
  scrubber.oninput = () => comparison.steer({ isPlaying: false, time: scrubber.valueAsNumber });
  scrubber.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    comparison.step(by);
  };
  const time = element("span", { class: "transport-time" });
  const rates = RATES.map((rate) =>
    element("option", { value: rate, selected: rate === clock.rate }, `${rate}×`),
  );
  const speed = element("select", { class: "field", "aria-label": "Speed" }, rates);
  speed.onchange = () => comparison.steer({ rate: Number(speed.value) });

  function update() {
    play.ariaLabel = play.title = clock.isPlaying ? "Pause" : "Play";
    if (speed.value !== String(clock.rate)) speed.value = String(clock.rate);
    scrubber.max = String(clock.duration);
    scrubber.valueAsNumber = clock.time;
    say(time, `${clock.time.toFixed(2)} / ${clock.duration.toFixed(2)} s`);
    time.style.minWidth = `${2 * clock.duration.toFixed(2).length + 3}ch`;
    if (!clock.isPlaying) scrubber.ariaValueText = `${clock.time.toFixed(2)} seconds`;
  }
  comparison.addEventListener("draw", update);
  update();
  return element(
    "div",
    { class: "transport", role: "group", "aria-label": "Playback" },
    play,
    iconButton("previous", "Previous frame", () => comparison.step(-1)),
    iconButton("next", "Next frame", () => comparison.step(1)),
    scrubber,
    time,
    speed,
  );
}
