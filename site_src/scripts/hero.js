// The viewer, for a page that opens on a scene and so cannot wait for home.js to ask for it.
import "./viewer/scene-view.js";
