// Starts what every page has. Import it once from the page's entry.
import { startTabs } from "./tabs.js";
import { startTheme } from "./theme.js";

startTheme();
startTabs();
