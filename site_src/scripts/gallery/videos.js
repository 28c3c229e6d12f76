// The comparison player and its scene picker.

import { element, refill } from "../explorer/elements.js";
import { siteUrl } from "../explorer/files.js";
import { linkTo } from "../explorer/state.js";

/**
 * @param {import("./shapes.js").Track} track
 * @param {string} chosen A case's id; the first video is shown if it has none.
 * @param {(id: string) => void} onPick
 */
export function videoPlayer(track, chosen, onPick) {
  const screen = element("div", { class: "player-screen" });
  const caption = element("figcaption");
  const buttons = track.videos.map((video, at) => {
    const poster =
      video.poster && element("img", { loading: "lazy", src: siteUrl(video.poster.thumbnail), alt: "" });
    return element(
      "button",
      { type: "button", onclick: () => pick(at) },
      poster,
      element("span", {}, video.name),
    );
  });

  /** @param {number} at */
  function show(at) {
    const { url, poster, name, case: id } = track.videos[at];
    const still = poster && siteUrl(poster.url);
    const label = `Models compared on ${name}`;
    const controls = { controls: true, loop: true, playsinline: true, preload: still ? "none" : "metadata" };
    const onerror = () =>
      refill(
        screen,
        still && element("img", { src: still, alt: label }),
        element(
          "p",
          { class: "notice", role: "alert" },
          "This video did not play. ",
          element("a", { href: siteUrl(url ?? ""), download: true }, "Download it"),
        ),
      );
    const shown = url
      ? element("video", { ...controls, src: siteUrl(url), poster: still, "aria-label": label, onerror })
      : element("img", { src: still, alt: label });
    if (shown instanceof HTMLVideoElement) shown.muted = true;
    refill(screen, shown);
    const href = siteUrl(`cases.html${linkTo({ track: track.id, case: id })}`);
    refill(caption, element("h2", {}, name), element("a", { href }, "Open the case"));
    for (const [other, button] of buttons.entries()) button.ariaPressed = String(other === at);
  }

  /** @param {number} at */
  function pick(at) {
    const wasPlaying = screen.querySelector("video")?.paused === false;
    show(at);
    screen.querySelector("video")?.toggleAttribute("autoplay", wasPlaying);
    onPick(track.videos[at].case);
  }

  show(
    Math.max(
      0,
      track.videos.findIndex((video) => video.case === chosen),
    ),
  );
  const scenes =
    buttons.length > 1 &&
    element("div", { class: "player-scenes", role: "group", "aria-label": "Scene" }, buttons);
  return element("div", { class: "player" }, element("figure", {}, screen, caption), scenes);
}
