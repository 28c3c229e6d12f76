// Short videos play while they are on the screen. One button stops all that moves in a figure.
import { nameButton, roundButton } from "./button.js";

/**
 * Starts the figure's clips, and returns its pause button, if it needs one.
 * @param {Element} figure
 */
export function motionButtons(figure) {
  const clips = [...figure.querySelectorAll("video")].filter((video) => video.loop);
  const firstFrames = [...figure.querySelectorAll("source")];
  let isPlaying = !matchMedia("(prefers-reduced-motion)").matches;
  const visible = new Set();

  /** @param {HTMLVideoElement} clip */
  function steer(clip) {
    // A browser that is saving power refuses, and then the reader must be able to start it.
    if (isPlaying && visible.has(clip)) clip.play().catch((error) => showControlsIfRefused(clip, error));
    else clip.pause();
  }

  const watcher = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      const clip = /** @type {HTMLVideoElement} */ (target);
      // A reader who paused a lone clip with its own controls wants it to stay so.
      if (clip.controls && visible.has(clip)) isPlaying = !clip.paused;
      if (isIntersecting) visible.add(clip);
      else visible.delete(clip);
      steer(clip);
    }
  });
  for (const clip of clips) watcher.observe(clip);

  // A lone video keeps its own controls. In a row they would cover most of the picture.
  if (clips.length < 2 && !firstFrames.length) return [];
  for (const clip of clips) clip.controls = false;
  const button = roundButton(isPlaying ? "Pause" : "Play", () => {
    isPlaying = !isPlaying;
    nameButton(button, isPlaying ? "Pause" : "Play");
    for (const source of firstFrames) source.media = isPlaying ? "not all" : "all";
    clips.forEach(steer);
  });
  return [button];
}

/**
 * @param {HTMLVideoElement} clip
 * @param {Error} error
 */
function showControlsIfRefused(clip, error) {
  if (error.name === "NotAllowedError") clip.controls = true;
}
