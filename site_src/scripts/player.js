// The home page's comparison player. It starts when it comes near the screen, since videos are large.

import { videoPlayer } from "./gallery/videos.js";
import { all } from "./home/elements.js";
import { homeState } from "./home/state.js";

/** @param {Element} holder */
function startPlayer(holder) {
  /** @type {Parameters<typeof videoPlayer>[0]} */
  const track = JSON.parse(holder.querySelector("script")?.textContent ?? "");
  // One case may have several videos, each with a name.
  const keys = track.videos.map((video) =>
    [video.case, video.clips?.[0].work.name].filter(Boolean).join("/"),
  );
  const wanted = () => Math.max(0, keys.indexOf(homeState.read().video));
  const shown = () => buttons.findIndex((button) => button.ariaPressed === "true");
  const onPick = () => shown() !== wanted() && homeState.push({ video: keys[shown()] });
  holder.replaceChildren(videoPlayer(track, "", onPick, "h3"));
  const buttons = all(holder, ".player-scenes button");
  // Its own button turns the player, which then plays on if it was playing.
  homeState.watch(() => shown() !== wanted() && buttons[wanted()]?.click());
}

for (const holder of document.querySelectorAll("[data-player]")) {
  const watcher = new IntersectionObserver(
    (sights) => {
      if (!sights.some((sight) => sight.isIntersecting)) return;
      watcher.disconnect();
      startPlayer(holder);
    },
    { rootMargin: "400px" },
  );
  watcher.observe(holder);
}
