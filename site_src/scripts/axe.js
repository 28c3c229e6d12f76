// `sceneboard qa` loads this into the pages that it checks. No site refers to it, so none ships it.
export { default } from "axe-core";
