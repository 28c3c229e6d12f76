// `sceneboard qa` loads axe-core into the pages that it checks. No site refers to this, so none ships it.
// It is bundled apart, or its CommonJS helpers would become a chunk that every page has to download.
export { default } from "./axe/core.js?gzip";
