import "./ui/page.js";
import "./viewer/scene-view.js";
import { startBoard } from "./home/board.js";
import { startCopyButton } from "./home/copy.js";
import { all } from "./home/elements.js";
import { startFold } from "./home/fold.js";

all(document, ".board").forEach(startBoard);
all(document, ".fold").forEach(startFold);
all(document, "[data-copy]").forEach(startCopyButton);
