// Everything that needs three.js. It is fetched as one file, when a scene first nears the screen.
export * as kit from "./kit.js";
export { decodeModel } from "./model.js";
export { Painter } from "./painter.js";
